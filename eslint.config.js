import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const IO = { regex: '^(node:)?(fs|child_process|https?|net)(/|$)', message: 'Pass it in from outside.' };
const CLI = { regex: '/cli/', message: 'Nothing depends on the CLI.' };
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default defineConfig(
  globalIgnores(['dist', 'coverage', 'fixtures', '.artifacts']),
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{src,rules,codemods}/**/*.ts'],
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      ...forbid(CLI),
    },
  },
  // Imports run one way: analysis <- codemods <- rules and the rest of src <- cli.
  {
    files: ['src/analysis/**/*.ts'],
    // Tries a suspiciously deep text in a child process, where a crash of the native parser does no harm.
    ignores: ['src/analysis/nesting/probe.ts'],
    rules: forbid(IO, {
      regex: '(^|/)(codemods|rules|config|scan|triage|runner|verify|workspace|llm|request|report|cli)/',
      message: 'Analysis depends on nothing else in the project.',
    }),
  },
  {
    files: ['codemods/**/*.ts'],
    rules: forbid(IO, { regex: '/rules/|/src/(?!analysis/)', message: 'Codemods depend on analysis alone.' }),
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['src/cli/**/*.ts'], rules: { 'no-restricted-imports': 'off' } },
);
