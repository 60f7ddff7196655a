import { posix } from 'node:path';
import type { Source } from '../../../syntax/source.js';
import type { Project } from '../project.js';

// What the rest of the project does with a module as a whole.

const TAKES_ALL = /\* (?:as [\w$]+ )?from ['"](.+?)['"]/g;
const EXPORTS_ALL = /\bexport \* from ['"](.+?)['"]/g;
const REQUIRES = /\brequire\(['"](.+?)['"]/g;
const MOCKS = /\.(?:mock|doMock|unstable_mockModule|module)\(\s*(?:import\()?['"](.+?)['"]/g;

/** What a specifier may call the module: an index goes by its folder too. */
function namesOf(path: string): string[] {
  const stem = posix.basename(path).replace(/\..*/, '');
  return stem === 'index' ? [stem, posix.basename(posix.dirname(path))] : [stem];
}

/** The files that may name the module. They are indexed by word, and `tag-filters` is two. */
export function filesMentioning(path: string, { filesWith }: Project): string[] {
  const words = namesOf(path).map((name) => /[\p{ID_Continue}$]+/u.exec(name)?.[0] ?? name);
  return [...new Set(words.flatMap((word) => filesWith?.(word) ?? []))];
}

/** The files that name the module in a specifier that `pattern` captures. */
function filesNaming(pattern: RegExp, path: string, project: Project): string[] {
  const { files, graph } = project;
  const namesIt = (other: string): boolean =>
    [...(files.read(other) ?? '').matchAll(pattern)].some(
      ([, specifier = '']) => graph.resolve(other, specifier) === path,
    );
  return filesMentioning(path, project).filter(namesIt);
}

/** Whether an export more could become part of what the package exports. */
export function isPassedOn(module: Source, project: Project): boolean {
  const manifest = project.files.nearest(module.path, 'package.json')?.json ?? {};
  return (
    !project.filesWith ||
    JSON.stringify(manifest.exports ?? '').includes('*') ||
    namesOf(module.path).some((name) => JSON.stringify(manifest).includes(`/${name}`)) ||
    filesNaming(TAKES_ALL, module.path, project).length > 0
  );
}

/** The files that name the module, to load it or for anything else. */
export function importersOf(module: Source, project: Project): string[] {
  // To resolve every specifier of every file would take seconds.
  const names = namesOf(module.path).map((name) => name.replace(/\W/g, '\\$&'));
  const pattern = new RegExp(`['"]([^'"\\s]*(?:${names.join('|')})(?:\\.\\w+)?|[./]+)['"]`, 'g');
  return filesNaming(pattern, module.path, project);
}

/** Whether a test replaces the module. Code that was imported from there would be missing from that test. */
export function isMocked(module: Source, project: Project): boolean {
  return filesNaming(MOCKS, module.path, project).length > 0;
}

/** The files that pass on all the module's exports as their own. */
export function barrelsOf(module: Source, project: Project): string[] {
  return filesNaming(EXPORTS_ALL, module.path, project);
}

/** Whether a file that requires the module assigns to a member of this name. What an import holds then depends on when it is made. */
export function isPatched(path: string, name: string, project: Project): boolean {
  if (name === '*') return false;
  const assignment = new RegExp(`(?<!\\b(exports|this))\\.${name.replaceAll('$', '\\$&')}\\s*=(?!=)`);
  const assigns = (other: string): boolean => assignment.test(project.files.read(other) ?? '');
  return filesNaming(REQUIRES, path, project).some(assigns);
}
