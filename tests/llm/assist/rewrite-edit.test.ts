import { expect, test } from 'vitest';
import { findClones, fingerprint } from '../../../codemods/smells/clones/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { applyRewrite } from '../../../src/llm/assist/rewrite-edit.js';
import { findTarget } from '../../../src/llm/assist/target.js';
import { code, contextFor, limits, parsed } from '../../support/codemod.js';
import { totalFunction } from '../../support/samples.js';

const thresholds = limits({ complex_conditional: { boolean_operators: 1 } });

function targetOf(text, path = 'a.ts') {
  const [finding] = detectSmells(parsed(path, text), thresholds).filter(
    ({ severity }) => severity !== 'suggestion',
  );
  return findTarget(finding, contextFor({ [path]: text }, thresholds));
}
const rewrite = (text, body, ...helpers) =>
  applyRewrite(targetOf(text), 'complex_conditional', { bodies: [body].flat(), helpers }).changes[0].text;

const SUBJECT = code`
  import { rm } from 'node:fs';
  export function open(user) {
    // Guests stay out.
    if (user.a && user.b && user.c) return require('./door.js');
  }
`;
const body = (statement) => `{\n  // Guests stay out.\n  ${statement}\n}`;

test('helpers go beside the function, at its indentation and with its line ends', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const before = code`
    function factory() {
      return { ok: (u) => (u.a && u.b && u.c ? 1 : 0) };
    }
  `;
  const helper = 'function isReady(u) {\n  return u.a && `x\ny`;\n}';
  expect(rewrite(crlf(before), '{\n    return isReady(u);\n  }', helper)).toBe(
    crlf(code`
      function factory() {
        function isReady(u) {
          return u.a && \`x
      y\`;
        }

        return { ok: (u) => {
          return isReady(u);
        } };
      }
    `),
  );
});

test('a helper of a method follows the class', () => {
  const before = 'class Door {\n  open(u) {\n    if (u.a && u.b && u.c) return 1;\n  }\n} // end\n';
  expect(rewrite(before, '{ return isReady(u); }', 'function isReady(u) {}')).toBe(
    'class Door {\n  open(u) { return isReady(u); }\n} // end\n\nfunction isReady(u) {}\n',
  );
});

test.each([
  [[body('return (;')], 'does not parse'],
  [[`${body('')}\nopen(); {}`], 'one block'],
  [[`: any ${body('')}`], 'one block'],
  [[[body(''), body('')]], 'exactly 1'],
  [[body(''), 'export function isReady() {}'], 'one function declaration'],
  [[body(''), 'function isReady() {}\nisReady();'], 'one function declaration'],
  [[body(''), 'function rm() {}'], 'already in use'],
  [[body(''), 'function helper1() {}'], 'does not say what'],
  [[body('rm(user);')], 'did not use rm'],
  [[body(''), 'function isReady() { return process.env; }'], 'did not use process'],
  [[body("require('./other.js');")], "did not use require('./other.js')"],
  [[body("import('./other.js');")], "did not use import('./other.js')"],
  [['{ return user; }'], 'Guests stay out'],
  [[body('// eslint-disable-next-line')], 'turns off'],
  [[body('return user as string;')], 'no cast'],
])('%j is sent back', (answer, message) => {
  expect(() => rewrite(SUBJECT, ...answer)).toThrow(message);
});

test('what the old code used, and plain built-ins, stay within reach', () => {
  expect(rewrite(SUBJECT, body("return Boolean(user) && require('./door.js');"))).toContain('Boolean(user)');
});

test('the copies of a clone are rewritten together, unless they are in different files', () => {
  const cloneIn = (files) => {
    const prints = Object.entries(files).map(([path, text]) => fingerprint(parsed(path, text), thresholds));
    return findTarget(findClones(prints, thresholds)[0], contextFor(files));
  };
  const [cart, quote] = [totalFunction('cart'), totalFunction('quote')];
  const body = '{ return priceOf(items, rate); }';
  const answer = { bodies: [body, body], helpers: ['function priceOf(items, rate) {}'] };
  expect(applyRewrite(cloneIn({ 'a.js': cart + quote }), 'duplicate_code', answer)).toMatchObject({
    sharedMethod: 'priceOf',
    changes: [
      {
        text: `export function cart(items, rate) ${body}\nexport function quote(items, rate) ${body}\n\n${answer.helpers[0]}\n`,
      },
    ],
  });
  expect(cloneIn({ 'a.js': cart, 'b.js': quote })).toBeUndefined();
});

test('code outside any function is not rewritten', () => {
  expect(targetOf('if (a && b && c) run();\n')).toBeUndefined();
});
