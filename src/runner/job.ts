import type { Finding } from '../analysis/finding.js';
import type { GateFailure, Recommendation, RevertedRefactoring } from '../report/result.js';
import type { Ranked } from '../triage/index.js';
import { surveyProject, type Survey } from '../triage/survey.js';
import type { Coverage } from '../verify/coverage/model.js';
import type { Proof } from '../verify/evidence.js';
import { ProjectLinter } from '../verify/lint.js';
import { FileGate } from './gate/files.js';
import type { Change, Obstacle } from './plan/change.js';
import { Draft } from './plan/draft.js';
import { OriginalFiles } from './plan/files.js';
import { pathsOf } from './plan/lineage.js';
import { Planner, type Policy } from './plan/planner.js';
import { CODEMODS } from './plan/search.js';
import type { Session } from './session.js';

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
  readonly reverted = new Map<Finding, RevertedRefactoring>();
  readonly tests: TestRecord = { runs: 0, passing: null, commands: new Set(), coverage: new Map() };
  policy: Policy;
  /** Every change that was planned, for describing those that were not kept. */
  planned: readonly Change[] = [];
  kept: readonly Change[] = [];
  proofs: ReadonlyMap<Change, Proof> = new Map();
  /** Of the test run that the kept changes passed. */
  coverage: Coverage = new Map();
  commits: readonly string[] = [];
  usage: (() => Readonly<Record<string, number>>) | undefined;

  private constructor(
    readonly session: Session,
    readonly survey: Survey,
    readonly stale: readonly Recommendation[],
  ) {
    const { root, settings, signal, progress, options } = session;
    this.originals = new OriginalFiles(root, survey.overlay);
    // Read now, while they still are what the scan saw.
    for (const path of survey.smells.flatMap(({ finding }) => pathsOf(finding))) this.originals.get(path);
    this.linter = session.mayEdit || options.dryRun ? new ProjectLinter(root, session.warn) : undefined;
    this.files = new FileGate(session, this.originals, survey.overlay);
    this.policy = { sources: [CODEMODS], maxRisk: session.maxRisk };
    this.planner = new Planner(Draft.of(this.originals, survey.scan), {
      root,
      signal,
      preemptibly: session.deadline.preemptibly,
      thresholds: settings.thresholds,
      linter: this.linter,
      obstacleFor: (path) => (this.linter ? this.files.obstacleFor(path) : undefined),
      onSmell: ({ subject, span }) => progress.status(`Planning a fix for ${subject} in ${span.path}`),
    });
  }

  static async survey(session: Session): Promise<Job> {
    const { options } = session;
    session.progress.status('Scanning');
    const excludeFolders = options.outputDir ? [options.outputDir] : [];
    const survey = options.payload
      ? await (await import('./payload/select.js')).surveyPayload(options, options.payload)
      : { ...(await surveyProject({ ...options, excludeFolders })), stale: [] };
    survey.warnings.forEach(session.warn);
    return new Job(session, survey, survey.stale);
  }

  get finalDraft(): Draft {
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
