import { isFunction, type Node } from '../ast.js';
import { isModuleSyntax, isOneOf, type NodeType } from '../kinds.js';
import { isTypeScript, type Source } from '../source.js';
import { walk } from '../walk.js';
import { codeOf, frameworkOf } from '../sfc/scripts.js';

/** How a file is written, so that new code can be written the same way. */
export interface Style {
  readonly eol: string;
  /** One level of indentation. */
  readonly indent: string;
  readonly semi: ';' | '';
  readonly quote: "'" | '"';
  /** The widest line that new code should have. */
  readonly width: number;
  /** False for an ES5 file: no const, arrows, destructuring or shorthand properties. */
  readonly modern: boolean;
  /** After the last item of an object or array, and of an argument list, that spans lines. */
  readonly trailingComma: boolean;
  readonly trailingArgumentComma: boolean;
  /** `function name (…)` */
  readonly spaceBeforeParen: boolean;
  /** `f( a )` and `if ( a )` */
  readonly parenSpacing: boolean;
  /** `{ a }` rather than `{a}` */
  readonly bracketSpacing: boolean;
  /** `if (…) {` rather than `if (…) return;`, for a lone jump. */
  readonly bracedGuards: boolean;
  readonly braceOnOwnLine: boolean;
}

type Habit = Exclude<keyof Style, 'eol' | 'indent' | 'width'>;
type Vote = (habit: Habit, follows: boolean) => void;

const MODERN = new Set<string>([
  'ArrayPattern',
  'ArrowFunctionExpression',
  'AwaitExpression',
  'ClassDeclaration',
  'ClassExpression',
  'ForOfStatement',
  'ObjectPattern',
  'RestElement',
  'SpreadElement',
  'TemplateLiteral',
  'YieldExpression',
] satisfies NodeType[]);
const TERMINATED: readonly NodeType[] = [
  'ExpressionStatement',
  'ImportDeclaration',
  'ReturnStatement',
  'ThrowStatement',
];
const JUMP: readonly NodeType[] = [
  'BreakStatement',
  'ContinueStatement',
  'ReturnStatement',
  'ThrowStatement',
];
const USUAL_WIDTHS = [80, 100, 120];

const styles = new WeakMap<Source, Style>();

function voteOnList(
  text: string,
  node: Node,
  last: Node | null | undefined,
  cast: (comma: boolean) => void,
): void {
  const tail = last ? text.slice(last.range[1], node.range[1]) : '';
  if (tail.includes('\n')) cast(/^\s*,/.test(tail));
}

function voteOnStatement(text: string, node: Node, vote: Vote): void {
  const isDeclaration = node.type === 'VariableDeclaration';
  if (isOneOf(node.type, TERMINATED)) vote('semi', /\S;$/.test(text.slice(node.range[1] - 2, node.range[1])));
  if (isDeclaration && text[node.range[1] - 1] === ';')
    vote('semi', /\S/.test(text[node.range[1] - 2] ?? ''));
  if (isDeclaration && node.kind !== 'var') vote('modern', true);
  if (node.type !== 'IfStatement' || node.alternate) return;
  const { consequent } = node;
  const only =
    consequent.type === 'BlockStatement' && consequent.body.length === 1 ? consequent.body[0] : consequent;
  if (only && isOneOf(only.type, JUMP)) vote('bracedGuards', only !== consequent);
}

function voteOnExpression(text: string, node: Node, vote: Vote): void {
  if (node.type === 'Literal' && typeof node.value === 'string') vote('quote', text[node.range[0]] === "'");
  if (node.type === 'CallExpression') {
    const edge = node.arguments.length > 0 ? text.slice(node.range[1] - 3, node.range[1] - 1) : '';
    if (/^\S.$/.test(edge)) vote('parenSpacing', edge.endsWith(' '));
    voteOnList(text, node, node.arguments.at(-1), (comma) => vote('trailingArgumentComma', comma));
  }
  if (node.type !== 'ObjectExpression' && node.type !== 'ObjectPattern') return;
  voteOnList(text, node, node.properties.at(-1), (comma) => vote('trailingComma', comma));
  const next = text[node.range[0] + 1] ?? '';
  if (!/[\r\n}]/.test(next)) vote('bracketSpacing', next === ' ');
}

function voteOnFunction(text: string, node: Node, vote: Vote): void {
  if (node.type === 'MethodDefinition' && !node.computed)
    vote('spaceBeforeParen', text[node.key.range[1]] === ' ');
  if (!isFunction(node) || node.body.type !== 'BlockStatement') return;
  if (node.id) vote('spaceBeforeParen', text[node.id.range[1]] === ' ');
  vote(
    'braceOnOwnLine',
    /\n[ \t]*$/.test(text.slice(Math.max(0, node.body.range[0] - 40), node.body.range[0])),
  );
}

/** The commonest step by which one line is indented further than the line above it. */
function indentUnit(lines: readonly string[]): string {
  const steps = new Map<string, number>();
  let previous = '';
  for (const line of lines) {
    const [, indent, first] = /^([ \t]*)(\S)/.exec(line) ?? [];
    if (indent === undefined || first === '*') continue;
    const step = indent.startsWith(previous) ? indent.slice(previous.length) : '';
    if (step) steps.set(step, (steps.get(step) ?? 0) + 1);
    previous = indent;
  }
  return [...steps].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '  ';
}

/** The narrowest usual limit that the code keeps to; strings and comments often cannot be wrapped. */
function lineWidth(lines: readonly string[]): number {
  const code = lines.filter((line) => !/^\s+$|^\s*(\/\/|\/?\*)|['"`].{30,}/.test(line));
  const fits = (width: number): boolean =>
    code.filter((line) => line.length > width).length <= code.length / 200;
  const candidates = code.length < 40 ? USUAL_WIDTHS.slice(1) : USUAL_WIDTHS;
  return candidates.find(fits) ?? 120;
}

function detectStyle(source: Source): Style {
  const { path, text, program } = source;
  const votes = new Map<Habit, number>();
  const vote: Vote = (habit, follows) => votes.set(habit, (votes.get(habit) ?? 0) + (follows ? 1 : -1));
  walk(program, (node) => {
    if (!votes.has('modern') && (MODERN.has(node.type) || isModuleSyntax(node))) vote('modern', true);
    voteOnStatement(text, node, vote);
    voteOnExpression(text, node, vote);
    voteOnFunction(text, node, vote);
    return node.type !== 'JSXAttribute' || node.value?.type !== 'Literal';
  });
  const has = (habit: Habit, otherwise: boolean): boolean => {
    const balance = votes.get(habit) ?? 0;
    return balance === 0 ? otherwise : balance > 0;
  };
  const lines = codeOf(source).split(/\r?\n/);
  const modern = has('modern', isTypeScript(source) || frameworkOf(path) !== undefined);
  const trailingComma = has('trailingComma', modern && has('trailingArgumentComma', true));
  return {
    eol: text.split('\r\n').length * 2 > lines.length + 1 ? '\r\n' : '\n',
    indent: indentUnit(lines),
    semi: has('semi', true) ? ';' : '',
    quote: has('quote', true) ? "'" : '"',
    width: lineWidth(lines),
    modern,
    trailingComma,
    trailingArgumentComma: modern && has('trailingArgumentComma', trailingComma),
    spaceBeforeParen: has('spaceBeforeParen', false),
    parenSpacing: has('parenSpacing', false),
    bracketSpacing: has('bracketSpacing', true),
    bracedGuards: has('bracedGuards', true),
    braceOnOwnLine: has('braceOnOwnLine', false),
  };
}

export function styleOf(source: Source): Style {
  let style = styles.get(source);
  if (!style) styles.set(source, (style = detectStyle(source)));
  return style;
}
