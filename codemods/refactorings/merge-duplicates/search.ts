import { contains } from '../../syntax/ast.js';
import { spanOf } from '../../smells/finding.js';
import { isRefusal, type Snapshot, type Fix, type Refusal } from '../../engine/contract.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { assemble } from './assemble.js';
import { candidatesIn, runInStep, unify } from './candidates.js';
import { agree, type Copy, type Each } from './copy.js';
import { planMerger, type Merger } from './helpers.js';
import { areSiblings, helperNames } from './helper-name.js';
import { describeHole, gatherHoles } from './holes.js';
import { moveTwins } from './move/index.js';
import { refuse, type Findings } from './refusals.js';
import { reuseFirst } from './reuse.js';
import { mostWorthOf, worthOf, type Worth } from './worth.js';
import { placementsFor, type Project } from './placement.js';

/** How many parts are analysed, and how many of those are written out and type-checked. */
const MAX_PLANS = 60;
const MAX_ASSEMBLIES = 6;
const MAX_LEADERS = 4;

interface Weighed extends Worth {
  readonly merger: Merger;
}

function mergerOf({ merger }: Weighed): Merger {
  return merger;
}

function holds(outer: Merger, { copies: [inner] }: Merger): boolean {
  return outer.copies.some(({ source, range }) => source === inner.source && contains(range, inner.range));
}

/** The copies with each of several in the lead, the best commented first. */
function rotations(copies: Each<Copy>): Each<Copy>[] {
  const comments = ({ source, range }: Copy): number => commentsIn(source, range).length;
  const leaders = copies.toSorted((a, b) => comments(b) - comments(a)).slice(0, MAX_LEADERS);
  return leaders.map((leader) => [leader, ...copies.filter((copy) => copy !== leader)]);
}

/** Looks for the best way to merge one set of copies, and remembers why the most promising one failed. */
export class Search {
  refusal: Refusal | undefined;
  learnt: Findings = {};

  constructor(
    private readonly project: Project,
    private readonly context: Snapshot,
  ) {}

  *fixesFor(copies: Each<Copy>): Generator<Fix> {
    const placements = placementsFor(copies, this.project);
    if (typeof placements === 'string') return void (this.refusal ??= refuse(placements));
    if (!agree(copies, ({ source }) => source)) yield* this.moves(copies);
    const minimumLines = Math.max(
      4,
      Math.min(6, Math.round(this.context.thresholds.duplicate_code.lines / 2)),
    );
    const candidates = placements
      .slice(0, 1)
      .flatMap((placement) => candidatesIn(copies, placement, minimumLines));
    const [longest] = candidates;
    if (longest)
      this.learnt = { shared: longest.map(({ source, range }) => spanOf(source, range)), ...this.learnt };
    let failure: Refusal | undefined;
    let assemblies = 0;
    for (const merger of this.bestFirst(candidates.slice(0, MAX_PLANS))) {
      const outcome = this.write(merger);
      if (!isRefusal(outcome)) yield outcome;
      else failure ??= outcome;
      if (++assemblies === MAX_ASSEMBLIES) break;
    }
    const hasObstacle = longest === undefined && runInStep(copies, minimumLines);
    this.refusal = failure ?? this.refusal ?? refuse(hasObstacle ? 'differing-effects' : 'too-little-shared');
  }

  /** The mergers that pay. `parts` come longest first, and one is planned only once it could be the best. */
  private *bestFirst(parts: readonly Each<Copy>[]): Generator<Merger> {
    const waiting: Weighed[] = [];
    const rejected: Weighed[] = [];
    for (const part of parts) {
      while (waiting[0] && waiting[0].saving >= mostWorthOf(part)) yield* waiting.splice(0, 1).map(mergerOf);
      const merger = this.plan(part);
      if (!merger) continue;
      const weighed = this.weigh(merger);
      // What is not worth sharing is no more so with a statement left off, whatever name that suggests.
      const isFragment = rejected.some(
        (other) => other.saving > weighed.saving && holds(other.merger, merger),
      );
      (weighed.pays && !isFragment ? waiting : rejected).push(weighed);
      waiting.sort((a, b) => b.saving - a.saving);
    }
    yield* waiting.map(mergerOf);
  }

  private weigh(merger: Merger): Weighed {
    const { context } = this;
    // Without a name it can still turn out to be a call of a function that exists.
    const [name = { name: 'unnamed', quality: 0 }] = helperNames(merger, context);
    const worth = worthOf(merger, name, context.thresholds.duplicate_code.lines);
    if (!worth.pays && !this.refusal) {
      this.noteDifferences(merger.copies, merger.matcher);
      this.refusal = refuse(merger.parameters.size > 1 ? 'too-many-differences' : 'too-little-shared');
    }
    return { merger, ...worth };
  }

  private *moves(copies: Each<Copy>): Generator<Fix> {
    const fixes = rotations(copies).flatMap(
      (rotated) => moveTwins(rotated, this.project, this.context) ?? [],
    );
    // With no new module, a fix changes fewer files.
    yield* fixes.sort((a, b) => a.changes.length - b.changes.length).slice(0, 1);
  }

  private planAs(copies: Each<Copy>, passesKeys = true): Merger | Refusal {
    const placements = placementsFor(copies, this.project);
    let refusal: Refusal | undefined;
    for (const placement of typeof placements === 'string' ? [] : placements) {
      const matcher = unify(copies, placement, passesKeys);
      const outcome = matcher ? planMerger(copies, placement, matcher) : refuse('differing-effects');
      if (!isRefusal(outcome)) return outcome;
      if (matcher && !this.learnt.differences) this.noteDifferences(copies, matcher);
      refusal ??= outcome;
    }
    return refusal ?? refuse(typeof placements === 'string' ? placements : 'no-common-module');
  }

  private noteDifferences(copies: Each<Copy>, { differences, bindings }: Merger['matcher']): void {
    const holes = gatherHoles(differences, copies, bindings);
    this.learnt = {
      ...this.learnt,
      differences: holes.map(describeHole),
    };
  }

  private plan(part: Each<Copy>): Merger | undefined {
    for (const copies of rotations(part)) {
      const outcome = this.planAs(copies);
      if (!isRefusal(outcome)) return outcome;
      this.refusal ??= outcome;
      // Only these depend on which copy the helper is written from.
      if (!/^differing-(flow|directives)$/.test(outcome.reason)) break;
    }
    return undefined;
  }

  private write(merger: Merger): Fix | Refusal {
    const { project, context } = this;
    const reuse = (): Fix | undefined =>
      merger.parameters.size === 0 ? this.reuse(merger.copies) : undefined;
    const prefersHelper = areSiblings(merger.copies);
    const outcome = (prefersHelper ? undefined : reuse()) ?? assemble(merger, project, context);
    if (!isRefusal(outcome)) return outcome;
    const reused = prefersHelper ? reuse() : undefined;
    if (reused) return reused;
    this.learnt = {
      name: helperNames(merger, context)[0]?.name,
      ...this.learnt,
    };
    // A property that no one key type can name may still be read by a callback.
    const hasKeys =
      outcome.reason === 'no-common-type' && [...merger.parameters.keys()].some(({ kind }) => kind === 'key');
    const other = hasKeys ? this.planAs(merger.copies, false) : outcome;
    return isRefusal(other) ? outcome : assemble(other, project, context);
  }

  private reuse(copies: Each<Copy>): Fix | undefined {
    for (const rotated of rotations(copies)) {
      const merger = this.planAs(rotated);
      const fix = isRefusal(merger) ? undefined : reuseFirst(merger, this.project, this.context);
      if (fix) return fix;
    }
    return undefined;
  }
}
