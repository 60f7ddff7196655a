import { Files } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph } from '../../../codemods/syntax/modules/graph.js';
import { createResolver } from '../resolver.js';
import { listFiles } from '../scan/listing.js';
import { isSourcePath } from '../scan/paths.js';
import { readSourceFile } from '../scan/read.js';
import { ARTIFACTS } from '../workspace/artifacts.js';
import type { Journal } from './format.js';
import { backupName } from './places.js';

// Texts are searched and not parsed, since a file that is being typed counts too.
const SPECIFIER = /(?<=\b(?:from|import|require)\s*\(?\s*['"])[^'"\n]+/g;
const EXPORT_HEAD = /\bexports?\b(?:\s*=)?[^(;=]*/g;
const WORD = /[\p{ID_Continue}$]+/gu;

/** By file, the files of a run whose new module or new export it imports. */
export type Needs = ReadonlyMap<string, readonly string[]>;

function exportedWords(text = ''): string[] {
  return text.match(EXPORT_HEAD)?.flatMap((head) => head.match(WORD) ?? []) ?? [];
}

/** For each source file that a run made, or gave an export, the words that a user of that would hold: any, if it is new. */
function gainsOf(root: string, { id, files }: Journal): Map<string, string[]> {
  const gains = files.map(({ path, original }): [string, string[]] => {
    if (original === null) return [path, ['']];
    const old = exportedWords(readSourceFile(root, `${ARTIFACTS}/${backupName(id, path)}`)?.text);
    return [path, exportedWords(readSourceFile(root, path)?.text).filter((word) => !old.includes(word))];
  });
  return new Map(gains.filter(([path, words]) => isSourcePath(path) && words.length > 0));
}

/** What would break if the files of this run went back: code that was written since may lean on them. */
export function needsOf(root: string, journal: Journal): Needs {
  const gains = gainsOf(root, journal);
  if (gains.size === 0) return new Map();
  const read = (path: string): string | undefined => readSourceFile(root, path)?.text;
  const graph = new ModuleGraph(new Files(read, createResolver(root)));
  const neededBy = (path: string): string[] => {
    const text = read(path) ?? '';
    const targets = text.match(SPECIFIER)?.flatMap((specifier) => graph.resolve(path, specifier) ?? []) ?? [];
    return targets.filter((target) => gains.get(target)?.some((word) => text.includes(word)));
  };
  const needs = listFiles(root).files.map((path) => [path, neededBy(path)] as const);
  return new Map(needs.filter(([, targets]) => targets.length > 0));
}
