import { Random, type Choice, type Chosen, type Input } from './choices.js';
import {
  choicesFor,
  inheriting,
  mutation,
  scaling,
  steering,
  supplying,
  withPins,
  type Made,
} from './mutate.js';
import type { Ask, Job, JobResult } from './protocol.js';
import type { Operands } from './trace.js';
import { counterexampleOf, isRepeatOf, runTrial, type Trial } from './trial.js';

interface Parent {
  readonly made: Made;
  readonly seed: number;
  readonly sought: readonly string[];
}

/** Effort is counted in steps and trials, never in time, so that every machine gives the same verdict. */
const BUDGET = { covered: 2_000_000, uncovered: 4_000_000, trials: 6000, trialSteps: 300, choiceSteps: 15 };
/** Trials with nothing new, after which the search ends: once every changed line has run, and before. */
const PATIENCE = { covered: 600, uncovered: 1200 };
/** Each check that a function makes of its input takes trials to pass, so a search that still gains lines may spend this many budgets. */
const GAINING = { budgets: 3, trials: 400 };
const RIVALS = 5;
const FRESH_TRIALS = 40;
const HOPELESS_TRIALS = 150;
const MOST_QUEUED = 400;
const MOST_STEERINGS = 12;
const SHRINK_TRIALS = 500;
const TRIALS_PER_REPORT = 50;
const SEED = 20_240_115;

function bucketOf(count: number): number {
  return count < 4 ? count : 4;
}

function distanceOf({ left, right }: Operands): number {
  return typeof left === 'number' ? Math.abs(left - Number(right)) : Number(left !== right);
}

/** Looks for an input on which the two versions differ, keeping and varying those that reach something new. */
class Search {
  private readonly random = new Random(SEED);
  private readonly features = new Set<number>();
  private readonly reached = new Set<number>();
  private readonly parents: Parent[] = [];
  /** For each line of the function, how many inputs reached it, and a small one that did. */
  private readonly places = new Map<number, { visits: number; cost: number; parent: Parent }>();
  private readonly queue: Input[] = [];
  /** For each comparison, how near its sides have come, and how often inputs were steered at it. */
  private readonly nearest = new Map<number, { distance: number; tries: number }>();
  private readonly counts = { trials: 0, tried: 0, steps: 0, lastNews: 0, lastLine: 0, stepsToCover: 0 };
  /** Answers with which the modules load, where some make them fail. */
  private loading: Input['pinned'] | undefined;
  private hasFailedToLoad = false;
  private doubt: string | undefined;
  private readonly obstacles = new Map<string, number>();

  constructor(
    private readonly job: Job,
    private readonly ask: Ask,
    private readonly report: (trials: number) => void,
  ) {}

  async run(): Promise<JobResult> {
    let counterexample: JobResult['counterexample'];
    while (!counterexample && !this.isSpent()) {
      const trial = await this.trial(this.nextInput());
      this.learnFrom(trial);
      if (this.differs(trial)) counterexample = await this.confirm(trial);
      if (trial.choices.made.size === 0) break;
    }
    const { doubt, obstacles } = this;
    const [commonest, count = 0] = [...obstacles].sort(([, a], [, b]) => b - a)[0] ?? [];
    const obstacle = this.counts.tried === 0 || 4 * count > this.counts.trials ? commonest : undefined;
    return { tried: this.counts.tried, reached: [...this.reached], counterexample, doubt, obstacle };
  }

  private isSpent(): boolean {
    const { trials, tried, steps, lastNews, lastLine, stepsToCover } = this.counts;
    if (trials >= (tried === 0 ? HOPELESS_TRIALS : BUDGET.trials)) return true;
    // A line that took long to reach is owed as many inputs as any other.
    if (this.isCovered)
      return steps - stepsToCover >= BUDGET.covered || trials - lastNews >= PATIENCE.covered;
    const isGaining = lastLine > FRESH_TRIALS && trials - lastLine < GAINING.trials;
    const budget = BUDGET.uncovered * (isGaining ? GAINING.budgets : 1);
    return steps >= budget || trials - lastNews >= PATIENCE.uncovered;
  }

  private get isCovered(): boolean {
    return this.job.goals.every((goal) => this.reached.has(goal));
  }

  private async trial(input: Input, isShown = false): Promise<Trial> {
    const trial = await runTrial(this.job, this.ask, input, isShown);
    const { before, after } = trial.runs;
    if (++this.counts.trials % TRIALS_PER_REPORT === 0) this.report(this.counts.trials);
    this.counts.steps +=
      BUDGET.trialSteps +
      [before, after].reduce((sum, { trace }) => sum + trace.steps + trace.overhead, 0) +
      BUDGET.choiceSteps * trial.choices.made.size;
    return trial;
  }

  private nextInput(): Input {
    const { random, parents } = this;
    const seed = random.below(2 ** 31);
    const queued = random.percent(50) ? this.queue.pop() : undefined;
    if (queued) return queued;
    const isFresh = parents.length === 0 || this.counts.trials < FRESH_TRIALS || random.percent(25);
    if (isFresh) return { seed, pinned: this.loading ?? new Map() };
    const rare = random.percent(65) ? this.rareParent() : undefined;
    const parent = rare ?? random.pick(random.percent(50) ? parents.slice(-5) : parents);
    if (random.percent(5)) return withPins(parent.made, seed, scaling(parent.made, random));
    const supplied = random.percent(25) ? supplying(parent.made, parent.sought, random) : [];
    const varied =
      supplied.length > 0 && random.percent(50) ? [] : mutation(this.toVary(parent), random, this.job.pool);
    return withPins(parent.made, seed, [...varied, ...supplied]);
  }

  /** Among the hundred choices of an input, chance seldom meets the two that the conditions around a missed line read. */
  private toVary({ made }: Parent): Made {
    const missed = this.job.guards.filter(({ probe }) => !this.reached.has(probe));
    const aimed = choicesFor(
      made,
      missed.flatMap(({ names }) => names),
    );
    return aimed.size > 0 && this.random.percent(40) ? aimed : made;
  }

  /** An input that reaches a changed line, or one which few others do: what is still missed is likely to lie just past it. */
  private rareParent(): Parent | undefined {
    const { job, random } = this;
    const changed = random.percent(30) ? job.goals.flatMap((goal) => this.places.get(goal) ?? []) : [];
    const places = changed.length > 0 ? changed : [...this.places.values()];
    if (places.length === 0) return undefined;
    const drawn = Array.from({ length: RIVALS }, () => random.pick(places));
    return drawn.reduce((best, next) => (next.visits < best.visits ? next : best)).parent;
  }

  private notePlaces({ runs }: Trial, parent: Parent): void {
    const cost = runs.before.trace.crash ? Infinity : parent.made.size;
    for (const probe of this.job.landmarks) {
      if (!runs.before.trace.hits.has(probe) && !runs.after.trace.hits.has(probe)) continue;
      const place = this.places.get(probe) ?? { visits: 0, cost, parent };
      if (place.visits === 0) this.counts.lastLine = this.counts.trials;
      this.places.set(probe, place);
      place.visits++;
      // Now and then another input takes over, so that changes which reach nothing new alone can add up.
      const isBetter =
        cost < place.cost || (cost < Infinity && cost <= 2 * place.cost && this.random.percent(20));
      if (isBetter) Object.assign(place, { cost: Math.min(cost, place.cost), parent });
    }
  }

  /** A difference on a path with no changed line of this function is another function's. */
  private isOnTarget({ runs: { before, after } }: Trial): boolean {
    return this.job.goals.some((goal) => before.trace.hits.has(goal) || after.trace.hits.has(goal));
  }

  private differs(trial: Trial): boolean {
    return trial.outcome.kind === 'different' && this.isOnTarget(trial);
  }

  private learnFrom(trial: Trial): void {
    const { outcome, runs, choices } = trial;
    if (outcome.kind === 'doubtful') this.doubt ??= outcome.reason;
    const { crash } = runs.before.trace;
    const obstacle =
      outcome.kind === 'void' ? outcome.reason : crash && `the old version fails with "${crash.message}"`;
    if (obstacle) this.obstacles.set(obstacle, (this.obstacles.get(obstacle) ?? 0) + 1);
    if (outcome.kind === 'alike' || this.differs(trial)) this.count(trial);
    this.noteLoading(trial);
    const known = this.features.size;
    const sought = [...new Set([...runs.before.trace.sought, ...runs.after.trace.sought])];
    const parent = { made: choices.made, seed: choices.input.seed, sought };
    for (const { trace } of [runs.before, runs.after]) {
      // A run that ends well is news even where one that crashed has been before.
      const health = trace.crash ? 0 : 1;
      for (const [probe, count] of trace.hits) this.features.add(probe * 16 + bucketOf(count) * health);
      for (const operands of trace.operands) this.steer(operands, parent);
    }
    this.notePlaces(trial, parent);
    if (this.features.size === known) return;
    this.parents.push(parent);
    for (const pin of inheriting(parent.made, parent.sought))
      this.queue.push(withPins(parent.made, parent.seed, [pin]));
    this.counts.lastNews = this.counts.trials;
  }

  private noteLoading({ runs, choices }: Trial): void {
    if (runs.before.failure) this.hasFailedToLoad = true;
    if (runs.before.failure || !this.hasFailedToLoad) return;
    this.loading ??= new Map(
      [...choices.made].filter(([key]) => key.includes('@load')).map(([key, { value }]) => [key, value]),
    );
  }

  private count({ runs }: Trial): void {
    this.counts.tried++;
    if (!this.isCovered) this.counts.stepsToCover = this.counts.steps;
    for (const { trace } of [runs.before, runs.after]) {
      for (const probe of trace.hits.keys()) if (probe !== trace.crashedAt) this.reached.add(probe);
    }
  }

  private steer(operands: Operands, { made, seed }: Parent): void {
    const { probe, left, right } = operands;
    const distance = distanceOf(operands);
    const order = typeof left === 'number' && left < Number(right) ? 1 : 2;
    this.features.add(probe * 16 + 8 + (distance === 0 ? 0 : order));
    const best = this.nearest.get(probe) ?? { distance: Infinity, tries: 0 };
    this.nearest.set(probe, best);
    // Meeting once is not enough: what the comparison decides may show only along with other choices.
    if (2 * distance < best.distance) best.tries = 0;
    const isWorthIt = distance < best.distance || this.random.below(best.distance === 0 ? 400 : 30) === 0;
    best.distance = Math.min(best.distance, distance);
    if (distance === 0 || !isWorthIt || best.tries++ >= MOST_STEERINGS) return;
    for (const pin of steering(made, operands, this.random)) this.queue.push(withPins(made, seed, [pin]));
    this.queue.splice(0, Math.max(0, this.queue.length - MOST_QUEUED));
  }

  /** Each version must do the same again, or the difference may be chance. */
  private async confirm(trial: Trial): Promise<JobResult['counterexample']> {
    const small = await this.shrink(trial);
    const again = await this.trial(withPins(small.choices.made, small.choices.input.seed, []), true);
    if (this.differs(again) && isRepeatOf(small, again)) return counterexampleOf(again, this.job);
    this.doubt ??= 'it does not behave the same way twice';
    this.counts.trials = BUDGET.trials;
    return undefined;
  }

  private simplerThan({ kind, value }: Choice): Chosen[] {
    if (kind === 'option') return value === 0 ? [] : [0];
    if (kind === 'length') return Array.from({ length: Math.min(Number(value), 6) }, (_, length) => length);
    return typeof value === 'number' && !Number.isFinite(value) ? [0] : this.ask('shrink', { value });
  }

  private async shrink(found: Trial): Promise<Trial> {
    const end = this.counts.trials + SHRINK_TRIALS;
    let [best, last]: [Trial, Trial?] = [found];
    while (best !== last && this.counts.trials < end) {
      last = best;
      for (const key of last.choices.made.keys())
        if (this.counts.trials < end) best = await this.shrinkAt(best, key);
    }
    return best;
  }

  private async shrinkAt(trial: Trial, key: string): Promise<Trial> {
    const { made, input } = trial.choices;
    const choice = made.get(key);
    for (const value of choice ? this.simplerThan(choice) : []) {
      const smaller = await this.trial(withPins(made, input.seed, [[key, value]]));
      if (this.differs(smaller)) return smaller;
    }
    return trial;
  }
}

export function search(job: Job, ask: Ask, report: (trials: number) => void): Promise<JobResult> {
  return new Search(job, ask, report).run();
}
