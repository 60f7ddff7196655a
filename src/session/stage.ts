import type { FileWrite, Transaction } from '../project/journal/transaction.js';
import { createWorkingCopy } from '../project/workspace/working-copy.js';
import type { Change } from './plan/change.js';
import type { OriginalFiles } from '../project/snapshot/original-files.js';

/** Where changes are put so that commands can judge them: the user's tree, or a copy of it. */
export interface Stage {
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  /** Makes the files hold exactly these changes. */
  show(changes: readonly Change[]): void;
  /** Throws a Conflict if something else has written to a changed file. */
  assertUntouched(): void;
  close(): void;
}

export function writesOf(changes: readonly Change[], originals: OriginalFiles): FileWrite[] {
  return [...(changes.at(-1)?.after.texts ?? [])].map(([path, text]) => originals.toWrite(path, text));
}

export function stageInPlace(originals: OriginalFiles, transaction: Transaction): Stage {
  return {
    root: originals.root,
    env: {},
    show(changes) {
      const tied = changes
        .map(({ edits }) => edits.map(({ path }) => path))
        .filter((paths) => paths.length > 1);
      transaction.show(writesOf(changes, originals), tied);
    },
    assertUntouched: () => transaction.assertUntouched(),
    close: () => undefined,
  };
}

export function stageInCopy(originals: OriginalFiles, outputDir: string): Stage {
  const copy = createWorkingCopy(originals.root, [outputDir]);
  let shown: readonly FileWrite[] = [];
  return {
    root: copy.root,
    env: copy.env,
    show(changes) {
      const writes = writesOf(changes, originals);
      const contents = new Map(shown.map(({ path, original }) => [path, original]));
      for (const { path, bytes } of writes) contents.set(path, bytes);
      for (const [path, bytes] of contents) copy.write(path, bytes);
      shown = writes;
    },
    assertUntouched: () => undefined,
    close: copy.remove,
  };
}
