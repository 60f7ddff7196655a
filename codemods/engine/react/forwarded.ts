import type { FunctionNode, Node, Range } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { declaredBy, isWithin, usesOf } from './captures.js';
import { hookBehind, TRANSLATION_HOOKS } from './hooks.js';

/** Every component that needs one of these calls it for itself. */
const AMBIENT_HOOKS = new Set([...TRANSLATION_HOOKS, 'useI18n', 'useDispatch', 'useAppDispatch']);

/**
 * Whether it comes from a hook that needs nothing local, such as `useState(false)` or `useStore(selectRoles)`, and only the
 * `moved` code uses what that gives. A reader expects the new function to call the hook itself.
 */
export function isForwardedHook(source: Source, variable: Variable, moved: readonly Range[]): boolean {
  const call = hookBehind(variable);
  if (!call) return false;
  if (AMBIENT_HOOKS.has(lastName(call) ?? '')) return true;
  const uses = declaredBy(source, call.parent).flatMap(usesOf);
  const isAtHand = (node: Node): boolean =>
    node.type === 'Literal' || scopesOf(source).variableOf(node)?.scope.block.type === 'Program';
  return call.arguments.every(isAtHand) && uses.every((use) => isWithin(moved, use));
}

/** Whether every prop that the component names is handed on. */
export function takesAllProps(
  { params: [own] }: FunctionNode,
  inputs: readonly { readonly variable?: Variable }[],
): boolean {
  const isGiven = ({ range }: Node): boolean =>
    inputs.some(({ variable }) => variable?.identifiers.some((name) => isWithin([range], name)));
  return own?.type === 'ObjectPattern' && own.properties.every(isGiven);
}
