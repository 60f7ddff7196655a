import { DECLINE } from '../../codemods/refactorings/decline.js';
import { commitOnTop, type PlannedCommit } from '../project/workspace/commit.js';
import { CommitStyle } from '../project/workspace/commit-style.js';
import { GitError, headCommit } from '../project/workspace/git.js';
import type { Transaction } from '../project/journal/transaction.js';
import { writeOutputDir } from '../project/workspace/output-dir.js';
import { changedFilesIfKnown } from '../project/workspace/watch.js';
import type { Job } from './job.js';
import { pathsChanged, patternOf, type Change } from './plan/change.js';
import { writesOf, type Stage } from './stage.js';
import { namesOf } from './results/entries.js';
import { sentence, someOf } from './words.js';

const EVIDENCE = {
  tested: 'The tests pass, and ran the changed lines.',
  untested: 'The tests pass, but did not run all the changed lines.',
  unknown: 'The tests pass; it is not known whether they ran the changed lines.',
  static: 'No tests were run.',
};

function commitOf(job: Job, change: Change, style: CommitStyle): PlannedCommit {
  const { type, subject, description, span } = change.smell.finding;
  const names = namesOf(change);
  const isDeclined = patternOf(change) === DECLINE;
  const title = isDeclined
    ? `Leave ${subject} as it is`
    : {
        long_method: `Split ${subject}`,
        complex_conditional: `Simplify the conditions in ${subject}`,
        duplicate_code: `Merge the copies of ${names[0] ?? subject}`,
        magic_string: `Name a repeated string in ${span.path}`,
      }[type];
  const remedy = `apply ${patternOf(change).replaceAll('_', ' ')}${names.length > 0 ? `: ${names.join(', ')}` : ''}`;
  const body = [
    `${sentence(`in ${span.path}, ${description}`)} ${sentence(remedy)}`,
    EVIDENCE[job.proofs.get(change)?.evidence ?? 'static'],
  ];
  const files = change.edits.map(({ path, after = '' }) => job.originals.toWrite(path, after));
  return { message: style.message(title, body, span.path), files };
}

/** `head` is the commit that the run began on. Failing to commit loses nothing: the changes stay in the tree. */
function commitEach(job: Job, transaction: Transaction, head: string | undefined): void {
  const { root, repository } = job.run;
  if (!repository || !head) return;
  try {
    if (headCommit(root) !== head) throw new GitError('HEAD moved during the run');
    const style = new CommitStyle(root, repository.topLevel);
    job.commits = commitOnTop(
      root,
      repository,
      head,
      job.kept.map((change) => commitOf(job, change, style)),
    );
    transaction.recordCommits(job.commits);
  } catch (error) {
    // The changes are kept by now, so nothing that goes wrong here may roll them back.
    if (job.commits.length > 0) return;
    job.commitFailure = (error as Error).message.replace(/\s+/g, ' ');
  }
}

/** The tests saw the working tree, which is more than a commit holds. */
function warnOfUncommittedWork(job: Job): void {
  const { root, repository, options, warn } = job.run;
  if (!repository || job.tests.runs === 0) return;
  const ours = new Set(pathsChanged(job.kept));
  const others = [...changedFilesIfKnown(root, repository)].filter(
    ([path, { unstaged }]) => (unstaged || options.commit) && !ours.has(path),
  );
  if (others.length === 0) return;
  warn(
    `The tests ran on the working tree, which may differ from a commit: it has other changes in ${someOf(others.map(([path]) => path))}.`,
  );
}

function warnOfWeakCoverage({ coverage, run }: Job): void {
  for (const [path, file] of coverage) {
    const isProven = file.kind === 'measured' && file.loaded;
    if (run.options.outputDir && !isProven)
      run.warn(`Nothing shows that the tests ran the working copy of ${path}.`);
  }
}

/** Git would reject the whole patch for one file in UTF-16. */
function patchOf({ originals, finalSnapshot, planner, run }: Job): string {
  const edits = finalSnapshot.editsSince(planner.start);
  const wide = edits.map(({ path }) => path).filter((path) => originals.isUtf16(path));
  if (wide.length > 0)
    run.warn(`A patch cannot carry UTF-16, so copy ${someOf(wide)} from the output folder.`);
  return originals.patch(
    edits.filter(({ path }) => !wide.includes(path)),
    run.repository?.prefix,
  );
}

/** Leaves the kept changes where they were asked for, and closes the journal. */
export function deliver(job: Job, stage: Stage, transaction: Transaction, head: string | undefined): void {
  const { options, repository } = job.run;
  if (job.kept.length + job.planned.length > 0) stage.show(job.kept);
  if (job.kept.length > 0) {
    warnOfWeakCoverage(job);
    warnOfUncommittedWork(job);
    if (options.outputDir)
      writeOutputDir(
        options.root,
        options.outputDir,
        writesOf(job.kept, job.originals),
        patchOf(job),
        repository?.prefix,
      );
  }
  transaction.finish(job.kept.length > 0 ? options.outputDir : undefined);
  if (options.commit && job.kept.length > 0) commitEach(job, transaction, head);
}
