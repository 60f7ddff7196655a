import type { Finding } from '../../../codemods/smells/finding.js';
import { isTypeScript } from '../../../codemods/syntax/source.js';
import type { Recommendation } from '../result.js';
import type { Ranked } from '../triage/index.js';
import { estimateRoi } from '../triage/roi.js';
import type { Ending, Job } from '../job.js';
import type { Obstacle, CheckedFix } from '../plan/change.js';
import { generalSteps, renumbered, stepsOfFix } from '../plan/manual-steps.js';
import { CODEMODS, isDeadEnd, NO_READY_FIX, NOT_READY, type DeadEnd } from '../plan/search.js';
import { stepToChoose, stepToLook } from '../choosing/commands.js';
import { targetOf } from '../triage/targets.js';
import { plural } from '../words.js';
import { entryOf, originsAtEnd } from './entries.js';

/** So many smells that were never tried get steps from a codemod; the rest get general ones. */
const MAX_PREVIEWS = 30;
/** Of those, the first few are worth the compiler's time. */
const TYPED_PREVIEWS = 5;

const CAME_ABOUT: Obstacle = {
  code: 'new',
  reason: 'It came about with a change of this run.',
  remedy: 'Run this again.',
};

const CHOICE_FELL_SHORT: Obstacle = {
  code: 'new',
  reason: 'The chosen fix left it over its limit.',
  remedy: 'Choose a further fix.',
};

interface Left extends Ranked {
  readonly original: Finding | undefined;
}

/** Those that were asked about and are still there, and any that a change brought about. */
export function smellsLeft(job: Job): Left[] {
  const { survey, finalSnapshot, run } = job;
  const origins = originsAtEnd(job);
  const asked = new Map(survey.smells.map((smell) => [smell.finding, smell]));
  const left = survey.narrow(finalSnapshot.findings).flatMap((finding): Left[] => {
    const original = origins.get(finding);
    const smell = original && asked.get(original);
    if (original && !smell) return [];
    const roi = estimateRoi(finding, smell?.roi.commits_last_year ?? 1, run.settings.roi);
    return [{ finding, original, roi, change: smell?.change }];
  });
  return left.sort((a, b) => b.roi.multiplier - a.roi.multiplier);
}

function obstacleOfEnding(job: Job, ending: Ending): Obstacle {
  const { max_smells_per_invocation: limit } = job.run.settings.refactorable_smells;
  switch (ending.kind) {
    case 'report':
      return ending.obstacle;
    case 'shut':
      return { code: 'gate-shut', reason: `The gate was shut. ${ending.failures[0]?.problem ?? ''}` };
    case 'interrupted':
      return { code: 'interrupted', reason: 'The run was interrupted.' };
    case 'timeout':
    case 'broken':
      return { code: 'run-stopped', reason: 'The run stopped before it was fixed.' };
    default:
      // With room for all, one that was not tried was gone at its turn, and a later change brought it back.
      if (job.survey.smells.length <= limit) return CAME_ABOUT;
      return {
        code: 'over-limit',
        reason: `It was not among the ${plural(limit, 'smell')} that one run takes.`,
        remedy: 'Run this again, or raise --max.',
      };
  }
}

class Advisor {
  private previews = 0;

  constructor(
    private readonly job: Job,
    private readonly ending: Ending,
  ) {}

  async advise(smell: Left): Promise<Recommendation> {
    const { planner, finalSnapshot, originals } = this.job;
    const typed = this.deservesCompiler(smell);
    const tried = planner.tries.tryAt(finalSnapshot, smell.finding);
    const { finding, snapshot } = tried ?? { finding: smell.finding, snapshot: finalSnapshot };
    const outcome = tried?.deadEnd ?? (await this.preview(finding, typed));
    // Without the compiler, a codemod refuses TypeScript that it could fix.
    const { path } = finding.span;
    const isSure = typed || !isTypeScript({ path, text: snapshot.read(path) ?? '' });
    const [deadEnd, step] = outcome && !isDeadEnd(outcome) ? [undefined, outcome] : [outcome, undefined];
    const obstacle = this.obstacleOf(smell, tried?.deadEnd, isSure ? deadEnd : undefined);
    const { code, remedy } = obstacle;
    const fix = code === 'reverted' ? undefined : outcome?.fix;
    const steps =
      deadEnd?.steps ??
      (outcome?.fix ? stepsOfFix(outcome.fix, finding, snapshot.read) : generalSteps(finding));
    const diff = step && originals.patch(step.after.editsSince(snapshot));
    const offered = fix && diff ? { fix: { pattern: fix.pattern, risk: fix.risk, diff } } : {};
    const target = targetOf(smell.finding, finalSnapshot.findings);
    const { options } = this.job.run;
    const choosing = code === NOT_READY && fix && stepToChoose(options, target, finding, fix, snapshot.read);
    const isUnexplored = !tried && (!outcome || (deadEnd !== undefined && !isSure));
    const looking = !choosing && (code === NO_READY_FIX.code || isUnexplored) && stepToLook(options, target);
    const today = (text: string): string => renumbered(text, finding, smell.finding);
    const reason = obstacle === deadEnd ? today(obstacle.reason) : obstacle.reason;
    const allSteps = [remedy, ...steps.map(today), choosing, looking].filter(
      (text) => typeof text === 'string',
    );
    return { ...entryOf(smell), code, reason, steps: allSteps, ...offered };
  }

  /** Why a smell that has been tried is left is known already; it only needs steps with today's lines. */
  private deservesCompiler({ original }: Left): boolean {
    return this.previews < TYPED_PREVIEWS && !(original && this.job.planner.tries.deadEndOf(original));
  }

  private obstacleOf(
    { finding, original }: Left,
    tried: DeadEnd | undefined,
    previewed: DeadEnd | undefined,
  ): Obstacle {
    const { job, ending } = this;
    if (!original) return CAME_ABOUT;
    if (!job.finalSnapshot.originOf(finding))
      return { code: 'moved', reason: 'The changes of this run only moved it.', remedy: 'Run this again.' };
    const own = job.held.get(original) ?? tried ?? job.planner.tries.deadEndOf(original);
    // Neither approval nor another run would help a smell that no codemod can fix.
    const isMerelyWaiting = own
      ? own.code === 'needs-approval'
      : ['report', 'done', 'dry-run'].includes(ending.kind);
    if (previewed && isMerelyWaiting) return previewed;
    const wasChosen = job.choices.has(original) && job.kept.some(({ smell }) => smell.finding === original);
    return own ?? (wasChosen ? CHOICE_FELL_SHORT : obstacleOfEnding(job, ending));
  }

  private async preview(finding: Finding, typed: boolean): Promise<CheckedFix | DeadEnd | undefined> {
    const { planner, finalSnapshot, run } = this.job;
    if (run.signal.aborted || this.ending.kind === 'interrupted' || ++this.previews > MAX_PREVIEWS)
      return undefined;
    run.progress.status('Working out manual steps');
    const policy = { sources: [CODEMODS], maxRisk: 'medium', eager: run.options.eager, typed } as const;
    // What a run had no room for is checked by the next run, which takes it.
    const tools = this.ending.kind === 'done' && this.job.kept.length > 0 ? 'later' : 'now';
    // Only an abort throws here, and the work is done: it costs the rest their detailed steps, no more.
    return planner.attempt(finalSnapshot, finding, policy, tools).catch(() => undefined);
  }
}

/** Lines that were to be extracted from code with no smell, and why they were not. */
function unmetChoices(job: Job, ending: Ending): Recommendation[] {
  return job.survey.smells
    .filter((smell) => smell.isSmellFree && !job.kept.some((change) => change.smell === smell))
    .map((smell) => {
      const { code, reason, remedy } =
        job.held.get(smell.finding) ??
        job.planner.tries.deadEndOf(smell.finding) ??
        obstacleOfEnding(job, ending);
      return { ...entryOf(smell), code, reason, steps: remedy ? [remedy] : [] };
    });
}

export async function recommendationsFor(
  job: Job,
  ending: Ending,
  left: readonly Left[],
): Promise<Recommendation[]> {
  const advisor = new Advisor(job, ending);
  const recommendations: Recommendation[] = [];
  for (const smell of left) recommendations.push(await advisor.advise(smell));
  return [...recommendations, ...unmetChoices(job, ending)];
}
