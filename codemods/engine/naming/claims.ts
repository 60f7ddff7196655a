import type { Node, TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import { characterName } from './characters.js';
import { QUESTIONS } from './vocabulary.js';
import { isAdjective, spelledOut, wordsOf } from './words.js';

/** What one question of a condition asserts, as the words of a name: `has` + `postcode`. */
export interface Claim {
  readonly verb: string;
  readonly words: readonly string[];
  readonly negated: boolean;
  /** The variable or property that it is about. */
  readonly about?: string;
  /** `exists` and `type` often only make the next question safe to ask. */
  readonly kind?: 'exists' | 'type' | 'value' | 'same';
}

const MEMBERSHIP = /^(has|includes|contains|hasOwn|hasOwnProperty)$/;
const SIZE = /^(length|size|count)$/;

/** The words of the last name in an expression; none for a name as bare as `x`. */
export function nounOf(node: Node | null | undefined): string[] {
  const inner = node ? unwrap(node) : undefined;
  if (inner?.type === 'MemberExpression' && inner.computed && inner.property.type !== 'Literal') return [];
  const words = spelledOut(wordsOf(lastName(inner)));
  return words.join('').length > 2 || words[0] === 'id' ? words : [];
}

function claim(
  verb: string,
  words: readonly string[] | undefined,
  rest: Partial<Claim> = {},
): Claim | undefined {
  return words && words.length > 0 ? { verb, words, negated: false, ...rest } : undefined;
}

function flip(found: Claim | undefined, flips: boolean): Claim | undefined {
  return found && { ...found, negated: found.negated !== flips };
}

function exists(node: Node): Claim {
  return { verb: 'has', words: nounOf(node), negated: false, about: pathOf(node), kind: 'exists' };
}

function hasItems(node: Node): Claim | undefined {
  const inner = unwrap(node);
  const isSize = inner.type === 'MemberExpression' && SIZE.test(lastName(inner) ?? '');
  return isSize ? claim('has', nounOf(inner.object), { about: pathOf(inner.object) }) : undefined;
}

function ofFlag(node: Node): Claim | undefined {
  const words = nounOf(node);
  const [first = '', ...rest] = words;
  if (QUESTIONS.has(first) && rest.length > 0) return claim(first, rest, { about: pathOf(node) });
  if (isAdjective(words.slice(-1)) || first === 'in') return claim('is', words, { about: pathOf(node) });
  return hasItems(node) ?? exists(node);
}

function ofCall({ callee, arguments: values }: TSESTree.CallExpression): Claim | undefined {
  const name = lastName(callee) ?? '';
  const receiver = callee.type === 'MemberExpression' ? callee.object : undefined;
  const [first = '', ...rest] = wordsOf(name === 'isNaN' ? 'isNan' : name);
  if (MEMBERSHIP.test(name)) return claim('has', nounOf(values.at(-1)));
  if (name === 'startsWith' || name === 'endsWith') return claim(`${first} with`, nounOf(values[0]));
  if (name === 'test' || name === 'match') {
    const pattern = name === 'test' ? receiver : values[0];
    const words = pattern?.type === 'Literal' ? [] : nounOf(pattern);
    return claim(
      'matches',
      words.filter((word) => !/^(re|regexp?)$/.test(word)),
    );
  }
  const about = values[0] && pathOf(values[0]);
  if (QUESTIONS.has(first)) return claim(first, rest, { about });
  return first === 'in' ? claim('is', [first, ...rest], { about }) : undefined;
}

function isNothing(node: Node): boolean {
  return (
    (node.type === 'Literal' && node.raw === 'null') ||
    (node.type === 'Identifier' && node.name === 'undefined')
  );
}

function isConstant(node: Node): boolean {
  return node.type === 'Literal' || isNothing(node) || /(^|\.)[A-Z]/.test(pathOf(node) ?? '');
}

function ofConstant(subject: Node, value: Node): Claim | undefined {
  const about = pathOf(subject);
  const literal = value.type === 'Literal' ? value.value : undefined;
  if (subject.type === 'UnaryExpression' && subject.operator === 'typeof') {
    if (literal === 'undefined') return flip(exists(subject.argument), true);
    // To ask whether `server.close` is a function is to ask whether the server has it.
    if (literal === 'function' && unwrap(subject.argument).type === 'MemberExpression')
      return exists(subject.argument);
    return claim('is', nounOf(value), { about: pathOf(subject.argument), kind: 'type' });
  }
  if (isNothing(value) || literal === '') return flip(exists(subject), true);
  if (typeof literal === 'boolean') return flip(claimOf(subject), !literal);
  if (literal === 0) return flip(hasItems(subject) ?? claim('has', nounOf(subject), { about }), true);
  const isWordy = typeof literal === 'string' ? /^[\w -]+$/.test(literal) : value.type !== 'Literal';
  const words = characterName(value, about ?? '') ?? (isWordy ? nounOf(value) : []);
  return { verb: 'is', words, negated: false, about, kind: 'value' };
}

function ofEquality(left: Node, right: Node): Claim | undefined {
  if (isConstant(right)) return ofConstant(left, right);
  if (isConstant(left)) return ofConstant(right, left);
  const [ours, theirs] = [nounOf(left), nounOf(right)];
  const shared = ours.filter((word) => theirs.includes(word));
  if (shared.length > 0) return claim('has', ['same', ...shared], { kind: 'same' });
  // `page.owner === user` asks whether the user is the owner.
  return left.type === 'MemberExpression' && right.type === 'Identifier' && /(er|or|ee)$/.test(ours.join(''))
    ? claim('is', ours)
    : undefined;
}

function ofBinary({ left, operator, right }: TSESTree.BinaryExpression): Claim | undefined {
  if (/^[=!]==?$/.test(operator))
    return flip(ofEquality(unwrap(left), unwrap(right)), operator.startsWith('!'));
  if (operator === 'instanceof') return claim('is', nounOf(right), { about: pathOf(left), kind: 'type' });
  if (operator === 'in') return claim('has', nounOf(left), { about: pathOf(right) });
  const bound = right.type === 'Literal' ? `${operator} ${right.raw}` : '';
  return bound === '> 0' || bound === '>= 1'
    ? (hasItems(left) ??
        claim('is', nounOf(left).length > 0 ? [...nounOf(left), 'positive'] : [], { about: pathOf(left) }))
    : undefined;
}

/** Its words are empty where the kind of question is known but not what to call it. */
export function claimOf(question: Node): Claim | undefined {
  const node = unwrap(question);
  switch (node.type) {
    case 'Identifier':
    case 'MemberExpression':
      return ofFlag(node);
    case 'CallExpression':
      return ofCall(node);
    case 'BinaryExpression':
      return ofBinary(node);
    case 'AwaitExpression':
      return claimOf(node.argument);
    case 'UnaryExpression':
      return node.operator === '!' ? flip(claimOf(node.argument), true) : undefined;
    default:
      return undefined;
  }
}
