import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import parser from '@typescript-eslint/parser';
import { Linter } from 'eslint';
import { describe, expect, it } from 'vitest';
import { isFunction } from '../../../codemods/syntax/ast.js';
import {
  cognitiveComplexity,
  countBooleanOperators,
  measureFunction,
  nestingDepth,
} from '../../../codemods/smells/metrics/index.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { code, parsed } from '../../support/codemod.js';
import { REPOSITORY } from '../../support/project.js';

const bodyOf = (text) => parsed('a.jsx', `function f() { ${text} }`).program.body[0].body.body;

describe('cognitive complexity', () => {
  it.each([
    ['if (a) {} else if (b) {} else {}', 3],
    ['if (a) {} else if (b) { if (c) {} } else { if (d) {} }', 7],
    ['for (; a ? 1 : 2; ) { if (b) {} }', 4],
    ['do { while (a) {} } while (b)', 3],
    ['switch (a) { case 1: if (b) {} case 2: default: }', 3],
    ['try { if (a) {} } catch { if (b) {} } finally { if (c) {} }', 5],
    ['outer: for (;;) { continue outer; break outer; break; }', 3],
    ['x = a ? (b ? 1 : 2) : c', 3],
    ['x = (a ? 1 : 2) ? b : c', 2],
    ['x = a && b && c', 1],
    ['x = a || b; y = a ?? b; z ||= 1', 0],
    ['x = a && b || c && d', 2],
    ['x = a && (b || c) && d', 2],
    ['x = a && !(b && c)', 2],
    ['return <a>{a && b && <b />}</a>', 0],
    ['return <a>{(a || b) && <b />}</a>', 1],
    ['return <a>{a && (b ? 1 : 2)}</a>', 2],
    ['if (a) { each(() => { if (b) { if (c) {} } }) }', 1],
  ])('of %s is %i', (text, expected) => {
    expect(cognitiveComplexity(bodyOf(text))).toBe(expected);
  });

  it('charges for the nesting that the statements stand in', () => {
    expect(cognitiveComplexity(bodyOf('if (a && b) {} else {}'), 2)).toBe(5);
  });
});

it('counts operators through ! but not into calls or comparisons', () => {
  const [{ test }] = bodyOf('if (a && !(b || (c ?? d)) && f(x || y) && (p || q) === r) {}');
  expect(countBooleanOperators(test)).toBe(5);
});

const CORNERS = code`
  class A {
    @logged
    @traced()
    method(this: A, { a = 1 } = {}) {
      /* one */ /* two */
      /* a block
         comment */ call(); // and code

      /* ends
         here */ // and another
      const text = \`
        // not a comment

      \`;
      a ||= text?.[0]?.();
      if (a) for (;;) try { switch (a) { case 1: while (a) {} } } catch {} else if (b) {}
      if (a) { class B { static { try {} finally {} } } }
    }
    get
      size() { return 1 }
  }
  const o = { [
    key
  ]() {}, plain:
    function () {} };
`;

describe('agreement with ESLint', () => {
  const folder = join(REPOSITORY, 'src/project/scan');
  const samples = [
    ['corner cases', CORNERS],
    ['corner cases with CRLF', CORNERS.replaceAll('\n', '\r\n')],
    ...readdirSync(folder)
      .slice(0, 6)
      .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  ];
  const rules = {
    'max-lines-per-function': [2, { max: 0, skipBlankLines: true, skipComments: true, IIFEs: true }],
    complexity: [2, 0],
    'max-depth': [2, 0],
  };

  it.each(samples)('on %s', (_, text) => {
    const messages = new Linter().verify(text, { languageOptions: { parser }, rules });
    const numbers = (rule) =>
      messages
        .filter(({ ruleId, message }) => ruleId === rule && !/^Class (field|static)/.test(message))
        .map(({ message }) => Number(/(\d+)\)?\. Maximum/.exec(message)[1]))
        .sort();
    const source = parsed('a.ts', text);
    const functions = [];
    walk(source.program, (node) => void (isFunction(node) && functions.push(node)));
    const metrics = functions.map((fn) => measureFunction(source, fn));

    expect(metrics.map(({ lines }) => lines).sort()).toEqual(numbers('max-lines-per-function'));
    expect(metrics.map(({ cyclomatic }) => cyclomatic).sort()).toEqual(numbers('complexity'));
    expect(Math.max(0, ...functions.map((fn) => nestingDepth([fn.body])))).toBe(
      Math.max(0, ...numbers('max-depth')),
    );
  });
});
