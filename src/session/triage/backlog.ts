import { relative } from 'node:path';
import { reaches, type Finding } from '../../../codemods/smells/finding.js';
import { limitPeerOf, peerNameOf, peerOf, withLimits, type Peer } from '../../../codemods/smells/peers.js';
import { readJsonFile } from '../../project/config/decode.js';
import type { Settings } from '../../project/config/settings.js';
import { readIssues, type ReportedIssue } from '../../project/reports/issues.js';
import { locateReported } from '../../project/reports/locate.js';
import { spansOf } from '../../project/snapshot/lineage.js';
import { findRepository } from '../../project/workspace/git.js';
import { plural } from '../words.js';

/** One issue of `--issues`, in our terms. */
export interface Issue extends ReportedIssue {
  /** From the root; undefined if the project has no such file. */
  readonly file: string | undefined;
  /** Undefined for a rule that measures none of our smells. */
  readonly peer: Peer | undefined;
  /** What the other tool counted, and the most that it allows, where its message says and our scale is the same. */
  readonly value?: number;
  readonly limit?: number;
}

/** The wording of SonarJS, ESLint and Biome. */
const VALUE = /(?:from|\(|has|complexity of) ?(\d+)/;
const LIMIT = /(?:to the|than the|more than|allowed(?: is)?|max:) (\d+)/;

function numberIn(message: string, pattern: RegExp): number | undefined {
  return Number(pattern.exec(message)?.[1]) || undefined;
}

/** Whether a smell has what the issue is about. An issue with no limit of its own is about any smell of its kind. */
export function breaks({ type, metrics, severity }: Finding, { peer, limit }: Issue): boolean {
  if (type !== peer?.type) return false;
  return limit === undefined ? reaches(severity, 'important') : (metrics[peer.metric] ?? 0) > limit;
}

/** Tools point at a function's name or arrow, which may stand some lines into it; then their count tells it from its parent. */
export function smellFor(issue: Issue, findings: readonly Finding[]): Finding | undefined {
  const { file, line = 0, value } = issue;
  const holdsLine = (finding: Finding): boolean =>
    spansOf(finding).some(
      ({ path, startLine, endLine }) => path === file && startLine <= line && line <= endLine,
    );
  const around = findings.filter((finding) => holdsLine(finding) && breaks(finding, issue));
  if (issue.peer?.type !== 'long_method') return around.at(-1);
  const { metric } = issue.peer;
  return (
    around.findLast(({ metrics }) => metrics[metric] === value) ??
    around.find(({ span }) => span.startLine === line)
  );
}

/** Whether the rule would count the smell as we do, so that what we measure afterwards is what it will. */
export function countsAlike({ rule, peer, value, limit }: Issue, { metrics }: Finding): boolean {
  const name = peerNameOf(rule);
  if (!peer || limit === undefined) return false;
  // It reports each block of a nest that is too deep, with that block's depth.
  if (name === 'max-depth') return true;
  return (
    (name === 'cognitive-complexity' || name === 'max-lines-per-function') && metrics[peer.metric] === value
  );
}

/** Another tool's issues, taken as the work to do. */
export class Backlog {
  readonly issues: readonly Issue[];
  private readonly name: string;
  private readonly missing: number;

  constructor(root: string, file: string) {
    this.name = relative(root, file);
    const { issues, missing } = readIssues(readJsonFile(file, this.name), this.name);
    const prefix = findRepository(root)?.prefix ?? '';
    this.missing = missing;
    this.issues = issues.map((issue) => ({
      ...issue,
      file: locateReported(issue.path, root, prefix),
      peer: peerOf(issue.rule),
      ...(limitPeerOf(issue.rule) && {
        value: numberIn(issue.message, VALUE),
        limit: numberIn(issue.message, LIMIT),
      }),
    }));
  }

  /** For `--only`: what is left of a smell matters only if it is of a kind that was reported. */
  get kinds(): string[] {
    return [...new Set(this.issues.flatMap(({ peer, limit }) => (limit ? peer?.metric : peer?.type) ?? []))];
  }

  /** The settings with the issues' own limits, and with nothing hidden that is past one. */
  applyTo(settings: Settings): Settings {
    const limits = this.issues.flatMap(({ peer, limit }) => (peer && limit ? [{ ...peer, limit }] : []));
    const { refactorable_smells: smells, thresholds } = settings;
    return {
      ...settings,
      thresholds: withLimits(thresholds, limits),
      refactorable_smells: { ...smells, min_severity: 'important' },
    };
  }

  smellsAmong(findings: readonly Finding[]): Set<Finding | undefined> {
    return new Set(this.issues.map((issue) => issue.peer && smellFor(issue, findings)));
  }

  warnings(findings: readonly Finding[]): string[] {
    const unmatched = this.issues.filter((issue) => issue.peer && !smellFor(issue, findings));
    const [first] = unmatched;
    return [
      this.missing > 0 &&
        `${this.name} lacks ${plural(this.missing, 'issue')} of Sonar's total. Export the other pages too.`,
      first &&
        `No smell was found for ${plural(unmatched.length, 'issue')} of ${this.name}, such as ${first.file ?? first.path}:${first.line ?? 1}.`,
    ].filter((warning) => typeof warning === 'string');
  }
}
