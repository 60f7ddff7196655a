import { classHomeFor } from '../../engine/region/class-context.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { functionHomes, isVisibleAt, thisBinder, type Home } from '../../engine/region/home.js';
import { isValue, lookUp, losesJsxFactory, referencedIn } from '../../engine/region/mentions.js';
import { needsStrictMode } from '../../engine/region/strictness.js';
import { traitsOf } from '../../engine/region/traits.js';
import { roleOf, type Site } from '../../engine/region/variables.js';
import { contains, isFunction, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import { withCasts } from '../../syntax/edit/casts.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, leadingComments, withComments } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { lineAt, lineStart } from '../../syntax/lines.js';
import { directivesAround, isHookName } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { immediateCallOf, isOnlyCalledThere, mayWrapReferences, type Closure } from './closures.js';
import type { HoistReason } from './refusals.js';
import { canBecomeProperty, canBeCopied, planState, type State } from './state.js';

export interface Setting {
  readonly source: Source;
  readonly holder: FunctionNode;
  readonly maxParameters: number;
}

/** One closure on its way out. */
export interface Lift extends Closure {
  /** All of the function moves; otherwise its head stays, and calls the moved body. */
  readonly movesWhole: boolean;
  /** The captured variables that it takes as parameters, for itself or for the functions that it calls. */
  readonly inputs: readonly Variable[];
  /** Those of its own parameters that a head that stays hands on. */
  readonly relayed: readonly Variable[];
  readonly takesState: boolean;
  /** What it takes out of the state object. */
  readonly constants: readonly Variable[];
  readonly types: readonly Variable[];
}

export interface Hoist {
  readonly home: Home;
  readonly lifts: readonly Lift[];
  readonly state: State | undefined;
}

/** What closures may share through one object: nothing, the variables that change, or all that they capture. */
export type Sharing = 'none' | 'changing' | 'all';

export function siteOf(source: Source, fn: FunctionNode, range: Range = fn.range): Site {
  return {
    scopes: scopesOf(source),
    container: fn,
    first: fn.body,
    range,
    passage: undefined,
    suspends: fn.async || fn.generator,
    finishingJumps: [],
    leavingJumps: [],
  };
}

/** The variables that a closure's moving part names, and that are declared around the closure. */
export function capturedBy(source: Source, { fn, declaration }: Closure): Variable[] {
  const range: Range = declaration ? fn.range : [(fn.returnType ?? fn.body).range[0], fn.range[1]];
  return [...referencedIn(siteOf(source, fn, range), [])].filter(
    ({ scope }) => !contains(fn.range, scope.block.range) || scope.type === 'function-expression-name',
  );
}

/** Arrows that use their method's `this` become methods; any other functions go to the top level. */
function homeFor({ source, holder }: Setting, closures: readonly Closure[]): Home | HoistReason {
  const own = traitsOf(closures.map(({ fn }) => fn));
  if (own.newTarget.length > 0) return 'uses-new-target';
  if (own.this.length + own.classBound.length + own.superCalls.length === 0)
    return functionHomes(source, holder)[0] ?? 'module-level';
  const homes = closures.map(
    ({ fn }) => classHomeFor(source, statementsOf(fn.body)?.[0] ?? fn.body, own) ?? 'needs-class',
  );
  const home = homes.find((each) => typeof each === 'string') ?? homes[0] ?? 'needs-class';
  if (typeof home === 'string') return home;
  const sharesThis = closures.every(
    ({ fn, declaration }) =>
      declaration?.references.length === 0 &&
      [fn, ...declaration.calls].every((node) => thisBinder(node) === home.anchor),
  );
  return sharesThis && contains(home.anchor.range, holder.range) ? home : 'needs-class';
}

function hasDirective({ body }: FunctionNode): boolean {
  return (statementsOf(body) ?? []).some((node) => 'directive' in node && Boolean(node.directive));
}

/** A function among the defaults could see a parameter change, and a generator starts its body later than its head. */
function mayLeaveHead({ params, generator, parent }: FunctionNode): boolean {
  let hasFunction = false;
  for (const param of params) walk(param, (node) => !(hasFunction ||= isFunction(node)));
  return !hasFunction && !generator && !(parent.type === 'Property' && parent.kind !== 'init');
}

/** Lint rules that object to a function for standing inside another. */
const ABOUT_ITS_PLACE =
  /\b(consistent-function-scoping|max-nested-callbacks|no-(inner-declarations|loop-func|nested-functions|shadow))\b/;

/** Outside, such a comment would have nothing to suppress. */
function isAcceptedInPlace(source: Source, { fn, declaration }: Closure): boolean {
  const comments = declaration ? commentsIn(source, withComments(source, declaration.statement.range)) : [];
  const headEnd = lineStart(source, lineAt(source, fn.body.range[0]) + 1);
  return comments.some(
    ({ value, range }) => range[0] < headEnd && /lint-disable/.test(value) && ABOUT_ITS_PLACE.test(value),
  );
}

function tieOf(source: Source, { fn, declaration }: Closure, home: Home): HoistReason | undefined {
  const inner = traitsOf([...fn.params, fn.body]);
  const ownReceiver = inner.this.length + inner.newTarget.length + inner.classBound.length;
  const declaresThis = fn.params.some((param) => lastName(param) === 'this');
  if (fn.type !== 'ArrowFunctionExpression' && (ownReceiver > 0 || declaresThis)) return 'own-receiver';
  if (/\barguments\b/.test(textOf(source, fn))) return 'uses-arguments';
  if (inner.stackReads.length > 0) return 'reads-call-stack';
  if (!declaration && !mayLeaveHead(fn)) return 'identity-matters';
  if (inner.hooks.length > 0 && !declaration) return 'conditional-hook';
  // At the top of the file, React Compiler would take it up.
  if (inner.hooks.length + inner.markup.length > 0 && directivesAround(source, fn.range).length > 0)
    return 'directive';
  const call = immediateCallOf({ fn });
  const whole = call ? withCasts(source, call.range) : (declaration?.statement ?? fn).range;
  const outside = commentsIn(source, whole).filter(({ range }) => !contains(fn.body.range, range));
  if (outside.length > 0 || hasDirective(fn)) return 'commented-signature';
  const moved = { ...siteOf(source, fn, (declaration ? fn : fn.body).range), traits: inner };
  return needsStrictMode([...fn.params, fn.body], home, moved.scopes) || losesJsxFactory(moved, home)
    ? 'dynamic-scope'
    : hazardOf(source, fn, (declaration?.statement ?? fn).range);
}

/** The closure itself, and those of the group that it calls, however indirectly. */
function reachedFrom(source: Source, start: Closure, group: readonly Closure[]): Closure[] {
  const reached = new Set([start]);
  for (const closure of reached) {
    const captured = capturedBy(source, closure);
    for (const other of group)
      if (other.declaration && captured.includes(other.declaration.variable)) reached.add(other);
  }
  return [...reached];
}

function byDeclaration(variables: Iterable<Variable>): Variable[] {
  const declaredAt = ({ identifiers }: Variable): number => identifiers[0]?.range[0] ?? 0;
  return [...new Set(variables)].sort((a, b) => declaredAt(a) - declaredAt(b));
}

function relayedBy(source: Source, fn: FunctionNode): Variable[] {
  const used = [...referencedIn(siteOf(source, fn, fn.body.range), [])];
  return byDeclaration(
    used.filter(({ scope, defs }) => scope.block === fn && defs.some(({ type }) => type === 'Parameter')),
  );
}

class Planner {
  constructor(
    private readonly setting: Setting,
    private readonly group: readonly Closure[],
    private readonly home: Home,
    private readonly sharing: Sharing,
  ) {}

  /** What the closure names that is out of sight at the home, and does not move along. */
  private foreign(closure: Closure): Variable[] {
    const moves = (variable: Variable): boolean =>
      this.group.some(({ declaration }) => declaration?.variable === variable);
    return capturedBy(this.setting.source, closure).filter(
      (variable) => !moves(variable) && !isVisibleAt(this.home, variable),
    );
  }

  /** Why a copy of the variable, taken at the call, would not do. A copy for another function may be used at any time. */
  private objectionTo(variable: Variable, closure: Closure): HoistReason | undefined {
    const { source } = this.setting;
    const site = siteOf(source, closure.fn);
    const isHandedOn = reachedFrom(source, closure, this.group)
      .slice(1)
      .some((other) => this.foreign(other).includes(variable));
    const callsItself = closure.declaration?.variable.references.some(({ identifier }) =>
      contains(closure.fn.body.range, identifier.range),
    );
    const role = roleOf(variable, { ...site, suspends: site.suspends || isHandedOn || callsItself === true });
    return typeof role === 'string' ? role : undefined;
  }

  private needs(closure: Closure): Variable[] {
    const reached = reachedFrom(this.setting.source, closure, this.group);
    return byDeclaration(reached.flatMap((each) => this.foreign(each).filter(isValue)));
  }

  members(): Omit<State, 'before'> {
    const { source, holder } = this.setting;
    const needed = byDeclaration(this.group.flatMap((closure) => this.needs(closure)));
    const changes = (variable: Variable): boolean =>
      this.group.some(
        (closure) =>
          this.needs(closure).includes(variable) && this.objectionTo(variable, closure) === 'shared-variable',
      );
    const changing = needed.filter(
      (each) => this.sharing !== 'none' && canBecomeProperty(source, holder, each) && changes(each),
    );
    return {
      changing,
      constants: needed.filter((each) => this.sharing === 'all' && canBeCopied(holder, each)),
    };
  }

  lift(closure: Closure, { changing, constants }: Omit<State, 'before'>): Lift | HoistReason {
    const { fn, declaration } = closure;
    const needed = this.needs(closure);
    const inputs = needed.filter((each) => !changing.includes(each) && !constants.includes(each));
    const objection = inputs.map((input) => this.objectionTo(input, closure)).find(Boolean);
    const foreign = this.foreign(closure);
    const movesWhole =
      declaration !== undefined ||
      (needed.length === 0 && !fn.id && isOnlyCalledThere(fn) && this.hasFreeHead(fn));
    return (
      objection ?? {
        ...closure,
        movesWhole,
        inputs,
        relayed: movesWhole ? [] : relayedBy(this.setting.source, fn),
        takesState: inputs.length < needed.length,
        constants: constants.filter((each) => foreign.includes(each)),
        types: foreign.filter((each) => !isValue(each)),
      }
    );
  }

  private hasFreeHead(fn: FunctionNode): boolean {
    const head = siteOf(this.setting.source, fn, [fn.range[0], fn.body.range[0]]);
    return [...referencedIn(head, [])].every(
      (each) => each.scope.block === fn || isVisibleAt(this.home, each),
    );
  }
}

/** The text that leaves the holder with the function. */
export function movedRange({ fn, movesWhole }: Lift): Range {
  return movesWhole ? fn.range : fn.body.range;
}

/** Whether its head stays behind, only to call its body. */
export function leavesForwarder(lift: Lift): boolean {
  return !lift.movesWhole && !immediateCallOf(lift);
}

export function addedParameters({ inputs, takesState }: Lift): number {
  return inputs.length + Number(takesState);
}

export function parameterCount(lift: Lift): number {
  return addedParameters(lift) + (lift.movesWhole ? lift.fn.params : lift.relayed).length;
}

/** An arrow that hands its parameters on must be able to name them. */
function canRelay(source: Source, { params, generator, typeParameters, returnType }: FunctionNode): boolean {
  const isNamed = (param: Node): boolean =>
    (param.type === 'RestElement' ? param.argument : param).type === 'Identifier';
  const isPlain = !generator && !typeParameters && returnType?.typeAnnotation.type !== 'TSTypePredicate';
  return styleOf(source).modern && isPlain && params.every(isNamed);
}

function identityObstacle(source: Source, lift: Lift): HoistReason | undefined {
  const { declaration, fn } = lift;
  if (!declaration || declaration.references.length === 0) return undefined;
  const isSafe =
    addedParameters(lift) === 0
      ? declaration.references.every(isOnlyCalledThere)
      : mayWrapReferences(declaration) && canRelay(source, fn) && !/^[A-Z]/.test(declaration.variable.name);
  return isSafe ? undefined : 'identity-matters';
}

function passingObstacle(source: Source, lift: Lift): HoistReason | undefined {
  const { fn, declaration, inputs, constants } = lift;
  const scopes = scopesOf(source);
  const calls = declaration?.calls ?? [];
  const places = [fn.body, ...calls, ...(declaration?.references ?? [])];
  const isHidden = (variable: Variable, first: Node): boolean =>
    lookUp({ scopes, first }, variable.name) !== variable;
  if (inputs.some((input) => places.some((place) => isHidden(input, place)))) return 'name-in-use';
  const inHead = referencedIn(siteOf(source, fn, [fn.range[0], fn.body.range[0]]), []);
  if (constants.some((each) => inHead.has(each) || isHidden(each, fn.body))) return 'name-in-use';
  const changes = calls.some((call) => {
    const { awaits, yields } = traitsOf(call.arguments);
    const assigns = inputs.some(({ references }) =>
      references.some((reference) => reference.isWrite() && contains(call.range, reference.identifier.range)),
    );
    return assigns || (inputs.length > 0 && awaits.length + yields.length > 0);
  });
  return changes ? 'changing-arguments' : undefined;
}

/** A build step lists the parameters of such a function, as the services to give it. */
function isInjected(source: Source, { declaration }: Lift): boolean {
  const comments = declaration ? leadingComments(source, declaration.statement.range[0]) : [];
  return comments.some(({ value }) => value.includes('@ngInject'));
}

function obstacleTo({ source, maxParameters }: Setting, lift: Lift): HoistReason | undefined {
  if ([...lift.inputs, ...lift.constants].some(({ name }) => isHookName(name))) return 'hook-name';
  if (addedParameters(lift) > 0 && traitsOf([lift.fn.body]).hooks.length > 0) return 'unlisted-dependency';
  if (addedParameters(lift) > 0 && isInjected(source, lift)) return 'commented-signature';
  if (isAcceptedInPlace(source, lift)) return 'accepted-in-place';
  if (parameterCount(lift) > maxParameters) return 'too-many-inputs';
  return identityObstacle(source, lift) ?? passingObstacle(source, lift);
}

/** How these closures, none of which holds another, can stand outside their holder. */
export function planHoist(
  setting: Setting,
  group: readonly Closure[],
  sharing: Sharing,
): Hoist | HoistReason {
  const { source, holder } = setting;
  const home = homeFor(setting, group);
  if (typeof home === 'string') return home;
  const tie = group.map((closure) => tieOf(source, closure, home)).find(Boolean);
  if (tie) return tie;
  const planner = new Planner(setting, group, home, sharing);
  const members = planner.members();
  const lifts: Lift[] = [];
  for (const closure of group) {
    const lift = planner.lift(closure, members);
    if (typeof lift === 'string') return lift;
    const obstacle = obstacleTo(setting, lift);
    if (obstacle) return obstacle;
    lifts.push(lift);
  }
  const users = lifts.filter(({ takesState }) => takesState).map(({ fn }) => fn);
  if (users.length === 0) return { home, lifts, state: undefined };
  const state = home.kind === 'method' ? undefined : planState(source, holder, members, users);
  return state ? { home, lifts, state } : 'scattered-state';
}
