import { isTypeScript } from '../../../syntax/source.js';
import { isRefusal, type Refusal } from '../../../engine/contract.js';
import type { Helper, Parameter } from '../../../engine/extraction/helper.js';
import { namesIn } from '../../../engine/extraction/generics.js';
import { explicitnessChoices, withTypes, type Explicitness } from '../../../engine/extraction/signature.js';
import { TypeSource } from '../../../engine/extraction/type-source.js';
import type { TypeOracle } from '../../../engine/type-oracle.js';
import { unionOf } from '../../../syntax/type-text.js';
import { agree, allOf, at, each, type Each } from '../copy.js';
import type { Merger } from '../helpers.js';
import { holeEdits } from '../holes.js';
import type { ModuleGraph } from '../../../syntax/modules/graph.js';
import { refuse } from '../refusals.js';
import { isTypeGiven } from '../signature.js';
import { isConstantCallee } from '../unify/stability.js';
import { structureOf } from './constraint.js';
import { Generaliser, type TypeParameter } from './generalise.js';
import { importsForAll } from './imports.js';
import { holeType, isSafelyTyped, needsLiteralType, widened } from './hole-types.js';

/** For types that differ: `T extends { id: string }`, `T extends A | B`, or `A | B`. */
type Strategy = 'structure' | 'bounded' | 'union';

interface Setting {
  readonly merger: Merger;
  readonly oracle: TypeOracle | undefined;
  readonly graph: ModuleGraph;
}

function typedHelper(
  draft: Helper,
  index: number,
  { merger, oracle }: Setting,
  choice: Explicitness,
): Helper | Refusal {
  const types = new TypeSource(draft.region.source, oracle);
  const given = (name: string): string | undefined =>
    isTypeGiven(merger.signature, name) ? 'unknown' : undefined;
  const holes = new Map(
    [...merger.parameters].map(([hole, name]) => {
      // `() => true` fits wherever the first copy's test does.
      const own = isConstantCallee(at(hole.places[0], index)) ? 0 : index;
      return [name, given(name) ?? holeType(hole, own, at(merger.copies, own), types)];
    }),
  );
  if ([...holes.values()].includes(undefined)) return refuse('untyped-difference');
  const parameters = draft.parameters.map((parameter) => ({
    ...parameter,
    type: holes.get(parameter.name) ?? given(parameter.name),
  }));
  return withTypes({ ...draft, parameters, imports: types.imports }, oracle, choice);
}

/** A copy's own type parameters, under the names that the first copy has for them. */
function inFirstTerms(type: string, draft: Helper, first: Helper): string {
  const names = (of: Helper): string[] =>
    of.typeParameters.map((text) => /\w+/.exec(text.replace(/^const /, ''))?.[0] ?? '');
  const [own, theirs] = [names(draft), names(first)];
  return type.replace(/(?<![.\w$'"])[\w$]+/g, (word) => theirs[own.indexOf(word)] ?? word);
}

function declared(
  parameter: TypeParameter,
  strategy: Strategy,
  merger: Merger,
  types: TypeSource,
): string | undefined {
  // A literal has no members to be known by: it is a key or a tag, and only a union can bound it.
  if (strategy === 'structure' && parameter.types.every((type) => widened(type) !== type)) return undefined;
  const bound =
    strategy === 'bounded' ? unionOf(parameter.types) : structureOf(parameter.types[0], merger, types);
  const recursive = bound?.replace(
    new RegExp(`(?<![.\\w$])${parameter.types[0].replace(/\W/g, '\\$&')}(?![\\w$?:])`, 'g'),
    parameter.name,
  );
  if (bound === undefined) return undefined;
  return bound ? `${parameter.name} extends ${strategy === 'bounded' ? bound : recursive}` : parameter.name;
}

type Common = (pick: (draft: Helper) => string | undefined) => string | undefined;

function parametersOf(drafts: Each<Helper>, merger: Merger, common: Common, isNarrow: boolean): Parameter[] {
  const kinds = new Map([...merger.parameters].map(([{ kind }, name]) => [name, kind]));
  const isPrimitive = (type: string): boolean =>
    widened(type) !== type ||
    type.split(' | ').every((member) => /^(null|undefined|string|number|boolean)$/.test(member));
  return drafts[0].parameters.map((parameter, position) => {
    const types = drafts.map((draft) => draft.parameters[position]?.type ?? '');
    const kind = kinds.get(parameter.name);
    // `const url = '/users'` is as much one value of many as the literal would be.
    const isValue = kind !== undefined || (!agree(types) && types.some((type) => widened(type) !== type));
    if (!isValue || !types.every(isPrimitive))
      return { ...parameter, type: common((draft) => draft.parameters[position]?.type) };
    return { ...parameter, type: isNarrow || kind === 'key' ? unionOf(types) : widened(unionOf(types)) };
  });
}

function withTypeArguments(drafts: Each<Helper>, added: readonly TypeParameter[]): Each<Helper> {
  const inferable = drafts[0].parameters.flatMap(({ type }) => namesIn(type ?? ''));
  const isExplicit = added.some(({ name }) => !inferable.includes(name));
  return each(drafts, (draft, index) => {
    if (!isExplicit && draft.typeArguments.length === 0) return draft;
    return {
      ...draft,
      typeArguments: [...draft.typeArguments, ...added.map(({ types }) => at(types, index))],
    };
  });
}

/** A type parameter that is only one parameter's type says no more than its bound. `written` declares each. */
function plainBounds(
  added: readonly TypeParameter[],
  written: readonly string[],
  parameters: readonly Parameter[],
): Map<string, string> {
  return new Map(
    added.flatMap(({ name, uses }, index) => {
      const [, bound] = written[index]?.split(`${name} extends `) ?? [];
      const isPlain =
        bound && uses === 1 && !namesIn(written.join().replace(`${name} extends`, '')).includes(name);
      return isPlain && parameters.some(({ type }) => type === name) ? [[name, bound] as const] : [];
    }),
  );
}

function generalised(
  drafts: Each<Helper>,
  setting: Setting,
  strategy: Strategy,
  isNarrow: boolean,
): Each<Helper> | undefined {
  const { merger, oracle, graph } = setting;
  const [first, ...others] = drafts;
  const sources = each(merger.copies, ({ source }) => source);
  const generaliser = new Generaliser(sources, graph, strategy === 'union');
  const common: Common = (pick) => {
    const types = allOf(drafts.map(pick));
    return (
      types && generaliser.common(each(types, (type, index) => inFirstTerms(type, at(drafts, index), first)))
    );
  };
  const parameters = parametersOf(drafts, merger, common, isNarrow);
  const returnType = common((draft) => draft.returnType);
  const inBody = new Map(merger.typeHoles.map((hole) => [hole, generaliser.common(hole.values)]));
  const types = new TypeSource(first.region.source, oracle);
  const added = generaliser.parameters.flatMap(
    (parameter) => declared(parameter, strategy, merger, types) ?? [],
  );
  // A type parameter that stands once says no more than a union.
  const isNeedless = strategy === 'bounded' && generaliser.parameters.every(({ uses }) => uses === 1);
  const isUnproven = !oracle && added.length > 0;
  if (generaliser.isOverrun || added.length < generaliser.parameters.length || isNeedless || isUnproven)
    return undefined;
  const bounds = plainBounds(generaliser.parameters, added, parameters);
  const helper: Helper = {
    ...first,
    parameters: parameters.map((own) => ({ ...own, type: bounds.get(own.type ?? '') ?? own.type })),
    returnType,
    typeParameters: [...first.typeParameters, ...added.filter((text) => !bounds.has(namesIn(text)[0] ?? ''))],
    imports: [...importsForAll(drafts), ...types.imports],
    replacements: [...first.replacements, ...holeEdits(inBody, merger.copies)],
  };
  const kept = generaliser.parameters.filter(({ name }) => !bounds.has(name));
  return withTypeArguments([helper, ...others], kept);
}

/** The drafts with each signature that may fit all the copies, the plainest first. */
export function* signaturesFor(drafts: Each<Helper>, setting: Setting): Generator<Each<Helper> | Refusal> {
  const { merger, oracle } = setting;
  const { source } = drafts[0].region;
  if (!isTypeScript(source) && !oracle?.checks(source.path)) return yield drafts;
  if (!oracle && ![...merger.parameters.keys()].every(isSafelyTyped)) return yield refuse('no-common-type');
  const strategies: Strategy[] = isTypeScript(source) ? ['structure', 'bounded', 'union'] : ['union'];
  const types = new TypeSource(source, oracle);
  const widths = [...merger.parameters.keys()].some((hole) => needsLiteralType(hole, types))
    ? [true]
    : [false, true];
  for (const choice of explicitnessChoices(drafts[0])) {
    const outcomes = each(drafts, (draft, index) => typedHelper(draft, index, setting, choice));
    const typed = allOf(outcomes.map((outcome) => (isRefusal(outcome) ? undefined : outcome)));
    const variants = (oracle ? strategies : strategies.slice(0, 1)).flatMap((strategy) =>
      widths.map((isNarrow) => [strategy, isNarrow] as const),
    );
    for (const [strategy, isNarrow] of typed ? variants : []) {
      yield (typed && generalised(typed, setting, strategy, isNarrow)) ?? refuse('no-common-type');
    }
    yield* outcomes.filter(isRefusal).slice(0, 1);
  }
}
