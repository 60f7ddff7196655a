import { expect, test } from 'vitest';
import { whyNotUsable, withNames } from '../../../src/llm/assist/names.js';

test.each([
  ['two words', 'old', 'not a valid identifier'],
  ['a=1', 'old', 'not a valid identifier'],
  ['delete', 'old', 'not a valid identifier'],
  ['static', 'old', 'not a valid identifier'],
  ['taken', 'old', 'already in use'],
  ['toString', 'old', 'meaning of its own'],
  ['then', 'old', 'meaning of its own'],
  ['newFunction_10', 'old', 'does not say'],
  ['loadUser', 'useOld', 'must start with "use"'],
  ['useUser', 'old', 'look like a hook'],
  ['loadUser', '_old', 'underscore'],
  ['row', 'Old', 'capital first letter'],
  ['limit', 'OLD_NAME', 'UPPER_CASE'],
])('%j cannot replace %s', (name, old, why) => {
  expect(whyNotUsable(name, old, new Set(['taken']))).toContain(why);
});

test.each([
  ['userName', 'old'],
  ['useUser', 'useOld'],
  ['_loadUser', '_old'],
])('%j can replace %s', (name, old) => {
  expect(whyNotUsable(name, old, new Set())).toBeUndefined();
});

test('renaming goes by identifier, in every changed file', () => {
  const text = (a, b) =>
    `// é step\nconst ${a}: number = 1;\nclass A { #${b}() { return { ${a}, s: 'step', steps: this.#${b}() }; } }`;
  const fix = {
    changes: [
      { path: 'a.ts', text: text('step', 'part') },
      { path: 'b.js', text: "import { step } from './a.js';" },
    ],
    names: [{ name: '#part', kind: 'function', weak: true }],
    sharedMethod: 'step',
  };
  expect(withNames(fix, new Map(Object.entries({ step: 'total', part: 'sumUp' })))).toEqual({
    changes: [
      { path: 'a.ts', text: text('total', 'sumUp') },
      { path: 'b.js', text: "import { total } from './a.js';" },
    ],
    names: [{ name: '#sumUp', kind: 'function', weak: false }],
    sharedMethod: 'total',
  });
});
