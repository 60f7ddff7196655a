import { walk } from '../../../src/analysis/walk.js';
import { spelledOut, wordsOf } from '../../naming/words.js';
import { pathOf } from '../condition/paths.js';
import { leavesOf, type Group, type Term } from '../condition/terms.js';
import { characterClass } from './characters.js';
import { claimOf, nounOf, type Claim } from './claims.js';

/** A claim for a whole group. `isExact` when it is a known idiom, or says all that matters in a few words. */
export interface Meaning extends Claim {
  readonly isExact: boolean;
}

const MOST_WORDS = 6;
const PRIMITIVES = /^(string|number|boolean|bigint|symbol)$/;

function meaning(verb: string, words: readonly string[], isExact: boolean): Meaning {
  return { verb, words, negated: false, isExact };
}

export function claimOfTerm(term: Term): Claim | undefined {
  if (term.kind === 'named') return undefined;
  const found = term.kind === 'leaf' ? claimOf(term.node) : meaningOf({ ...term, negated: false });
  return found && { ...found, negated: found.negated !== term.negated };
}

/** The variables and properties that a term reads, with all their prefixes. */
export function pathsIn(term: Term): string[] {
  const paths: string[] = [];
  for (const { node } of leavesOf(term)) {
    walk(node, (inner) => {
      const isKey =
        inner.parent?.type === 'MemberExpression' &&
        inner.parent.property === inner &&
        !inner.parent.computed;
      const path = isKey ? undefined : pathOf(inner);
      if (path !== undefined && path !== 'undefined') paths.push(path);
    });
  }
  return paths;
}

function lastWords(path: string | undefined): string[] {
  const words = spelledOut(wordsOf(path?.split('.').at(-1)));
  return words.join('').length > 2 && words[0] !== 'this' ? words : [];
}

/** `low <= x && x < high`, for one value or for a pair of coordinates. */
function asRange({ operator, terms }: Group): Meaning | undefined {
  const sides = terms.flatMap((term) => {
    const node = term.kind === 'leaf' && !term.negated ? term.node : undefined;
    if (node?.type !== 'BinaryExpression' || !/^[<>]=?$/.test(node.operator)) return [];
    return [node.operator.startsWith('<') ? [node.left, node.right] : [node.right, node.left]];
  });
  const between = sides
    .map(([low]) => low)
    .filter((low) => low && pathOf(low) && sides.some(([, high]) => high && pathOf(high) === pathOf(low)));
  if (sides.length !== terms.length || between.length * 2 !== terms.length) return undefined;
  const place = operator === '&&' ? ['in'] : ['out', 'of'];
  return meaning(
    'is',
    between.length === 1 ? [...nounOf(between[0]), ...place, 'range'] : [...place, 'bounds'],
    true,
  );
}

/** Without the questions that only make a later one safe to ask, as `user` does in `user && user.name`. */
function essentialClaims({ operator, terms }: Group): (Claim | undefined)[] {
  return terms.map(claimOfTerm).filter((claim, index) => {
    const isGuard = claim?.kind === 'exists' || (claim?.kind === 'type' && claim.words[0] === 'object');
    if (operator !== '&&' || !claim || !isGuard || claim.negated) return true;
    const others =
      claim.kind === 'type'
        ? terms.slice(index + 1).filter((term) => claimOfTerm(term)?.about !== claim.about)
        : terms.slice(index + 1);
    const isImplied = terms.some(
      (term) =>
        claim.kind === 'exists' &&
        claimOfTerm(term)?.kind === 'type' &&
        claimOfTerm(term)?.about === claim.about,
    );
    return !isImplied && !others.some((term) => pathsIn(term).includes(claim.about ?? ''));
  });
}

function spellOut(claims: readonly Claim[], operator: string): Meaning | undefined {
  const [first] = claims;
  if (!first || first.negated || claims.length > 3 || claims.some(({ words }) => words.length === 0))
    return undefined;
  const isUniform = claims.every(({ verb, negated }) => verb === first.verb && !negated);
  const words = claims.flatMap((claim, index) => {
    const link =
      index > 0 && (index === claims.length - 1 || !isUniform) ? [operator === '&&' ? 'and' : 'or'] : [];
    const verb = claim.verb === claims[Math.max(0, index - 1)]?.verb ? [] : claim.verb.split(' ');
    const denial = claim.negated ? [claim.verb === 'has' ? 'no' : 'not'] : [];
    return [
      ...link,
      ...verb,
      ...denial,
      ...claim.words.slice(index > 0 && claim.kind === 'same' && first.kind === 'same' ? 1 : 0),
    ];
  });
  const isAmbiguous =
    claims.length > 1 && claims.some((claim) => claim.words.some((word) => word === 'and' || word === 'or'));
  const repeats = new Set(claims.map((claim) => claim.words.join())).size < claims.length;
  const isShort = words.length < MOST_WORDS && (isUniform || claims.length === 2);
  return isShort && !isAmbiguous && !repeats
    ? meaning(first.verb, words, isUniform && claims.length < 3)
    : undefined;
}

/** Several questions of one kind, which a collective word covers. */
function asFamily(claims: readonly Claim[], operator: string): Meaning | undefined {
  const [first] = claims;
  if (!first || claims.some(({ kind, negated }) => kind !== first.kind || negated)) return undefined;
  if (first.kind === 'same') return operator === '&&' ? meaning('has', ['same', 'fields'], false) : undefined;
  if (first.kind === 'exists') {
    const owners = new Set(claims.map(({ about }) => about?.replace(/\.?[^.]*$/, '')));
    const owner = owners.size === 1 ? lastWords([...owners][0]) : [];
    if (owner.length === 0) return undefined;
    return operator === '&&'
      ? meaning('is', [...owner, 'complete'], false)
      : meaning('has', ['any', ...owner, 'field'], false);
  }
  if (operator !== '||' || claims.some(({ about }) => about === undefined || about !== first.about))
    return undefined;
  if (claims.every(({ words }) => PRIMITIVES.test(words.join('')))) return meaning('is', ['primitive'], true);
  const shared = first.words.filter(
    (word) => word.length > 2 && claims.every(({ words }) => words.includes(word)),
  );
  return shared.length > 0 ? meaning('is', shared, false) : undefined;
}

/** What a group asserts, judged by its own questions. Only a positive statement is given. */
export function meaningOf(group: Group): Meaning | undefined {
  const characters = characterClass(group);
  if (characters) return meaning('is', characters, true);
  const range = asRange(group);
  if (range) return range;
  const claims = essentialClaims(group);
  if (!claims.every((claim) => claim !== undefined)) return undefined;
  const family = claims.length > 2 ? asFamily(claims, group.operator) : undefined;
  return family?.isExact ? family : (spellOut(claims, group.operator) ?? family);
}

/** The noun for the variable that a condition asks most about. */
export function subjectOf(term: Term): string[] {
  const counts = new Map<string, number>();
  for (const path of pathsIn(term).filter(
    (name) => /^(this\.)?[a-z]\w+$/.test(name) && !/^(opt|config|this$)/.test(name),
  )) {
    counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  const [path, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return count > 1 ? lastWords(path) : [];
}
