import type { ESLint, Linter, Rule } from 'eslint';
import { VERSION } from '../src/project/version.js';
import { complexConditional } from './complex-conditional.js';
import { duplicateCode } from './duplicate-code.js';
import { longMethod } from './long-method.js';
import { magicString } from './magic-string.js';
import { USUAL_SUGGESTIONS } from './support/fixes.js';

const NAME = 'refactor-trigger';

export interface Plugin extends ESLint.Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<'long-method' | 'duplicate-code' | 'complex-conditional' | 'magic-string', Rule.RuleModule>;
  configs: {
    /** `--fix` rewrites conditionals in place. */
    recommended: Linter.Config;
    /** `--fix` also extracts functions and merges duplicates within a file. No tests are run. */
    fix: Linter.Config;
    /** Suggests the best few fixes for every smell, which is too slow for a whole project. */
    editor: Linter.Config;
  };
}

function preset(name: string, entry: Linter.RuleEntry): Linter.Config {
  const rules = ['long-method', 'duplicate-code', 'complex-conditional'].map((rule) => [
    `${NAME}/${rule}`,
    entry,
  ]);
  return { name: `${NAME}/${name}`, rules: Object.fromEntries(rules) };
}

export const plugin: Plugin = {
  meta: { name: NAME, version: VERSION, namespace: NAME },
  rules: {
    'long-method': longMethod,
    'duplicate-code': duplicateCode,
    'complex-conditional': complexConditional,
    'magic-string': magicString,
  },
  configs: {
    recommended: preset('recommended', 'warn'),
    fix: preset('fix', ['warn', { fix: 'all' }]),
    editor: preset('editor', ['warn', { fix: 'rewrites', suggestions: USUAL_SUGGESTIONS }]),
  },
};
for (const config of Object.values(plugin.configs)) config.plugins = { [NAME]: plugin };

export default plugin;
