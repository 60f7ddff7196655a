import { declaratorOf } from '../../engine/region/declarations.js';
import { contains, isFunction, isLoop, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import { captureOf, ownerOf, sharingLoop } from '../../syntax/flow/closures.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';

/** A string or an array of the function's own that grows at its end, and that no other code can watch growing. */
export interface Accumulator {
  readonly variable: Variable;
  readonly kind: 'text' | 'items';
  /** Its uses in `x += …;` or `x.push(…);`. */
  readonly appends: readonly Node[];
}

function isText(node: Node | null | undefined): boolean {
  return node?.type === 'TemplateLiteral' || (node?.type === 'Literal' && typeof node.value === 'string');
}

function appendsText(use: Node): boolean {
  const { parent } = use;
  return (
    parent?.type === 'AssignmentExpression' &&
    parent.operator === '+=' &&
    parent.left === use &&
    parent.parent.type === 'ExpressionStatement'
  );
}

function appendsItem(use: Node): boolean {
  const { parent } = use;
  if (parent?.type !== 'MemberExpression' || parent.computed || lastName(parent) !== 'push') return false;
  const call = parent.parent;
  return (
    call.type === 'CallExpression' && call.callee === parent && call.parent.type === 'ExpressionStatement'
  );
}

export function accumulatorOf(source: Source, variable: Variable): Accumulator | undefined {
  const declarator = declaratorOf(variable);
  const kind = isText(declarator?.init) ? 'text' : 'items';
  if (variable.defs.length > 1 || (kind === 'items' && declarator?.init?.type !== 'ArrayExpression'))
    return undefined;
  const uses = variable.references.filter(({ init }) => !init);
  const appends = uses
    .map(({ identifier }) => identifier)
    .filter(kind === 'text' ? appendsText : appendsItem);
  const keepsKind = uses.every(
    (use) =>
      !use.isWrite() || (kind === 'text' && (appends.includes(use.identifier) || isText(use.writeExpr))),
  );
  const isPrivate = uses.every(
    ({ identifier }) => !captureOf(identifier, ownerOf(variable), scopesOf(source))?.escapes,
  );
  // A `var` may be used where its declaration has not run.
  const block = declarator?.parent.parent;
  const isStarted = uses.every(
    ({ identifier }) =>
      block && declarator && contains([declarator.range[1], block.range[1]], identifier.range),
  );
  return keepsKind && isPrivate && isStarted && block?.type === 'BlockStatement'
    ? { variable, kind, appends }
    : undefined;
}

export function accumulatorsIn(source: Source, holder: FunctionNode): Accumulator[] {
  return scopesOf(source)
    .manager.scopes.filter(({ variableScope }) => variableScope.block === holder)
    .flatMap(({ variables }) => variables.flatMap((variable) => accumulatorOf(source, variable) ?? []))
    .filter(({ appends }) => appends.length > 1);
}

function repeatsWithin(use: Node, range: Range): boolean {
  return [...ancestorsOf(use)].some(
    (node) => contains(range, node.range) && (isLoop(node) || isFunction(node)),
  );
}

/** Whether the code in `range` builds a fragment: it appends more than once, and never looks at what is there. */
export function buildsFragment({ variable, kind, appends }: Accumulator, range: Range): boolean {
  const uses = variable.references.map(({ identifier }) => identifier);
  const inside = uses.filter((use) => contains(range, use.range));
  if (!inside.every((use) => appends.includes(use))) return false;
  const repeats = inside.some((use) => repeatsWithin(use, range));
  if (kind === 'text') return inside.length > 1 || repeats;
  // Spreading takes stack for each item, so their number must be bounded; and an alias would see them arrive late.
  const isSpread = (use: Node): boolean => {
    const call = use.parent?.parent;
    return call?.type === 'CallExpression' && call.arguments.some(({ type }) => type === 'SpreadElement');
  };
  const declaration = declaratorOf(variable);
  const mayBeAliased = uses.some(
    (use) =>
      use !== declaration?.id &&
      !appends.includes(use) &&
      (use.range[0] < range[0] || sharingLoop(use, variable) !== undefined),
  );
  return inside.length > 1 && !repeats && !inside.some(isSpread) && !mayBeAliased;
}
