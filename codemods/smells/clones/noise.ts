import { Distance } from './distance.js';
import { NONE, type Forest, type Run } from './forest.js';
import type { Match } from './grow.js';
import { Column, Flag, mix, Word, WORD_KIND } from './layout.js';

/** Once its shape has stood this often, a statement counts only if it was copied word for word. */
const REPEATS = 2;
const WRAPPER_TOKENS = 30;
/** Code, as against data, makes up this share of the token limit and of the copy. */
const LEAST_LOGIC = { ofLimit: 0.8, ofCopy: 0.4 };
/** One variable answers to so many of the other copy's, on average. */
const MOST_COUNTERPARTS = 1.5;

/** `locales/pt-BR.ts` or `i18n/de/errors.js`. */
const TRANSLATION =
  /(^|\/)(_?locales?|i18n|l10n|langs?|languages|translations?)\/(.*\/)?(?!(api|app|cli|dev|env|get|lib|log|map|set|src|url|use|db|fs|io|ui)[./])[a-z]{2,3}([-_][A-Za-z\d]{2,4}){0,2}[./]/;

/** Each language repeats the others' structure, and its translators change it on their own. */
export function isTranslation(path: string): boolean {
  return TRANSLATION.test(path);
}

function wordingOf(forest: Forest, unit: number): number {
  let hash = forest.get(unit, Column.shape);
  for (const word of forest.words.subarray(forest.wordStart(unit), forest.wordStart(unit + 1))) {
    if ((word & WORD_KIND) !== Word.variable) hash = mix(hash, word);
  }
  return hash;
}

/** The one short statement of a function, as in a row of functions that each pass other values to a shared one. */
function isInWrapper(forest: Forest, unit: number): boolean {
  const parent = forest.parent(unit);
  if (parent === NONE || !forest.is(parent, Flag.block)) return false;
  return forest.get(parent, Column.size) === 2 && forest.tokens(unit) < WRAPPER_TOKENS;
}

function unitsOf(forest: Forest, { first, last }: Run): number[] {
  return Array.from({ length: forest.after(last) - first }, (_, index) => first + index);
}

/** True for a table of data, and for one statement repeated with other values, which is a table too. */
export function isTable(forest: Forest, { left, right }: Match, minimumTokens: number): boolean {
  const shapes = new Map<number, number>();
  let wordings: Set<number> | undefined;
  let logic = 0;
  for (const unit of unitsOf(forest, right)) {
    const shape = forest.get(unit, Column.shape);
    const count = (shapes.get(shape) ?? 0) + 1;
    shapes.set(shape, count);
    const isRoutine = count > REPEATS || isInWrapper(forest, unit);
    if (isRoutine) wordings ??= new Set(unitsOf(forest, left).map((other) => wordingOf(forest, other)));
    if (!isRoutine || wordings?.delete(wordingOf(forest, unit))) logic += forest.get(unit, Column.logic);
  }
  return (
    logic < minimumTokens * LEAST_LOGIC.ofLimit ||
    logic < forest.tokens(right.first, right.last) * LEAST_LOGIC.ofCopy
  );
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
  return replaced.size > Math.max(1, same.size / 2) || renamed.size > variables * MOST_COUNTERPARTS + 1;
}
