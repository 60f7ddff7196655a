import type { Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Reference, Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { quoted } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt } from '../../syntax/edit/trivia.js';
import { isMarkup, needsWholeText } from '../extract-component/markup.js';
import { at, each, type Copy, type Each } from './copy.js';
import type { Bindings } from './unify/bindings.js';
import { freeReferences, livesInHelper } from './unify/deferred.js';
import type { Difference } from './unify/match.js';
import { followsNew, isKey } from './unify/positions.js';
import { isMessage, sidesAround, wordingOf } from './unify/text.js';

/** All the places in which the copies differ in one and the same way. It becomes one parameter. */
export interface Hole {
  readonly kind: Difference['kind'];
  readonly places: Each<Each<Node>>;
  /** What each copy has there. For a key or a text, without quotes. */
  readonly values: Each<string>;
  /** The helper's variables that a callback is given. */
  readonly slots: readonly Each<Variable>[];
}

const WORDED = ['JSXText', 'TemplateElement'] as const;

/** The references in one copy's part of a difference to variables that the helper holds. */
export function helperReferences(node: Node, copy: Copy): (Reference & { resolved: Variable })[] {
  return freeReferences(copy.source, node).filter(
    (reference): reference is Reference & { resolved: Variable } => {
      return reference.resolved !== null && livesInHelper(reference.resolved, copy);
    },
  );
}

function slotsOf({ kind, nodes }: Difference, copies: Each<Copy>, bindings: Bindings): Each<Variable>[] {
  if (kind !== 'callback') return [];
  const used = nodes.flatMap((node, index) =>
    helperReferences(node, at(copies, index)).map(({ resolved }) => bindings.slotOf(index, resolved)),
  );
  return [...new Set(used)].filter((slot) => slot !== undefined);
}

function valueOf(node: Node, { source, range }: Copy): string {
  const isAttribute = node.type === 'Literal' && node.parent.type === 'JSXAttribute';
  if (isAttribute) return quoted(styleOf(source), String(node.value));
  return movedText(source, node.range, indentAt(source, range[0]));
}

function isString(kind: Hole['kind']): boolean {
  return kind === 'key' || kind === 'text';
}

/** What the copies would pass, for a manual step. Quotes tell a property from a variable of that name. */
export function describeHole({ kind, values }: Hole): string {
  const shown = [...new Set(values)].slice(0, 3).map((value) => {
    const short = value.replace(/\s+/g, ' ').replace(/(?<=^.{40}).{4,}/, '…');
    return isString(kind) ? `\`'${short}'\`` : `\`${short}\``;
  });
  return shown.join(' or ');
}

/** The word that each copy passes, where it passes one. */
function stringsOf({ kind, values }: Hole): (string | undefined)[] {
  if (kind === 'type' || kind === 'callback') return [undefined];
  return values.map((value) => (isString(kind) ? value : /^(['"])(\w+)\1$/.exec(value)?.[2]));
}

function isPluralOf(words: Each<string>, hole: Hole): boolean {
  return stringsOf(hole).every((word, index) => word && `${word}s` === words[index]);
}

/** A word that is another argument with an `s` needs no parameter of its own. */
function withoutPlurals(holes: readonly Hole[]): Hole[] {
  const isWord = ({ places }: Hole): boolean =>
    places.every(
      ([{ type, parent }]) => isOneOf(type, WORDED) && !(isMarkup(parent) && needsWholeText(parent)),
    );
  const singularOf = (hole: Hole): Hole | undefined =>
    isWord(hole) ? holes.find((other) => isPluralOf(hole.values, other)) : undefined;
  const isKept = (hole: Hole): boolean => {
    const singular = singularOf(hole);
    return !singular || singularOf(singular) !== undefined;
  };
  return holes.filter(isKept).map((hole) => {
    const plurals = holes.filter((other) => !isKept(other) && singularOf(other) === hole);
    return { ...hole, places: [...hole.places, ...plurals.flatMap(({ places }) => places)] };
  });
}

/** `'No query found'` needs no parameter beside `'query'`. */
function withoutEchoes(holes: readonly Hole[], copies: Each<Copy>): readonly Hole[] {
  if (!copies.every(({ source }) => styleOf(source).modern)) return holes;
  const givers = holes.filter(({ places }) => !places.some(([node]) => isMessage(node)));
  const giverOf = ({ places }: Hole): Hole | undefined =>
    givers.find((giver) => places.every((nodes) => sidesAround(nodes, stringsOf(giver))));
  return holes
    .filter((hole) => !giverOf(hole))
    .map((hole) => {
      const echoes = holes.filter((other) => giverOf(other) === hole);
      return { ...hole, places: [...hole.places, ...echoes.flatMap(({ places }) => places)] };
    });
}

/** Whether the place is a message that only holds the parameter's word. */
export function isEcho(nodes: Each<Node>, hole: Hole): boolean {
  return sidesAround(nodes, stringsOf(hole)) !== undefined;
}

export function gatherHoles(
  differences: readonly Difference[],
  copies: Each<Copy>,
  bindings: Bindings,
): Hole[] {
  const holes = new Map<string, Hole>();
  for (const difference of differences) {
    const { kind, nodes } = difference;
    const wording = kind === 'text' ? wordingOf(nodes, copies) : undefined;
    const values = wording?.values ?? each(nodes, (node, index) => valueOf(node, at(copies, index)));
    const slots = slotsOf(difference, copies, bindings);
    const spelt = values.map((value) => (isString(kind) ? `'${value}'` : value.replace(/^"(.*)"$/, "'$1'")));
    const isFresh =
      kind === 'value' && nodes.some(({ type }) => isOneOf(type, ['ArrayExpression', 'ObjectExpression']));
    const key = [
      kind === 'callback',
      kind === 'type',
      isFresh && nodes[0].range,
      ...spelt,
      ...slots.map(([own]) => own.$id),
    ].join('\0');
    const known = holes.get(key);
    const leads = kind === 'key' || !known;
    holes.set(key, {
      ...(leads ? { kind, values, slots } : known),
      places: known ? [...known.places, nodes] : [nodes],
    });
  }
  return withoutPlurals(withoutEchoes([...holes.values()], copies));
}

function callback(hole: Hole, index: number, copy: Copy): string {
  const style = styleOf(copy.source);
  const node = at(hole.places[0], index);
  const used = helperReferences(node, copy).map(({ resolved }) => resolved);
  const all = hole.slots.map((slot) => at(slot, index));
  const needed = all.slice(0, all.findLastIndex((variable) => used.includes(variable)) + 1);
  const parameters = needed
    .map((variable) => (used.includes(variable) ? variable.name : `_${variable.name}`))
    .join(', ');
  const value = at(hole.values, index);
  if (!style.modern) return `function (${parameters}) { return ${value}${style.semi} }`;
  return `(${parameters}) => ${value.startsWith('{') ? `(${value})` : value}`;
}

/** What the call from one copy passes for a hole. */
export function argumentFor(hole: Hole, index: number, copy: Copy): string {
  if (hole.kind === 'callback') return callback(hole, index, copy);
  const value = at(hole.values, index);
  return hole.kind === 'value' ? value : quoted(styleOf(copy.source), value);
}

function keyEdit(source: Source, node: Node, name: string): Edit {
  const { parent } = node;
  if (parent?.type === 'MemberExpression') {
    const gap = source.text.slice(parent.object.range[1], node.range[0]);
    const dot = /\s*\??\.\s*$/.exec(gap)?.[0] ?? '';
    const isAfterComment = /\/\/.*$/.test(gap.slice(0, gap.length - dot.length));
    const start = node.range[0] - (isAfterComment ? dot.trimStart() : dot).length;
    return { range: [start, node.range[1]], text: `${parent.optional ? '?.' : ''}[${name}]` };
  }
  const isShorthand = parent?.type === 'Property' && parent.shorthand;
  return isShorthand
    ? { range: [node.range[0], node.range[0]], text: `[${name}]: ` }
    : { range: node.range, text: `[${name}]` };
}

function valueEdit(source: Source, node: Node, text: string, keys: ReadonlySet<Node>): Edit {
  const { parent, range } = node;
  if (parent?.type === 'Property' && !parent.computed && !keys.has(parent.key)) {
    const key = textOf(source, parent.key);
    const canShorten =
      key === text && styleOf(source).modern && commentsIn(source, parent.range).length === 0;
    if (canShorten) return { range: parent.range, text };
    if (parent.shorthand) return { range, text: `${key}: ${text}` };
  }
  const isBare = isOneOf(parent?.type, ['JSXAttribute', 'JSXElement', 'JSXFragment']);
  return { range, text: isBare ? `{${text}}` : text };
}

/** The changes to the first copy that put the parameters, called `names`, in place of the holes. */
export function holeEdits(names: ReadonlyMap<Hole, string>, copies: Each<Copy>): Edit[] {
  const [{ source }] = copies;
  const all = [...names.keys()].flatMap(({ places }) => places.map(([node]) => node));
  const keys = new Set(all.filter(isKey));
  return [...names].flatMap(([hole, name]) =>
    hole.places.map((nodes): Edit => {
      const [node] = nodes;
      const wording = isOneOf(node.type, WORDED) ? wordingOf(nodes, copies) : undefined;
      if (wording) {
        const ending = isPluralOf(wording.values, hole) ? 's' : '';
        const text = `${node.type === 'JSXText' ? '' : '$'}{${name}}${ending}`;
        return { range: wording.range, text: wording.spaces.join(text) };
      }
      const sides = sidesAround(nodes, stringsOf(hole));
      if (sides) return { range: node.range, text: `\`${sides.join(`\${${name}}`)}\`` };
      if (hole.kind === 'type') return { range: node.range, text: name };
      if (keys.has(node)) return keyEdit(source, node, name);
      if (hole.kind !== 'callback') return valueEdit(source, node, name, keys);
      const call = `${name}(${hole.slots.map(([own]) => own.name).join(', ')})`;
      return valueEdit(source, node, followsNew(node) ? `(${call})` : call, keys);
    }),
  );
}
