import { expect, test } from 'vitest';
import { extractChosen } from '../../../codemods/refactorings/extract-function/chosen.js';
import { linesOfRange } from '../../../codemods/refactorings/extract-function/regions.js';
import { mergeChosen } from '../../../codemods/refactorings/merge-chosen.js';
import { isFunction, rangeOf } from '../../../codemods/syntax/ast.js';
import { applyEdits } from '../../../codemods/syntax/edit/edits.js';
import { removalRange, withComments } from '../../../codemods/syntax/edit/trivia.js';
import { textOf } from '../../../codemods/syntax/source.js';
import { nodesOf } from '../../../codemods/syntax/walk.js';
import { contextFor, parsed } from '../../support/codemod.js';
import { generateProgram } from './programs.js';
import { Random } from './random.js';
import { traceOf } from './trace.js';

/** Few generated copies differ in little enough to merge. */
const PROGRAMS = 3 * Number(process.env.PROGRAMS ?? 50);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const PATH = 'orders.cjs';

const oneOf = (random, items) => items[random.between(0, items.length - 1)];

function bodiesOf(source) {
  return nodesOf(source)
    .filter((node) => isFunction(node) && node.params.map(({ name }) => name).join() === 'order,limit')
    .map(({ body }) => body);
}

/** Two copies, one of which lacks a statement, and the choice of both up to their last statements. */
function nearCopies(seed) {
  const [random, whole] = [new Random(seed), parsed(PATH, generateProgram('duplicate_code', seed))];
  const bodies = bodiesOf(whole);
  const counts = bodies.map(({ body }) => body.length);
  const { range } = oneOf(random, bodies);
  const removable = nodesOf(whole).filter(
    (node) =>
      /^(Expression|If)Statement$/.test(node.type) &&
      node.parent.type === 'BlockStatement' &&
      node.range[0] > range[0] &&
      node.range[1] < range[1] &&
      textOf(whole, node).split('\n').length <= 3,
  );
  const dropped = oneOf(random, removable);
  const edits = dropped ? [{ range: removalRange(whole, withComments(whole, dropped.range)), text: '' }] : [];
  const source = parsed(PATH, applyEdits(whole.text, edits));
  const chosen = bodiesOf(source).map(({ body }, index) => {
    const run = body.slice(1 + counts[index] - Math.min(...counts), -1);
    return { lines: linesOfRange(source, rangeOf(run)), name: 'sharedStep' };
  });
  return { text: source.text, fix: mergeChosen(PATH, chosen, contextFor({ [PATH]: source.text })) };
}

function oneExpression(seed) {
  const source = parsed(PATH, generateProgram('long_method', seed));
  const kinds = /^(Binary|Call|Conditional|Logical|Unary|Object|Array)Expression$/;
  const node = oneOf(
    new Random(seed),
    nodesOf(source).filter(({ type }) => kinds.test(type)),
  );
  const chosen = { lines: linesOfRange(source, node.range), expression: textOf(source, node), name: 'part' };
  return { text: source.text, fix: extractChosen(PATH, [chosen], contextFor({ [PATH]: source.text })) };
}

test.each([
  ['near copies', nearCopies, 0.03],
  ['one expression', oneExpression, 0.8],
])(
  'choosing %s keeps what generated programs do',
  { timeout: 120_000 + 1000 * PROGRAMS },
  async (_, choose, least) => {
    let refactored = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      const { text, fix } = choose(seed);
      if (fix.kind !== 'fix') continue;
      const [{ text: after }] = fix.changes;
      expect(await traceOf(after), `seed ${seed}\n\n${text}\n// became\n\n${after}`).toEqual(
        await traceOf(text),
      );
      refactored++;
    }
    expect(refactored / PROGRAMS).toBeGreaterThanOrEqual(least);
  },
);
