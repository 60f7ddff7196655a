import { posix } from 'node:path';
import { isStory } from '../../../syntax/modules/files.js';
import { wordsOf } from '../../../engine/naming/words.js';
import { isRelative, specifiersIn } from '../../../syntax/modules/graph.js';
import type { Project, SharedPlace } from '../project.js';

// How a team names the files of a folder, and imports them.

/** `parse-header`, `parse_header`, `parseHeader`, `ParseHeader`. One word in lower case shows none of them. */
const SPELLINGS = {
  kebab: /^[a-z\d]+-/,
  snake: /^[a-z\d]+_/,
  camel: /^[a-z\d]+[A-Z]/,
  pascal: /^[A-Z]/,
} as const;

/** Nobody looks for shared code more folders than this above every file that uses it. */
const FARTHEST_COPY = 2;
const TOPIC_EXPORTS = 3;
const FOLDERS_PER_FILE = 8;

type Spelling = keyof typeof SPELLINGS;
type Listing = Pick<Project, 'filesWith'>;
type Place = Pick<SharedPlace, 'folder' | 'sources'>;

/** The project's files that export something. */
export function modulesOf({ filesWith }: Listing): string[] {
  return ['export', 'exports'].flatMap((word) => filesWith?.(word) ?? []);
}

export function isUtilityName(name: string): boolean {
  return /^(shared|utils?|helpers?|common)$/.test(name);
}

function stemOf(path: string): string {
  return posix.basename(path).replace(/\..*/, '');
}

function spellingsOf(paths: readonly string[]): Spelling[] {
  const count = (spelling: Spelling): number =>
    paths.filter((path) => SPELLINGS[spelling].test(stemOf(path))).length;
  return (Object.keys(SPELLINGS) as Spelling[]).filter(count).sort((a, b) => count(b) - count(a));
}

function neighboursOf({ folder, sources }: Place, project: Listing): string[] {
  const paths = new Set([...modulesOf(project), ...sources.map(({ path }) => path)]);
  return [...paths].filter((path) => posix.dirname(path) === folder);
}

/** What to call the file of a function: as in its folder, or else as around the copies, or else as in the project. */
export function baseName(name: string, place: Place, project: Listing): string {
  const around = place.sources.flatMap((source) => [source.path, ...specifiersIn(source).filter(isRelative)]);
  const [spelling = 'kebab'] = [neighboursOf(place, project), around, modulesOf(project)].flatMap(
    spellingsOf,
  );
  return spelling === 'camel' || spelling === 'pascal'
    ? name
    : wordsOf(name).join(spelling === 'snake' ? '_' : '-');
}

/** Where each file gathers the functions of a topic, or all else has a folder of its own, a file for one function is out of place. */
function isLoneFile(place: Place, project: Project): boolean {
  const neighbours = neighboursOf(place, project).filter((path) => stemOf(path) !== 'index');
  const isTopical = (path: string): boolean =>
    (project.files.read(path)?.match(/^export (const|function|async)/gm)?.length ?? 0) >= TOPIC_EXPORTS;
  const inner = modulesOf(project).map((path) => posix.relative(place.folder, path).split('/'));
  const folders = new Set(inner.filter(([top, rest]) => top !== '..' && rest).map(([top]) => top));
  const isAmongTopics = neighbours.length > 2 && 2 * neighbours.filter(isTopical).length > neighbours.length;
  return isAmongTopics || folders.size >= FOLDERS_PER_FILE * Math.max(1, neighbours.length);
}

/** Whether a new file would stand out: far from its users, unlike its neighbours, or past a barrel that the copies' files go through. */
export function isOddModule(name: string, place: Place, project: Project): boolean {
  const { folder, sources } = place;
  const isBarrel = (path: string | undefined): boolean =>
    path?.replace(/\.\w+$/, '') === posix.join(folder, 'index');
  const usesBarrel = sources.some(
    (source) =>
      posix.dirname(source.path) !== folder &&
      specifiersIn(source).some((specifier) => isBarrel(project.graph.resolve(source.path, specifier))),
  );
  const stems = neighboursOf(place, project)
    .map(stemOf)
    .filter((stem) => stem !== 'index');
  const holdsOnlyClasses = stems.length > 0 && stems.every((stem) => SPELLINGS.pascal.test(stem));
  // Stories lie among the product's files, and their shared code would pass for one of those.
  const servesStories = sources.every(({ path }) => isStory(path));
  const isFarAbove =
    !isUtilityName(posix.basename(folder)) &&
    posix.basename(folder) !== 'lib' &&
    sources.every(({ path }) => posix.relative(folder, path).split('/').length > FARTHEST_COPY);
  const isUnlike = (holdsOnlyClasses && !SPELLINGS.pascal.test(name)) || isLoneFile(place, project);
  return isFarAbove || servesStories || usesBarrel || isUnlike;
}
