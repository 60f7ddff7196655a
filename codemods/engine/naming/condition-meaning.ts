import { pathOf } from '../../syntax/paths.js';
import { characterClass } from './characters.js';
import { claimOf, nounOf, type Claim } from './claims.js';
import { pathsIn, type Condition, type ConditionGroup } from './condition.js';
import { CONFIDENCE, provided } from './confidence.js';
import { areSame, isTelling, spelledOut, wordsOf } from './words.js';

/** A claim for a whole group. */
export interface Meaning extends Claim {
  readonly confidence: number;
}

const MOST_WORDS = 6;
/** `hasNameAndEmail` reads well; a longer list is the condition over again. */
const MOST_WORDS_AT_A_GLANCE = 4;
const PRIMITIVES = /^(string|number|boolean|bigint|symbol)$/;

function meaning(verb: string, words: readonly string[], confidence: number): Meaning {
  return { verb, words, negated: false, confidence };
}

export function claimOfTerm(term: Condition): Claim | undefined {
  if (term.kind === 'named') return undefined;
  const found = term.kind === 'leaf' ? claimOf(term.node) : meaningOf({ ...term, negated: false });
  return found && { ...found, negated: found.negated !== term.negated };
}

export function lastWords(path: string | undefined): string[] {
  const words = spelledOut(wordsOf(path?.split('.').at(-1)));
  return words.join('').length > 2 && words[0] !== 'this' ? words : [];
}

/** `low <= x && x < high`, for one value or for a pair of coordinates. */
function asRange({ operator, terms }: ConditionGroup): Meaning | undefined {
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
  const noun = between.length === 1 ? nounOf(between[0]) : [];
  if (between.length > 1) return meaning('is', [...place, 'bounds'], CONFIDENCE.stated);
  return meaning(
    'is',
    [...(isTelling(noun) ? noun : []), ...place, 'range'],
    provided(isTelling(noun), CONFIDENCE.stated),
  );
}

/** What a claim about `node.type` or `user` tells the reader that it is safe to look into. */
export function objectOpenedBy({ kind, about, words, negated }: Claim): string | undefined {
  if (negated) return undefined;
  if (kind === 'value') return /\.(type|kind)$/.test(about ?? '') ? ownerOf(about) : undefined;
  return kind === 'exists' || (kind === 'type' && words[0] === 'object') ? about : undefined;
}

function ownerOf(path: string | undefined): string | undefined {
  return path?.replace(/\.?[^.]*$/, '');
}

/** Whether the claim at `index` only makes another safe to ask, as `user` does in `user && user.name`. */
function isPreliminary(
  claims: readonly (Claim | undefined)[],
  terms: readonly Condition[],
  index: number,
): boolean {
  const claim = claims[index];
  const object = claim && objectOpenedBy(claim);
  if (!claim || object === undefined) return false;
  if (claim.kind === 'value')
    return claims.slice(index + 1).some((next) => next && objectOpenedBy(next)?.startsWith(`${object}.`));
  if (claim.kind === 'exists' && claims.some((other) => other?.kind === 'type' && other.about === object))
    return true;
  const looksInto = (term: Condition, at: number): boolean => at > index && pathsIn(term).includes(object);
  return terms.some(
    (term, at) => looksInto(term, at) && (claim.kind === 'exists' || claims[at]?.about !== object),
  );
}

function essentialClaims({ operator, terms }: ConditionGroup): (Claim | undefined)[] {
  const claims = terms.map(claimOfTerm);
  const essential =
    operator === '&&' ? claims.filter((_, index) => !isPreliminary(claims, terms, index)) : claims;
  // `'close' in server && typeof server.close === 'function'` asks one thing twice.
  const repeats = (claim: Claim | undefined, next: Claim | undefined): boolean =>
    claim?.verb === 'has' &&
    next?.verb === 'has' &&
    claim.negated === next.negated &&
    claim.words.length > 0 &&
    areSame(claim.words, next.words) &&
    next.about?.startsWith(`${claim.about}.`) === true;
  return essential.filter((claim, index) => !repeats(claim, essential[index + 1]));
}

/** `node.type === 'Identifier' && node.name === 'undefined'` is about an undefined identifier. */
function asKindOf([type, detail, third]: readonly Claim[]): Meaning | undefined {
  const object = type?.kind === 'value' ? objectOpenedBy(type) : undefined;
  if (!type || !detail || third) return undefined;
  if (object === undefined || ownerOf(detail.about) !== object) return undefined;
  const isPlain = detail.verb === 'is' && !detail.negated && detail.words.length > 0 && type.words.length > 0;
  return isPlain
    ? meaning(
        'is',
        [...detail.words, ...type.words],
        provided(/\.name$/.test(detail.about ?? ''), CONFIDENCE.stated),
      )
    : undefined;
}

/** The words of each claim, with a first or last word that all of them have said only once. */
function withoutRepeats(claims: readonly Claim[]): (readonly string[])[] {
  const lists = claims.map(({ words }) => words);
  const isShared = (at: number): boolean =>
    lists.every((words) => words.length > 1 && words.at(at) === lists[0]?.at(at));
  if (isShared(-1))
    return lists.map((words, index) => (index === lists.length - 1 ? words : words.slice(0, -1)));
  return isShared(0) ? lists.map((words, index) => words.slice(index === 0 ? 0 : 1)) : lists;
}

function confidenceInList(claims: readonly (Claim | Meaning)[], words: readonly string[]): number {
  const [first, second, third] = claims;
  // A claim that sums up a group has left something out already, unless it is an idiom.
  const inherited = claims.map((claim) => ('confidence' in claim ? claim.confidence : CONFIDENCE.evident));
  // `isString` does not say which part of an object is one.
  if (first?.kind === 'type' && !second) return provided(!first.about?.includes('.'), Math.min(...inherited));
  if (!second) return provided(isTelling(words) || first?.kind === 'same', Math.min(...inherited));
  const areWhole = claims.every(
    (claim) => !('confidence' in claim) || claim.confidence === CONFIDENCE.stated,
  );
  const areDistinct = claims.every((claim) =>
    claim.words.some((word) => claims.every((other) => other === claim || !other.words.includes(word))),
  );
  const isBrief = !third && words.length <= MOST_WORDS_AT_A_GLANCE && !words.includes('none');
  return provided(areWhole && areDistinct && isBrief, CONFIDENCE.evident);
}

/** Two or three claims of one sort, listed: `hasNameAndEmail`. */
function spellOut(claims: readonly Claim[], operator: string): Meaning | undefined {
  const [first] = claims;
  const isListable = ({ verb, negated, words, kind, about }: Claim): boolean =>
    verb === first?.verb &&
    !negated &&
    words.length > 0 &&
    (claims.length === 1 || !words.some((word) => word === 'and' || word === 'or')) &&
    // A bare value means nothing once it is parted from what it is compared with.
    ((kind !== 'value' && first.kind !== 'value') || about === first.about);
  if (!first || claims.length > 3 || !claims.every(isListable)) return undefined;
  if (new Set(claims.map(({ words }) => words.join())).size < claims.length) return undefined;
  const link = (index: number): string[] =>
    index > 0 && index === claims.length - 1 ? [operator === '&&' ? 'and' : 'or'] : [];
  const words = withoutRepeats(claims).flatMap((list, index) => [...link(index), ...list]);
  // `node.body.type === 'Block'` says what the node has, not what it is.
  const part =
    claims.length === 1
      ? /\w\.([^.]+)\.(type|kind)$/.exec(first.about?.replace(/^this\./, '') ?? '')?.[1]
      : undefined;
  if (words.length >= MOST_WORDS) return undefined;
  const confidence = confidenceInList(claims, words);
  if (part === undefined) return meaning(first.verb, words, confidence);
  return part === 'parent'
    ? meaning('is in', words, confidence)
    : meaning('has', [...words, ...lastWords(part)], provided(part === 'body', confidence));
}

/** Several questions of one kind, which a collective word covers. */
function asFamily(claims: readonly Claim[], operator: string): Meaning | undefined {
  const [first] = claims;
  if (!first || claims.some(({ kind, negated }) => kind !== first.kind || negated)) return undefined;
  if (first.kind === 'same')
    return operator === '&&' ? meaning('has', ['same', 'fields'], CONFIDENCE.plausible) : undefined;
  if (first.kind === 'exists') {
    const owners = new Set(claims.map(({ about }) => ownerOf(about)));
    const owner = owners.size === 1 ? lastWords([...owners][0]) : [];
    if (owner.length === 0) return undefined;
    return operator === '&&'
      ? meaning('is', [...owner, 'complete'], CONFIDENCE.plausible)
      : meaning('has', ['any', ...owner, 'field'], CONFIDENCE.plausible);
  }
  if (operator !== '||' || claims.some(({ about }) => about === undefined || about !== first.about))
    return undefined;
  if (claims.every(({ words }) => PRIMITIVES.test(words.join(''))))
    return meaning('is', ['primitive'], CONFIDENCE.stated);
  const shared = first.words.filter(
    (word) => word.length > 2 && claims.every(({ words }) => words.includes(word)),
  );
  return shared.length > 0 ? meaning('is', ['known', ...shared], CONFIDENCE.plausible) : undefined;
}

/** What a group asserts, judged by its own questions. Only a positive statement is given. */
export function meaningOf(group: ConditionGroup): Meaning | undefined {
  const characters = characterClass(group);
  if (characters) return meaning('is', characters, CONFIDENCE.stated);
  const range = asRange(group);
  if (range) return range;
  const claims = essentialClaims(group);
  if (!claims.every((claim) => claim !== undefined)) return undefined;
  const family = claims.length > 2 ? asFamily(claims, group.operator) : undefined;
  const kind = group.operator === '&&' ? asKindOf(claims) : undefined;
  // `isObject` is true of the start of many a condition, and explains none of them.
  const isPreamble = claims.length === 1 && claims[0]?.kind === 'type' && claims[0].words[0] === 'object';
  if (isPreamble) return meaning('is', ['object'], CONFIDENCE.plausible);
  if (family?.confidence === CONFIDENCE.stated) return family;
  const listed = spellOut(claims, group.operator);
  // `hasMethod`, for `node.type === 'Property' && node.method`, has dropped half of its meaning.
  const dropsKind =
    claims.length === 1 &&
    claims[0]?.kind === 'exists' &&
    group.terms.some((term) => claimOfTerm(term)?.kind === 'value');
  return kind ?? (listed && { ...listed, confidence: provided(!dropsKind, listed.confidence) }) ?? family;
}
