import { wordsOf } from '../../../engine/naming/words.js';
import type { TraitCounts } from '../../../engine/weights.js';
import type { Copy, Each } from '../copy.js';
import type { Merged } from '../finish.js';
import { sourcesOf } from '../placement.js';
import type { Project } from '../project.js';
import { spanSides } from './location.js';
import { isCatchAll } from './topic.js';

/** What a reader pays for the place of the shared code, however it came there. */
export function sharingTraits(
  { changes, name }: Merged,
  copies: Each<Copy>,
  { files }: Project,
): TraitCounts {
  const added = changes.find(({ path }) => files.read(path) === undefined);
  const sources = sourcesOf(copies);
  return {
    'crossed-sides': spanSides(sources, files),
    'catch-all-module': added !== undefined && isCatchAll(added.path, sources),
    'bare-name': added !== undefined && wordsOf(name).length === 1,
  };
}
