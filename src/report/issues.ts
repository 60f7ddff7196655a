import type { IssueOutcome } from '../session/result.js';
import { plural } from './wording.js';

const STATUS_WORDS: Record<IssueOutcome['status'], string> = {
  closed: 'closed',
  would_close: 'would be closed',
  unknown: 'to be confirmed',
  open: 'open',
  other_rule: 'of other rules',
};

/** "12 issues: 9 closed, 3 open." */
export function issuesFact(issues: readonly IssueOutcome[]): string {
  const counts = Object.entries(STATUS_WORDS).flatMap(([status, word]) => {
    const count = issues.filter((issue) => issue.status === status).length;
    return count > 0 ? `${count} ${word}` : [];
  });
  return `${plural(issues.length, 'issue')} in the list${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
}

/** The issues that were ours to close, with their status in words. */
export function issueRows(
  issues: readonly IssueOutcome[] = [],
): (IssueOutcome & { readonly word: string })[] {
  return Object.entries(STATUS_WORDS).flatMap(([status, word]) =>
    issues
      .filter((issue) => issue.status === status && status !== 'other_rule')
      .map((issue) => ({ ...issue, word })),
  );
}
