import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { commentsIn, withComments, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { nextSibling } from '../../syntax/flow/jumps.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { isQuestion, wordsOf } from '../naming/words.js';
import type { Region } from '../region/region.js';
import type { Helper } from './helper.js';
import { wrapsResults } from './protocol.js';

/** The statement after a call that only hands its result on, and so can hold the call itself. */
export interface SoleUse {
  /** `return `, `options.parser = ` or `if (!`. */
  readonly head: string;
  readonly end: number;
  /** True where the statement goes on after the call. */
  readonly isOpen: boolean;
}

/** Whether it makes no difference that the target is looked up before the call, and not after it. */
function isFixedTarget(target: Node, { scopes }: Region): boolean {
  if (target.type !== 'MemberExpression' || target.computed) return false;
  const owner = scopes.variableOf(target.object);
  const isConstant = owner !== undefined && owner.references.every((use) => use.init || !use.isWrite());
  const isSet = owner?.defs.every(({ type, parent }) =>
    parent?.type === 'VariableDeclaration' ? parent.kind !== 'var' : type === 'Parameter',
  );
  return target.object.type === 'ThisExpression' || (isConstant && isSet === true);
}

/** Whether an `if` asks for the value and nothing else. */
function isTestOf(statement: Node, use: Node): boolean {
  if (statement.type !== 'IfStatement') return false;
  const { test } = statement;
  return test === use || (test.type === 'UnaryExpression' && test.operator === '!' && test.argument === use);
}

function headOf(statement: Node, use: Node, region: Region): string | undefined {
  const { parent } = use;
  if (parent === statement) return statement.type === 'ReturnStatement' ? 'return ' : undefined;
  const isStored =
    parent?.type === 'AssignmentExpression' &&
    parent.operator === '=' &&
    parent.parent === statement &&
    statement.type === 'ExpressionStatement' &&
    isFixedTarget(parent.left, region);
  return isStored ? `${textOf(region.source, parent.left)} = ` : undefined;
}

/** A `var` counts where nothing else declares it, and the helper needs no value that it had before. */
function declaresOwnResult({
  results: [result],
  region: { outputs, inputs, range, container },
}: Helper): boolean {
  const isOwn = (output: Variable): boolean =>
    !inputs.includes(output) && output.identifiers.every((name) => contains(range, name.range));
  return (
    result?.declare === 'const' ||
    (result?.declare === 'var' && isFunction(container) && outputs.every(isOwn))
  );
}

export function soleUseOf(helper: Helper): SoleUse | undefined {
  const { region } = helper;
  const { source, shape, outputs, nodes, range, first } = region;
  const next = nextSibling(nodes.at(-1) ?? first);
  if (!next || shape.kind !== 'plain' || !declaresOwnResult(helper) || wrapsResults(helper)) return undefined;
  const [use, ...others] = (outputs[0]?.references ?? []).filter(
    ({ identifier, init }) => !init && !contains(range, identifier.range),
  );
  if (!use || others.length > 0) return undefined;
  const { identifier } = use;
  // Only a name that asks a question says as much as the variable did.
  const isOpen = isTestOf(next, identifier) && isQuestion(wordsOf(helper.name));
  const head = isOpen
    ? source.text.slice(next.range[0], identifier.range[0])
    : headOf(next, identifier, region);
  const [, end] = isOpen ? identifier.range : withoutGuardSemicolon(source, next.range);
  const between = [
    withComments(source, range)[1],
    isOpen ? end : withComments(source, next.range)[1],
  ] as const;
  return head && commentsIn(source, between).length === 0 ? { head, end, isOpen } : undefined;
}
