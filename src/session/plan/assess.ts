import type { FileChange, Fix } from '../../../codemods/engine/contract.js';
import type { Finding, Thresholds } from '../../../codemods/smells/finding.js';
import { comparisonCheck } from '../../checks/comparison/check.js';
import { describeFailure, firstFailure, type Check, type Failure } from '../../checks/static/check.js';
import {
  SPARES_MARKUP,
  exportsCheck,
  PARSES,
  SYNC_CHECKS,
  toolChecks,
  type Tools,
} from '../../checks/static/index.js';
import { acceptedSmellsCheck, improvementCheck } from '../../checks/static/metrics.js';
import { ProjectCompiler } from '../../project/compiler/oracle.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import { editsBetween, projectStateOf, type ProjectState } from '../../project/snapshot/project-state.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { suppressionChanges } from '../../project/tools/bulk-suppressions.js';
import { ProjectFormatter } from '../../project/tools/format.js';
import { withLoadOrder } from '../../project/tools/keep-meaning.js';
import { withSafeFixes } from '../../project/tools/safe-fixes.js';
import type { FailedFix, FixSource } from '../fix-source.js';
import { authorOf, type CheckedFix, type Obstacle } from './change.js';

export type Rejection = Pick<FailedFix, 'stage' | 'message'>;

export interface AssessorOptions extends Tools {
  readonly thresholds: Thresholds;
  readonly obstacleFor: (path: string) => Obstacle | undefined;
  /** The files that the gate let through without coverage. A fix in one must compare as the same. */
  readonly untested?: ReadonlySet<string>;
  readonly signal?: AbortSignal;
}

/**
 * When the project's tools see a fix. "later": the formatter does now, and the caller has the compiler and the linter
 * check it with others. "never": it is only to be described.
 */
export type ToolUse = 'now' | 'later' | 'never';

export interface Proposal {
  readonly snapshot: ProjectSnapshot;
  readonly finding: Finding;
  readonly fix: Fix;
  readonly source: Pick<FixSource, 'usesCodemods' | 'isChosen' | 'isModel'>;
  readonly tools: ToolUse;
  /** The lint rules whose own fixes it is known to need. */
  readonly rulesToFix: ReadonlySet<string>;
}

export function isRejection(outcome: object): outcome is Rejection {
  return 'stage' in outcome;
}

export function rejectionOf(failure: Failure): Rejection {
  return { stage: failure.check.stage, message: describeFailure(failure) };
}

/** The rules whose own fixes have not been tried, if such fixes could mend all that is wrong. */
export function rulesToTry({ problems }: Failure, tried: ReadonlySet<string>): string[] {
  if (!problems.every(({ mayBeFixed }) => mayBeFixed)) return [];
  return problems.flatMap(({ rule }) => (rule && !tried.has(rule) ? [rule] : []));
}

function revisionWith(snapshot: ProjectSnapshot, changes: readonly FileChange[]): ProjectState {
  return projectStateOf(snapshot.read, new Map(changes.map(({ path, text }) => [path, text])));
}

/** Tidies a fix as the project's own tools would, and judges it without writing a file. */
export class Assessor {
  readonly compiler: ProjectCompiler;
  /** Those that need the compiler or the linter, for fixes that the built-in codemods wrote. */
  readonly codemodChecks: readonly Check[];
  private readonly otherChecks: readonly Check[];
  private readonly formatter: ProjectFormatter | undefined;
  /** The changes that `foresee` has formatted, which are about to be assessed on the same snapshot. */
  private readonly foreseen = new WeakMap<FileChange, FileChange>();

  constructor(private readonly options: AssessorOptions) {
    const { root, linter } = options;
    const compiler = options.compiler ?? linter?.compiler ?? new ProjectCompiler(root);
    this.compiler = compiler;
    this.otherChecks = toolChecks({ root, linter, compiler });
    this.codemodChecks = [...this.otherChecks, exportsCheck(compiler)];
    this.formatter = linter && new ProjectFormatter(root);
  }

  /** Cheapest check first. Gives the snapshot with the fix made. */
  async assess(proposal: Proposal): Promise<ProjectSnapshot | Rejection> {
    const { snapshot, fix, source, tools, rulesToFix } = proposal;
    const proposed = fix.changes.filter(({ path, text }) => text !== snapshot.read(path));
    const scope = this.outOfScope(proposal, proposed);
    if (scope) return { stage: 'scope', message: scope };
    // A user may choose to decline a smell, which takes a suppression comment.
    const checks = source.isChosen ? [PARSES] : SYNC_CHECKS;
    const unsound = await firstFailure(
      checks,
      projectStateOf(snapshot.read),
      revisionWith(snapshot, proposed),
    );
    if (unsound) return rejectionOf(unsound);

    const changes = tools === 'never' ? proposed : await this.tidied(proposal, proposed);
    const after = snapshot.with(changes);
    const paths = changes.map(({ path }) => path);
    const skipped = after.whySkipped(paths);
    if (skipped) return { stage: 'scope', message: `it leaves a file that is not scanned (${skipped})` };
    const barred = this.obstacleIn(paths.filter((path) => !isSourcePath(path)));
    if (barred) return { stage: 'scope', message: barred };

    const failure = await this.judge(proposal, after);
    const rules = failure ? rulesToTry(failure, rulesToFix) : [];
    if (rules.length > 0) return this.assess({ ...proposal, rulesToFix: new Set([...rulesToFix, ...rules]) });
    return failure ? rejectionOf(failure) : after;
  }

  /** Has the compiler look at rival fixes together, which is quicker than one by one. Each is still to be assessed. */
  async foresee(snapshot: ProjectSnapshot, fixes: readonly Fix[]): Promise<void> {
    const tidy: FileChange[] = [];
    for (const { changes } of fixes.filter((fix) => fix.changes.length === 1)) {
      const [[change], [formatted]] = [changes, await this.formatted(snapshot, changes)];
      if (!change || !formatted) continue;
      this.foreseen.set(change, formatted);
      tidy.push(formatted);
    }
    this.compiler.foresee(snapshot.read, tidy);
  }

  /** Runs both versions of a fix that no built-in codemod wrote, or that no test will run. */
  async compare(
    proposal: Proposal,
    after: ProjectSnapshot,
  ): Promise<Pick<CheckedFix, 'comparison'> | Rejection> {
    const { root, signal, untested } = this.options;
    const author = authorOf(proposal);
    const needsSame = author === 'model' || proposal.fix.changes.some(({ path }) => untested?.has(path));
    if (proposal.tools === 'never' || (author === 'codemod' && !needsSame)) return {};
    let isSame = false;
    const check = comparisonCheck({
      root,
      needsSame,
      signal,
      onVerdict: (verdict) => (isSame = verdict === 'same'),
    });
    const failure = await firstFailure([check], proposal.snapshot, after);
    return failure ? rejectionOf(failure) : { comparison: isSame ? 'same' : 'unknown' };
  }

  checksFor({ usesCodemods }: Proposal['source']): readonly Check[] {
    return usesCodemods ? this.codemodChecks : this.otherChecks;
  }

  private judge(
    { snapshot, finding, source, tools }: Proposal,
    after: ProjectSnapshot,
  ): Promise<Failure | undefined> {
    // What a user chose need not bring a metric down.
    const { thresholds } = this.options;
    const improvement = source.isChosen ? [] : [improvementCheck(finding, thresholds)];
    const metrics = [...improvement, acceptedSmellsCheck(thresholds)];
    return firstFailure(
      [SPARES_MARKUP, ...metrics, ...(tools === 'now' ? this.checksFor(source) : [])],
      snapshot,
      after,
    );
  }

  private obstacleIn(paths: readonly string[]): string | undefined {
    return paths.map((path) => this.options.obstacleFor(path)).find(Boolean)?.reason;
  }

  /** A built-in codemod may place a shared helper in another file; anything else stays with the smell. */
  private outOfScope({ finding, source }: Proposal, changes: readonly FileChange[]): string | undefined {
    const paths = changes.map(({ path }) => path);
    if (paths.length === 0) return 'it changes nothing';
    const stray = paths.find(
      (path) => !isSourcePath(path) || !(source.usesCodemods || pathsOf(finding).includes(path)),
    );
    return stray ? `it edits ${stray}, which does not hold the smell` : this.obstacleIn(paths);
  }

  private async tidied(
    { snapshot, rulesToFix }: Proposal,
    proposed: readonly FileChange[],
  ): Promise<readonly FileChange[]> {
    const { linter } = this.options;
    if (!linter) return proposed;
    const known = proposed[0] && this.foreseen.get(proposed[0]);
    let changes = known ? [known] : await this.formatted(snapshot, proposed);
    if (rulesToFix.size > 0) {
      const before = projectStateOf(snapshot.read);
      const fixed = await withSafeFixes(linter, rulesToFix, before, revisionWith(snapshot, changes));
      changes = await this.formatted(
        snapshot,
        editsBetween(before, fixed).map(({ path, after = '' }) => ({ path, text: after })),
      );
    }
    const paths = changes.map(({ path }) => path);
    return [...changes, ...(await suppressionChanges(linter, paths, revisionWith(snapshot, changes)))];
  }

  private async formatted(snapshot: ProjectSnapshot, changes: readonly FileChange[]): Promise<FileChange[]> {
    const result: FileChange[] = [];
    const states = [projectStateOf(snapshot.read), revisionWith(snapshot, changes)] as const;
    for (const { path, text } of changes) {
      const formatted = (await this.formatter?.format(path, snapshot.read(path), text)) ?? text;
      result.push({ path, text: withLoadOrder(this.options.root, path, formatted, states) });
    }
    return result;
  }
}
