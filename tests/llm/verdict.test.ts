import { expect, test } from 'vitest';
import { parseVerdict } from '../../src/llm/verdict.js';

test.each([
  ['approved', 'approved'],
  [' **APPROVED**.\n', 'approved'],
  ['Verdict: approve', 'approved'],
  ['Rejected!', 'rejected'],
  ['NEEDS_CHANGES', 'needs_changes'],
  ['not approved', 'needs_changes'],
  ['unapproved', 'needs_changes'],
  ['approved?', 'needs_changes'],
  ['approved, once the tests are mended', 'needs_changes'],
  ['approved or rejected', 'needs_changes'],
  ['constructor', 'needs_changes'],
  ['', 'needs_changes'],
])('%j means %s', (text, verdict) => {
  expect(parseVerdict(text)).toBe(verdict);
});
