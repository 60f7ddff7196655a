import type { Source } from '../../syntax/source.js';
import { namesOf } from './fresh.js';
import { camelCase, type Words } from './words.js';

const HUMPS = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g;

const bySource = new WeakMap<Source, ReadonlyMap<string, string>>();

/** Each hump after the first and each pair of them, as `Api`, `Key` and `ApiKey` in `setApiKey`. */
function innerParts(name: string): string[] {
  const humps = /^[A-Za-z\d]*[a-z][A-Za-z\d]*$/.test(name) ? (name.match(HUMPS) ?? []) : [];
  return humps.flatMap((hump, index) => (index === 0 ? [] : [hump, hump + (humps[index + 1] ?? '')]));
}

/** By a word in lower case, the way in which most of the file's names write it. */
function spellingsIn(source: Source): ReadonlyMap<string, string> {
  const known = bySource.get(source);
  if (known) return known;
  const [counts, usual] = [new Map<string, number>(), new Map<string, string>()];
  for (const name of namesOf(source))
    for (const part of new Set(innerParts(name))) {
      const [word, count] = [part.toLowerCase(), (counts.get(part) ?? 0) + 1];
      counts.set(part, count);
      if (count > (counts.get(usual.get(word) ?? '') ?? 0)) usual.set(word, part);
    }
  bySource.set(source, usual);
  return usual;
}

/** In camel case, with `URL` and `ApiKey` where the file's own names have them so. */
export function inOwnSpelling(source: Source, [first = '', ...rest]: Words): string {
  return camelCase([first, ...rest.map((word) => spellingsIn(source).get(word) ?? word)]);
}
