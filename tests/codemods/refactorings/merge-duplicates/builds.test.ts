import { describe, expect, it } from 'vitest';
import { propose } from './support.js';

// A shared module must load in every way in which its project is built or served.

const parser = (name, value = 'word') => `function ${name}(text) {
  const words = [];
  for (const part of String(text).split(',')) {
    const word = part.trim().toLowerCase();
    if (word !== '' && !words.includes(word)) {
      words.push(${value});
    }
  }
  return words;
}
`;
/** The import keeps one file from lending its copy to the other. */
const exported = (name, value) => `import '${name}';\nexport ${parser(name, value)}`;

/** Two files with one copy each. */
function pair(write, { folder = '', extension = 'js', ...others } = {}) {
  const files = ['tags', 'roles'].map((name) => [`${folder}${name}.${extension}`, write(name)]);
  return propose({ ...Object.fromEntries(files), ...others }, { as: 'parseText', compiler: false });
}

const textsOf = ({ changes }) => Object.fromEntries(changes.map(({ path, text }) => [path, text]));

describe('the factory of markup', () => {
  const settings = (compilerOptions) => ({
    extension: 'jsx',
    'jsconfig.json': JSON.stringify({ compilerOptions }),
  });

  it('stays imported where markup stays', () => {
    const write = (name) =>
      `import { h, Fragment } from 'preact';\nexport const ${name}Gap = <></>;\n${exported(name, 'h(Fragment, word)')}`;
    expect(textsOf(pair(write, settings({})))['tags.jsx']).toContain("import { h, Fragment } from 'preact';");
  });

  it.each([
    ['the settings name', { jsxFactory: 'm' }, 'm.redraw();'],
    ['nothing else uses', {}, ''],
  ])('goes along if %s it', (_, options, use) => {
    const write = (name) => `import m from 'mithril';\n${use}\n${exported(name, '<li>{word}</li>')}`;
    expect(pair(write, settings(options)).changes[0].text).toContain("import m from 'mithril';");
  });
});

it('is not imported among statements that TypeScript may run between imports', () => {
  const write = (between) => (name) =>
    `import { load } from 'env';\n${between}\nimport { db } from 'db';\n${exported(name, 'db(word)')}`.replace(
      '(text)',
      '(text: string)',
    );
  expect(pair(write('load();'), { extension: 'ts' }).reason).toBe('load-order');
  expect(pair(write('export type Load = typeof load;'), { extension: 'ts' }).kind).toBe('fix');
});

it.each([
  ['AMD', (name) => `require(['page'], ${name});`],
  ['a browser', (name) => `if (typeof window === 'undefined') module.exports = ${name};`],
  ['any loader', (name) => `try { module.exports = ${name}; } catch (error) {}`],
])('is not required by a script that also runs in %s', (_, use) => {
  const inCommonJs = (write) => pair((name) => parser(name) + write(name), { 'package.json': '{}' });
  expect(inCommonJs(use).kind).toBe('refusal');
  expect(inCommonJs((name) => `module.exports = ${name};`).kind).toBe('fix');
});

it('stays in the folder that is served', () => {
  expect(pair(exported, { folder: 'public/js/' }).changes[0].path).toBe('public/js/parse-text.js');
  const apart = { 'public/tags.js': exported('tags'), 'server/roles.js': exported('roles') };
  expect(propose(apart).reason).toBe('not-published');
});

it('stays out of a folder whose index loads all its files', () => {
  const pathWith = (index) =>
    pair(exported, { folder: 'app/jobs/', 'app/jobs/index.js': index }).changes[0].path;
  expect(pathWith('export const jobs = import.meta.glob("./*.js");')).toBe('app/parse-text.js');
  expect(pathWith('export const jobs = [];')).toBe('app/jobs/parse-text.js');
});

it('is no module that another takes the place of on some platform', () => {
  const write = (name) => `import { os } from './utils';\nexport const ${name}Os = os;\n${exported(name)}`;
  const utils = { 'utils.js': 'export const os = "web";\n' };
  expect(textsOf(pair(write, utils))).toHaveProperty(['utils.js']);
  expect(
    textsOf(pair(write, { ...utils, 'utils.native.js': 'export const os = "ios";\n' })),
  ).not.toHaveProperty(['utils.js']);
});

it('is not a file whose name another has too, with another ending', () => {
  const twins = (other) => {
    const text = `export ${parser('parseText')}`;
    return textsOf(propose({ 'parse.ts': text, [other]: text }, { compiler: false }));
  };
  expect(twins('read.tsx')['read.tsx']).toContain("from './parse.js'");
  expect(twins('parse.tsx')['parse.tsx']).not.toContain("from './parse.js'");
});

it.each([
  ['@/lib/log', '@/lib/parse-text'],
  ['@/hooks/log', '../parse-text'],
  ['../log', '../parse-text'],
])('is imported by a file that writes %s as %s', (written, expected) => {
  const write = (name) =>
    `import { log } from '${written}';\nexport const ${name}Log = log;\nimport '${name}';\nexport ${parser('parseText')}`;
  const log = 'export const log = 1;\n';
  const files = {
    'src/lib/a/one.ts': write('one'),
    'src/lib/b/two.ts': write('two'),
    'src/lib/log.ts': log,
    'src/hooks/log.ts': log,
  };
  expect(textsOf(propose(files, { compiler: false }))['src/lib/a/one.ts']).toContain(`from '${expected}'`);
});

it('waits where it would stand far above all its users', () => {
  const concernsIn = (folder) => JSON.stringify(pair(exported, { folder }).concerns ?? []);
  expect(concernsIn('src/pages/admin/agents/')).toContain('unlike the others');
  expect(concernsIn('src/pages/')).not.toContain('unlike the others');
});

it('is imported with its ending, though the file requires something without', () => {
  const write = (name) =>
    `import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);\nexport const ${name}Info = require('./package');\n${exported(name)}`;
  expect(textsOf(pair(write))['tags.js']).toContain("from './parse-text.js'");
});

it.each([
  ['@shop/server/jobs/log', '@shop/server/jobs/parse-text'],
  ['./log', './parse-text'],
])('a neighbour of the new module that writes %s imports it as %s', (written, expected) => {
  const write = (name) =>
    `import { log } from '${written}';\nexport const ${name}Log = log;\nimport '${name}';\nexport ${parser('parseText')}`;
  const files = {
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@shop/server/*": ["./src/*"] } } }',
    'src/jobs/one.ts': write('one'),
    'src/jobs/two.ts': write('two'),
    'src/jobs/log.ts': 'export const log = 1;\n',
  };
  const resolve = (_, specifier) => (specifier === '@shop/server/jobs/log' ? 'src/jobs/log.ts' : undefined);
  const texts = textsOf(propose(files, { compiler: false, resolve }));
  expect(texts['src/jobs/one.ts']).toContain(`from '${expected}'`);
});

it('is imported with the relative imports, and not with the packages', () => {
  const write = (name) =>
    `import { ${name} } from '${name}';\n\nimport { log } from './log.js';\n\nexport const ${name}Log = [log, ${name}, parseText('a')];\n${parser('parseText')}`;
  const log = 'export const log = 1;\n';
  const files = {
    'src/a/one.js': write('one'),
    'src/a/log.js': log,
    'src/b/two.js': write('two'),
    'src/b/log.js': log,
  };
  expect(textsOf(propose(files, { compiler: false }))['src/a/one.js']).toContain(
    "from 'one';\n\nimport { parseText }",
  );
});
