import { isLoop, type Loop, type Node, type TSESTree } from '../../syntax/ast.js';
import { isJump, statementsOf } from '../../syntax/flow/jumps.js';
import { lastName, nameFunction } from '../../syntax/function-name.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { unwrap } from '../../syntax/paths.js';
import { nounOf } from './claims.js';
import type { Subject } from './condition-subject.js';
import { CONFIDENCE, doubted } from './confidence.js';
import { isVerb, wordsOf } from './words.js';

/** A name for a whole condition, taken from what it decides. */
export interface Purpose {
  readonly words: readonly string[];
  /** For a condition of the form `!(…)`: the name of what is inside. */
  readonly opposite?: readonly string[];
  readonly isVague?: boolean;
}

const MOST_STATEMENTS = 3;
const FALLBACKS = { all: ['is', 'eligible'], list: ['is', 'listed'], any: ['should', 'handle'] };
const LOGGING = /^(console|log|logger|debug)$/;
const COMPLAINT = /^(errors?|report|warn|fail|log)$/;
const ADDS = /^(push|unshift|add|append)$/;

function isJumpOrThrow(node: Node): boolean {
  return isJump(node) || node.type === 'ThrowStatement';
}

export function confidenceOf({ isVague }: Purpose): number {
  return doubted(CONFIDENCE.customary, { isVague });
}

function holderWords(node: Node): string[] {
  const fn = enclosingFunction(node);
  const name = fn ? nameFunction(fn, [...ancestorsOf(fn)].reverse()).name : '';
  const words = name.includes(' ') || /^(constructor|exports)$/.test(name) ? [] : wordsOf(name);
  return words.length > 3 ? [] : words;
}

/** What is sent, by its own name or by the tag in `{ type: 'saved' }`. */
function labelIn(value: Node | undefined): string[] {
  if (value?.type !== 'ObjectExpression') return nounOf(value).slice(0, 3);
  const tag = value.properties.find(
    (member) => member.type === 'Property' && /^(type|kind|code|messageId)$/.test(lastName(member.key) ?? ''),
  );
  return tag?.type === 'Property' && tag.value.type === 'Literal' ? labelIn(tag.value) : [];
}

function ofCall(
  { callee, arguments: values }: TSESTree.CallExpression,
  subject: readonly string[],
): Purpose | undefined {
  const receiver = callee.type === 'MemberExpression' ? nounOf(callee.object) : [];
  const words = nounOf(callee);
  const [verb = ''] = words;
  if (LOGGING.test(receiver.join('')) || LOGGING.test(words.join('')))
    return { words: ['should', verb === 'warn' ? verb : 'log'], isVague: true };
  if (words.length === 1 && ADDS.test(verb) && receiver.length > 0)
    return { words: ['belongs', 'in', ...receiver] };
  if (!isVerb(verb) || verb === 'get') return undefined;
  const event = /^(emit|dispatch|report)$/.test(verb)
    ? labelIn(values[0])
    : subject.filter((word) => word !== 'node');
  return { words: ['should', ...words, ...(words.length === 1 ? event : [])] };
}

function ofAssignment({ left, right, operator }: TSESTree.AssignmentExpression): Purpose | undefined {
  const target = nounOf(left);
  if (target.length === 0) return undefined;
  const literal = right.type === 'Literal' ? right.raw : '';
  const verb = /^(false|null)$/.test(literal) ? 'clear' : 'set';
  return { words: ['should', operator === '=' ? verb : 'update', ...target], isVague: literal === '' };
}

function ofAction(expression: Node, subject: readonly string[]): Purpose | undefined {
  const node = unwrap(expression);
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression')
    return node.argument ? ofAction(node.argument, subject) : undefined;
  if (node.type === 'NewExpression')
    return { words: ['should', 'create', ...nounOf(node.callee)], isVague: true };
  if (node.type === 'CallExpression') return ofCall(node, subject);
  if (node.type === 'UpdateExpression' && node.operator === '++')
    return { words: ['should', 'count', ...subject], isVague: true };
  if (node.type !== 'AssignmentExpression') return undefined;
  return ofAction(node.right, []) ?? ofAssignment(node);
}

/** For a condition that chooses this value. */
function ofValue(value: Node, subject: readonly string[]): Purpose | undefined {
  const node = unwrap(value);
  if (node.type === 'UnaryExpression' && node.operator === '!') {
    const inverted = nounOf(node.argument);
    return inverted.length > 0 ? { words: ['should', 'invert', ...inverted] } : undefined;
  }
  if (node.type === 'JSXElement') {
    const tag = lastName(node.openingElement.name) ?? '';
    return { words: ['should', 'show', ...(/^[A-Z]/.test(tag) ? wordsOf(tag) : subject)] };
  }
  const isWord =
    node.type === 'Literal' && typeof node.value === 'string' && /^[\w -]{3,24}$/.test(node.value);
  const words = isWord || node.type === 'Identifier' || node.type === 'MemberExpression' ? nounOf(node) : [];
  if (words.length === 0) return ofAction(node, subject);
  return { words: ['should', isWord && words.at(-1)?.endsWith('ed') ? 'be' : 'use', ...words] };
}

function ofReturn(node: TSESTree.ReturnStatement, subject: readonly string[]): Purpose | undefined {
  const result =
    node.argument?.type === 'Literal' ? node.argument.raw : (lastName(node.argument) ?? node.argument?.type);
  if (node.argument && !/^(true|false|null|undefined)$/.test(result ?? ''))
    return ofValue(node.argument, subject);
  const [verb = '', ...rest] = holderWords(node);
  const ability = { is: ['be', ...rest], has: ['have', ...rest], can: rest, should: rest }[verb];
  if (result === 'true') return verb === 'is' ? { words: ['counts', 'as', ...rest] } : undefined;
  if (Array.isArray(ability)) return { words: ['cannot', ...ability], opposite: ['can', ...ability] };
  if (isVerb(verb))
    return { words: ['cannot', verb, ...rest], opposite: ['can', verb, ...rest], isVague: true };
  return { words: ['should', 'skip', ...subject], isVague: true };
}

function ofJump(node: Node, subject: readonly string[]): Purpose | undefined {
  switch (node.type) {
    case 'ReturnStatement':
      return ofReturn(node, subject);
    case 'ThrowStatement':
      return {
        words: ['is', 'invalid', ...subject],
        opposite: ['is', 'valid', ...subject],
        isVague: subject.length === 0,
      };
    case 'ContinueStatement':
      return { words: ['should', 'skip', ...subject], opposite: ['should', 'process', ...subject] };
    default:
      return { words: ['should', 'stop'], opposite: ['should', 'continue'], isVague: true };
  }
}

function ofBranch(branch: Node, subject: readonly string[]): Purpose | undefined {
  const statements = statementsOf(branch) ?? [branch];
  const last = statements.at(-1);
  if (last?.type === 'ThrowStatement') return ofJump(last, subject);
  const actions = statements.flatMap((node) =>
    node.type === 'ExpressionStatement' ? (ofAction(node.expression, subject) ?? []) : [],
  );
  const hasOnlyJump = statements.every((node) => isJumpOrThrow(node) || node.type === 'VariableDeclaration');
  const found =
    actions.find(({ isVague }) => !isVague) ??
    actions[0] ??
    (last && hasOnlyJump && isJumpOrThrow(last) ? ofJump(last, subject) : undefined);
  // One action among many would be a misleading name for all of them.
  return statements.length > MOST_STATEMENTS ? undefined : found;
}

/** A loop that only moves on, as in `node = node.parent` or `at++`, skips what its test accepts. */
function ofLoop({ body }: Loop, subject: readonly string[]): Purpose {
  const [only, second] = statementsOf(body) ?? [body];
  const action = only?.type === 'ExpressionStatement' && !second ? only.expression : undefined;
  const movesOn =
    action?.type === 'UpdateExpression' ||
    (action?.type === 'AssignmentExpression' && action.right.type !== 'CallExpression');
  if (movesOn && subject.length > 0) return { words: ['should', 'skip', ...subject] };
  return { words: ['should', 'continue'], opposite: ['should', 'stop'], isVague: true };
}

/** `owner` is the statement or expression whose test is to be named; `subject` is what the test is mostly about. */
export function purposeOf(owner: Node, { words: subject, isVetted, form }: Subject): Purpose | undefined {
  const fallback =
    subject.length > 0 ? { words: [...FALLBACKS[form], ...subject], isVague: true } : undefined;
  if (isLoop(owner)) return ofLoop(owner, subject);
  if (owner.type === 'ConditionalExpression') return ofValue(owner.consequent, subject) ?? fallback;
  if (owner.type !== 'IfStatement') return undefined;
  const otherwise = owner.alternate && (statementsOf(owner.alternate) ?? [owner.alternate]).at(-1);
  if (otherwise?.type === 'ThrowStatement' && subject.length > 0)
    return { words: ['is', 'valid', ...subject] };

  const found = ofBranch(owner.consequent, subject) ?? fallback;
  const admits =
    isVetted &&
    subject.length > 0 &&
    !(statementsOf(owner.consequent) ?? [owner.consequent]).some(isJumpOrThrow) &&
    !found?.words.some((word) => COMPLAINT.test(word));
  return admits && found?.isVague ? { words: ['is', 'valid', ...subject] } : found;
}
