import { posix } from 'node:path';
import type { Source } from '../../../syntax/source.js';
import type { Project } from '../project.js';

// What the rest of the project does with a module as a whole.

const TAKES_ALL = /\* (?:as [\w$]+ )?from ['"](.+?)['"]/g;
const MOCKS = /\.(?:mock|doMock|unstable_mockModule|module)\(\s*(?:import\()?['"](.+?)['"]/g;

/** What a specifier may call the module: an index goes by its folder too. */
function namesOf(path: string): string[] {
  const stem = posix.basename(path).replace(/\..*/, '');
  return stem === 'index' ? [stem, posix.basename(posix.dirname(path))] : [stem];
}

/** Whether some file names the module in a specifier that `pattern` captures. */
function isNamedBy(pattern: RegExp, { path }: Source, { files, graph, filesWith }: Project): boolean {
  const namesIt = (other: string): boolean =>
    [...(files.read(other) ?? '').matchAll(pattern)].some(
      ([, specifier = '']) => graph.resolve(other, specifier) === path,
    );
  // Files are indexed by word, and `tag-filters` is two.
  return namesOf(path).some((name) =>
    filesWith?.(/[\p{ID_Continue}$]+/u.exec(name)?.[0] ?? name).some(namesIt),
  );
}

/** Whether an export more could become part of what the package exports. */
export function isPassedOn(module: Source, project: Project): boolean {
  const manifest = project.files.nearest(module.path, 'package.json')?.json ?? {};
  return (
    !project.filesWith ||
    JSON.stringify(manifest.exports ?? '').includes('*') ||
    namesOf(module.path).some((name) => JSON.stringify(manifest).includes(`/${name}`)) ||
    isNamedBy(TAKES_ALL, module, project)
  );
}

/** Whether a test replaces the module. Code that was imported from there would be missing from that test. */
export function isMocked(module: Source, project: Project): boolean {
  return isNamedBy(MOCKS, module, project);
}
