import type { Claim } from './claims.js';
import { claimOfTerm, lastWords } from './condition-meaning.js';
import { pathsReadBy, questionsIn, type Condition } from './condition.js';
import { SHARE } from './confidence.js';

export interface Subject {
  readonly words: readonly string[];
  /** True for a list of requirements that are nearly all on the subject itself. */
  readonly isVetted: boolean;
  /** Whether all of its parts must hold, or any; or whether it compares the subject with a list of values. */
  readonly form: 'all' | 'any' | 'list';
}

function isConjunction(term: Condition): boolean {
  return (
    term.kind !== 'group' || (term.operator === '&&' && !term.negated && term.terms.every(isConjunction))
  );
}

function formOf(condition: Condition): Subject['form'] {
  if (condition.kind !== 'group' || (condition.operator === '&&') !== condition.negated) return 'all';
  const claims = condition.terms.map(claimOfTerm);
  const isMember = (claim: Claim | undefined): boolean =>
    claim?.kind === 'value' && !claim.negated && claim.about === claims[0]?.about;
  return !condition.negated && claims.every(isMember) ? 'list' : 'any';
}

/** The variable that a condition asks most about. Settings and the owners of called functions do not count. */
export function subjectOf(condition: Condition): Subject {
  const terms = questionsIn(condition);
  const asked = terms.map((term) => new Set(pathsReadBy(term)));
  const names = [...new Set(asked.flatMap((paths) => [...paths]))];
  const isCandidate = (name: string): boolean =>
    /^(this\.)?[a-z]\w+$/.test(name) &&
    !/^(opt|config|this$|context$|sourceCode$|is[A-Z]|has[A-Z])|[uU]tils?$/.test(name);
  const countOf = (name: string): number => asked.filter((paths) => paths.has(name)).length;
  const [name = ''] = names.filter(isCandidate).sort((a, b) => countOf(b) - countOf(a));

  const isWhole = !names.some((path) => path.startsWith(`${name}.`));
  return {
    words: countOf(name) > 1 ? lastWords(name) : [],
    form: formOf(condition),
    isVetted: isConjunction(condition) && isWhole && countOf(name) >= SHARE.most * terms.length,
  };
}
