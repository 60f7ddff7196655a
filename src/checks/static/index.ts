import type { FileChange } from '../../../codemods/engine/contract.js';
import { newEarlyError } from '../../../codemods/syntax/early-errors.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { ProjectCompiler } from '../../project/compiler/oracle.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { editsBetween, type ProjectState } from '../../project/snapshot/project-state.js';
import type { ProjectLinter } from '../../project/tools/lint.js';
import { mayBeFixed } from '../../project/tools/safe-fixes.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import type { Check, Problem, SyncCheck } from './check.js';
import { damageTo } from '../../../codemods/syntax/sfc/damage.js';
import { newComplaints } from '../../project/tools/sfc-compilers.js';

const SUPPRESSION =
  /(?:es|ox)lint-disable|(?:biome|refactor)-ignore|NOSONAR|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore|node:coverage/g;

function sourceEdits(before: ProjectState, after: ProjectState): FileEdit[] {
  return editsBetween(before, after).filter(({ path }) => isSourcePath(path));
}

function syntaxProblems({ path, before = '', after }: FileEdit): Problem[] {
  if (after === undefined) return [];
  const source = parseSource(path, after);
  // A dialect that could not be read before the change, such as Flow, is left to the project's own checks.
  if (isParseFailure(source))
    return isParseFailure(parseSource(path, before)) ? [] : [{ path, message: source.error }];
  const message = newEarlyError(path, before, after);
  return message ? [{ path, message }] : [];
}

export const PARSES: SyncCheck = {
  stage: 'parse',
  fault: 'it leaves a file that no longer parses',
  run: (before, after) => sourceEdits(before, after).flatMap(syntaxProblems),
};

export const SUPPRESSES_NOTHING: SyncCheck = {
  stage: 'scope',
  fault: 'it adds a suppression comment',
  run(before, after) {
    const found = (text = ''): string[] => text.match(SUPPRESSION) ?? [];
    const gain = (edit: FileEdit): number => found(edit.after).length - found(edit.before).length;
    const edits = sourceEdits(before, after);
    // One that moves to another file with its code is not new.
    if (edits.reduce((sum, edit) => sum + gain(edit), 0) <= 0) return [];
    return edits
      .filter((edit) => gain(edit) > 0)
      .map(({ path, after: text }) => ({ path, message: [...new Set(found(text))].join(', ') }));
  },
};

/** For a refactoring, whoever wrote it. A request or someone's own edit may well change the markup. */
export const SPARES_MARKUP: SyncCheck = {
  stage: 'scope',
  fault: 'it damages a component',
  run: (before, after) =>
    sourceEdits(before, after).flatMap((edit) => {
      const message = damageTo(edit.path, edit.before, edit.after ?? '');
      return message ? [{ path: edit.path, message }] : [];
    }),
};

/** These need nothing but the changed texts, so a lint rule can run them. */
export const SYNC_CHECKS: readonly SyncCheck[] = [SUPPRESSES_NOTHING, PARSES];

function changesOf(before: ProjectState, after: ProjectState): FileChange[] {
  // To the files that import it, a removed module is one that exports nothing.
  return sourceEdits(before, after).map(({ path, after: text = '' }) => ({ path, text }));
}

function typeCheck(compiler: ProjectCompiler): SyncCheck {
  return {
    stage: 'types',
    fault: 'it adds a type error',
    run: (before, after, only) => compiler.typesOf(before.read).newErrors(changesOf(before, after), only),
  };
}

/** For a refactoring that nobody has read: an inferred type can change with no error in the project itself. */
export function exportsCheck(compiler: ProjectCompiler): SyncCheck {
  return {
    stage: 'types',
    fault: 'it changes an exported type',
    run: (before, after, only) =>
      compiler.typesOf(before.read).reshapedExports(changesOf(before, after), only),
  };
}

function frameworkCheck(root: string): SyncCheck {
  return {
    stage: 'parse',
    fault: 'Vue or Svelte objects to it',
    run: (before, after, only) =>
      sourceEdits(before, after).flatMap(({ path, before: old, after: text }) =>
        text !== undefined && (only?.has(path) ?? true)
          ? newComplaints(root, path, old, text).map((message) => ({ path, message }))
          : [],
      ),
  };
}

function lintCheck(linter: ProjectLinter): Check {
  return {
    stage: 'lint',
    fault: 'it adds a lint error',
    async run(before, after, paths) {
      const errors = await linter.addedErrors(before, after, { paths });
      return errors.map((error) => {
        const { path, line, message, rule } = error;
        return { path, line, message, rule, mayBeFixed: mayBeFixed(linter, error) };
      });
    },
  };
}

export interface Tools {
  readonly root: string;
  /** Without one, none of the project's own code is run. */
  readonly linter?: ProjectLinter;
  /** By default the linter's, or a new one. */
  readonly compiler?: ProjectCompiler;
}

/** These load a compiler or a linter, so they are best run once for many changes. */
export function toolChecks({
  root,
  linter,
  compiler = linter?.compiler ?? new ProjectCompiler(root),
}: Tools): Check[] {
  return [frameworkCheck(root), typeCheck(compiler), ...(linter ? [lintCheck(linter)] : [])];
}

/** Every static check, cheapest first. */
export function staticChecks(tools: Tools): Check[] {
  return [...SYNC_CHECKS, ...toolChecks(tools)];
}
