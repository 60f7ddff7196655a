import type { Finding, Thresholds } from '../../../codemods/smells/finding.js';
import { peerNameOf } from '../../../codemods/smells/peers.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import type { Source } from '../../../codemods/syntax/source.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { Job } from '../job.js';
import type { IssueOutcome, RunResult } from '../result.js';
import { breaks, countsAlike, smellFor, type Issue } from '../triage/backlog.js';
import { originsAtEnd } from './entries.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { measureComplexity, measureFunction } from '../../../codemods/smells/metrics/index.js';
import { isFunction } from '../../../codemods/syntax/ast.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';

type Verdict = Pick<IssueOutcome, 'status' | 'reason'>;

const TRY_LEGACY = 'If it comes from a Sonar of before 2024, set thresholds.counting to "sonar-legacy".';

function open(reason: string): Verdict {
  return { status: 'open', reason };
}

function legacyHint({ rule }: Issue, { run }: Job): string {
  const mayBeLegacy =
    peerNameOf(rule) === 'cognitive-complexity' && run.settings.thresholds.counting !== 'sonar-legacy';
  return mayBeLegacy ? ` ${TRY_LEGACY}` : '';
}

function whyNoSmell(issue: Issue, job: Job): string {
  const { file } = issue;
  const { scan } = job.survey;
  if (file === undefined) return 'The project has no such file.';
  const skipped = scan.skipped.find(({ path }) => `${file}/`.startsWith(path.replace(/\/?$/, '/')));
  if (!scan.files.includes(file)) return `The file was not scanned${skipped ? `: ${skipped.message}` : ''}.`;
  return `No such smell is found there: the report may be older than the code, or a comment or setting leaves it out.${legacyHint(issue, job)}`;
}

function functionsPast(source: Source, { peer, limit = Infinity }: Issue, { counting }: Thresholds): number {
  let count = 0;
  walk(source.program, (node) => {
    if (!isFunction(node)) return;
    const value =
      peer?.metric === 'lines'
        ? measureFunction(source, node).lines
        : measureComplexity(source, node, counting);
    count += Number(value > limit);
  });
  return count;
}

/** How many places in the issue's file are past its limit and are no finding: suppressed, say, or only markup. */
function unreported(issue: Issue, snapshot: ProjectSnapshot, thresholds: Thresholds): number {
  const { file = '', peer, limit } = issue;
  const source = parseSource(file, snapshot.read(file) ?? '');
  if (isParseFailure(source) || peer?.type === 'duplicate_code') return 0;
  const isPast = (finding: Finding): boolean => finding.span.path === file && breaks(finding, issue);
  const all =
    peer?.type === 'long_method' && limit
      ? functionsPast(source, issue, thresholds)
      : detectSmells(source, thresholds).filter(isPast).length;
  return all - snapshot.findings.filter(isPast).length;
}

/** Says of each issue what a run has made of it. */
class Judge {
  private readonly origins: Map<Finding, Finding | undefined>;

  constructor(
    private readonly job: Job,
    private readonly left: RunResult['recommendations'],
  ) {
    this.origins = originsAtEnd(job);
  }

  outcomeOf(issue: Issue): IssueOutcome {
    const { key, rule, message, file = issue.path, line = 1 } = issue;
    const smell = smellFor(issue, this.job.survey.scan.findings);
    const verdict: Verdict = smell ? this.verdictOn(issue, smell) : open(whyNoSmell(issue, this.job));
    const about = { key, rule, location: `${file}:${line}`, message };
    return issue.peer ? { ...about, smell_id: smell?.id, ...verdict } : { ...about, status: 'other_rule' };
  }

  private verdictOn(issue: Issue, smell: Finding): Verdict {
    const { job, left } = this;
    const remnant = this.remnantOf(issue, smell);
    if (remnant) {
      const { reason = 'It was not among the smells that were asked for.' } =
        left.find(({ id }) => id === remnant.id) ?? {};
      return open(
        remnant.description === smell.description ? reason : `Now ${remnant.description}. ${reason}`,
      );
    }
    const [before, after] = [job.planner.start, job.finalSnapshot].map((each) =>
      unreported(issue, each, job.run.settings.thresholds),
    );
    if (Number(after) > Number(before))
      return open(
        'It is still past the limit, though a comment or its shape now keeps it out of our findings.',
      );
    if (countsAlike(issue, smell)) return { status: job.run.options.dryRun ? 'would_close' : 'closed' };
    const reason = `The smell is gone, but its rule counts in another way, so run that tool again.${legacyHint(issue, job)}`;
    return { status: 'unknown', reason };
  }

  /** A helper that is itself past the limit would be a new issue, and so would a smell that cannot be traced. */
  private remnantOf(issue: Issue, smell: Finding): Finding | undefined {
    const isNearby = (finding: Finding): boolean =>
      pathsOf(finding).some((path) => path === issue.file || this.job.planner.start.read(path) === undefined);
    const remnants = [...this.origins].filter(
      ([finding, origin]) => breaks(finding, issue) && (origin ? origin === smell : isNearby(finding)),
    );
    return (remnants.find(([, origin]) => origin) ?? remnants[0])?.[0];
  }
}

export function issueOutcomes(job: Job, left: RunResult['recommendations']): Pick<RunResult, 'issues'> {
  const issues = job.run.options.backlog?.issues;
  const judge = issues && new Judge(job, left);
  return judge ? { issues: issues.map((issue) => judge.outcomeOf(issue)) } : {};
}
