import { applyEdits } from '../../syntax/edit/edits.js';
import type { Candidate, Refactoring } from '../candidate.js';
import { isReady, isRefusal, type Fix, type Refusal, type Snapshot } from '../contract.js';
import { forWantOfPackages } from '../missing-packages.js';
import { qualityOf, qualityOfTraits, together } from '../quality.js';
import { fixOf } from './outcome.js';
import type { Revision } from './revision.js';
import { typeTraits } from './type-traits.js';

/** The step may remove the holder, and comments that stood twice, so neither is followed. */
function take(start: Revision, candidate: Candidate, checkTypes: boolean): Fix | Refusal {
  const { source } = start;
  const names = candidate.slots.map(({ suggested }) => suggested);
  const rendering = candidate.render(names, { checkTypes, after: [] });
  if (isRefusal(rendering)) return rendering;
  const { edits, otherFiles = [], traits = {} } = rendering;
  const quality = together(
    qualityOf(candidate),
    qualityOfTraits({ ...typeTraits(source, candidate, rendering), ...traits }),
  );
  const own = edits.length > 0 ? [{ path: source.path, text: applyEdits(source.text, edits) }] : [];
  return {
    ...fixOf({ ...start, steps: [{ candidate, rendering, source, quality }] }),
    changes: [...own, ...otherFiles],
  };
}

/** The search for a smell that one candidate removes. They come best first, and are dear to list and to render. */
export class SingleStepSearch {
  private readonly offered = new Set<string>();
  private refusal: Refusal | undefined;

  constructor(
    private readonly start: Revision,
    private readonly refactorings: readonly Refactoring[],
    private readonly snapshot: Snapshot,
  ) {}

  *fixes(): Generator<Fix | Refusal> {
    const waiting: Candidate[] = [];
    for (const each of this.listed()) {
      const isTaken = qualityOf(each).concerns.length === 0 && (yield* this.offer(each, isReady));
      if (!isTaken) waiting.push(each);
    }
    if (this.snapshot.readyOnly) return;
    for (const each of waiting) yield* this.offer(each, () => true);
    if (this.offered.size === 0 && this.refusal)
      yield forWantOfPackages(this.refusal, this.start.source, this.snapshot) ?? this.refusal;
  }

  private *listed(): Generator<Candidate> {
    for (const refactoring of this.refactorings) {
      for (const each of refactoring.candidates(this.start, this.snapshot)) {
        if (each.kind === 'candidate') yield each;
        else this.refusal ??= each.refusal;
      }
    }
  }

  /** False if it was written, and is not wanted yet. A caller that checks types is spared our check for the first fix. */
  private *offer(candidate: Candidate, isWanted: (fix: Fix) => boolean): Generator<Fix, boolean> {
    const mayTrust = this.snapshot.callerChecksTypes && this.offered.size === 0;
    for (const checkTypes of mayTrust ? [false, true] : [true]) {
      const fix = take(this.start, candidate, checkTypes);
      if (isRefusal(fix)) {
        this.refusal ??= fix;
        break;
      }
      if (!isWanted(fix)) return false;
      const key = JSON.stringify(fix.changes);
      if (this.offered.has(key)) continue;
      this.offered.add(key);
      yield fix;
    }
    return true;
  }
}
