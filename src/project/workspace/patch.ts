import { structuredPatch, type StructuredPatchHunk } from 'diff';

export interface FileEdit {
  readonly path: string;
  /** Undefined for a file that does not exist on that side. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** As git writes a name: quoted, with octal escapes, if it holds anything that would end or bend the line. */
function gitName(name: string): string {
  if (!/["\\\p{Cc}]/u.test(name)) return name;
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `"${name.replace(/["\\\p{Cc}]/gu, octal)}"`;
}

function rangeOf(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

/** Finding the shortest diff costs the square of its length, so a longer one is shown as one replacement. */
export const MAX_DIFF_LINES = 2000;

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const shortest = structuredPatch('', '', before, after, '', '', {
    context: 3,
    maxEditLength: MAX_DIFF_LINES,
  });
  if (shortest) return shortest.hunks;
  const [removal] = structuredPatch('', '', before, '').hunks;
  const [addition] = structuredPatch('', '', '', after).hunks;
  const lines = [removal, addition].flatMap((hunk) => hunk?.lines ?? []);
  return [
    { oldStart: 1, oldLines: removal?.oldLines ?? 0, newStart: 1, newLines: addition?.newLines ?? 0, lines },
  ];
}

function diffOf({ path, before, after }: FileEdit): string[] {
  if (before === after) return [];
  const [oldName, newName] = [gitName(`a/${path}`), gitName(`b/${path}`)];
  const end = path.includes(' ') ? '\t' : '';
  const hunks = hunksOf(before ?? '', after ?? '');
  return [
    `diff --git ${oldName} ${newName}`,
    ...(before === undefined ? ['new file mode 100644'] : []),
    ...(after === undefined ? ['deleted file mode 100644'] : []),
    `--- ${before === undefined ? '/dev/null' : oldName + end}`,
    `+++ ${after === undefined ? '/dev/null' : newName + end}`,
    ...hunks.flatMap((hunk) => [
      `@@ -${rangeOf(hunk.oldStart, hunk.oldLines)} +${rangeOf(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
  ];
}

/**
 * One patch that `git apply` takes. Texts must hold their byte order mark, if the file has one.
 * `prefix` is the project's path in the repository, from whose top git reads the names.
 */
export function makePatch(edits: readonly FileEdit[], prefix = ''): string {
  const lines = edits.flatMap((edit) => diffOf({ ...edit, path: prefix + edit.path }));
  return lines.map((line) => `${line}\n`).join('');
}
