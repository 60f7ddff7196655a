import type { FunctionNode } from '../../syntax/ast.js';
import type { Files } from '../../syntax/modules/files.js';
import type { Source } from '../../syntax/source.js';
import { definitionOfCallee } from './definitions.js';
import { evaluationOf } from './evaluation.js';
import { hooksIn, onlyKeepsValue, onlyReads, type HookCall } from './hooks.js';

/** Whether a hook is known, or can be seen, to schedule no effect and change nothing, so that its order among others is free. */
export function isEffectFree(
  files: Files,
  source: Source,
  call: HookCall,
  callers: readonly FunctionNode[] = [],
): boolean {
  if (onlyKeepsValue(source, call) || onlyReads(call)) return true;
  const hook = definitionOfCallee(files, source, call);
  if (hook?.kind !== 'function' || callers.includes(hook.fn)) return false;
  const { params, body } = hook.fn;
  const isPure = [...params, body]
    .map((node) => evaluationOf(hook.source, node))
    .every(({ sideEffects, volatile }) => sideEffects.length + volatile.length === 0);
  const inner = hooksIn([...params, body], true);
  // With no hook in sight, it may reach one under another name.
  return (
    isPure &&
    inner.length > 0 &&
    inner.every((each) => isEffectFree(files, hook.source, each, [...callers, hook.fn]))
  );
}
