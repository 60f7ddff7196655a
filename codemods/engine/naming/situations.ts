import type { Node, TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { CHARACTER_NAMES } from './characters.js';
import {
  isAdjective,
  isQuestion,
  isVerb,
  nounOf,
  saysSomething,
  sharedNoun,
  withoutQuestion,
  wordsOf,
  type Words,
} from './words.js';

const CATEGORY = /^(type|kind|status|state|mode|tag|name|code|format|env|action|command|op)$/;

/** Switches that say how something is done, and nothing of what. */
const MANNER = /^(silent|quiet|verbose|plain|done|valid|found|exists|force|explicit|block|sync)$/;

export const DEVELOPMENT = ['development'];

/** `missing user` is a state of affairs, not a thing that can be parsed or sent. */
export function isState(words: Words): boolean {
  return /^(missing|empty|negative)$/.test(words[0] ?? '') || words.at(-1) === 'overflow';
}

function isNothing(node: Node): boolean {
  return (
    /^(undefined|null)$/.test(lastName(node) ?? '') ||
    (node.type === 'UnaryExpression' && node.operator === 'void')
  );
}

const CHARACTER_CLASSES: Record<string, string> = {
  '\\d': 'digit',
  '[0-9]': 'digit',
  '\\s': 'whitespace',
  '\\w': 'word',
  '[a-z]': 'letter',
  '[a-zA-Z]': 'letter',
};

/** The words of `'added'`, `Kind.Added` or `ADDED`. */
export function labelOf(node: Node | null): Words {
  if (node?.type === 'Literal')
    return typeof node.value === 'string' && node.value.length < 30
      ? wordsOf(CHARACTER_NAMES.get(node.value) ?? node.value)
      : [];
  const isConstant =
    node?.type === 'Identifier'
      ? /^[A-Z]/.test(node.name)
      : node?.type === 'MemberExpression' && /^[A-Z]/.test(lastName(node.object) ?? '');
  return isConstant ? wordsOf(lastName(node)) : [];
}

/** `added item` for the case `'added'` of `item.type`. */
export function caseOf(subject: Node, value: Node | null): Words {
  const label = labelOf(value);
  const noun = nounOf(subject);
  const isNumber = value?.type === 'Literal' && Number.isInteger(value.value);
  // `code 404` says something, `length 2` less, and a character's code nothing.
  if (
    isNumber &&
    /^(code|status|version|type|kind|level|opcode|mode)$/.test(noun.at(-1) ?? '') &&
    noun[0] !== 'char' &&
    // In hexadecimal, a code is a character's.
    !/^0x/i.test(value.raw)
  )
    return [...noun, String(value.value)];
  if (label.length !== 1 || label.join().length < 3) return label.length > 1 ? label : [];
  // `item.type` says whose kind it is; `eventName` and `typeof value` hardly do.
  const owner =
    subject.type === 'MemberExpression' && CATEGORY.test(noun.join('')) ? nounOf(subject.object) : noun;
  const isOwned =
    saysSomething(owner) &&
    owner.length === 1 &&
    owner.join().length > 3 &&
    !/^(node|options|config|settings)$/.test(owner.join()) &&
    !isVerb(owner[0]) &&
    !CATEGORY.test(owner.join()) &&
    subject.parent?.type !== 'UnaryExpression';
  return isOwned ? [...label, ...owner] : label;
}

/** For a comparison with nothing, emptiness or a truth value; undefined for any other. */
function stateOf(left: Node, subject: Node, right: Node, holds: boolean): Words | undefined {
  const value = lastName(right);
  if (isNothing(right)) return presence(nounOf(subject), !holds);
  if (value === 'true' || value === 'false')
    return holds === (value === 'true') ? withoutQuestion(nounOf(left)) : [];
  const isEmptiness = value === '' || (value === '0' && /^(length|size)$/.test(lastName(left) ?? ''));
  if (!isEmptiness) return undefined;
  return holds ? ['empty', ...nounOf(left)] : nounOf(left);
}

function equality(left: Node, right: Node, holds: boolean): Words {
  const subject = left.type === 'UnaryExpression' && left.operator === 'typeof' ? left.argument : left;
  if (subject.type === 'CallExpression')
    return holds && labelOf(right).join().length > 2 ? labelOf(right) : [];
  if (lastName(left) === 'NODE_ENV') return holds === (lastName(right) !== 'production') ? DEVELOPMENT : [];
  if (subject !== left && /^(process|window|document|globalThis)$/.test(lastName(subject) ?? '')) return [];
  return stateOf(left, subject, right, holds) ?? (holds ? caseOf(subject, right) : []);
}

function presence(noun: Words, present: boolean): Words {
  const isPrefixed = noun.length > 1 && /^(on|allow|use|with|enable)$/.test(noun[0] ?? '');
  if (MANNER.test(noun.join())) return [];
  if (present || noun.length === 0) return isPrefixed ? noun.slice(1) : withoutQuestion(noun);
  const isQuality = isQuestion(noun) || isAdjective(noun.slice(-1));
  const isSwitch =
    (isVerb(noun[0]) && noun.length > 1) ||
    /^(skip|ignore|allow|use|keep|force|no)$/.test(noun[0] ?? '') ||
    noun.at(-1) === 'mode';
  return isQuality || isSwitch || !saysSomething(noun) ? [] : ['missing', ...noun];
}

function comparison({ left, operator, right }: TSESTree.BinaryExpression, holds: boolean): Words {
  if (/^[!=]==?$/.test(operator)) return equality(left, right, holds === operator.startsWith('='));
  if (!holds || left.type === 'CallExpression') return [];
  if (operator === 'instanceof') return nounOf(right);
  if (operator === 'in') return labelOf(left);
  if (lastName(right) === '0' && operator === '<') return ['negative', ...nounOf(left)];
  if (lastName(right) === '0' && operator === '>') return nounOf(left);
  const isLimit =
    operator.startsWith('>') && nounOf(right).some((word) => /^(max|limit|maximum|capacity)$/.test(word));
  return isLimit && saysSomething(nounOf(left)) ? [...nounOf(left), 'overflow'] : [];
}

function callSituation({ callee, arguments: [first] }: TSESTree.CallExpression, holds: boolean): Words {
  const words = wordsOf(lastName(callee));
  const label = first ? labelOf(first) : [];
  if (/^(has|includes|startsWith|endsWith)$/.test(lastName(callee) ?? ''))
    return presence(saysSomething(label) ? label : [], holds);
  if (!holds) return [];
  if (callee.type === 'MemberExpression' && 'regex' in callee.object)
    return wordsOf(CHARACTER_CLASSES[callee.object.regex.pattern]);
  if (callee.type === 'MemberExpression' && /^(match|test)$/.test(lastName(callee) ?? '')) {
    return nounOf(callee.object).filter((word) => !/^(re|regex|regexp|pattern)$/.test(word));
  }
  return isQuestion(words) ? words.slice(1) : [];
}

function operandsOf(node: Node, operator: string): Node[] {
  return node.type === 'LogicalExpression' && node.operator === operator
    ? [node.left, node.right].flatMap((side) => operandsOf(side, operator))
    : [node];
}

/** A noun phrase for the situation in which the test `holds`, or does not; empty when it has none. */
export function situationOf(test: Node, holds = true): Words {
  switch (test.type) {
    case 'UnaryExpression':
      return test.operator === '!' ? situationOf(test.argument, !holds) : [];
    case 'LogicalExpression': {
      // Only a part that must hold describes the situation.
      if ((test.operator === '&&') !== holds) return [];
      const parts = operandsOf(test, test.operator)
        .map((part) => situationOf(part, holds))
        .filter(saysSomething);
      // No one of many reasons is the reason.
      if (new Set(parts.map((part) => part.join())).size > 2) return [];
      return parts.sort((a, b) => Math.min(b.length, 2) - Math.min(a.length, 2))[0] ?? [];
    }
    case 'BinaryExpression':
      return comparison(test, holds);
    case 'CallExpression':
      return callSituation(test, holds);
    case 'ChainExpression':
      return situationOf(test.expression, holds);
    default:
      return presence(nounOf(test), holds);
  }
}

/** `array` for `Array.isArray(x)`, `'array' === x.kind` or `x instanceof Array`; empty unless the test tells kinds apart. */
export function kindTestedBy(test: Node): Words {
  if (test.type === 'LogicalExpression') {
    if (test.operator !== '&&') return sharedNoun(operandsOf(test, test.operator).map(kindTestedBy));
    // `node && node.type === 'Call'` tests a kind; with any other question, it is a special case.
    const asked = operandsOf(test, '&&').filter(
      (part) => part.type !== 'Identifier' || kindTestedBy(part).length > 0,
    );
    const [only] = asked;
    return only && asked.length === 1 ? kindTestedBy(only) : [];
  }
  if (test.type === 'BinaryExpression') {
    const isEquality = test.operator.startsWith('==') && labelOf(test.right).length > 0;
    return isEquality || test.operator === 'instanceof' ? comparison(test, true) : [];
  }
  const words = test.type === 'CallExpression' || test.type === 'Identifier' ? nounOf(test) : [];
  return words[0] === 'is' ? words.slice(1) : [];
}

/** `open paren` names a character, and not what it stands for. */
export function isCharacter(words: Words): boolean {
  const phrase = words.join(' ');
  return (
    words.at(-1) === 'char' ||
    [...CHARACTER_NAMES.values()].some((name) => `${phrase} `.startsWith(`${name} `))
  );
}
