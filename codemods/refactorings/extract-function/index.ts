import { contains, isFunction, rangeOf, type Node } from '../../syntax/ast.js';
import { textOf } from '../../syntax/source.js';
import type { Blocked, Candidate, Refactoring, Target } from '../../engine/candidate.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { featuresOf, rangesOf } from '../../engine/extraction/features.js';
import { extractFunction, riskOf } from '../../engine/extraction/index.js';
import { twinsOf } from '../../engine/extraction/twins.js';
import { bestName } from '../../engine/naming/index.js';
import { functionHomes } from '../../engine/region/home.js';
import { refuse, type ExtractionRefusal } from '../../engine/region/refusals.js';
import { describeRegion, type Region } from '../../engine/region/region.js';
import { READY } from '../../engine/weights.js';
import { listRuns } from './runs.js';

/** The helper at the top of the module, and where that needs values from an outer function, beside the holder too. */
function regionsOf({ source, holder }: Target, nodes: readonly Node[]): (Region | ExtractionRefusal)[] {
  const outside = isFunction(holder) ? holder : undefined;
  const region = describeRegion(source, nodes, { outside });
  if (!outside || isRefusal(region) || region.home.kind !== 'module' || region.traits.hooks.length > 0)
    return [region];
  if (region.inputs.every(({ scope }) => contains(holder.range, scope.block.range))) return [region];
  const nearby = describeRegion(source, nodes, { outside, home: functionHomes(source, outside).at(-1) });
  return !isRefusal(nearby) && nearby.home.kind === 'closure' ? [region, nearby] : [region];
}

/** How many of the helpers that this fix has made the region calls. */
function rewraps(region: Region, { made }: Target): number {
  const words: readonly string[] =
    made.length > 0 ? (textOf(region.source, region).match(/[#\w$]+/g) ?? []) : [];
  return made.filter((name) => words.includes(name)).length;
}

function candidateFor(region: Region, target: Target, snapshot: Snapshot): Candidate | ExtractionRefusal {
  const chosen = bestName(region, snapshot);
  // Most regions have no good name, and their features take as long to work out as the region did.
  if (!chosen || (snapshot.readyOnly && chosen.quality < READY.confidence)) return refuse('no-honest-name');
  const features = featuresOf(region, chosen.name, target, snapshot.thresholds);
  return {
    kind: 'candidate',
    pattern: 'extract_method',
    ranges: rangesOf(region),
    risk: riskOf(region),
    features: { ...features, traits: { ...features.traits, rewrap: rewraps(region, target) } },
    slots: [{ kind: 'function', suggested: chosen.name, confidence: chosen.quality, range: region.range }],
    twins: twinsOf(region),
    render([name], { checkTypes, after }) {
      const maxLines = snapshot.thresholds.long_method.lines;
      const extraction = extractFunction(region, snapshot, { name, after, maxLines, checkTypes });
      return isRefusal(extraction) ? extraction : { kind: 'rendering', edits: extraction.edits };
    },
  };
}

/** Moves a run of statements, or one expression, into a function. */
export const extractFunctions: Refactoring = {
  smells: ['long_method', 'complex_conditional'],
  addsFunction: true,
  *candidates(target, snapshot): Generator<Candidate | Blocked> {
    if (snapshot.inPlaceOnly) return;
    for (const nodes of listRuns(target, snapshot.thresholds)) {
      for (const region of regionsOf(target, nodes)) {
        const outcome = isRefusal(region) ? region : candidateFor(region, target, snapshot);
        yield isRefusal(outcome) ? { kind: 'blocked', range: rangeOf(nodes), refusal: outcome } : outcome;
      }
    }
  },
};
