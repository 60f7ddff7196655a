import { expect, test } from 'vitest';
import { returnFragment } from '../../../../codemods/refactorings/return-fragment/index.js';
import { candidatesIn, examplesOf, refactor } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('accumulators.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(returnFragment, before, { path })).toBe(after);
});

test('a list is built with its type, and spread by the caller', () => {
  const before = code`
    export function buildArgs(name: string, isQuiet: boolean): string[] {
      const args: string[] = [name.trim()];
      if (!name) return [];

      // Add the output flags
      args.push('--name', name);
      if (isQuiet) {
        args.push('--quiet');
      }

      return args;
    }`;
  expect(refactor(returnFragment, before, { path: 'a.ts' })).toMatchInlineSnapshot(`
    "function buildOutputFlags(name: string, isQuiet: boolean): string[] {
      const args: string[] = [];
      // Add the output flags
      args.push('--name', name);
      if (isQuiet) {
        args.push('--quiet');
      }
      return args;
    }

    export function buildArgs(name: string, isQuiet: boolean): string[] {
      const args: string[] = [name.trim()];
      if (!name) return [];

      args.push(...buildOutputFlags(name, isQuiet));

      return args;
    }
    "
  `);
});

const APPENDS = 'if (a) {\n report += 1;\n report += 2;\n }';
const PUSHES = 'if (a) {\n report.push(1);\n report.push(2);\n }';
const countIn = (body) =>
  candidatesIn(returnFragment, `export function f(a) {\n ${body}\n a();\n a();\n return report;\n}\n`)
    .candidates.length;

test('the plain cases are offered', () => {
  expect(countIn(`let report = \`\${a}\`;\n ${APPENDS}`)).toBeGreaterThan(0);
  expect(countIn(`const report = [a];\n ${PUSHES}`)).toBeGreaterThan(0);
});

test.each([
  ['a number', `let report = 0;\n ${APPENDS}`],
  ['a string that may become a number', `let report = \`\${a}\`;\n report = a;\n ${APPENDS}`],
  ['one that a closure watches', `let report = \`\${a}\`;\n a(() => report);\n ${APPENDS}`],
  ['one in a try', `let report = \`\${a}\`;\n try {\n ${APPENDS}\n return a;\n } catch {}`],
  ['a list that was handed on', `const report = [a];\n a(report);\n ${PUSHES}`],
  [
    'a list that grows in a loop',
    'const report = [a];\n for (const b of a) {\n report.push(b);\n report.push(2);\n }',
  ],
])('no fragment of %s', (_, body) => {
  expect(countIn(body)).toBe(0);
});
