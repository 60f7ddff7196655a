import type { Node } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { wordsOf } from '../../engine/naming/words.js';

const CALL_ROLES: readonly (readonly [RegExp, string])[] = [
  [/^(on|once|off|emit|(add|remove)(Event)?Listener)$/, 'event'],
  [/^(get|set|has|remove)Header$/, 'header'],
  [/^(get|set|remove)Item$/, 'key'],
  [/^(get|set|has|remove)Attribute$/, 'attribute'],
];

/** Nouns that say what kind of string something is. */
const KINDS =
  /^(status|state|type|kind|mode|role|method|event|action|level|format|code|key|header|tag|phase|reason)$/;

function holderOf(literal: Node): Node | undefined {
  const { parent } = literal;
  switch (parent?.type) {
    case 'BinaryExpression':
    case 'AssignmentExpression':
      return parent.left === literal ? parent.right : parent.left;
    case 'SwitchCase':
      return parent.parent.discriminant;
    case 'Property':
      return parent.key;
    case 'CallExpression':
      return parent.arguments[0] === literal ? parent.callee : undefined;
    default:
      return undefined;
  }
}

function roleOf(literal: Node): string | undefined {
  if (literal.parent?.type === 'MemberExpression') return 'key';
  const holder = lastName(holderOf(literal)) ?? '';
  const noun = wordsOf(holder).at(-1) ?? '';
  return CALL_ROLES.find(([pattern]) => pattern.test(holder))?.[1] ?? (KINDS.test(noun) ? noun : undefined);
}

/** The one kind of string that the uses take it for. With two, a name for either would mislead at the other. */
function sharedRole(literals: readonly Node[]): string[] {
  const roles = literals.flatMap((literal) => roleOf(literal) ?? []);
  return new Set(roles).size === 1 && roles.length * 2 >= literals.length ? roles.slice(0, 1) : [];
}

function isTaken(source: Source, name: string): boolean {
  const { manager, references } = scopesOf(source);
  return (
    name in globalThis ||
    manager.scopes.some(({ set }) => set.has(name)) ||
    references.some(({ identifier }) => identifier.name === name)
  );
}

/** `STATUS_PENDING` for a 'pending' that is compared with `order.status`; undefined when every such name is taken. */
export function nameConstant(
  source: Source,
  value: string,
  literals: readonly Node[],
  isTakenElsewhere: (name: string) => boolean,
): string | undefined {
  const words = wordsOf(value);
  const role = sharedRole(literals).filter((word) => !words.includes(word));
  const candidates = [[...role, ...words], words, [...words, 'name']];
  return candidates
    .map((parts) => parts.join('_').toUpperCase())
    .find(
      (name) => words.length > 0 && /^[A-Z]/.test(name) && !isTaken(source, name) && !isTakenElsewhere(name),
    );
}
