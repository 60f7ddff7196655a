import { expect, it } from 'vitest';
import { code } from '../../../support/codemod.js';
import { merged, propose } from './support.js';

// An argument is read at the call, so a value that may change before the copy reads it must not become one.

const collect = (text, value) => code`
  const words = [];
  for (const part of String(${text}).split(',')) {
    const word = part.trim().toLowerCase();
    if (word !== '' && !words.includes(word)) {
      words.push(word + ${value});
    }
  }
  return words.sort();
`;

it('gives each list of one copy a parameter, where the other copy has equal numbers', () => {
  const tally = (name, empty) => code`
    export function ${name}(rows, merge) {
      let added = ${empty};
      let removed = ${empty};
      for (const row of rows) {
        if (row.kind === 'add') added = merge(added, row);
        if (row.kind === 'remove') removed = merge(removed, row);
      }
      return { added, removed, total: rows.length };
    }
  `;
  const call = "m.listChanges([{ kind: 'add' }], (list, row) => (list.push(row), list))";
  expect(merged(tally('countChanges', '0') + tally('listChanges', '[]'), [call])).toContain('[], []');
});

it.each([
  ['a field’s initialiser', 'class Form { readonly check = this.nameCheck();'],
  [
    'a base class',
    'class Base { check: any; constructor() { this.check = (this as any).nameCheck(); } }\nclass Form extends Base {',
  ],
])('reads a field late in a closure that %s has made', (_, head) => {
  const method = (name) =>
    `${name}Check() {\nreturn (text: string) => {\n${collect('text', `this.${name}`)}};\n}\n`;
  const fields = "private readonly name: string = 'n';\nprivate readonly bio: string = 'b';\n";
  const text = `${head}\n${fields}${method('name')}${method('bio')}}\nexport { Form };\n`;
  expect(merged({ 'a.ts': text }, ["new m.Form().check('a')"])).toContain('word + this[');
});

it('reads a read-only field late if its class never sets it', () => {
  const method = (name, field) =>
    `${name}(text: string) {\nthis.save();\n${collect('text', `this.${field}`)}}\n`;
  const text = code`
    class Model { save() { Object.assign(this, { updatedAt: 42, deletedAt: 43 }); } }
    export class Post extends Model {
      declare readonly updatedAt: number;
      declare readonly deletedAt: number;
      ${method('touch', 'updatedAt')}${method('bin', 'deletedAt')}
    }
  `;
  expect(merged({ 'a.ts': text }, ["new m.Post().touch('a')"])).toContain('word + this[');
});

it('passes the variable of a classic script only if it is a constant', () => {
  const show = (name) => `function ${name}Text(load) {\n${collect('load()', name)}}\n`;
  const textWith = (kind) =>
    propose({ 'a.js': `${kind} user = 1;\n${kind} team = 2;\n${show('user')}${show('team')}` }).changes[0]
      .text;
  expect(textWith('const')).toContain('(user, load)');
  expect(textWith('let')).toContain('(load, () => user)');
});

const parser = (name, value) => `export const ${name} = (text) => {\n${collect('text', `(${value})`)}};\n`;
const textOf = (files) =>
  propose(files)
    .changes.map(({ text }) => text)
    .join('');

it.each(["typeof X !== 'undefined'", "'X' in globalThis", 'globalThis.X'])(
  'reads a global late that the code looks for with `%s`',
  (test) => {
    const value = (name) => `${test} ? X.name : 0`.replaceAll('X', name);
    const text = parser('parseHalf', value('Float16Array')) + parser('parseFull', value('Float32Array'));
    expect(textOf({ 'a.js': text })).not.toMatch(/, Float16Array\b/);
  },
);

it('leaves a name under its `typeof`, also behind a cast', () => {
  const file = (name, global) =>
    `declare const ${global}: object;\n${parser(name, `typeof (${global} as unknown)`)}`
      .replace('(text)', '(text: string)')
      .replace('words =', 'words: string[] =');
  const text = file('parseChrome', 'chrome') + file('parseBrowser', 'browser');
  expect(textOf({ 'a.ts': text })).toContain('() => typeof (chrome as unknown)');
});

it.each(["Array.from(['a'], parseTags)", 'new Promise(() => parseTags())', 'parseTags`a`'])(
  'reads a constant late that `%s` comes before',
  (call) => {
    const copies = parser('parseTags', 'text.tag && TAG') + parser('parseRoles', 'text.tag && ROLE');
    expect(textOf({ 'a.js': `${copies}${call};\nconst TAG = 1, ROLE = 2;\n` })).toContain('() => TAG');
  },
);

it('reads a parameter late in the default of an earlier one', () => {
  const late = (value) => collect('text', '0').replace('word + 0', `() => ${value}`);
  const text = code`
    export function parseTags(text, tags = (() => { ${late('end')} })(), end = 1) {}
    export function parseRoles(text) { ${late('4')} }
  `;
  expect(textOf({ 'a.js': text })).not.toMatch(/[(,] ?end[,)]/);
});

it('reads a parameter late that sloppy code assigns through `arguments`', () => {
  const copy = (name, value) =>
    `function ${name}(lines, end) {\nconst reset = () => (arguments[1] = 5);\nreturn lines.map(() => {\n${collect('reset()', value)}});\n}\n`;
  expect(textOf({ 'a.cjs': copy('parseTags', 'end') + copy('parseRoles', '3') })).not.toMatch(
    /\w\(end, reset/,
  );
});
