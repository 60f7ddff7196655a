import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { unwrap } from '../../syntax/paths.js';
import { traitsOf } from '../../engine/region/traits.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { at, wholeFunction, type Copy, type Each } from './copy.js';
import type { Hole } from './holes.js';
import { declarationOf } from './declared.js';
import { freeReferences, livesInHelper } from './unify/deferred.js';

/** The call that `callee` is called by, if it passes just one argument for each parameter. */
function exactCall(callee: Node, count: number): TSESTree.CallExpression | undefined {
  const { parent } = callee;
  if (parent?.type !== 'CallExpression' || parent.callee !== callee || parent.typeArguments) return undefined;
  return parent.arguments.length === count && parent.arguments.every(({ type }) => type !== 'SpreadElement')
    ? parent
    : undefined;
}

/** The helper is async or a generator only if its code awaits or yields. */
function keepsKind(fn: FunctionNode, { nodes }: Copy): boolean {
  const { awaits, yields } = traitsOf(nodes);
  return fn.async === awaits.length > 0 && fn.generator === yields.length > 0;
}

/** Whether each copy is a function that calls itself here, and that will do nothing but pass its parameters on. */
function isRecursion({ kind, places }: Hole, copies: Each<Copy>, inputs: readonly Each<Variable>[]): boolean {
  return (
    kind === 'value' &&
    inputs.length > 0 &&
    copies.every((copy, index) => {
      const [fn, scopes] = [wholeFunction(copy), scopesOf(copy.source)];
      const own = fn && keepsKind(fn, copy) ? declarationOf(copy.source, fn)?.variable : undefined;
      const forwards = inputs.every(
        (slot, position) => fn?.params[position] === at(slot, index).identifiers[0],
      );
      const callsItself = (nodes: Each<Node>): boolean =>
        scopes.variableOf(at(nodes, index)) === own &&
        exactCall(at(nodes, index), inputs.length) !== undefined;
      return (
        own !== undefined && forwards && fn?.params.length === inputs.length && places.every(callsItself)
      );
    })
  );
}

/** Whether what the outermost call passes for the hole is right for the calls within it too. */
function holdsAtEveryDepth({ kind, places }: Hole, copies: Each<Copy>): boolean {
  return copies.every((copy, index) => {
    const node = at(places[0], index);
    const fn = wholeFunction(copy);
    const readsOwn = freeReferences(copy.source, node).some(
      ({ resolved }) => resolved !== null && resolved.scope.block === fn && !livesInHelper(resolved, copy),
    );
    const isMadeAnew = kind === 'value' && mayBeNew(node);
    return !readsOwn && !isMadeAnew && traitsOf([node]).this.length === 0;
  });
}

function mayBeNew(written: Node): boolean {
  const node = unwrap(written);
  return (
    'regex' in node ||
    !isOneOf(node.type, ['Identifier', 'Literal', 'MemberExpression', 'TemplateLiteral', 'UnaryExpression'])
  );
}

/** The hole at which the helper can call itself. */
export function recursionAmong(
  holes: readonly Hole[],
  copies: Each<Copy>,
  inputs: readonly Each<Variable>[],
): Hole | undefined {
  const found = holes.find((hole) => isRecursion(hole, copies, inputs));
  return found && holes.every((hole) => holdsAtEveryDepth(hole, copies)) ? found : undefined;
}

/** Has the helper call itself, handing on the parameters that it was given for what differs. */
export function recursionEdits({ places }: Hole, helper: string, added: readonly string[]): Edit[] {
  return places.flatMap(([callee]) => {
    const last = callee.parent?.type === 'CallExpression' ? callee.parent.arguments.at(-1) : undefined;
    const rest = last ? added.map((name) => insertAt(last.range[1], `, ${name}`)) : [];
    return [{ range: callee.range, text: helper }, ...rest];
  });
}
