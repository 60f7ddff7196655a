import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Source } from '../../../syntax/source.js';
import type { Project } from '../project.js';
import { baseName, isUtilityName } from './habits.js';
import { agree, type Each } from '../copy.js';
import type { Files } from '../../../syntax/modules/files.js';
import { isRelative, specifiersIn } from '../../../syntax/modules/graph.js';
import { languageOf } from '../../../syntax/sfc/scripts.js';

/** Frameworks and loaders give a meaning to every file in folders of these names. */
const AUTOLOADED =
  /^(pages|routes|migrations|seeds|seeders|commands|rules|plugins|api|bin|functions|models)$/;

/** An index that loads whatever its folder holds. */
const READS_FOLDER = /readdir|require\.context|import\.meta\.glob|require-?(all|dir)/i;

/** A browser gets the files in such a folder as they are, and no others. */
const SERVED = /^(.*\/)?(public|static|www|wwwroot|htdocs)\//;

/** The folder of one side of an application. */
const SIDE = /^(backend|browser|client|frontend|server|web|worker)$/;

/** Frameworks give a meaning to files of these names. */
const SPECIAL_FILE =
  /^(|index|main|test|spec|middleware|proxy|instrumentation|page|layout|route|error|loading|template)$/i;

const EXTENSIONS = ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.d.ts', '.json', '.vue'];

function commonFolder(sources: Each<Source>): string {
  const [first = [], ...others] = sources.map(({ path }) => path.split('/').slice(0, -1));
  const end = first.findIndex((part, index) => others.some((parts) => parts[index] !== part));
  return (end === -1 ? first : first.slice(0, end)).join('/') || '.';
}

function outsideAutoloaded(folder: string, packageFolder: string, files: Files): string {
  const parts = posix.relative(packageFolder, folder).split('/');
  const readsItself = (index: number): boolean => {
    const base = posix.join(packageFolder, ...parts.slice(0, index + 1), 'index');
    return EXTENSIONS.some((extension) => READS_FOLDER.test(files.read(base + extension) ?? ''));
  };
  const first = parts.findIndex((part, index) => AUTOLOADED.test(part) || readsItself(index));
  return first === -1 ? folder : posix.join(packageFolder, ...parts.slice(0, first));
}

export function extensionFor(sources: Each<Source>, hasMarkup: boolean): string {
  const extensions = sources.map((source) => `.${languageOf(source)}`);
  const extension = extensions.find((each) => /^\.[cm]/.test(each)) ?? extensions[0] ?? '.js';
  return hasMarkup ? extension : extension.replace(/x$/, '');
}

/** Whether the package, if it lists its files and ships the copies, would ship this path too. */
function isShipped(path: string, sources: Each<Source>, files: Files): boolean {
  const manifest = files.nearest(sources[0].path, 'package.json');
  const listed: unknown = manifest?.json.files;
  if (!manifest || !Array.isArray(listed)) return true;
  const patterns = listed
    .map((entry) => String(entry).replace(/^\.?\/|\/$/g, ''))
    .filter((entry) => /^[^!]/.test(entry));
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
  const ships = (file: string): boolean => matches(posix.relative(manifest.folder, file));
  return ships(path) || !sources.some((source) => ships(source.path));
}

function isServed(path: string, sources: Each<Source>): boolean {
  return sources.every((source) => SERVED.exec(source.path)?.[0] === SERVED.exec(path)?.[0]);
}

export function sharePackage(sources: Each<Source>, files: Files): boolean {
  return agree(sources, ({ path }) => files.nearest(path, 'package.json')?.folder);
}

/** The folder right under `root` that holds the file; empty for a file in `root` itself. */
function areaOf(root: string, file: string): string {
  return posix.relative(root, posix.dirname(file)).split('/')[0] ?? '';
}

/** `src/` and `server/` of one package are often built and shipped each without the other. */
export function spanSides(sources: Each<Source>, files: Files): boolean {
  const root = files.nearest(sources[0].path, 'package.json')?.folder ?? '.';
  const areas = sources.map(({ path }) => areaOf(root, path));
  return new Set(areas).size > 1 && areas.some((area) => SIDE.test(area));
}

/** Whether a framework may load the file for its place or its name, and look for its exports. */
export function mayBeEntry(path: string): boolean {
  const parts = path.replace(/\.[^/]*$/, '').split('/');
  return SPECIAL_FILE.test(parts.pop() ?? '') || parts.some((part) => AUTOLOADED.test(part));
}

/** Folders such as `utils` in `common`: those that their files import from, then those that hold other `modules`. */
function utilityFolders(sources: Each<Source>, common: string, modules: readonly string[]): string[] {
  const imported = sources.flatMap((source) =>
    specifiersIn(source)
      .filter(isRelative)
      .map((specifier) => posix.join(posix.dirname(source.path), specifier)),
  );
  return [...imported, ...modules.filter((path) => path.startsWith(common))]
    .map((path) => posix.dirname(path))
    .filter((folder) => posix.dirname(folder) === common && isUtilityName(posix.basename(folder)));
}

/** The folders in which a shared module could stand, best first. */
function foldersFor(sources: Each<Source>, files: Files, modules: readonly string[]): string[] {
  const packageFolder = files.nearest(sources[0].path, 'package.json')?.folder ?? '.';
  const own = sources.map(({ path }) => posix.dirname(path)).sort((a, b) => a.length - b.length);
  const outside = (folder: string): string => outsideAutoloaded(folder, packageFolder, files);
  const folders = [commonFolder(sources), ...own].map(outside);
  const parents = new Set([commonFolder(sources), outside(commonFolder(sources))]);
  const safe = [...[...parents].flatMap((parent) => utilityFolders(sources, parent, modules)), ...folders];
  // The root of a package is seldom where its build looks for sources.
  const inner = safe.filter((folder) => folder !== packageFolder);
  return [...new Set(own.every((folder) => folder === packageFolder) ? safe : [...inner, ...safe])];
}

/** The folder for a module that these files share; undefined if none would be published with them. */
export function sharedFolder(
  sources: Each<Source>,
  files: Files,
  modules: readonly string[],
): string | undefined {
  const name = `module${extensionFor(sources, false)}`;
  return foldersFor(sources, files, modules).find((folder) =>
    [isShipped, isServed].every((holds) => holds(posix.join(folder, name), sources, files)),
  );
}

/** Whether a module that these files share could stand in a folder that a user has named. */
export function mayHoldModule(folder: string, sources: Each<Source>, files: Files): boolean {
  const path = posix.join(folder, `module${extensionFor(sources, false)}`);
  const packageOf = (file: string): string => files.nearest(file, 'package.json')?.folder ?? '.';
  const root = packageOf(sources[0].path);
  return (
    packageOf(path) === root &&
    sources.some((source) => ['', areaOf(root, path)].includes(areaOf(root, source.path))) &&
    !/(^|\/)\.[^/]/.test(posix.relative(root, folder)) &&
    outsideAutoloaded(folder, root, files) === folder &&
    [isShipped, isServed].every((holds) => holds(path, sources, files))
  );
}

/** Whether a module of this name would mean nothing to tools, and nothing is imported by its path yet. */
export function isFreePath(folder: string, stem: string, files: Files): boolean {
  // Some file systems take `Parser.js` and `parser.js` for one file.
  const spellings = [stem, stem.replace(/^./, (first) => first.toUpperCase())];
  const endings = EXTENSIONS.flatMap((extension) => [extension, `/index${extension}`]);
  const isTaken = (spelling: string): boolean =>
    endings.some((ending) => files.read(posix.join(folder, spelling) + ending) !== undefined);
  return !SPECIAL_FILE.test(stem) && !spellings.some(isTaken);
}

/** The path of a new module in `folder`; undefined if the name is taken. */
export function modulePath(
  { folder, name, hasMarkup }: { folder: string; name: string; hasMarkup: boolean },
  sources: Each<Source>,
  project: Pick<Project, 'files' | 'filesWith'>,
): string | undefined {
  const stem = baseName(name, { folder, sources }, project);
  return isFreePath(folder, stem, project.files)
    ? posix.join(folder, stem) + extensionFor(sources, hasMarkup)
    : undefined;
}
