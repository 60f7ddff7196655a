import { expect, test } from 'vitest';
import { outcomesFor } from './support.js';

const NEST = 'for (const row of rows) {\n      if (row) save(row);\n    }';
const textsFor = (body, path = 'a.js') =>
  [false, true]
    .flatMap((inPlaceOnly) => [
      ...outcomesFor(`function run(a, b, user) {\n  ${body}\n}\n`, { path, inPlaceOnly }),
    ])
    .flatMap(({ changes = [] }) => changes.map(({ text }) => text))
    .join('\n');

test('a result is not read before a disposal', () => {
  const withKind = (kind) =>
    textsFor(
      `if (a) {\n    ${kind} lock = take();\n    log(lock);\n  } else {\n    ${NEST}\n  }\n  return state;`,
    );
  expect(withKind('const')).toMatch(/log\(lock\);\s+return/);
  expect(withKind('using')).not.toMatch(/log\(lock\);\s+return/);
});

test.each([
  ['a === /* === */ 1', 'a !== /* === */ 1'],
  ['a /* === */ === 1', 'a /* === */ !== 1'],
])('the operator of %s is negated, and not the comment', (before, after) => {
  expect(textsFor(`if (${before}) {\n    ${NEST}\n  }`)).toContain(after);
});

test('a name does not run into the keyword before it', () => {
  const texts = textsFor('return!user.active && !user.verified && !user.paid && !user.admin && b ? 1 : 2;');
  expect(texts).toMatch(/return is\w+ /);
  expect(texts).not.toMatch(/return\w/);
});

test('a function under a cast keeps the name of its variable', () => {
  const withValue = (value) =>
    textsFor(
      `for (const r of a) {\n    for (const s of r) {\n      if (s) {\n        b = ${value} as Fn;\n      } else {\n        b = a;\n      }\n    }\n  }`,
      'a.ts',
    );
  expect(withValue('user')).toContain('b = s ?');
  expect(withValue('(() => 1)')).not.toContain('b = s ?');
});
