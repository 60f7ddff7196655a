import { folderOf, perFolder } from './paths.js';
import { readSourceFile } from './read.js';

/** A package.json with no name only sets the module type of its folder. */
export function isPackageFolder(root: string, folder: string): boolean {
  return folder === '' || /"name"\s*:/.test(readSourceFile(root, `${folder}/package.json`)?.text ?? '');
}

/** Gives the folder of the package that holds a file: "" for the root package. */
export function packageFinder(root: string): (path: string) => string {
  const packageOf: (folder: string) => string = perFolder((folder) =>
    isPackageFolder(root, folder) ? folder : packageOf(folderOf(folder)),
  );
  return (path) => packageOf(folderOf(path));
}
