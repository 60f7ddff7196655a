import type { Finding } from '../../../codemods/smells/finding.js';
import type { Failure } from '../../checks/static/check.js';
import { spansOf } from '../../project/snapshot/lineage.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import type { FailedFix } from '../fix-source.js';
import { rejectionOf, rulesToTry } from './assess.js';
import type { Change, CheckedFix } from './change.js';
import { blankHistory, turnedDown, type DeadEnd, type History } from './search.js';

interface FailedTry {
  readonly finding: Finding;
  readonly snapshot: ProjectSnapshot;
  /** Undefined if it only looked for a ready fix, and not for the reason why there is none. */
  readonly deadEnd: DeadEnd | undefined;
}

/** Finding out why a function this long has no ready fix takes seconds, so a run does it only for a few. */
const VERY_LONG = { lines: 300, explained: 3 };

function isVeryLong({ type, span }: Finding): boolean {
  return type === 'long_method' && span.endLine - span.startLine >= VERY_LONG.lines;
}

function codeOf({ finding, snapshot }: Omit<FailedTry, 'deadEnd'>): string {
  return spansOf(finding)
    .map(({ path, range }) => snapshot.read(path)?.slice(...range))
    .join();
}

/** What has been tried in one run, by the smell of the first scan. */
export class Tries {
  private readonly failed = new Map<Finding, FailedTry[]>();
  private readonly histories = new Map<Finding, History>();

  historyOf(original: Finding): History {
    const history = this.histories.get(original) ?? blankHistory();
    this.histories.set(original, history);
    return history;
  }

  note(original: Finding, failed: FailedTry): void {
    this.failed.set(original, [...this.of(original), failed]);
  }

  noteRevert({ smell, steps }: Change, failure: Omit<FailedFix, 'source' | 'fix'>): void {
    const history = this.historyOf(smell.finding);
    const { source, fix } = steps.findLast((step) => step.source.isModel) ?? steps[0];
    history.failures.push({ source: source.name, fix, ...failure });
    for (const { signature } of steps) history.reverted.add(signature);
  }

  /** Notes what the next try at a smell must do otherwise. True if that is to find another fix. */
  learn(original: Finding, { source, fix, signature, before }: CheckedFix, failure: Failure): boolean {
    const history = this.historyOf(original);
    const rules = rulesToTry(failure, history.rulesToFix);
    for (const rule of rules) history.rulesToFix.add(rule);
    history.pending = rules.length > 0 ? { fix, before } : undefined;
    if (history.pending) return false;
    const rejection = rejectionOf(failure);
    history.turnedDown.set(signature, rejection);
    history.failures.push({ source: source.name, fix, ...rejection });
    const [finding = original] = before.remainsOf(original);
    this.note(original, { finding, deadEnd: turnedDown(source, fix, rejection), snapshot: before });
    return true;
  }

  mayExplain(finding: Finding): boolean {
    const isDear = (tried: FailedTry): boolean => tried.deadEnd !== undefined && isVeryLong(tried.finding);
    return (
      !isVeryLong(finding) || [...this.failed.values()].flat().filter(isDear).length < VERY_LONG.explained
    );
  }

  /** Whether some of what is left of a smell has not been tried as it stands, and in the function that it is in. */
  hasChanged(original: Finding, snapshot: ProjectSnapshot): boolean {
    // A nest that has moved into a helper ends that helper, so that a guard clause may now fit.
    const isTried = (finding: Finding): boolean =>
      this.of(original).some(
        (each) => each.finding.subject === finding.subject && codeOf(each) === codeOf({ finding, snapshot }),
      );
    return !snapshot.remainsOf(original).every(isTried);
  }

  /** What is left of the smells, where the reason for that was put off. */
  *unexplained(snapshot: ProjectSnapshot): Generator<[original: Finding, left: Finding]> {
    for (const [original, tries] of this.failed) {
      const left = tries.some(({ deadEnd }) => !deadEnd) ? snapshot.remainsOf(original) : [];
      for (const finding of left) if (!this.tryAt(snapshot, finding)) yield [original, finding];
    }
  }

  /** What stopped the last try. */
  deadEndOf(original: Finding): DeadEnd | undefined {
    return this.of(original).findLast(({ deadEnd }) => deadEnd)?.deadEnd;
  }

  /** The try that tells what stops a finding of `snapshot`: one on the same code, though perhaps on other lines. */
  tryAt(snapshot: ProjectSnapshot, finding: Finding): FailedTry | undefined {
    const tried = this.of(snapshot.originOf(finding) ?? finding).findLast(
      (each) => each.finding.id === finding.id,
    );
    return tried?.deadEnd && codeOf(tried) === codeOf({ finding, snapshot }) ? tried : undefined;
  }

  private of(original: Finding): readonly FailedTry[] {
    return this.failed.get(original) ?? [];
  }
}
