import type { Coverage } from '../../checks/coverage/model.js';
import type { Proof } from '../../checks/evidence.js';
import type { Suite } from '../../checks/suite.js';
import type { Job } from '../job.js';
import { isWrittenByModel, pathsChanged, type Change } from '../plan/change.js';
import { someOf } from '../words.js';
import { isFault, type TestRunner, type Fault } from '../test-runner.js';
import { proofsOf } from './proofs.js';

/** Why the changes so far cannot all be kept. `index` is that of the one to drop. */
export type Objection =
  | { readonly kind: 'fault'; readonly index: number; readonly fault: Fault }
  | { readonly kind: 'stale'; readonly path: string; readonly coverage: Coverage }
  | { readonly kind: 'flaky'; readonly suite: Suite; readonly fault: Fault };

function unproven(change: Change, proof: Proof | undefined): Fault | undefined {
  if (!isWrittenByModel(change) || proof?.evidence === 'tested') return undefined;
  const why = proof?.missed.length
    ? `the tests did not run ${someOf(proof.missed)}`
    : 'nothing shows that tests ran the changed lines';
  const problem = `${why}, and code written by a model is kept only when they did`;
  return { stage: 'coverage', problem, command: '', output: '' };
}

/**
 * Finds the first change of a chain that fails. Each change was planned on those before it, so only the chain's
 * beginnings are ever tested: they are the states that are known to make sense.
 */
export class CulpritSearch {
  constructor(
    private readonly job: Job,
    private readonly runner: TestRunner,
    private readonly chain: readonly Change[],
  ) {}

  /** Keeps as many of the first `length` changes as pass, and says what is wrong with the next. */
  async keepUpTo(length: number): Promise<Objection | undefined> {
    let outcome = await this.tryFirst(length);
    const culprit = outcome && !('kind' in outcome) && (await this.searchRelated(length, outcome));
    if (culprit) return culprit;
    let [bad, wasLast] = [length, true];
    while (outcome && !('kind' in outcome) && bad - this.job.kept.length > 1) {
      const middle = (this.job.kept.length + bad) >> 1;
      const found = await this.tryFirst(middle);
      wasLast = found !== undefined;
      if (found) [outcome, bad] = [found, middle];
    }
    if (!outcome || 'kind' in outcome) return outcome;
    return this.confirm(bad - 1, outcome, wasLast);
  }

  /**
   * The same search with only the related tests of the suite that failed. It keeps nothing: that takes the whole suite.
   * Undefined when they miss the failure or do not answer clearly, so that the whole suite must search.
   */
  private async searchRelated(length: number, { suite }: Fault): Promise<Objection | undefined> {
    let [good, bad] = [this.job.kept.length, length];
    if (!suite || bad - good < 2 || !this.runner.canNarrow(suite)) return undefined;
    const paths = pathsChanged(this.chain.slice(0, length));
    const probe = (count: number): Promise<Fault | undefined> =>
      this.runner.probe(suite, this.chain.slice(0, count), paths);
    if (!(await probe(length))) return undefined;
    while (bad - good > 1) {
      const middle = (good + bad) >> 1;
      if (await probe(middle)) bad = middle;
      else good = middle;
    }
    const fault = await probe(bad);
    return fault && !(await probe(good)) ? { kind: 'fault', index: good, fault } : undefined;
  }

  /** A Fault is one that any of the changes not yet kept may have caused. */
  private async tryFirst(length: number): Promise<Fault | Objection | undefined> {
    const changes = this.chain.slice(0, length);
    const coverage = await this.runner.judge(changes);
    if (isFault(coverage)) return coverage;
    const { min_test_coverage: minimum } = this.job.run.settings.prerequisites;
    const stale = [...coverage].find(([, file]) => file.kind === 'stale');
    if (stale && minimum > 0) return { kind: 'stale', path: stale[0], coverage };
    const proofs = proofsOf(changes, coverage);
    for (const [index, change] of changes.entries()) {
      const fault = unproven(change, proofs.get(change));
      if (fault) return { kind: 'fault', index, fault };
    }
    Object.assign(this.job, { kept: changes, proofs, coverage });
    return undefined;
  }

  /**
   * A change is blamed only for tests that fail twice running with it, and then pass without it.
   * That last run also leaves what the tests build or rewrite as it is without the change.
   */
  private async confirm(index: number, fault: Fault, wasLast: boolean): Promise<Objection> {
    const { suite } = fault;
    if (!suite) return { kind: 'fault', index, fault: await this.withControl(index, fault) };
    const paths = pathsChanged(this.chain.slice(0, index + 1));
    const repeats = fault.run?.outcome === 'timeout' ? 0 : 2 - Number(wasLast);
    this.runner.stage.show(this.chain.slice(0, index + 1));
    for (let repeat = 0; repeat < repeats; repeat++) {
      if (!(await this.runner.rerun(suite, paths, 'again, to rule out a flaky test')))
        return { kind: 'flaky', suite, fault };
    }
    this.runner.stage.show(this.chain.slice(0, index));
    // Measured like the baseline, so that the project's coverage thresholds are off here too.
    const known = paths.filter((path) => this.job.originals.get(path));
    const control = await this.runner.rerun(suite, known, 'without the suspect change');
    return control ? { kind: 'flaky', suite, fault: control } : { kind: 'fault', index, fault };
  }

  /** Checks have no baseline, since one may be meant to pass only after a change. */
  private async withControl(index: number, fault: Fault): Promise<Fault> {
    const paths = pathsChanged(this.chain.slice(index, index + 1)).filter(
      (path) => this.chain[index]?.before.read(path) !== undefined,
    );
    this.runner.stage.show(this.chain.slice(0, index));
    const failsAnyway = await this.runner.failingCheck(paths);
    return failsAnyway
      ? { ...fault, problem: `${fault.problem}; "${failsAnyway.name}" does not pass without it either` }
      : fault;
  }
}
