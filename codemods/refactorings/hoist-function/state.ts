import { canLiftOut, soleDeclaration } from '../../engine/region/declarations.js';
import { isInert } from '../../engine/region/values.js';
import { contains, isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { runsFrom } from '../../syntax/flow/closures.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isCallee, unwrap } from '../../syntax/paths.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';

/** One object that takes the place of the variables that hoisted functions share with their holder. */
export interface State {
  /** These become its properties, and lose their declarations. */
  readonly changing: readonly Variable[];
  /** These are copied into it, and stay. */
  readonly constants: readonly Variable[];
  /** The statement of the holder that it is created before, or in place of. */
  readonly before: Node;
}

export function declarationsOf({ changing }: Pick<State, 'changing'>): TSESTree.VariableDeclaration[] {
  return changing.flatMap((variable) => soleDeclaration(variable) ?? []);
}

/** `state.done()` would hand the function a `this` that `done()` did not. */
function mayTakeReceiver({ references }: Variable): boolean {
  const isCalled = references.some(({ identifier }) => isCallee(identifier));
  const ignoresReceiver = (value: Node): boolean =>
    value.type === 'ArrowFunctionExpression' || isInert(value);
  return isCalled && !references.every(({ writeExpr }) => !writeExpr || ignoresReceiver(writeExpr));
}

/** A class takes its `name` from a variable that it is assigned to, and not from a property. */
function namesClass({ references }: Variable): boolean {
  return references.some(({ init, writeExpr }) => {
    const value = writeExpr && !init ? unwrap(writeExpr) : undefined;
    return value?.type === 'ClassExpression' && !value.id;
  });
}

/** `let x: T;` is a promise to assign it in time, which a property cannot make. */
function lacksStartingValue(
  source: Source,
  { declarations: [declarator] }: TSESTree.VariableDeclaration,
): boolean {
  const annotation = declarator?.init ? undefined : declarator?.id.typeAnnotation;
  return annotation ? !/\b(undefined|any|unknown)\b/.test(textOf(source, annotation)) : false;
}

/** The call of a closure that moves out is rewritten where it stands, so it cannot move as well. */
function namesClosure(holder: FunctionNode, { scope }: Variable, { range }: Node): boolean {
  return scope.variables.some(({ defs: [definition], references }) => {
    const value = definition?.type === 'Variable' ? definition.node.init : definition?.node;
    const isClosure = !!value && value !== holder && isFunction(value);
    return isClosure && references.some(({ identifier }) => contains(range, identifier.range));
  });
}

export function canBecomeProperty(source: Source, holder: FunctionNode, variable: Variable): boolean {
  const declaration = soleDeclaration(variable);
  if (declaration?.kind !== 'let' || declaration.parent !== holder.body) return false;
  const isPlainlyUsed =
    variable.name !== '__proto__' &&
    variable.references.every(
      ({ identifier }) => identifier.type === 'Identifier' && !pinAgainstReplacing(source, identifier.range),
    ) &&
    !mayTakeReceiver(variable) &&
    !namesClass(variable);
  return (
    isPlainlyUsed &&
    !namesClosure(holder, variable, declaration) &&
    !lacksStartingValue(source, declaration) &&
    canLiftOut(source, declaration)
  );
}

/** A parameter or a top-level variable of the holder that keeps its first value. */
export function canBeCopied(holder: FunctionNode, variable: Variable): boolean {
  const [definition, ...others] = variable.defs;
  const isVar = definition?.parent?.type === 'VariableDeclaration' && definition.parent.kind === 'var';
  if (variable.scope.block !== holder || variable.scope.type !== 'function' || isVar) return false;
  const isReassigned = variable.references.some(
    (reference) => reference.isWrite() && reference.identifier !== definition?.name,
  );
  return definition !== undefined && others.length === 0 && !isReassigned;
}

function readyFrom({ defs: [definition] }: Variable): number {
  if (definition?.type === 'Variable') return definition.parent.range[1];
  return definition?.type === 'ClassName' ? definition.node.range[1] : 0;
}

/** Starting values may move only if nothing can tell; the others must already stand together at `before`. */
function keepsOrder(state: State, statements: readonly Node[]): boolean {
  const declarations: readonly Node[] = declarationsOf(state);
  const rest = statements.slice(statements.indexOf(state.before));
  const end = rest.find((statement) => !declarations.includes(statement))?.range[0] ?? Infinity;
  return declarationsOf(state).every(
    ({ declarations: [{ init }], range }) =>
      isInert(init) || (range[0] >= state.before.range[0] && range[1] <= end),
  );
}

/** The object, if there is a place where all that it holds exists and nothing has needed it yet. */
export function planState(
  source: Source,
  holder: FunctionNode,
  members: Omit<State, 'before'>,
  users: readonly FunctionNode[],
): State | undefined {
  const { changing, constants } = members;
  const statements = statementsOf(holder.body) ?? [];
  const declarations = declarationsOf(members);
  const firstDeclared = Math.min(...declarations.map(({ range }) => range[0]));
  const earliest = Math.max(...constants.map(readyFrom), changing.length > 0 ? firstDeclared : 0);
  const before = statements.find(
    (node) => node.range[0] >= earliest && !('directive' in node && node.directive),
  );
  const [witness] = [...changing, ...constants];
  if (!before || !witness) return undefined;
  const uses = changing.flatMap(({ references }) =>
    references.filter(({ init }) => !init).map(({ identifier }) => identifier),
  );
  const isEarly = (node: Node): boolean => {
    const from = runsFrom(node, witness, scopesOf(source));
    return (
      from < before.range[0] ||
      declarations.some(({ range }) => contains(range, node.range) || contains(range, [from, from + 1]))
    );
  };
  const state = { changing, constants, before };
  return [...uses, ...users].some(isEarly) || !keepsOrder(state, statements) ? undefined : state;
}
