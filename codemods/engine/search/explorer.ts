import type { Range } from '../../syntax/ast.js';
import type { Blocked, Candidate, Refactoring } from '../candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../contract.js';
import { passesTypeCheck } from '../extraction/index.js';
import { SHARE } from '../naming/confidence.js';
import { qualityOf, scoreOf } from '../quality.js';
import { refuse } from '../region/refusals.js';
import { leavesCopy } from './copies.js';
import { advance, rangeAfter, type Revision } from './revision.js';
import { takesGlobalName } from '../top-level.js';

export interface Listed {
  readonly candidate: Candidate;
  readonly refactoring: Refactoring;
  readonly revision: Revision;
  /** Stays the same when the code moves. */
  readonly key: string;
}

export interface Listing {
  readonly listed: readonly Listed[];
  readonly blocked: readonly Blocked[];
}

/** Listing a long function, and a failed type check, are the dearest things that a search does. */
const MOST_LINES_LISTED = 12_000;
const MOST_TYPE_FAILURES = 6;
/** Each step parses the file. */
const MOST_CHARACTERS_PARSED = 4_000_000;
const FEWEST_STEPS = 24;

function isSame(a: Range, b: Range): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** Whether the ranges hold most of `range`. */
function coverMost(ranges: readonly Range[], [start, end]: Range): boolean {
  const shared = ranges.map(([from, to]) => Math.max(0, Math.min(to, end) - Math.max(from, start)));
  return shared.reduce((sum, length) => sum + length, 0) >= SHARE.most * (end - start);
}

function withoutSuperseded(listed: readonly Listed[]): Listed[] {
  const better = listed.map(({ candidate }) => candidate).filter(({ supersedes }) => supersedes);
  const isSuperseded = ({ features, ranges }: Candidate): boolean =>
    better.some(
      (other) =>
        other.supersedes &&
        features.traits[other.supersedes] &&
        coverMost(other.ranges, ranges[0]) &&
        coverMost(ranges, other.ranges[0]),
    );
  return listed.filter(({ candidate }) => !isSuperseded(candidate));
}

function namesOf({ slots }: Candidate): string[] {
  return slots.map(({ suggested }) => suggested);
}

/** Lists candidates and takes them, each at most once, within a budget for one smell. */
export class Explorer {
  /** What turned out not to work when it was rendered, by key. */
  readonly failures = new Map<string, { readonly listed: Listed; readonly refusal: Refusal | undefined }>();
  private readonly listings = new WeakMap<Revision, Map<Refactoring, Listing>>();
  private readonly outcomes = [
    new WeakMap<Revision, Map<Listed, Revision>>(),
    new WeakMap<Revision, Map<Listed, Revision>>(),
  ];
  private readonly spent = { lines: 0, characters: 0, steps: 0, typeFailures: 0 };

  constructor(
    private readonly refactorings: readonly Refactoring[],
    readonly snapshot: Snapshot,
  ) {}

  /** With `inPlace`, it may leave out the candidates that add a function. */
  list(revision: Revision, inPlace = false): Listing {
    if (!this.listings.has(revision)) {
      if (this.spent.lines > MOST_LINES_LISTED) return { listed: [], blocked: [] };
      this.spent.lines += revision.source.text.slice(...revision.range).split('\n').length;
    }
    const known = this.listings.get(revision) ?? new Map<Refactoring, Listing>();
    this.listings.set(revision, known);
    const parts = this.refactorings
      .filter(({ addsFunction }) => !(inPlace && addsFunction))
      .map((refactoring) => {
        const listing = known.get(refactoring) ?? this.listingOf(refactoring, revision);
        known.set(refactoring, listing);
        return listing;
      });
    return {
      listed: withoutSuperseded(parts.flatMap(({ listed }) => listed)),
      blocked: parts.flatMap(({ blocked }) => blocked),
    };
  }

  /** Takes a candidate that was listed on this revision or an earlier one. Undefined if it does not work there. */
  take(revision: Revision, listed: Listed, checkTypes: boolean): Revision | undefined {
    const byRevision = this.outcomes[Number(checkTypes)];
    const known = byRevision?.get(revision) ?? new Map<Listed, Revision>();
    byRevision?.set(revision, known);
    const outcome = known.get(listed) ?? this.render(revision, listed, checkTypes);
    if (outcome && !isRefusal(outcome)) return known.set(listed, outcome) && outcome;
    this.failures.set(listed.key, { listed, refusal: outcome });
    this.spent.typeFailures += Number(checkTypes && outcome !== undefined);
    return undefined;
  }

  get isSpent(): boolean {
    const { characters, steps, typeFailures } = this.spent;
    return (
      typeFailures >= MOST_TYPE_FAILURES || (steps > FEWEST_STEPS && characters > MOST_CHARACTERS_PARSED)
    );
  }

  private listingOf(refactoring: Refactoring, revision: Revision): Listing {
    const [listed, blocked]: [Listed[], Blocked[]] = [[], []];
    for (const each of refactoring.candidates(revision, this.snapshot)) {
      if (each.kind === 'blocked') blocked.push(each);
      else listed.push({ candidate: each, refactoring, revision, key: keyOf(each, revision) });
    }
    return { listed, blocked };
  }

  private render(revision: Revision, listed: Listed, checkTypes: boolean): Revision | Refusal | undefined {
    const candidate = this.renewed(revision, listed);
    if (!candidate) return undefined;
    const rendering = candidate.render(namesOf(candidate), { checkTypes, after: revision.made });
    if (isRefusal(rendering)) return rendering;
    this.spent.steps++;
    this.spent.characters += revision.source.text.length;
    const traits = { ...rendering.traits, 'copy-left': leavesCopy(candidate, revision, this.snapshot) };
    const next = advance(revision, candidate, { ...rendering, traits });
    if (next && takesGlobalName(revision.source, next.source, this.snapshot)) return refuse('global-name');
    const { types } = this.snapshot;
    return next && checkTypes && types && !passesTypeCheck(types, next.source)
      ? (rendering.ifIllTyped ?? refuse('type-error'))
      : next;
  }

  /** Its safety is proved anew on the text as it stands. */
  private renewed(
    revision: Revision,
    { candidate, refactoring, revision: origin }: Listed,
  ): Candidate | undefined {
    if (origin === revision) return candidate;
    const only = rangeAfter(candidate.ranges[0], revision.steps.slice(origin.steps.length));
    const alike = [...refactoring.candidates({ ...revision, only }, this.snapshot)]
      .filter((each) => each.kind === 'candidate')
      .filter(({ pattern, ranges }) => pattern === candidate.pattern && isSame(ranges[0], only));
    const distance = (other: Candidate): number =>
      Math.abs(scoreOf(qualityOf(other)) - scoreOf(qualityOf(candidate)));
    const named = alike.filter((other) => namesOf(other).join() === namesOf(candidate).join());
    return (named.length > 0 ? named : alike).toSorted((a, b) => distance(a) - distance(b))[0];
  }
}

function keyOf({ pattern, ranges, features }: Candidate, { source }: Revision): string {
  const text = source.text.slice(...ranges[0]).replace(/\s+/g, '');
  const variant = [
    features.parts.map(({ inputs }) => inputs),
    features.complexity,
    features.shortens?.operators,
  ];
  return `${pattern} ${variant.join(' ')} ${text}`;
}
