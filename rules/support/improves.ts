import { findClones, fingerprint } from '../../codemods/smells/clones/index.js';
import { deadSuppressions } from '../../codemods/smells/dead-suppressions.js';
import { detectSmells } from '../../codemods/smells/detect.js';
import { reaches, type Finding, type SmellType } from '../../codemods/smells/finding.js';
import { newEarlyError } from '../../codemods/syntax/early-errors.js';
import { isParseFailure, parseSource } from '../../codemods/syntax/parse.js';
import type { Source } from '../../codemods/syntax/source.js';
import type { Criteria } from '../../src/project/scan/analyse.js';

function smellsIn(source: Source, type: SmellType, { thresholds, minSeverity }: Criteria): Finding[] {
  const clones = type === 'duplicate_code' ? findClones([fingerprint(source, thresholds)], thresholds) : [];
  return [...detectSmells(source, thresholds), ...clones].filter(({ severity }) =>
    reaches(severity, minSeverity),
  );
}

function burden(findings: readonly Finding[], type: SmellType): number {
  const ofType = findings.filter((finding) => finding.type === type);
  return ofType.reduce(
    (sum, { worst, others }) => sum + (worst.value / worst.limit) * (others.length + 1),
    0,
  );
}

/** Gives a test of whether a new text for `source` parses, has less of a smell and no more smells in all, and leaves accepted ones. */
export function improvementCheck(
  source: Source,
  criteria: Criteria,
): (text: string, type: SmellType) => boolean {
  const before: Partial<Record<SmellType, Finding[]>> = {};
  return (text, type) => {
    const changed = parseSource(source.path, text);
    if (isParseFailure(changed) || newEarlyError(source.path, source.text, text)) return false;
    const dead = deadSuppressions(changed, criteria.thresholds);
    if (dead > 0 && dead > deadSuppressions(source, criteria.thresholds)) return false;
    const old = (before[type] ??= smellsIn(source, type, criteria));
    const now = smellsIn(changed, type, criteria);
    return now.length <= old.length && burden(now, type) < burden(old, type);
  };
}
