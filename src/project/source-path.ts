const SOURCE_EXTENSION = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)$/;

/** Outside `scan/`, so that the folders which it builds on can ask too. */
export function isSourcePath(path: string): boolean {
  return SOURCE_EXTENSION.test(path);
}
