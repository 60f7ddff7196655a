import { describe, expect, it } from 'vitest';
import { code } from '../../../support/codemod.js';
import { merged, propose } from './support.js';

const body = (value = 'word') => `  const words = [];
  for (const part of String(text).split(',')) {
    const word = part.trim().toLowerCase();
    if (word !== '' && !words.includes(word)) {
      words.push(${value});
    }
  }
  return words;
`;
const esm = (name, value) => `export function ${name}(text) {\n${body(value)}}\n`;
const cjs = (name, value) => `function ${name}(text) {\n${body(value)}}\n`;
const CALLS = ["m.parseTags('B, a,,b')", "m.parseRoles('X, y')"];
const NAMED = { as: 'parseText' };
const pathsOf = (files) => propose(files, NAMED).changes.map(({ path }) => path);

describe('a new module', () => {
  it('takes along the imports, whatever each file calls them', () => {
    const files = {
      'lib/text.js':
        'export default (word) => word + "!";\nexport const MARK = "#";\nexport const other = 1;\n',
      'lib/tags.js': `import shout, { MARK, other } from './text.js';\n\nexport const one = other;\n\n${esm('parseTags', 'MARK + shout(word)')}`,
      'lib/auth/roles.js': `import loud, { MARK as SIGN } from '../text.js';\n\n${esm('parseRoles', 'SIGN + loud(word)')}`,
    };
    expect(merged(files, CALLS, NAMED)).toMatchInlineSnapshot(`
      "--- lib/auth/roles.js
      import { parseText } from '../parse-text.js';

      export function parseRoles(text) {
        return parseText(text);
      }
      --- lib/parse-text.js
      import loud, { MARK as SIGN } from './text.js';

      export function parseText(text) {
        const words = [];
        for (const part of String(text).split(',')) {
          const word = part.trim().toLowerCase();
          if (word !== '' && !words.includes(word)) {
            words.push(SIGN + loud(word));
          }
        }
        return words;
      }
      --- lib/tags.js
      import { parseText } from './parse-text.js';
      import { other } from './text.js';

      export const one = other;

      export function parseTags(text) {
        return parseText(text);
      }
      "
    `);
  });

  it('is given what has one name and two meanings', () => {
    const files = {
      'one/clean.js': 'export const clean = (word) => word + 1;\n',
      'two/clean.js': 'export const clean = (word) => word + 2;\n',
      'one/tags.js': `import { clean } from './clean.js';\n\n${esm('parseTags', 'clean(word)')}`,
      'two/roles.js': `import { clean } from './clean.js';\n\n${esm('parseRoles', 'clean(word)')}`,
    };
    expect(merged(files, CALLS, NAMED)).toContain('return parseText(text, clean);');
  });

  it('leaves each file its own state', () => {
    const file = (name) =>
      `const seen = new Set();\n\nfunction split(text) {\n${body('seen.add(word).size')}}\n\nexport const ${name} = (text) => split(text);\n`;
    const after = merged({ 'tags.js': file('parseTags'), 'roles.js': file('parseRoles') }, CALLS);
    expect(after.match(/const seen/g)).toHaveLength(2);
  });

  it('is imported where the order of loading stays the same', () => {
    const noisy = (name) => `console.log('${name}');\nexport const ${name} = (word) => word;\n`;
    const head =
      "import { first } from './first.js';\nimport { second } from './second.js';\n\nsecond();\n\n";
    const files = {
      'tags.js': head + esm('parseTags', 'first(word)'),
      'roles.js': head + esm('parseRoles', 'first(word)'),
      'first.js': noisy('first'),
      'second.js': noisy('second'),
    };
    expect(merged(files, CALLS, NAMED)).toContain(
      "import { parseText } from './parse-text.js';\nimport { second }",
    );
  });

  it('imports nothing that leads back to a copy, and loads before the cycle', () => {
    const files = {
      'tags.cjs': `exports.parseTags = parseTags;\nconst { early } = require('./roles.cjs');\nexports.early = early;\n\n${cjs('parseTags')}`,
      'roles.cjs': `const tags = require('./tags.cjs');\n\nexports.early = tags.parseTags('a');\nexports.parseRoles = parseRoles;\n\n${cjs('parseRoles')}`,
    };
    expect(merged(files, [...CALLS, 'm.early'], NAMED)).toMatchInlineSnapshot(`
      "--- parse-text.cjs
      function parseText(text) {
        const words = [];
        for (const part of String(text).split(',')) {
          const word = part.trim().toLowerCase();
          if (word !== '' && !words.includes(word)) {
            words.push(word);
          }
        }
        return words;
      }

      module.exports = { parseText };
      --- roles.cjs
      const { parseText } = require('./parse-text.cjs');
      const tags = require('./tags.cjs');

      exports.early = tags.parseTags('a');
      exports.parseRoles = parseRoles;

      function parseRoles(text) {
        return parseText(text);
      }
      --- tags.cjs
      const { parseText } = require('./parse-text.cjs');

      exports.parseTags = parseTags;
      const { early } = require('./roles.cjs');
      exports.early = early;

      function parseTags(text) {
        return parseText(text);
      }
      "
    `);
  });

  it('is given __dirname, and keeps a licence, a shebang and ES5', () => {
    const file = (name) =>
      `/* Copyright Example. MIT licence. */\n'use strict';\n\nvar path = require('path');\n\nexports.${name} = function (text) {\n${body('path.join(__dirname, word)').replace('const part of', 'var part in').replaceAll('const', 'var')}};\n`;
    const files = {
      'a/tags.cjs': `#!/usr/bin/env node\n${file('parseTags')}`,
      'a/b/roles.cjs': file('parseRoles'),
    };
    expect(merged(files, CALLS, NAMED)).toMatchInlineSnapshot(`
      "--- a/b/roles.cjs
      /* Copyright Example. MIT licence. */
      'use strict';

      var parseText = require('../parse-text.cjs').parseText;

      exports.parseRoles = function (text) {
        return parseText(text, __dirname);
      };
      --- a/parse-text.cjs
      /* Copyright Example. MIT licence. */

      'use strict';

      var path = require('path');

      function parseText(text, directory) {
        var words = [];
        for (var part in String(text).split(',')) {
          var word = part.trim().toLowerCase();
          if (word !== '' && !words.includes(word)) {
            words.push(path.join(directory, word));
          }
        }
        return words;
      }

      module.exports = { parseText: parseText };
      --- a/tags.cjs
      #!/usr/bin/env node
      /* Copyright Example. MIT licence. */
      'use strict';

      var parseText = require('./parse-text.cjs').parseText;

      exports.parseTags = function (text) {
        return parseText(text, __dirname);
      };
      "
    `);
  });

  it.each([
    ['beside the copies', ['src/a/tags.js', 'src/a/roles.js'], 'src/a/parse-text.js'],
    ['named as they are', ['src/tagList.js', 'src/roleList.js'], 'src/parseText.js'],
    [
      'outside a folder whose files are all routes',
      ['src/pages/tags.js', 'src/pages/roles.js'],
      'src/parse-text.js',
    ],
    ['outside the root of the package', ['index.js', 'lib/roles.js'], 'lib/parse-text.js'],
  ])('stands %s', (_, [one, two], expected) => {
    expect(pathsOf({ [one]: esm('parseTags'), [two]: esm('parseRoles') })[0]).toBe(expected);
  });

  it('never takes the place of a file', () => {
    const files = { 'tags.js': esm('parseTags'), 'roles.js': esm('parseRoles') };
    const pathIn = (all) => propose(all, { compiler: false }).changes[0].path;
    expect(pathIn({ ...files, [pathIn(files).replace('.js', '.ts')]: '' })).not.toBe(pathIn(files));
  });

  it.each([
    ['no ending', "import './setup';\n", '{}', "'./parse-text'"],
    ['.js', "import './setup.js';\n", '{}', "'./parse-text.js'"],
    ['.ts', "import './setup.ts';\n", '{}', "'./parse-text.ts'"],
    ['.js in a package of ES modules', '', '{ "type": "module" }', "'./parse-text.js'"],
    ['no ending elsewhere', '', '{}', "'./parse-text'"],
  ])('is imported from TypeScript with %s', (_, head, manifest, specifier) => {
    const typed = (name) => esm(name).replace('(text)', '(text: string): string[]');
    const files = {
      'package.json': manifest,
      'tags.ts': head + typed('parseTags'),
      'roles.ts': typed('parseRoles'),
    };
    const [, ...importers] = propose(files, { ...NAMED, compiler: false }).changes;
    expect(importers.map(({ text }) => /import \{ parseText \} from (.*);/.exec(text)?.[1])).toEqual([
      specifier,
      specifier,
    ]);
  });
});

describe('functions of one name', () => {
  it('move with their comments, and with the constants and functions that only they use', () => {
    const file = (name) =>
      code`
      const STOP = ['a', 'the'];

      const quote = (word) => (STOP.includes(word) ? word : '"' + word + '"');

      /** Splits a list. */
    ` +
      `${cjs('split', 'quote(word)')}\nexport const ${name} = (text) => split(text).length + split('a').join();\n`;
    const files = {
      'tags.js': file('parseTags'),
      'roles.js': file('parseRoles').replace(".length + split('a').join()", ''),
    };
    expect(merged(files, CALLS)).toMatchInlineSnapshot(`
      "--- roles.js
      import { split } from './split.js';

      export const parseRoles = (text) => split(text);
      --- split.js
      const STOP = ['a', 'the'];

      const quote = (word) => (STOP.includes(word) ? word : '"' + word + '"');

      /** Splits a list. */
      export function split(text) {
        const words = [];
        for (const part of String(text).split(',')) {
          const word = part.trim().toLowerCase();
          if (word !== '' && !words.includes(word)) {
            words.push(quote(word));
          }
        }
        return words;
      }
      --- tags.js
      import { split } from './split.js';

      export const parseTags = (text) => split(text).length + split('a').join();
      "
    `);
  });

  it('stay exported where they were', () => {
    const files = {
      'a.js': `console.log('a');\n\n${esm('parseTags')}`,
      'b.js': `console.log('b');\n\n${esm('parseTags')}`,
    };
    expect(merged(files, [CALLS[0]])).toMatchInlineSnapshot(`
      "--- a.js
      export { parseTags } from './parse-tags.js';

      console.log('a');
      --- b.js
      export { parseTags } from './parse-tags.js';

      console.log('b');
      --- parse-tags.js
      export function parseTags(text) {
        const words = [];
        for (const part of String(text).split(',')) {
          const word = part.trim().toLowerCase();
          if (word !== '' && !words.includes(word)) {
            words.push(word);
          }
        }
        return words;
      }
      "
    `);
  });

  it('are imported from the file that exports one, if that is imported already', () => {
    const files = {
      'text.js': `export const MARK = console.log('text');\n\n${esm('parseTags')}`,
      'roles.js': `import { MARK } from './text.js';\n\n${cjs('parseTags')}\nexport const parseRoles = (text) => [MARK, parseTags(text)];\n`,
    };
    expect(merged(files, CALLS)).toMatchInlineSnapshot(`
      "import { MARK, parseTags } from './text.js';

      export const parseRoles = (text) => [MARK, parseTags(text)];
      "
    `);
  });

  it('do not make one class of two', () => {
    const file = (name) =>
      `class Parser {\n  parse(text) {\n${body().replaceAll(/^ /gm, '   ')}  }\n}\n\nexport const ${name} = Parser;\n`;
    const calls = ['new m.Tags() instanceof m.Roles', "new m.Tags().parse('a,b')"];
    expect(
      merged({ 'tags.js': file('Tags'), 'roles.js': file('Roles') }, calls).match(/class Parser/g),
    ).toHaveLength(2);
  });
});

it('calls an exported function that is the block already', () => {
  const files = {
    'text.cjs': `${cjs('splitList')}\nmodule.exports = { splitList };\n`,
    'roles.cjs': `exports.parseRoles = (user) => {\n  if (typeof user === 'object' && user.roles.some((role) => role.admin)) return ['admin', ...user.extra];\n  const text = user.roles ?? user;\n${body()}};\n`,
  };
  expect(merged(files, [CALLS[1], "m.splitList('a')"])).toMatchInlineSnapshot(`
    "const { splitList } = require('./text.cjs');

    exports.parseRoles = (user) => {
      if (typeof user === 'object' && user.roles.some((role) => role.admin)) return ['admin', ...user.extra];
      const text = user.roles ?? user;
      return splitList(text);
    };
    "
  `);
});

it('merges the copies that can be merged, when not all can', () => {
  const files = {
    'a.js': esm('parseTags'),
    'b.js': esm('parseRoles'),
    'c.cjs': `${cjs('parse')}module.exports = { parse };\n`,
  };
  expect(pathsOf(files)).toEqual(['parse-text.js', 'a.js', 'b.js']);
});

describe('what happens while modules load', () => {
  const keepsResults = (files, calls) => {
    const outcome = propose(files);
    return outcome.kind === 'fix' ? merged(files, calls) : outcome.reason;
  };

  it('does not read a global before it is set', () => {
    const head =
      "import { mark } from './log.js';\nimport { ready } from './setup.js';\nimport { locale } from './z.js';\nconsole.log(ready);\n";
    const files = {
      'a.js': head + esm('parseTags', 'mark + word + locale'),
      'b.js': head + esm('parseRoles', 'mark + word + locale'),
      'log.js': "console.log('log');\nexport const mark = '#';\n",
      'setup.js': "globalThis.LOCALE = 'fr';\nexport const ready = true;\n",
      'z.js': "export const locale = globalThis.LOCALE ?? 'en';\n",
    };
    expect(keepsResults(files, CALLS)).toBe('load-order');
  });

  it('does not move a `require` past a call', () => {
    const file = (between, name) =>
      `const { x } = require('./x.cjs');\n${between}const { y } = require('./y.cjs');\n${cjs(name, 'word + x + y')}exports.${name} = ${name};\n`;
    const files = {
      'a.cjs': file("require('./env.cjs').load();\n", 'parseTags'),
      'b.cjs': file('', 'parseRoles'),
      'env.cjs': "exports.load = () => console.log('env');\n",
      'x.cjs': "console.log('x');\nexports.x = 1;\n",
      'y.cjs': "console.log('y');\nexports.y = 2;\n",
    };
    expect(keepsResults(files, CALLS)).toBe('load-order');
  });

  it('leaves each file the value that it took of a changing export', () => {
    const file = (name) =>
      `const { conn } = require('./db.cjs');\n${cjs(name, 'word + conn')}exports.${name} = ${name};\n`;
    const files = {
      'a.cjs': file('parseTags'),
      'ab.cjs': "require('./db.cjs').connect();\n",
      'b.cjs': file('parseRoles'),
      'db.cjs': "exports.conn = 'none';\nexports.connect = () => {\n  exports.conn = 'open';\n};\n",
    };
    expect(keepsResults(files, CALLS)).toContain('(text, conn)');
  });

  it('does not import an export that is replaced', () => {
    const files = {
      'a.cjs': `${cjs('parse')}exports.parse = parse;\nif (process.platform) exports.parse = (text) => parse(text).join('|');\n`,
      'b.cjs': `const a = require('./a.cjs');\n${cjs('parse')}exports.run = (text) => [parse(text), a.parse(text)];\n`,
    };
    expect(keepsResults(files, ["m.run('x,y')"])).not.toContain("{ parse } = require('./a.cjs')");
  });
});

describe('what a merger must not write', () => {
  const written = (files) =>
    (propose(files, { compiler: false }).changes ?? [])
      .map(({ path, text }) => `--- ${path}\n${text}`)
      .join('');
  const typed = (name, value) => `function ${name}(text: string): string[] {\n${body(value)}}\n`;
  const pair = (extension, file) => ({
    [`x.${extension}`]: file('parseTags'),
    [`y.${extension}`]: file('parseRoles'),
  });
  const twins = (head) =>
    pair('js', (name) => `${head}${cjs('split')}export const ${name} = (text) => [one, split(text)];\n`);
  const yargs = "const argv = require('yargs').coerce((text) => parse(text)).argv;\n";
  const noisy = 'log();\nexport const one = 1, two = 2;\n';

  it.each([
    [
      'its `require` below one that runs the code',
      pair('cjs', (name) => `const argv = require('yargs').coerce(${name}).argv;\n${cjs(name)}`),
      /argv;\nconst/,
    ],
    [
      'its name into a `require` below one that runs the code',
      {
        'a.cjs': `${cjs('parse')}module.exports = { parse, one: 1 };\n`,
        'b.cjs': `${yargs}const { one } = require('./a.cjs');\n${cjs('parse')}`,
      },
      /argv;[^]*parse \}/,
    ],
    [
      'an `import` for a `require`',
      pair('js', (name) => `const shout = require('shout');\n${esm(name, 'shout(word)')}`),
      /import \* as shout/,
    ],
    ...['Options', 'type Options'].map((name) => [
      `an import of a module that \`{ ${name} }\` did not load`,
      {
        'server.ts': `listen();\nexport type Options = {};\nexport ${typed('parse')}`,
        'b.ts': `import { ${name} } from './server.js';\n${typed('parse')}export const run = (_: Options) => parse('');\n`,
      },
      /parse \} from '.\/server/,
    ]),
    [
      'its import last, where an earlier one is left with only types',
      {
        ...pair(
          'ts',
          (name) =>
            `import { one, One } from './a.js';\nimport { two } from './b.js';\nexport const both: One = two;\nexport ${typed(name, 'word + one')}`,
        ),
        'a.ts': noisy,
        'b.ts': noisy,
      },
      /b\.js';\nimport/,
    ],
    [
      'an import of an export that a spread may replace',
      {
        'a.cjs': `${cjs('parse')}module.exports = { parse, ...overrides };\n`,
        'b.cjs': `${cjs('parse')}exports.run = (text) => parse(text);\n`,
      },
      /require\('.\/a.cjs/,
    ],
    [
      'an export beside `export *`',
      {
        ...twins("import { one } from './utils.js';\n"),
        'utils.js': "export * from './text.js';\nexport const one = 1;\n",
      },
      /--- utils/,
    ],
    [
      'a `require` without a name that its rest element leaves out',
      pair(
        'cjs',
        (name) =>
          `const { mark, ...others } = require('./m.cjs');\nexports.others = others;\n${cjs(name, 'mark(word)')}`,
      ),
      /\{ \.\.\.others/,
    ],
    [
      'an import of a value that its module assigns again',
      {
        ...pair('cjs', (name) => `const { conn } = require('./db.cjs');\n${cjs(name, 'word + conn')}`),
        'db.cjs': "module.exports = { conn: null, connect() { module.exports.conn = 'open'; } };\n",
      },
      /--- (?![xy]\.cjs)\S+\nconst \{ conn/,
    ],
    [
      'a file that a framework would run',
      pair('js', (name) => `${cjs('middleware')}export const ${name} = (text) => middleware(text);\n`),
      /--- middleware/,
    ],
    [
      'an import of a file in place of the folder of that name',
      {
        ...pair('cjs', (name) => `const mark = require('./mark/');\n${cjs(name, 'mark(word)')}`),
        'mark.js': '',
        'mark/index.js': '',
      },
      /'\.\/mark'/,
    ],
    [
      'a `require` that the next line would call',
      pair('cjs', (name) => `(function () {})()\n${cjs(name)}exports.run = ${name}\n`.replaceAll(';', '')),
      /require.*[^;\n]\n+\(/,
    ],
    [
      'an import of what is assigned to `exports` itself',
      {
        'a.cjs': `${cjs('parse')}exports = { parse };\n`,
        'b.cjs': `${cjs('parse')}exports.run = (text) => parse(text);\n`,
      },
      /require\('.\/a.cjs/,
    ],
    ['a file that hides a folder', { ...twins(''), 'split/index.jsx': '' }, /--- split\.js/],
    [
      "`<>` without Preact's `Fragment`",
      pair('jsx', (name) => `import { h, Fragment } from 'preact';\n${esm(name, '<>{word}</>')}`),
      /import \{ h \}/,
    ],
    [
      'a call that gives a value in place of one that gave none',
      {
        'a.js': `${esm('collect', 'log(word)')}${cjs('remember', 'log(word)').replace('  return words;\n', '')}export const run = (text) => remember(text);\n`,
      },
      /=> collect\(/,
    ],
  ])('%s', (_, files, fault) => {
    const text = written(files);
    expect(text).not.toBe('');
    expect(text).not.toMatch(fault);
  });

  it.each([
    ['class TagError extends Error {}', 'class RoleError extends Error {}'],
    ['enum Level { Low, High }', 'enum Level { High, Low }'],
    ['class Box { constructor(public tag = 1) {} }', 'class Box { constructor(public role = 1) {} }'],
  ])('`%s` in place of `%s`', (...declarations) => {
    const copies = declarations.map((declaration, index) =>
      `export ${typed(`parse${index}`, `log(${declaration.split(' ')[1]})`)}`.replace(
        '{\n',
        `{\n  ${declaration}\n`,
      ),
    );
    const after = written({ 'a.ts': copies.join('') }) || copies.join('');
    for (const declaration of declarations) expect(after).toContain(declaration);
  });
});
