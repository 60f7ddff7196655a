import { applyEdits, modify, stripComments } from 'jsonc-parser';
import { isRecord, parseJson } from '../../project/config/decode.js';
import { UserError } from '../../project/user-error.js';

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function withTopObject(text: string): string {
  if (text.trim() === '') return '{}\n';
  const eol = lineEndOf(text);
  return stripComments(text).trim() === '' ? `${text.trimEnd()}${eol}{}${eol}` : text;
}

/** Edits the text in place, so that other entries, comments and layout stay. Undefined if the entry is there. */
export function withJsonEntry(
  old: string,
  name: string,
  keys: readonly string[],
  value: object,
): string | undefined {
  const text = withTopObject(old);
  let found = parseJson(text, name);
  for (const [depth, key] of keys.entries()) {
    if (found === undefined) break;
    if (!isRecord(found)) {
      const place = depth === 0 ? 'at its top' : `under "${keys[depth - 1]}"`;
      throw new UserError(`${name} has no object ${place}.`, 'Correct it, and run this again.');
    }
    found = found[key];
  }
  if (found !== undefined) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: !indent.includes('\t'),
    tabSize: indent.length,
    eol: lineEndOf(text),
  };
  // As the last entry, it would reprint the one before it and take over that one's comment.
  return applyEdits(text, modify(text, [...keys], value, { formattingOptions, getInsertionIndex: () => 0 }));
}
