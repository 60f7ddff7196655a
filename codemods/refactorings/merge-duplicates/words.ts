import { isUsable } from '../../engine/naming/fresh.js';
import { wordsOf } from '../../engine/naming/words.js';

export const LINKS = /^(to|from|by|for|of|with|in|on|and|or|as|at|before|after)$/;

/** The words that all the names have, in the order of the first. */
export function commonWords(names: readonly (string | undefined)[]): string[] {
  const [first = [], ...others] = names.map(wordsOf);
  const stem = (word: string): string => word.replace(/\d+$/, '');
  return first.flatMap((word) => {
    if (others.every((words) => words.includes(word))) return [word];
    return stem(word) && others.every((words) => words.map(stem).includes(stem(word))) ? [stem(word)] : [];
  });
}

export function isUsableName(name: string): boolean {
  return name.length > 1 && isUsable(name);
}
