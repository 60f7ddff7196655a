import { Distance } from './distance.js';
import type { Forest, Run } from './forest.js';
import type { Match } from './grow.js';
import { Column, Word, WORD_KIND } from './layout.js';

/** A statement adds nothing once its shape has stood this often. */
const REPEATS = 2;

/** True for a table of data, and for one statement repeated with other values, which is a table too. */
export function isTable(forest: Forest, run: Run, minimumTokens: number): boolean {
  const seen = new Map<number, number>();
  let logic = 0;
  for (let unit = run.first, end = forest.after(run.last); unit < end; unit++) {
    const shape = forest.get(unit, Column.shape);
    const count = (seen.get(shape) ?? 0) + 1;
    seen.set(shape, count);
    if (count <= REPEATS) logic += forest.get(unit, Column.logic);
  }
  return logic < minimumTokens * 0.8 || logic < forest.tokens(run.first, run.last) * 0.25;
}

/** True when the two runs have one shape, but speak of other things or pass their variables around differently. */
export function isCoincidence(forest: Forest, match: Match): boolean {
  const [same, replaced, renamed] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const [leftVariables, rightVariables] = [new Set<number>(), new Set<number>()];
  const distance = new Distance(forest, (left, right) => {
    const kind = left & WORD_KIND;
    if (kind === Word.name) (left === right ? same : replaced).add((left << 16) | right);
    if (kind !== Word.variable) return;
    renamed.add((left << 16) | right);
    leftVariables.add(left);
    rightVariables.add(right);
  });
  for (const step of match.steps) distance.between(step.left, step.right);
  const variables = Math.min(leftVariables.size, rightVariables.size);
  return replaced.size > Math.max(1, same.size / 2) || renamed.size > variables * 1.5 + 1;
}
