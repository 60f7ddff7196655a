import type { Candidate, Refactoring, Target } from '../../engine/candidate.js';
import { isRefusal, type Snapshot } from '../../engine/contract.js';
import { nestingOf } from '../../engine/extraction/features.js';
import type { ExtractionReason } from '../../engine/region/refusals.js';
import { describeRegion } from '../../engine/region/region.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { contains, isFunction, rangeOf, type Node } from '../../syntax/ast.js';
import { applyEdits, composeEdits, inverseOf, shiftRange } from '../../syntax/edit/edits.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { linkParents, pathTo, walk } from '../../syntax/walk.js';
import { extractFunctions } from '../extract-function/index.js';
import { belowLoop, isEndlessLoop, lastStepsOf } from './last-steps.js';

/** The obstacles that fewer steps in the loop may remove. */
const PLUMBING: readonly ExtractionReason[] = ['mixed-exits', 'too-many-inputs', 'too-many-outputs'];

/** The loop by itself, and with all that stands above it in an inner block, where those cannot move as they are. */
function stuckRuns({ source, holder, only }: Target, loop: Node): Node[][] {
  const siblings = statementsOf(loop.parent) ?? [];
  const above = loop.parent?.parent === holder ? [] : siblings.slice(0, siblings.indexOf(loop));
  return (above.length > 0 ? [[loop], [...above, loop]] : [[loop]])
    .filter((run) => !only || rangeOf(run).join() === only.join())
    .filter((run) => {
      const region = describeRegion(source, run, { outside: holder });
      return isRefusal(region) && PLUMBING.includes(region.reason);
    });
}

/** The extractions of a run once the last steps of its loop stand below it, as changes to the text as it is. */
function* extractions(
  target: Target,
  [run, steps]: readonly [readonly Node[], readonly Node[]],
  loop: Node,
  snapshot: Snapshot,
): Generator<Candidate> {
  const { path, text } = target.source;
  const first = belowLoop(target.source, steps, loop);
  const source = parseSource(path, applyEdits(text, first));
  if (isParseFailure(source)) return;
  linkParents(source.program);
  const only = shiftRange(rangeOf(run), first);
  const holder = pathTo(source.program, only).find(
    (node) => isFunction(node) && node.range[0] === target.holder.range[0],
  );
  if (!holder || !isFunction(holder)) return;
  const back = inverseOf(text, first);
  const prepared = { ...target, source, holder, range: shiftRange(target.range, first), only };
  const unnested =
    cognitiveComplexity(steps, nestingOf(steps[0] ?? loop)) - cognitiveComplexity(steps, nestingOf(loop));
  for (const each of extractFunctions.candidates(prepared, snapshot)) {
    if (each.kind === 'blocked') continue;
    const { features, slots, ranges } = each;
    yield {
      ...each,
      ranges: [rangeOf(run), ...ranges.slice(1).map((range) => shiftRange(range, back))],
      features: {
        ...features,
        complexity: features.complexity && features.complexity + unnested,
        traits: { ...features.traits, 'steps-after-loop': codeLines(target.source, rangeOf(steps)) },
      },
      slots: slots.map((slot) => ({ ...slot, range: rangeOf(run) })),
      twins: [],
      render(names, options) {
        const second = each.render(names, options);
        return isRefusal(second) ? second : { ...second, edits: composeEdits(text, first, second.edits) };
      },
    };
  }
}

function* candidates(target: Target, snapshot: Snapshot): Generator<Candidate> {
  const { source, holder, range } = target;
  const loops: Node[] = [];
  if (isFunction(holder) && !snapshot.inPlaceOnly)
    walk(
      holder.body,
      (node) => void (isEndlessLoop(node) && contains(range, node.range) && loops.push(node)),
    );
  for (const loop of loops) {
    const choices = lastStepsOf(source, loop);
    for (const run of choices.length > 0 ? stuckRuns(target, loop) : [])
      for (const steps of choices) yield* extractions(target, [run, steps], loop, snapshot);
  }
}

/** Moves a loop that only a `break` ends into a function, and leaves the steps before that `break` to the caller. */
export const extractLoop: Refactoring = {
  smells: ['long_method', 'complex_conditional'],
  addsFunction: true,
  candidates,
};
