import type { Source } from '../../../src/analysis/source.js';
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g) ?? []).map((word) => word.toLowerCase());
}
export function camelCase(words: readonly string[]): string {
  return words
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
}
export function isFree(source: Source, name: string): boolean {
  return !new RegExp(`\\b${name}\\b`).test(source.text);
}
export function isVerb(word: string): boolean {
  return /^(add|set|save|send|report|emit|mark|push|parse|update|remove|run|notify|record|reserve|write|read)$/.test(
    word,
  );
}
