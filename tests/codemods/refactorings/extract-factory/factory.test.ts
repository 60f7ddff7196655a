import { expect, test } from 'vitest';
import { extractFactory } from '../../../../codemods/refactorings/extract-factory/index.js';
import { candidatesIn, refactor } from '../../../support/candidates.js';
import { isSettledAt } from '../../../../codemods/engine/react/captures.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';
import { code, parsed } from '../../../support/codemod.js';

const counter = (above, below, start = '0') => code`
  export function createCounter(step) {
    ${above}
    let total = ${start};
    function advance() {
      return (total += step);
    }
    ${below}
    return { advance };
  }`;

test.each([
  ['the code that stays reads the variable', counter('', 'log(() => total);')],
  ['an input changes later', counter('', 'step = 2;')],
  ['a function is handed on above its state', counter('later(advance);', '')],
  [
    'a function that is declared further down is called above it',
    counter('begin();', 'function begin() { later(advance); }').replace(
      'return { advance',
      'return { begin, advance',
    ),
  ],
  ['the state starts with a call', counter('', '', 'load()')],
])('there is no smaller factory where %s', (_, text) => {
  expect(candidatesIn(extractFactory, text).candidates).toEqual([]);
});

test.each([
  ['markup needs an `h` that it does not name', 'const h = step;', 'const row = () => <b>{total++}</b>;'],
  ['it would hand back an assertion function', '', 'function row(a: unknown): asserts a { total++; }'],
])('there is no smaller factory where %s', (_, above, below) => {
  const text = counter(above, below).replace('return { advance', 'return { row, advance');
  expect(candidatesIn(extractFactory, text, { path: 'a.tsx', typed: false }).candidates).toEqual([]);
});

test('the call waits for a value that is declared below the state', () => {
  const before = code`
    export function createMailer(options: { size: number }) {
      let letterQueue: string[] = [];
      const size: number = options.size * 2;
      const post = (letter: string): void => {
        letterQueue = [...letterQueue, letter].slice(-size);
      };
      return { post, size };
    }`;
  expect(refactor(extractFactory, before, { path: 'a.ts', typed: false })).toMatchInlineSnapshot(`
    "function createLetterQueue(size: number) {
      let letterQueue: string[] = [];
      const post = (letter: string): void => {
        letterQueue = [...letterQueue, letter].slice(-size);
      };

      return post;
    }

    export function createMailer(options: { size: number }) {
      const size: number = options.size * 2;
      const post = createLetterQueue(size);
      return { post, size };
    }
    "
  `);
});

test('an input is not settled in a callback that may run before it is assigned', () => {
  const text = (call) => code`
    let server;
    ${call}function () {
      let total = 0;
      function advance() {
        return (total += server.step);
      }
      return { advance };
    });`;
  const isSettled = (call) => {
    const source = parsed('a.js', text(call));
    const { identifier, resolved } = scopesOf(source).references.findLast(
      (use) => use.identifier.name === 'server',
    );
    return isSettledAt(source, resolved, identifier);
  };
  expect([isSettled('server = listen('), isSettled('server = open(); listen(')]).toEqual([false, true]);
});

test('a classic script that keeps to `var` can still be loaded twice', () => {
  const text = counter('', '').replace(
    'export function createCounter(step)',
    'var createCounter = (step) =>',
  );
  expect(refactor(extractFactory, text)).toMatch(/^var create\w+ = \(step\) =>/);
});
