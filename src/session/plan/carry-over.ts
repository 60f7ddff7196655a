import { lineAt } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import { wordsIn } from '../../project/snapshot/original-files.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { changedLines, type LineChanges } from '../../project/workspace/changed-lines.js';
import { changeOf, type Change, type CheckedFix } from './change.js';

/** An edit of one file, and another text of that file to make it in. */
interface Versions {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly onto: string;
}

/** With their ends, and numbered as `changedLines` numbers them. */
function linesWithEnds(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n)|[\u2028\u2029])/);
}

/** By the old line that they follow, or 0, the lines that an edit adds. */
function insertionsOf({ added, kept }: LineChanges, after: string): Map<number, string> {
  const oldLines = new Map([...kept].map(([old, now]) => [now, old]));
  const lines = linesWithEnds(after);
  const insertions = new Map<number, string>();
  let anchor = 0;
  for (const line of added) {
    anchor = oldLines.get(line - 1) ?? anchor;
    insertions.set(anchor, (insertions.get(anchor) ?? '') + (lines[line - 1] ?? ''));
  }
  return insertions;
}

/** The edit made in the other text, if the top-level statements that it touches read the same there. */
function merged({ path, before, after, onto }: Versions): { text: string; added: string } | undefined {
  const source = parseSource(path, before);
  if (isParseFailure(source)) return undefined;
  const [own, { kept: places }] = [changedLines(before, after), changedLines(before, onto)];
  const insertions = insertionsOf(own, after);
  const touched = [...own.removed, ...insertions.keys()].filter((line) => line > 0);
  const spans = source.program.body.map(({ range }) => range.map((offset) => lineAt(source, offset)));
  const standsAlike = (line: number): boolean => {
    const [first = line, last = line] =
      spans.find(([start = 0, end = 0]) => start <= line && line <= end) ?? [];
    const shift = (places.get(line) ?? NaN) - line;
    return Array.from({ length: last - first + 1 }, (_, at) => first + at).every(
      (each) => places.get(each) === each + shift,
    );
  };
  if (!touched.every(standsAlike)) return undefined;
  const lines = ['', ...linesWithEnds(onto)];
  for (const line of own.removed) lines[places.get(line) ?? 0] = '';
  for (const [line, text] of insertions) lines[places.get(line) ?? 0] += text;
  return { text: lines.join(''), added: [...insertions.values()].join('') };
}

/** As `merged`, unless the edit may lean on a change that the other text lacks, or clash with one that it has. */
function carried(versions: Versions, plannedWords: () => ReadonlySet<string>): string | undefined {
  if (versions.onto === versions.before) return versions.after;
  const result = merged(versions);
  if (!result) return undefined;
  const words = (text: string): Set<string> => new Set(wordsIn(text));
  const [before, after] = [words(versions.before), words(versions.after)];
  const [onto, now] = [words(versions.onto), words(result.text)];
  const planned = plannedWords();
  const meansTheSame = (word: string): boolean => !planned.has(word) && before.has(word) === onto.has(word);
  // An import that it removes as unused may have a use again.
  const isStillUsed = (word: string): boolean => !after.has(word) && now.has(word);
  return wordsIn(result.added).every(meansTheSame) && ![...before].some(isStillUsed)
    ? result.text
    : undefined;
}

/** A change with its very fixes, on another snapshot. Undefined if it has to be planned again there. */
export function carryOver(change: Change, onto: ProjectSnapshot): Change | undefined {
  if (onto === change.before) return change;
  const [edit, ...others] = change.edits;
  // A fix across files may lean on a helper that was taken back.
  if (!edit?.before || others.length > 0 || pathsOf(change.smell.finding).length > 1) return undefined;
  const names = change.steps.flatMap(({ fix }) => fix.names.map(({ name }) => name));
  if (names.some((name) => onto.changesMention(name) && !change.before.changesMention(name)))
    return undefined;
  const { path } = edit;
  const plannedWords = (): Set<string> => {
    const original = new Set(wordsIn(onto.readOriginal(path) ?? ''));
    return new Set(wordsIn(edit.before ?? '').filter((word) => !original.has(word)));
  };
  const steps: CheckedFix[] = [];
  for (const step of change.steps) {
    const base = steps.at(-1)?.after ?? onto;
    const [before = '', after = '', now = ''] = [step.before, step.after, base].map(({ read }) => read(path));
    const text = carried({ path, before, after, onto: now }, plannedWords);
    if (text === undefined) return undefined;
    const changes = [{ path, text }];
    const isChecked = step.isChecked && now === before;
    steps.push({
      ...step,
      fix: { ...step.fix, changes },
      before: base,
      after: base.with(changes),
      isChecked,
    });
  }
  const [first, ...rest] = steps;
  return first && changeOf(change.smell, onto, [first, ...rest]);
}
