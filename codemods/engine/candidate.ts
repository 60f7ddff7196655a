import type { Finding, SmellType } from '../smells/finding.js';
import type { FunctionNode, Range, TSESTree } from '../syntax/ast.js';
import type { Edit, FileChange } from '../syntax/edit/edits.js';
import type { Source } from '../syntax/source.js';
import type { NewName, Refusal, Snapshot } from './contract.js';
import type { Risk } from './risk.js';
import type { Trait, TraitCounts } from './weights.js';

/** The code that holds a smell, as the steps so far have left it. Its tree has parent links. */
export interface Target {
  /** As it was found; its ranges do not follow the steps. */
  readonly finding: Finding;
  readonly source: Source;
  /** The long function, or the innermost function around the smell. */
  readonly holder: FunctionNode | TSESTree.Program;
  /** The part of the holder that is to be improved: all of a long function, or what has become of a nest. */
  readonly range: Range;
  /** The functions that earlier steps of this fix have added. */
  readonly made: readonly string[];
  /** Set when only the candidate whose first range is this one is wanted. Listing others too is merely slower. */
  readonly only?: Range;
}

/** A function that a candidate adds. */
export interface Part {
  readonly lines: number;
  readonly complexity: number;
  readonly inputs: number;
  readonly outputs: number;
}

/** Facts, not judgements: `quality` weighs them. */
export interface Features {
  /** What the holder loses, net of the code that takes its place. */
  readonly lines: number;
  readonly complexity: number;
  /** For a rewrite in place: the blocks in this range rise by so many levels. */
  readonly unnests?: { readonly range: Range; readonly levels: number };
  /** The test in this range is left with so many boolean operators. */
  readonly shortens?: { readonly range: Range; readonly operators: number };
  /** It gains nothing by itself, and is taken only where it opens the way for a step that does. */
  readonly prepares?: boolean;
  readonly parts: readonly Part[];
  /** How often, or how far from 0 to 1, each holds. */
  readonly traits: TraitCounts;
}

/** A name that a candidate needs. */
export interface NameSlot {
  readonly kind: 'function' | 'variable';
  /** Free in the file, and spelled as the file spells names. */
  readonly suggested: string;
  /** From 0, a placeholder, to 1, the author's own words. */
  readonly confidence: number;
  /** The code that it names. */
  readonly range: Range;
}

export interface Rendering {
  readonly kind: 'rendering';
  /** On the target's source. */
  readonly edits: readonly Edit[];
  readonly otherFiles?: readonly FileChange[];
  /** What came to light only in writing it. */
  readonly traits?: TraitCounts;
  /** How many more simple statements the file has afterwards. Any other count means that two lines ran together. */
  readonly addedStatements?: number;
  readonly guardClauses?: number;
  /** What to say if the compiler rejects it, where that is not about a new function. */
  readonly ifIllTyped?: Refusal;
  /** The function that the copies of a clone now call. */
  readonly sharedMethod?: string;
  /** Names that it had to make up beside its slots. */
  readonly newNames?: readonly NewName[];
}

export interface RenderOptions {
  /** Where types can be written in several ways, ask the compiler which it accepts. Slow, so for a second try. */
  readonly checkTypes: boolean;
  /** The functions that earlier steps added, which new ones should follow in the file. */
  readonly after: readonly string[];
}

/** One safe change to a target. */
export interface Candidate {
  readonly kind: 'candidate';
  /** As the JSON's `pattern`: for example "extract_method" or "guard_clauses". */
  readonly pattern: string;
  /** What it replaces or removes, the main range first. Candidates that are taken together do not overlap. */
  readonly ranges: readonly [Range, ...Range[]];
  readonly risk: Risk;
  readonly features: Features;
  readonly slots: readonly NameSlot[];
  /** Alike code beside it, which reads oddly if it stays behind. */
  readonly twins?: readonly Range[];
  /** Candidates with this trait are not offered for much the same code. */
  readonly supersedes?: Trait;
  /** `names` holds one for each slot. Only winners are rendered, so this is where types are asked for. */
  render(names: readonly string[], options: RenderOptions): Rendering | Refusal;
}

/** Whether it makes a component or a custom hook. */
export function isOfReact({ pattern }: Candidate): boolean {
  return pattern === 'extract_component' || pattern === 'extract_hook';
}

export function withTraits(candidate: Candidate, traits: TraitCounts): Candidate {
  const { features } = candidate;
  return { ...candidate, features: { ...features, traits: { ...features.traits, ...traits } } };
}

/** Code that would have helped, and why it cannot be changed. */
export interface Blocked {
  readonly kind: 'blocked';
  readonly range: Range;
  readonly refusal: Refusal;
}

export interface Refactoring {
  readonly smells: readonly SmellType[];
  /** Says that each of its candidates does, so that a search for a rewrite in place need not list them. */
  readonly addsFunction?: true;
  /** Calls no compiler and scores nothing. */
  candidates(target: Target, snapshot: Snapshot): Iterable<Candidate | Blocked>;
}
