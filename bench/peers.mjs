import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, install, writeJson } from './install.mjs';

export const PEERS = [
  'eslint@10.17.0',
  'eslint-plugin-sonarjs@4.2.3',
  '@typescript-eslint/parser@8.77.0',
  'typescript@6.0.3',
  'jscpd@5.4.3',
  'oxlint@1.99.0',
  'fallow@3.54.0',
];

export const SIZE_RULES = {
  'max-lines-per-function': ['warn', { max: 50, skipBlankLines: true, skipComments: true, IIFEs: true }],
  'max-depth': ['warn', 3],
};

/** The rules that look for the same smells as ours, and no others. */
const SONAR_RULES = {
  ...SIZE_RULES,
  'sonarjs/cognitive-complexity': ['warn', 15],
  'sonarjs/expression-complexity': 'warn',
  'sonarjs/no-identical-functions': 'warn',
  'sonarjs/no-duplicate-string': 'warn',
};

const BIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const PLUGIN = new URL('../dist/index.js', import.meta.url).href;

function toolsFolder() {
  return cached('peers', PEERS, (folder) => {
    writeJson(join(folder, 'package.json'), { private: true });
    install(folder, PEERS);
  });
}

export function requirePeer(name) {
  return createRequire(join(toolsFolder(), 'package.json'))(name);
}

function peer(name, ...args) {
  return [join(toolsFolder(), 'node_modules/.bin', name), ...args];
}

function eslintConfig(withOurs) {
  const file = join(toolsFolder(), withOurs ? 'with-ours.config.mjs' : 'sonar.config.mjs');
  const lines = [
    "import parser from '@typescript-eslint/parser';",
    "import sonarjs from 'eslint-plugin-sonarjs';",
    withOurs ? `import refactor from ${JSON.stringify(PLUGIN)};` : '',
    `const rules = ${JSON.stringify(SONAR_RULES)};`,
    'const sonar = { languageOptions: { parser }, plugins: { sonarjs }, rules };',
    `export default [sonar, ${withOurs ? 'refactor.configs.recommended' : ''}];`,
  ];
  writeFileSync(file, lines.join('\n'));
  return file;
}

export function eslint(path, { withOurs = false } = {}) {
  return peer('eslint', '--config', eslintConfig(withOurs), '--no-inline-config', path);
}

export function oxlint(path) {
  const file = join(toolsFolder(), 'oxlint.json');
  writeJson(file, { categories: { correctness: 'off' }, rules: { ...SIZE_RULES, complexity: ['warn', 15] } });
  return peer('oxlint', '--config', file, path);
}

export const jscpd = (...args) => peer('jscpd', '--min-lines', '10', '--min-tokens', '50', ...args);
export const fallow = (command) => peer('fallow', command, '--no-cache');
export const ours = (...args) => [process.execPath, BIN, ...args];
