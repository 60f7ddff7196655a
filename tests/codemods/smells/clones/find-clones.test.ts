import { deserialize, serialize } from 'node:v8';
import * as typescriptParser from '@typescript-eslint/parser';
import { Linter } from 'eslint';
import { describe, expect, it } from 'vitest';
import { findClones, fingerprint } from '../../../../codemods/smells/clones/index.js';
import { locationOf } from '../../../../codemods/smells/finding.js';
import { code, limits, parsed } from '../../../support/codemod.js';

function clones(files, overrides = {}) {
  const thresholds = limits({ duplicate_code: overrides });
  const fingerprints = Object.entries(files).map(([path, text]) =>
    fingerprint(parsed(path, text), thresholds),
  );
  return findClones(fingerprints, thresholds);
}
const places = (findings) => findings.map(({ span, others }) => [span, ...others].map(locationOf));
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

const BLOCK = `  const totals = new Map();
  for (const order of orders) {
    if (order.cancelled || order.lines.length === 0) {
      continue;
    }
    const before = totals.get(order.customer) ?? 0;
    totals.set(order.customer, before + Math.round(order.amount * 100));
  }
  const ranked = [...totals.entries()].sort((a, b) => b[1] - a[1]);
  log.info('ranked', ranked.length);
`;
const fn = (name, body = BLOCK) => `function ${name}(orders, log) {\n${body}  return ranked;\n}\n`;

describe('what counts as a copy', () => {
  it('reports whole functions in two files as one finding', () => {
    const [finding, ...rest] = clones({ 'b.js': fn('two'), 'a.js': fn('one') });
    expect(rest).toEqual([]);
    expect(places([finding])).toEqual([['a.js:1-13', 'b.js:1-13']]);
    expect(finding).toMatchObject({
      type: 'duplicate_code',
      severity: 'important',
      subject: 'one',
      metrics: { similarity_percentage: 100, lines_duplicated: 13, copies: 2 },
    });
  });

  it.each([
    ['renamed variables', BLOCK.replaceAll('totals', 'sums').replaceAll(/\border\b/g, 'sale'), 100],
    ['other literals', BLOCK.replace('100', '1000').replace("'ranked'", '"sorted"'), 98],
    ['another property', BLOCK.replaceAll('.customer', '.region'), 98],
    ['an extra statement', BLOCK.replace('  const ranked', '  log.flush();\n  const ranked'), 95],
    ['an extra statement in a loop', BLOCK.replace('    totals.set', '    log.tick();\n    totals.set'), 95],
    ['another expression', BLOCK.replace('?? 0', '?? log.opening(order)'), 94],
  ])('finds a copy with %s', (_, body, similarity) => {
    const [finding, ...rest] = clones({ 'a.js': fn('one'), 'b.js': fn('two', body) });
    expect(rest).toEqual([]);
    expect(locationOf(finding.span)).toBe('a.js:1-13');
    expect(finding.metrics.similarity_percentage).toBeGreaterThanOrEqual(similarity - 2);
    expect(finding.metrics.similarity_percentage).toBeLessThanOrEqual(similarity + 2);
  });

  it('finds a run of statements inside functions that are otherwise unlike', () => {
    const filler = (word) => repeat(6, (n) => `  ${word(n)}\n`);
    const one = fn('one', filler((n) => `await${n}(orders, ${n}).then(log.next, log.fail);`) + BLOCK);
    const two = fn('two', BLOCK + filler((n) => `while (log.depth > ${n}) log.depth -= orders.pop().size;`));
    expect(places(clones({ 'a.js': one + two }))).toEqual([['a.js:8-17', 'a.js:21-30']]);
  });

  it('matches an arrow function, a method and typed code with a plain function', () => {
    const files = {
      'a.js': fn('one'),
      'b.ts': `const two = (orders: Order[], log: Log): Row[] => {\n${BLOCK}  return ranked;\n};\n`,
      'c.js': `class Three {\nrank(orders, log) {\n${BLOCK}  return ranked;\n}\n}\n`,
    };
    expect(places(clones(files))).toEqual([['a.js:1-13', 'b.ts:1-13', 'c.js:2-14']]);
  });

  it('finds arrow functions that are one expression', () => {
    const card = (name) => code`
      export const ${name} = ({ item, onOpen }) => (
        <li className="card" onClick={() => onOpen(item.id)}>
          <h3>{item.title}</h3>
          {item.tags.map((tag) => (
            <Tag key={tag} label={tag.toUpperCase()} />
          ))}
          <footer>
            {item.author.name} on {format(item.date)}
          </footer>
        </li>
      );
    `;
    expect(places(clones({ 'a.jsx': card('A'), 'b.jsx': card('B') }))).toEqual([
      ['a.jsx:1-11', 'b.jsx:1-11'],
    ]);
  });

  it('keeps to the similarity limit', () => {
    const files = {
      'a.js': fn('one'),
      'b.js': fn('two', BLOCK.replace('    totals.set', '    log.tick();\n    totals.set')),
    };
    expect(clones(files, { similarity: 100 })).toEqual([]);
  });

  it('reports a part that a third place shares with two longer copies', () => {
    const more = repeat(
      3,
      (n) =>
        `  if (ranked[${n}]) {\n    log.top${n}(...ranked.slice(${'0, '.repeat(n)}9), { orders, when: Date.now() });\n  }\n`,
    );
    const files = { 'a.js': fn('one', BLOCK + more), 'b.js': fn('two', BLOCK + more), 'c.js': fn('three') };
    expect(clones(files).map(({ metrics }) => metrics.lines_duplicated)).toEqual([22, 10]);
  });
});

describe('severity', () => {
  const two = { 'a.js': fn('one'), 'b.js': fn('two') };

  it.each([
    [{ lines: 13 }, ['important']],
    [{ lines: 14 }, ['suggestion']],
    [{ lines: 16 }, ['suggestion']],
    [{ lines: 17 }, []],
    [{ tokens: 125 }, ['suggestion']],
    [{ tokens: 200 }, []],
  ])('of 13 lines under %o is %o', (overrides, expected) => {
    expect(clones(two, overrides).map(({ severity }) => severity)).toEqual(expected);
  });

  it('is critical from 4 copies', () => {
    const severity = (count) => clones({ 'a.js': repeat(count, (n) => fn(`copy${n}`)) })[0].severity;
    expect([3, 4].map(severity)).toEqual(['important', 'critical']);
  });

  it('is critical from 50 lines', () => {
    const body = repeat(
      16,
      (n) => `  if (orders${'.next'.repeat(n)}) {\n    log.step(${'1, '.repeat(n)}0);\n  }\n`,
    );
    expect(clones({ 'a.js': fn('one', body), 'b.js': fn('two', body) })).toMatchObject([
      { severity: 'critical' },
    ]);
  });

  it('counts neither comments, blank lines nor the lines of a signature', () => {
    const padded = (name) =>
      `function ${name}(\n${repeat(8, (n) => `  p${n},\n`)}) {\n${repeat(8, () => '  // why\n\n')}${BLOCK.replaceAll('\n', '')}\n}\n`;
    expect(clones({ 'a.js': padded('one'), 'b.js': padded('two') })).toEqual([]);
  });
});

describe('noise', () => {
  it.each([
    ['imports', repeat(14, (n) => `import { a${n}, b${n} } from './m${n}.js';\n`)],
    ['requires', repeat(14, (n) => `const { a${n}, b${n} } = require('./m${n}');\n`)],
    [
      'a table of records',
      `export const T = [\n${repeat(14, (n) => `  { id: ${n}, label: 'x', on: true },\n`)}];\n`,
    ],
    [
      'a function that returns a table',
      `function t() {\n  return {\n${repeat(20, (n) => `    k${n}: Kind.v${n},\n`)}  };\n}\n`,
    ],
    [
      'a switch that maps values',
      `function t(k) {\n  switch (k) {\n${repeat(14, (n) => `    case ${n}:\n      return 'v${n}';\n`)}  }\n}\n`,
    ],
    ['types', `export interface T {\n${repeat(20, (n) => `  f${n}: Array<string>;\n`)}}\n`],
  ])('passes over %s', (_, text) => {
    expect(clones({ 'a.ts': text, 'b.ts': text })).toEqual([]);
  });

  it('passes over a list of like statements, unless it was copied word for word', () => {
    const list = (from) =>
      `function define(kit) {\n${repeat(14, (n) => `  kit.rules.add(kit.base, ${from + n}, kit.strict);\n`)}}\n`;
    expect(clones({ 'a.js': list(0), 'b.js': list(50) })).toEqual([]);
    expect(places(clones({ 'a.js': list(0), 'b.js': list(0) }))).toEqual([['a.js:1-16', 'b.js:1-16']]);
  });

  it('passes over a row of functions that each pass other values to one', () => {
    const wrappers = (unit) =>
      repeat(
        4,
        (n) =>
          `export function to${n}(value, options) {\n  return format(value, options.base, '${unit}${n}');\n}\n`,
      );
    expect(clones({ 'a.js': wrappers('B'), 'b.js': wrappers('Hz') })).toEqual([]);
  });

  it('passes over code that has the same shape and nothing else', () => {
    const other = BLOCK.replaceAll(/\.(?=[a-z])(\w+)/g, '.$1Else').replace('Map', 'Grid');
    expect(clones({ 'a.js': fn('one'), 'b.js': fn('two', other) })).toEqual([]);
  });
});

describe('ids', () => {
  const ids = (files) => clones(files).map(({ id }) => id);
  const before = ids({ 'a.js': fn('one'), 'b.js': fn('two') });

  it('survive line shifts, edits and further copies', () => {
    expect(before).toHaveLength(1);
    expect(
      ids({ 'a.js': `// new\nlet x;\n${fn('one', `  log.start();\n${BLOCK}`)}`, 'b.js': fn('two') }),
    ).toEqual(before);
    expect(ids({ 'a.js': fn('one'), 'b.js': fn('two'), 'c.js': fn('three') })).toEqual(before);
  });
});

describe('fingerprints', () => {
  const text = `'use strict';\n${fn('one')}${code`
    class A { static { this.n = 1n; } #p = /a/g; async *m({ a = 1, ...r }, [, b]) { yield await this.#p?.test(\`\${a}é\`); } }
    const view = () => <a.b c="d" {...e}>f &amp; {g}</a.b>;
    out: for (;;) switch (x) { case 1: break out; default: try { new A; } catch { import('z'); } }
  `}`;

  it.each([
    ['espree', { parserOptions: { ecmaFeatures: { jsx: true } } }],
    ['typescript-estree', { parser: typescriptParser }],
  ])('are the same from the tree of %s', (_, languageOptions) => {
    const linter = new Linter();
    expect(linter.verify(text, { files: ['*.jsx'], languageOptions }, 'a.jsx')).toEqual([]);
    const { ast } = linter.getSourceCode();
    const source = { path: 'a.jsx', text, program: ast, comments: ast.comments };
    expect(fingerprint(source, limits())).toEqual(fingerprint(parsed('a.jsx', text), limits()));
  });

  it('survive serialisation', () => {
    const files = { 'a.js': fn('one'), 'b.js': fn('two') };
    const stored = serialize(
      Object.entries(files).map(([path, body]) => fingerprint(parsed(path, body), limits())),
    );
    expect(findClones(deserialize(stored), limits())).toEqual(clones(files));
  });
});

describe('many copies', () => {
  it.each([
    ['functions', { 'a.js': repeat(1000, (n) => fn(`copy${n}`)) }],
    ['files', Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`f${n}.js`, fn('copy')]))],
    [
      'blocks in a row',
      {
        'a.js': fn(
          'long',
          repeat(1000, () => BLOCK.replaceAll('const', 'var')),
        ),
      },
    ],
  ])('make one finding of 1,000 %s', (_, files) => {
    expect(clones(files).map(({ metrics }) => metrics.copies)).toEqual([1000]);
  });

  it('make none of one statement 5,000 times', () => {
    expect(
      clones({
        'a.js': fn(
          'long',
          repeat(5000, (n) => `  total += weigh(orders[${n}], ${n});\n`),
        ),
      }),
    ).toEqual([]);
  });
});
