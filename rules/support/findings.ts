import { detectSmells } from '../../codemods/smells/detect.js';
import type { Finding, Span, Thresholds } from '../../codemods/smells/finding.js';
import { ignoresOf, isSuppressed } from '../../codemods/smells/suppressions.js';
import { meets, type Criteria } from '../../src/project/scan/analyse.js';
import type { LintedFile } from './linted-file.js';

export interface Report {
  readonly finding: Finding;
  readonly at: Span;
  readonly description: string;
}

const detected = new WeakMap<LintedFile, { readonly limits: string; readonly findings: Finding[] }>();

/** Rules that agree on the limits, as they do unless one has options, share one walk. */
function smellsOf(file: LintedFile, thresholds: Thresholds): Finding[] {
  const limits = JSON.stringify(thresholds);
  let entry = detected.get(file);
  if (entry?.limits !== limits)
    detected.set(file, (entry = { limits, findings: detectSmells(file.source, thresholds) }));
  return entry.findings;
}

/** ESLint applies `eslint-disable` comments itself, and so can tell which are unused. */
export function findInFile(file: LintedFile, criteria: Criteria): Report[] {
  const found = smellsOf(file, criteria.thresholds).filter((finding) => meets(finding, criteria));
  const ignores = found.length > 0 ? ignoresOf(file.source) : [];
  return found
    .filter(({ type, span }) => !isSuppressed(ignores, type, span.range[0]))
    .map((finding) => ({ finding, at: finding.span, description: finding.description }));
}
