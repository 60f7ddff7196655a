import type { Node, Range } from '../../syntax/ast.js';
import type { Snapshot, NewName, Risk } from '../../engine/contract.js';
import type { Edit } from '../../syntax/edit/edits.js';
import type { Printer } from './condition/render.js';
import type { Obstacle } from './refusals.js';

/** Mildest first. A fix of several steps is called after the last of these that it holds. */
export const PATTERNS = [
  'conditional_expression',
  'flatten_else',
  'merge_conditions',
  'split_condition',
  'name_condition',
  'guard_clauses',
  'extract_predicate',
  'extract_method',
] as const;
export type Pattern = (typeof PATTERNS)[number];

/** The file as the steps so far have left it. */
export interface Draft extends Printer {
  readonly context: Snapshot;
  readonly isTypeChecked: boolean;
}

export interface Rewrite {
  readonly edits: readonly Edit[];
  /** What came to light only while writing it: a clumsy negation, a weak name, many parameters. */
  readonly surcharge?: number;
  readonly names?: readonly NewName[];
  readonly guards?: number;
  readonly risk?: Risk;
  /** How many more simple statements the file has afterwards. Any other count means that two lines ran together. */
  readonly addedStatements?: number;
  /** Sound as JavaScript, but the compiler may no longer see why the types hold. */
  readonly mayBreakTypes?: boolean;
  /** No cause for doubt is known, but a compiler should be asked where there is one. */
  readonly hasNewSignature?: boolean;
}

/** What a step is expected to achieve, so that the search can rank it before paying to write it. */
export type Relief =
  { readonly range: Range; readonly levels: number } | { readonly test: Node; readonly operators: number };

export interface Step {
  readonly pattern: Pattern;
  /** How much it asks of a reviewer. Merging two ifs is 1. */
  readonly cost: number;
  readonly relief: Relief;
  /** Gives another step when a closer look has only raised the cost. */
  write(): Rewrite | Step | Obstacle;
}
