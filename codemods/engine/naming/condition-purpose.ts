import { isLoop, type Loop, type Node, type TSESTree } from '../../syntax/ast.js';
import { isJump, statementsOf } from '../../syntax/flow/jumps.js';
import { lastName, nameFunction } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../../syntax/walk.js';
import { unwrap } from '../../syntax/paths.js';
import { nounOf, type Claim } from './claims.js';
import { commentAbove } from './comments.js';
import { claimOfTerm, lastWords } from './condition-meaning.js';
import { pathsReadBy, questionsIn, type Condition } from './condition.js';
import { CONFIDENCE, doubted, SHARE } from './confidence.js';
import { commandIn } from './prose.js';
import { FILLER_VERBS, LINKS, QUERY_VERBS } from './vocabulary.js';
import { isPlural, isTelling, isVerb, saysSomething, wordsOf } from './words.js';

/** A name for a whole condition, taken from what it decides. */
export interface Purpose {
  readonly words: readonly string[];
  /** For a condition of the form `!(…)`: the name of what is inside. */
  readonly opposite?: readonly string[];
  readonly isVague?: boolean;
}

interface Subject {
  readonly words: readonly string[];
  /** Whether most of the questions are about it. */
  readonly isMain: boolean;
  /** True for a list of requirements that are nearly all on the subject itself. */
  readonly isVetted: boolean;
  /** Whether all of its parts must hold, or any; or whether it compares the subject with a list of values. */
  readonly form: 'all' | 'any' | 'list';
}

const MOST_STATEMENTS = 3;
const FALLBACKS = { all: ['is', 'eligible'], list: ['is', 'listed'], any: ['is', 'matching'] };
const LOGGING = /^(console|log|logger|debug)$/;
const COMPLAINT = /^(errors?|report|warn|fail|log)$/;
const ADDS = /^(push|unshift|add|append)$/;

function isConjunction(term: Condition): boolean {
  return (
    term.kind !== 'group' || (term.operator === '&&' && !term.negated && term.terms.every(isConjunction))
  );
}

function formOf(condition: Condition): Subject['form'] {
  if (condition.kind !== 'group' || (condition.operator === '&&') !== condition.negated) return 'all';
  const claims = condition.terms.map(claimOfTerm);
  const isMember = (claim: Claim | undefined): boolean =>
    claim?.kind === 'value' && !claim.negated && claim.about === claims[0]?.about;
  return !condition.negated && claims.every(isMember) ? 'list' : 'any';
}

/** The variable that a condition asks most about. Settings and the owners of called functions do not count. */
function subjectOf(condition: Condition): Subject {
  const terms = questionsIn(condition);
  const asked = terms.map((term) => new Set(pathsReadBy(term)));
  const names = [...new Set(asked.flatMap((paths) => [...paths]))];
  const isCandidate = (name: string): boolean =>
    /^(this\.)?[a-z]\w+$/.test(name) &&
    !/^(opt|config|this$|context$|sourceCode$|is[A-Z]|has[A-Z])|[uU]tils?$/.test(name);
  const countOf = (name: string): number => asked.filter((paths) => paths.has(name)).length;
  const [name = ''] = names.filter(isCandidate).sort((a, b) => countOf(b) - countOf(a));

  const isWhole = !names.some((path) => path.startsWith(`${name}.`));
  return {
    words: countOf(name) > 1 ? lastWords(name) : [],
    isMain: countOf(name) >= SHARE.most * terms.length,
    form: formOf(condition),
    isVetted: isConjunction(condition) && isWhole && countOf(name) >= SHARE.most * terms.length,
  };
}

function isJumpOrThrow(node: Node): boolean {
  return isJump(node) || node.type === 'ThrowStatement';
}

/** `should…` names what the caller goes on to do, and not what is being tested. */
export function confidenceOf({ words, isVague }: Purpose): number {
  return doubted(CONFIDENCE.customary, { isVague: isVague === true || words[0] === 'should' });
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
    return { words: ['should', 'add', 'to', ...receiver], isVague: true };
  if (!isVerb(verb) || verb === 'get') return undefined;
  const event = /^(emit|dispatch|report)$/.test(verb)
    ? labelIn(values[0])
    : subject.filter((word) => word !== 'node');
  const action = [...words, ...(words.length === 1 ? event : [])];
  return {
    words: ['should', ...action],
    isVague:
      action.some((word) => LINKS.has(word)) ||
      !isTelling(action.slice(-1)) ||
      FILLER_VERBS.has(verb) ||
      QUERY_VERBS.has(verb) ||
      ADDS.test(verb) ||
      (verb === 'report' && event.length < 2),
  };
}

function ofAssignment({ left, right, operator }: TSESTree.AssignmentExpression): Purpose | undefined {
  const target = nounOf(left);
  if (target.length === 0) return undefined;
  const literal = right.type === 'Literal' ? right.raw : '';
  const verb = /^(false|null)$/.test(literal) ? 'clear' : 'set';
  return { words: ['should', operator === '=' ? verb : 'update', ...target], isVague: true };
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
    return inverted.length > 0 ? { words: ['should', 'invert', ...inverted], isVague: true } : undefined;
  }
  if (node.type === 'JSXElement') {
    const tag = lastName(node.openingElement.name) ?? '';
    return {
      words: ['should', 'show', ...(/^[A-Z]/.test(tag) ? wordsOf(tag) : subject)],
      isVague: !/^[A-Z]/.test(tag) || wordsOf(tag).length > 2,
    };
  }
  const isWord =
    node.type === 'Literal' && typeof node.value === 'string' && /^[\w -]{3,24}$/.test(node.value);
  const words = isWord || node.type === 'Identifier' || node.type === 'MemberExpression' ? nounOf(node) : [];
  if (words.length === 0) return ofAction(node, subject);
  return {
    words: ['should', isWord && words.at(-1)?.endsWith('ed') ? 'be' : 'use', ...words],
    isVague: !isWord || !isTelling(words),
  };
}

function ofReturn(node: TSESTree.ReturnStatement, subject: readonly string[]): Purpose | undefined {
  const result =
    node.argument?.type === 'Literal' ? node.argument.raw : (lastName(node.argument) ?? node.argument?.type);
  if (node.argument && !/^(true|false|null|undefined)$/.test(result ?? ''))
    return ofValue(node.argument, subject);
  const [verb = '', ...rest] = holderWords(node);
  const ability = { is: ['be', ...rest], has: ['have', ...rest], can: rest, should: rest }[verb];
  if (result === 'true')
    return verb === 'is' ? { words: ['counts', 'as', ...rest], isVague: true } : undefined;
  if (Array.isArray(ability))
    return { words: ['cannot', ...ability], opposite: ['can', ...ability], isVague: verb !== 'can' };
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
        isVague: !isTelling(subject) || subject.join() === 'props',
      };
    case 'ContinueStatement':
      return {
        words: ['should', 'skip', ...subject],
        opposite: ['should', 'include', ...subject],
        isVague: !saysSomething(subject) || isPlural(subject),
      };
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
  if (statements.length > MOST_STATEMENTS) return undefined;
  return found && actions.length > 1 ? { ...found, isVague: true } : found;
}

/** A loop that only moves on, as in `node = node.parent` or `at++`, skips what its test accepts. */
function ofLoop({ body }: Loop, subject: readonly string[]): Purpose {
  const [only, second] = statementsOf(body) ?? [body];
  const action = only?.type === 'ExpressionStatement' && !second ? only.expression : undefined;
  const movesOn =
    action?.type === 'UpdateExpression' ||
    (action?.type === 'AssignmentExpression' && action.right.type !== 'CallExpression');
  if (movesOn && subject.length > 0)
    return { words: ['should', 'skip', ...subject], isVague: action.type !== 'UpdateExpression' };
  return { words: ['should', 'continue'], opposite: ['should', 'stop'], isVague: true };
}

function ofOwner(owner: Node, { words: subject, isVetted, form }: Subject): Purpose | undefined {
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
  return admits && found?.isVague ? { words: ['is', 'valid', ...subject], isVague: true } : found;
}

/** `shouldDropEntry` under "Drop the entry if it is stale". A comment on a branch that leaves is trusted only if it says so. */
function ofComment(source: Source, owner: Node): Purpose | undefined {
  if (owner.type !== 'IfStatement' || owner.alternate) return undefined;
  const statements = statementsOf(owner.consequent) ?? [owner.consequent];
  const [first] = statements;
  const comment =
    commentAbove(source, owner) ||
    (first && statements.length <= MOST_STATEMENTS ? commentAbove(source, first) : '');
  const command = commandIn(comment);
  if (!command || command.isHalf || !isTelling(command.noun)) return undefined;
  const { verb, noun } = command;
  const saysNothing = QUERY_VERBS.has(verb) || FILLER_VERBS.has(verb) || verb === 'ensure' || verb === 'set';
  const fits = statements.some(isJumpOrThrow) === /^(skip|reject|stop|exclude|abort)$/.test(verb);
  return fits && !saysNothing ? { words: ['should', verb, ...noun] } : undefined;
}

/** `owner` is the statement or expression whose test is to be named. */
export function purposeOfCondition(source: Source, condition: Condition, owner: Node): Purpose | undefined {
  const subject = subjectOf(condition);
  const purpose = ofOwner(owner, subject);
  const blamesOne = !subject.isMain && purpose?.words[0] === 'is';
  return ofComment(source, owner) ?? (blamesOne ? { ...purpose, isVague: true } : purpose);
}
