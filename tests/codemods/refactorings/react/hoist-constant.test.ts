import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { offerAt, offers } from './support.js';

const RATES = "{\n    home: { rate: 1, zones: ['a'] },\n    abroad: { rate: 3, zones: ['b'] },\n  }";
const using = (use, value = RATES, above = '') =>
  `${above}function price(kind, sink) {\n  const rates = ${value};\n  ${use}\n}\n`;
const hoist = (text, marker = 'const rates', options = {}) =>
  offerAt('constant', text, marker, { path: 'price.js', ...options });
const callsOf = (text) => {
  const price = new Function(`${text}\nreturn price;`)();
  return ['home', 'abroad', 'home'].map((kind) => price(kind, []));
};

test.each([
  'return rates[kind].rate;',
  'const { zones } = rates[kind];\n  return zones.includes("a");',
  'return Object.values(rates).map((each) => each.rate);',
  'return { ...rates.home.zones, known: kind in rates };',
])('a table that is only read moves: %s', (use) => {
  const changed = hoist(using(use)).apply();
  expect(changed).toMatch(/^const PRICE_RATES = \{\n {2}home/);
  expect(callsOf(changed)).toEqual(callsOf(using(use)));
});

test.each([
  'return rates;',
  'return rates[kind];',
  'return rates[kind].rate++;',
  'rates[kind].zones.push(kind);',
  'const own = rates[kind];\n  delete own.rate;',
  'sink.push(rates.home);',
  'for (const each of Object.values(rates)) each.rate = 0;',
  'Object.values(rates).forEach((each) => sink.push(each));',
  'return { ...rates };',
  'void ([rates.home.rate] = sink);',
  'useEffect(() => {}, [rates]);',
])('a table that is changed or handed on stays: %s', (use) => {
  expect(hoist(using(use)).reason).toBe('shared-constant');
});

test.each([
  ['a parameter', 'kind', ''],
  ['a member of a module that is required in a cycle', 'Base.BASE', "const Base = require('./base.js');\n"],
  ['a call', 'Date.now()', ''],
  ['a pattern with a memory', '/a/g', ''],
  ['a variable that changes', 'base', 'let base = 1;\nbase++;\n'],
  ['an import in a cycle', 'BASE', "import { BASE } from './base.js';\n"],
])('a table that holds %s is no constant', (_, value, above) => {
  const files = { 'base.js': "import './price.js';\nexport const BASE = 1;\n" };
  const text = using('return rates[0];', `[\n    ${value},\n    2,\n  ]`, above);
  expect(offers('constant', text, { path: 'price.js', files })).toEqual([]);
});

test.each(['(<any>rates.home.rate)++;', '(rates.home.zones.push as any)(kind);'])(
  'a table that is changed behind a cast stays: %s',
  (use) => {
    expect(hoist(using(`sink();\n  ${use}`), 'const rates', { path: 'price.ts' }).reason).toBe(
      'shared-constant',
    );
  },
);

test.each([
  ["const usual = price('home');", true],
  ["var cache, usual = price('home');", true],
  ["const none = () => 0, usual = price('home');", true],
  ["let start = () => price('home');\nstart ??= null;\nstart();", true],
  ["function start() { price.call(null, 'home'); }\nstart();", true],
  ["price('home');\nfunction price(kind: string): number;", true],
  ["function start(): void;\nfunction start() { price('home'); }\nstart();", true],
  ["function start() { price('home'); }\nstart.prototype.kind = read();", false],
  ["const fee = read(), start = () => price('home');", false],
])('whether a function runs while its module loads, below %j', (above, runs) => {
  const text = using('return rates[kind].rate;', RATES, `${above}\n`);
  expect(hoist(text, 'const rates', { path: 'price.ts' }).reason).toBe(
    runs ? 'runs-while-loading' : undefined,
  );
});

test('a table does not take in the bracket that starts the next statement', () => {
  const text = `(async () => {\n  const rates = ${RATES}\n  log(rates.home.rate)\n})()\n`;
  expect(hoist(text).apply()).toContain('};\n\n(async');
});

test('a table that names a `var` which is declared again further down stays', () => {
  const text = using('return rates[0];', '[\n    fee,\n    2,\n  ]', 'export {};\nvar fee = 1;\n');
  const countIn = (program) => offers('constant', program, { path: 'price.js' }).length;
  expect([text, `${text}var fee = 2;\n`].map(countIn)).toEqual([1, 0]);
});

test("markup stays with its function's `h`", () => {
  const text = using('return rates[kind]();', '{\n    a: () => <td />,\n    b: () => <th />,\n  }');
  expect([text, text.replace('sink', 'h')].map((each) => offers('constant', each).length)).toEqual([1, 0]);
});

test.each([`let rates = ${RATES} as const;`, `const rates: Rates = sink ?? ${RATES};`])(
  'a literal that has its type from its place stays: %j',
  (declaration) => {
    const text = `function price(sink) {\n  ${declaration}\n  return rates.home.rate;\n}\n`;
    expect(offers('constant', text, { path: 'price.ts' }).filter(({ apply }) => apply)).toEqual([]);
  },
);

test.each([
  ['const baseFee = 2;', 'priceRates'],
  ['const BaseFee = 2;\nconst ZoneNames = [];', 'PriceRates'],
  ['const Zone = { HOME: 1 };', 'PRICE_RATES'],
])('below %j, a table is called %s', (above, name) => {
  expect(hoist(using('return rates[kind].rate;', RATES, `${above}\n`)).name).toBe(name);
});

test('a table stands above the helpers of its function, unless it names one', () => {
  const above = 'export {};\n\nconst round = (cents) => cents | 0;\n\n';
  const isFirst = (value) => {
    const changed = hoist(using('return round(rates[kind].rate);', value, above)).apply();
    return changed.indexOf('const PRICE_RATES') < changed.indexOf('const round');
  };
  expect([RATES, RATES.replace('rate: 3', 'rate: 3, round')].map(isFirst)).toEqual([true, false]);
});

test('a literal that is indexed on the spot is named by its result and its key', () => {
  const text = code`
    function badge(status) {
      const color = {
        open: 'green',
        closed: 'red',
      }[status];
      return color;
    }
  `;
  expect(hoist(text, 'const color').apply()).toContain('const color = COLOR_BY_STATUS[status];');
});

test('a style keeps its type', () => {
  const text = code`
    export const Banner = () => {
      return (
        <div
          style={{
            position: 'absolute',
            top: 0,
          }}
        />
      );
    };
  `;
  const changed = hoist(text, 'style=', { path: 'banner.tsx' }).apply();
  expect(changed).toContain(
    "import type { CSSProperties } from 'react';\n\nconst BANNER_STYLE: CSSProperties = {",
  );
});

test('a variable that a namespace exports is read anew on each call', () => {
  const withKind = (kind) =>
    offers(
      'constant',
      using(
        'return rates.length;',
        '[\n    Theme.Current,\n    2,\n  ]',
        `namespace Theme { export ${kind} Current = 1; }\n`,
      ),
      { path: 'price.ts' },
    );
  expect([withKind('const').length, withKind('let').length]).toEqual([1, 0]);
});

test.each([
  ['new Set(plugins)', 'const plugins = [];\n'],
  ['Env.LEVEL', 'const Env = { get LEVEL() { return Date.now(); } };\n'],
  ['new Map([pair])', 'const pair = [1, 2];\n'],
  ['Theme.Primary', "const Theme = { Primary: 'white', darken() { this.Primary = 'black'; } };\n"],
])('%s is read anew on each call', (value, above) => {
  const text = using('return rates.length;', `[\n    ${value},\n    2,\n  ]`, above);
  expect(offers('constant', text.replace(value, '1'), { path: 'price.js' })).toHaveLength(1);
  expect(offers('constant', text, { path: 'price.js' })).toEqual([]);
});

test('a file whose name starts with a number gives a name too', () => {
  const text = 'export default function (db) {\n  for (const i of [\n1,\n2,\n3,\n]) db.go(i);\n}\n';
  expect(hoist(text, 'for (', { path: '20240101-users.js' }).name).toBe('USERS_TABLE');
});

test('a table that names a variable which another classic script can set stays', () => {
  const countWith = (kind) =>
    offers('constant', using('return rates[0];', '[\n    fee,\n    2,\n  ]', `${kind} fee = 1;\n`), {
      path: 'price.js',
    }).length;
  expect(['const', 'let', 'var'].map(countWith)).toEqual([1, 0, 0]);
});

test('a classic script that could be loaded twice still can', () => {
  const changed = hoist(using('return rates[kind].rate;', RATES, 'var calls = 0;\n')).apply();
  expect(() => new Function(changed + changed)).not.toThrow();
});

test.each([
  ['(order) => order.total', 1],
  ['(order) => (order.total = 0)', 0],
])('%s leaves a strict function for a sloppy file only if it acts the same there', (entry, count) => {
  const text = using('return rates[0](kind);', `[\n    ${entry},\n    2,\n  ]`).replace(
    '{',
    "{\n  'use strict';",
  );
  expect(offers('constant', text, { path: 'price.cjs' })).toHaveLength(count);
});

test.each([
  ['config.limits.Min = 1', 1],
  ['config.limits.Max = 1', 0],
])('a member that the file may set by another path is no constant: %s', (write, count) => {
  const above = `const Limits = config.limits;\nconst reset = () => (${write});\n`;
  const text = using('return rates[0];', '[\n    Limits.Max,\n    2,\n  ]', above);
  expect(offers('constant', text, { path: 'price.js' })).toHaveLength(count);
});

test.each([
  [
    '// Look the rate up',
    'return rates[kind].rate;',
    /\{\n {2}\/\/ Look the rate up\n {2}return PRICE_RATES/,
  ],
  ['/** By zone. */', 'return rates[kind].rate;', /^\/\*\* By zone. \*\/\nconst PRICE_RATES/],
  ['// By zone', '// Look it up\n  return rates[kind].rate;', /^\/\/ By zone\nconst PRICE_RATES/],
])('the comment %s stays only if it heads the use', (comment, use, expected) => {
  const text = using(use).replace('const rates', `${comment}\n  const rates`);
  expect(hoist(text, comment).apply()).toMatch(expected);
});

test('a table that nothing uses is not promoted to the module', () => {
  expect(
    offers('constant', using('return kind;'), { path: 'price.js' }).filter(
      ({ name }) => name === 'PRICE_RATES',
    ),
  ).toEqual([]);
});

test('a link above a table goes with it, and the heading of a step stays', () => {
  const movesWith = (comment) =>
    hoist(
      using('return rates[kind].rate;').replace('  const rates', `  // ${comment}\n  const rates`),
      comment,
    )
      .apply()
      .startsWith('//');
  expect(['https://example.com/rates', 'Look the rate up'].map(movesWith)).toEqual([true, false]);
});

test('a table that is only called `map` waits for a name', () => {
  const confidenceOf = (name) =>
    hoist(using('return rates[kind].rate;').replaceAll('rates', name), `const ${name}`).confidence;
  expect(confidenceOf('map')).toBeLessThan(0.7);
  expect(confidenceOf('options')).toBeGreaterThan(0.7);
});

test('a query that one statement uses waits, and a table does not', () => {
  const query = '`\n    SELECT id\n    FROM rates\n    WHERE kind = $1`';
  expect(hoist(using('return sink.query(rates, [kind]);', query)).isReady).toBe(false);
  expect(hoist(using('return rates[kind].rate;')).isReady).toBe(true);
});

test('a table says whose it is, where another function has one of its name', () => {
  const text = using('return rates[kind].rate;').replaceAll('rates', 'zoneRates');
  const nameIn = (program) => hoist(program, 'const zoneRates').name;
  expect([text, `function tax(zoneRates) {}\n${text}`].map(nameIn)).toEqual([
    'ZONE_RATES',
    'PRICE_ZONE_RATES',
  ]);
});
