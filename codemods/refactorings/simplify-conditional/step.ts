import type { Features, NameSlot } from '../../engine/candidate.js';
import type { NewName, Snapshot } from '../../engine/contract.js';
import type { TraitCounts } from '../../engine/weights.js';
import type { Edit } from '../../syntax/edit/edits.js';
import type { Printer } from './condition/render.js';

/** A file, with what is known of its style and its project. */
export interface FileContext extends Printer {
  readonly context: Snapshot;
  readonly isTypeChecked: boolean;
}

/** A change to a conditional where it stands. Writing one is cheap, so it is written as it is listed. */
export interface Rewrite extends Pick<Features, 'unnests' | 'shortens' | 'prepares'> {
  readonly pattern:
    | 'conditional_expression'
    | 'flatten_else'
    | 'merge_conditions'
    | 'split_condition'
    | 'name_condition'
    | 'guard_clauses';
  readonly edits: readonly Edit[];
  /** The points of cognitive complexity that go. */
  readonly complexity?: number;
  readonly traits: TraitCounts;
  readonly slots?: readonly NameSlot[];
  readonly newNames?: readonly NewName[];
  readonly guardClauses?: number;
  readonly addedStatements: number;
  /** Sound as JavaScript, but the compiler may no longer see why the types hold. */
  readonly mayBreakTypes?: boolean;
}
