import { contains, isFunction, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { captureOf } from '../../syntax/flow/closures.js';
import { unwrap } from '../../syntax/paths.js';
import type { Reference } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  commentsIn,
  indentAt,
  isDirectiveComment,
  leadingComments,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import type { Helper } from './helper.js';
import { wrapsResults } from './protocol.js';

/** A last statement `x = value` or `const x = value`, which can say `return value` instead. */
export interface DirectReturn {
  readonly edits: readonly Edit[];
  readonly value: Node;
}

function lastAssignment(statement: Node | undefined): [target: Node, value: Node | null] | undefined {
  if (statement?.type === 'VariableDeclaration' && statement.declarations.length === 1) {
    return [statement.declarations[0].id, statement.declarations[0].init];
  }
  const value = statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  const isPlain =
    value?.type === 'AssignmentExpression' &&
    value.operator === '=' &&
    value.range[0] === statement?.range[0];
  return isPlain ? [value.left, value.right] : undefined;
}

export function isNamedByItsVariable(value: Node): boolean {
  const compiled = unwrap(value);
  return (isFunction(compiled) || compiled.type === 'ClassExpression') && !compiled.id;
}

/** A value that starts on a line of its own needs brackets, or the `return` would end before it. */
export function returnEdits(source: Source, statement: Node, target: Node, value: Node): Edit[] | undefined {
  const between = source.text.slice(target.range[1], value.range[0] + 1);
  const [equals = '', next] = /^\s*=[^\S\r\n\u2028\u2029]*(?=([^]))/.exec(between) ?? [];
  const head: Range = [statement.range[0], target.range[1] + equals.length];
  if (!next || (next === '/' && head[1] !== value.range[0])) return undefined;
  if (/\S/.test(next)) return [{ range: head, text: 'return ' }];
  const [, last] = withoutGuardSemicolon(source, statement.range);
  const end = source.text[last - 1] === ';' ? last - 1 : last;
  const closing = `${styleOf(source).eol}${indentAt(source, statement.range[0])})`;
  const hasRemark = withComments(source, statement.range)[1] > statement.range[1];
  return hasRemark ? undefined : [{ range: head, text: 'return (' }, insertAt(end, closing)];
}

/** `text = text.trim()`, where the variable is assigned above as well and so is still no constant. */
function isLastOfSteps(uses: readonly Reference[], value: Node): boolean {
  const writes = uses.filter((use) => use.isWrite() && !use.init);
  return writes.length > 1 && uses.some(({ identifier }) => contains(value.range, identifier.range));
}

export function directReturn(helper: Helper): DirectReturn | undefined {
  const { nodes, outputs, inputs, shape, range, source, scopes, finishingJumps } = helper.region;
  const [[output], last] = [outputs, nodes.at(-1)];
  const [target, value] = lastAssignment(last) ?? [];
  if (!output || !last || target?.type !== 'Identifier' || !value) return undefined;
  if (
    (shape.kind !== 'plain' && shape.kind !== 'optional') ||
    wrapsResults(helper) ||
    scopes.variableOf(target) !== output
  )
    return undefined;
  const uses = output.references.filter(({ identifier }) => contains(range, identifier.range));
  const isUpdate =
    last.type === 'ExpressionStatement' && inputs.includes(output) && uses.some((use) => use.isRead());
  // A closure would go on seeing the value from before the assignment.
  if (uses.some(({ identifier }) => captureOf(identifier, helper.region.container, scopes)?.escapes))
    return undefined;
  // An annotation types the value.
  const isTyped = output.identifiers[0]?.typeAnnotation && !helper.returnType;
  if (isNamedByItsVariable(value) || isTyped) return undefined;
  const isSimple = uses.length === 1 || isLastOfSteps(uses, value);
  if (!isUpdate && (!isSimple || finishingJumps.length > 0 || helper.region.adopted.includes(output)))
    return undefined;
  const isAnnotated = leadingComments(source, last.range[0]).some(isDirectiveComment);
  const edits = isAnnotated ? undefined : returnEdits(source, last, target, value);
  return edits && { edits, value };
}

/** For a lone `const x = (() => { … })()`, the statements that can be the helper's own. */
export function inlinedStatements({ region }: Helper, { value }: DirectReturn): Range | undefined {
  const { source, nodes, adopted, textRange } = region;
  const fn = value.type === 'CallExpression' && value.arguments.length === 0 ? value.callee : undefined;
  const isPlain =
    fn?.type === 'ArrowFunctionExpression' && !fn.async && fn.params.length === 0 && !fn.returnType;
  const body: readonly TSESTree.Statement[] =
    isPlain && fn.body.type === 'BlockStatement' ? fn.body.body : [];
  const [first, last] = [body[0], body.at(-1)];
  const isAlone = nodes.length === 1 && adopted.length === 0;
  const hasDirective = first?.type === 'ExpressionStatement' && Boolean(first.directive);
  if (!first || !last || !isAlone || hasDirective) return undefined;
  const range = withComments(source, [first.range[0], last.range[1]]);
  const whole = [textRange[0], withComments(source, textRange)[1]] as const;
  return commentsIn(source, range).length === commentsIn(source, whole).length ? range : undefined;
}
