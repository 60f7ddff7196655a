import { expect, test } from 'vitest';
import { lookupTable } from '../../../../codemods/refactorings/lookup-table/index.js';
import { candidatesIn, examplesOf, refactor } from '../../../support/candidates.js';
import { code } from '../../../support/codemod.js';

test.each(examplesOf('lookup-tables.md'))('documented example %#', ({ before, after, path }) => {
  expect(refactor(lookupTable, before, { path })).toBe(after);
});

const ARMS = "case 'a': return 1; case 'b': return 2; case 'c': return 3;";
const around = (body) => `export function f(key, other) {\n  ${body}\n}\n`;

test('inherited keys and keys of another type are not found', () => {
  const after = refactor(
    lookupTable,
    around(`switch (key) { ${ARMS} case '1': return 0; default: return 9; }`),
  );
  const f = new Function(`${after.replace('export ', '')}; return f;`)();
  expect(['a', '1', 1, 'constructor', '__proto__'].map(f)).toEqual([1, 0, 9, 9, 9]);
});

test('`??` is written only where the file has it or `?.`', () => {
  const text = around(`switch (key) { ${ARMS} case 'd': return 0; default: return 9; }`);
  expect(refactor(lookupTable, text)).toContain('return value === undefined ? 9 : value;');
  expect(refactor(lookupTable, `${text}f?.();\n`)).toContain('.get(key) ?? 9;');
  expect(refactor(lookupTable, `${text}/https?.*/.test('??'); // why??\n`)).toContain('=== undefined ? 9');
});

test.each([
  ['', 'default: size = 9;', '', 'const size = SIZE_BY_KEY.get(key) || 9;'],
  ['', '', '', 'const size = SIZE_BY_KEY.get(key);'],
  ['', '', 'size++;', 'let size;\n  \n  size = SIZE_BY_KEY.get(key) || size;'],
  ['show(() => size);', 'default: size = 9;', '', 'let size;\n  show(() => size);\n  size = '],
  ['show();', 'default: size = 9;', 'function show() { log(size); }', 'let size;'],
])(
  'the look-up declares a variable that nothing else sets or reads earlier: %#',
  (above, last, below, result) => {
    const arms = [1, 2, 3, 4].map((key) => `case 'k${key}': size = ${key}; break;`).join(' ');
    const body = `let size;\n  ${above}\n  switch (key) { ${arms} ${last} }\n  ${below}\n  return size;`;
    const after = refactor(lookupTable, around(body));
    expect([after.includes(result), after.match(/(let|const) size/g).length]).toEqual([true, 1]);
  },
);

test('a file that has a `Map` of its own is told so', () => {
  const text = `import Map from 'ol/Map';\n${around(`switch (key) { ${ARMS} case 'd': return 4; }`)}`;
  expect(candidatesIn(lookupTable, text).reasons).toEqual(['own-map']);
});

test('a typed ladder that throws keeps the author’s types', () => {
  const before = code`
    type Size = 'small' | 'large';

    export function sizeOf(model: string): Size {
      if (model === 'a1' || model === 'a2') return 'small';
      if (model === 'b1') return 'small';
      if (model === 'c1') return 'large';
      if (model === 'd1') return 'large';
      throw new Error(model);
    }`;
  expect(refactor(lookupTable, before, { path: 'a.ts' })).toMatchInlineSnapshot(`
    "const SIZE_BY_MODEL = new Map<string, Size>([
      ['a1', 'small'],
      ['a2', 'small'],
      ['b1', 'small'],
      ['c1', 'large'],
      ['d1', 'large'],
    ]);

    type Size = 'small' | 'large';

    export function sizeOf(model: string): Size {
      const value = SIZE_BY_MODEL.get(model);
      if (value !== undefined) return value;
      throw new Error(model);
    }
    "
  `);
});

test.each([
  ['loose-comparison', [1, 2, 3, 4].map((n) => `if (key == ${n}) return ${n};`).join('\n')],
  ['loose-comparison', [1, 2, 3, 4].map((n) => `if (key.id === ${n}) return ${n};`).join('\n')],
  ['falls-through', `switch (key) { ${[1, 2, 3, 4].map((n) => `case ${n}: other = ${n};`).join(' ')} }`],
  ['computed-entry', `switch (key) { ${ARMS} case 'd': return other(); }`],
  ['computed-entry', `switch (key) { ${ARMS} case other: return 4; }`],
  ['repeated-key', `switch (key) { ${ARMS} case "a": return 4; }`],
  ['missing-value', `switch (key) { ${ARMS} case 'd': return null; }`],
  ['no-default', `switch (key) { ${ARMS} case 'd': return 4; }\n other();`],
  ['no-default', `switch (key) { ${ARMS} case 'd': return 4; default: lastUnknown = key; }`],
  ['commented-arms', `switch (key) { ${ARMS} case 'd': return 4; default: /* rare */ return 5; }`],
])('%s: %s', (reason, body) => {
  expect(candidatesIn(lookupTable, around(body))).toEqual({ candidates: [], reasons: [reason] });
});

test('old-syntax', () => {
  const text = `function f(key) {\n  switch (key) { ${ARMS} case 'd': return 4; }\n}\n`;
  expect(candidatesIn(lookupTable, text).reasons).toEqual(['old-syntax']);
});

test.each([
  ['<K extends string>(key: K)', 'return 0', 'local-type'],
  ['(key: Kind)', 'return assertNever(key)', 'unwritable-type'],
  ['(key: Kind)', 'throw new Error(`${key}`)', undefined],
  ['(key: string)', 'return guess(key)', undefined],
])('with no compiler, %s and `%s` is refused as %s', (head, last, reason) => {
  const text = `export function f${head} {\n  switch (key) { ${ARMS} case 'd': return 4; default: ${last}; }\n}\n`;
  expect(refactor(lookupTable, text, { path: 'a.ts', typed: false }).reason).toBe(reason);
});

test.each([
  ['let size: number', 'unwritable-type'],
  ['let size: number | undefined', undefined],
  ['let size: number = 0', undefined],
])('with no compiler and no default, a look-up for `%s` is refused as %s', (declaration, reason) => {
  const arms = [1, 2, 3, 4].map((n) => `case ${n}: size = ${n}; break;`).join(' ');
  const text = `export function f(key: Kind) {\n  ${declaration};\n  switch (key) { ${arms} }\n  return size;\n}\n`;
  expect(refactor(lookupTable, text, { path: 'a.ts', typed: false }).reason).toBe(reason);
});

test('a table is not named from a number on', () => {
  const before = around(`switch (key) { ${ARMS} case 'd': return 0; default: return 9; }`).replace(
    ' f(',
    ' to_2d(',
  );
  expect(refactor(lookupTable, before)).toMatch(/^const [A-Z]\w+ = /);
});

test.each(['', '// Swap\n  ', '/* Swap */ '])(
  'a look-up does not run on into a bracket after %j',
  (comment) => {
    const arms = [1, 2, 3, 4].map((n) => `    case ${n}: other = ${n}\n      break\n`).join('');
    const text = around(`switch (key) {\n${arms}  }\n  ${comment}[key, other] = [other, key]\n  return key`);
    expect(refactor(lookupTable, text)).toContain('|| other;\n');
  },
);

test('a look-up does not read a rune that the arms only assign', () => {
  const arms = [1, 2, 3, 4].map((key) => `case 'k${key}': size = ${key}; break;`).join(' ');
  const reasonsFor = (value, last) =>
    candidatesIn(lookupTable, `let size = ${value};\n${around(`switch (key) { ${arms} ${last} }`)}`, {
      path: 'a.svelte.js',
    }).reasons;
  expect([
    reasonsFor('0', ''),
    reasonsFor('$state(0)', 'default: size = 0;'),
    reasonsFor('$state(0)', ''),
  ]).toEqual([[], [], ['no-default']]);
});

test('arms under a comment for a tool stay', () => {
  const text = around(
    `// eslint-disable-next-line default-case\n  switch (key) { ${ARMS} case 'd': return 4; }`,
  );
  expect(candidatesIn(lookupTable, text).reasons).toEqual(['commented-arms']);
});

test('a look-up that declares a variable under a `case` gets braces', () => {
  const inner = `switch (key) { ${ARMS} case 'd': return 0; default: throw other; }`;
  expect(refactor(lookupTable, around(`switch (other) {\n    case 1:\n      ${inner}\n  }`))).toMatch(
    /case 1:\n {6}{\n {8}const value[^]*throw other;\n {6}}\n/,
  );
});

test.each([false, true])(
  'a result that is inferred to be one of some words is not widened (compiler: %s)',
  (typed) => {
    const arms = ['up', 'down', 'left', 'right']
      .map((word) => `case '${word[0]}': return '${word}';`)
      .join(' ');
    const withType = (type) =>
      refactor(
        lookupTable,
        `export function f(key: string)${type} {\n  switch (key) { ${arms} default: return 'up'; }\n}\n`,
        { path: 'a.ts', typed },
      );
    expect(withType(': string')).toContain('new Map(');
    expect(withType('')).toMatchObject({ reason: 'unwritable-type' });
  },
);

test('a table’s name is no good one where only a call tells of its key', () => {
  const confidenceFor = (subject) => {
    const text = `export function getWeight(parcel) {\n  switch (${subject}) { ${ARMS} case 'd': return 4; default: return 9; }\n}\n`;
    return candidatesIn(lookupTable, text, { typed: false }).candidates[0].slots[0].confidence;
  };
  expect(confidenceFor('parcel.sizes.pop()')).toBeLessThan(confidenceFor('parcel.carrier'));
});

test.each([
  ['7', 'default: size = 9;', 'const size = SIZE_BY_KEY.get(key) || 9;', 9],
  ['7', '', 'const size = SIZE_BY_KEY.get(key) || 7;', 7],
  ['other', '', 'size = SIZE_BY_KEY.get(key) || size;', 5],
])('a variable that began as %s, with `%s`, is set by `%s`', (initial, last, written, fallback) => {
  const arms = [1, 2, 3, 4].map((key) => `case 'k${key}': size = ${key}; break;`).join(' ');
  const after = refactor(
    lookupTable,
    around(`let size = ${initial};\n  switch (key) { ${arms} ${last} }\n  return size;`),
  );
  expect(after).toContain(written);
  const f = new Function(`${after.replace('export ', '')}; return f;`)();
  expect([f('k2', 5), f('none', 5)]).toEqual([2, fallback]);
});
