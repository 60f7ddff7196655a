import type { FileChange, Fix } from '../../../codemods/contract.js';
import type { TypeOracle } from '../../../codemods/type-oracle.js';
import type { Finding, Thresholds } from '../../analysis/finding.js';
import { newEarlyError } from '../../analysis/early-errors.js';
import { isParseFailure, parseSource } from '../../analysis/parse.js';
import { isSourcePath } from '../../scan/paths.js';
import { formatChange } from '../../verify/format.js';
import type { ProjectLinter } from '../../verify/lint.js';
import type { FailedFix } from '../fix-source.js';
import type { Obstacle } from './change.js';
import type { Draft } from './draft.js';
import { pathsOf, spansOf } from './lineage.js';

export type Rejection = Pick<FailedFix, 'stage' | 'message'>;

export interface StaticChecks {
  readonly root: string;
  readonly thresholds: Thresholds;
  readonly types: TypeOracle | undefined;
  /** With a linter, the project's own ESLint and Prettier are used; without, none of its code is run. */
  readonly linter: ProjectLinter | undefined;
  readonly obstacleFor: (path: string) => Obstacle | undefined;
}

export interface Candidate {
  readonly draft: Draft;
  readonly finding: Finding;
  readonly fix: Fix;
  /** A built-in codemod may place a shared helper in another file; anything else stays with the smell. */
  readonly isConfined: boolean;
}

const SUPPRESSION =
  /eslint-disable|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore|node:coverage/g;
const ERRORS_SHOWN = 3;

function outOfScope(
  { draft, finding, isConfined }: Candidate,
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
  const added = changes.map(({ path, text }) => suppressions(text) - suppressions(draft.read(path)));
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
  { draft, finding }: Candidate,
  after: Draft,
  thresholds: Thresholds,
): string | undefined {
  const origin = draft.originOf(finding) ?? finding;
  const burden = (state: Draft): number =>
    state.remainsOf(origin).reduce((sum, remnant) => sum + burdenOf(remnant, thresholds), 0);
  const [remnant] = after.remainsOf(origin);
  if (remnant && burden(after) >= burden(draft))
    return `it does not bring the metric down: ${remnant.description}`;
  if (after.findings.length <= draft.findings.length) return undefined;
  const known = new Set(draft.findings.map(({ id }) => id));
  const added = after.findings.filter(({ id }) => !known.has(id)).slice(0, ERRORS_SHOWN);
  return `it raises the count of smells: ${added.map(({ description }) => description).join('; ')}`;
}

async function tidied(
  draft: Draft,
  changes: readonly FileChange[],
  { root, linter }: StaticChecks,
): Promise<FileChange[]> {
  const result: FileChange[] = [];
  for (const { path, text } of changes) {
    const before = draft.read(path);
    const tidy = linter && (await linter.conform(path, before, await formatChange(root, path, before, text)));
    result.push({ path, text: tidy ?? text });
  }
  return result;
}

async function lintErrors(
  draft: Draft,
  changes: readonly FileChange[],
  { linter }: StaticChecks,
): Promise<string[]> {
  const errors: string[] = [];
  for (const { path, text } of changes) {
    const added = (await linter?.addedErrors(path, draft.read(path), text)) ?? [];
    errors.push(
      ...added.map(({ line, message, rule }) => `${path}:${line} ${message} (${rule ?? 'parser'})`),
    );
  }
  return errors;
}

function syntaxFault(draft: Draft, { path, text }: FileChange): string | undefined {
  const source = parseSource(path, text);
  const error = isParseFailure(source) ? source.error : newEarlyError(path, draft.read(path) ?? '', text);
  return error && `${path} no longer parses: ${error}`;
}

function typeErrors(changes: readonly FileChange[], { types }: StaticChecks): string[] {
  return (types?.newErrors(changes) ?? []).map(({ path, line, message }) => `${path}:${line} ${message}`);
}

/** Everything that can be checked without writing a file, cheapest first. Gives the draft with the fix made. */
export async function assess(candidate: Candidate, checks: StaticChecks): Promise<Draft | Rejection> {
  const { draft, fix } = candidate;
  const proposed = fix.changes.filter(({ path, text }) => text !== draft.read(path));
  const scope = outOfScope(candidate, proposed, checks);
  if (scope) return { stage: 'scope', message: scope };
  const unparsed = proposed.map((change) => syntaxFault(draft, change)).find(Boolean);
  if (unparsed) return { stage: 'parse', message: unparsed };

  const changes = await tidied(draft, proposed, checks);
  const after = draft.with(changes);
  const skipped = after.whySkipped(changes.map(({ path }) => path));
  if (skipped) return { stage: 'scope', message: `it leaves a file that is not scanned (${skipped})` };
  const metrics = noImprovement(candidate, after, checks.thresholds);
  if (metrics) return { stage: 'metrics', message: metrics };

  const listed = (errors: string[]): string => errors.slice(0, ERRORS_SHOWN).join('; ');
  const lint = await lintErrors(draft, changes, checks);
  if (lint.length > 0) return { stage: 'lint', message: `it adds an ESLint error: ${listed(lint)}` };
  const types = typeErrors(changes, checks);
  return types.length > 0 ? { stage: 'types', message: `it adds a type error: ${listed(types)}` } : after;
}

export function isRejection(outcome: object): outcome is Rejection {
  return 'stage' in outcome;
}
