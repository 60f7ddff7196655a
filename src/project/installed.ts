import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asRecord } from '../../codemods/syntax/modules/files.js';
import { packageIn } from './monorepo.js';

const DEPENDENCIES = ['dependencies', 'devDependencies', 'peerDependencies'];

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

function lists(folder: string, name: string): boolean {
  try {
    const { manifest } = packageIn(folder);
    return DEPENDENCIES.some((field) => name in asRecord(manifest[field]));
  } catch {
    // A broken manifest, which may lie above the project, lists nothing.
    return false;
  }
}

/** Whether a package.json above the file lists the package, which is not installed. A name that none lists may be an alias. */
export function isMissingPackage(file: string, name: string): boolean {
  const folders = foldersAbove(file);
  // Yarn's Plug'n'Play installs no folders.
  const signs = [join('node_modules', name), '.pnp.cjs'];
  return (
    !folders.some((folder) => signs.some((sign) => existsSync(join(folder, sign)))) &&
    folders.some((folder) => lists(folder, name))
  );
}
