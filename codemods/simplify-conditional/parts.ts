import type { Node } from '../../src/analysis/ast.js';
import { isClumsy, join, named, negate, operatorsIn, type Group, type Term } from './condition/terms.js';
import { claimOfTerm, meaningOf, pathsIn, subjectOf } from './naming/meaning.js';
import { purposeOf } from './naming/purpose.js';

/** A piece of a condition that can be given a name. */
export interface Part {
  /** What the name stands for. */
  readonly value: Term;
  readonly words: readonly string[];
  /** What a doubtful name adds to the cost of the step. */
  readonly penalty: number;
  /** True when nothing in the condition is evaluated before it. */
  readonly isFirst: boolean;
  /** The whole condition, with `text` in the part's place. */
  rest(text: string): Term;
}

type Rebuild = (replacement: Term) => Term;

const PENALTY = { exact: 0, spelt: 0.5, purpose: 0.7, vague: 1.6, unrelated: 1.3 };
export const WEAK_FROM = PENALTY.unrelated;

/** Longer conditions are named whole or by the author's own groups, which keeps the search small. */
const MOST_TERMS_FOR_RUNS = 16;

const bare = (group: Group): Group => ({ ...group, negated: false, before: [], after: [] });

function partFor(group: Group, isFirst: boolean, rebuild: Rebuild, penalty: number): Part[] {
  const opposite = negate(bare(group));
  const readings = [bare(group), ...(opposite.kind === 'group' && !isClumsy(opposite) ? [opposite] : [])];
  return readings.flatMap((value, index) => {
    const meaning = meaningOf(value);
    if (!meaning) return [];
    const negated = group.negated !== index > 0;
    const rest = (text: string): Term =>
      rebuild({ ...named(text), negated, before: group.before, after: group.after });
    const words = [...meaning.verb.split(' '), ...meaning.words];
    return [
      { value, words, isFirst, rest, penalty: penalty + (meaning.isExact ? PENALTY.exact : PENALTY.spelt) },
    ];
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

function runsIn(group: Group, isFirst: boolean, rebuild: Rebuild): Part[] {
  const { terms, operator } = group;
  const edges = [...terms.keys(), terms.length].filter((at) => !areOfOneList(terms[at - 1], terms[at]));
  const pairs = edges.flatMap((start) => edges.map((end) => [start, end] as const));
  return pairs
    .filter(([start, end]) => end - start > 1 && end - start < terms.length)
    .flatMap(([start, end]) => {
      const run = join(operator, terms.slice(start, end));
      const put: Rebuild = (term) => rebuild({ ...group, terms: terms.toSpliced(start, end - start, term) });
      const penalty = shareSubject(terms.slice(start, end)) ? 0.1 : PENALTY.unrelated;
      return run.kind === 'group' ? partFor(run, isFirst && start === 0, put, penalty) : [];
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
  return [...partFor(term, isFirst, rebuild, 0), ...runs, ...inner];
}

function wholeByPurpose(condition: Term, owner: Node, nameLater: boolean): Part[] {
  const placeholder = nameLater
    ? { words: ['should', 'proceed'], isVague: true, opposite: undefined }
    : undefined;
  const purpose = purposeOf(owner, subjectOf(condition)) ?? placeholder;
  if (!purpose) return [];
  const opposite = condition.negated ? purpose.opposite : undefined;
  return [
    {
      value: opposite ? negate(condition) : condition,
      words: opposite ?? purpose.words,
      penalty: purpose.isVague ? PENALTY.vague : PENALTY.purpose,
      isFirst: true,
      rest: (text) => ({ ...named(text), negated: opposite !== undefined }),
    },
  ];
}

/** Every piece of the test of `owner` for which there is an honest name. */
export function partsOf(condition: Term, owner: Node, nameLater: boolean): Part[] {
  const parts = [...partsIn(condition, true, (term) => term), ...wholeByPurpose(condition, owner, nameLater)];
  return parts.filter(({ value }) => operatorsIn(value) > 0);
}
