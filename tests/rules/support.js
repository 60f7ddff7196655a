import { relative } from 'node:path';
import parser from '@typescript-eslint/parser';
import { ESLint } from 'eslint';
import plugin from '../../rules/plugin.js';

const LANGUAGES = [
  { files: ['**/*.{ts,tsx}'], languageOptions: { parser } },
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
];

/** `config` is "recommended", "fix", or the rules to turn on by their short names. */
export function eslintIn({ root }, config = 'recommended', { Engine = ESLint, ...options } = {}) {
  const rules = Object.entries(config).map(([name, entry]) => [`refactor-trigger/${name}`, entry]);
  const ours = plugin.configs[config] ?? {
    plugins: { 'refactor-trigger': plugin },
    rules: Object.fromEntries(rules),
  };
  return new Engine({
    cwd: root,
    overrideConfigFile: true,
    overrideConfig: [...LANGUAGES, ours],
    ...options,
  });
}

/** One line for each message: "path:line rule". */
export function placesOf({ root }, results) {
  const place = (file, { line, ruleId, message }) =>
    `${relative(root, file)}:${line} ${ruleId?.split('/')[1] ?? message}`;
  return results
    .flatMap(({ filePath, messages }) => messages.map((message) => place(filePath, message)))
    .sort();
}
