import type { Scope } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import type { Helper } from '../../engine/extraction/helper.js';
import { callEdits, replacedRange } from '../../engine/extraction/place.js';
import { freeLocalName } from '../../engine/naming/fresh.js';
import { camelCase, wordsOf } from '../../engine/naming/words.js';
import { linesAbove } from './comments.js';
import { renderElement } from './component.js';
import { at } from './copy.js';
import { forCall, type Merger } from './helpers.js';
import { sourcesOf } from './placement.js';

const ORDINALS = ['second', 'third', 'fourth', 'fifth', 'sixth'];

/** Each call picks a name for the helper's result unaware of the others, so two in one block would clash. */
class Holders {
  private readonly counts = new Map<Scope, Map<string, number>>();

  distinguish(call: string, { region, results }: Helper): string {
    const holder = /^;?const ([\w$]+) = /m.exec(call.replace(/^[ \t]+/gm, ''))?.[1];
    if (!holder || results.some(({ name }) => name === holder)) return call;
    const scope = region.scopes.scopeAround(region.first);
    const counts = this.counts.get(scope) ?? new Map<string, number>();
    const earlier = counts.get(holder) ?? 0;
    this.counts.set(scope, counts.set(holder, earlier + 1));
    if (earlier === 0) return call;
    const ordinal = ORDINALS[earlier - 1];
    const wish = ordinal ? camelCase([ordinal, ...wordsOf(holder)]) : `${holder}${earlier + 1}`;
    const name = freeLocalName(region.source, region.first, [wish]);
    return call.replace(new RegExp(`(?<=const |if \\(!?|return |= )${holder}(?![\\w$(])`, 'g'), name);
  }
}

/** A copy passes what any of them needs, so such a variable keeps its declaration though this one had no use for its value. */
function passingAll(draft: Helper, { inputs }: Merger, index: number): Helper {
  const passed = inputs.map((slot) => at(slot, index));
  const roles = draft.region.roles.map((role) => ({
    ...role,
    input: role.input || passed.includes(role.variable),
  }));
  return { ...draft, region: { ...draft.region, roles } };
}

/** The edits, by file, that put a call in the place of each copy that has a draft. */
export function callsIn(merger: Merger, drafts: readonly (Helper | undefined)[]): Map<Source, Edit[]> {
  const bySource = new Map(sourcesOf(merger.copies).map((source): [Source, Edit[]] => [source, []]));
  const holders = new Holders();
  const calls = drafts.flatMap((draft, index) =>
    draft ? [{ draft: passingAll(forCall(draft, at(merger.described, index)), merger, index), index }] : [],
  );
  const containers = merger.regions.map(({ container }) => container);
  for (const { draft, index } of calls.sort((a, b) => a.draft.region.range[0] - b.draft.region.range[0])) {
    const { region } = draft;
    const [start] = replacedRange(region);
    const above = linesAbove(region, at(merger.comments.kept, index));
    // A variable that several copies use must not be tidied away on the word of one.
    const isAlone = containers.indexOf(region.container) === containers.lastIndexOf(region.container);
    const edits = callEdits(draft).flatMap((edit) => {
      if (edit.range[0] === start) {
        const call = merger.isComponent ? renderElement(draft) : holders.distinguish(edit.text, draft);
        return [{ ...edit, text: above + call }];
      }
      return isAlone ? [edit] : [];
    });
    bySource.get(region.source)?.push(...edits);
  }
  return bySource;
}
