import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import type { Files } from '../../syntax/modules/files.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { definitionOfCallee } from './definitions.js';
import { evaluationOf, functionNamed } from './evaluation.js';
import { hooksIn, isEffect, onlyKeepsValue, onlyReads, type HookCall } from './hooks.js';

function onlyComputes(source: Source, node: Node): boolean {
  const { sideEffects, volatile, opaque } = evaluationOf(source, node);
  return sideEffects.length + volatile.length + opaque.length === 0;
}

/** The functions that are written or named in an argument. */
function functionsIn(source: Source, argument: Node): FunctionNode[] {
  const found: FunctionNode[] = [];
  walk(argument, (node) => {
    const fn = isFunction(node) ? node : functionNamed(source, node);
    if (fn) found.push(fn);
  });
  return found;
}

/** Whether the project's own definition of a hook has an effect, as its `useTheme` may, whatever that name suggests. */
function showsEffect(files: Files, source: Source, call: HookCall, seen = new Set<Node>()): boolean {
  if (isEffect(call)) return true;
  const hook = definitionOfCallee(files, source, call);
  if (hook?.kind !== 'function' || seen.has(hook.fn)) return false;
  seen.add(hook.fn);
  return hooksIn([hook.fn.body]).some((each) => showsEffect(files, hook.source, each, seen));
}

/** Whether a hook is known, or can be seen, to schedule no effect and change nothing, so that its order among others is free. */
export function isEffectFree(
  files: Files,
  source: Source,
  call: HookCall,
  callers: readonly FunctionNode[] = [],
): boolean {
  if (onlyKeepsValue(source, call)) return true;
  if (onlyReads(call)) return !showsEffect(files, source, call);
  const hook = definitionOfCallee(files, source, call);
  if (hook?.kind !== 'function' || callers.includes(hook.fn)) return false;
  const { params, body } = hook.fn;
  // It may hand a function that it is given to `useState` or `useMemo`, which call it at once.
  const given = call.arguments.flatMap((each) => functionsIn(source, each));
  const isPure =
    [...params, body].every((node) => onlyComputes(hook.source, node)) &&
    given.every((fn) => onlyComputes(source, fn.body));
  const inner = hooksIn([...params, body], true);
  // With no hook in sight, it may reach one under another name.
  return (
    isPure &&
    inner.length > 0 &&
    inner.every((each) => isEffectFree(files, hook.source, each, [...callers, hook.fn]))
  );
}
