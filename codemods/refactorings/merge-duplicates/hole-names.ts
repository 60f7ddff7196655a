import type { Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { topLevel } from '../../syntax/modules/origins.js';
import { scopesOf } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';
import { commonWords } from '../../engine/naming/from-copies.js';
import { isUsable } from '../../engine/naming/fresh.js';
import { camelCase, isAdjective } from '../../engine/naming/words.js';
import type { Copy, Each } from './copy.js';
import { isEcho, type Hole } from './holes.js';
import { isConstantCallee } from './unify/stability.js';
import { byPlace, joined, type Wish } from './use-names.js';
import { customaryThis } from '../../engine/extraction/helper.js';

const PREDICATES: Wish[] = ['matches', 'accepts', 'applies'];

const KEYS: readonly (readonly [RegExp, string])[] = [
  [/^(width|height|depth)$/i, 'dimension'],
  [/^[xyz]$/, 'axis'],
  [/^(left|right|top|bottom)$/, 'side'],
  [/^(input|output|inbound|outbound|incoming|outgoing|next|prev|previous|forward|backward)$/, 'direction'],
  [/^(min|max)$/, 'bound'],
];

/** What programmers call the choice between these properties, where it is usual to pass it. */
export function customaryKey(values: readonly string[]): string | undefined {
  return KEYS.find(([pattern]) => values.every((value) => pattern.test(value)))?.[1];
}

function classOf(node: Node): string {
  for (const outer of ancestorsOf(node)) {
    if (outer.type === 'ClassDeclaration' || outer.type === 'ClassExpression') return outer.id?.name ?? '';
    const target =
      outer.type === 'AssignmentExpression' && outer.left.type === 'MemberExpression'
        ? outer.left.object
        : undefined;
    if (target?.type === 'MemberExpression' && lastName(target) === 'prototype')
      return lastName(target.object) ?? '';
  }
  return '';
}

/** Names for a value, after what the copies call it. */
function bySpelling(nodes: Each<Node>, source: Source): Wish[] {
  const [first] = nodes;
  if (first.type === 'ThisExpression')
    return [joined(commonWords(nodes.map(classOf)).join(' ')), customaryThis(source), 'owner', 'instance'];
  if (first.type === 'Literal') return ['regex' in first ? 'pattern' : undefined];
  if (first.type === 'MemberExpression' && first.object.type === 'MetaProperty')
    return [joined('module', lastName(first))];
  if (lastName(first) === '__dirname') return ['directory'];
  const names = nodes.map(
    (node) =>
      (isOneOf(node.type, ['Identifier', 'JSXIdentifier', 'MemberExpression']) && lastName(node)) || '',
  );
  const words = commonWords(names);
  // `changed` is no name for `Event.SizeChanged` and `Event.ColourChanged`.
  const name = isAdjective(words) ? '' : camelCase(words);
  const isClass =
    first.type === 'JSXIdentifier' ||
    (first.parent?.type === 'NewExpression' && first.parent.callee === first);
  if (!isClass) return /^(is|has|can|should)$/.test(name) ? PREDICATES : [name];
  const capitalised = name.replace(/^./, (letter) => letter.toUpperCase());
  return first.type === 'JSXIdentifier' ? [capitalised, 'Component'] : [capitalised && `${capitalised}Class`];
}

function callbackNames([node]: Each<Node>, source: Source): Wish[] {
  const { parent } = node;
  const isTest =
    (parent && 'test' in parent && parent.test === node) ||
    (node.type === 'BinaryExpression' && /[<>=]/.test(node.operator));
  if (isTest) return ['matches', 'applies', 'shouldProceed'];
  if (parent?.type === 'ExpressionStatement') return [joined('on', lastName(node)), 'handle', 'apply'];
  if (parent?.type === 'VariableDeclarator') return [joined('get', lastName(parent.id))];
  const nouns = [...bySpelling([node], source), ...byPlace(node, source)].filter(Boolean);
  return [...nouns.map((noun) => joined('get', noun)), 'getValue', 'compute'];
}

export function wishesFor(hole: Hole, source: Source): Wish[] {
  const { kind, places, values } = hole;
  if (kind === 'callback') return callbackNames(places[0], source);
  if (kind === 'text') return ['label', 'detail', 'description', 'wording'];
  if (places[0].some(isConstantCallee)) return PREDICATES;
  // In lower case, a tag would be one of the platform's.
  const tags = places.find(([{ type }]) => type === 'JSXIdentifier');
  if (tags) return [...bySpelling(tags, source), 'Tag'];
  if (kind === 'value') {
    const spelt = bySpelling(places[0], source);
    const byUse = places.filter((nodes) => !isEcho(nodes, hole)).map(([node]) => byPlace(node, source));
    // A use that names the value says more than a comparison with it.
    const ranked = byUse.toSorted((a, b) => Number(a.includes('limit')) - Number(b.includes('limit')));
    return [...spelt, ...ranked.flat(), 'value', 'setting', 'option'];
  }
  const isMethod = places.some(
    ([{ parent }]) => parent?.parent?.type === 'CallExpression' && parent.parent.callee === parent,
  );
  const common = commonWords(values).join(' ') || undefined;
  const known = customaryKey(values);
  const noun = isMethod ? 'method' : 'key';
  return [
    known,
    common?.includes(noun) ? undefined : joined(isMethod ? undefined : common, noun),
    noun,
    'property',
    'field',
    joined('other', noun),
  ];
}

/** The names that the helper's code has for anything else. */
export function namesInUse({ nodes, source }: Copy, holes: readonly Hole[]): Set<string> {
  const replaced = new Set(holes.flatMap(({ places }) => places.map(([node]) => node)));
  const scopes = scopesOf(source);
  const names = new Set<string>();
  for (const root of nodes) {
    walk(root, (node) => {
      if (!replaced.has(node) && (scopes.referenceOf(node) ?? scopes.variableOf(node)))
        names.add(lastName(node) ?? '');
      return !replaced.has(node);
    });
  }
  return names;
}

/** A parameter name for each hole; undefined if there are not enough honest ones. */
export function nameHoles(holes: readonly Hole[], copy: Copy): Map<Hole, string> | undefined {
  const taken = namesInUse(copy, holes);
  const names = new Map<Hole, string>();
  for (const hole of holes) {
    const free = wishesFor(hole, copy.source).filter(
      (wish) => wish && wish.length > 1 && isUsable(wish) && !taken.has(wish),
    );
    // One that hides a name of the module misleads, and many linters forbid it.
    const name = free.find((wish) => wish && !topLevel(copy.source, wish)) ?? free[0];
    if (!name) return undefined;
    taken.add(name);
    names.set(hole, name);
  }
  return names;
}

/** Whether a name is one of those that are given for want of a better one. */
export function isVague(name: string): boolean {
  return /(Argument|[a-z]Value)$|^(result|expected|operation|value|setting|option|detail|description|wording|target|sought|property|field|other\w+|getValue|compute)$/.test(
    name,
  );
}
