import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compare, sidesOf, verdictsOf } from './support.js';

const DEPS = `export async function save(row) { await fetch(row); }
export function audit(row) { console.log(row); }
export class Store { async put(row) { this.rows.push(row); } }
export const store = new Store();
`;

const withDeps = (cases) =>
  sidesOf(cases, "import { audit, save, store } from './deps.js';").map((text) => ({
    'src/a.js': text,
    'src/deps.js': DEPS,
  }));

test('slips in results, arguments, calls, timing and state are found, each with a small counterexample', async () => {
  const found = await compare(
    ...withDeps([
      [
        'export const limit = (n) => (n * 3 >= 5001 ? 0 : 499);',
        'export const limit = (n) => (n * 3 > 5001 ? 0 : 499);',
      ],
      ['export const sorted = (list) => [...list].sort();', 'export const sorted = (list) => list.sort();'],
      ['export function order() { audit(1); audit(2); }', 'export function order() { audit(2); audit(1); }'],
      [
        'export async function waits() { await save(1); return 1; }',
        'export async function waits() { save(1); return 1; }',
      ],
      [
        'export const bound = (rows) => rows.map((row) => store.put(row));',
        'export const bound = (rows) => rows.map(store.put);',
      ],
      ['let n = 0; export const next = () => ++n;', 'let n = 0; export const next = () => n + 1;'],
      ['export function* lazy() { yield 1; audit(1); }', 'export function* lazy() { audit(1); yield 1; }'],
      ['const unexported = (text) => text.trim();', 'const unexported = (text) => text.trimEnd();'],
      [
        'export class Tally { #sum = 0; add(n) { this.#sum += n; return this.#sum; } }',
        'export class Tally { #sum = 0; add(n) { this.#sum = n; return this.#sum; } }',
      ],
      [
        'export function once() { let done; return () => (done ? 0 : (done = 1)); }',
        'export function once() { let done; return () => (done ? 0 : 1); }',
      ],
    ]),
  );
  expect(Object.values(verdictsOf(found))).toEqual(Array(10).fill('different'));
  expect(found.limit.counterexample).toEqual({
    call: 'limit(1667)',
    before: 'returns 0',
    after: 'returns 499',
  });
  expect(found.order.counterexample).toMatchObject({ before: 'calls audit(1)', after: 'calls audit(2)' });
  expect(found['Tally.add'].counterexample.call).toMatch(
    /^const result = new Tally\(\); result\.add\(.*\); result\.add/,
  );
});

test('what callers cannot tell apart is the same', async () => {
  const found = await compare(
    ...withDeps([
      [
        'export function byName(rows) { for (const row of rows) audit(row); }',
        'export function byName(rows) { rows.forEach(audit); }',
      ],
      [
        'export const chained = () => save(1).then(() => 2);',
        'export async function chained() { await save(1); return 2; }',
      ],
      [
        'export const keys = (n) => ({ a: n, b: 1 });',
        'export const keys = (n) => ({ b: 1, a: n, c: undefined });',
      ],
      [
        'export class Box { constructor() { this._n = 1; } get() { return this._n; } }',
        'export class Box { #n = 1; get() { return this.#n; } }',
      ],
    ]),
  );
  expect(verdictsOf(found)).toEqual({
    byName: 'same',
    chained: 'same',
    keys: 'same',
    Box: 'same',
    'Box.get': 'same',
  });
});

test('a change of structure raises no false alarm', async () => {
  const found = await compare(
    ...sidesOf([
      [
        'export function stack() { const all = []; return { add: (n) => all.push(n) }; }',
        'class Stack { #all = []; add(n) { return this.#all.push(n); } } export const stack = () => new Stack();',
      ],
      [
        'export class Dog { name() { return 1; } }',
        'class Pet { name() { return 1; } } export class Dog extends Pet {}',
      ],
      ['export function none() { return { next: () => ({ done: true }) }; }', 'export function* none() {}'],
      [
        'export function finish(bad, done) { if (bad) return done(1); done(0); }',
        'export function finish(bad, done) { done(bad ? 1 : 0); }',
      ],
      ['export function reply(res) { res.end(); }', 'export const reply = (res) => res.end();'],
      ["export const accept = () => new Headers({ A: 'b' }).get('a');", "export const accept = () => 'b';"],
      [
        "export function listen(bus, fn) { bus.on('x', (event) => fn(event)); }",
        "export function listen(bus, fn) { bus.on('x', fn); }",
      ],
    ]),
  );
  expect(verdictsOf(found)).toEqual({
    stack: 'same',
    Dog: 'same',
    none: 'same',
    accept: 'same',
    reply: 'same',
    finish: 'same',
    listen: 'unknown',
  });
  expect(found.listen.reason).toContain('wraps a function');
});

test('inputs hold the keys that the code looks up, and calls are repeated', async () => {
  const found = await compare(
    ...sidesOf([
      [
        'export const portOf = (text) => JSON.parse(text).server?.port;',
        'export const portOf = (text) => JSON.parse(text).server?.host;',
      ],
      [
        'export const isTaken = (id, ids) => ids.includes(`${id}-draft-2`);',
        'export const isTaken = (id, ids) => ids.length < 0;',
      ],
      [
        'const ID = /^[a-f]{6}$/; export const isId = (text) => ID.test(text);',
        'const ID = /^[a-f]{6}$/g; export const isId = (text) => ID.test(text);',
      ],
    ]),
  );
  expect(verdictsOf(found)).toEqual({ portOf: 'different', isTaken: 'different', isId: 'different' });
});

test('inputs are those that the types allow, and runs repeat', async () => {
  const [before, after] = sidesOf([
    [
      "export const size = (s: 'S' | 'L') => (s === 'S' ? 1 : 2);",
      "export const size = (s: 'S' | 'L') => (s === 'L' ? 2 : 1);",
    ],
    [
      'export const port = (o: { n?: number }) => o.n ?? 80;',
      'export const port = (o: { n?: number }) => o.n || 80;',
    ],
  ]).map((text) => ({ 'src/a.ts': text }));
  const found = await compare(before, after);
  expect([found.size.verdict, found.port.counterexample.call]).toEqual(['same', 'port({ n: 0 })']);
  expect(await compare(before, after)).toEqual(found);
});

test('functions are paired across extraction, renames, moves and ways of exporting', async () => {
  const before = {
    'src/a.js': 'export function total(n) {\n  return n * 2 + 1;\n}\nexport const gone = () => 1;\n',
    'src/b.cjs': 'module.exports = function (n) {\n  return n - 1;\n};\n',
  };
  const after = {
    'src/a.js':
      "import { twice } from './twice.js';\nexport function total(n) {\n  return twice(n) + 1;\n}\n",
    'src/twice.js': 'export const twice = (n) => n + n;\n',
    'src/b.cjs': 'function less(n) {\n  return -1 + n;\n}\nmodule.exports = less;\n',
  };
  const found = await compare(before, after);
  expect(verdictsOf(found)).toEqual({ total: 'same', less: 'same', gone: 'unknown' });
  expect(found.gone.reason).toBe('it was removed');
});

test('a component is compared by what it shows and does, its new parts expanded', async () => {
  const list = (body, helper = '') => ({
    'src/a.jsx': `import { useState } from 'react';\n${helper}\nexport function Count({ label }) {\n  const [n, setN] = useState(0);\n  return ${body};\n}\n`,
  });
  const before = list('<button onClick={() => setN(n + 1)}>{label}: {n}</button>');
  const after = (step) =>
    list(
      `<Button text={\`\${label}: \${n}\`} onPress={() => setN(n + ${step})} />`,
      'const Button = ({ text, onPress }) => <button onClick={onPress}>{text}</button>;',
    );
  expect((await compare(before, after(2))).Count.counterexample.after).toMatch(/^then shows .*<button.*: 2/);
});

test('lines that no input reaches make it unknown, and are named', async () => {
  const before = 'export function half(text) {\n  return text.length;\n}\n';
  const after = before.replace('{\n', '{\n  if (text.repeat(2).length % 2) {\n    return -1;\n  }\n');
  expect((await compare(before, after)).half).toMatchObject({
    verdict: 'unknown',
    reason: 'no input reached line 3',
    changed_lines: 2,
    changed_lines_run: 1,
  });
});

test('a callback that is handed over while the module loads is compared in both versions', async () => {
  const command = (helper, body) =>
    `import { Command } from 'commander';\n${helper}\nexport const run = new Command().action((name) => { ${body} });\n`;
  const before = command('', "console.log('hello', name);");
  const after = (word) => command(`function greet(name) { console.log('${word}', name); }`, 'greet(name);');
  expect((await compare(before, after('hello'))).run.verdict).toBe('same');
  expect((await compare(before, after('bye'))).run.counterexample.after).toContain('bye');
});

test('a line behind many checks of the input is reached, with numbers that rounding does not hide', async () => {
  const before = readFileSync(new URL('../../../fixtures/demo/src/checkout.js', import.meta.url), 'utf8');
  const shipping = { 'src/shipping.js': 'export const shippingCost = (grams) => grams;' };
  const [old, now] = [before, before.replace('subtotal * 0.05', 'subtotal * 0.06')].map((text) => ({
    ...shipping,
    'src/checkout.js': text,
  }));
  expect(verdictsOf(await compare(old, now))).toEqual({ checkout: 'different' });
});

test('a table that is changed under another name is still state', async () => {
  const head = 'const TABLE = { runs: { count: 0 } };\nexport function next() { const { runs } = TABLE; ';
  const found = await compare(`${head}return ++runs.count; }`, `${head}return (runs.count = 1); }`);
  expect(verdictsOf(found)).toEqual({ next: 'different' });
});

test('a key that every object inherits is tried where a table is looked into', async () => {
  const head = 'const SIGNS = { plus: 1, minus: -1 };\nexport const sign = (word) => ';
  const found = await compare(
    `${head}(word === 'plus' ? 1 : word === 'minus' ? -1 : 0);`,
    `${head}SIGNS[word] ?? 0;`,
  );
  expect(found.sign.counterexample.call).toBe("sign('constructor')");
});
