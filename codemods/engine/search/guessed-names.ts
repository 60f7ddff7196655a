import { codeLines } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import type { Candidate } from '../candidate.js';
import type { Fix } from '../contract.js';
import { CONFIDENCE } from '../naming/confidence.js';
import { isWeak } from '../quality.js';
import { READY } from '../weights.js';
import { linesText } from './outcome.js';
import type { Revision } from './revision.js';

// A name that is made of its function's words is clear beside that function, and may not be among many others.

export function isLongFile(source: Source): boolean {
  return codeLines(source, source.program.range) > READY.shortFile;
}

/** Markup that takes no state along and replaces no copies is worth a component only where its author had set it apart. */
function onlyWrapsMarkup({ pattern, features: { traits } }: Candidate): boolean {
  return (
    pattern === 'extract_component' &&
    !traits['own-state'] &&
    !traits['markup-copy'] &&
    !traits['existing-function']
  );
}

/** Code that had no name of its own. In long files, reviews kept two in five of the names that its comments gave it. */
function namesNewPart(candidate: Candidate): boolean {
  const { traits } = candidate.features;
  if (onlyWrapsMarkup(candidate)) return !traits['list-row'];
  return candidate.pattern === 'extract_method' && !traits['existing-function'] && !traits['dispatcher-arm'];
}

/** Those that are good, but not the author's own, where that is asked for. */
export function unconfirmedNames(candidate: Candidate, inLongFile: boolean): string[] {
  if (!inLongFile && !onlyWrapsMarkup(candidate)) return [];
  const isDoubted = inLongFile && namesNewPart(candidate);
  return candidate.slots
    .filter((slot) => !isWeak(slot) && (isDoubted || slot.confidence < CONFIDENCE.stated))
    .map(({ suggested }) => suggested);
}

/** The fix, with a concern for each such name. */
export function withGuessesMarked(fix: Fix, { steps }: Revision, inLongFile: boolean): Fix {
  const guessed = steps.flatMap(({ candidate }) => unconfirmedNames(candidate, inLongFile));
  const concerns = fix.names.flatMap(({ name, lines }) =>
    guessed.includes(name)
      ? [{ message: `an unconfirmed name${lines ? ` for ${linesText(lines)}` : ''}`, name }]
      : [],
  );
  return {
    ...fix,
    names: fix.names.map((entry) => (guessed.includes(entry.name) ? { ...entry, weak: true } : entry)),
    concerns: [...concerns, ...(fix.concerns ?? [])],
  };
}
