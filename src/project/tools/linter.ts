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

/** Linters call fixes safe that do change behaviour. Those of these rules keep it, under any plugin's name. */
const SAFE_FIXES = new Set(
  `array-type arrow-body-style consistent-generic-constructors consistent-indexed-object-style
  consistent-type-definitions consistent-type-imports consistent-type-specifier-style curly first imports
  newline-after-import no-duplicates no-else-return no-extra-boolean-cast no-import-type-side-effects
  no-inferrable-types no-lonely-if no-undef-init no-unneeded-ternary no-useless-rename no-useless-return
  object-shorthand one-var order prefer-const return-await sort-imports sort-interfaces sort-named-imports
  sort-object-types sort-union-types yoda
  noExtraBooleanCast noInferrableTypes noUselessContinue noUselessElse noUselessLoneBlockStatements noUselessRename
  noUselessUndefinedInitialization noYodaExpression useCollapsedElseIf useCollapsedIf useConsistentArrowReturn
  useConsistentObjectDefinitions useConst`.split(/\s+/),
);

export function hasSafeFix(rule: string): boolean {
  return SAFE_FIXES.has(rule.slice(rule.lastIndexOf('/') + 1));
}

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
  /** For a linter that does not tell its fixes: the file with all that it calls safe. */
  fixFile?(path: string, revision: ProjectState): string | undefined;
}
