import { isWithin, referencesIn } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { camelCase, nounOf, saysSomething, wordsOf } from '../../engine/naming/words.js';
import type { FunctionNode, Node, Range } from '../../syntax/ast.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { textOf, type Source } from '../../syntax/source.js';
import { pathTo, walk } from '../../syntax/walk.js';
import {
  attributeOf,
  attributesOf,
  childrenOf,
  isMarkup,
  needsWholeText,
  resultsOf,
  returnerOf,
  tagOf,
  type Markup,
} from './markup.js';
import type { Argument, Prop, PropNames } from './interface.js';
import { shapeOf } from './twins.js';

/** A place where copies of some markup differ. It is never under a guard, so each call can evaluate its own. */
export interface Hole {
  /** One for each copy. */
  readonly ranges: readonly Range[];
  readonly passed: readonly Argument[];
  readonly wishes: readonly string[];
  readonly type: Prop['type'];
}

/** The least size of a copy. */
const MIN_COPY_LINES = 4;

/** The same but for indentation, which only counts inside a template. */
function isSameText(source: Source, nodes: readonly Node[]): boolean {
  const texts = nodes.map((root) => {
    const parts = [textOf(source, root).replace(/[ \t]*\r?\n\s*/g, '\n')];
    if (parts[0]?.includes('`'))
      walk(root, (node) => void (node.type === 'TemplateElement' && parts.push(node.value.raw)));
    return JSON.stringify(parts);
  });
  return new Set(texts).size === 1;
}

function columnsOf<T>(rows: readonly (readonly T[])[]): T[][] | undefined {
  const [first = []] = rows;
  if (rows.some((row) => row.length !== first.length)) return undefined;
  return first.map((_, index) => rows.flatMap((row) => row[index] ?? []));
}

function argumentFor(source: Source, value: Node): Argument {
  return value.type === 'JSXExpressionContainer'
    ? { kind: 'expression', range: value.expression.range }
    : { kind: 'string', quoted: textOf(source, value) };
}

/** The function in `render={({ field }) => <Item />}`, and the markup that is all it has. */
function renderedBy(value: Node): { fn: FunctionNode; markup: Markup } | undefined {
  const fn = value.type === 'JSXExpressionContainer' ? value.expression : undefined;
  if (fn?.type !== 'ArrowFunctionExpression' || (statementsOf(fn.body)?.length ?? 1) > 1) return undefined;
  const [markup] = resultsOf(fn);
  return isMarkup(markup) && returnerOf(markup) === fn ? { fn, markup } : undefined;
}

/** A text or a translation, which is the same whenever it is evaluated and if it never is. */
function isFixedText(source: Source, argument: Argument): boolean {
  if (argument.kind !== 'expression') return argument.kind === 'string';
  const node = pathTo(source.program, argument.range).findLast(
    ({ range }) => String(range) === String(argument.range),
  );
  const [key, other] = node?.type === 'CallExpression' && lastName(node) === 't' ? node.arguments : [node];
  return key?.type === 'Literal' && !other;
}

function holesInRenderProps(source: Source, values: readonly Node[]): Hole[] | undefined {
  const copies = values.flatMap((value) => renderedBy(value) ?? []);
  const frames = copies.map(({ fn, markup }) =>
    source.text.slice(fn.range[0], markup.range[0]).replace(/\s+/g, ''),
  );
  if (copies.length < values.length || new Set(frames).size > 1) return undefined;
  const holes = holesIn(
    source,
    copies.map(({ markup }) => markup),
  );
  return holes?.every(({ passed }) => passed.every((each) => isFixedText(source, each))) ? holes : undefined;
}

function attributeHoles(source: Source, owner: Markup, attributes: readonly Node[]): Hole[] | undefined {
  if (isSameText(source, attributes)) return [];
  const names = new Set(
    attributes.map((each) => (each.type === 'JSXAttribute' ? textOf(source, each.name) : '')),
  );
  const values = attributes.flatMap((each) => (each.type === 'JSXAttribute' && each.value) || []);
  const [[name], [first]] = [names, values];
  if (names.size > 1 || !name || !first || values.length < attributes.length) return undefined;
  // twin.macro compiles this one from its text.
  if (name === 'tw') return undefined;
  if (renderedBy(first)) return holesInRenderProps(source, values);
  const expected = first.type === 'JSXExpressionContainer' ? first.expression : first;
  const isText =
    values.every(({ type }) => type === 'Literal') && /^(className|title|id|aria-label)$/.test(name);
  const words = wordsOf(name);
  return [
    {
      ranges: values.map(({ range }) => range),
      passed: values.map((value) => argumentFor(source, value)),
      wishes: [camelCase(words), camelCase([...wordsOf(tagOf(owner)).slice(-1), ...words])],
      type: isText ? 'string' : { expected },
    },
  ];
}

function roleOfText(owner: Markup): string {
  if (/^h\d$|(Title|Heading)$/.test(tagOf(owner))) return 'title';
  return /^p$|(Description|Hint)$/.test(tagOf(owner)) ? 'description' : 'label';
}

function textHole(source: Source, owner: Markup, texts: readonly Node[]): Hole[] | undefined {
  const parts = texts.map((text) => /^(\s*)([^\s"&][^\r\n"&]*?)(\s*)$/.exec(textOf(source, text)));
  const edges = new Set(
    parts.map((part) => [part?.[1], part?.[3]].map((edge) => (edge?.includes('\n') ? '' : edge)).join('|')),
  );
  const isSplit = !edges.has('|') && needsWholeText(owner) && childrenOf(owner).length === 1;
  if (parts.includes(null) || edges.size > 1 || isSplit) return undefined;
  return [
    {
      ranges: texts.map(({ range: [start, end] }, index) => [
        start + (parts[index]?.[1]?.length ?? 0),
        end - (parts[index]?.[3]?.length ?? 0),
      ]),
      passed: parts.map((part) => ({ kind: 'string', quoted: `"${part?.[2]}"` })),
      wishes: [roleOfText(owner), 'text'],
      type: 'string',
    },
  ];
}

function expressionHole(source: Source, owner: Markup, containers: readonly Node[]): Hole[] | undefined {
  const values = containers.flatMap((each) =>
    each.type === 'JSXExpressionContainer' ? [each.expression] : [],
  );
  if (values.length < containers.length || values.some(({ range }) => codeLines(source, range) > 1))
    return undefined;
  const [last, other] = new Set(values.map((value) => nounOf(value).at(-1)));
  const shared = last && !other && saysSomething([last]) ? [last] : [];
  const passed = containers.map((each) => argumentFor(source, each));
  const isText = /^label$|Label$/.test(tagOf(owner)) || passed.every((each) => isFixedText(source, each));
  return [
    {
      ranges: containers.map(({ range }) => range),
      passed,
      wishes: [...(isText ? [roleOfText(owner)] : shared), 'value', 'content'],
      type: 'ReactNode',
    },
  ];
}

function childHoles(source: Source, owner: Markup, children: readonly Node[]): Hole[] | undefined {
  if (isSameText(source, children)) return [];
  if (children.every(isMarkup)) return holesIn(source, children);
  return children.every(({ type }) => type === 'JSXText')
    ? textHole(source, owner, children)
    : expressionHole(source, owner, children);
}

/** All the children of each copy, which its call then has between its tags. */
function childrenHole(owners: readonly Markup[]): Hole[] | undefined {
  const ranges = owners.flatMap((owner): Range[] => {
    const children = childrenOf(owner);
    const [first, last] = [children[0], children.at(-1)];
    const isText = first?.type === 'JSXText' || last?.type === 'JSXText';
    return first && last && !isText ? [[first.range[0], last.range[1]]] : [];
  });
  const passed = ranges.map((range): Argument => ({ kind: 'children', range }));
  return ranges.length === owners.length
    ? [{ ranges, passed, wishes: ['children'], type: 'ReactNode' }]
    : undefined;
}

function joined(lists: readonly (Hole[] | undefined)[] | undefined): Hole[] | undefined {
  return lists?.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function holesIn(source: Source, copies: readonly Markup[], isRoot = false): Hole[] | undefined {
  const [first] = copies;
  if (!first || copies.some((copy) => tagOf(copy) !== tagOf(first))) return undefined;
  const attributes = columnsOf(
    copies.map((copy) => attributesOf(copy).filter((each) => !isRoot || each !== attributeOf(copy, 'key'))),
  );
  const inAttributes = joined(attributes?.map((column) => attributeHoles(source, first, column)));
  const inChildren = joined(
    columnsOf(copies.map(childrenOf))?.map((column) => childHoles(source, first, column)),
  );
  return joined([inAttributes, inChildren ?? childrenHole(copies)]);
}

/** Outside their holes, the copies must mean the same variables by the same names, and have the same comments. */
function agree(source: Source, copies: readonly Markup[], holes: readonly Hole[]): boolean {
  const left = [
    ...holes.flatMap(({ ranges }) => ranges),
    ...copies.flatMap((copy) => attributeOf(copy, 'key') ?? []).map(({ range }) => range),
  ];
  const meanings = copies.map(({ range }) =>
    [
      ...referencesIn(source, range)
        .filter(({ identifier }) => !isWithin(left, identifier))
        .map(({ resolved }) => resolved?.identifiers.find((name) => !isWithin([range], name))?.range[0]),
      ...commentsIn(source, range)
        .filter((comment) => !isWithin(left, comment))
        .map(({ value }) => value),
    ].join(),
  );
  const isPinned = holes.some(({ ranges }) => ranges.some((range) => pinAgainstReplacing(source, range)));
  return new Set(meanings).size === 1 && !isPinned;
}

export interface Repetition {
  readonly copies: readonly [Markup, ...Markup[]];
  readonly holes: readonly Hole[];
}

/** The elements that the holder has several times over, but for some values. */
export function repetitionsIn({ source, holder }: Origin): Repetition[] {
  const byShape = new Map<string, Markup[]>();
  walk(holder.body, (node) => {
    if (codeLines(source, node.range) < MIN_COPY_LINES) return false;
    if (!isMarkup(node) || tagOf(node) === '') return true;
    const same = byShape.get(shapeOf(source, node)) ?? [];
    if (
      !isWithin(
        same.map(({ range }) => range),
        node,
      )
    )
      byShape.set(shapeOf(source, node), [...same, node]);
    return true;
  });
  return [...byShape.values()].flatMap((alike) => repetitionsAmong(source, alike));
}

function repetitionOf(source: Source, copies: Repetition['copies']): Repetition | undefined {
  const holes = holesIn(source, copies, true);
  return holes && agree(source, copies, holes) ? { copies, holes } : undefined;
}

/** All of them if they can be one component; or else those that match the first, where they are many, and so on. */
function repetitionsAmong(source: Source, [first, ...others]: readonly Markup[]): Repetition[] {
  if (!first || others.length === 0) return [];
  const whole = repetitionOf(source, [first, ...others]);
  if (whole) return [whole];
  const matching = others.filter((other) => repetitionOf(source, [first, other]));
  const part = matching.length > 1 ? repetitionOf(source, [first, ...matching]) : undefined;
  const rest = others.filter((other) => !matching.includes(other));
  return [...(part ? [part] : []), ...repetitionsAmong(source, rest)];
}

/** Holes that every copy fills with one value are one prop. */
export function holeProps(source: Source, holes: readonly Hole[], names: PropNames): Prop[] | undefined {
  const byValues = new Map<string, Hole[]>();
  for (const hole of holes) {
    // A call may give another value each time, and an attribute's text reads `&` and `\` unlike a string.
    const isPlain = hole.ranges.every(
      (range) => !/[(&\\]/.test(textOf(source, { range }).replaceAll('&&', '')),
    );
    const values = hole.passed.map((each) =>
      'quoted' in each ? each.quoted : 'range' in each && textOf(source, each),
    );
    const key = isPlain && hole.type !== 'ReactNode' ? values.join('\n') : String(hole.ranges);
    byValues.set(key, [...(byValues.get(key) ?? []), hole]);
  }
  const props = [...byValues.values()].map((group) => {
    const [{ passed, type, wishes } = { passed: [], type: 'string' as const, wishes: [] }] = group;
    const name = names.take(wishes);
    const edits = group
      .flatMap(({ ranges }) => ranges.slice(0, 1))
      .map((range) => ({ range, text: `{${name}}` }));
    return name === undefined ? undefined : { name, passed, type, edits };
  });
  return props.every((prop) => prop !== undefined) ? props : undefined;
}
