import type { Node } from '../../../syntax/ast.js';
import { quoted } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import type { TypeSource } from '../../../engine/extraction/type-source.js';
import { at, type Copy } from '../copy.js';
import { helperReferences, type Hole } from '../holes.js';

/** Any other type that a literal's surroundings expect may be a name for just a few literals. */
const TAKES_WIDE = /\b(string|number|bigint|boolean|any|unknown|ReactNode)\b/;

/** `string` for `'a'` and `'a' | 'b'`, and so on; any other type stays as it is. */
export function widened(type: string): string {
  const kinds = type.split(' | ').map((member) => {
    if (/^(['"`]).*\1$/.test(member)) return 'string';
    if (/^-?\.?\d[\w.+-]*$/.test(member)) return member.endsWith('n') ? 'bigint' : 'number';
    return /^(true|false)$/.test(member) ? 'boolean' : member;
  });
  return [...new Set(kinds)].join(' | ');
}

function callbackType(hole: Hole, index: number, copy: Copy, types: TypeSource): string | undefined {
  const node = at(hole.places[0], index);
  const uses = helperReferences(node, copy);
  const parameters = hole.slots.map((slot) => {
    const variable = at(slot, index);
    const use = uses.find(({ resolved }) => resolved === variable)?.identifier;
    const type = use ? types.at(use, copy.range[0]) : types.declared(variable);
    return type && `${slot[0].name}: ${type}`;
  });
  const isDiscarded = hole.places.every(([{ parent }]) => parent?.type === 'ExpressionStatement');
  const result = isDiscarded ? 'void' : types.at(node, copy.range[0]);
  if (!result || parameters.includes(undefined)) return undefined;
  const isTooWide = widened(result) !== result && !TAKES_WIDE.test(types.expected(node) ?? 'unknown');
  return `(${parameters.join(', ')}) => ${isTooWide ? result : widened(result)}`;
}

function isLiteral(node: Node): boolean {
  return node.type === 'UnaryExpression'
    ? node.operator === '-' && isLiteral(node.argument)
    : node.type === 'Literal';
}

/** The narrowest type of what one copy passes for a hole. */
export function holeType(hole: Hole, index: number, copy: Copy, types: TypeSource): string | undefined {
  const [node, value] = [at(hole.places[0], index), at(hole.values, index)];
  if (hole.kind === 'text') return 'string';
  if (hole.kind === 'key') return quoted(styleOf(copy.source), value);
  if (hole.kind === 'callback') return callbackType(hole, index, copy, types);
  if (isLiteral(node)) return 'regex' in node ? 'RegExp' : value;
  const type = types.at(node, copy.range[0]);
  // The member of an enum is its own type.
  if (node.type === 'MemberExpression' && type === value) return value.replace(/\.\w+$/, '');
  return type === 'this' ? classAround(node) : type;
}

function classAround(node: Node): string | undefined {
  if (node.type !== 'ClassDeclaration') return node.parent && classAround(node.parent);
  const parameters = node.typeParameters?.params.map(({ name }) => name.name);
  return node.id ? node.id.name + (parameters ? `<${parameters.join(', ')}>` : '') : undefined;
}

/** Whether a wider type than the literal's own is sure to be accepted, with no compiler to ask. */
export function isSafelyTyped({ kind, places }: Hole): boolean {
  return places.every(([node]) => {
    const { parent } = node;
    const isOperand = parent?.type === 'BinaryExpression' && !/^[!=]=|^in/.test(parent.operator);
    const isComputed = isOperand || (parent?.type === 'AssignmentExpression' && parent.operator !== '=');
    const isMessage =
      parent?.type === 'NewExpression' &&
      'name' in parent.callee &&
      String(parent.callee.name).endsWith('Error');
    return kind === 'text' || (node.type === 'Literal' && (isComputed || isMessage));
  });
}

/** Whether a string stands where only some strings may, as the name of an event does. */
export function needsLiteralType({ kind, places }: Hole, types: TypeSource): boolean {
  const expected = places.flatMap(([node]) =>
    kind === 'value' && node.type === 'Literal' && typeof node.value === 'string'
      ? (types.expected(node) ?? [])
      : [],
  );
  return expected.some((type) => /^['"]|^keyof /.test(type) && !/\bstring\b/.test(type));
}
