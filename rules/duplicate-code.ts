import type { Span } from '../codemods/smells/finding.js';
import { ignoresOf, isSuppressed } from '../codemods/smells/suppressions.js';
import { isTooDeep } from '../codemods/syntax/nesting/limit.js';
import { analyseSource, type Criteria } from '../src/project/scan/analyse.js';
import {
  clonesAmong,
  copiesOf,
  describeFrom,
  suppressedCopies,
  withoutCopies,
} from '../src/project/scan/clones.js';
import { LiveIndex, type PackageClones } from '../src/project/scan/live-index.js';
import { isSourcePath } from '../src/project/scan/paths.js';
import { defineRule } from './support/define-rule.js';
import type { Report } from './support/findings.js';
import type { LintedFile } from './support/linted-file.js';

const INDEXES_KEPT = 16;
const indexes = new Map<string, LiveIndex>();

function indexFor({ root, settings }: LintedFile, criteria: Criteria): LiveIndex {
  const key = JSON.stringify([root, settings.ignore, criteria]);
  const index = indexes.get(key) ?? new LiveIndex(root, settings.ignore, criteria);
  indexes.delete(key);
  indexes.set(key, index);
  for (const oldest of [...indexes.keys()].slice(0, -INDEXES_KEPT)) indexes.delete(oldest);
  return index;
}

/** Other files come from disk, never from what ESLint has linted so far: that differs by worker and by editor. */
function clonesAround(file: LintedFile, criteria: Criteria): PackageClones {
  const { source } = file;
  if (file.isNamed && isSourcePath(source.path))
    return indexFor(file, criteria).clonesAround(source.path, source.text);
  const files = isTooDeep(source.program) ? [] : [analyseSource(source, criteria)];
  return { files, clones: clonesAmong(files, criteria) };
}

function findCopies(file: LintedFile, criteria: Criteria): Report[] {
  const { files, clones } = clonesAround(file, criteria);
  const isHere = (copy: Span): boolean => copy.path === file.source.path;
  const relevant = clones.filter((clone) => isHere(clone.span) || clone.others.some(isHere));
  // Within ESLint, a comment for another rule says nothing about this one.
  const isOff = suppressedCopies(relevant.length > 0 ? files : [], ({ isBorrowed }) => !isBorrowed);
  const ignores = relevant.length > 0 ? ignoresOf(file.source) : [];
  return relevant.flatMap((clone) => {
    const live = withoutCopies(clone, isOff).flatMap((finding) =>
      copiesOf(finding).map((at) => ({ finding, at })),
    );
    // A suppressed copy is reported for ESLint to drop, or its comment would count as unused.
    const silenced = copiesOf(clone)
      .filter((copy) => isOff(copy) && !isSuppressed(ignores, 'duplicate_code', copy.range[0]))
      .map((at) => ({ finding: clone, at }));
    const here = [...live, ...silenced].filter(({ at }) => isHere(at));
    return here.map(({ finding, at }) => ({ finding, at, description: describeFrom(finding, at) }));
  });
}

export const duplicateCode = defineRule({
  type: 'duplicate_code',
  description: 'Disallow copies of the same code, in one file or several',
  find: findCopies,
});
