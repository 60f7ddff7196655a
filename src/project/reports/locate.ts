import { existsSync } from 'node:fs';
import { isAbsolute, join, posix, resolve } from 'node:path';
import { pathWithin } from '../workspace/paths.js';

/**
 * The project's file that another tool's report means, from the root. A report may count from the project, from the
 * top of the repository (`prefix` above it), or from another machine's disk, where the longest ending that exists is meant.
 */
export function locateReported(reported: string, root: string, prefix: string): string | undefined {
  const path = posix.normalize(reported.replaceAll('\\', '/'));
  const top = resolve(root, prefix.replace(/[^/]+/g, '..'));
  const parts = path.split('/');
  const isRelative = !/^(\/|[a-z]:\/)/i.test(path);
  const isHere = isAbsolute(path) && pathWithin(top, path) !== undefined;
  const endings =
    isRelative || isHere ? [path] : parts.map((_, index) => parts.slice(index).join('/')).slice(1);
  const found = endings
    .flatMap((ending) => (isHere ? ending : [join(root, ending), join(top, ending)]))
    .find((file) => existsSync(file));
  return found && pathWithin(root, found);
}
