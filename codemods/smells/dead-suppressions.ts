import type { Source } from '../syntax/source.js';
import { detectSmells } from './detect.js';
import type { Thresholds } from './finding.js';
import { suppresses, suppressionsOf } from './suppressions.js';

/** How many have nothing to suppress. Clones are not counted: whether a copy has a twin takes the whole project to tell. */
export function deadSuppressions(source: Source, thresholds: Thresholds): number {
  const entries = suppressionsOf(source).filter(({ type }) => type !== 'duplicate_code');
  const found = entries.length > 0 ? detectSmells(source, thresholds) : [];
  const smells = found.filter(({ type, severity }) => severity !== 'suggestion' || type === 'magic_string');
  return entries.filter((entry) => !smells.some((finding) => suppresses(entry, finding))).length;
}
