// Small operations on types as text.

export function onOneLine(type: string): string {
  return type
    .replace(/\s*\n\s*/g, ' ')
    .replace(/([<([]) |,? ([>)\]])/g, '$1$2')
    .replace(/^[|&] /, '');
}

/** The parts of a type between the separators that stand outside all brackets. */
export function topLevelParts(type: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const token of type.match(/=>|'[^']*'|"[^"]*"|[^]/g) ?? []) {
    if (/^[<([{]$/.test(token)) depth++;
    if (/^[>)\]}]$/.test(token)) depth--;
    if (depth === 0 && token === separator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

export function unionOf(types: readonly string[]): string {
  const isLoose = (type: string): boolean =>
    /^(new |<.*>)?\(.*=>| extends .*\?/.test(type) && !/^\(\(/.test(type);
  const members = new Set(
    types.flatMap((type) => (isLoose(type) ? [`(${type})`] : topLevelParts(type, '|'))),
  );
  if (members.has('any')) return 'any';
  const isImplied = (type: string): boolean =>
    members.has('string') ? /^(['"]).*\1$/.test(type) : members.has('number') && /^-?\d/.test(type);
  return [...members].filter((type) => !isImplied(type)).join(' | ');
}

/** The members of a type that is one object literal. */
export function objectMembers(type: string): string[] | undefined {
  const isSingle = ['|', '&'].every((operator) => topLevelParts(type, operator).length === 1);
  if (!isSingle || !type.startsWith('{') || !type.endsWith('}') || /^\{ (readonly )?\[\w+ in /.test(type))
    return undefined;
  return topLevelParts(type.slice(1, -1), ';').filter(Boolean);
}
