import { isFunction, type FunctionNode, type Node } from '../ast.js';
import type { Scopes } from '../scopes.js';
import { walk } from '../walk.js';
import { statementsOf } from './jumps.js';

/** The function of this file that a name always stands for, if a call of it gives what it returns. */
export function localFunctionOf(callee: Node, scopes: Scopes): FunctionNode | undefined {
  const variable = scopes.variableOf(callee);
  const [definition, other] = variable?.defs ?? [];
  if (!variable || other || variable.references.some((use) => use.isWrite() && !use.init)) return undefined;
  const declared = definition?.type === 'FunctionName' ? definition.node : undefined;
  const fn = definition?.type === 'Variable' ? definition.node.init : declared;
  return fn && isFunction(fn) && !fn.async && !fn.generator ? fn : undefined;
}

/** What the function returns, if it does nothing else. */
export function soleResultOf(fn: FunctionNode | undefined): Node | null {
  if (fn?.body.type !== 'BlockStatement') return fn?.body ?? null;
  const [only, other] = statementsOf(fn.body) ?? [];
  return only?.type === 'ReturnStatement' && !other ? only.argument : null;
}

/** What each of its ways out returns. */
export function resultsOf({ body }: FunctionNode): (Node | null)[] {
  const results: (Node | null)[] = body.type === 'BlockStatement' ? [] : [body];
  walk(body, (node) => {
    if (node.type === 'ReturnStatement') results.push(node.argument);
    return !isFunction(node);
  });
  return results;
}
