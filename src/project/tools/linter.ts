import type { Edit } from '../../../codemods/syntax/edit/edits.js';
import type { ProjectState } from '../snapshot/project-state.js';

export interface LintError {
  readonly path: string;
  /** As its linter names it, or one of the two below. */
  readonly rule: string;
  /** 0 for the file as a whole. */
  readonly line: number;
  readonly message: string;
  /** The linter's own fix, where that keeps behaviour. */
  readonly fix?: Edit;
}

export const PARSER = 'parser';
/** A comment that switches off a rule which has nothing to report there. */
export const UNUSED_SUPPRESSION = 'unused-suppression';

/** The rules that are switched on for a file, with their options. */
export type Rules = ReadonlyMap<string, readonly unknown[]>;

/** One linter under one config. Paths are from the project's root. Any method may throw if the config is bad. */
export interface Linter {
  readonly name: string;
  /** That of its config. */
  readonly folder: string;
  rulesFor(path: string): Rules | Promise<Rules>;
  /** What would fail the project's lint step. `only` says that no other rules are of interest. */
  lint(
    paths: readonly string[],
    revision: ProjectState,
    only?: ReadonlySet<string>,
  ): LintError[] | Promise<LintError[]>;
  /** For a linter that does not tell its fixes: the file with all the safe ones made. */
  fixFile?(path: string, revision: ProjectState): string | undefined;
}
