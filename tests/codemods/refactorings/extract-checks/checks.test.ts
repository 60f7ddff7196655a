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
  ['a deletion comes first', (key) => ` [delete cursor.at, \`no ${key} at \${cursor.at}\`]`],
])('checks stay where %s', (_, answer) => {
  expect(
    candidatesIn(
      extractChecks,
      checking((key) => ` 'no ${key}'`),
    ).candidates,
  ).toHaveLength(1);
  expect(candidatesIn(extractChecks, checking(answer)).candidates).toEqual([]);
});

test('a template keeps its lines, and its `this`', () => {
  const before = checking((key) => ` \`no ${key} in \${this.title}\n      given\``)
    .replace('export function save', 'Form.prototype.save = function ')
    .replace(/^ {2}(?=if|return)/gm, '    ');
  const after = refactor(extractChecks, `if (Form) {\n  ${before}}\n`);
  expect(after).toMatch(/\n {2}if \(!user.town\) return `no town in \$\{(?!this)\w+\.title\}\n {6}given`/);
});

test('an answer that ends in an object does not run into the next line', () => {
  const before = code`
    export function save(user, a, b) {
      if (!user.name) return { error: 'no name' }
      if (!user.mail) return { error: 'no mail' }
      if (!user.town) {
        return { error: 'no town' }
      }
      [a, b] = [b, a]
    }`;
  expect(refactor(extractChecks, before)).toContain('return { error };\n  [a, b]');
});

test.each([
  ['const', 1],
  ['var', 0],
])('a callback in a loop reads the message only from a constant: %s', (kind, count) => {
  const checks = ['name', 'mail', 'town'].map(
    (key) => `    if (!user.${key}) { later(function () { log('no ${key}'); }); continue; }\n`,
  );
  const text = `function save(next) {\n  for (;;) {\n    ${kind} user = next();\n${checks.join('')}  }\n}\n`;
  expect(candidatesIn(extractChecks, text).candidates).toHaveLength(count);
});

test('in TypeScript, checks stay when no compiler is at hand', () => {
  const text = checking((key) => ` 'no ${key}'`);
  expect(candidatesIn(extractChecks, text, { path: 'a.ts', typed: false }).reasons).toEqual(['type-error']);
});

test.each([
  ['a list', 'const seen = [];\nconst note = () => seen.push(1);', 0],
  ['a list from elsewhere', 'const seen = load();\nconst note = () => seen.push(1);', 0],
  ['a list in an object', 'const seen = [];\nconst note = watch({ seen });', 0],
  ['a live import', "import { seen, note } from './live.js';", 0],
  ['a fixed import', "import { seen, note } from './fixed.js';", 1],
  ['a number', 'const seen = load();\nconst note = () => log(seen + 1);', 1],
])('a message is made before a call only if that cannot change what it shows: %s', (_, head, count) => {
  const others = {
    'live.js': 'export let seen = 0;\nexport const note = () => seen++;\n',
    'fixed.js': 'export const seen = 0;\nexport const note = () => 1;\n',
  };
  const text = `${head}\n${checking((key) => ` [note(), \`no ${key} after \${seen}\`]`)}`;
  expect(candidatesIn(extractChecks, text, { others }).candidates).toHaveLength(count);
});

test('the name of a class member is no message', () => {
  const text = checking((key) => ` class { 'no ${key}'() {} }`);
  expect(candidatesIn(extractChecks, text).candidates).toEqual([]);
});
