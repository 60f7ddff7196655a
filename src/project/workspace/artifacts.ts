import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../user-error.js';
import { writeAtomically } from './atomic-write.js';
import { linkOnTheWay } from './paths.js';

export const ARTIFACTS = '.artifacts';
/** In an output folder, which is known by it. */
export const PATCH_FILE = 'refactor.patch';

/** A patch that changes files in its own folder was saved there by a user, as from `--dry-run`. */
export function isOutputFolder(root: string, folder: string): boolean {
  const patch = join(root, folder, PATCH_FILE);
  if (!existsSync(patch) || !statSync(patch).isFile()) return false;
  const names = [...readFileSync(patch, 'utf8').matchAll(/^--- a\/(.+?)\t?$/gm)].map(([, name = '']) => name);
  // Its names start at the top of the repository, which may lie above the root.
  const isInFolder = (name: string): boolean => {
    const start = `/${name}`.indexOf(`/${folder}/`);
    const isFromRoot = start === 0 || root.replaceAll('\\', '/').endsWith(`/${name.slice(0, start - 1)}`);
    return start >= 0 && isFromRoot;
  };
  return !names.some(isInFolder);
}

/** Where an artifact is or would be. Makes nothing. */
export function artifactPath(root: string, ...parts: string[]): string {
  return join(root, ARTIFACTS, ...parts);
}

/** Undefined when there is none. */
export function readArtifact(root: string, name: string): string | undefined {
  try {
    return readFileSync(artifactPath(root, name), 'utf8');
  } catch {
    return undefined;
  }
}

/** Makes a folder under `.artifacts/`, which ignores itself in git, and gives its absolute path. */
export function artifactsDir(root: string, ...parts: string[]): string {
  const link = linkOnTheWay(root, [ARTIFACTS, ...parts].join('/'));
  if (link) {
    throw new UserError(
      `${link} is a symbolic link, and nothing is written through one.`,
      'Remove the link; a plain folder will be made in its place.',
    );
  }
  const folder = artifactPath(root, ...parts);
  mkdirSync(folder, { recursive: true });
  if (!readArtifact(root, '.gitignore')) writeAtomically(artifactPath(root, '.gitignore'), '*\n');
  return folder;
}

/** `name` may hold folders, with forward slashes. Gives the absolute path. */
export function writeArtifact(root: string, name: string, content: string | Uint8Array): string {
  artifactsDir(root, dirname(name));
  const path = artifactPath(root, name);
  writeAtomically(path, content);
  return path;
}
