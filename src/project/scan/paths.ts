import { isSourcePath } from '../source-path.js';

export { isSourcePath };

/** Components of other frameworks, and documents, whose scripts are not read. */
const OTHER_COMPONENT = /\.(?:astro|marko|riot|g[jt]s)$/;
const DOCUMENT = /\.(?:html?|mdx|svx)$/;

export function isOtherComponent(path: string): boolean {
  return OTHER_COMPONENT.test(path);
}

export function mayHoldScripts(path: string): boolean {
  return isSourcePath(path) || isOtherComponent(path) || DOCUMENT.test(path);
}

/** "" for what lies in the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isUnder(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function comparePaths(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Answers once for each folder. */
export function perFolder<T>(compute: (folder: string) => T): (folder: string) => T {
  const known = new Map<string, T>();
  return (folder) => {
    if (!known.has(folder)) known.set(folder, compute(folder));
    return known.get(folder) as T;
  };
}
