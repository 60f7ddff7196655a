import type { Forest } from '../../../codemods/smells/clones/forest.js';
import type { Fingerprint } from '../../../codemods/smells/clones/index.js';
import type { Linker, Pair } from '../../../codemods/smells/clones/pairs.js';

/**
 * The comparisons that the last clone search made between one file and those before it. Units are counted from
 * the start of their own file, and files are known by identity, which the cache's serialisation keeps.
 */
export interface Trace {
  readonly partners: readonly Fingerprint[];
  /** For each comparison: the partner, the unit there, the unit here, and the outcome. */
  readonly calls: Int32Array;
  readonly pairs: readonly Pair[];
}

const CALL = 4;
/** An outcome from `firstPair` up also says which pair the comparison found. */
const Outcome = { unlike: 0, alike: 1, firstPair: 2 } as const;
const NO_TRACE: Trace = { partners: [], calls: new Int32Array(), pairs: [] };

/** Only ever a shortcut: a search gives the same clones whatever is in here. */
export const traces = new WeakMap<Fingerprint, Trace>();

function shifted(pair: Pair, left: number, right: number): Pair {
  return {
    ...pair,
    left: { first: pair.left.first + left, last: pair.left.last + left },
    right: { first: pair.right.first + right, last: pair.right.last + right },
  };
}

/**
 * Answers a comparison from the trace for as long as the search asks what it asked last time. That is exact, since
 * an answer depends only on the two files and on the earlier comparisons between them.
 */
export class Replay implements Linker {
  readonly pairs: Pair[] = [];
  private readonly indexes: Map<Fingerprint, number>;
  private file = -1;
  private old = NO_TRACE;
  /** Where each of the old partners stands in this forest; -1 for one that has changed or gone. */
  private oldPartners: number[] = [];
  private cursor = 0;
  private compared = false;
  private calls: number[] = [];
  private filePairs: Pair[] = [];

  constructor(
    private readonly search: Linker,
    private readonly forest: Forest,
  ) {
    this.indexes = new Map(forest.files.map((file, index) => [file, index]));
  }

  link(left: number, right: number): boolean {
    if (this.forest.fileIndex(right) !== this.file) this.begin(this.forest.fileIndex(right));
    const partner = this.forest.fileIndex(left);
    const [leftStart, rightStart] = [this.startOf(partner), this.startOf(this.file)];
    const outcome = this.recall(partner, left - leftStart, right - rightStart) ?? this.compare(left, right);
    const pair = outcome >= Outcome.firstPair ? this.filePairs.at(-1) : undefined;
    if (pair) this.pairs.push(shifted(pair, leftStart, rightStart));
    this.calls.push(partner, left - leftStart, right - rightStart, outcome);
    return outcome !== Outcome.unlike;
  }

  /** Keeps the trace of the current file, if anything had to be compared afresh. */
  end(): void {
    const { files } = this.forest;
    const file = files[this.file];
    if (!file || !this.compared) return;
    const calls = Int32Array.from(this.calls);
    const places = new Map<number, number>();
    for (let at = 0; at < calls.length; at += CALL) {
      const partner = calls[at] ?? 0;
      if (!places.has(partner)) places.set(partner, places.size);
      calls[at] = places.get(partner) ?? 0;
    }
    const partners = [...places.keys()].flatMap((index) => files[index] ?? []);
    traces.set(file, { partners, calls, pairs: this.filePairs });
  }

  private startOf(file: number): number {
    return this.forest.fileStarts[file] ?? 0;
  }

  private begin(index: number): void {
    this.end();
    const file = this.forest.files[index];
    this.old = (file && traces.get(file)) ?? NO_TRACE;
    this.oldPartners = this.old.partners.map((partner) => this.indexes.get(partner) ?? -1);
    [this.file, this.cursor, this.compared, this.calls, this.filePairs] = [index, 0, false, [], []];
  }

  private partnerAt(position: number): number | undefined {
    return this.oldPartners[this.old.calls[position] ?? -1];
  }

  private recall(partner: number, left: number, right: number): number | undefined {
    const { calls, pairs } = this.old;
    while (this.partnerAt(this.cursor) === -1) this.cursor += CALL;
    const at = this.cursor;
    if (this.partnerAt(at) !== partner || calls[at + 1] !== left || calls[at + 2] !== right) {
      if (this.oldPartners.includes(partner)) this.catchUp();
      return undefined;
    }
    this.cursor += CALL;
    const outcome = calls[at + 3] ?? Outcome.unlike;
    const pair = outcome >= Outcome.firstPair ? pairs[outcome - Outcome.firstPair] : undefined;
    return pair ? this.found(pair) : outcome;
  }

  /** The search has left the trace, so it must really make the comparisons that it was spared. */
  private catchUp(): void {
    const { calls } = this.old;
    for (let at = 0; at < this.cursor; at += CALL) {
      const partner = this.partnerAt(at) ?? -1;
      if (partner < 0) continue;
      this.search.link(
        this.startOf(partner) + (calls[at + 1] ?? 0),
        this.startOf(this.file) + (calls[at + 2] ?? 0),
      );
    }
    [this.old, this.oldPartners] = [NO_TRACE, []];
  }

  private compare(left: number, right: number): number {
    const { search, forest } = this;
    const known = search.pairs.length;
    const alike = search.link(left, right);
    const pair = search.pairs[known];
    this.compared = true;
    if (!pair) return alike ? Outcome.alike : Outcome.unlike;
    return this.found(shifted(pair, -this.startOf(forest.fileIndex(left)), -this.startOf(this.file)));
  }

  private found(pair: Pair): number {
    return Outcome.firstPair + this.filePairs.push(pair) - 1;
  }
}
