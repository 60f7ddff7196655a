import type { Node } from '../../syntax/ast.js';
import { localFunctionOf, resultsOf } from '../../syntax/flow/local-calls.js';
import { lastName } from '../../syntax/function-name.js';
import type { Scopes } from '../../syntax/scopes.js';
import { isDefined, isTruthy } from './values.js';

/** Built-in methods that give a string. */
const GIVES_TEXT = /^(join|padEnd|padStart|toFixed|toISOString|to(Lower|Upper)Case|trim(End|Start)?)$/;

/** Whether the value cannot be `null`, by its form, by the author's `!`, or by what a function of the file returns. */
export function isNeverNull(node: Node, scopes: Scopes, mayFollow = true): boolean {
  switch (node.type) {
    case 'Literal':
      return node.raw !== 'null';
    case 'TSNonNullExpression':
      return true;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return isNeverNull(node.expression, scopes, mayFollow);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].every((branch) => isNeverNull(branch, scopes, mayFollow));
    case 'CallExpression': {
      if (node.callee.type === 'MemberExpression')
        return isTruthy(node) || (!node.callee.computed && GIVES_TEXT.test(lastName(node) ?? ''));
      const fn = mayFollow ? localFunctionOf(node.callee, scopes) : undefined;
      return !!fn && resultsOf(fn).every((result) => !result || isNeverNull(result, scopes, false));
    }
    default:
      return isDefined(node);
  }
}
