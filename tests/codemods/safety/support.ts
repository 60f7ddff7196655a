import type { Refactoring } from '../../../codemods/engine/candidate.js';
import { isRefusal, type Snapshot } from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { findClones, fingerprint } from '../../../codemods/smells/clones/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import type { SmellType } from '../../../codemods/smells/finding.js';
import { candidatesIn, take } from '../../support/candidates.js';
import { applyFix, contextFor, limits, parsed } from '../../support/codemod.js';

export type Files = Record<string, string>;

const LIMITS = limits({ long_method: { lines: 14 }, duplicate_code: { lines: 6, tokens: 30 } });

/** The files after each of the best few fixes, ready or not, for the first smell of a kind; and why there is none. */
export function attempt(files: Files, smell: SmellType, more: Partial<Snapshot> = {}, most = 2) {
  const sources = Object.entries(files).flatMap(([path, text]) =>
    /\.([cm]?[jt]sx?|vue|svelte)$/.test(path) ? [parsed(path, text)] : [],
  );
  const findings =
    smell === 'duplicate_code'
      ? findClones(
          sources.map((source) => fingerprint(source, LIMITS)),
          LIMITS,
        )
      : sources.flatMap((source) => detectSmells(source, LIMITS));
  const finding = findings.find(
    ({ type, severity }) => type === smell && (severity !== 'suggestion' || smell === 'magic_string'),
  );
  if (!finding) throw new Error(`no ${smell} in\n${Object.values(files).join('\n')}`);
  const filesWith = (word: string) => Object.keys(files).filter((path) => files[path].includes(word));
  const snapshot = {
    ...contextFor(files, LIMITS),
    filesWith,
    mentions: (word: string) => filesWith(word).length > 0,
    ...more,
  };
  const results: Files[] = [];
  for (const outcome of proposeFixes(finding, snapshot)) {
    if (isRefusal(outcome)) return { results, reason: outcome.reason };
    if (results.push(applyFix(files, outcome)) === most) break;
  }
  return { results, reason: undefined };
}

export const textOf = (files: Files) => Object.values(files).join('\n');

/** The top-level statements that hold some text. */
export function statementsWith(files: Files, text: string): string[] {
  return Object.entries(files)
    .flatMap(([path, content]) =>
      parsed(path, content).program.body.map(({ range }) => content.slice(...range)),
    )
    .filter((statement) => statement.includes(text));
}

/** The files after each candidate of one refactoring for the first file, whether or not the search would choose it. */
export function everyCandidate(refactoring: Refactoring, files: Files, most = Infinity): Files[] {
  const [[path, text]] = Object.entries(files);
  return candidatesIn(refactoring, text, { path, typed: false, others: files })
    .candidates.slice(0, most)
    .map((candidate) => take(text, candidate, path))
    .flatMap((after) => (typeof after === 'string' ? [{ ...files, [path]: after }] : []));
}
