import { posix } from 'node:path';
import { commonWords } from '../../../engine/naming/from-copies.js';
import { camelCase, isFragment, saysSomething, wordsOf, type Words } from '../../../engine/naming/words.js';
import type { Source } from '../../../syntax/source.js';
import { each, type Each } from '../copy.js';
import { isUtilityName } from './habits.js';

// What to call a module that holds, or will come to hold, more than one function.

/** Files with this many lines in common besides the shared code, and this share of the shortest, will share more. */
const FURTHER = { lines: 12, share: 0.3 };
/** A shorter line is the same in any two files. */
const TELLING_LINE = 16;

/** The words that the files' names have in common. A file called `index` goes by its folder. */
export function topicOf(sources: readonly Source[]): Words {
  const words = commonWords(
    sources.map(({ path }) => posix.basename(path.replace(/(\/index)?\.[^/]*$/, ''))),
  );
  // A module that begins so would pass for a hook, or for a lint rule.
  return /^(use|no)$/.test(words[0] ?? '') ? [] : words;
}

/** `pathUtils` for `path`, `sharedFileHelpers` for `file helpers`, and `TableParts` for the components of a table. */
export function collectiveName(subject: Words, hasMarkup: boolean): string | undefined {
  if (!saysSomething(subject) || isFragment(subject) || subject.every(isUtilityName)) return undefined;
  const words = subject.some(isUtilityName)
    ? ['shared', ...subject]
    : [...subject, hasMarkup ? 'parts' : 'utils'];
  return camelCase(hasMarkup ? ['', ...words] : words);
}

/** Whether the file's name says that it holds functions of all kinds for some subject. */
export function isCollective(path: string): boolean {
  const words = wordsOf(posix.basename(path).replace(/\.\w+$/, ''));
  return words[0] === 'shared' || isUtilityName(words.at(-1) ?? '');
}

/** Whether a module of that kind would stand among files that it does not serve, with a name that does not say whose it is. */
export function isCatchAll(path: string, sources: readonly Source[]): boolean {
  const isAway = sources.some((source) => posix.dirname(source.path) !== posix.dirname(path));
  return isAway && (isCollective(path) || /parts\.\w+$/i.test(path));
}

/** Whether the files are alike in much more than `code`. */
export function shareMore(sources: Each<Source>, code: string): boolean {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const shared = new Set(linesOf(code));
  const tells = (line: string): boolean =>
    line.length >= TELLING_LINE && !/^\/[/*]|^\*|\brequire\(/.test(line) && !shared.has(line);
  const bodies = each(sources, ({ text, program }) => {
    const statements = program.body.filter(({ type }) => type !== 'ImportDeclaration');
    return new Set(statements.flatMap(({ range }) => linesOf(text.slice(...range))).filter(tells));
  });
  const common = [...bodies[0]].filter((line) => bodies.every((lines) => lines.has(line)));
  return (
    common.length >= Math.max(FURTHER.lines, FURTHER.share * Math.min(...bodies.map(({ size }) => size)))
  );
}
