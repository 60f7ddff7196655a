import { lstatSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

/** `path` from `root` with forward slashes, or undefined when it is not under `root`. Follows no links. */
export function pathWithin(root: string, path: string): string | undefined {
  const inner = relative(root, resolve(root, path));
  if (inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner)) return undefined;
  return inner.split(sep).join('/');
}

/** The first step from `root` to `path` that is a symbolic link, and so could lead anywhere. */
export function linkOnTheWay(root: string, path: string): string | undefined {
  const parts = path.split('/');
  for (let length = 1; length <= parts.length; length++) {
    const step = parts.slice(0, length).join('/');
    const stats = lstatSync(join(root, step), { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return step;
    if (!stats?.isDirectory()) break;
  }
  return undefined;
}

function inNestedRepository(root: string, path: string): boolean {
  const folders = path.split('/').slice(0, -1);
  return folders.some((_, index) =>
    lstatSync(join(root, ...folders.slice(0, index + 1), '.git'), { throwIfNoEntry: false }),
  );
}

/** Why a write to `path` could land outside the project's own files, or undefined when it cannot. */
export function whyOutOfBounds(root: string, path: string): string | undefined {
  if (!path || path.includes('\0') || pathWithin(root, path) !== path) return 'is outside the project';
  if (/(^|\/)(\.git|node_modules|\.artifacts)(\/|$)/i.test(path))
    return "is not one of the project's own files";
  const link = linkOnTheWay(root, path);
  if (link) return link === path ? 'is a symbolic link' : `lies behind the symbolic link ${link}`;
  return inNestedRepository(root, path) ? 'belongs to a submodule' : undefined;
}

/** Why a project file must not be replaced, as the rest of a sentence that starts with its path. */
export function whyNotWritable(root: string, path: string): string | undefined {
  const outOfBounds = whyOutOfBounds(root, path);
  if (outOfBounds) return outOfBounds;
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) return 'is not a regular file';
  if (stats.nlink > 1) return 'has hard links, which an edit would break';
  return stats.mode & 0o200 ? undefined : 'is read-only';
}
