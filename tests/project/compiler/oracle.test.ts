import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTypeOracle } from '../../../src/project/compiler/oracle.js';
import { loadCompiler } from '../../../src/project/compiler/compiler.js';
import { WarmCompiler } from '../../../src/project/compiler/warm.js';
import { COMPILER_OPTIONS, typesFor } from '../../support/cases.js';
import { createProject, REPOSITORY } from '../../support/project.js';

function oracleFor(files) {
  const { root } = createProject(files, { git: false });
  return createTypeOracle(root, (path) => (typeof files[path] === 'string' ? files[path] : undefined));
}

test('only errors that a change adds are reported', () => {
  const old = 'export const a: number = "old";\n';
  const types = typesFor({ 'a.ts': old });
  expect(types.newErrors([{ path: 'a.ts', text: `\n\n${old}` }])).toEqual([]);
  expect(types.newErrors([{ path: 'a.ts', text: `${old}export const b: string = 1;\n` }])).toEqual([
    { path: 'a.ts', line: 2, message: "TS2322: Type 'number' is not assignable to type 'string'." },
  ]);
});

test('a compiler that is kept warm is replaced when a config that is extended changes', () => {
  const files = { 'tsconfig.json': { extends: './config/base' }, 'config/base.json': {}, 'a.ts': '' };
  const project = createProject(files, { git: false });
  const warm = new WarmCompiler(project.root);
  const first = warm.get();
  expect(warm.get()).toBe(first);
  project.write('config/base.json', { compilerOptions: { strict: true } });
  expect(warm.get()).not.toBe(first);
});

test('a changed export is followed into the files that import it', () => {
  const types = typesFor({
    'a.ts': "export const mode = () => 'on' as const;\n",
    'index.ts': "export * from './a';\n",
    'b.ts': "import { mode } from './index';\nexport const on: 'on' = mode();\n",
  });
  const widened = { path: 'a.ts', text: "export const mode = () => 'on';\n" };
  expect(types.keepsExportedTypes(widened)).toBe(false);
  expect(types.newErrors([widened])).toMatchObject([{ path: 'b.ts', line: 2 }]);
});

test("a new private method may not meet a subclass's", () => {
  const types = typesFor({
    'a.ts': 'export class A {}\n',
    'b.ts': "import { A } from './a';\nexport class B extends A { load() {} }\n",
  });
  const text = 'export class A { x = this.load(); private load() {} }\n';
  expect(types.newErrors([{ path: 'a.ts', text }])).toMatchObject([{ path: 'b.ts' }]);
});

test('a first private member is checked against the objects that pass for the class', () => {
  const types = typesFor({
    'a.ts': 'export class Store { size = 0; }\n',
    'b.ts': "import type { Store } from './a';\nexport const fake: Store = { size: 1 };\n",
  });
  const text = 'export class Store { size = this.count(); private count() { return 0; } }\n';
  expect(types.newErrors([{ path: 'a.ts', text }])).toMatchObject([{ path: 'b.ts' }]);
});

test('a file is checked under the referenced project that includes it, with its paths', () => {
  const text = "import { load } from '@lib/load';\nexport const user = load();\n";
  const types = oracleFor({
    'tsconfig.json': { files: [], references: [{ path: './config/app.json' }] },
    'config/app.json': {
      compilerOptions: { ...COMPILER_OPTIONS, paths: { '@lib/*': ['../lib/*'] } },
      include: ['../app', '../lib'],
    },
    'lib/load.ts': 'export declare function load(): string[];\n',
    'app/a.ts': text,
  });
  const start = text.indexOf('user');
  expect(types.typeAt({ file: { path: 'app/a.ts', text }, range: [start, start + 4] })).toEqual({
    text: 'string[]',
    imports: [],
  });
});

test('JavaScript is checked only where the project or the file asks for it', () => {
  const files = { 'a.js': 'let a;', 'b.js': '// @ts-check\nlet b;', 'c.js': '// @ts-nocheck\nlet c;' };
  const checked = (types) => Object.keys(files).filter((path) => types.checks(path));
  expect(checked(oracleFor(files))).toEqual(['b.js']);
  expect(checked(typesFor(files, { allowJs: true, checkJs: true }))).toEqual(['a.js', 'b.js']);
});

test("the project's own compiler is used, unless it is one that has no API", () => {
  const own = createProject({ 'node_modules/.keep': '' }, { git: false });
  symlinkSync(join(REPOSITORY, 'node_modules/typescript'), join(own.root, 'node_modules/typescript'));
  expect(loadCompiler(own.root).libraryFolder).toMatch(/.\/node_modules\/typescript\/lib$/);

  const native = createProject(
    { 'node_modules/typescript/package.json': { version: '7.0.0' } },
    { git: false },
  );
  expect(loadCompiler(native.root).api.version).toMatch(/^6\./);
});

const WIDE = Array.from({ length: 60 }, (_, index) => `field${index}: ${index}`).join(', ');

test.each([
  ['an export that is gone', 'export const a = 1;\nexport const b = 2;', 'export const a = 1;', false],
  [
    'a type that reaches an export through a local function',
    "function mode() { return 'on' as const; }\nexport const current = { mode: mode() };",
    "function mode() { return 'on'; }\nexport const current = { mode: mode() };",
    false,
  ],
  [
    'a method of a class that is only handed out',
    'class A { size() { return 1; } }\nexport const make = () => new A();',
    "class A { size() { return '1'; } }\nexport const make = () => new A();",
    false,
  ],
  [
    'a field that is typed by the constructor',
    'export class A { size; constructor() { this.size = 1; } }',
    "export class A { size; constructor() { this.size = '1'; } }",
    false,
  ],
  [
    'a change deep in a type that is too long to print',
    `export const make = () => ({ ${WIDE}, last: { mode: 'on' as const } });`,
    `export const make = () => ({ ${WIDE}, last: { mode: 'on' } });`,
    false,
  ],
  ...[
    ['a union that gains a member', 'string', 'string | number', false],
    ['a value that becomes a list', 'string', 'string[]', false],
    ['a list that becomes read-only', 'string[]', 'readonly string[]', false],
    ['a field that becomes optional', '{ a: 1 }', '{ a?: 1 }', false],
    ['fields that swap their types', '{ a: 1; b: 2 }', '{ a: 2; b: 1 }', false],
    ['a long union that gains a member', `{ ${WIDE} } | 1`, `{ ${WIDE} } | 1 | 2`, false],
    ['fields and members in another order', '{ a: 1 | Date; b: 2 }', '{ b: 2; a: Date | 1 }', true],
  ].map(([change, before, after, isKept]) => [
    change,
    ...[before, after].map(
      (type) => `declare function load<T>(): T;\nexport const use = () => load<${type}>();`,
    ),
    isKept,
  ]),
  [
    'a local type that no export shows',
    "function mode() { return 'on' as const; }\nexport const isOn = mode() === 'on';",
    "function mode() { return 'on'; }\nexport const isOn = mode() === 'on';",
    true,
  ],
  [
    'a new private method',
    'export class A { size() { return 1; } }',
    'export class A { size() { return this.one(); } private one() { return 1; } }',
    true,
  ],
])('exported types, after %s', (_, before, text, isKept) => {
  expect(typesFor({ 'a.ts': before }).keepsExportedTypes({ path: 'a.ts', text })).toBe(isKept);
});

test('`module.exports` may gain a member, and may not widen one', () => {
  const text = (members) => `// @ts-check\nconst size = Date.now();\nmodule.exports = { ${members} };\n`;
  const types = typesFor({ 'a.cjs': text('size: size') }, { allowJs: true, checkJs: true });
  const keeps = (members) => types.keepsExportedTypes({ path: 'a.cjs', text: text(members) });
  expect(['size: size, name: "a"', 'size: size || "a"'].map(keeps)).toEqual([true, false]);
});

test('a private recursive type is never spelled out', () => {
  const paths = `type Left<T> = T extends [infer A, infer B] ? Left<A> | Right<B> : T extends [infer C] ? Right<C> : never;
    type Right<T> = T extends [infer A, infer B] ? Right<[B]> | Left<[A, A]> : { [K in keyof T]: Left<T[K]> | Right<[T[K]]> }[keyof T];
    export declare function first<T>(value: T): Left<T>;`;
  const form = (body) => `import { first } from './paths';\nexport function key<T>(value: T) { ${body} }`;
  const types = typesFor({ 'paths.ts': paths, 'a.ts': form('return first(value);') });
  const change = { path: 'a.ts', text: form('const found = first(value); return found;') };
  const start = change.text.lastIndexOf('found');
  expect(types.keepsExportedTypes(change)).toBe(true);
  expect(types.typeAt({ file: change, range: [start, start + 'found'.length] })).toBeUndefined();
});

test('a type from a package is imported by the name that its entry point gives it, or not at all', () => {
  const text =
    "import { open, peek } from 'wire';\nexport const all = [open()];\nexport const some = [peek()];\n";
  const types = oracleFor({
    'tsconfig.json': { compilerOptions: COMPILER_OPTIONS },
    'node_modules/wire/package.json': { name: 'wire', exports: { '.': { types: './index.d.ts' } } },
    'node_modules/wire/index.d.ts': "export { a as Socket, b as open, d as peek } from './chunk.js';\n",
    'node_modules/wire/chunk.d.ts': `interface Socket$1 { id: number }
      interface Frame { size: number }
      declare function open(): Socket$1;
      declare function peek(): Frame;
      export { Socket$1 as a, open as b, Frame as c, peek as d };`,
    'a.ts': text,
  });
  const typeOf = (call) =>
    types.typeAt({
      file: { path: 'a.ts', text },
      range: [text.indexOf(call), text.indexOf(call) + call.length],
    });
  expect(typeOf('open()')).toEqual({ text: 'Socket', imports: [{ name: 'Socket', from: 'wire' }] });
  expect(typeOf('peek()')).toBeUndefined();
});

test('no type is imported from a package that only another package depends on', () => {
  const text = "import { parse } from 'outer';\nexport const all = [parse()];\n";
  const range = [text.indexOf('parse()'), text.indexOf('parse()') + 'parse()'.length];
  const typeWith = (dependencies) =>
    oracleFor({
      'package.json': { dependencies },
      'tsconfig.json': { compilerOptions: COMPILER_OPTIONS },
      'node_modules/outer/index.d.ts':
        "import type { Tree } from 'inner';\nexport declare function parse(): Tree;\n",
      'node_modules/inner/index.d.ts': 'export interface Tree { size: number }\n',
      'a.ts': text,
    }).typeAt({ file: { path: 'a.ts', text }, range });
  expect(typeWith({ outer: '1' })).toBeUndefined();
  expect(typeWith({ outer: '1', inner: '1' })).toEqual({
    text: 'Tree',
    imports: [{ name: 'Tree', from: 'inner' }],
  });
});

test('type arguments that are the defaults are left out', () => {
  const text = `interface Row<T = string> { cell: T }
declare function rows<T>(cell: T): Row<T>[] | undefined;
export const [plain, counted] = [rows('a'), rows(1)];
`;
  const typeOf = (name) => {
    const start = text.indexOf(name);
    return typesFor({ 'a.ts': text }).typeAt({
      file: { path: 'a.ts', text },
      range: [start, start + name.length],
    }).text;
  };
  expect([typeOf('plain'), typeOf('counted')]).toEqual(['Row[] | undefined', 'Row<number>[] | undefined']);
});

test('a type from a module that is not installed is not written under the name of another import', () => {
  const text = `import React from 'react-dim';
import type { Props } from './props';
export const menu = ({ build }: Props) => use(build);
`;
  const types = typesFor({
    'a.ts': text,
    'props.ts': `import type { Item } from 'kit';\nexport interface Props { build: (item: Item) => Item }\n`,
  });
  const start = text.lastIndexOf('build');
  const type = types.typeAt({ file: { path: 'a.ts', text }, range: [start, start + 'build'.length] });
  expect(type.text).toBe('Props["build"]');
});

test.each([
  ['@/api/load', '@/model/user'],
  ['../../api/load', '../../model/user'],
])('a file that imports %s gets a type from %s', (used, from) => {
  const text = `import { load } from '${used}';\nexport const user = load();\n`;
  const types = oracleFor({
    'tsconfig.json': {
      compilerOptions: { module: 'esnext', moduleResolution: 'bundler', paths: { '@/*': ['./src/*'] } },
    },
    'src/model/user.ts': 'export interface User { id: string }\n',
    'src/api/load.ts': "import type { User } from '../model/user';\nexport declare function load(): User;\n",
    'src/pages/account/a.ts': text,
  });
  const start = text.indexOf('user');
  const { imports } = types.typeAt({
    file: { path: 'src/pages/account/a.ts', text },
    range: [start, start + 4],
  });
  expect(imports).toEqual([{ name: 'User', from }]);
});

test.each([
  [{ include: ['src'] }, []],
  [{ include: ['src/*.ts'] }, ['src/lib/rate.ts']],
  [{ files: ['src/a.ts'] }, ['src/lib/rate.ts']],
])('in a composite project with %j, a new module is an error in %j', (list, paths) => {
  const types = oracleFor({
    'tsconfig.json': { compilerOptions: { composite: true }, ...list },
    'src/a.ts': 'export const rate = 1;\n',
    'src/lib/fee.ts': 'export const fee = 1;\n',
  });
  const changes = [
    { path: 'src/a.ts', text: "export { rate } from './lib/rate';\n" },
    { path: 'src/lib/rate.ts', text: 'export const rate = 1;\n' },
  ];
  expect(types.newErrors(changes, new Set(['src/a.ts']))).toEqual([]);
  expect(types.newErrors(changes).map(({ path }) => path)).toEqual(paths);
});
