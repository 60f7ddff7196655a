import { isRecord } from '../config/decode.js';
import { UserError } from '../user-error.js';
import { dig, listAt, textAt } from './json.js';
import { readSarif } from './sarif.js';

/** An open issue in another tool's report. */
export interface ReportedIssue {
  /** Sonar's own id for it. */
  readonly key?: string;
  readonly rule: string;
  readonly message: string;
  /** As the report has it. `locateReported` finds the file. */
  readonly path: string;
  readonly line: number | undefined;
}

export interface IssueList {
  readonly issues: readonly ReportedIssue[];
  /** How many more the server has than these pages hold. */
  readonly missing: number;
}

const SETTLED = /^(RESOLVED|CLOSED|FIXED|ACCEPTED|FALSE_POSITIVE|IN_SANDBOX)$/;

function lineOf(value: unknown): number | undefined {
  return Number(value) || undefined;
}

/** A component's key is its project's, a colon and the path. A project's key may hold colons too. */
function sonarIssue(issue: unknown, paths: ReadonlyMap<unknown, string | undefined>): ReportedIssue {
  const component = textAt(issue, 'component') ?? '';
  return {
    key: textAt(issue, 'key'),
    rule: textAt(issue, 'rule') ?? 'an unnamed rule',
    message: textAt(issue, 'message') ?? '',
    path: paths.get(component) ?? component.replace(/^.*:/, ''),
    line: lineOf(dig(issue, 'textRange', 'startLine') ?? dig(issue, 'line')),
  };
}

/** Answers of Sonar's `api/issues/search`. */
function fromSonar(pages: readonly unknown[]): IssueList {
  const all = pages.flatMap((page) => listAt(page, 'issues'));
  const components = pages.flatMap((page) => listAt(page, 'components'));
  const paths = new Map(components.map((each) => [dig(each, 'key'), textAt(each, 'path')]));
  const isOpen = (issue: unknown): boolean =>
    !dig(issue, 'resolution') && !SETTLED.test(textAt(issue, 'issueStatus') ?? textAt(issue, 'status') ?? '');
  const total = Number(dig(pages, 0, 'paging', 'total') ?? dig(pages, 0, 'total')) || 0;
  return {
    issues: all.filter(isOpen).map((issue) => sonarIssue(issue, paths)),
    missing: Math.max(0, total - all.length),
  };
}

function fromEslint(results: readonly unknown[]): ReportedIssue[] {
  return results.flatMap((result) =>
    listAt(result, 'messages').map((message) => ({
      rule: textAt(message, 'ruleId') ?? 'an unnamed rule',
      message: textAt(message, 'message') ?? '',
      path: textAt(result, 'filePath') ?? '',
      line: lineOf(dig(message, 'line')),
    })),
  );
}

/** Reads SARIF, ESLint's JSON, or Sonar's: one page, a list of pages or a list of issues. `name` is what an error calls it. */
export function readIssues(report: unknown, name: string): IssueList {
  if (isRecord(report) && 'runs' in report) return { issues: readSarif(report, name), missing: 0 };
  const items: unknown[] = [dig(report, 'results') ?? report].flat();
  const allHave = (key: string): boolean => items.every((item) => dig(item, key) !== undefined);
  if (allHave('filePath')) return { issues: fromEslint(items), missing: 0 };
  if (allHave('issues')) return fromSonar(items);
  if (allHave('component')) return fromSonar([{ issues: items }]);
  const refusal = textAt(report, 'errors', 0, 'msg');
  if (refusal)
    throw new UserError(`${name} holds Sonar's error, and no issues: ${refusal}`, 'Export them again.');
  throw new UserError(
    `${name} is no list of issues.`,
    "Give the answer of Sonar's api/issues/search, a SARIF file, or the output of `eslint --format json`.",
  );
}
