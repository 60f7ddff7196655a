import { posix } from 'node:path';
import type { Project, SharedPlace } from '../project.js';
import { isPassedOn } from './importers.js';
import { extensionFor, isFreePath, mayHoldModule, modulePath } from './location.js';

function whyNotThere(
  path: string,
  { sources, folder, host }: SharedPlace,
  project: Project,
): string | undefined {
  const { files } = project;
  if (!mayHoldModule(folder, sources, files))
    return 'it must stand among the sources of their package, be published with them, and be in no folder whose files a framework loads';
  const existing = files.source(path);
  if (existing) {
    if (isPassedOn(existing, project)) return 'the package may pass its exports on';
    return sources.includes(existing) && host !== existing
      ? 'it must be an ES module that the other files import already, with no cycle'
      : undefined;
  }
  const extension = extensionFor(sources, false);
  if (![extension, extensionFor(sources, true)].includes(posix.extname(path)))
    return `it must end in ${extension}`;
  const stem = posix.basename(path, posix.extname(path));
  // A further dot marks a test, a story or the module of one platform.
  return /^[\w-]+$/.test(stem) && isFreePath(folder, stem, files)
    ? undefined
    : 'that name is taken, or means something to tools';
}

/** Why the function cannot go to the module that a user has named, or else to one that is named after it. */
export function whyNotModule(place: SharedPlace, name: string, project: Project): string | undefined {
  const { module } = project;
  if (module !== undefined) {
    const reason = whyNotThere(module, place, project);
    return reason && `The function cannot go to ${module}: ${reason}.`;
  }
  return place.host || modulePath({ folder: place.folder, name, hasMarkup: false }, place.sources, project)
    ? undefined
    : `"${name}" would also name a new module, and that file exists or means something to tools. Give a "module".`;
}
