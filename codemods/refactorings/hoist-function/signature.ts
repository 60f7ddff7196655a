import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { describeHelper, type Helper, type Parameter } from '../../engine/extraction/helper.js';
import { LeftAliases } from '../../engine/extraction/local-aliases.js';
import { withTypes } from '../../engine/extraction/signature.js';
import type { Home } from '../../engine/region/home.js';
import { isValue, referencedIn } from '../../engine/region/mentions.js';
import type { Region } from '../../engine/region/region.js';
import { traitsOf } from '../../engine/region/traits.js';
import type { Role } from '../../engine/region/variables.js';
import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import type { Variable } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { movedRange, siteOf, type Hoist, type Lift } from './plan.js';

function roleOf(variable: Variable, { fn }: Lift): Role {
  const writtenInside = variable.references.some(
    (reference) => reference.isWrite() && contains(fn.body.range, reference.identifier.range),
  );
  const outside = { declaredOutside: true, usedOutside: true, writtenOutside: false };
  return { variable, input: true, output: false, writtenInside, declaredInside: false, ...outside };
}

/** The closure's body as a region, so that it is typed and written as any other helper is. */
export function regionOf(source: Source, home: Home, lift: Lift): Region {
  const { fn } = lift;
  const inputs = [...lift.inputs, ...lift.relayed];
  const nodes = statementsOf(fn.body) ?? [fn.body];
  const named = referencedIn(siteOf(source, fn, [(fn.returnType ?? fn.body).range[0], fn.range[1]]), []);
  const ownTypes = [...named].filter(
    ({ defs }) => defs[0]?.node.parent === fn.typeParameters && fn.typeParameters,
  );
  return {
    ...siteOf(source, fn, fn.body.range),
    kind: 'region',
    source,
    nodes,
    textRange: fn.body.range,
    finishingJumps: [],
    leavingJumps: traitsOf(nodes).jumps.filter(({ type }) => type === 'ReturnStatement'),
    home,
    traits: { ...traitsOf([]), awaits: fn.async ? [fn] : [], yields: fn.generator ? [fn] : [] },
    shape: { kind: fn.body.type === 'BlockStatement' ? 'tail' : 'expression' },
    roles: inputs.map((input) => roleOf(input, lift)),
    inputs,
    outputs: [],
    adopted: [],
    types: [...lift.types, ...ownTypes.filter((each) => !isValue(each))],
  };
}

/** Where a variable shows the type that the moved code relies on: in this function, or else in one that it calls. */
function passed(variable: Variable, { fn }: Lift, { lifts }: Hoist): Parameter {
  const reads = variable.references.map(({ identifier }) => identifier);
  const typedBy =
    reads.find(({ range }) => contains(fn.body.range, range)) ??
    reads.find(({ range }) => lifts.some((other) => contains(other.fn.range, range)));
  return { name: variable.name, argument: variable.name, typedBy };
}

function annotationOf(param: TSESTree.Parameter): Node | undefined {
  const target = param.type === 'AssignmentPattern' ? param.left : param;
  return 'typeAnnotation' in target ? target.typeAnnotation?.typeAnnotation : undefined;
}

/** A callback's parameters had their types from the call that it stood in. */
export function needsAnnotation({ declaration }: Lift, param: TSESTree.Parameter): boolean {
  return !declaration && param.type !== 'AssignmentPattern' && !annotationOf(param);
}

export function leftAliases(source: Source, { home, lifts }: Hoist): LeftAliases {
  return new LeftAliases(source, home, lifts.map(movedRange));
}

/** A type of the closure's own head, as it is written at the home. */
function ownType(source: Source, hoist: Hoist, { fn }: Lift, type: Node): string {
  return leftAliases(source, hoist).spell(textOf(source, type), fn.body);
}

function ownParameter(source: Source, hoist: Hoist, lift: Lift, param: TSESTree.Parameter): Parameter {
  const [name, annotation] = [textOf(source, param), annotationOf(param)];
  if (!needsAnnotation(lift, param))
    return { name, argument: '', type: annotation ? ownType(source, hoist, lift, annotation) : '' };
  return { name, argument: '', typedBy: param };
}

export interface Unsigned {
  readonly hoist: Hoist;
  readonly lift: Lift;
  readonly name: string;
  readonly state: Parameter | undefined;
}

/** The hoisted function's signature. Its own parameters come last, so that optional and rest ones stay last. */
export function signatureOf(
  source: Source,
  { hoist, lift, name, state }: Unsigned,
  snapshot: Snapshot,
  explicitReturn: boolean,
): Helper | Refusal {
  const { fn, movesWhole } = lift;
  const region = regionOf(source, hoist.home, lift);
  const parameters = [
    ...(state && lift.takesState ? [state] : []),
    ...region.inputs.map((input) => passed(input, lift, hoist)),
    ...(movesWhole ? fn.params.map((param) => ownParameter(source, hoist, lift, param)) : []),
  ];
  const draft: Helper = { ...describeHelper(region, name, snapshot.conventions?.(source.path)), parameters };
  const typed = withTypes(draft, snapshot.types, {
    returnType: explicitReturn && !fn.returnType,
    typeArguments: false,
  });
  if (isRefusal(typed)) return typed;
  const own = movesWhole ? (fn.typeParameters?.params ?? []) : [];
  const isCarried = (text: string): boolean =>
    !own.some((each) => each.name.name === /(?:const )?([\w$]+)/.exec(text)?.[1]);
  return {
    ...typed,
    typing: isTypeScript(source) ? 'typescript' : typed.typing,
    typeParameters: [
      ...typed.typeParameters.filter(isCarried),
      ...own.map((each) => ownType(source, hoist, lift, each)),
    ],
    typeArguments: own.length > 0 ? [] : typed.typeArguments,
    returnType: fn.returnType ? ownType(source, hoist, lift, fn.returnType.typeAnnotation) : typed.returnType,
  };
}
