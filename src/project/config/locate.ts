import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, isRecord, parseJson } from './decode.js';

export const MANIFEST = 'package.json';
const CODE = ['.js', '.ts', '.cjs', '.mjs'];
const ENDINGS = ['', '.json', '.jsonc', '.yaml', '.yml', ...CODE];

/** Cosmiconfig's places and order, and .jsonc. Listed here so that a project with none loads no library. */
const SEARCH_PLACES = [
  MANIFEST,
  ...ENDINGS.map((ending) => `.refactorrc${ending}`),
  ...ENDINGS.map((ending) => `.config/refactorrc${ending}`),
  ...CODE.map((ending) => `refactor.config${ending}`),
];

export interface Location {
  /** The folder of the settings file, else of the nearest package.json, else of the repository. */
  readonly root: string;
  /** The settings files in that folder; the first one counts. */
  readonly files: readonly string[];
}

function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

function holdsSettings(path: string, place: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  if (place !== MANIFEST) return true;
  const bytes = readFileSync(path);
  // A package.json that never says the word is not ours to complain about.
  if (!/"refactor"\s*:\s*\{/.test(bytes.toString('latin1').replaceAll('\0', ''))) return false;
  const manifest = parseJson(decodeText(bytes, path), path);
  return isRecord(manifest) && isRecord(manifest.refactor);
}

/** From `cwd` up to the repository root; outside git, up to the nearest package.json. */
export function foldersUpFrom(cwd: string): string[] {
  const ancestors = ancestorsOf(cwd);
  const indexOf = (name: string): number => ancestors.findIndex((folder) => existsSync(join(folder, name)));
  const repository = indexOf('.git');
  return ancestors.slice(0, (repository >= 0 ? repository : Math.max(indexOf(MANIFEST), 0)) + 1);
}

export function locateProject(cwd: string): Location {
  const folders = foldersUpFrom(cwd);
  for (const root of folders) {
    const places = SEARCH_PLACES.filter((place) => holdsSettings(join(root, place), place));
    if (places.length > 0) return { root, files: places.map((place) => join(root, place)) };
  }
  return {
    root: folders.find((folder) => existsSync(join(folder, MANIFEST))) ?? folders.at(-1) ?? cwd,
    files: [],
  };
}
