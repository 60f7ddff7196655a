export type Verdict = 'approved' | 'needs_changes' | 'rejected';

const WORDS = new Map<string, Verdict>([
  ['approved', 'approved'],
  ['approve', 'approved'],
  ['rejected', 'rejected'],
  ['reject', 'rejected'],
]);

/**
 * The one place where a review is read. Only the bare word counts, in any case or markup:
 * "not approved", "approved if…" and everything else unclear mean that changes are needed.
 */
export function parseVerdict(text: string): Verdict {
  const bare = text
    .toLowerCase()
    .replace(/[*_`"'#.!]/g, '')
    .replace(/^\s*(verdict|status)\s*:/, '');
  return WORDS.get(bare.trim()) ?? 'needs_changes';
}
