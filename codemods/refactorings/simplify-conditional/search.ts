import { applyEdits } from '../../syntax/edit/edits.js';
import { extend, type Plan } from './plan.js';
import { isObstacle, obstacle, type Obstacle } from './refusals.js';
import type { Rewrite, Step } from './step.js';
import { optionsFor } from './steps/index.js';
import { workLeft } from './survey.js';

/** Something to try: a step to write, a written step to take, or a plan to go on from. */
interface Lead {
  readonly spent: number;
  readonly left: number;
  readonly isFinished?: boolean;
  follow(): Plan | undefined;
}

/** Something that stood in the way, and the plan that met it. */
export interface Encounter {
  readonly plan: Plan;
  readonly obstacle: Obstacle;
}

const COST = { complexityPoint: 0.04, overrun: 5, typeCheck: 0.6 };

/** Each step taken costs a parse of the file, so the search turns greedy as it goes on, and stops when it is stuck. */
const STEPS = { patient: 10, fruitless: 20, fewest: 12, most: 120 };
const MOST_CHARACTERS_PARSED = 2_000_000;
const MOST_LEADS_FOLLOWED = 1500;

/** Asking the compiler is slow, so after this many rejections no more steps of the kind are put to it. */
const MOST_TYPE_FAILURES = { doubtful: 4, any: 8 };

/** Best-first search for the cheapest series of steps that brings a nest under both limits. */
export class Search {
  readonly obstacles: Encounter[] = [];
  private readonly progress = { steps: 0, lastGain: 0, left: Infinity };
  private readonly leads: Lead[] = [];
  private readonly seen = new Set<string>();
  private typeFailures = 0;

  constructor(
    private readonly start: Plan,
    private readonly allows: (step: Step) => boolean,
  ) {}

  /** Finished plans, cheapest first. */
  *solutions(): Generator<Plan> {
    this.branchFrom(this.start);
    const { progress } = this;
    const affordable = MOST_CHARACTERS_PARSED / this.start.draft.source.text.length;
    const most = Math.min(STEPS.most, Math.max(STEPS.fewest, affordable));
    for (let followed = 0; followed < MOST_LEADS_FOLLOWED; followed++) {
      const isSpent = progress.steps >= Math.min(most, progress.lastGain + STEPS.fruitless);
      const lead = isSpent ? undefined : this.takeBestLead();
      if (!lead) break;
      const finished = lead.follow();
      if (finished) yield finished;
    }
    const finished = this.leads.filter(({ isFinished }) => isFinished).sort((a, b) => a.spent - b.spent);
    yield* finished.flatMap((lead) => lead.follow() ?? []);
  }

  /** True when it was still getting nearer to the goal as its budget ran out, so that no obstacle is to blame. */
  get wasCutShort(): boolean {
    const { steps, lastGain } = this.progress;
    return this.leads.length > 0 && steps >= STEPS.fewest && steps - lastGain < 3;
  }

  private costOf({ cost, survey }: Plan): number {
    const { complexity, overruns } = this.start.survey;
    return (
      cost +
      COST.complexityPoint * (survey.complexity - complexity) +
      COST.overrun * Math.max(0, survey.overruns - overruns)
    );
  }

  private takeBestLead(): Lead | undefined {
    const haste = 1 + Math.max(0, this.progress.steps - STEPS.patient) / 3;
    const ranks = this.leads.map(({ spent, left }) => spent + haste * left);
    return this.leads.splice(ranks.indexOf(ranks.reduce((a, b) => Math.min(a, b), Infinity)), 1)[0];
  }

  private note(plan: Plan, hindrance: Obstacle): undefined {
    this.obstacles.push({ plan, obstacle: hindrance });
  }

  private branchFrom(plan: Plan): undefined {
    for (const option of optionsFor(plan.draft, plan.survey)) {
      if (isObstacle(option)) this.note(plan, option);
      else if (this.allows(option)) this.consider(plan, option);
    }
  }

  private consider(plan: Plan, step: Step): undefined {
    const left = workLeft(plan.survey, plan.draft.context.thresholds.complex_conditional, step.relief);
    this.leads.push({
      spent: this.costOf(plan) + step.cost,
      left,
      follow: () => this.write(plan, step, left),
    });
  }

  private write(plan: Plan, step: Step, left: number): undefined {
    const rewrite = step.write();
    if (isObstacle(rewrite)) return this.note(plan, rewrite);
    if ('write' in rewrite) return this.consider(plan, rewrite);
    const isDoubtful = plan.draft.isTypeChecked && rewrite.mayBreakTypes === true;
    const cost = step.cost + (rewrite.surcharge ?? 0) + (isDoubtful ? COST.typeCheck : 0);
    this.leads.push({
      spent: this.costOf(plan) + cost,
      left,
      follow: () => this.take(plan, step, rewrite, cost),
    });
  }

  private breaksTypes(
    { draft }: Plan,
    { mayBreakTypes = false, hasNewSignature }: Rewrite,
    text: string,
  ): boolean {
    if (!draft.isTypeChecked || !(mayBreakTypes || hasNewSignature)) return false;
    const { types } = draft.context;
    if (!types) return mayBreakTypes;
    if (this.typeFailures >= MOST_TYPE_FAILURES[mayBreakTypes ? 'doubtful' : 'any']) return true;
    const fails = types.newErrors([{ path: draft.source.path, text }]).length > 0;
    this.typeFailures += Number(fails);
    return fails;
  }

  private take(plan: Plan, step: Step, rewrite: Rewrite, cost: number): undefined {
    const { source, context } = plan.draft;
    const text = applyEdits(source.text, rewrite.edits);
    if (this.seen.has(text)) return;
    this.seen.add(text);
    const about = 'test' in step.relief ? step.relief.test : (plan.survey.blocks[0]?.node ?? source.program);
    if (this.breaksTypes(plan, rewrite, text)) return this.note(plan, obstacle('narrowing-lost', about));
    const next = extend(plan, { ...rewrite, pattern: step.pattern }, cost);
    if (!next) return this.note(plan, obstacle('unusual-layout', about));
    const left = workLeft(next.survey, context.thresholds.complex_conditional);
    const steps = ++this.progress.steps;
    if (left < this.progress.left) Object.assign(this.progress, { left, lastGain: steps });
    this.leads.push({
      spent: this.costOf(next),
      left,
      isFinished: left === 0,
      follow: () => (left === 0 ? next : this.branchFrom(next)),
    });
  }
}
