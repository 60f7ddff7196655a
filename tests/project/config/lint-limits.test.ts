import { expect, test } from 'vitest';
import { loadSettingsSync } from '../../../src/project/config/load-sync.js';
import { loadSettings } from '../../../src/project/config/load.js';
import { createProject } from '../../support/project.js';

const eslint = (version) => ({ 'node_modules/eslint/package.json': { name: 'eslint', version } });
const ESLINTRC = {
  '.eslintrc.yml': 'extends: ./base.json\nrules:\n  max-depth: warn\n',
  'base.json': { rules: { 'max-depth': [2, 5] } },
};

test.each([
  [
    'a flat config, through its constants and imports, less the blocks for other files',
    {
      'eslint.config.mjs': `import { defineConfig } from 'eslint/config';
        import { base } from './lint/base.js';
        throw new Error('never run');
        const LINES = 80;
        export default defineConfig(...base,
          { files: ['**/*.ts'], rules: { 'max-lines-per-function': ['warn', { max: LINES }], complexity: ['error', 5] } },
          { files: ['**/*.test.ts', 'src/legacy/**'], rules: { 'max-depth': ['error', 9], 'max-lines-per-function': 'off' } });`,
      'lint/base.js': `export const base = [{ rules: { 'max-depth': 'error', 'sonarjs/cognitive-complexity': ['error', 20] } }];`,
    },
    [80, 20, 4],
  ],
  [
    'nothing from a rule that is turned off again, or whose limit is computed',
    {
      'eslint.config.cjs': `module.exports = [{ rules: { 'max-depth': [2, 2], 'max-lines-per-function': [2, { max: limit() }] } }, { rules: { 'max-depth': 0 } }];`,
    },
    [50, 15, 3],
  ],
  ['an .eslintrc, where the installed ESLint reads one', { ...ESLINTRC, ...eslint('8.57.1') }, [50, 15, 5]],
  ['nothing from one that it does not read', { ...ESLINTRC, ...eslint('10.0.0') }, [50, 15, 3]],
  [
    "Biome's config",
    {
      'biome.jsonc': `// ours\n{ "linter": { "rules": { "recommended": true, "complexity": {
        "noExcessiveCognitiveComplexity": { "level": "error", "options": { "maxAllowedComplexity": 25 } } } } } }`,
    },
    [50, 25, 3],
  ],
  [
    'only what our own settings leave out',
    {
      'eslint.config.js': `export default [{ rules: { 'max-depth': [2, 2], 'max-lines-per-function': [2, 30] } }];`,
      '.refactorrc.json': { thresholds: { long_method: { lines: 50 } } },
    },
    [50, 15, 2],
  ],
  [
    'nothing from a config that is broken or names itself',
    {
      'eslint.config.js': 'const a = [...a, ...a]; export default a;',
      'biome.json': '{ "extends": ["./biome.json"] }',
    },
    [50, 15, 3],
  ],
])('takes %s', async (_, files, expected) => {
  const { root } = createProject({ 'package.json': {}, ...files }, { git: false });
  const { settings } = await loadSettings(root);
  const { long_method: method, complex_conditional: conditional } = settings.thresholds;
  expect([method.lines, method.complexity, conditional.nesting_depth]).toEqual(expected);
  expect(loadSettingsSync(root).settings).toEqual(settings);
});
