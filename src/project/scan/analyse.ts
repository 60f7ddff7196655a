import { fingerprint, type Fingerprint } from '../../../codemods/smells/clones/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import {
  reaches,
  type Finding,
  type Severity,
  type SmellType,
  type Thresholds,
} from '../../../codemods/smells/finding.js';
import { inertIgnoresIn, type InertIgnore } from '../../../codemods/smells/ignore-comments.js';
import { estimateNesting } from '../../../codemods/syntax/nesting/estimate.js';
import { MAX_TREE_DEPTH, TOO_DEEP } from '../../../codemods/syntax/nesting/limit.js';
import { isParseFailure, parseOnce, parseSource, type ParseFailure } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { suppresses, suppressionsOf, type Suppression } from '../../../codemods/smells/suppressions.js';
import { decodeSource } from '../encoding.js';
import { machineMade } from './machine-made.js';
import { failed, leftOut, MAX_FILE_BYTES, tooLarge, type Skipped } from './skipped.js';

/** All that a file's analysis depends on, besides its path and text. */
export interface Criteria {
  readonly thresholds: Thresholds;
  readonly minSeverity: Severity;
  readonly smells: readonly SmellType[];
}

/** Plain data, so that it can be cached and sent between threads. */
export interface Analysed {
  readonly path: string;
  /** The one-file smells that meet the criteria and are not suppressed. */
  readonly findings: readonly Finding[];
  readonly fingerprint: Fingerprint | undefined;
  readonly suppressions: readonly Suppression[];
  readonly inertIgnores: readonly InertIgnore[];
}

export type FileResult = Analysed | Skipped;

export function meets(finding: Finding, { smells, minSeverity }: Criteria): boolean {
  return smells.includes(finding.type) && reaches(finding.severity, minSeverity);
}

export function analyseSource(source: Source, criteria: Criteria): Analysed {
  const { thresholds, smells } = criteria;
  const suppressions = suppressionsOf(source);
  const found = smells.some((type) => type !== 'duplicate_code') ? detectSmells(source, thresholds) : [];
  return {
    path: source.path,
    findings: found.filter(
      (finding) => meets(finding, criteria) && !suppressions.some((entry) => suppresses(entry, finding)),
    ),
    fingerprint: smells.includes('duplicate_code') ? fingerprint(source, thresholds) : undefined,
    suppressions,
    inertIgnores: inertIgnoresIn(source),
  };
}

function unparsed({ path, error }: ParseFailure, text: string): Skipped {
  if (error === TOO_DEEP) return failed(path, 'too-deep', error);
  const isFlow = /@flow\b/.test(text.slice(0, 2000)) || /\bFlow\b/.test(error);
  return failed(
    path,
    'unparsable',
    isFlow ? 'it uses Flow, which cannot be parsed' : `it cannot be parsed: ${error}`,
  );
}

function analyseText(path: string, text: string, criteria: Criteria, parse: typeof parseSource): FileResult {
  const noise = machineMade(text);
  // One endless line of brackets looks minified, but the user should hear that it is past a limit.
  const mayBeTooDeep = noise === 'minified' && estimateNesting(text) > MAX_TREE_DEPTH;
  if (noise && !mayBeTooDeep) return leftOut(path, noise);
  const source = parse(path, text);
  if (isParseFailure(source)) return unparsed(source, text);
  return noise ? leftOut(path, noise) : analyseSource(source, criteria);
}

export function analyseFile(path: string, content: string | Uint8Array, criteria: Criteria): FileResult {
  if (Buffer.byteLength(content) > MAX_FILE_BYTES) return tooLarge(path);
  const decoded =
    typeof content === 'string' ? { text: content.replace(/^\uFEFF/, '') } : decodeSource(content);
  // Bytes come from the disk, in their thousands; a text is one that is being worked on.
  const parse = typeof content === 'string' ? parseSource : parseOnce;
  return 'error' in decoded
    ? failed(path, 'undecodable', decoded.error)
    : analyseText(path, decoded.text, criteria, parse);
}
