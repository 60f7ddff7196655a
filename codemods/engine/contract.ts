import type { Finding, Thresholds } from '../smells/finding.js';
import type { FileChange } from '../syntax/edit/edits.js';
import type { Risk } from './risk.js';
import type { TypeOracle } from './type-oracle.js';
import type { Resolve } from '../syntax/modules/files.js';

export type { FileChange };

/** What the project's linter asks of new code in one file. An absent key means that it has no rule for that. */
export interface Conventions {
  readonly explicitReturnTypes?: boolean;
  readonly maxParameters?: number;
  readonly noParameterReassignment?: boolean;
  /** Nor may a parameter's properties be assigned. */
  readonly noParameterMutation?: boolean;
  readonly noShadowing?: boolean;
  readonly functionStyle?: 'declaration' | 'expression';
  /** `import type { A }` on a line of its own, `import { type A, b }`, or either of the two. */
  readonly typeImports?: 'separate' | 'inline' | 'marked';
  /** `return await` stands only where a `try` or `using` needs it. */
  readonly noNeedlessAwait?: boolean;
}

/** The project with its unwritten edits: everything that a refactoring may know about the world. */
export interface Snapshot {
  readonly thresholds: Thresholds;
  /** The current text of any project file, unwritten changes included, without a byte order mark. */
  read(path: string): string | undefined;
  /** Whether any source file of the project holds this word. A new method must not meet a subclass's. */
  mentions?(word: string): boolean;
  /** The source files of the project that hold this word, tests included. */
  filesWith?(word: string): readonly string[];
  /** Follows aliases and export maps, to files on disk. Ask a `ModuleGraph`, which also finds the planned ones. */
  readonly resolve?: Resolve;
  /** Whether the project lists this package as a dependency, and the file cannot find it installed. */
  readonly isMissing?: (from: string, name: string) => boolean;
  conventions?(path: string): Conventions;
  /** Only rewrites that add no function are wanted. */
  readonly inPlaceOnly?: boolean;
  /** The caller stops at the first fix that is not ready, so neither those nor a refusal need be worked out. */
  readonly readyOnly?: boolean;
  /** The caller only describes a fix that is not ready, so the compiler need not see that one. */
  readonly takesOnlyReady?: boolean;
  /** The caller will replace weak names, so code with no honest name gets a placeholder and is not refused. */
  readonly nameLater?: boolean;
  /** The caller looks for new type errors in a fix, so the engine need not before it offers its first. */
  readonly callerChecksTypes?: boolean;
  /** Absent where no compiler is at hand; types then come from the annotations in the file. */
  readonly types?: TypeOracle;
}

/** A name that a fix introduces. It stood nowhere in the changed files before. */
export interface NewName {
  readonly name: string;
  readonly kind: 'function' | 'variable';
  /** True when the code offered little to name it by. */
  readonly weak: boolean;
  /** The code that it names, as first and last line in the text that the fix was planned on. */
  readonly lines?: readonly [number, number];
}

export interface Concern {
  readonly message: string;
  /** Set when a better name is all that it takes: the name that is weak. */
  readonly name?: string;
}

export interface Fix {
  readonly kind: 'fix';
  /** For example "extract_method" or "guard_clauses". */
  readonly pattern: string;
  readonly risk: Risk;
  readonly changes: readonly FileChange[];
  readonly names: readonly NewName[];
  readonly sharedMethod?: string;
  readonly guardClauses?: number;
  /** What it does, in a line. */
  readonly summary?: string;
  /** What a reviewer would send back. A fix with none is ready. */
  readonly concerns?: readonly Concern[];
}

export interface Refusal<Reason extends string = string> {
  readonly kind: 'refusal';
  /** A stable kebab-case name. */
  readonly reason: Reason;
  readonly message: string;
  /** How to do it by hand, with real line ranges and suggested names. */
  readonly steps: readonly string[];
}

/** Lazily yields the ways to fix a finding, best first, or else one refusal. */
export type Codemod = (finding: Finding, context: Snapshot) => Iterable<Fix | Refusal>;

export function isRefusal(value: object): value is Refusal {
  return 'kind' in value && value.kind === 'refusal';
}

/** Whether a reviewer would merge it as it is. */
export function isReady({ concerns = [] }: Fix): boolean {
  return concerns.length === 0;
}
