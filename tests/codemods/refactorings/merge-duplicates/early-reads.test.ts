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
