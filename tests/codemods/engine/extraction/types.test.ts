import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { extract } from './support.js';

const path = 'a.ts';

test('a parameter has the narrowed type', () => {
  const after = extract(
    code`
    export function f(value: string | number | undefined): void {
      if (typeof value !== 'string') return;
      «value.trim();»
    }`,
    { path },
  );
  expect(after).toContain('function work(value: string): void {');
});

test('type parameters come with those that their constraints name', () => {
  const after = extract(
    code`
    export function f<Id, T extends { id: Id }, Unused>(items: T[], other: Unused) {
      «items.reverse();»
      return other;
    }`,
    { path },
  );
  expect(after).toContain('function work<Id, T extends { id: Id }>(items: T[]) {');
  expect(after).toContain('work<Id, T>(items);');
});

test('a type that the file does not import yet is imported as its others are', () => {
  const others = {
    'model/user.ts': 'export interface User { name: string }\n',
    'load.ts': "import type { User } from './model/user.js';\nexport declare function load(): User;\n",
  };
  const after = extract(
    "import { load } from './load.js';\n\nexport function f() {\n  const user = load();\n  «user.name.trim();»\n}\n",
    { path, others },
  );
  expect(after).toContain(
    "import { load } from './load.js';\nimport type { User } from './model/user.js';\n",
  );
});

test('a type with no name in scope is written through where the value came from', () => {
  const others = {
    'load.ts': 'interface Hidden { name: string }\nexport declare function load(): Hidden;\nexport {};\n',
  };
  const after = extract(
    "import { load } from './load';\n\nexport function f() {\n  const user = load();\n  «user.name.trim();»\n}\n",
    { path, others },
  );
  expect(after).toContain('function work(user: ReturnType<typeof load>) {');
});

test('a local type moves out with the code that needs it', () => {
  expect(
    extract(
      code`
    export function f(): number {
      type Size = 1 | 2;
      const sizes: Size[] = [Math.random() > 0.5 ? 1 : 2];
      «sizes.reverse();»
      return sizes.length;
    }`,
      { path },
    ),
  ).toMatchInlineSnapshot(`
    "type Size = 1 | 2;

    function work(sizes: Size[]): void {
      sizes.reverse();
    }

    export function f(): number {
      const sizes: Size[] = [Math.random() > 0.5 ? 1 : 2];
      work(sizes);
      return sizes.length;
    }
    "
  `);
});

test('an evolving array gets its type written once a helper fills it', () => {
  const after = extract(
    code`
    export function f(items: string[]) {
      const lengths = [];
      for (const item of items) {
        «lengths.push(item.length);»
      }
      return lengths;
    }`,
    { path },
  );
  expect(after).toContain('const lengths: number[] = [];');
});

test('an inferred export keeps its literal types', () => {
  const after = extract(
    code`
    export function f(a: boolean) {
      a = !a;
      «return a ? 'on' : 'off';»
    }`,
    { path },
  );
  expect(after).toContain('return work(a);');
});

test('a property that the code tests itself needs no earlier narrowing', () => {
  const text =
    'export function f(a: { b?: string }) {\n  if (a.b) a.b.trim();\n  «if (a.b) a.b.trim();»\n  return a;\n}\n';
  expect(extract(text, { path })).toContain('work(a);');
});

test('checked JavaScript gets JSDoc', () => {
  expect(
    extract(
      code`
    /** @param {string[]} names */
    export function f(names) {
      «const count = names.length;»
      return count + 1;
    }`,
      { compiler: { allowJs: true, checkJs: true } },
    ),
  ).toMatchInlineSnapshot(`
    "/**
     * @param {string[]} names
     * @returns {number}
     */
    function work(names) {
      return names.length;
    }

    /** @param {string[]} names */
    export function f(names) {
      const count = work(names);
      return count + 1;
    }
    "
  `);
});

test('a type whose name is taken is written through the namespace of its package', () => {
  const others = {
    'node_modules/react/index.d.ts':
      'export = React;\nexport as namespace React;\ndeclare namespace React { interface MouseEvent { x: number }\n function last(): MouseEvent; }\n',
  };
  const text =
    "import { last } from 'react';\n\nexport interface MouseEvent {}\n\nexport function f() {\n  const event = last();\n  «event.x.toFixed();»\n}\n";
  expect(extract(text, { path, others })).toContain('function work(event: React.MouseEvent)');
});
