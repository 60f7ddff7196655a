import type { Node, Range, TSESTree } from '../../syntax/ast.js';
import { inline } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { withComments } from '../../syntax/edit/trivia.js';
import { lastName } from '../../syntax/function-name.js';
import { isRelative, type ModuleGraph } from '../../syntax/modules/graph.js';
import { importsOf } from '../../syntax/modules/imports.js';
import { topLevel } from '../../syntax/modules/origins.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { canLiftOut } from '../region/declarations.js';
import { hazardOf } from '../region/hazards.js';
import { traitsOf } from '../region/traits.js';
import { isInert } from '../region/values.js';
import { constantKeyword, graphOf } from '../top-level.js';
import { capturesOf, declaredBy, isReassigned, isUnbound, isWithin, usesOf } from './captures.js';
import { mayRunAbove } from '../region/loading.js';
import { homeIndent, type Origin } from './declare.js';
import { functionNamed } from './evaluation.js';
import { hooksIn, SERVICE_HOOKS } from './hooks.js';

/** What moved code gets without being passed it. Nobody hands down a pure helper, or the function that translates. */
export interface InReach {
  /** Inner functions that move to the module, each with its statement. */
  readonly lifted: ReadonlyMap<Variable, Node>;
  /** What it gets by calling a hook again. */
  readonly recalled: ReadonlyMap<Variable, TSESTree.VariableDeclarator>;
}

export function isConstantDeclaration(statement: Node): boolean {
  return (
    statement.type === 'FunctionDeclaration' ||
    (statement.type === 'VariableDeclaration' && statement.kind === 'const')
  );
}

/** Whether a declaration means the same in another function that is given what it names. */
export function isPortable({ source, holder }: Origin, statement: Node): boolean {
  const traits = traitsOf([statement]);
  const isBound = traits.this.length + traits.classBound.length + traits.newTarget.length > 0;
  if (isBound || declaredBy(source, statement).some(isReassigned)) return false;
  return canLiftOut(source, statement) && !hazardOf(source, holder, statement.range);
}

/** The statement of an inner function that needs nothing from around it, and can stand in the module. */
export function liftableStatement(origin: Origin, variable: Variable): Node | undefined {
  const { source, home, holder } = origin;
  const [name] = variable.identifiers;
  const fn = name && functionNamed(source, name);
  const statement = fn?.type === 'FunctionDeclaration' ? fn : fn?.parent.parent;
  if (!statement || !isConstantDeclaration(statement) || !isWithin([holder.body.range], statement))
    return undefined;
  if (statement !== fn && constantKeyword(source, home.anchor.parent) === 'var') return undefined;
  const { values, types } = capturesOf(source, home, [statement.range]);
  if (values.size + types.length > 0 || declaredBy(source, statement).length > 1) return undefined;
  const isOnlyCalled = usesOf(variable).every(
    (use) => use.parent?.type === 'CallExpression' && use.parent.callee === use,
  );
  if (!isOnlyCalled || !isUnbound(source, variable.name, variable)) return undefined;
  const callsHooks = hooksIn([statement], true).length > 0;
  return !callsHooks && isPortable(origin, statement) && !mayRunAbove(source, home, holder)
    ? statement
    : undefined;
}

/** A package's hook is known by its name. One of the project's own may keep state, which each call has to itself. */
function givesSharedValue(graph: ModuleGraph, source: Source, callee: Node): boolean {
  const variable = scopesOf(source).variableOf(callee);
  const entry = variable && importsOf(source).get(variable);
  if (!entry) return false;
  const path = graph.resolve(source.path, entry.specifier);
  if (path === undefined) return !isRelative(entry.specifier);
  const module = graph.files.source(path);
  const [definition] = (module && topLevel(module, entry.imported)?.defs) ?? [];
  if (!definition || definition.type === 'ImportBinding') return false;
  return hooksIn([definition.node], true).every(
    (call) => lastName(call) === 'useContext' || SERVICE_HOOKS.has(lastName(call) ?? ''),
  );
}

/** The call of an imported hook, with no changing argument, that declares the variable. */
function declaringCall(
  { source, snapshot }: Origin,
  variable: Variable,
  mayRecall: (hook: string) => boolean,
): TSESTree.VariableDeclarator | undefined {
  const [definition] = variable.defs;
  if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return undefined;
  const { init, id } = definition.node;
  if (init?.type !== 'CallExpression' || id.typeAnnotation || init.typeArguments) return undefined;
  const holder = definition.name.parent;
  const isPlain = definition.name === id || (holder.type === 'Property' && holder.parent === id);
  const isFixed = init.arguments.every(isInert);
  if (!isPlain || !isFixed || !mayRecall(lastName(init) ?? '')) return undefined;
  return givesSharedValue(graphOf(snapshot), source, init.callee) ? definition.node : undefined;
}

/** The holder must go on using what is recalled, so that it still renders anew when that changes. */
export function inReachOf(
  origin: Origin,
  variables: Iterable<Variable>,
  moved: readonly Range[],
  mayRecall: (hook: string) => boolean,
): InReach {
  const lifted = new Map<Variable, Node>();
  const recalled = new Map<Variable, TSESTree.VariableDeclarator>();
  for (const variable of variables) {
    const statement = liftableStatement(origin, variable);
    if (statement) lifted.set(variable, statement);
    const call = declaringCall(origin, variable, mayRecall);
    if (call && usesOf(variable).some((use) => !isWithin(moved, use))) recalled.set(variable, call);
  }
  return { lifted, recalled };
}

export function isInReach({ lifted, recalled }: InReach, variable: Variable): boolean {
  return lifted.has(variable) || recalled.has(variable);
}

export function liftedTexts(origin: Origin, { lifted }: InReach): string[] {
  const { source } = origin;
  return [...lifted.values()].map(({ range }) =>
    movedText(source, withComments(source, range), homeIndent(origin)),
  );
}

/** The statements that declare the recalled variables again. */
export function recallingStatements(origin: Origin, { recalled }: InReach): string[] {
  const { source } = origin;
  const style = styleOf(source);
  return [...new Set(recalled.values())].map((declarator) => {
    const { id, init } = declarator;
    const names = [...recalled]
      .filter(([, each]) => each === declarator)
      .flatMap(([{ identifiers }]) => identifiers);
    const items = names.map(({ parent }) => textOf(source, parent));
    const pattern =
      id.type === 'ObjectPattern' ? inline(style, { open: '{', items, close: '}' }) : textOf(source, id);
    return `const ${pattern} = ${init ? movedText(source, init.range, homeIndent(origin) + style.indent) : ''}${style.semi}`;
  });
}
