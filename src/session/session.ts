import type { Risk } from '../../codemods/engine/risk.js';
import type { WarmCompiler } from '../project/compiler/warm.js';
import type { Listing } from '../project/scan/listing.js';
import type { Recall } from './choosing/recall.js';
import type { Job } from './job.js';
import type { ConfiguredSources, RunOptions } from './options.js';
import type { TargetedFix } from './payload/of-targets.js';
import type { Choices } from './preview.js';
import type { RunResult } from './result.js';
import type { Ranked } from './triage/index.js';
import { surveyProject, type Survey } from './triage/survey.js';
import { requireTarget } from './triage/targets.js';

export type Request = Omit<RunOptions, 'root' | 'loadSources' | 'compiler'>;

/** Loads the user's transforms and the model, which lie above this layer. */
export type SourceLoader = (options: RunOptions, maxModelRisk: Risk) => Promise<ConfiguredSources>;

/**
 * One project, as every front sees it. Each call reads the files afresh, and all share one compiler. What only fixing needs is loaded on first
 * use, since `list` runs on every commit.
 */
export class Session {
  private warm: WarmCompiler | undefined;
  private previews: Recall<Choices> | undefined;

  constructor(
    readonly root: string,
    private readonly loadSources?: SourceLoader,
  ) {}

  /** The smells, by falling ROI. Runs nothing and edits nothing. */
  async list(request: Request): Promise<Survey> {
    return surveyProject({ ...(await this.withBacklog(request)), root: this.root });
  }

  /** As `list`, with which of the first `limit` smells have a ready fix. */
  listWithFixes(request: Request, limit: number): Promise<{ survey: Survey; ready: ReadonlySet<Ranked> }> {
    return this.look(request, async (job) => {
      const { withReadyFix } = await import('./preview.js');
      return { survey: job.survey, ready: await withReadyFix(job, job.survey.smells.slice(0, limit)) };
    });
  }

  /** The ways to fix the smell at a target. Runs no tests and edits nothing. */
  async preview(written: string, request: Omit<Request, 'paths'>): Promise<Choices> {
    const target = requireTarget(this.root, written);
    const { choicesFor } = await import('./preview.js');
    const workOut = (listing?: Listing): Promise<Choices> =>
      this.look({ ...request, listing, paths: [written] }, (job) => choicesFor(job, target));
    if (request.cache === false) return workOut();
    this.previews ??= new (await import('./choosing/recall.js')).Recall(this.root);
    return this.previews.get(
      JSON.stringify([written, { ...request, progress: null, signal: null }]),
      workOut,
    );
  }

  /** Gate, approval, fixes and tests; with `fixes`, for just those smells, as they were chosen. */
  async apply(request: Request, fixes?: readonly TargetedFix[]): Promise<RunResult> {
    const { root, loadSources } = this;
    const { runRefactoring } = await import('./run.js');
    const payload = fixes
      ? await (await import('./payload/of-targets.js')).payloadOf({ ...request, root }, fixes)
      : request.payload;
    const options: RunOptions = {
      ...(await this.withBacklog(request)),
      root,
      payload,
      compiler: await this.compiler(),
    };
    return runRefactoring({ ...options, loadSources: loadSources && ((risk) => loadSources(options, risk)) });
  }

  private async withBacklog(request: Request): Promise<Request> {
    if (request.issues === undefined) return request;
    const backlog = new (await import('./triage/backlog.js')).Backlog(this.root, request.issues);
    const { only = backlog.kinds, settings } = request;
    return { ...request, backlog, only, all: true, settings: backlog.applyTo(settings) };
  }

  private async compiler(listing?: Listing): Promise<RunOptions['compiler']> {
    this.warm ??= new (await import('../project/compiler/warm.js')).WarmCompiler(this.root);
    return this.warm.get(listing);
  }

  private async look<Result>(request: Request, work: (job: Job) => Promise<Result>): Promise<Result> {
    const [{ Job }, { RunContext }] = await Promise.all([import('./job.js'), import('./run-context.js')]);
    const run = new RunContext({
      ...request,
      root: this.root,
      dryRun: true,
      compiler: await this.compiler(request.listing),
    });
    try {
      return await work(await Job.survey(run));
    } finally {
      run.deadline.end();
      run.progress.status(undefined);
    }
  }
}
