import type { Node } from '../../syntax/ast.js';
import { localFunctionOf, resultsOf } from '../../syntax/flow/local-calls.js';
import { lastName } from '../../syntax/function-name.js';
import { isOnlyTested } from '../../syntax/flow/truthiness.js';
import type { Scopes, Variable } from '../../syntax/scopes.js';
import { isDefined, isTruthy } from './values.js';

/** Built-in methods that give a string. */
const GIVES_TEXT = /^(join|padEnd|padStart|toFixed|toISOString|to(Lower|Upper)Case|trim(End|Start)?)$/;

/** Whether the code asks if the variable is there, whatever a `!` on its value says. */
function isDoubted({ references }: Variable): boolean {
  return references.some(({ identifier }) => {
    const { parent } = identifier;
    const isCompared = parent.type === 'BinaryExpression' && /^[!=]==?$/.test(parent.operator);
    const isOptional = 'optional' in parent && parent.optional && parent.range[0] === identifier.range[0];
    return isCompared || isOptional || parent.type === 'LogicalExpression' || isOnlyTested(identifier);
  });
}

/** Whether the value for `holder` cannot be `null`, by its form, by the author's `!`, or by what a function of the file returns. */
export function isNeverNull(node: Node, holder: Variable, scopes: Scopes, mayFollow = true): boolean {
  switch (node.type) {
    case 'Literal':
      return node.raw !== 'null';
    case 'TSNonNullExpression':
      return !isDoubted(holder);
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return isNeverNull(node.expression, holder, scopes, mayFollow);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].every((branch) =>
        isNeverNull(branch, holder, scopes, mayFollow),
      );
    case 'CallExpression': {
      if (node.callee.type === 'MemberExpression')
        return isTruthy(node) || (!node.callee.computed && GIVES_TEXT.test(lastName(node) ?? ''));
      const fn = mayFollow ? localFunctionOf(node.callee, scopes) : undefined;
      return !!fn && resultsOf(fn).every((result) => !result || isNeverNull(result, holder, scopes, false));
    }
    default:
      return isDefined(node);
  }
}
