import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Check, Failure, Problem } from '../../checks/static/check.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { blame } from './blame.js';
import { pathsChanged, type Change, type CheckedFix } from './change.js';

/** Runs the costly checks on one version of a draft after another, each time on what may have changed. */
export class DraftChecker {
  /** The texts in which the last check found nothing. */
  private sound = new Map<string, string | undefined>();

  constructor(
    private readonly base: ProjectSnapshot,
    private readonly checks: readonly Check[],
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined if all is well. Else the fixes to blame, which are none if the problem cannot be traced. */
  async check(chain: readonly Change[]): Promise<Map<CheckedFix, Failure> | undefined> {
    const steps = chain.flatMap((change) => change.steps);
    const after = chain.at(-1)?.after;
    if (!after || steps.every(({ isChecked }) => isChecked)) return undefined;
    const doubtful = this.doubtful(chain, after);
    const found = new Map<Check, readonly Problem[]>();
    for (const check of this.checks) found.set(check, await this.run(check, this.base, after, doubtful));
    const problems = [...found.values()].flat();
    if (problems.length === 0) return undefined;
    const changed = pathsChanged(chain);
    const faulty = new Set(problems.map(({ path = '' }) => path));
    // A problem in a file that no fix touched may come from any that one did.
    const isContained = [...faulty].every((path) => changed.includes(path));
    const sound = changed.filter((path) => isContained && !faulty.has(path));
    this.sound = new Map(sound.map((path) => [path, after.read(path)]));
    return blame(steps, found, (check, first, last, path) =>
      this.run(check, first.before, last.after, new Set([path])),
    );
  }

  private async run(check: Check, ...question: Parameters<Check['run']>): Promise<readonly Problem[]> {
    await nextTurn();
    this.signal.throwIfAborted();
    return check.run(...question);
  }

  /** Files that one change edits lean on each other. */
  private doubtful(chain: readonly Change[], after: ProjectSnapshot): Set<string> {
    const paths = new Set(pathsChanged(chain).filter((path) => this.sound.get(path) !== after.read(path)));
    const ties = chain.map((change) => pathsChanged([change])).filter((tied) => tied.length > 1);
    for (const path of paths)
      for (const other of ties.filter((tied) => tied.includes(path)).flat()) paths.add(other);
    return paths;
  }
}
