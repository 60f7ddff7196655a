import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { foldersUpFrom } from '../../project/config/locate.js';

export const BIN = 'node_modules/.bin/refactor-trigger';
export const PNP = '.pnp.cjs';
export const NOT_INSTALLED = 'refactor-trigger is not installed in this project; add it as a dev dependency.';

/** In the project's folder or one above it, within the repository. */
export function findUp(root: string, name: string): string | undefined {
  return foldersUpFrom(root)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}
