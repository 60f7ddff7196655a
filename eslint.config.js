import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const IO = { regex: '^(node:)?(fs|child_process|https?|net)(/|$)', message: 'Pass it in from outside.' };

export default defineConfig(
  globalIgnores(['dist', 'coverage', 'fixtures', '.artifacts']),
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['index.ts', '{src,rules,codemods}/**/*.ts'],
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // The order of imports is held by tests/architecture.test.ts.
  {
    files: ['codemods/**/*.ts'],
    // Tries a suspiciously deep text in a child process, where a crash of the native parser does no harm.
    ignores: ['codemods/syntax/nesting/probe.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [IO] }] },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
);
