import fc from 'fast-check';
import type { Node } from '../../../../codemods/syntax/ast.js';
import { lastName } from '../../../../codemods/syntax/function-name.js';
import { walkCode } from '../changes/declarations.js';
import type { Pool } from '../sandbox/protocol.js';

const SEED = 1;
const SAMPLES = 8;
const LONGEST_LITERAL = 48;
const LONGEST_SIZE = 300;
const MOST_KEYS = 6;
const MOST_SHRINKS = 10;
const PLAIN_STRINGS = [
  '',
  '',
  'a',
  'a',
  'b',
  'B',
  'ab',
  'word',
  'two words',
  ' ',
  ' x ',
  '0',
  '1',
  '12',
  'constructor',
];
const COMMON_WORDS = ['a', 'constructor'];
const PLAIN_NUMBERS = [-1, 0, 1, 2, 3, 4, 7, 10, 100, 1000];
const FRACTIONS = [1, 3, 5, -3].map((halves) => halves / 2);
const DIGITS = ['-3', '2.5', '007', '1e3', '12px'];
const MOMENTS = ['2024-01-15', '2024-02-29T23:30:00Z', '2023-12-31'];
const ADDRESSES = ['https://example.test/a/b?x=1#top', 'http://localhost:8080/', '/a/b', '/?a=1&b=2'];

/** Strings of the form that a function of this name takes. */
const FORMS: Readonly<Record<string, () => readonly string[]>> = {
  parse: () => ['{}', '{"a": 1}', '[1, 2]', 'null', '"a"', ...sample(fc.json({ maxDepth: 1 }))],
  URL: () => ADDRESSES,
  Date: () => MOMENTS,
  Number: () => DIGITS,
  parseInt: () => DIGITS,
  parseFloat: () => DIGITS,
  decodeURIComponent: () => ['%20', '%', '%C3%A9', 'a+b'],
  encodeURIComponent: () => ['a&b=c', 'é'],
  charCodeAt: () => ['é', '€', '😀', '\n', 'Z', '9'],
  codePointAt: () => ['é', '€', '😀'],
};
const NAMES_FOR_NAN = new Set(['NaN', 'isNaN', 'isFinite', 'Infinity']);
const NAMES_FOR_FRACTIONS = new Set(['round', 'floor', 'ceil', 'trunc', 'isInteger', 'toFixed']);

function sample<T>(arbitrary: fc.Arbitrary<T>): T[] {
  return fc.sample(arbitrary, { seed: SEED, numRuns: SAMPLES });
}

function stringsMatching({ pattern, flags }: { pattern: string; flags: string }): string[] {
  // The generator knows no word boundary or lookaround, and a string made without them often matches too.
  const plain = pattern.replace(/\\[bB]|\(\?<?[=!][^()]*\)/g, '').replace(/^\^|(?<!\\)\$$/g, '');
  try {
    const matches = sample(
      fc.stringMatching(new RegExp(`^(?:${plain})$`, flags.includes('u') ? 'u' : ''), { size: 'xsmall' }),
    );
    const recased = matches
      .slice(0, SAMPLES / 2)
      .map((text) => text.replace(/[a-z]/, (letter) => letter.toUpperCase()));
    // What a pattern captures is often looked up, so some matches get words that other inputs have too.
    const reworded = COMMON_WORDS.flatMap((word) =>
      matches.slice(0, 2).map((text) => text.replace(/\w+/g, word)),
    );
    const stillMatches = (text: string): boolean => new RegExp(`^(?:${plain})$`).test(text);
    return [
      ...matches,
      ...(plain.includes('(') ? reworded.filter(stillMatches) : []),
      ...(flags.includes('i') ? recased : []),
    ];
  } catch {
    return plain.match(/\w{2,}/g) ?? [];
  }
}

/** JSON texts whose keys are words of the code, so that what parses one finds the fields that it reads. */
function documentsWith(keys: readonly string[]): string[] {
  const key = fc.constantFrom('a', ...keys);
  const leaf = fc.oneof(key, fc.constantFrom(0, 1, true, null));
  const record = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<Record<string, T>> =>
    fc.dictionary(key, value, { minKeys: 1, maxKeys: MOST_KEYS, size: 'max' });
  const field = fc.oneof(leaf, record(leaf), fc.array(leaf, { maxLength: 2 }));
  return [...sample(record(field)), ...sample(record(record(leaf)))].map((value) => JSON.stringify(value));
}

class Literals {
  readonly numbers = new Set<number>();
  readonly strings = new Set<string>();
  readonly names = new Set<string>();
  readonly classNames = new Set<string>();
  /** Those that are read, and not called. */
  readonly fields = new Set<string>();

  constructor(roots: readonly Node[]) {
    for (const root of roots) walkCode(root, (node) => this.read(node));
  }

  private read(node: Node): boolean {
    if (node.type === 'Literal' && 'regex' in node)
      stringsMatching(node.regex).forEach((text) => this.strings.add(text));
    else if (node.type === 'Literal') this.add(node.value, node.parent);
    else if (node.type === 'TemplateElement') this.add(node.value.cooked);
    else if (node.type === 'Identifier') this.names.add(node.name);
    else if (node.type === 'Property' && !node.computed && this.isInTable(node)) this.add(lastName(node.key));
    else if (node.type === 'BinaryExpression' && node.operator === 'instanceof')
      this.classNames.add(lastName(node.right) ?? '');
    if (
      node.type === 'MemberExpression' &&
      !node.computed &&
      !('callee' in node.parent && node.parent.callee === node)
    )
      this.fields.add(lastName(node.property) ?? '');
    const isAttributeText = node.type === 'JSXAttribute' && node.value?.type === 'Literal';
    return !isAttributeText && node.type !== 'ThrowStatement';
  }

  /** The keys of an object with a name may be looked up by an input. */
  private isInTable({ parent }: Node): boolean {
    return (
      parent?.type === 'ObjectExpression' &&
      !['CallExpression', 'ReturnStatement'].includes(parent.parent.type)
    );
  }

  private add(value: unknown, parent?: Node): void {
    const sign = parent?.type === 'UnaryExpression' && parent.operator === '-' ? -1 : 1;
    if (typeof value === 'number' && Number.isFinite(value)) this.numbers.add(sign * value);
    if (typeof value === 'string' && value.length <= LONGEST_LITERAL) this.strings.add(value);
  }
}

/** Values to draw inputs from: the literals of the code and their neighbours, matches of its patterns, and a few others. */
export function poolOf(roots: readonly Node[]): Pool {
  const { numbers, strings, names, fields, classNames } = new Literals(roots);
  const mentions = (wanted: ReadonlySet<string>): boolean => [...wanted].some((name) => names.has(name));
  const integers = [...numbers].filter(Number.isInteger);
  const hasFractions = mentions(NAMES_FOR_FRACTIONS);
  const sizes = names.has('length') ? integers.filter((size) => size > 3 && size < LONGEST_SIZE) : [];
  const own = [...strings];
  return {
    numbers: [
      ...PLAIN_NUMBERS,
      ...numbers,
      ...integers.flatMap((value) => [value - 1, value, value + 1]),
      ...sample(fc.nat({ max: 2 * Math.min(Math.max(50, ...integers), 10_000) })).slice(0, SAMPLES / 2),
      ...(hasFractions ? FRACTIONS : []),
    ],
    strings: [
      ...PLAIN_STRINGS,
      ...own,
      ...own,
      ...own.slice(0, SAMPLES / 2).map((text) => text.toUpperCase()),
      ...Object.entries(FORMS).flatMap(([name, form]) => (names.has(name) ? form() : [])),
      ...(names.has('JSON') && names.has('parse')
        ? documentsWith([...fields, ...own.filter((text) => /^\S+$/.test(text))])
        : []),
      ...sizes.flatMap((size) => [size, size + 1].map((length) => ''.padEnd(length, 'abcdefghij'))),
      ...sample(fc.string({ minLength: 1, maxLength: 5 })).slice(0, 2),
    ],
    separators: own.filter((text) => /^\W{1,3}$/.test(text)),
    expectsNaN: mentions(NAMES_FOR_NAN),
    classNames: [...classNames],
  };
}

/** Simpler values to try in place of one in a counterexample, simplest first. */
export function simplerThan(value: string | number): (string | number)[] {
  if (typeof value === 'number' && !Number.isSafeInteger(value))
    return [0, Math.trunc(value)].filter((other) => other !== value);
  const arbitrary: fc.Arbitrary<string | number> =
    typeof value === 'number' ? fc.maxSafeInteger() : fc.string({ unit: 'binary', maxLength: value.length });
  const smaller = arbitrary.canShrinkWithoutContext(value)
    ? [...arbitrary.shrink(value, undefined).take(MOST_SHRINKS)]
    : [];
  const values = smaller.map((shrunk) => shrunk.value);
  if (typeof value === 'number') return values;
  // A shorter string reads better than one of the same length with other letters.
  const shorter = [...values, 'a', value.slice(0, value.length / 2), value.slice(0, -1)];
  return [...new Set(shorter)].filter(
    (text) =>
      String(text).length < value.length && [...String(text)].every((letter) => `${value}a`.includes(letter)),
  );
}
