import { describe, expect, it } from 'vitest';
import { outputOf } from '../../../support/cases.js';
import { applyFix, code } from '../../../support/codemod.js';
import { propose } from './support.js';

const body = (value = 'word') => code`
  const words: string[] = [];
  for (const part of text.split(',')) {
    const word = part.trim().toLowerCase();
    if (word !== '' && !words.includes(word)) {
      words.push(${value});
    }
  }
  return words;
`;
const fn = (name, value, result = '') =>
  `function ${name}(text: string)${result} {\n${body(value).replace(/^(?=.)/gm, '  ')}}\n`;
const HOST = 'src/utils/tag-filters.ts';

/** The utility module has one copy, and a file that imports it has the other. */
const project = (inHost, inUser, others = {}) => ({
  'src/list.ts': `import { hasTag } from './utils/tag-filters.js';\n\n${inUser}\nexport const isListed = (text: string) => hasTag(text) && ${/\w+(?=\()/.exec(inUser)}(text).length > 1;\n`,
  [HOST]: `${inHost}\nexport const hasTag = (text: string) => ${/\w+(?=\()/.exec(inHost)}(text).length > 0;\n`,
  ...others,
});
const mergedIn = (files) => applyFix(files, propose(files, { as: 'parseText' }));

describe('a module of utilities that holds a copy, and that the other file imports', () => {
  it.each([
    ['its twin', fn('split'), fn('split')],
    ['its function that does the same', fn('split'), fn('split', 'word', ': string[]')],
    ['the new function', fn('parseTags', "word + '!'"), fn('parseRoles', "word + '?'")],
  ])('exports %s', (_, inHost, inUser) => {
    const files = project(inHost, inUser);
    const after = mergedIn(files);
    expect(Object.keys(after)).toEqual(Object.keys(files));
    expect(after[HOST]).toMatch(/^export function parseText\(/);
    expect(after['src/list.ts']).toMatch(/^import \{ hasTag, parseText \} from/);
    expect(after['src/list.ts']).not.toContain('words');
  });

  it('puts the new function above its own copy, wherever the other file has one', () => {
    const above = `export const LIMITS = [${'100, '.repeat(40)}];\n\n`;
    const files = project(fn('parseTags', "word + '!'"), fn('parseRoles', "word + '?'"));
    const after = mergedIn({ ...files, [HOST]: above + files[HOST] });
    expect(after[HOST].startsWith(`${above}export function parseText(`)).toBe(true);
  });

  it.each([
    ['a barrel passes it on', { 'src/index.ts': "export * from './utils/tag-filters.js';\n" }],
    ['the package exports every file', { 'package.json': '{ "exports": { "./*": "./dist/*.js" } }' }],
    ['a test mocks it', { 'src/list.test.js': "vi.mock('./utils/tag-filters.js');\n" }],
    [
      'it imports the other file',
      { [HOST]: `import '../list.js';\n${project(fn('split'), fn('split'))[HOST]}` },
    ],
  ])('exports no more where %s', (_, others) => {
    const after = mergedIn(project(fn('split'), fn('split'), others));
    expect(after[HOST]).not.toContain('export function');
  });

  it('exports no more where it is the index of a folder that a barrel passes on', () => {
    const { [HOST]: host, 'src/list.ts': list } = project(fn('split'), fn('split'));
    const after = mergedIn({
      'src/list.ts': list.replace('/tag-filters.js', ''),
      'src/utils/index.ts': host,
      'src/main.ts': "export * from './utils';\n",
    });
    expect(after['src/utils/index.ts']).not.toContain('export function');
  });

  it('exports no name twice', () => {
    const files = project(fn('split'), fn('split'));
    files[HOST] += 'export { hasTag as split };\n';
    expect(mergedIn(files)[HOST]).not.toContain('export function');
  });
});

it('imports no function from a module that a test mocks', () => {
  const files = project(`export ${fn('split')}`, fn('split'), {
    'src/list.test.js': "jest.mock('./utils/tag-filters.js', () => ({ hasTag: () => true }));\n",
  });
  expect(mergedIn(files)['src/list.ts']).toContain("import { hasTag } from './utils/tag-filters.js'");
});

const untyped = (name, value) => fn(name, value).replace(/: string(\[\])?/g, '');
const commonJs = (name, value, exported = name) =>
  `${untyped(name, value)}module.exports = { ${exported} };\n`;

it('leaves a `require` that is handed on in its folder', () => {
  const value = "['./rules.cjs'].map(require)";
  const after = mergedIn({
    'x/a.cjs': commonJs('parseTags', value),
    'y/b.cjs': commonJs('parseRoles', value),
  });
  expect(after['y/b.cjs']).toMatch(/\brequire\b(?!\()/);
});

it.each(['split: null', '[process.argv[2]]: null'])('imports no export that `%s` replaces', (later) => {
  const after = mergedIn({
    'a.cjs': commonJs('split', 'word', `split, ${later}`),
    'b.cjs': commonJs('split'),
  });
  expect(after['b.cjs']).not.toContain('./a.cjs');
});

describe('an export that another file assigns to', () => {
  it('is taken from its module when it was', () => {
    const head = "const { mark } = require('./marks.cjs');\n";
    const after = mergedIn({
      'a.cjs': head + commonJs('parseTags', 'mark(word)'),
      'b.cjs': head + commonJs('parseRoles', 'mark(word)'),
      'marks.cjs': 'exports.mark = String;\n',
      'patch.cjs': "const marks = require('./marks.cjs');\nmarks.mark = Number;\n",
    });
    expect(after['b.cjs']).toContain(head);
  });

  it('does not take the place of its twin', () => {
    const after = mergedIn({
      'a.cjs': commonJs('split'),
      'b.cjs': commonJs('split'),
      'patch.cjs': "require('./a.cjs').split = Array.of;\n",
    });
    expect(after['b.cjs']).not.toContain('./a.cjs');
  });
});

it('keeps twins apart whose name a barrel hides because it has two of them', () => {
  const twin = `export ${untyped('split')}`;
  const barrel = "export * from './a.js';\nexport * from './b.js';\n";
  expect(mergedIn({ 'a.js': twin, 'b.js': twin, 'index.js': barrel })['b.js']).toContain('function split');
});

it.each([
  ['format', 'format(word)'],
  ['a, b, c, d, e', 'word + a + b + c + d + e'],
])('calls a function that is there already as it takes `%s, text`', (others, value) => {
  const own = untyped('split', value).replace('(text)', `(${others}, text)`);
  const user = untyped('read', value).replace('(text) {', `(file, ${others}) {\n  const text = file.read();`);
  expect(mergedIn({ 'a.js': `export ${own}export ${user}` })['a.js']).toContain(
    `return parseText(${others}, text);`,
  );
});

describe('a CommonJS module of utilities that both files require', () => {
  const plain = (name, value) => fn(name, value).replace(/: string(\[\])?/g, '');
  const user = (name, value) =>
    `'use strict';\nconst { clean } = require('./utils.cjs');\n\n${plain(name, value)}\nmodule.exports = (text) => ${name}(clean(text));\n`;
  const UTILS = "'use strict';\nconst clean = (text) => text.trim();\n\nmodule.exports = {\n  clean,\n};\n";
  const filesWith = (more = {}, second = ['parseRoles', "word + '?'"]) => ({
    'lib/a.cjs': user('parseTags', "word + '!'"),
    'lib/b.cjs': user(...second),
    'lib/utils.cjs': UTILS,
    ...more,
  });

  it.each([
    ['a new function', undefined],
    ['twins', ['parseTags', "word + '!'"]],
  ])('exports %s', (_, second) => {
    const files = filesWith({}, second);
    const after = mergedIn(files);
    expect(Object.keys(after)).toEqual(Object.keys(files));
    expect(after['lib/utils.cjs']).toMatch(
      /\n\nfunction parseText\([^]*\}\n\nmodule.exports = \{\n {2}clean,\n {2}parseText,\n\};/,
    );
    expect(after['lib/b.cjs']).toContain("const { clean, parseText } = require('./utils.cjs');");
    const driver =
      "for (const name of 'ab') console.log((await import(`./lib/${name}.cjs`)).default(' A,b,a'));";
    expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  });

  it.each([
    ['a file passes it on', { 'main.cjs': "module.exports = { ...require('./lib/utils.cjs') };\n" }],
    [
      'a file hands it out',
      { 'main.cjs': "const utils = require('./lib/utils.cjs');\nexports.utils = utils;\n" },
    ],
    ['a test stands in for it', { 'lib/a.test.cjs': "proxyquire('./a.cjs', { './utils.cjs': {} });\n" }],
    ['it is not in strict mode', { 'lib/utils.cjs': UTILS.replace("'use strict';\n", '') }],
    ['it sets its exports twice', { 'lib/utils.cjs': `exports.early = 1;\n${UTILS}` }],
  ])('is left alone where %s', (_, more) => {
    const files = filesWith(more);
    expect(mergedIn(files)['lib/utils.cjs']).toBe(files['lib/utils.cjs']);
  });
});
