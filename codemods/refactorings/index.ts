import type { Finding, SmellType } from '../smells/finding.js';
import type { Codemod, Snapshot, Fix, Refusal } from '../engine/contract.js';
import { extractConstant } from './extract-constant/index.js';
import { mergeDuplicates } from './merge-duplicates/index.js';
import { simplifyConditional } from './simplify-conditional/index.js';
import { splitLongMethod } from './split-long-method/index.js';

const CODEMODS: Partial<Record<SmellType, Codemod>> = {
  magic_string: extractConstant,
  duplicate_code: mergeDuplicates,
  long_method: splitLongMethod,
  complex_conditional: simplifyConditional,
};

/** Lazily yields the ways to fix a finding, best first, or else one refusal. */
export function proposeFixes(finding: Finding, context: Snapshot): Iterable<Fix | Refusal> {
  return CODEMODS[finding.type]?.(finding, context) ?? [];
}
