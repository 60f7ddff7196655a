import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { extract, regionIn } from './support.js';

test('an ES5 file stays ES5, and keeps its way of declaring functions', () => {
  expect(
    extract(code`
    'use strict';

    var f = function f(list) {
        «var first = list[0];
        var last = list[list.length - 1];»
        return first + last;
    };`),
  ).toMatchInlineSnapshot(`
    "'use strict';

    var work = function work(list) {
        var first = list[0];
        var last = list[list.length - 1];
        return { first: first, last: last };
    };

    var f = function f(list) {
        var result = work(list);
        var first = result.first;
        var last = result.last;
        return first + last;
    };
    "
  `);
});

test('a var that is assigned again further down stays declared', () => {
  expect(
    extract(code`
    function f(a) {
      «for (var i = 0; i < a; i++) use(i);»
      for (i = a; i > 0; i--) use(i);
    }`),
  ).toMatchInlineSnapshot(`
    "function work(a) {
      for (var i = 0; i < a; i++) use(i);
    }

    function f(a) {
      var i;
      work(a);
      for (i = a; i > 0; i--) use(i);
    }
    "
  `);
});

test('a strict function in a sloppy file gets a strict helper', () => {
  expect(extract(`function f(a) {\n  'use strict';\n  «a.x = 1;»\n  use(a);\n}\n`)).toContain(
    "function work(a) {\n  'use strict';",
  );
});

test("the helper goes above the function's comment and overloads, but below the file's own", () => {
  expect(
    extract(
      code`
    // @ts-check
    /** Doubles. */
    export function f(a: string): string;
    export function f(a: string) {
      «a.trim();»
      return a + a;
    }`,
      { path: 'a.ts' },
    ),
  ).toMatchInlineSnapshot(`
    "// @ts-check

    function work(a: string) {
      a.trim();
    }

    /** Doubles. */
    export function f(a: string): string;
    export function f(a: string) {
      work(a);
      return a + a;
    }
    "
  `);
});

test('inside a module wrapper, the helper stays inside', () => {
  expect(
    extract(code`
    (function (root) {
      function f(a) {
        «root.use(a);»
        return a;
      }
    })(this);`),
  ).toMatchInlineSnapshot(`
    "(function (root) {
      function work(a) {
        root.use(a);
      }

      function f(a) {
        work(a);
        return a;
      }
    })(this);
    "
  `);
});

test('code that changes a variable of an outer function stays inside that function', () => {
  expect(
    extract(code`
    export function counter() {
      let count = 0;

      function next(step) {
        «count += step;»
        return count;
      }
      return next;
    }`),
  ).toMatchInlineSnapshot(`
    "export function counter() {
      let count = 0;

      function work(step) {
        count += step;
      }

      function next(step) {
        work(step);
        return count;
      }
      return next;
    }
    "
  `);
});

test('a prototype method passes its this by name', () => {
  expect(
    extract(code`
    Router.prototype.add = function (path) {
      «this.paths.push(path)»
      return this
    }`),
  ).toMatchInlineSnapshot(`
    "function work(router, path) {
      router.paths.push(path)
    }

    Router.prototype.add = function (path) {
      work(this, path)
      return this
    }
    "
  `);
});

test.each([
  ['a.js', 'this.items', 'this._work(a)'],
  ['a.js', 'this.#items', 'this.#work(a)'],
  ['a.js', 'super.items', 'this._work(a)'],
  ['a.ts', 'this.items', 'private work(a: number)'],
])('in %s, a user of %s becomes a private method', (path, member, expected) => {
  const type = path === 'a.ts' ? ': number' : '';
  const text = `export class A extends B {\n  #items;\n  add(a${type}) {\n    «${member}.push(a);»\n    return this;\n  }\n}\n`;
  expect(extract(text, { path, typed: false })).toContain(expected);
});

test('more than five inputs travel as one object', () => {
  expect(
    extract('export function f(a, b, c, d, e, g) {\n  «use(a, b, c, d, e, g);»\n  end();\n}\n'),
  ).toContain('work({ a, b, c, d, e, g });');
});

test('without semicolons, a call that starts with a bracket is guarded', () => {
  expect(
    extract(code`
    export function f(a, b) {
      use(a)
      «a += b
      b += a»
      ;[a, b].forEach(use)
    }`),
  ).toMatchInlineSnapshot(`
    "function work(a, b) {
      a += b
      b += a
      return { a, b }
    }

    export function f(a, b) {
      use(a)
      ;({ a, b } = work(a, b))
      ;[a, b].forEach(use)
    }
    "
  `);
});

test('tabs, CRLF and the inside of a template literal are kept', () => {
  const before = 'export function f(a) {\r\n\tif (a) {\r\n\t\t«use(`one\r\n\t\t  two`);»\r\n\t}\r\n}\r\n';
  expect(extract(before)).toBe(
    'function work() {\r\n\tuse(`one\r\n\t\t  two`);\r\n}\r\n\r\nexport function f(a) {\r\n\tif (a) {\r\n\t\twork();\r\n\t}\r\n}\r\n',
  );
});

test('an arrow in a class field gets a method', () => {
  const text = 'export class A {\n  add = (a) => {\n    «this.items.push(a);»\n    return this;\n  };\n}\n';
  expect(extract(text)).toContain('  };\n\n  _work(a) {\n    this.items.push(a);\n  }\n');
});

test('the rest of a ladder becomes an else block', () => {
  const text =
    'export function f(a) {\n  if (a > 9) {\n    big();\n  } else «if (a > 0) {\n    small();\n  }»\n}\n';
  expect(extract(text)).toContain('  } else {\n    work(a);\n  }\n');
});

test('padded brackets are kept', () => {
  const after = extract('export function f( a ) {\n\t«if ( ! a ) return;\n\tuse( a );»\n\tend( a );\n}\n');
  expect(after).toContain('function work( a ) {');
  expect(after).toContain('if ( !work( a ) ) return;');
});

test('a helper says "use strict" only where the mode matters', () => {
  const method = (body) =>
    `class A {\n  run(order) {\n    «${body}»\n    end();\n  }\n}\nmodule.exports = A;\n`;
  expect(extract(method('order.id = 1;'), { path: 'a.cjs' })).toContain('use strict');
  expect(extract(method('undeclared = order;'), { path: 'a.cjs' })).toContain('use strict');
  expect(extract(method('delete order.id;'), { path: 'a.cjs' })).toContain('use strict');
  expect(extract(method('show(order.id);'), { path: 'a.cjs' })).not.toContain('use strict');
});

test('a comment above several statements stays with the first, unless it names the helper', () => {
  const text =
    'export function f(order) {\n  // Reset the totals\n  «order.net = 0;\n  order.tax = 0;»\n  end();\n}\n';
  expect(extract(text, { name: 'resetTotals' })).toMatch(/^\/\/ Reset the totals\nfunction resetTotals/);
  expect(extract(text, { name: 'clearOrder' })).toMatch(/^function clearOrder\(order\) \{\n {2}\/\/ Reset/);
});

test('a value that starts on a line of its own is returned in brackets', () => {
  const text = 'export function f(a, b) {\n  «const both =\n    a &&\n    b;»\n  end(both);\n}\n';
  expect(extract(text)).toContain('function work(a, b) {\n  return (\n    a &&\n    b\n  );\n}');
});

test("a custom hook lists the setters and refs that React's lint rule can no longer see to be stable", () => {
  const component = (from) => `import { useEffect, useRef, useState } from '${from}';

export function Clock({ zone }) {
  const [now, setNow] = useState(0);
  const timer = useRef();
  «useEffect(() => { timer.current = start(zone, setNow); }, [zone]);»
  return now;
}
`;
  expect(extract(component('react'), { name: 'useTick' })).toContain('[timer, setNow, zone]);');
  expect(extract(component('./own-hooks.js'), { name: 'useTick' })).toContain('[zone]);');
});

test('a doc comment stays with its function, even with a blank line between them', () => {
  const text = "import 'a';\n\n/** Sends it. */\n\nexport function f(a) {\n  «use(a);\n  use(a.b);»\n}\n";
  expect(extract(text)).toMatch(/\}\n\n\/\*\* Sends it. \*\/\n\nexport function f/);
  expect(extract(text.replace('/**', '/*!'))).toMatch(/Sends it. \*\/\n\nexport function f/);
});

test('a result that is only stored goes straight to its place, unless that place may change meanwhile', () => {
  const text = (head) =>
    `export function f(a) {\n  ${head}\n  «const parser = make(a);\n  parser.ready = true;»\n  options.parser = parser;\n}\n`;
  expect(extract(text('const options = open();'))).toContain('  options.parser = work(a);\n}');
  expect(extract(text('let options; listen(() => (options = open()));'))).toContain(
    'const parser = work(a);',
  );
});

test.each([
  // In one piece, Vitest would take it for this file's own.
  '/** @jest-' + 'environment jsdom */',
  '// ==UserScript==\n// ==/UserScript==',
  '/* istanbul ignore file */',
])('the helper stays below %j', (header) => {
  expect(extract(`${header}\nexport function f(a) {\n  «use(a);»\n  end();\n}\n`).startsWith(header)).toBe(
    true,
  );
});

test('beside function expressions with no name, the helper has none either', () => {
  expect(extract('export const f = function (a) {\n  «use(a);»\n  end();\n};\n')).toContain(
    'const work = function (a) {',
  );
});

test('a hook of an object makes a hook only in a component', () => {
  const calling = (name: string) =>
    `function ${name}(api) {\n«const user = api.user.useQuery();»\nshow(user);\n}\n`;
  expect(extract(calling('Profile'), { name: null })).toMatch(/^function use[A-Z]/);
  expect(regionIn('function Profile(a) {\n«show(use(a));»\n}').traits.hooks).toHaveLength(1);
  expect(regionIn(calling('start')).traits.hooks).toEqual([]);
});

test('a generator is no method where MobX would make a flow of it', () => {
  const store = `class Store {\nconstructor() {\nmakeAutoObservable(this);\n}\n*load() {\n«this.rows = yield fetch();»\n}\n}\n`;
  expect(extract(store)).toContain('yield* work(this);');
});

test('a helper without a semicolon is not called by the bracket below it', () => {
  const after = extract('(async () => {\n«start()»\nstop()\n})()\nconst stop = function () {}\n');
  expect(after).toContain('};\n\n(async');
});

test('a helper stands outside the lines that some builds lack', () => {
  const after = extract("// #ifdef H5\nimport 'web';\n// #endif\nfunction f() {\n«start();»\n}\n");
  expect(after).toMatch(/#endif\s+function work/);
});

test.each([
  ['a public method', 'total', 'routes() { return [this.total]; }'],
  ['a private method', 'private total', 'all(lists: number[][]) { return lists.map(this.total); }'],
])('%s that is handed on and seldom needs `this` calls no new method', (_, head, other) => {
  const text = (first) => code`
    export class Till {
      private warnings = 0;
      ${other}
      ${head}(amounts: number[]) {
        ${first}
        «for (const amount of amounts) if (amount < 0) this.warnings++;»
      }
    }`;
  expect(extract(text(''), { path: 'a.ts', typed: false }).reason).toBe('needs-class');
  expect(extract(text('this.warnings = 0;'), { path: 'a.ts', typed: false })).toContain(
    'this.work(amounts);',
  );
});

test.each([
  ['a.ts', 'Error', '', false],
  ['a.js', 'Base', 'Object.setPrototypeOf(this, new.target.prototype);', false],
  ['a.js', 'Error', '', true],
])(
  'a constructor calls no method that ES5 would leave it without: %s extends %s',
  (path, base, repair, hasMethod) => {
    const text = `export class Fault extends ${base} {\n  constructor() {\n    super();\n    «this.notify();»\n    ${repair}\n  }\n}\n`;
    expect(/this\._?work\(/.test(String(extract(text, { path, typed: false })))).toBe(hasMethod);
  },
);

test('the input that the name ends in comes first', () => {
  const text = 'export function f(hiddenIds, menuItems) {\n  «menuItems.removeAll(hiddenIds);»\n}\n';
  expect(extract(text, { name: 'dropHiddenItems' })).toContain('dropHiddenItems(menuItems, hiddenIds);');
});

test.each([
  ['a callback last', '', 'size(copy, item);', 'work(item, copy, size)'],
  [
    'first what the file has first',
    'function g(copy, n) {}',
    'log(size, item, copy);',
    'work(copy, size, item)',
  ],
  [
    'last what the file has last',
    'function g(a, item) {}\nfunction h(b, item) {}',
    'log(size, item, copy);',
    'work(size, copy, item)',
  ],
])('parameters have %s', (_, others, body, call) => {
  const text = `${others}\nexport function f(size, item) {\n  const copy = rest();\n  «${body}»\n}\n`;
  expect(extract(text)).toContain(`${call};`);
});

test.each([
  '//= require ./cart',
  '/* tslint:disable */',
  '// biome-ignore-all lint: old',
  '/* jshint esversion: 6 */',
  '// @noflow',
])('a helper goes below `%s`, which speaks for the file', (header) => {
  expect(extract(`${header}\nfunction f(a) {\n  «a.sort();»\n}\n`).split('\n')[0]).toBe(header);
});

test('a dependency list gains a value from further out only if that never changes between renders', () => {
  const effect = '«useEffect(() => { load(); }, []);»\nreturn <p />;';
  expect(
    extract(`export function make(load) {\nreturn function Page() {\n${effect}\n};\n}\n`, {
      path: 'a.jsx',
      name: 'useLoad',
    }),
  ).toContain('[load]');
  expect(
    extract(`export function Page({ load }) {\nreturn <Form>{() => {\n${effect}\n}}</Form>;\n}\n`, {
      path: 'a.jsx',
      name: 'useLoad',
    }),
  ).not.toContain('[load]');
});

test('a method that is a listener, and whose `this` is the element, calls no new method', () => {
  const text = (listener) =>
    `export class Tabs {\n  constructor(tab) {\n    tab.addEventListener('click', ${listener});\n  }\n\n  onClick() {\n    «this.focus();»\n  }\n}\n`;
  expect(extract(text('this.onClick'))).toContain('work(this);');
  expect(extract(text('() => this.onClick()'))).toContain('this._work();');
});

test('a classic script that could be loaded twice still can', () => {
  const text = (keyword) => `${keyword} f = (a) => {\n  «a.sort();»\n};\n`;
  expect(extract(text('var'))).toMatch(/^var work = /);
  expect(extract(text('const'))).toMatch(/^const work = /);
});

test.each([
  ['LoadOptions', 'function work'],
  ['Order', 'interface Order'],
])('a helper does not part a function from its own type: %s', (type, first) => {
  const text = `interface ${type} { id: string }\n\nexport function load({ id }: ${type}) {\n  «console.log(id);»\n  return id;\n}\n`;
  expect(String(extract(text, { path: 'a.ts' })).startsWith(first)).toBe(true);
});

test('a helper stays in its script, though the other one ends with a type for its function', () => {
  const text = code`
    <script lang="ts" module>
    export interface Props { id: string }
    </script>
    <script lang="ts">
    function load(id: string) {
      «console.log(id, limit);»
      return id;
    }
    const limit = useLimit();
    </script>`;
  expect(extract(text, { path: 'a.svelte', typed: false })).toContain('<script lang="ts">\nfunction work');
});

test('a helper goes above a comment with tags, though a blank line follows it', () => {
  const text = "import a from 'a';\n\n/*\n * @class Map\n */\n\nexport function f(b) {\n  «a(b);»\n}\n";
  expect(extract(text)).toMatch(/function work[^]*@class Map/);
});

test('a helper stands above all of a comment that documents a parameter called `file`', () => {
  const comment = '// Loads a list.\n// @file {string} Its path\n// Gives the first entry.\n';
  expect(extract(`use();\n\n${comment}function f(file) {\n  «a(file);\n  b(file);»\n  c();\n}\n`)).toContain(
    `}\n\n${comment}function f`,
  );
});

test('a helper stands below the title of its file, and above a directive that follows that', () => {
  const [title, directive] = [
    '// Prices\n//\n// This file adds up\n// all the prices.\n',
    '// eslint-disable-next-line\n',
  ];
  const changed = extract(`${title}${directive}function f(rows) {\n  «a(rows);\n  b(rows);»\n  c();\n}\n`);
  expect(changed.startsWith(title)).toBe(true);
  expect(changed).toContain(`}\n\n${directive}function f`);
});

test.each(['First pass: count them', 'Phase 2', 'Step 3'])(
  'a heading that counts, as "%s" does, stays at the call',
  (heading) => {
    const text = `function f(rows) {\n  // ${heading}\n  «a(rows);\n  b(rows);»\n  c();\n}\n`;
    expect(extract(text)).toContain(`  // ${heading}\n  work(rows);`);
  },
);
