import type { Node } from '../../syntax/ast.js';
import { pathOf, unwrap } from '../../syntax/paths.js';
import type { Condition } from './condition.js';

export const CHARACTER_NAMES = new Map(
  Object.entries({
    ' ': 'space',
    '\t': 'tab',
    '\n': 'newline',
    '\r': 'carriage return',
    '.': 'dot',
    ',': 'comma',
    ':': 'colon',
    ';': 'semicolon',
    '/': 'slash',
    '\\': 'backslash',
    '-': 'dash',
    '+': 'plus',
    '*': 'star',
    _: 'underscore',
    '#': 'hash',
    '?': 'question mark',
    '!': 'bang',
    '=': 'equals',
    '&': 'ampersand',
    '|': 'pipe',
    '%': 'percent',
    $: 'dollar',
    '@': 'at sign',
    '~': 'tilde',
    '^': 'caret',
    '"': 'double quote',
    "'": 'single quote',
    '`': 'backtick',
    '(': 'open paren',
    ')': 'close paren',
    '[': 'open bracket',
    ']': 'close bracket',
    '{': 'open brace',
    '}': 'close brace',
    '<': 'less than',
    '>': 'greater than',
  }),
);

const CLASSES: readonly (readonly [string, RegExp])[] = [
  ['digit', /[0-9]/],
  ['octal digit', /[0-7]/],
  ['hex digit', /[0-9a-fA-F]/],
  ['hex letter', /[a-fA-F]/],
  ['lower case letter', /[a-z]/],
  ['upper case letter', /[A-Z]/],
  ['letter', /[a-zA-Z]/],
  ['alphanumeric', /[a-zA-Z0-9]/],
  ['word character', /\w/],
  ['identifier start', /[a-zA-Z_$]/],
  ['identifier character', /[\w$]/],
  ['unreserved character', /[\w.~-]/],
  ['line break', /[\n\r]/],
  ['parenthesis', /[()]/],
];

/** Any choice among these characters is fairly called by the name. */
const FAMILIES: readonly (readonly [string, RegExp])[] = [
  ['whitespace', /\s/],
  ['quote', /["'`]/],
  ['opening bracket', /[([{<]/],
  ['closing bracket', /[)\]}>]/],
  ['bracket', /[()[\]{}<>]/],
  ['operator', /[-+*/%^<>=&|!~]/],
  ['special character', /[!-/:-@[-`{-~]/],
  ['delimiter', /[\s!-/:-@[-`{-~]/],
];

const WHITESPACE_CONSTANTS = new Map(
  Object.entries({
    TAB: 9,
    NEWLINE: 10,
    LF: 10,
    LINEFEED: 10,
    FEED: 12,
    FORMFEED: 12,
    CR: 13,
    CARRIAGERETURN: 13,
    SPACE: 32,
  }),
);

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const CHARACTER_LIKE = /^(c|ch|cc|cp|chr)$|char|code_?point|byte|^code$/i;

const COMPARISONS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  '===': (a, b) => a === b,
  '==': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

type Accepts = (code: number) => boolean;

/** The name of the character that a literal stands for when it is compared with `subject`. */
export function characterName(literal: Node, subject: string): string[] | undefined {
  const code = codeOf(literal, subject);
  return code === undefined ? undefined : CHARACTER_NAMES.get(String.fromCharCode(code))?.split(' ');
}

function codeOf(node: Node, subject: string): number | undefined {
  if (node.type === 'Identifier') return WHITESPACE_CONSTANTS.get(node.name.replace(/^(CHAR|CC)_|_/g, ''));
  if (node.type !== 'Literal') return undefined;
  if (typeof node.value === 'string') return node.value.length === 1 ? node.value.charCodeAt(0) : undefined;
  const isCode = typeof node.value === 'number' && CHARACTER_LIKE.test(subject.split('.').at(-1) ?? '');
  return isCode ? Number(node.value) : undefined;
}

function comparison(node: Node, subjects: Set<string>): Accepts | undefined {
  if (node.type !== 'BinaryExpression') return undefined;
  const compare = COMPARISONS[node.operator];
  const swapped = node.left.type === 'Literal';
  const subject = pathOf(swapped ? node.right : node.left);
  const bound = subject === undefined ? undefined : codeOf(swapped ? node.left : node.right, subject);
  if (!compare || subject === undefined || bound === undefined) return undefined;
  subjects.add(subject);
  return (code) => (swapped ? compare(bound, code) : compare(code, bound));
}

function compile(term: Condition, subjects: Set<string>): Accepts | undefined {
  if (term.kind !== 'group') {
    const test = term.kind === 'leaf' ? comparison(unwrap(term.node), subjects) : undefined;
    return test && ((code) => test(code) !== term.negated);
  }
  const tests = term.terms.map((inner) => compile(inner, subjects));
  if (!tests.every((test) => test !== undefined)) return undefined;
  const quantifier = term.operator === '&&' ? 'every' : 'some';
  return (code) => tests[quantifier]((test) => test(code)) !== term.negated;
}

function classOf(members: readonly string[]): string | undefined {
  const exact = CLASSES.find(
    ([, pattern]) => ASCII.filter((char) => pattern.test(char)).join() === members.join(),
  );
  if (exact || members.length < 3) return exact?.[0];
  return FAMILIES.find(([, pattern]) => members.every((char) => pattern.test(char)))?.[0];
}

/** The class of characters that a condition on one character accepts, found by trying all of ASCII. */
export function characterClass(term: Condition): string[] | undefined {
  const subjects = new Set<string>();
  const accepts = compile(term, subjects);
  if (!accepts || subjects.size !== 1 || accepts(0x4e00)) return undefined;
  return classOf(ASCII.filter((_, code) => accepts(code)))?.split(' ');
}
