import { expect, test } from 'vitest';
import { extractFunction } from '../../../../codemods/engine/extraction/index.js';
import { typesFor } from '../../../support/cases.js';
import { code, contextFor } from '../../../support/codemod.js';
import { extract, regionIn } from './support.js';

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

test('an `any` is documented where the file types every parameter, and only there', () => {
  const extracted = (other, noImplicitAny) =>
    extract(
      `/** @param {string} text */\nexport function f(text) {\n  const data = JSON.parse(text);\n  «data.items.sort();»\n}\n${other}`,
      { compiler: { allowJs: true, checkJs: true, noImplicitAny } },
    );
  expect(extracted('', true)).toContain('@param {any} data');
  expect(extracted('export function g(value) {\n  return value;\n}\n', false)).not.toContain('{any}');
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

test('types without a name are written in terms of those that have one', () => {
  const members = 'firstName: string; lastName: string; yearOfBirth: number';
  const after = extract(
    code`
    type Action = { type: 'add'; ${members} } | { type: 'clear' } | { type: 'undo' };
    interface Events { opened: { ${members} } }
    type Listener = (event: { ${members} }) => unknown;
    const PEOPLE = [{ firstName: 'a', lastName: 'b', yearOfBirth: 1, isActive: true }];
    declare function load(): Promise<{ ${members} }>;

    export async function f(action: Action, data: unknown) {
      const opened = data as Events['opened'];
      const loaded = await load();
      if (action.type !== 'add') return;
      for (const person of PEOPLE) {
        const listener: Listener = (event) => {
          «String([action, opened, loaded, person, event]);»
        };
        listener(opened);
      }
    }`,
    { path },
  );
  expect(after).toContain("action: Extract<Action, { type: 'add' }>,");
  expect(after).toContain("opened: Events['opened'],");
  expect(after).toContain('loaded: Awaited<ReturnType<typeof load>>,');
  expect(after).toContain('person: (typeof PEOPLE)[number],');
  expect(after).toContain('event: Parameters<Listener>[0],');
});

test('a long list of values, and a long inline type, get named types before the class', () => {
  expect(
    extract(
      code`
    export class Form<T> {
      sent: unknown[] = [];

      send(a: T, b: number, c: number, d: number, e: number) {
        type Mode = 'x' | 'y';
        const homeAddress = { street: 'a', postcode: 'b', floor: b, country: 'c' };
        «this.sent.push(a, b, c, d, e, homeAddress, 'x' satisfies Mode);»
        return homeAddress;
      }
    }`,
      { path },
    ),
  ).toMatchInlineSnapshot(`
    "type Mode = 'x' | 'y';

    interface HomeAddress {
      street: string;
      postcode: string;
      floor: number;
      country: string;
    }

    interface WorkOptions<T> {
      a: T;
      b: number;
      c: number;
      d: number;
      e: number;
      homeAddress: HomeAddress;
    }

    export class Form<T> {
      sent: unknown[] = [];

      send(a: T, b: number, c: number, d: number, e: number) {
        const homeAddress = { street: 'a', postcode: 'b', floor: b, country: 'c' };
        this.work({ a, b, c, d, e, homeAddress });
        return homeAddress;
      }

      private work({ a, b, c, d, e, homeAddress }: WorkOptions<T>) {
        this.sent.push(a, b, c, d, e, homeAddress, 'x' satisfies Mode);
      }
    }
    "
  `);
});

test('a property is not cut off from the test that a call relies on, though the compiler checks nothing', () => {
  const cut = (call) => {
    const marked = code`
      declare function parse(text: string): void;
      declare function log(text?: string): void;
      export function f(request: { origin?: string }) {
        if (!request.origin) return;
        «${call}(request.origin);»
      }`;
    const files = { [path]: marked.replace(/[«»]/g, '') };
    const context = contextFor(files, undefined, typesFor(files));
    return extractFunction(regionIn(marked, path), context, { name: 'work', checkTypes: false });
  };
  expect(cut('parse').reason).toBe('type-error');
  expect(cut('log').text).toContain('work(request);');
});

test('a long result type gets a name where the linter wants it written', () => {
  const after = extract(
    code`
    export function f(size: number) {
      const layout = «{ widthInPixels: size, heightInPixels: size, marginInPixels: size / 8, isVisible: size > 0 }»;
      JSON.stringify(layout);
    }`,
    { path, name: 'buildPageLayout', conventions: { explicitReturnTypes: true } },
  );
  expect(after).toContain('interface PageLayout {');
  expect(after).toContain('function buildPageLayout(size: number): PageLayout {');
});

test('an object is typed by the one declared type that it fits', () => {
  const after = extract(
    code`
    interface Box { widthInPixels: number; heightInPixels: number; label?: string }
    export function f(size: number) {
      const box = «{ widthInPixels: size, heightInPixels: size }»;
      JSON.stringify(box);
    }`,
    { path, conventions: { explicitReturnTypes: true } },
  );
  expect(after).toContain('function work(size: number): Box {');
});

test('an object keeps the type that its callbacks take theirs from, with no help from the compiler', () => {
  const marked = code`
    interface Hooks { onData(data: string): void }
    declare function start(hooks: Hooks): void;
    export function f(all: string[]) {
      start(«{ onData: (data) => all.push(data) }»);
    }`;
  const files = { [path]: marked.replace(/[«»]/g, '') };
  const context = contextFor(files, undefined, typesFor(files));
  const { text } = extractFunction(regionIn(marked, path), context, { name: 'work', checkTypes: false });
  expect(text).toContain('function work(all: string[]): Hooks {');
});

test('a part of a type that does not resolve is not given the name of the whole', () => {
  const text = code`
    import type { Props } from 'not-installed';
    export function f(props: Props) {
      const { size } = props;
      «console.log(size);»
    }`;
  expect(extract(text, { path })).toMatchObject({ reason: 'unwritable-type' });
});

test('a helper that returns only its own variable drops the rest of the declared union', () => {
  const lookUp = (value) => code`
    export function f(names: string[], wanted: string): string | null {
      if (!wanted) return null;
      «const name = ${value};
      if (name === undefined) throw new Error(wanted);
      return name;»
    }`;
  expect(extract(lookUp('names.find((each) => each === wanted)'), { path })).toContain('string): string {');
  expect(extract(lookUp('wanted ? names[0] : null'), { path })).toContain('string): string | null {');
});

test('a result whose type only holds `undefined` is not given it', () => {
  const after = extract(
    code`
    declare function quit(): never;
    export function f(text: string): number {
      «let table: Record<string, string | undefined>;
      try {
        table = JSON.parse(text);
      } catch {
        quit();
      }»
      return Object.keys(table).length;
    }`,
    { path },
  );
  expect(after).toContain('return table;');
});

test('a condition on untyped values is declared a boolean', () => {
  const before = 'export function f(node: any): void {\n  if («node && node.open») node.close();\n}\n';
  expect(extract(before, { path, conventions: { explicitReturnTypes: true } })).toContain(
    '(node: any): boolean {',
  );
});

test.each([
  ['user: { name?: string }', 'if (!user.name) throw new Error();', 'user.name.trim();'],
  ['value: unknown', 'assertText(value);', 'value.trim();'],
  ['shape: Shape', 'if (shape.kind !== "circle") return;', 'use(shape.radius);'],
  ['shape: Shape', 'const isRound = shape.kind === "circle";', 'use(isRound && shape.radius);'],
  ['text: string | null', 'if (!text) throw new Error();', 'text.trim();'],
])('without a compiler, a check of %s stays with the code that relies on it', (parameter, check, use) => {
  const outcome = (rest) =>
    extract(`export function f(${parameter}) {\n  «${check}»\n  ${rest}\n}\n`, { path, typed: false });
  expect(outcome(use).reason).toBe('type-error');
  expect(outcome('done();')).toContain('function work(');
});

test('without a compiler, a helper that may pass on a promise is not said to return its value', () => {
  const text = 'export async function f(a: string): Promise<User> {\n  await go();\n  «return load(a);»\n}\n';
  expect(extract(text, { path, typed: false })).toContain('function work(a: string) {');
});

test('a helper of a callback declares what it returns, not all that its caller would take', () => {
  const after = extract(
    code`
    declare function ask(check: (text: string) => string | Error | undefined): void;
    ask((text) => {
      start();
      «if (!text) return 'empty';
      return undefined;»
    });
    declare function start(): void;`,
    { path, conventions: { explicitReturnTypes: true } },
  );
  expect(after).toContain('(text: string): string | undefined {');
});

test('what is left of a union of words is written through its name', () => {
  const after = extract(
    code`
    type Target = 'web' | 'android' | 'windows' | 'linux';
    const SET_UP = {
      android: { name: 'a', folder: 'b', signs: true, architecture: 'arm' },
      windows: { name: 'a', folder: 'b', installer: 'msi', architecture: 'x64' },
      linux: { name: 'a', folder: 'b', packages: ['deb'], architecture: 'x64' },
    };

    export function f(target: Target) {
      if (target === 'web') return;
      const setUp = SET_UP[target];
      «String([target, setUp]);»
    }`,
    { path: 'a.ts' },
  );
  expect(after).toContain("target: Exclude<Target, 'web'>");
  expect(after).toContain('(typeof SET_UP)[keyof typeof SET_UP]');
});

const withAlias = (body: string, alias = 'type Index = Map<string, T>;') =>
  `export function f<T>(rows: T[]) {\n  ${alias}\n  const index: Index = new Map();\n  ${body}\n  return index;\n}\n`;

test('a local alias that depends on a type parameter is spelled out', () => {
  const marked = withAlias('«const copy: Index = new Map(index);\n  copy.set("Index", rows[0]);»');
  expect(extract(marked, { path })).toMatchInlineSnapshot(`
    "function work<T>(rows: T[], index: Map<string, T>) {
      const copy: Map<string, T> = new Map(index);
      copy.set("Index", rows[0]);
    }

    export function f<T>(rows: T[]) {
      type Index = Map<string, T>;
      const index: Index = new Map();
      work(rows, index);
      return index;
    }
    "
  `);
});

test.each([
  [
    'its type parameter is hidden',
    withAlias('«const get = <T,>(key: T): [T, Index] => [key, index];\n  get(1);»'),
  ],
  [
    'it is extended',
    withAlias('«interface Sized extends Index {}\n  use(index as Sized);»', 'type Index = T[];'),
  ],
  [
    'a value that it names is hidden',
    `const key = 1;\n${withAlias('«use((key: string): Index => index);»', 'type Index = Map<typeof key, T>;')}`,
  ],
  ['it has a comment', withAlias('«index.clear();»', '// By name.\n  type Index = Map<string, T>;')],
  ['it names a local value', withAlias('«index.clear();»', 'type Index = Map<typeof rows, T>;')],
])('a local alias is not spelled out where %s', (_, marked) => {
  expect(extract(marked, { path }).reason).toBe('local-type');
});

test.each([
  ['type Row = T[];', 'const seen: Row = [];', /work<T>[^]*const seen: T\[\] = \[\];/],
  ['type Row = T[];', 'const seen = new Set<Row>();', /work<T>[^]*new Set<T\[\]>\(\)/],
  ['use();', 'const seen = new Set<T>();', /work<T>[^]*work<T>\(/],
  ['interface Row {}', 'const seen: Row[] = [];', /^interface Row \{\}\n\nfunction work/],
])('a declaration that moves along brings its types: %s %s', (type, declaration, expected) => {
  const marked = `export function f<T>(size: number) {\n  ${type}\n  ${declaration}\n  use();\n  «use(seen, size);»\n}\n\ndeclare function use(...values: unknown[]): void;\n`;
  expect(extract(marked, { path })).toMatch(expected);
});

test('an optional function keeps its result type', () => {
  const list = '(value: unknown, path: string) => [string, number][]';
  const text = `export function f(list?: ${list}) {\n  «list?.(1, '').pop();»\n}\n`;
  expect(extract(text, { path })).toContain(`work(list: (${list}) | undefined)`);
});

test('a check stays with the call that needs its narrowing, without a run of the compiler', () => {
  const checking = (type: string) =>
    `declare function use(value: ${type}): void;\nexport function f(value: Date | Date[]) {\n  «if (Array.isArray(value)) throw new Error();»\n  use(value);\n}\n`;
  expect(extract(checking('Date'), { path }).message).toContain('narrowing is lost');
  expect(extract(checking('unknown'), { path })).toContain('function work(');
});

test('a comment is not stranded above the JSDoc of its helper', () => {
  const text =
    '/** @param {string[]} names */\nexport function f(names) {\n  // Put the names in order\n  «names.sort();»\n}\n';
  const after = extract(text, { compiler: { allowJs: true, checkJs: true } });
  expect(after).toContain('function work(names) {\n  // Put the names in order\n  names.sort();');
});
