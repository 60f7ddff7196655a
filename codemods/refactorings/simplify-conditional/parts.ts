import type { Node } from '../../syntax/ast.js';
import type { Source } from '../../syntax/source.js';
import { isClumsy, join, named, negate, operatorsIn, type Group, type Term } from './condition/terms.js';
import { claimOfTerm, meaningOf, objectOpenedBy } from '../../engine/naming/condition-meaning.js';
import { pathsIn } from '../../engine/naming/condition.js';
import { CONFIDENCE, doubted } from '../../engine/naming/confidence.js';
import { confidenceOf, purposeOfCondition, type Purpose } from '../../engine/naming/condition-purpose.js';

/** A piece of a condition that can be given a name. */
export interface Part {
  /** What the name stands for. */
  readonly value: Term;
  readonly words: readonly string[];
  /** How likely a maintainer is to keep those words. */
  readonly confidence: number;
  /** Whether they say what the condition is for, and not what it asks. */
  readonly isPurpose?: boolean;
  /** True when nothing in the condition is evaluated before it. */
  readonly isFirst: boolean;
  /** The whole condition, with `text` in the part's place. */
  rest(text: string): Term;
}

type Rebuild = (replacement: Term) => Term;

const PLACEHOLDER: Purpose = { words: ['should', 'proceed'], isVague: true };

/** Longer conditions are named whole or by the author's own groups, which keeps the search small. */
const MOST_TERMS_FOR_RUNS = 16;

const bare = (group: Group): Group => ({ ...group, negated: false, before: [], after: [] });

/** `isArbitrary` is for terms that belong no more with each other than with their neighbours. */
function partFor(group: Group, isFirst: boolean, rebuild: Rebuild, isArbitrary = false): Part[] {
  const opposite = negate(bare(group));
  const readings = [bare(group), ...(opposite.kind === 'group' && !isClumsy(opposite) ? [opposite] : [])];
  return readings.flatMap((value, index) => {
    const meaning = meaningOf(value);
    if (!meaning) return [];
    const negated = group.negated !== index > 0;
    const rest = (text: string): Term =>
      rebuild({ ...named(text), negated, before: group.before, after: group.after });
    const words = [...meaning.verb.split(' '), ...meaning.words];
    const confidence = doubted(meaning.confidence, {
      isVague: isArbitrary && meaning.confidence < CONFIDENCE.stated,
    });
    return [{ value, words, confidence, isFirst, rest }];
  });
}

function shareSubject(terms: readonly Term[]): boolean {
  const [first = [], ...others] = terms.map(pathsIn);
  return first.some((path) => path !== 'this' && others.every((paths) => paths.includes(path)));
}

/** Whether two neighbours compare one value with two members of a list, which should not be parted. */
export function areOfOneList(left: Term | undefined, right: Term | undefined): boolean {
  const [first, second] = [left && claimOfTerm(left), right && claimOfTerm(right)];
  return first?.kind === 'value' && second?.kind === 'value' && first.about === second.about;
}

function isTypeCheck(term: Term): boolean {
  const claim = claimOfTerm(term);
  return (claim !== undefined && objectOpenedBy(claim) !== undefined) || claim?.kind === 'type';
}

/** Whether the terms after `end` only finish the description of one value's shape. */
function leavesShapeUnfinished(terms: readonly Term[], end: number): boolean {
  const rest = terms.slice(end);
  return rest.length > 0 && rest.every(isTypeCheck) && shareSubject(terms);
}

function runsIn(group: Group, isFirst: boolean, rebuild: Rebuild): Part[] {
  const { terms, operator } = group;
  const edges = [...terms.keys(), terms.length].filter((at) => !areOfOneList(terms[at - 1], terms[at]));
  const pairs = edges.flatMap((start) => edges.map((end) => [start, end] as const));
  return pairs
    .filter(([start, end]) => end - start > 1 && end - start < terms.length)
    .flatMap(([start, end]) => {
      const run = join(operator, terms.slice(start, end));
      const put: Rebuild = (term) => rebuild({ ...group, terms: terms.toSpliced(start, end - start, term) });
      const widened = [terms.slice(Math.max(0, start - 1), end), terms.slice(start, end + 1)];
      const isArbitrary =
        !shareSubject(terms.slice(start, end)) ||
        widened.some((wider) => wider.length > end - start && shareSubject(wider));
      const parts = run.kind === 'group' ? partFor(run, isFirst && start === 0, put, isArbitrary) : [];
      const coversPart = operator === '&&' && leavesShapeUnfinished(terms, end);
      return parts.map((part) => ({ ...part, confidence: doubted(part.confidence, { coversPart }) }));
    });
}

function partsIn(term: Term, isFirst: boolean, rebuild: Rebuild): Part[] {
  if (term.kind !== 'group') return [];
  const inner = term.terms.flatMap((child, index) =>
    partsIn(child, isFirst && index === 0, (replacement) =>
      rebuild({ ...term, terms: term.terms.with(index, replacement) }),
    ),
  );
  const runs = term.terms.length <= MOST_TERMS_FOR_RUNS ? runsIn(term, isFirst, rebuild) : [];
  return [...partFor(term, isFirst, rebuild), ...runs, ...inner];
}

/** Checks that a value is there, or is of a kind, may have to stay where the compiler sees them; the rest is what decides. */
function afterTypeChecks(condition: Term, purpose: Purpose): Part[] {
  if (condition.kind !== 'group' || condition.operator !== '&&' || condition.negated) return [];
  const { terms } = condition;
  const checks = terms.findIndex((term) => !isTypeCheck(term));
  return terms.slice(0, checks === -1 ? undefined : checks).map((_, index) => ({
    value: join('&&', terms.slice(index + 1)),
    words: purpose.words,
    confidence: confidenceOf(purpose),
    isPurpose: true,
    isFirst: false,
    rest: (text) => ({ ...condition, terms: [...terms.slice(0, index + 1), named(text)] }),
  }));
}

function byPurpose(source: Source, condition: Term, owner: Node, nameLater: boolean): Part[] {
  const purpose = purposeOfCondition(source, condition, owner) ?? (nameLater ? PLACEHOLDER : undefined);
  if (!purpose) return [];
  const opposite = condition.negated ? purpose.opposite : undefined;
  const whole: Part = {
    value: opposite ? negate(condition) : condition,
    words: opposite ?? purpose.words,
    confidence: purpose === PLACEHOLDER ? CONFIDENCE.placeholder : confidenceOf(purpose),
    isPurpose: true,
    isFirst: true,
    rest: (text) => ({ ...named(text), negated: opposite !== undefined }),
  };
  return [whole, ...afterTypeChecks(condition, purpose)];
}

/** Every piece of the test of `owner` for which there is an honest name. */
export function partsOf(source: Source, condition: Term, owner: Node, nameLater: boolean): Part[] {
  const parts = [
    ...partsIn(condition, true, (term) => term),
    ...byPurpose(source, condition, owner, nameLater),
  ];
  return parts.filter(({ value }) =>
    value.kind === 'group' ? value.terms.length > 1 : operatorsIn(value) > 0,
  );
}
