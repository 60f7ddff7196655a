import { expect, test } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { typesFor } from '../../../support/cases.js';
import { applyFix, code, contextFor, expectRefusal, limits, parsed } from '../../../support/codemod.js';

const THRESHOLDS = limits({ magic_string: { occurrences: 2 } });

function outcome(text, { path = 'a.js', others = {}, types } = {}) {
  const finding = detectSmells(parsed(path, text), THRESHOLDS).find(({ type }) => type === 'magic_string');
  const [first] = proposeFixes(finding, contextFor({ ...others, [path]: text }, THRESHOLDS, types));
  return first;
}

function extracted(text, options = {}) {
  const { path = 'a.js' } = options;
  return applyFix({ [path]: text }, outcome(text, options))[path];
}

function compilerFor(path, text) {
  return { path, types: typesFor({ [path]: text }, { checkJs: true, allowJs: true }) };
}

test('Storybook still finds the tags of each story', () => {
  const text = ['A', 'B']
    .map((name) => `export const ${name} = { tags: ['beta'], args: { name: 'beta' } };\n`)
    .join('');
  expect(extracted(text, { path: 'a.stories.js' })).toContain("{ tags: ['beta'], args: { name: BETA } }");
  expect(extracted(text)).toContain('tags: [BETA]');
});

test('names the string after its value and its role, below the imports and constants', () => {
  const before = code`
    import { save } from './store.js';

    const RETRIES = 3;

    /** Holds an order back. */
    export function hold(order) {
      if (order.status !== 'on-hold') save({ status: 'on-hold' });
    }
  `;
  expect(outcome(before)).toMatchObject({
    pattern: 'extract_constant',
    risk: 'low',
    names: [{ name: 'STATUS_ON_HOLD' }],
  });
  expect(extracted(before)).toBe(code`
    import { save } from './store.js';

    const RETRIES = 3;
    const STATUS_ON_HOLD = 'on-hold';

    /** Holds an order back. */
    export function hold(order) {
      if (order.status !== STATUS_ON_HOLD) save({ status: STATUS_ON_HOLD });
    }
  `);
});

test('keeps ES5 and the directive, and comes before any code that could use it', () => {
  const before =
    "'use strict';\n\nvar log = require('log')(start());\n\nfunction start() {\n  return'ready' + \"ready\";\n}\n";
  expect(extracted(before)).toBe(
    "'use strict';\n\nvar READY = 'ready';\n\nvar log = require('log')(start());\n\nfunction start() {\n  return READY + READY;\n}\n",
  );
});

test('stays inside a module wrapper, and below a shebang', () => {
  expect(extracted("(function () {\n  'use strict';\n\n  a('ready');\n  b('ready');\n})();\n")).toContain(
    "'use strict';\n\n  var READY = 'ready';\n\n  a(READY);",
  );
  expect(extracted("#!/usr/bin/env node\n['ready'].map(f)\nb('ready')\n")).toBe(
    "#!/usr/bin/env node\nvar READY = 'ready'\n\n;[READY].map(f)\nb(READY)\n",
  );
});

test('uses a constant that is named after the string, and not one that only happens to hold it', () => {
  const uses = "a('ready');\nb('ready');\n";
  expect(extracted(`const READY = 'ready';\n${uses}`)).toBe("const READY = 'ready';\na(READY);\nb(READY);\n");
  expect(extracted(`const FIRST = 'ready';\n${uses}`)).toBe(
    "const FIRST = 'ready';\nconst READY = 'ready';\na(READY);\nb(READY);\n",
  );
});

test.each(["declare const READY = 'ready';", "var READY = 'ready';\nif (late) var READY = 'set';"])(
  'does not use a constant that may not hold the string: %s',
  (line) => {
    expect(extracted(`${line}\na('ready');\nb('ready');\n`, { path: 'a.ts' })).toContain('a(READY_NAME);');
  },
);

test.each([
  ["// Starts.\n['ready'].map(f)", "var READY = 'ready';\n\n// Starts.\n[READY].map(f)"],
  ["/a/.test('ready')", "var READY = 'ready'\n\n;/a/.test(READY)"],
])('without semicolons, does not run on into %j', (first, expected) => {
  expect(extracted(`${first}\nb('ready')\n`)).toBe(`${expected}\nb(READY)\n`);
});

test.each([
  "import other from 'ready';",
  "const other = require.resolve('ready');",
  "vi.mock('ready', () => ({ name: 'ready' }));",
  "type State = 'ready';",
  "enum State { Ready = 'ready', Again = `${'ready'}` }",
  "const other = { 'ready': 1 };",
  "const other = ['x', 'ready' as const];",
  'const other = <a title="ready" />;',
  "const other = process.env.NODE_ENV === 'ready';",
  "const other = t('ready');",
  "export const config = { runtime: 'ready' };",
  "Object.defineProperty(exports, 'ready', {});",
  "page.evaluate(() => window.state === 'ready');",
])('leaves the literal in %s', (line) => {
  const after = extracted(`${line}\na('ready');\nb('ready');\n`, { path: 'a.tsx' });
  expect(after).toContain(line);
  expect(after).toContain('a(READY);\nb(READY);');
});

test('keeps literal types, narrowing and exhaustive switches', () => {
  const text = code`
    type Job = { kind: 'ready'; result: number } | { kind: 'failed' };
    export const done = (result: number): Job => ({ kind: 'ready', result });
    export function read(job: Job): number {
      switch (job.kind) {
        case 'ready':
          return job.result;
        case 'failed':
          return 0;
      }
    }
  `;
  expect(extracted(text, compilerFor('a.ts', text))).toContain('case KIND_READY:');
});

test('refuses when tools read the literals', () => {
  expectRefusal(outcome("t('ready');\nt('ready');\n"), 'must-stay-literal');
});

test('refuses when an import cycle can call a function before the constant is set', () => {
  const text = "import './b.js';\n\nexport function state() {\n  return a('ready') || 'ready';\n}\n";
  const refusal = outcome(text, { others: { 'b.js': "import { state } from './a.js';\nstate();\n" } });
  expectRefusal(refusal, 'import-cycle');
  expect(refusal.steps[1]).toMatch(/`READY`.* lines 4\./);
  expect(extracted(text, { others: { 'b.js': 'start();\n' } })).toContain('a(READY) || READY');
});

test('refuses when the names are taken', () => {
  expectRefusal(
    outcome("function f(READY, READY_NAME) {\n  return a('ready') || 'ready';\n}\n"),
    'name-taken',
  );
});

test('refuses when a var would widen the type', () => {
  const text =
    "/** @param {'ready' | 'done'} state */\nfunction set(state) {}\nset('ready');\nset('ready');\n";
  expectRefusal(outcome(text, compilerFor('a.js', text)), 'type-error');
});

test("does not use another namespace's constant", () => {
  const text =
    "namespace A {\n  export const READY = 'ready';\n}\nnamespace B {\n  a('ready');\n  b('ready');\n}\n";
  expect(extracted(text, { path: 'a.ts' })).toContain("const READY_NAME = 'ready';\n\n  a(READY_NAME);");
});

test('the constant stands above a `require` whose pattern calls a function', () => {
  const text = "const { mode = pick() } = require('x');\nfunction pick() {\n  return ['dark', 'dark'];\n}\n";
  expect(extracted(text)).toMatch(/^const DARK = /);
});
