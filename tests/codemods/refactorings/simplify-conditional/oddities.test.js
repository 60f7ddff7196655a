import { describe, expect, test } from 'vitest';
import { typesFor } from '../../../support/cases.js';
import { firstOutcome, inPlace, outcomesFor } from './support.js';

const NEST = 'for (const row of rows) {\n      if (row) save(row);\n    }';
const textsFor = (body, path = 'a.js') =>
  [false, true]
    .flatMap((inPlaceOnly) => [
      ...outcomesFor(`function run(a, b, user) {\n  ${body}\n}\n`, { path, inPlaceOnly }),
    ])
    .flatMap(({ changes = [] }) => changes.map(({ text }) => text))
    .join('\n');

test('a result is not read before a disposal', () => {
  const withKind = (kind) =>
    textsFor(
      `if (a) {\n    ${kind} lock = take();\n    log(lock);\n  } else {\n    ${NEST}\n  }\n  return state;`,
    );
  expect(withKind('const')).toMatch(/log\(lock\);\s+return/);
  expect(withKind('using')).not.toMatch(/log\(lock\);\s+return/);
});

test.each([
  ['a === /* === */ 1', 'a !== /* === */ 1'],
  ['a /* === */ === 1', 'a /* === */ !== 1'],
])('the operator of %s is negated, and not the comment', (before, after) => {
  expect(textsFor(`if (${before}) {\n    ${NEST}\n  }`)).toContain(after);
});

test('a name does not run into the keyword before it', () => {
  const texts = textsFor('return!user.active && !user.verified && !user.paid && !user.admin && b ? 1 : 2;');
  expect(texts).toMatch(/return is\w+ /);
  expect(texts).not.toMatch(/return\w/);
});

test('a function under a cast keeps the name of its variable', () => {
  const withValue = (value) =>
    textsFor(
      `for (const r of a) {\n    for (const s of r) {\n      if (s) {\n        b = ${value} as Fn;\n      } else {\n        b = a;\n      }\n    }\n  }`,
      'a.ts',
    );
  expect(withValue('user')).toContain('b = s ?');
  expect(withValue('(() => 1)')).not.toContain('b = s ?');
});

const HAS_CITY = 'user && user.address && user.address.city';

test.each([
  [`const x = ${HAS_CITY} && (\n    a || // first\n    b // second\n  ) ? 1 : 2;`, /second.*\?/],
  [`if (b) return ( // either\n    a || b\n  ) && ${HAS_CITY} ? 1 : 2;`, /return \/\//],
])('a comment at the edge of a test leaves the code around it whole %#', (body, broken) => {
  expect(textsFor(body)).toContain('hasCity');
  expect(textsFor(body)).not.toMatch(broken);
});

test('a test that now starts with a bracket does not join the line above', () => {
  expect(textsFor(`start()\n  a && b || ${HAS_CITY} ? one() : two()`)).toContain('\n  ;(a && b) || hasCity');
});

test.each([
  ['void', /^function/],
  ['never', /^narrowing-lost/],
])('a guard that returns, in a function of type %s', (type, outcome) => {
  const text = `function run(a): ${type} {\n  if (a) {\n    ${NEST}\n    exit(0);\n  } else {\n    exit(1);\n  }\n}\n`;
  expect(inPlace(text.replace('if (row) save(row);', 'while (row) save(row);'), { path: 'a.ts' })).toMatch(
    outcome,
  );
});

test.each([
  ['user.plan', 'const { plan } = user;'],
  ['user.plan.trial', 'const { plan: { trial } } = user;'],
  ["user.plan?.roles.has('a')", 'show(user.plan.id);'],
  ['user.plan?.trial.days.left', 'show(user.plan.id);'],
])('a constant does not hide what %s narrows for %s', (question, use) => {
  const withUse = (statement) =>
    textsFor(
      `if (${question} && user.active && user.paid && a && b) {\n    ${statement}\n    save();\n  }\n  finish();`,
      'a.ts',
    );
  expect(withUse('show();')).toContain(`= ${question} &&`);
  expect(withUse(use)).not.toContain(`= ${question} &&`);
});

test.each([
  ['before it', 'show(<Start />);\n  if (a) {\n    §\n  }'],
  ['in the other branch', 'if (a) {\n    §\n  } else {\n    show(<Empty />);\n  }'],
  ['in a copied exit', 'if (b) {\n    if (a) {\n    §\n    }\n  }\n  return <Done />;'],
])('a lifted `h` does not become the factory of markup %s', (_, body) => {
  const textsWith = (name) => textsFor(body.replace('§', `const ${name} = size();\n    ${NEST}`), 'a.jsx');
  const lifted = (name) => new RegExp(`if \\(!a\\)[^]*?\\n +const ${name} =`);
  expect(textsWith('w')).toMatch(lifted('w'));
  expect(textsWith('h')).not.toMatch(lifted('h'));
});

test('the factory of the markup in a block keeps its name', () => {
  const body = `const h = 1;\n  if (a) {\n    const h = user.render;\n    show(<List />);\n    ${NEST}\n  }`;
  expect(textsFor(body, 'a.jsx')).not.toMatch(/\w+H = /);
});

const SCRIPT = `var user = load();\nif (${HAS_CITY} && user.active && user.paid) {\n  start(() => user);\n}\n`;

test('a classic script that could be loaded twice still can', () => {
  expect(inPlace(SCRIPT)).toMatch(/^var user.*\nvar /);
});

test('a global that another script may set is not read before a call', () => {
  const withKind = (kind) =>
    inPlace(
      `${kind} isOpen = load(), isReady = load();\nif (refresh() || poll() || (isOpen && isReady && isOpen !== isReady)) {\n  start(() => 1);\n  stop();\n}\n`,
    );
  expect(withKind('const')).toMatch(/=\s+isOpen && isReady/);
  expect(withKind('var')).not.toMatch(/=\s+isOpen && isReady/);
});

test.each([
  ['', 'user', 'user?.id', false],
  ['', "a === 'x'", "a === 'x'", false],
  ['let last = null;', 'a', 'last?.id', false],
  ['const found = [];', 'a', 'found', false],
  ['const found: Row[] = [];', 'a', 'found', true],
  ['const found = [];\n  found.push(b);', 'a', 'found', true],
  ['', 'user', 'user', true],
  ['', 'user.active', 'user.id', true],
])(
  'with no compiler, after `%s`, a guard for `%s` repeats `return %s`: %s',
  (head, asked, result, repeats) => {
    const body = `${head}\n  if (${asked}) {\n    last = found.push(a);\n    ${NEST}\n  }\n  return ${result};`;
    const outcomes = outcomesFor(`function run(a, b, user) {\n  ${body}\n}\n`, {
      path: 'a.ts',
      inPlaceOnly: true,
    });
    expect([...outcomes].some(({ changes }) => changes?.[0].text.split(`return ${result};`).length > 2)).toBe(
      repeats,
    );
  },
);

test('with no compiler, a test is not split where its exit would see too narrow a type', () => {
  const body = (result) => `if (!user || a() || b() || c() || d()) return ${result};\n  finish();`;
  expect(textsFor(body('user'), 'a.ts')).toMatch(/return user;[^]*return user;/);
  expect(textsFor(body('user?.id'), 'a.ts')).not.toMatch(/id;\s+if/);
});

test.each([
  '// @ts-expect-error old callers\n  return null;',
  'return null; // eslint-disable-line unicorn/no-null',
])('`%s` is not copied without its comment', (exit) => {
  const withExit = (text) => textsFor(`if (a) {\n    ${NEST}\n  }\n  ${text}`);
  expect(withExit('return null; // nothing')).toMatch(/if \(!a\)[\s{]+return null/);
  expect(withExit(exit)).not.toMatch(/if \(!a\)/);
});

test.each([
  [`if (a) {\n    ${NEST}\n  } else return fail(); // why`, /if \(!a\) {\s+return fail\(\); \/\/ why\n/],
  [`if (a) return fail(); // why\n  else {\n    ${NEST}\n  }`, /fail\(\); \/\/ why\n\s+for/],
  [
    'for (const row of a) {\n    if (b) {\n      if (row) fail(); // why\n    }\n    next();\n  }',
    /&& row\) {\s+fail\(\); \/\/ why\n/,
  ],
])('a comment stays at the end of its branch without braces: %#', (body, result) => {
  expect(textsFor(body)).toMatch(result);
  expect(textsFor(body.replace('why', 'eslint-disable-line curly'))).not.toMatch(/!a|&& row/);
});

test.each([
  ['a.ts', true],
  ['a.js', false],
])('in %s, the last `return` of a function that gives a value elsewhere stays: %s', (path, stays) => {
  const texts = textsFor(`if (a) {\n    ${NEST}\n    return;\n  } else {\n    return b;\n  }`, path);
  expect(texts).toContain('if (!a)');
  expect(/^function[^]*?\n}/.exec(texts)[0].endsWith('return;\n}')).toBe(stays);
});

test('a label keeps its last use', () => {
  const body = `outer: for (const rows of a) {\n    if (b) {\n    ${NEST}\n      continue outer;\n    }\n  }`;
  expect(inPlace(`function run(a, b) {\n  ${body}\n}\n`)).toMatch(/if \(!b\)[^]*continue outer/);
});

test('a constructor does not return `undefined`', () => {
  const body = `if (A.one) return A.one;\n  if (rows) {\n    ${NEST}\n  }`;
  expect(inPlace(`class A {\n constructor(rows) {\n  ${body}\n }\n}\n`, { path: 'a.ts' })).toContain(
    'if (!rows) return;',
  );
});

test('a constant that is only declared is not read before its `typeof`', () => {
  const test = "a() && typeof MODE !== 'undefined' && (MODE === 'web' || MODE === 'ssr' || MODE === 'edge')";
  const withHead = (head) =>
    [
      ...outcomesFor(`${head}\nexport const run = () => {\n  if (${test}) go();\n  stop();\n};\n`, {
        path: 'a.ts',
      }),
    ]
      .map(({ changes }) => changes?.[0].text)
      .join();
  expect(withHead('const MODE = load();')).toMatch(/ =\s+MODE === 'web'/);
  expect(withHead('declare const MODE: string;')).not.toMatch(/ =\s+MODE === 'web'/);
});

test('with no compiler, the test of a component stays beside its tag', () => {
  const withTag = (tag) =>
    textsFor(
      `if (user.Icon && user.visible && user.active && user.enabled && b) {\n    return <${tag} />;\n  }\n  stop();`,
      'a.tsx',
    );
  expect(withTag('Icon')).toMatch(/const \w+ =\s+user\.Icon/);
  expect(withTag('user.Icon')).not.toMatch(/const \w+ =\s+user\.Icon/);
});

test('a conditional expression declares the variable that nothing else assigns', () => {
  const withRest = (rest) =>
    textsFor(
      `for (const r of a) {\n    for (const s of r) {\n      let label: string;\n      if (s) {\n        label = 'x';\n      } else {\n        label = 'y';\n      }\n      ${rest};\n    }\n  }`,
      'a.ts',
    );
  expect(withRest('show(label)')).toMatch(/of r\) {\s+const label: string = s \? 'x' : 'y';/);
  expect(withRest("label += '!'")).toMatch(/let label: string;\s+label = s \?/);
});

test('a guard is not ready where it would leave a `let` that `prefer-const` objects to', () => {
  const concernsWith = (head) =>
    JSON.stringify(
      firstOutcome(`function run(a) {\n  ${head}\n  if (a) {\n    rows = load();\n    ${NEST}\n  }\n}\n`, {
        inPlaceOnly: true,
      }).concerns,
    );
  expect(concernsWith('let rows = []; // none yet')).toBe('[]');
  expect(concernsWith('let rows; // none yet')).toContain('const');
});

test('with no compiler, JavaScript under `checkJs` keeps its checks in sight too', () => {
  const withOptions = (compilerOptions, bases) => {
    const text = `export function run(user, b) {\n  if (user.home && user.visible && user.active && user.enabled && b) {\n    show(user.home.city);\n  }\n  stop();\n}\n`;
    const files = {
      'src/a.js': text,
      'jsconfig.json': JSON.stringify({ compilerOptions, extends: bases }),
      'config/base.json': '{ "extends": ["../jsconfig.json", "./checked.json"] }',
      'config/checked.json': '{ "compilerOptions": { "checkJs": true } }',
    };
    return inPlace(text, { path: 'src/a.js', read: (path) => files[path] });
  };
  expect(withOptions({})).toMatch(/const \w+ =\s+user\.home/);
  expect(withOptions({ checkJs: false }, './config/base')).toMatch(/const \w+ =\s+user\.home/);
  expect(withOptions({}, './config/base')).not.toMatch(/const \w+ =\s+user\.home/);
  expect(withOptions({ checkJs: true })).not.toMatch(/const \w+ =\s+user\.home/);
});

test('with no compiler, a `var` is not taken to carry a check as a `const` does', () => {
  const withHead = (head) =>
    inPlace(
      `// @ts-check\n${head}function run(user, a, b) {\n  if (user && a.visible && a.active && a.enabled && b) {\n    show(user.city);\n  }\n  stop();\n}\n`,
    );
  expect(withHead('export ')).toMatch(/const \w+ =\s+user &&/);
  expect(withHead('')).not.toMatch(/var \w+ =\s+user &&/);
});

test.each([
  ['warn()', true],
  ['fail()', false],
  ['process.exit(1)', false],
])('with no compiler, an exit is added after `%s`: %s', (call, isAdded) => {
  const body = `function fail(): never { throw 1; }\n  if (a) {\n    ${NEST}\n  } else {\n    ${call};\n  }`;
  expect(textsFor(body, 'a.ts').includes(`${call};\n    return;`)).toBe(isAdded);
});

test('with no compiler, an assignment deep in a test stays in sight of its uses', () => {
  const withUse = (use) =>
    textsFor(
      `let size: number;\n  if (user.active && user.verified && user.paid && user.visible && (size = b()) > 1) {\n    show(${use});\n  }\n  stop();`,
      'a.ts',
    );
  expect(withUse('')).toMatch(/const \w+ =[^;]*size/);
  expect(withUse('size')).not.toMatch(/const \w+ =[^;]*size/);
});

const isNamedReadily = (condition) => {
  const text = `function visit(node, c) {\n  if (${condition}) {\n    mark(node);\n  }\n  end();\n}\n`;
  return [...outcomesFor(text, { inPlaceOnly: true })].some(
    ({ pattern, concerns }) => pattern === 'name_condition' && !concerns?.length,
  );
};

test('the description of a shape is not named up to its last check', () => {
  const shape =
    "node.type === 'Member' && node.object && node.object.type === 'Identifier' && node.object.name === 'this'";
  expect([`${shape} && typeof node.key === 'string'`, `${shape} && c > 2`].map(isNamedReadily)).toEqual([
    false,
    true,
  ]);
});

test('a whole condition becomes a constant only if it lists alternatives', () => {
  const bounds =
    'c.x >= node.left && c.x <= node.right && c.y >= node.top && c.y <= node.bottom && c.z >= 0 && c.z <= 1';
  const spaces = "c === ' ' || c === '\\t' || c === '\\n' || c === '\\r' || c === '\\f'";
  expect([bounds, spaces].map(isNamedReadily)).toEqual([false, true]);
});

test('a guard in TypeScript returns nothing where its own function does so already', () => {
  const textWith = (first) => {
    const body = `${NEST}\n    return rows.pop();`;
    const text = `declare function save(row: string): void;\nexport function saveAll(rows: string[]) {\n  if (!rows) ${first}\n  if (rows.length > 1) {\n    ${body}\n  }\n}\n`;
    return inPlace(text, { path: 'a.ts', types: typesFor({ 'a.ts': text }) });
  };
  expect(textWith('return;')).toMatch(/length.*\s*return;/);
  expect(textWith('return 0;')).toContain('return undefined;');
});

describe('a `let` that only the lifted branch uses', () => {
  const lifted = (declaration, { above = '', below = '', after = '', path = 'a.js' } = {}) =>
    inPlace(
      `function run(a, b, user) {\n  ${declaration}\n  if (a) {\n    ${above}rows = load(a);\n    ${below}${NEST}\n  }\n${after}}\n`,
      { path },
    );

  test.each([
    ['let rows = [];', {}, 'const rows = load(a);'],
    ['let rows;', { below: 'rows = rows.slice(b);\n    ' }, 'let rows = load(a);'],
    ['let rows: Row[] = [];', { path: 'a.ts' }, 'const rows: Row[] = load(a);'],
  ])('is declared where it is assigned: %s', (declaration, options, joined) => {
    expect(lifted(declaration, options)).toMatch(/^function run\(a, b, user\) \{\n {2}if \(!a\)/);
    expect(lifted(declaration, options)).toContain(`\n  ${joined}\n`);
  });

  test.each([
    ['has a first value that does something', 'let rows = start();', {}],
    ['has a comment', 'let rows = []; // none yet', {}],
    ['is read before', 'let rows = [];', { above: 'log(rows);\n    ' }],
    [
      'may be read before',
      'let rows = [];',
      { above: 'show();\n    ', below: 'function show() { log(rows); }\n    ' },
    ],
    ['is read after the branch', 'let rows = [];', { after: '  return rows;\n' }],
    ['takes its type from its first value', "let rows = [''];", { path: 'a.ts' }],
  ])('stays if it %s', (_, declaration, options) => {
    expect(lifted(declaration, options)).not.toMatch(/(const|let) rows = load/);
  });
});

test.each(['Check if it is open', 'Then check for an open one'])('“%s” stays above its guard', (comment) => {
  expect(textsFor(`// ${comment}\n  if (a) {\n    ${NEST}\n  }`)).toContain(`// ${comment}\n  if (!a)`);
});
