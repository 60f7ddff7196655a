import type { Finding } from '../../codemods/smells/finding.js';
import type { FixSource } from './fix-source.js';
import type { GateFailure, Recommendation, RevertedRefactoring } from './result.js';
import type { Ranked } from './triage/index.js';
import { surveyProject, type Survey } from './triage/survey.js';
import type { Coverage } from '../checks/coverage/model.js';
import type { Proof } from '../checks/evidence.js';
import { ProjectLinter } from '../project/tools/lint.js';
import { FileGate } from './gate/files.js';
import type { Change, Obstacle } from './plan/change.js';
import { ProjectSnapshot } from '../project/snapshot/snapshot.js';
import { OriginalFiles } from '../project/snapshot/original-files.js';
import { pathsOf } from '../project/snapshot/lineage.js';
import { Planner, type Policy } from './plan/planner.js';
import { CODEMODS } from './plan/search.js';
import type { RunContext } from './run-context.js';

/** How a run ended, before it is put into words. */
export type Ending =
  | { readonly kind: 'done' | 'dry-run' | 'cancelled' | 'interrupted' }
  | { readonly kind: 'report'; readonly obstacle: Obstacle }
  | { readonly kind: 'shut'; readonly failures: readonly GateFailure[] }
  | { readonly kind: 'timeout' | 'broken'; readonly problem: string; readonly remedy: string };

/** What the tests have shown. */
export interface TestRecord {
  runs: number;
  /** Of the tree as the run leaves it. */
  passing: boolean | null;
  readonly commands: Set<string>;
  readonly coverage: Map<string, number | null>;
  failure?: { readonly failing: number | null; readonly output: string };
}

/** The smells that a run has found, and what has become of them so far. */
export class Job {
  readonly originals: OriginalFiles;
  readonly planner: Planner;
  readonly files: FileGate;
  readonly linter: ProjectLinter | undefined;
  /** Why a smell was not tried, or its fix not kept. */
  readonly held = new Map<Finding, Obstacle>();
  /** The files that `--allow-untested` let through the gate. */
  readonly untested = new Set<string>();
  readonly reverted = new Map<Finding, RevertedRefactoring>();
  readonly tests: TestRecord = { runs: 0, passing: null, commands: new Set(), coverage: new Map() };
  /** For each smell that a user chose a fix for, the source of that fix. */
  readonly choices = new Map<Finding, FixSource>();
  policy: Policy;
  /** Every change that was planned, for describing those that were not kept. */
  planned: readonly Change[] = [];
  kept: readonly Change[] = [];
  proofs: ReadonlyMap<Change, Proof> = new Map();
  /** Of the test run that the kept changes passed. */
  coverage: Coverage = new Map();
  commits: readonly string[] = [];
  /** Why `--commit` made none. */
  commitFailure: string | undefined;
  usage: (() => Readonly<Record<string, number>>) | undefined;

  constructor(
    readonly run: RunContext,
    readonly survey: Survey,
    readonly stale: readonly Recommendation[],
  ) {
    const { root, settings, signal, progress, options } = run;
    survey.warnings.forEach(run.warn);
    this.originals = new OriginalFiles(
      root,
      survey.overlay,
      survey.overlay.size === 0 ? options.listing : undefined,
    );
    // Read now, while they still are what the scan saw.
    for (const path of survey.smells.flatMap(({ finding }) => pathsOf(finding))) this.originals.get(path);
    this.linter =
      run.mayEdit || options.dryRun ? new ProjectLinter(root, run.warn, options.compiler) : undefined;
    this.files = new FileGate(run, this.originals, survey.overlay);
    this.policy = { sources: [CODEMODS], maxRisk: run.maxRisk, eager: options.eager, choices: this.choices };
    this.planner = new Planner(ProjectSnapshot.of(this.originals, survey.scan), {
      root,
      signal,
      preemptibly: run.deadline.preemptibly,
      thresholds: settings.thresholds,
      linter: this.linter,
      compiler: options.compiler,
      untested: this.untested,
      obstacleFor: (path) => (this.linter ? this.files.obstacleFor(path) : undefined),
      onSmell: ({ subject, span }) => progress.status(`Planning a fix for ${subject} in ${span.path}`),
    });
  }

  static async survey(run: RunContext): Promise<Job> {
    const { options } = run;
    run.progress.status('Scanning');
    const excludeFolders = options.outputDir ? [options.outputDir] : [];
    return new Job(run, await surveyProject({ ...options, excludeFolders }), []);
  }

  get finalSnapshot(): ProjectSnapshot {
    return this.kept.at(-1)?.after ?? this.planner.start;
  }

  /** Sets aside the smells for which `obstacleOf` names an obstacle, and gives the others. */
  sift(smells: readonly Ranked[], obstacleOf: (smell: Ranked) => Obstacle | undefined): Ranked[] {
    return smells.filter((smell) => {
      const obstacle = obstacleOf(smell);
      if (obstacle) this.held.set(smell.finding, obstacle);
      return !obstacle;
    });
  }

  /** The smells whose files may all be edited. */
  passFileGate(smells: readonly Ranked[]): Ranked[] {
    return this.sift(smells, ({ finding }) =>
      pathsOf(finding)
        .map((path) => this.files.obstacleFor(path))
        .find(Boolean),
    );
  }
}
