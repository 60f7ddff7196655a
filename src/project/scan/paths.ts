const SOURCE_EXTENSION = /\.(?:[cm]?[jt]s|[jt]sx)$/;

export function isSourcePath(path: string): boolean {
  return SOURCE_EXTENSION.test(path);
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
