import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTypeOracle } from '../../src/typescript/oracle.js';
import { loadCompiler } from '../../src/typescript/compiler.js';
import { COMPILER_OPTIONS, typesFor } from '../support/cases.js';
import { createProject, REPOSITORY } from '../support/project.js';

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
