import { contains, isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { classHomeFor } from '../../engine/region/class-context.js';
import { canLiftOut } from '../../engine/region/declarations.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { functionHomes, isVisibleAt, thisBinder, type Home } from '../../engine/region/home.js';
import { isValue, lookUp, referencedIn } from '../../engine/region/mentions.js';
import { MAX_PARAMETERS, type Region } from '../../engine/region/region.js';
import { needsStrictMode } from '../../engine/region/strictness.js';
import { traitsOf } from '../../engine/region/traits.js';
import { roleOf, type Role, type Site } from '../../engine/region/variables.js';
import type { Target } from './move.js';

/** An inner function that is only ever called, so that nobody can tell one copy of it from another. */
export interface InnerFunction {
  readonly statement: Node;
  readonly fn: FunctionNode;
  readonly variable: Variable;
  readonly calls: readonly TSESTree.CallExpression[];
}

function declaredFunction(statement: Node): [name: Node, fn: FunctionNode] | undefined {
  if (statement.type === 'FunctionDeclaration') return statement.id ? [statement.id, statement] : undefined;
  if (statement.type !== 'VariableDeclaration' || statement.declarations.length !== 1) return undefined;
  const { id, init } = statement.declarations[0];
  const isPlainName = id.type === 'Identifier' && !id.typeAnnotation;
  return isPlainName && init && isFunction(init) && !init.id ? [id, init] : undefined;
}

export function innerFunctionAt(source: Source, statement: Node): InnerFunction | undefined {
  const [name, fn] = declaredFunction(statement) ?? [];
  const variable = name && scopesOf(source).variableOf(name);
  if (!fn || variable?.defs.length !== 1 || statement.parent?.type !== 'BlockStatement') return undefined;
  const uses = variable.references.filter(({ init }) => !init).map(({ identifier }) => identifier);
  const calls = uses.flatMap((use) =>
    use.parent.type === 'CallExpression' && use.parent.callee === use ? [use.parent] : [],
  );
  const hasPlainHead =
    commentsIn(source, [statement.range[0], fn.body.range[0]]).length === 0 &&
    !fn.params.some((param) => /\n|^this\b/.test(textOf(source, param)));
  const isMovable =
    calls.length === uses.length && calls.length > 0 && hasPlainHead && canLiftOut(source, statement);
  return isMovable ? { statement, fn, variable, calls } : undefined;
}

/** An arrow that uses its method's `this` becomes a method; any other function goes to the top level. */
function homeFor({ source, fn: outer }: Target, { fn, calls }: InnerFunction): Home | undefined {
  const own = traitsOf([fn]);
  if (own.newTarget.length + own.superCalls.length > 0) return undefined;
  if (own.this.length + own.classBound.length === 0) return functionHomes(source, outer)[0];
  const home = classHomeFor(source, fn, own);
  const sharesThis = calls.every((call) => thisBinder(call) === thisBinder(fn));
  return typeof home === 'object' && sharesThis && contains(home.anchor.range, outer.range)
    ? home
    : undefined;
}

function isTiedToParent({ fn }: InnerFunction, source: Source, home: Home): boolean {
  const usesArguments = /\barguments\b|use strict/.test(textOf(source, fn));
  const losesStrict = needsStrictMode([...fn.params, fn.body], home, scopesOf(source));
  return usesArguments || losesStrict || hazardOf(source, fn) !== undefined;
}

/** At its new home the name must not capture, or clash with, any other use of it. */
function isNameUnique({ variable }: InnerFunction, source: Source): boolean {
  const { manager, references } = scopesOf(source);
  const isDeclaredElsewhere = manager.scopes.some(
    (scope) => scope !== variable.scope && scope.set.has(variable.name),
  );
  return (
    !isDeclaredElsewhere &&
    references.every(({ identifier, resolved }) => identifier.name !== variable.name || resolved === variable)
  );
}

function capturedRoles(inner: InnerFunction, site: Site, captured: readonly Variable[]): Role[] | undefined {
  const { scopes } = site;
  const roles = captured.map((variable) => roleOf(variable, site));
  const isPassable = (variable: Variable): boolean =>
    inner.calls.every((call) => lookUp({ scopes, first: call }, variable.name) === variable);
  // An argument that assigns or waits would run between reading a captured variable and using it.
  const hasPlainArguments = inner.calls.every((call) => {
    const { awaits, yields } = traitsOf(call.arguments);
    const assigns = captured.some(({ references }) =>
      references.some((reference) => reference.isWrite() && contains(call.range, reference.identifier.range)),
    );
    return !assigns && !call.typeArguments && awaits.length + yields.length === 0;
  });
  const clashes = captured.some(({ name }) => scopes.manager.acquire(inner.fn, true)?.set.has(name));
  const isSafe =
    roles.every((role) => typeof role !== 'string') &&
    captured.every(isPassable) &&
    hasPlainArguments &&
    !clashes;
  return isSafe ? roles.filter((role) => typeof role !== 'string') : undefined;
}

/** The inner function as a region whose inputs are what it captures, if it can stand outside the target. */
export function describeHoist(target: Target, inner: InnerFunction): Region | undefined {
  const { source } = target;
  const { fn, variable, statement } = inner;
  const scopes = scopesOf(source);
  const home = homeFor(target, inner);
  if (!home || isTiedToParent(inner, source, home) || !isNameUnique(inner, source)) return undefined;
  const site = {
    scopes,
    container: fn,
    first: fn.body,
    range: fn.range,
    passage: undefined,
    suspends: fn.async || fn.generator,
    finishingJumps: [],
    leavingJumps: [],
  };
  const foreign = [...referencedIn(site, [])].filter(
    (each) => each !== variable && !contains(fn.range, each.scope.block.range) && !isVisibleAt(home, each),
  );
  const inputs = foreign.filter(isValue);
  const roles =
    inputs.length + fn.params.length <= MAX_PARAMETERS ? capturedRoles(inner, site, inputs) : undefined;
  if (!roles) return undefined;
  const traits = { ...traitsOf([]), awaits: fn.async ? [fn] : [], yields: fn.generator ? [fn] : [] };
  const types = foreign.filter((each) => !isValue(each));
  const shape = { kind: 'expression' } as const;
  return {
    ...site,
    kind: 'region',
    source,
    nodes: [statement],
    textRange: statement.range,
    home,
    traits,
    shape,
    roles,
    inputs,
    outputs: [],
    adopted: [],
    types,
  };
}
