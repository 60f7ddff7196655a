/** How a file was saved. Line ends stay in the text. */
export interface Encoding {
  readonly charset: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly bom: boolean;
}

export interface Decoded {
  /** Without a byte order mark. */
  readonly text: string;
  readonly encoding: Encoding;
}

const UTF8: Encoding = { charset: 'utf-8', bom: false };
const BOM = '\uFEFF';

/** What a file is written back in. UTF-16 shows in its byte order mark, or else in the zero half of its first character. */
function charsetOf([first, second]: Uint8Array): Encoding['charset'] {
  if (first === undefined || second === undefined) return 'utf-8';
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? 'utf-16be' : 'utf-8';
}

/** The one place where a file's bytes become text. Succeeds only where `encodeSource` gives back the very same bytes. */
export function decodeSource(bytes: Uint8Array): Decoded | { readonly error: string } {
  const charset = charsetOf(bytes);
  try {
    const text = new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = text.startsWith(BOM);
    return { text: bom ? text.slice(1) : text, encoding: { charset, bom } };
  } catch {
    return { error: 'it is not UTF-8 or UTF-16 text (Latin-1, perhaps); save it as UTF-8' };
  }
}

export function encodeSource(text: string, { charset, bom }: Encoding = UTF8): Buffer {
  const bytes = Buffer.from(bom ? BOM + text : text, charset === 'utf-8' ? 'utf8' : 'utf16le');
  return charset === 'utf-16be' ? bytes.swap16() : bytes;
}
