import type { Refusal } from '../../engine/contract.js';
import { capturesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { TRANSLATION_HOOKS } from '../../engine/react/hooks.js';
import { inReachOf, type InReach } from '../../engine/react/in-reach.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import type { Node } from '../../syntax/ast.js';
import type { Variable } from '../../syntax/scopes.js';
import { declarationsFor } from './along.js';
import { attributeOf, isMarkup } from './markup.js';
import { obstacleTo } from './obstacles.js';
import { hasSameTranslations } from './parents.js';
import { PropNames, rangesOf, type Moved, type Prop } from './interface.js';
import { propsOf } from './props.js';
import { holeProps, type Hole, type Repetition } from './repeated.js';
import { elementSite, type Site } from './sites.js';

/** One new component, proved safe. */
export interface ComponentPlan extends Moved, InReach {
  readonly kind: 'plan';
  readonly props: readonly Prop[];
  /** The type parameters and local types that its code names. */
  readonly types: readonly Variable[];
}

export type Outcome = ComponentPlan | ReactReason | Refusal;

/** Up to this many props, a declaration goes along even if that takes one more. */
const FEW_PROPS = 5;
const MAX_PROPS = 16;

export function isPlan(outcome: Outcome): outcome is ComponentPlan {
  return typeof outcome !== 'string' && outcome.kind === 'plan';
}

/** The key that tells an element from its siblings, and so belongs on the new one. */
export function keyAtCall(site: Site, place: Node): Node | undefined {
  if (site.kind !== 'element' || !isMarkup(place)) return undefined;
  return isMarkup(place.parent) && site.places.length === 1 ? undefined : attributeOf(place, 'key');
}

function planOf(origin: Origin, moved: Moved, holes: readonly Hole[] = []): Outcome {
  const { values, types } = capturesOf(origin.source, origin.home, rangesOf(moved), moved.left);
  const leaving = [...rangesOf(moved), ...moved.site.places.map(({ range }) => range)];
  const mayRecall = (hook: string): boolean =>
    TRANSLATION_HOOKS.has(hook) && hasSameTranslations(origin, moved.site.places);
  const inReach = inReachOf(origin, values.keys(), leaving, mayRecall);
  const names = new PropNames(origin, moved);
  const differing = holeProps(origin.source, holes, names);
  const shared = propsOf(origin, moved, names, inReach);
  if (typeof shared === 'string') return shared;
  if (!differing || differing.length + shared.length > MAX_PROPS) return 'too-many-values';
  return { ...moved, ...inReach, kind: 'plan', props: [...differing, ...shared], types };
}

function bareOf(site: Site, holes: readonly Hole[] = []): Moved {
  const key = keyAtCall(site, site.places[0]);
  return {
    site,
    along: [],
    left: [...(key ? [key.range] : []), ...holes.flatMap(({ ranges }) => ranges.slice(0, 1))],
  };
}

/** Takes along what serves only the site, but leaves a declaration whose value is simpler to pass than its inputs. */
function withDeclarations(origin: Origin, bare: Moved): Outcome {
  const planWithout = (kept: readonly Node[]): Outcome =>
    planOf(origin, { ...bare, along: declarationsFor(origin, bare, new Set(kept)) });
  const kept: Node[] = [];
  let best = planWithout(kept);
  for (const statement of declarationsFor(origin, bare, new Set())) {
    const other = planWithout([...kept, statement]);
    const saving = isPlan(best) && isPlan(other) ? best.props.length - other.props.length : 0;
    if (isPlan(best) && saving <= (best.props.length > FEW_PROPS ? 0 : 1)) continue;
    kept.push(statement);
    best = other;
  }
  return best;
}

/** The ways to make a component of a site, the fuller first; or why there is none. */
export function plansFor(origin: Origin, site: Site): [Outcome, ...ComponentPlan[]] {
  const obstacle = obstacleTo(origin, site);
  if (obstacle) return [obstacle];
  const bare = planOf(origin, bareOf(site));
  const full = withDeclarations(origin, bareOf(site));
  if (!isPlan(full) || full.along.length === 0) return [bare];
  return isPlan(bare) ? [full, bare] : [full];
}

/** One component for all the copies. */
export function planForCopies(origin: Origin, { copies, holes }: Repetition): Outcome {
  const obstacle = copies.map((copy) => obstacleTo(origin, elementSite(copy))).find(Boolean);
  const site = { ...elementSite(copies[0]), places: copies };
  return obstacle ?? planOf(origin, bareOf(site, holes), holes);
}
