import { declaredBy, isWithin, referencesIn, usesOf } from '../../engine/react/captures.js';
import { changedBy, functionNamed } from '../../engine/react/evaluation.js';
import { isHookCall, isStable } from '../../engine/react/hooks.js';
import type { Origin } from '../../engine/react/declare.js';
import { contains, isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction, walk } from '../../syntax/walk.js';
import type { Site } from './sites.js';

// What React does not keep stays fresh on the page only while some state renders the holder again. That state must stay.

const STORAGE = /^(local|session)Storage$/;
/** An event, whose target is the browser's to show, and a router, which renders by itself. */
const NEEDS_NO_RENDER = /^(e|ev|evt|event|history|navigation|router)$/;

/** With `cart.add()` in a handler, the `cart.getCount()` outside the site. With nothing to go on, a `getUser()` there. */
export function showsOutsideState({ source, holder }: Origin, site: Site): boolean {
  const [asked, told] = [new Set<Variable | string>(), new Set<Variable | string>()];
  let asksModule = false;
  walk(holder.body, (node) => {
    if (node.type !== 'CallExpression' || isHookCall(node)) return;
    const { callee } = node;
    const isHandler = enclosingFunction(node) !== holder;
    const isShown = !isHandler && !isWithin([site.range], node) && !node.arguments.some(isFunction);
    if (callee.type !== 'MemberExpression') {
      const owner = scopesOf(source).variableOf(callee)?.scope.block;
      asksModule ||=
        isShown && node.arguments.length === 0 && !!owner && !contains(holder.range, owner.range);
      return;
    }
    const name = lastName(callee.object) ?? '';
    const object = STORAGE.test(name) ? name : scopesOf(source).variableOf(callee.object);
    if (object && name !== 'React' && (isHandler || isShown)) (isHandler ? told : asked).add(object);
  });
  return asksModule || [...asked].some((object) => told.has(object));
}

/** The holder's inner functions in which a variable is used, and the functions of the file that those name. */
function functionsAround({ source, holder }: Origin, variable: Variable): FunctionNode[] {
  const isInner = (node: Node): node is FunctionNode =>
    isFunction(node) && contains(holder.body.range, node.range);
  const found = new Set(usesOf(variable).flatMap((use) => [...ancestorsOf(use)].filter(isInner)));
  for (const fn of found)
    for (const { identifier } of referencesIn(source, fn.range)) {
      const named = identifier.parent.type === 'CallExpression' && functionNamed(source, identifier);
      if (named && named !== holder) found.add(named);
    }
  return [...found];
}

/** A ref that is only read through `.current` is seen wherever the render reads it. */
function isPrivateRef(source: Source, variable: Variable): boolean {
  const isKept = ({ parent }: Node): boolean =>
    lastName(parent) === 'current' ||
    (parent?.parent?.type === 'JSXAttribute' && lastName(parent.parent.name) === 'ref');
  return isStable(source, variable) && usesOf(variable).every(isKept);
}

/** Whether a handler changes an object or a variable in place, and sets this state too, as in `list.push(x); setText('')`. */
export function showsChangeInPlace(origin: Origin, statement: Node): boolean {
  const { source } = origin;
  const setters = declaredBy(source, statement).filter(
    (variable) => isStable(source, variable) && variable.identifiers[0]?.parent.type === 'ArrayPattern',
  );
  return setters
    .flatMap((setter) => functionsAround(origin, setter))
    .flatMap((fn) => changedBy(source, fn))
    .some((variable) => !NEEDS_NO_RENDER.test(variable.name) && !isPrivateRef(source, variable));
}
