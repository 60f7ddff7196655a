import { describe, expect, it } from 'vitest';
import { outputOf } from '../../../support/cases.js';
import { applyFix } from '../../../support/codemod.js';
import { merged, propose } from './support.js';

// What a file must keep when a function leaves it.

const cleaner = (name = 'cleanPath', value = 'part.trim()') => `function ${name}(text) {
  const parts = []
  for (const part of String(text).split('/')) {
    if (part === '..') parts.pop()
    else if (part !== '' && part !== '.') parts.push(${value})
  }
  parts.reverse()
  return parts.join('/')
}
`;
const arrow = (name) => cleaner(name).replace(/function (\w+)\(text\)/, 'const $1 = (text) =>');
const after = (files) => applyFix(files, propose(files, { compiler: false }));

describe('a line that could continue the one above', () => {
  const USE = "['x/y'].forEach((path) => console.log(tidyPath(path), cleanPath(path)))\n";

  it.each([
    ['keeps its semicolon', `${arrow('tidyPath')};${USE}`],
    ['gains a semicolon', cleaner('tidyPath') + USE],
  ])('%s where a wrapper goes', (_, end) => {
    expect(merged(`${cleaner()}export const size = 1\n${end}`, [])).toContain("size = 1\n;['x/y']");
  });

  it.each([
    ['moves', `${cleaner()}(() => console.log(cleanPath('a/b')))()\n`],
    ['is passed on', `export ${cleaner()}(() => console.log(1))()\n`],
    ['is passed on, and had the semicolon', `export ${arrow()};(() => console.log(1))()\n`],
  ])('is kept apart where a function %s', (_, end) => {
    const text = merged({ 'a.js': `export const a = 1\n${end}`, 'b.js': `export const b = [2]\n${end}` }, []);
    expect(text).toContain('export const b = [2]\n;(() =>');
  });

  it('is kept apart from a new re-export', () => {
    const text = (name) => `import 'node:os'\n;['${name}'].map(String)\nexport ${cleaner()}`;
    expect(merged({ 'a.js': text('a'), 'b.js': text('b') }, [])).toMatch(/clean-path.js'\n;\['a'\]/);
  });
});

describe('a function stays in its file', () => {
  it('where `eval` may name it', () => {
    const user = "export const run = (name) => [cleanPath('a'), tidyPath('b'), eval(name)('a/b')]\n";
    expect(merged(cleaner() + cleaner('tidyPath') + user, ["m.run('tidyPath')"])).toContain('tidyPath(text)');
  });

  it('where markup is compiled to calls of it', () => {
    const factory = 'function h(tag) {\n  const node = { tag }\n  node.id = 1\n  return node\n}\n';
    const text = (name) => `${cleaner()}export const ${name} = <p>{cleanPath('x')}</p>\n${factory}`;
    const files = after({
      'a.jsx': text('a'),
      'b.jsx': `${factory}class B {}\n${text('b').replace(factory, '')}`,
    });
    expect(files['a.jsx']).toContain(factory);
    expect(files['a.jsx']).not.toContain('function cleanPath');
  });

  it('where its comment declares a type', () => {
    const text = (name) =>
      `/** @typedef {string} Path */\n${cleaner()}export const ${name} = cleanPath('x')\n`;
    expect(after({ 'a.js': text('a'), 'b.js': text('b') })['b.js']).toContain('@typedef');
  });

  it('where its export is given a property', () => {
    const text = (name) =>
      `${cleaner()}exports.cleanPath = cleanPath\nexports.cleanPath.help = '${name}'\nexports.${name} = () => exports.cleanPath.help\n`;
    expect(merged({ 'a.cjs': text('a'), 'b.cjs': text('b') }, ['m.a()'])).toContain('function cleanPath(');
  });

  it('as a wrapper, where a namespace exports it', () => {
    const text = (name) =>
      `export namespace ${name} {\nexport ${cleaner().replace('text', 'text: string')}}\n`;
    const files = { 'a.ts': text('A'), 'b.ts': text('B') };
    expect(merged(files, ["m.A.cleanPath('a/b')"], { compiler: false })).not.toContain('export {');
  });

  it('as a wrapper, where Jest lets a factory use it for its name', () => {
    const mock = "jest.mock('./api.js', () => ({ path: mockPath('x') }))\n";
    const files = after({
      'a.js': `${mock}${cleaner('mockPath')}${cleaner()}export const a = cleanPath('x')\n`,
    });
    expect(files['a.js']).toContain(mock);
  });

  it('as a wrapper, where a template calls it', () => {
    const script = cleaner() + cleaner('tidyPath');
    const files = {
      'A.vue': `<script setup>\n${script}</script>\n<template>{{ cleanPath(1) + tidyPath(2) }}</template>\n`,
    };
    expect(after(files)['A.vue']).toMatch(/function tidyPath\(text\) \{\n {2}return \w+\(text\)\n\}/);
  });
});

it('keeps a comment that stands after `export`', () => {
  const text = `export /* pure */ ${cleaner()}console.log(1)\n`;
  expect(after({ 'a.js': text, 'b.js': text })['clean-path.js']).toContain('/* pure */');
});

it('does not join a module whose default export is an earlier value of its variable', () => {
  const text = (name) =>
    `import pad from './utils.js'\n${cleaner('cleanPath', 'pad(part)')}export const ${name} = () => cleanPath('x')\n`;
  const utils = 'let pad = String\nexport default pad\nexport const set = () => (pad = Number)\n';
  const files = { 'a.js': text('a'), 'b.js': text('b'), 'utils.js': utils };
  expect(merged(files, ['(m.set(), m.a())'])).not.toContain('--- utils.js');
});

describe('a module that keeps what it reads on loading', () => {
  const SETTINGS = {
    'config.js': "export const config = { mark: '' }\n",
    'setup.js': "import { config } from './config.js'\nconfig.mark = '!'\nexport const ready = true\n",
    'mark.js': "import { config } from './config.js'\nexport const mark = config.mark\n",
    'path-utils.js': 'export const pad = (text) => ` ${text}`\n',
  };
  const [UTILS, SETUP, MARK, CONFIG] = [
    "import { pad } from './path-utils.js'\n",
    "import { ready } from './setup.js'\n",
    "import { mark } from './mark.js'\n",
    "import { config } from './config.js'\n",
  ];
  const expectSame = (own, driver) => {
    const files = { ...own, ...SETTINGS };
    expect(outputOf(after(files), driver)).toBe(outputOf(files, driver));
  };

  it.each([
    ['loses', ''],
    ['keeps', ', mark'],
  ])('is not imported by an earlier module, where the file %s its own import', (_, more) => {
    const text = (name) =>
      `${UTILS}${SETUP}${MARK}${cleaner('cleanPath', 'part + mark')}export const ${name} = [pad(cleanPath('x')), ready${more}]\n`;
    expectSame({ 'a.js': text('a'), 'b.js': text('b') }, "import { a } from './a.js'; console.log(a);");
  });

  it('does not lend its function to a file that loads earlier', () => {
    const shared = cleaner('cleanPath', 'part + config.mark');
    expectSame(
      {
        'a.js': `${CONFIG}export const first = config.mark\nexport ${shared}`,
        'b.js': `${CONFIG}${shared}export const b = () => cleanPath('x')\n`,
      },
      "import './b.js'; import './setup.js'; import { first } from './a.js'; console.log([first]);",
    );
  });
});

describe('a route that is split between server and browser', () => {
  const FILES = "import fs from 'node:fs'\n";
  const UTILS = "import { pad } from './path-utils.js'\n";
  const route = (name, head, code) =>
    `${head}${code}export const loader = () => cleanPath('${name}')\nexport default () => pad('${name}')\n`;
  const routes = (head, code, others = {}) =>
    after({ 'a.js': route('a', head, code), 'b.js': route('b', head, code), ...others });
  const READS = cleaner('cleanPath', 'fs.realpathSync(part)');

  it.each([
    ['gives no import to', FILES, READS, 'export const pad = String\n'],
    ['puts nothing beside the imports of', '', cleaner(), `${FILES}export const pad = () => fs\n`],
  ])('%s a module that its other side may use', (_, head, code, utils) => {
    const files = routes(head + UTILS, code, { 'path-utils.js': utils });
    expect(files['path-utils.js']).toBe(utils);
    expect(files['clean-path.js']).toContain('export function cleanPath');
  });

  it('does not share one module between two functions, if that loads anything', () => {
    const code = `${READS.replace('return parts', 'return pad(parts)')}function pad(text) {\n  return [text]\n}\n`;
    const loading = Object.values(routes(FILES, code)).filter((text) => text.includes(FILES));
    expect(loading.join()).not.toContain('export function pad');
  });
});
