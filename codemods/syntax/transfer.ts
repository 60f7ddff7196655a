import { getHeapStatistics } from 'node:v8';
import { parseSync, rawTransferSupported, type ParseResult, type ParserOptions } from 'oxc-parser';

/** Raw transfer is over twice as fast, once this much text has paid for loading it. */
const LEAST_LENGTH = 100_000;
/** Its buffer is so large that V8 stops to collect the whole heap, which a character more pays for so many bytes of. */
const HEAP_BYTES_PER_CHARACTER = 500;
/** After this long without a parse, oxc lets go of the buffer. */
const IDLE_MS = 10_000;

/** The parses since the last pause. */
let burst = { length: 0, isRaw: false, lastAt: 0 };
let hasFailed = false;

function takesRawTransfer(length: number): boolean {
  const now = performance.now();
  if (now - burst.lastAt > IDLE_MS) burst = { length: 0, isRaw: false, lastAt: now };
  burst.length += length;
  burst.lastAt = now;
  burst.isRaw ||=
    burst.length > LEAST_LENGTH &&
    burst.length > getHeapStatistics().used_heap_size / HEAP_BYTES_PER_CHARACTER;
  return burst.isRaw && !hasFailed && rawTransferSupported();
}

/** The same tree by either of the parser's two ways of handing it over. */
export function parseAs(path: string, text: string, dialect: ParserOptions): ParseResult {
  if (takesRawTransfer(text.length)) {
    try {
      return parseSync(path, text, { ...dialect, rawTransfer: true });
    } catch {
      // It needs gigabytes of address space, and recurses where the plain transfer does not.
      hasFailed = true;
    }
  }
  return parseSync(path, text, dialect);
}
