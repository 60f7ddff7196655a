import type { Rendering, RenderOptions } from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { withNamedTypes } from '../../engine/extraction/named-types.js';
import { homeEdits, offsetBefore, removeStatements } from '../../engine/extraction/place.js';
import { allOrRefusal, distinctEdits, firstAccepted } from '../../engine/extraction/several.js';
import { isUnguarded } from '../../engine/region/declarations.js';
import { READY } from '../../engine/weights.js';
import { contains, type Node } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, withComments } from '../../syntax/edit/trivia.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { addedParameters, movedRange, type Hoist } from './plan.js';
import { propertyEdits, stateDeclaration, stateType, type StateType } from './render-state.js';
import { addsLast } from './order.js';
import { renderFunction, useEdits, type Signed } from './render.js';
import { leftAliases, regionOf, signatureOf } from './signature.js';
import { declarationsOf, type State } from './state.js';

export interface Names {
  /** One for each lift. */
  readonly functions: readonly string[];
  readonly state: string;
  readonly stateType: string;
}

/** Takes the statements out, and creates the object: in place of the one that it stands before, if that goes too. */
function holderEdits(
  source: Source,
  removed: readonly Node[],
  state: State | undefined,
  text: string,
): Edit[] {
  if (!state) return removeStatements(source, removed);
  const { before } = state;
  const { eol } = styleOf(source);
  const end = !text.endsWith(';') && isUnguarded(source, before.range[0]) ? ';' : '';
  const creation = removed.includes(before)
    ? { range: withComments(source, before.range), text }
    : insertAt(offsetBefore(source, before), text + end + eol + eol + indentAt(source, before.range[0]));
  const others = removed.filter((statement) => statement !== before);
  return [creation, ...removeStatements(source, others)];
}

class Assembly {
  constructor(
    private readonly source: Source,
    private readonly hoist: Hoist,
    private readonly names: Names,
    private readonly snapshot: Snapshot,
  ) {}

  render(explicitReturns: boolean, after: readonly string[]): Rendering | Refusal {
    const { source, hoist, names, snapshot } = this;
    const type = this.stateType();
    if (type && isRefusal(type)) return type;
    const state = hoist.state && { name: names.state, argument: names.state, type: type?.reference };
    const helpers = allOrRefusal(
      hoist.lifts.map((lift, index) => {
        const draft = { hoist, lift, name: names.functions[index] ?? '', state };
        return signatureOf(source, draft, snapshot, explicitReturns && !lift.declaration);
      }),
    );
    if (isRefusal(helpers)) return helpers;
    const named = withNamedTypes(helpers);
    const signed = hoist.lifts.flatMap((lift, index) =>
      named[index] ? [{ lift, helper: named[index], addsLast: addsLast(source, hoist, lift) }] : [],
    );
    const addedTypes = signed.flatMap(({ lift, helper }) =>
      helper.parameters.slice(0, lift.declaration ? addedParameters(lift) : undefined),
    );
    const traits = { 'long-type': addedTypes.some((each) => (each.type?.length ?? 0) > READY.typeLength) };
    return { kind: 'rendering', edits: this.edits(signed, type, after), traits };
  }

  private stateType(): StateType | Refusal | undefined {
    const { source, hoist, names, snapshot } = this;
    const user = hoist.lifts.find(({ takesState }) => takesState);
    if (!hoist.state || !user || !isTypeScript(source)) return undefined;
    return stateType(regionOf(source, hoist.home, user), hoist.state, names.stateType, snapshot);
  }

  private edits(signed: readonly Signed[], type: StateType | undefined, after: readonly string[]): Edit[] {
    const { source, names } = this;
    const { home, state, lifts } = this.hoist;
    const indent = indentAt(source, home.anchor.range[0]);
    const [named, anonymous] = [true, false].map((isNamed) =>
      signed
        .filter(({ lift }) => Boolean(lift.declaration) === isNamed)
        .flatMap((each) => useEdits(source, each)),
    );
    const aliases = leftAliases(source, this.hoist);
    const uses = [...(named ?? []), ...(state ? propertyEdits(state, names.state) : []), ...aliases.edits];
    // An arrow that stands for a function repeats its parameters.
    const isWrapped = lifts.some((lift) => addedParameters(lift) > 0 && lift.declaration?.references.length);
    const needs = [...(type ? [type] : []), ...signed.map(({ helper }) => helper)];
    const texts = signed.map((each) => renderFunction(each, indent, uses));
    const removed = new Set([
      ...lifts.flatMap(({ declaration }) => declaration?.statement ?? []),
      ...needs.flatMap(({ hoistedTypes }) => hoistedTypes),
      ...(state ? declarationsOf(state) : []),
      ...(isWrapped ? [] : aliases.unused),
    ]);
    const creation = state ? stateDeclaration(source, state, names.state, type?.reference) : '';
    return [
      ...homeEdits(source, home, needs, texts, after),
      ...holderEdits(source, [...removed], state, creation),
      ...uses.filter(({ range }) => !lifts.some((lift) => contains(movedRange(lift), range))),
      ...(anonymous ?? []),
      ...distinctEdits(signed.flatMap(({ helper }) => helper.annotations ?? [])),
    ];
  }
}

export function renderHoist(
  source: Source,
  hoist: Hoist,
  names: Names,
  snapshot: Snapshot,
  options: RenderOptions,
): Rendering | Refusal {
  const assembly = new Assembly(source, hoist, names, snapshot);
  const isRequired = snapshot.conventions?.(source.path).explicitReturnTypes === true;
  const ways = (isRequired ? [true] : [false, true]).map(
    (explicit) => () => assembly.render(explicit, options.after),
  );
  return firstAccepted(source, snapshot, options, ways);
}
