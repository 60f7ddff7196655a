import { patternList } from '../../project/scan/patterns.js';
import { changedFiles, git, splitNul, type Repository } from '../../project/workspace/git.js';
import { whyNotWritable } from '../../project/workspace/paths.js';
import type { Obstacle } from '../plan/change.js';
import type { OriginalFiles } from '../../project/snapshot/original-files.js';
import type { RunContext } from '../run-context.js';

export const PROTECTED_PATH = 'protected-path';

/** Git does not look at files that it ignores, or that are marked assume-unchanged or skip-worktree, so those may differ too. */
function uncommittedFiles(originals: OriginalFiles, repository: Repository): (path: string) => boolean {
  const { root } = originals;
  const changed = changedFiles(root, repository);
  const entries = splitNul(git(root, ['ls-files', '-v', '-z']));
  const marks = new Map(entries.map((entry) => [entry.slice(2), entry.charAt(0)]));
  return (path) =>
    changed.has(path) || (marks.has(path) ? marks.get(path) !== 'H' : originals.get(path) !== undefined);
}

/** Which files this run may edit. */
export class FileGate {
  private readonly barred = new Map<string, Obstacle>();
  private readonly isProtected: (path: string) => boolean | undefined;
  private readonly isUncommitted: (path: string) => boolean;

  constructor(
    private readonly run: RunContext,
    private readonly originals: OriginalFiles,
    unstaged: ReadonlyMap<string, unknown>,
  ) {
    const { repository, options, settings } = run;
    this.isProtected = patternList(settings.prerequisites.protected_paths);
    for (const path of unstaged.keys()) {
      const remedy = 'Stage the rest of it, or commit first, and run this again.';
      this.bar(path, {
        code: 'partly-staged',
        reason: `${path} is partly staged: it has unstaged changes.`,
        remedy,
      });
    }
    this.isUncommitted = options.commit && repository ? uncommittedFiles(originals, repository) : () => false;
  }

  /** The first reason given stands. */
  bar(path: string, obstacle: Obstacle): void {
    if (!this.barred.has(path)) this.barred.set(path, obstacle);
  }

  obstacleFor(path: string): Obstacle | undefined {
    if (this.isProtected(path)) {
      const remedy = 'Take it out of prerequisites.protected_paths, or refactor it by hand.';
      return { code: PROTECTED_PATH, reason: `${path} is a protected path.`, remedy };
    }
    const fault = whyNotWritable(this.run.root, path) ?? this.whyNotInPatch(path);
    const unwritable = fault ? { code: 'not-writable', reason: `${path} ${fault}.` } : undefined;
    return this.barred.get(path) ?? unwritable ?? this.whyNotCommitted(path);
  }

  /** Bars those that were saved since they were read, and says whether there were any. Only before the first edit. */
  barIfSaved(paths: readonly string[]): boolean {
    const saved = paths.filter((path) => !this.obstacleFor(path) && !this.originals.isStillOnDisk(path));
    for (const path of saved) {
      const reason = `${path} was changed by something else during the run, and is left as it is.`;
      this.bar(path, { code: 'changed-meanwhile', reason, remedy: 'Run this again.' });
      this.run.warn(reason);
    }
    return saved.length > 0;
  }

  private whyNotCommitted(path: string): Obstacle | undefined {
    const reason = `${path} has uncommitted changes, which --commit would take along.`;
    const remedy = 'Commit them first, or leave out --commit.';
    return this.isUncommitted(path) ? { code: 'uncommitted-changes', reason, remedy } : undefined;
  }

  private whyNotInPatch(path: string): string | undefined {
    const isWide = this.run.options.dryRun && this.originals.isUtf16(path);
    return isWide ? 'is saved as UTF-16, which a patch cannot carry; a run with --yes can fix it' : undefined;
  }
}
