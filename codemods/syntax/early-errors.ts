import { parseSync } from 'oxc-parser';
import { dialectsOf } from './parse.js';
import { codeOf } from './sfc/scripts.js';

function earlyErrorsIn(path: string, text: string): string[] {
  let fewest: string[] | undefined;
  for (const dialect of dialectsOf({ path, text })) {
    const { errors } = parseSync(path, codeOf({ path, text }), { ...dialect, showSemanticErrors: true });
    const messages = errors.map(({ message }) => message);
    if (!fewest || messages.length < fewest.length) fewest = messages;
    if (messages.length === 0) break;
  }
  return fewest ?? [];
}

/**
 * An error that `after` has and `before` does not, of the kind that parses but does not load: a name declared twice,
 * a `continue` outside any loop. Both texts must have passed `parseSource`.
 */
export function newEarlyError(path: string, before: string, after: string): string | undefined {
  const errors = earlyErrorsIn(path, after);
  const known = errors.length > 0 ? earlyErrorsIn(path, before) : [];
  return errors.find((message) => !known.includes(message));
}
