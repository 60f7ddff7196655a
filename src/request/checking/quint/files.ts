import { existsSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import { childEnvironment } from '../../../checks/environment.js';

export type Read = (path: string) => string | undefined;

export const INSTALL_QUINT = 'npm install -D @informalsystems/quint';

export function isSpecPath(path: string): boolean {
  return path.endsWith('.qnt');
}

/** What a person types at the project root to start Quint. Undefined when it is not installed. */
export function quintLauncher(root: string): string | undefined {
  const [, path = ''] = Object.entries(childEnvironment(root)).find(([name]) => /^path$/i.test(name)) ?? [];
  const holdsQuint = (folder: string): boolean =>
    ['quint', 'quint.cmd', 'quint.exe'].some((name) => existsSync(join(folder, name)));
  const folder = path.split(delimiter).find(holdsQuint);
  if (folder === undefined) return undefined;
  return folder.endsWith(join('node_modules', '.bin')) ? 'npx quint' : 'quint';
}

export function withoutComments(text = ''): string {
  return text.replace(/("[^"\n]*")|\/\/.*|\/\*[^]*?\*\//g, '$1');
}

function importsOf(path: string, read: Read): string[] {
  const sources = withoutComments(read(path)).matchAll(/\bfrom\s*"([^"]+)"/g);
  return [...sources].map(([, source]) => posix.join(posix.dirname(path), `${source}.qnt`));
}

function closureOf(start: readonly string[], next: (path: string) => readonly string[]): string[] {
  const found = new Set(start);
  for (const path of found) for (const other of next(path)) found.add(other);
  return [...found];
}

/** The file, and all that Quint loads with it. */
export function loadedWith(path: string, read: Read): string[] {
  return closureOf([path], (file) => importsOf(file, read));
}

export interface SpecFiles {
  /** The changed specifications, and those that import one at any remove. */
  readonly affected: readonly string[];
  /** The fewest of them that load them all. Quint is slow to start, so only these are handed to it. */
  readonly entries: readonly string[];
  /** The other changed ones. Quint drops the syntax errors of a file that it imports, so each is parsed by itself. */
  readonly imported: readonly string[];
}

export function specFilesOf(changed: readonly string[], project: readonly string[], read: Read): SpecFiles {
  const imports = new Map(project.filter(isSpecPath).map((path) => [path, importsOf(path, read)]));
  const importersOf = (path: string): string[] =>
    [...imports].flatMap(([file, imported]) => (imported.includes(path) ? [file] : []));
  const affected = closureOf(changed.filter(isSpecPath), importersOf)
    .filter((path) => read(path) !== undefined)
    .sort();
  let entries: string[] = [];
  for (const path of affected) {
    if (entries.some((entry) => loadedWith(entry, read).includes(path))) continue;
    const loaded = loadedWith(path, read);
    entries = [...entries.filter((entry) => !loaded.includes(entry)), path];
  }
  return {
    affected,
    entries,
    imported: affected.filter((path) => changed.includes(path) && !entries.includes(path)),
  };
}
