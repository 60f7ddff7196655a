import type { FileChange, Fix } from '../../../codemods/engine/contract.js';
import type { TypeOracle } from '../../../codemods/engine/type-oracle.js';
import type { Finding, Thresholds } from '../../../codemods/smells/finding.js';
import { newEarlyError } from '../../../codemods/syntax/early-errors.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { formatChange } from '../../project/tools/format.js';
import type { ProjectLinter } from '../../project/tools/lint.js';
import type { FailedFix } from '../fix-source.js';
import type { Obstacle } from './change.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';

export type Rejection = Pick<FailedFix, 'stage' | 'message'>;

export interface StaticChecks {
  readonly root: string;
  readonly thresholds: Thresholds;
  readonly types: TypeOracle | undefined;
  /** With a linter, the project's own ESLint and Prettier are used; without, none of its code is run. */
  readonly linter: ProjectLinter | undefined;
  readonly obstacleFor: (path: string) => Obstacle | undefined;
}

export interface Proposal {
  readonly snapshot: ProjectSnapshot;
  readonly finding: Finding;
  readonly fix: Fix;
  /** A built-in codemod may place a shared helper in another file; anything else stays with the smell. */
  readonly isConfined: boolean;
  /** What a user chose need not bring a metric down. */
  readonly isChosen?: boolean;
}

const SUPPRESSION =
  /eslint-disable|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore|node:coverage/g;
const ERRORS_SHOWN = 3;

function outOfScope(
  { snapshot, finding, isConfined }: Proposal,
  changes: readonly FileChange[],
  checks: StaticChecks,
): string | undefined {
  const suppressions = (text = ''): number => text.match(SUPPRESSION)?.length ?? 0;
  if (changes.length === 0) return 'it changes nothing';
  const stray = changes.find(
    ({ path }) => !isSourcePath(path) || (isConfined && !pathsOf(finding).includes(path)),
  );
  if (stray) return `it edits ${stray.path}, which does not hold the smell`;
  const obstacle = changes.map(({ path }) => checks.obstacleFor(path)).find(Boolean);
  if (obstacle) return obstacle.reason;
  const added = changes.map(({ path, text }) => suppressions(text) - suppressions(snapshot.read(path)));
  return added.reduce((sum, count) => sum + count) > 0 ? 'it adds a suppression comment' : undefined;
}

/** How far past its limits a finding is. A clone counts each line that stands more than once. */
function burdenOf(finding: Finding, thresholds: Thresholds): number {
  if (finding.type === 'duplicate_code') {
    return spansOf(finding).reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0);
  }
  const limits: [string, number][] = Object.entries(thresholds[finding.type]);
  const floor = finding.severity === 'suggestion' ? 0.5 : 1;
  const excesses = limits.map(
    ([metric, limit]) => (finding.metrics[metric] ?? 0) / Math.max(limit, 0.5) - floor,
  );
  return excesses.reduce((sum, excess) => sum + Math.max(0, excess), 0);
}

function noImprovement(
  { snapshot, finding }: Proposal,
  after: ProjectSnapshot,
  thresholds: Thresholds,
): string | undefined {
  const origin = snapshot.originOf(finding) ?? finding;
  const burden = (state: ProjectSnapshot): number =>
    state.remainsOf(origin).reduce((sum, remnant) => sum + burdenOf(remnant, thresholds), 0);
  const [remnant] = after.remainsOf(origin);
  if (remnant && burden(after) >= burden(snapshot))
    return `it does not bring the metric down: ${remnant.description}`;
  if (after.findings.length <= snapshot.findings.length) return undefined;
  const known = new Set(snapshot.findings.map(({ id }) => id));
  const added = after.findings.filter(({ id }) => !known.has(id)).slice(0, ERRORS_SHOWN);
  return `it raises the count of smells: ${added.map(({ description }) => description).join('; ')}`;
}

async function tidied(
  snapshot: ProjectSnapshot,
  changes: readonly FileChange[],
  { root, linter }: StaticChecks,
): Promise<FileChange[]> {
  const result: FileChange[] = [];
  for (const { path, text } of changes) {
    const before = snapshot.read(path);
    const tidy = linter && (await linter.conform(path, before, await formatChange(root, path, before, text)));
    result.push({ path, text: tidy ?? text });
  }
  return result;
}

async function lintErrors(
  snapshot: ProjectSnapshot,
  changes: readonly FileChange[],
  { linter }: StaticChecks,
): Promise<string[]> {
  const errors: string[] = [];
  for (const { path, text } of changes) {
    const added = (await linter?.addedErrors(path, snapshot.read(path), text)) ?? [];
    errors.push(
      ...added.map(({ line, message, rule }) => `${path}:${line} ${message} (${rule ?? 'parser'})`),
    );
  }
  return errors;
}

function syntaxFault(snapshot: ProjectSnapshot, { path, text }: FileChange): string | undefined {
  const source = parseSource(path, text);
  const error = isParseFailure(source) ? source.error : newEarlyError(path, snapshot.read(path) ?? '', text);
  return error && `${path} no longer parses: ${error}`;
}

function typeErrors(changes: readonly FileChange[], { types }: StaticChecks): string[] {
  return (types?.newErrors(changes) ?? []).map(({ path, line, message }) => `${path}:${line} ${message}`);
}

/** Everything that can be checked without writing a file, cheapest first. Gives the draft with the fix made. */
export async function assess(proposal: Proposal, checks: StaticChecks): Promise<ProjectSnapshot | Rejection> {
  const { snapshot, fix } = proposal;
  const proposed = fix.changes.filter(({ path, text }) => text !== snapshot.read(path));
  const scope = outOfScope(proposal, proposed, checks);
  if (scope) return { stage: 'scope', message: scope };
  const unparsed = proposed.map((change) => syntaxFault(snapshot, change)).find(Boolean);
  if (unparsed) return { stage: 'parse', message: unparsed };

  const changes = await tidied(snapshot, proposed, checks);
  const after = snapshot.with(changes);
  const skipped = after.whySkipped(changes.map(({ path }) => path));
  if (skipped) return { stage: 'scope', message: `it leaves a file that is not scanned (${skipped})` };
  const metrics = !proposal.isChosen && noImprovement(proposal, after, checks.thresholds);
  if (metrics) return { stage: 'metrics', message: metrics };

  const listed = (errors: string[]): string => errors.slice(0, ERRORS_SHOWN).join('; ');
  const lint = await lintErrors(snapshot, changes, checks);
  if (lint.length > 0) return { stage: 'lint', message: `it adds an ESLint error: ${listed(lint)}` };
  const types = typeErrors(changes, checks);
  return types.length > 0 ? { stage: 'types', message: `it adds a type error: ${listed(types)}` } : after;
}

export function isRejection(outcome: object): outcome is Rejection {
  return 'stage' in outcome;
}
