import { contains, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { declaresAnew } from '../../engine/region/declarations.js';
import type { Region } from '../../engine/region/region.js';
import { commonWords } from '../../engine/naming/from-copies.js';
import { isLegal } from '../../engine/naming/fresh.js';
import { LINKS } from '../../engine/naming/vocabulary.js';
import { camelCase, commonest, isTelling, wordsOf } from '../../engine/naming/words.js';
import { agree, type Copy, type Each } from './copy.js';
import { namesInUse } from './hole-names.js';
import type { Hole } from './holes.js';
import { isKey } from './unify/positions.js';

function mentionsOf(variable: Variable, region: Region, holes: readonly Hole[]): Node[] {
  const all = new Set([...variable.identifiers, ...variable.references.map(({ identifier }) => identifier)]);
  // In `{ name }` the key is replaced, and the variable in the same place stays.
  const replaced = holes.flatMap(({ places }) =>
    places.flatMap(([node]) => (isKey(node) ? [] : [node.range])),
  );
  return [...all].filter(
    ({ range }) => contains(region.range, range) && !replaced.some((hole) => contains(hole, range)),
  );
}

/** Whether changing each identifier is all that it takes to rename the variable in the helper. */
function isRenamable(variable: Variable, region: Region, holes: readonly Hole[]): boolean {
  const role = region.roles.find((each) => each.variable === variable);
  const isPassedOn = holes.some(({ slots }) => slots.some(([own]) => own === variable));
  const isPlain = mentionsOf(variable, region, holes).every(({ type, parent }) => {
    const holder = parent?.type === 'AssignmentPattern' ? parent.parent : parent;
    return (
      type === 'Identifier' &&
      !(holder?.type === 'Property' && holder.shorthand) &&
      !parent?.type.startsWith('TS')
    );
  });
  const isValue = variable.defs.every(({ type }) => type === 'Variable' || type === 'Parameter');
  // The engine rewrites a declaration that ends the code into the `return` itself.
  const endsCode = variable.identifiers.some(({ range }) =>
    contains(region.nodes.at(-1)?.range ?? region.range, range),
  );
  return isValue && isPlain && !isPassedOn && !(role && (declaresAnew(role) || (role.output && endsCode)));
}

function commonName(slot: Each<Variable>): string {
  const words = commonWords(slot.map(({ name }) => name));
  return words.some((word) => LINKS.has(word)) ? '' : camelCase(words);
}

function majorityName(slot: Each<Variable>): string {
  const { words, share } = commonest(slot.map(({ name }) => [name]));
  return share > 1 / 2 ? words.join() : '';
}

/** `track` for a `camera` and a `microphone` that are both declared as `Track`, unless one is called so already. */
function nameOfType(slot: Each<Variable>): string {
  const types = slot.map(({ identifiers: [id] }) => {
    const type = id?.typeAnnotation?.typeAnnotation;
    const members = type?.type === 'TSUnionType' ? type.types : [type];
    const [only, other] = members.filter(
      (each) => !isOneOf(each?.type, ['TSUndefinedKeyword', 'TSNullKeyword']),
    );
    return only?.type === 'TSTypeReference' && !only.typeArguments && !other
      ? lastName(only.typeName)
      : undefined;
  });
  const words = wordsOf(types[0]);
  const names = slot.map(({ name }) => name);
  const isUnrelated = (name: string): boolean =>
    name.length > 3 && !wordsOf(name).some((word) => words.includes(word));
  const areOneSided = commonWords(names).length === 0 && names.every(isUnrelated);
  return areOneSided && agree(types) && words.length <= 2 && isTelling(words) ? camelCase(words) : '';
}

/** `pageParam` for what one copy calls `nextPageParam` and another `previousPageParam`. */
export function neutralNames(
  slots: readonly Each<Variable>[],
  copy: Copy,
  region: Region,
  holes: ReadonlyMap<Hole, string>,
  reserved: Iterable<string>,
): Map<Variable, string> {
  const all = [...holes.keys()];
  const taken = new Set([...namesInUse(copy, all), ...holes.values(), ...reserved]);
  const names = new Map<Variable, string>();
  for (const slot of slots.filter((each) => !agree(each, ({ name }) => name))) {
    // These are the author's words, so `block` or `step` is no placeholder.
    const isFree = (wish: string): boolean => wish.length >= 3 && isLegal(wish) && !taken.has(wish);
    const name = [commonName(slot), majorityName(slot), nameOfType(slot)].find(isFree);
    if (!name || !isRenamable(slot[0], region, all)) continue;
    taken.add(name);
    names.set(slot[0], name);
  }
  return names;
}

export function renameEdits(
  names: ReadonlyMap<Variable, string>,
  region: Region,
  holes: readonly Hole[],
): Edit[] {
  return [...names].flatMap(([variable, text]) =>
    mentionsOf(variable, region, holes).map(({ range: [start] }): Edit => ({
      range: [start, start + variable.name.length],
      text,
    })),
  );
}
