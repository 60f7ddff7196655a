import { expect, test } from 'vitest';
import { extractChecks } from '../../../../codemods/refactorings/extract-checks/index.js';
import { candidatesIn, examplesOf, refactor } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('checks.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(extractChecks, before, { path })).toBe(after);
});

test('answers that differ in two values give an object, and declarations go with their checks', () => {
  const before = code`
    export function upload(name: string, reply: (status: number, text: string) => void): void {
      if (name === '') {
        reply(400, 'no name');
        return;
      }
      // Hidden files too
      const parts = name.split('.');
      if (parts.length < 2) {
        reply(415, \`\${name} has no extension\`);
        return;
      }
      if (name.length > 99) {
        reply(414, 'too long');
        return;
      }
      reply(200, name);
    }`;
  expect(refactor(extractChecks, before, { path: 'a.ts' })).toMatchInlineSnapshot(`
    "function validateName(name: string): { code: number; message: string } | null {
      if (name === '') {
        return { code: 400, message: 'no name' };
      }
      // Hidden files too
      const parts = name.split('.');
      if (parts.length < 2) {
        return { code: 415, message: \`\${name} has no extension\` };
      }
      if (name.length > 99) {
        return { code: 414, message: 'too long' };
      }
      return null;
    }

    export function upload(name: string, reply: (status: number, text: string) => void): void {
      const problem = validateName(name);
      if (problem) {
        reply(problem.code, problem.message);
        return;
      }
      reply(200, name);
    }
    "
  `);
});

const listed = (last) =>
  candidatesIn(
    extractChecks,
    `export async function f(a, res) {\n  if (a.b) return res.at(1).send('b');\n  if (a.c) return res.at(1).send('c');\n  ${last}\n  return a;\n}\n`,
  );

test('three alike checks are offered', () => {
  expect(listed("if (a.d) return res.at(1).send('d');").candidates).toHaveLength(1);
});

test.each([
  ['another answer', "if (a.d) return res.at(1).end('d');", []],
  ['an empty message', "if (a.d) return res.at(1).send('');", []],
  ['a message that would be made too early', 'if (a.d) return res.at(1).send(`d ${a.d()}`);', []],
  ['a test that assigns', "if ((a = a.d)) return res.at(1).send('d');", ['mixed-exits']],
  ['a test that waits', "if (await a.d) return res.at(1).send('d');", ['may-not-suspend']],
])('checks stay for %s', (_, last, reasons) => {
  expect(listed(last)).toEqual({ candidates: [], reasons });
});

const checking = (answer) =>
  `export function save(user, cursor, field) {\n${['name', 'mail', 'town'].map((key, index) => `  if (!user.${key}) return${answer(key, index)};\n`).join('')}  return store(user);\n}\n`;

test.each([
  [(key) => ` { "error": 'no ${key}' }`, /return \{ "error": \w+ \}/],
  [(key) => ` { [field]: 'no ${key}' }`, /return \{ \[field\]: \w+ \}/],
  [(key) => `'no ${key}'`, /return problem;/],
])('the answer keeps its form %#', (answer, form) => {
  expect(refactor(extractChecks, checking(answer))).toMatch(form);
});

test.each([
  [
    'a call would overtake a read',
    (key) => ` { at: cursor.at, error: \`no ${key} near \${cursor.next()}\` }`,
  ],
  ['patterns differ in a space', (key, index) => ` ['no ${key}', field.split(/,${index ? '' : ' '}/)]`],
  ['a template has several lines', (key) => ` \`no ${key}\n    given\``],
])('checks stay where %s', (_, answer) => {
  expect(
    candidatesIn(
      extractChecks,
      checking((key) => ` 'no ${key}'`),
    ).candidates,
  ).toHaveLength(1);
  expect(candidatesIn(extractChecks, checking(answer)).candidates).toEqual([]);
});
