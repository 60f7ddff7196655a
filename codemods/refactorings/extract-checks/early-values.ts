import { isReassigned, usesOf } from '../../engine/react/captures.js';
import { declaratorOf } from '../../engine/region/declarations.js';
import { contains, isFunction, isInvocation, type Node } from '../../syntax/ast.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { isOpenGlobal } from '../../syntax/modules/imports.js';
import { readsLiveImport } from '../../syntax/modules/origins.js';
import { isCallee, isWritten } from '../../syntax/paths.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { enclosingFunction, holdsInvocation, walk } from '../../syntax/walk.js';
import { hasIdentity } from '../hoist-constant/constants.js';

/** What may leave a part of itself unevaluated. */
const BRANCHES = new Set(['ConditionalExpression', 'LogicalExpression', 'ChainExpression']);

function isWrite(node: Node): boolean {
  const isDeletion = node.type === 'UnaryExpression' && node.operator === 'delete';
  return isDeletion || node.type === 'AssignmentExpression' || node.type === 'UpdateExpression';
}

function isSetElsewhere(source: Source, name: Node, variable: Variable, graph: ModuleGraph): boolean {
  return isOpenGlobal(source, variable) || readsLiveImport(source, name, graph);
}

/** Whether it holds an object, such as a list, whose text a call could change without being given it. */
function mayBeFilled(variable: Variable, answer: Node): boolean {
  const { id, init } = declaratorOf(variable) ?? {};
  const isWorkedOn = (use: Node): boolean =>
    use.parent?.type === 'MemberExpression' &&
    use.parent.object === use &&
    (isCallee(use.parent) || isWritten(use.parent)) &&
    enclosingFunction(use) !== enclosingFunction(answer);
  return (id?.type === 'Identifier' && !!init && hasIdentity(init)) || usesOf(variable).some(isWorkedOn);
}

/** Whether a call could change what this part gives. The function that the answer calls is taken to stay. */
function isChangeable(source: Source, node: Node, graph: ModuleGraph): boolean {
  const { parent } = node;
  if (node.type === 'MemberExpression' || node.type === 'SpreadElement')
    return !(parent && 'callee' in parent && parent.callee === node);
  const variable = node.type === 'Identifier' ? scopesOf(source).variableOf(node) : undefined;
  return variable !== undefined && (isReassigned(variable) || isSetElsewhere(source, node, variable, graph));
}

/** Whether the value can be worked out before the rest of the answer, and once. */
export function isEarlyValue(source: Source, literal: Node, answer: Node, graph: ModuleGraph): boolean {
  if (literal.type !== 'TemplateLiteral' || literal.expressions.length === 0) return true;
  // No call before it can assign the variable, or is given its value to change.
  const isUntouched = (part: Node): boolean => {
    const variable = scopesOf(source).variableOf(part);
    if (!variable || isReassigned(variable) || isSetElsewhere(source, part, variable, graph)) return false;
    const isGiven = usesOf(variable).some(({ range }) =>
      contains([answer.range[0], literal.range[0]], range),
    );
    return !isGiven && !mayBeFilled(variable, answer);
  };
  const acts = holdsInvocation(literal);
  let isFirst = true;
  walk(answer, (node) => {
    const isRunBefore = node.range[1] <= literal.range[0] && isInvocation(node);
    const isConditional =
      contains(node.range, literal.range) && (isFunction(node) || BRANCHES.has(node.type));
    const isOvertaken = acts && node.range[1] <= literal.range[0] && isChangeable(source, node, graph);
    isFirst &&=
      !isConditional &&
      !isOvertaken &&
      !isWrite(node) &&
      (!isRunBefore || literal.expressions.every(isUntouched));
  });
  return isFirst;
}
