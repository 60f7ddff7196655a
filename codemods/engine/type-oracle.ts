import type { Range } from '../syntax/range.js';
import type { FileChange } from '../syntax/edit/edits.js';

/** A type that the file does not import yet. */
export interface TypeImport {
  readonly name: string;
  readonly from: string;
}

export interface WrittenType {
  readonly text: string;
  readonly imports: readonly TypeImport[];
}

export interface TypeQuery {
  /** The file, in the state that the ranges refer to. */
  readonly file: FileChange;
  /** An expression or a declared name. */
  readonly range: Range;
  /** Ask for the variable's declared type, not the one it is narrowed to at `range`. */
  readonly declared?: boolean;
  /** Ask for the type that the expression's surroundings expect of it. */
  readonly expected?: boolean;
}

export interface NewTypeError {
  readonly path: string;
  readonly line: number;
  readonly message: string;
}

/** The project's compiler, as codemods and the runner see it. It reads files through the same `read` as they do. */
export interface TypeOracle {
  /** True for TypeScript, and for JavaScript that the project has the compiler check. */
  checks(path: string): boolean;
  /** The type as it can be written in that file, or undefined when it cannot be. */
  typeAt(query: TypeQuery): WrittenType | undefined;
  /** The errors that the project would have with these changes and does not have now. */
  newErrors(changes: readonly FileChange[]): NewTypeError[];
  /** Whether the types that the file exports, inferred ones included, would stay as they are. */
  keepsExportedTypes(change: FileChange, alongside?: readonly FileChange[]): boolean;
}
