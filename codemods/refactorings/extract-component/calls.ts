import type { Node, Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { fits } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt, startsLine } from '../../syntax/edit/trivia.js';
import { lineAt, lineStart } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { isMarkup } from './markup.js';
import { keyAtCall, type ComponentPlan } from './plan.js';
import type { Argument } from './interface.js';

interface Call {
  readonly name: string;
  readonly key: Node | undefined;
  readonly attributes: readonly (readonly [string, Argument])[];
  readonly children: Argument | undefined;
}

function argumentText(source: Source, argument: Argument, indent: string): string {
  if (argument.kind === 'string') return argument.quoted;
  if (argument.kind === 'name') return `{${argument.name}}`;
  const text = movedText(source, argument.range, indent);
  if (argument.kind === 'children') return text;
  return /^(['"])[^'"\\&]*\1$/.test(text) ? `"${text.slice(1, -1)}"` : `{${text}}`;
}

/** The element for a line at `indent`: with its props on that line if they fit. */
function elementText(source: Source, { name, key, attributes, children }: Call, indent: string): string {
  const style = styleOf(source);
  const inner = indent + style.indent;
  const texts = [
    ...(key ? [movedText(source, key.range, inner)] : []),
    ...attributes.map(([prop, argument]) => `${prop}=${argumentText(source, argument, inner)}`),
  ];
  const flat = [`<${name}`, ...texts].join(' ') + (children ? '>' : ' />');
  const broken = [`<${name}`, ...texts.map((text) => inner + text), indent + (children ? '>' : '/>')];
  const isFlat = texts.length === 0 || (!flat.includes('\n') && fits(style, indent, flat));
  const opening = isFlat ? flat : broken.join(style.eol);
  if (!children) return opening;
  const content = argumentText(source, children, inner).replace(/^".*"$/, '{$&}');
  return [opening, inner + content, `${indent}</${name}>`].join(style.eol);
}

/** A range with the brackets that only let it span lines. */
function withBrackets(source: Source, node: Node): Range {
  const [start, end] = node.range;
  const [outerStart, outerEnd] = node.parent?.range ?? node.range;
  if (isMarkup(node.parent)) return node.range;
  const before = /(?<![\w$])\(\s*$/.exec(source.text.slice(outerStart, start))?.[0];
  const after = /^\s*\)/.exec(source.text.slice(end, outerEnd))?.[0];
  if (!before || !after || commentsIn(source, [start - before.length, start]).length > 0) return node.range;
  return [start - before.length, end + after.length];
}

/** A conditional's branches are bracketed alike. */
function keepsBrackets({ parent }: Node): boolean {
  return parent?.type === 'ConditionalExpression';
}

function callEdit(source: Source, place: Node, call: Call): Edit {
  const style = styleOf(source);
  const container = place.parent?.type === 'JSXExpressionContainer' ? place.parent : undefined;
  const isChild =
    container &&
    isMarkup(container.parent) &&
    commentsIn(source, container.range).length === commentsIn(source, place.range).length;
  const node = isChild ? container : place;
  const indent = indentAt(source, node.range[0]);
  const text = elementText(source, call, indent);
  if (isMarkup(node.parent)) return { range: node.range, text };
  const range = withBrackets(source, node);
  const head = source.text.slice(lineStart(source, lineAt(source, range[0])), range[0]);
  const tail = /[^\r\n]*/y;
  tail.lastIndex = range[1];
  const isShort = !text.includes('\n') && fits(style, '', head + text + (tail.exec(source.text)?.[0] ?? ''));
  if (isShort && !(keepsBrackets(node) && range !== node.range)) return { range, text };
  if (startsLine(source, node.range[0])) return { range: node.range, text };
  const inner = indent + style.indent;
  return { range, text: ['(', inner + elementText(source, call, inner), `${indent})`].join(style.eol) };
}

/** Puts the new element at each place of a plan. */
export function callEdits(source: Source, { site, props }: ComponentPlan, name: string): Edit[] {
  const callAt = (place: Node, index: number): Call => {
    const given = props.flatMap(({ name: prop, passed }) => {
      const argument = 'kind' in passed ? passed : passed[index];
      return argument ? [[prop, argument] as const] : [];
    });
    // The text of an attribute would read differently between tags.
    const nested = given.find(([prop, { kind }]) => prop === 'children' && kind !== 'string');
    return {
      name,
      key: keyAtCall(site, place),
      attributes: given.filter((each) => each !== nested),
      children: nested?.[1],
    };
  };
  if (site.kind !== 'children')
    return site.places.map((place, index) => callEdit(source, place, callAt(place, index)));
  const text = elementText(source, callAt(site.places[0], 0), indentAt(source, site.range[0]));
  return [{ range: site.range, text }];
}
