import type { Candidate, Target } from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { riskOf } from '../../engine/extraction/index.js';
import { hazardAround } from '../../engine/other-files.js';
import { qualityOf, qualityOfTraits, scoreOf } from '../../engine/quality.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import type { TraitCounts } from '../../engine/weights.js';
import { spanOf } from '../../smells/finding.js';
import type { Range } from '../../syntax/ast.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { assemble } from './assemble.js';
import { canBeComponent } from './component.js';
import { agree, type Copy, type Each } from './copy.js';
import { bestTraitsOf, featuresOf, holds, isWorthOffering } from './features.js';
import { trusting, typeChecked, type Merged } from './finish.js';
import { planMerger, type Merger } from './helpers.js';
import { describeHole, gatherHoles } from './holes.js';
import { moveTwins } from './move/index.js';
import { areSiblings, helperName, isInherited, wholeName } from './names.js';
import { furtherMatches, partsIn, runInStep, unify } from './parts.js';
import { sharingTraits } from './modules/traits.js';
import { placementsFor } from './placement.js';
import type { Project } from './project.js';
import { refuse, withSteps, type Findings } from './refusals.js';
import { canReuseFirst, reuseFirst } from './reuse.js';
import { isTypeScript, type Source } from '../../syntax/source.js';

/** How many parts are analysed, and how many of those are offered. */
const MAX_PLANS = 60;
const MAX_OFFERS = 5;
const MAX_LEADERS = 4;
/** A part is half the limit long, within these bounds. */
const PART_LINES = { least: 4, most: 6 };

interface Offer {
  readonly merger: Merger;
  readonly candidate: Candidate;
  readonly score: number;
}

/** The copies with each of several in the lead: that in the host, the best commented, one with the commonest name. */
function rotations(copies: Each<Copy>, host: Source | undefined): Each<Copy>[] {
  const inHost = ({ source }: Copy): number => Number(source === host);
  const comments = ({ source, range }: Copy): number => commentsIn(source, range).length;
  const names = copies.length <= MAX_LEADERS ? copies.map(wholeName) : [];
  const namesakes = (copy: Copy): number => names.filter((name) => name === wholeName(copy)).length;
  const leaders = copies
    .toSorted((a, b) => inHost(b) - inHost(a) || comments(b) - comments(a) || namesakes(b) - namesakes(a))
    .slice(0, MAX_LEADERS);
  return leaders.map((leader) => [leader, ...copies.filter((copy) => copy !== leader)]);
}

function byScore(a: Offer, b: Offer): number {
  return b.score - a.score;
}

/** Lists the ways to merge one set of copies, and remembers why the most promising one failed. */
export class Search {
  private cause: Refusal | undefined;
  private learnt: Findings = {};
  private host: Source | undefined;

  constructor(
    private readonly copies: Each<Copy>,
    private readonly target: Target,
    private readonly project: Project,
    private readonly snapshot: Snapshot,
    /** Shared by the searches for one finding. */
    private readonly planned: Merger[],
  ) {}

  get refusal(): Refusal {
    return withSteps(this.cause ?? refuse('too-little-shared'), this.target.finding, this.learnt);
  }

  *candidates(): Generator<Candidate> {
    const { copies, project, snapshot } = this;
    const placements = placementsFor(copies, project);
    if (typeof placements === 'string') return void (this.cause = refuse(placements));
    this.host = placements[0]?.module?.host;
    if (!agree(copies, ({ source }) => source)) yield* this.moves();
    const half = Math.round(snapshot.thresholds.duplicate_code.lines / 2);
    const minimumLines = Math.max(PART_LINES.least, Math.min(PART_LINES.most, half));
    const parts = placements.slice(0, 1).flatMap((placement) => partsIn(copies, placement, minimumLines));
    const [longest] = parts;
    if (longest) this.learnt = { shared: longest.map(({ source, range }) => spanOf(source, range)) };
    else if (runInStep(copies, minimumLines)) this.cause = refuse('differing-effects');
    let count = 0;
    for (const offer of this.bestFirst(parts.slice(0, MAX_PLANS))) {
      const reuses = this.reuses(offer.merger);
      const fresh = [
        ...this.atEveryMatch(offer),
        offer.candidate,
        ...this.withoutKeys(offer.merger),
        ...this.behindWrappers(offer),
      ];
      yield* areSiblings(offer.merger.copies) ? [...fresh, ...reuses] : [...reuses, ...fresh];
      if (++count === MAX_OFFERS) break;
    }
  }

  /** `parts` come longest first, and one is planned only once it could be the best. */
  private *bestFirst(parts: readonly Each<Copy>[]): Generator<Offer> {
    const waiting: Offer[] = [];
    const given: Offer[] = [];
    const next = (): Offer[] => {
      const taken = waiting.splice(0, 1);
      // With a statement left off, a merger is no other way to go about it, unless that made it ready.
      const isOfferedEnough = ({ merger, candidate }: Offer): boolean =>
        qualityOf(candidate).concerns.length > 0 &&
        given.filter((other) => holds(other.merger, merger)).length > 1;
      const fresh = taken.filter((offer) => !isOfferedEnough(offer));
      given.push(...fresh);
      return fresh;
    };
    for (const part of parts) {
      while (waiting[0] && waiting[0].score >= qualityOfTraits(bestTraitsOf(part)).points) yield* next();
      waiting.push(...this.offersFor(part).slice(0, 1));
      waiting.sort(byScore);
    }
    while (waiting.length > 0) yield* next();
  }

  private candidateOf(
    copies: Each<Copy>,
    merge: (snapshot: Snapshot, names: readonly string[]) => Merged | Refusal,
    rest: Pick<Candidate, 'risk' | 'features' | 'slots'>,
  ): Candidate {
    const { source } = this.target;
    const render: Candidate['render'] = (names, { checkTypes }) => {
      const trusted = checkTypes ? undefined : merge(trusting(this.snapshot), names);
      const isDescribed = this.snapshot.takesOnlyReady && qualityOf(candidate).concerns.length > 0;
      const isDoubted = trusted && !isRefusal(trusted) && trusted.isGuess && !isDescribed;
      const merged = trusted && !isDoubted ? trusted : merge(this.snapshot, names);
      if (isRefusal(merged))
        return withSteps(merged, this.target.finding, { ...this.learnt, name: names[0] });
      const own = merged.changes.find(({ path }) => path === source.path);
      return {
        kind: 'rendering',
        edits: own ? [{ range: [0, source.text.length], text: own.text }] : [],
        otherFiles: merged.changes.filter((change) => change !== own),
        sharedMethod: merged.name,
        traits: { ...merged.traits, ...sharingTraits(merged, copies, this.project) },
      };
    };
    const candidate: Candidate = {
      ...rest,
      kind: 'candidate',
      pattern: 'extract_method',
      ranges: [this.rangeOf(copies)],
      render,
    };
    return candidate;
  }

  private rangeOf(copies: Each<Copy>): Range {
    return copies.find(({ source }) => source.path === this.target.source.path)?.range ?? this.target.range;
  }

  /** For a merger that adds no function. */
  private keepingOne(
    copies: Each<Copy>,
    merge: (snapshot: Snapshot) => Merged | undefined,
    traits: TraitCounts = {},
  ): Candidate {
    const risk = agree(copies, ({ source }) => source) ? 'low' : 'medium';
    const features = { lines: 0, complexity: 0, parts: [], traits };
    return this.candidateOf(copies, (snapshot) => merge(snapshot) ?? this.cause ?? refuse('no-common-type'), {
      risk,
      features,
      slots: [],
    });
  }

  private moves(): Candidate[] {
    const { copies, project } = this;
    const ways = rotations(copies, this.host).map((rotated) => moveTwins(rotated, project, this.snapshot));
    // With no new module, a fix changes fewer files.
    const best = (index: number): Merged[] =>
      ways
        .flatMap((moves) => moves.at(index) ?? [])
        .sort((a, b) => a.changes.length - b.changes.length)
        .slice(0, 1);
    return [...new Set([...best(0), ...best(-1)])].map((move) =>
      this.keepingOne(copies, (snapshot) =>
        isRefusal(typeChecked([...move.changes], project, snapshot)) ? undefined : move,
      ),
    );
  }

  private reuses({ copies, parameters }: Merger): Candidate[] {
    const mergers =
      parameters.size === 0
        ? rotations(copies, this.host).flatMap((rotated) => this.mergersFor(rotated).slice(0, 1))
        : [];
    return mergers
      .filter((merger) => canReuseFirst(merger, this.project))
      .map((merger) => {
        const merge = (snapshot: Snapshot): Merged | undefined => reuseFirst(merger, this.project, snapshot);
        const candidate = this.keepingOne(merger.copies, merge, { 'misleading-reuse': areSiblings(copies) });
        return merger.placement.sharesFile ? { ...candidate, risk: riskOf(merger.regions[0]) } : candidate;
      });
  }

  /** The same merger with the other places in its files that have the same code, short as they may be. */
  private atEveryMatch({ merger, candidate }: Offer): Candidate[] {
    const isAsPlain = (wider: Merger): boolean =>
      wider.parameters.size === merger.parameters.size &&
      wider.placement.homes[0].kind === merger.placement.homes[0].kind;
    const matches = furtherMatches(merger.copies).filter(
      ({ source, range }) => !hazardAround({ path: source.path, range }, this.snapshot),
    );
    const widest = matches.reduce(
      (known, match) => this.mergersFor([...known.copies, match]).find(isAsPlain) ?? known,
      merger,
    );
    const offer = widest === merger ? undefined : this.offerOf(widest);
    return offer && qualityOf(offer.candidate).concerns.length <= qualityOf(candidate).concerns.length
      ? [offer.candidate]
      : [];
  }

  /** The copies may turn out unable to go and leave their name to the helper. */
  private behindWrappers({ merger, candidate: { slots } }: Offer): Candidate[] {
    const offer = isInherited(slots[0]?.suggested ?? '', merger) && this.offerOf(merger, false);
    return offer ? [offer.candidate] : [];
  }

  /** A property that no one type of key can name may still be read by a callback. */
  private withoutKeys({ copies, placement, parameters }: Merger): Candidate[] {
    const hasKeys = [...parameters.keys()].some(({ kind }) => kind === 'key');
    const matcher =
      hasKeys && isTypeScript(copies[0].source) && unify(copies, { ...placement, defersKeys: true });
    const merger = matcher && planMerger(copies, placement, matcher);
    const offer = merger && !isRefusal(merger) && this.offerOf(merger);
    return offer ? [offer.candidate] : [];
  }

  private offersFor(part: Each<Copy>): Offer[] {
    for (const copies of rotations(part, this.host)) {
      const outcomes = this.plansFor(copies);
      const mergers = outcomes.filter((outcome): outcome is Merger => !isRefusal(outcome));
      if (mergers.length > 0) return mergers.flatMap((merger) => this.offerOf(merger) ?? []).sort(byScore);
      const refusal = outcomes.find(isRefusal);
      this.cause ??= refusal;
      // Only these depend on which copy the helper is written from.
      if (refusal?.reason !== 'differing-flow' && refusal?.reason !== 'differing-directives') break;
    }
    return [];
  }

  private offerOf(planned: Merger, mayInherit = true): Offer | undefined {
    const { project, snapshot } = this;
    const merger = { ...planned, isComponent: canBeComponent(planned, snapshot) };
    const { copies, placement, regions, parameters } = merger;
    if (!isWorthOffering(merger, this.copies, snapshot.thresholds))
      return void (this.cause ??= refuse(parameters.size > 1 ? 'too-many-differences' : 'too-little-shared'));
    const chosen = helperName(merger, project, snapshot, mayInherit);
    if (!chosen) return void (this.cause ??= refuseExtraction('no-honest-name'));
    const candidate = this.candidateOf(
      copies,
      (now, [name = chosen.name]) => assemble(merger, name, project, now),
      {
        risk: placement.sharesFile ? riskOf(regions[0]) : 'medium',
        features: featuresOf(merger, chosen.name, {
          clone: this.copies,
          longer: this.planned,
          thresholds: snapshot.thresholds,
          project,
        }),
        slots: [
          {
            kind: 'function',
            suggested: chosen.name,
            confidence: chosen.quality,
            range: this.rangeOf(copies),
          },
        ],
      },
    );
    this.planned.push(merger);
    return { merger, candidate, score: scoreOf(qualityOf(candidate)) };
  }

  private mergersFor(copies: Each<Copy>): Merger[] {
    return this.plansFor(copies).filter((outcome): outcome is Merger => !isRefusal(outcome));
  }

  /** One for each place where the helper could stand. */
  private plansFor(copies: Each<Copy>): (Merger | Refusal)[] {
    const placements = placementsFor(copies, this.project);
    if (typeof placements === 'string') return [refuse(placements)];
    return placements.map((placement) => {
      const matcher = unify(copies, placement);
      if (!matcher) return refuse('differing-effects');
      this.learnt = {
        differences: gatherHoles(matcher.differences, copies, matcher.bindings).map(describeHole),
        ...this.learnt,
      };
      return planMerger(copies, placement, matcher);
    });
  }
}
