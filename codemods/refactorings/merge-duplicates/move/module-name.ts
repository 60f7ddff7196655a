import { LINKS } from '../../../engine/naming/vocabulary.js';
import { sharedNoun, wordsOf, type Words } from '../../../engine/naming/words.js';
import type { Copy, Each } from '../copy.js';
import { collectiveName, topicOf } from '../modules/topic.js';
import { LEAST_LINES } from './companions.js';
import { hasMarkup, isFunctionTwin, linesOfTwin, nameOf, type Twin } from './twins.js';

/** `tool name` for `toolNameFromCall` and `toolNameFromResult`. */
function subjectOf(twins: readonly Twin[]): Words {
  const heads = twins.map(nameOf).map((name) => {
    const words = wordsOf(name);
    const end = words.findIndex((word, index) => index > 0 && LINKS.has(word));
    return end === -1 ? words : words.slice(0, end);
  });
  return sharedNoun(heads);
}

/** `addFiles` for `addFilesSync` and `addFilesAsync`. */
function familyOf(twins: readonly Twin[]): string[] {
  const [stem, other] = new Set(twins.map((twin) => nameOf(twin).replace(/(Sync|Async)$/, '')));
  return stem && !other ? [stem] : [];
}

/** What a module that exports these may be named after, best first: its one real function, or else their subject. */
export function moduleNames(exported: readonly Twin[], copies: Each<Copy>): string[] {
  const functions = exported.filter(isFunctionTwin);
  const long = functions.filter((twin) => linesOfTwin(twin, copies) >= LEAST_LINES);
  const main = [long, functions, exported].find(({ length }) => length > 0) ?? [];
  if (main.length < 2) return main.map(nameOf);
  const subjects = [subjectOf(exported), subjectOf(main), topicOf(copies.map(({ source }) => source))];
  return [
    ...familyOf(main),
    ...subjects.flatMap((subject) => collectiveName(subject, hasMarkup(exported)) ?? []),
  ];
}
