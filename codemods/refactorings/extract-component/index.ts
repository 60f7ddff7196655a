import type { Blocked, Candidate, Features, Part, Refactoring, Target } from '../../engine/candidate.js';
import { definitionText, originOf, type Origin } from '../../engine/react/declare.js';
import { rendersWithReact } from '../../engine/react/project.js';
import { blocked } from '../../engine/react/refusals.js';
import { complexityLost, linesOf } from '../../engine/react/size.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { overlaps, type Node } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { withComments } from '../../syntax/edit/trivia.js';
import { codeLines } from '../../syntax/lines.js';
import { callEdits } from './calls.js';
import { nameComponent } from './names/index.js';
import { holderObstacle } from './obstacles.js';
import { isPlan, planForCopies, plansFor, type ComponentPlan } from './plan.js';
import { draftOf, removedBy, renderComponent } from './render.js';
import { repetitionsIn } from './repeated.js';
import { sitesIn } from './sites.js';
import { traitsOf } from './traits.js';
import { twinsOf } from './twins.js';

function partOf(origin: Origin, plan: ComponentPlan, name: string): Part {
  const { site, along, props } = plan;
  const lines = linesOf(definitionText(origin, draftOf(origin, plan, name)));
  // A render function that is over a limit was so before, and is a smell of its own.
  const { lines: most, complexity: hardest } = origin.snapshot.thresholds.long_method;
  const cap = (value: number, limit: number): number =>
    site.kind === 'function' && codeLines(origin.source, site.range) > most ? Math.min(value, limit) : value;
  return {
    lines: cap(lines, most),
    complexity: cap(cognitiveComplexity([...along, ...site.nodes]), hardest),
    inputs: props.length,
    outputs: 1,
  };
}

function featuresOf(
  origin: Origin,
  plan: ComponentPlan,
  name: string,
  calls: readonly Edit[],
  made: readonly string[],
): Features {
  const { source, holder } = origin;
  const lines =
    calls.reduce((sum, { range, text }) => sum + codeLines(source, range) - linesOf(text), 0) +
    removedBy(plan).reduce((sum, { range }) => sum + codeLines(source, range), 0);
  return {
    lines,
    complexity: complexityLost(holder, [...plan.along, ...plan.site.nodes]),
    parts: [partOf(origin, plan, name)],
    traits: traitsOf(origin, plan, lines, made),
  };
}

function candidateOf(origin: Origin, plan: ComponentPlan, made: readonly string[]): Candidate[] {
  const { source } = origin;
  const { site } = plan;
  const { name, confidence } = nameComponent(origin, plan);
  const calls = callEdits(source, plan, name);
  const ranges = [
    ...calls,
    ...removedBy(plan).map(({ range }) => ({ range: withComments(source, range) })),
  ].map(({ range }) => range);
  const [main, ...others] = ranges;
  if (!main || ranges.some((range, index) => ranges.slice(0, index).some((other) => overlaps(range, other))))
    return [];
  return [
    {
      kind: 'candidate',
      pattern: 'extract_component',
      ranges: [main, ...others],
      risk: 'low',
      supersedes: 'react-as-function',
      features: featuresOf(origin, plan, name, calls, made),
      slots: [{ kind: 'function', suggested: name, confidence, range: site.range }],
      twins: twinsOf(source, site).map(({ range }) => range),
      render: ([chosen = name]) => renderComponent(origin, plan, chosen),
    },
  ];
}

function* candidatesIn(origin: Origin, { only, made }: Target): Generator<Candidate | Blocked> {
  const isWanted = ({ range }: Node): boolean => !only || overlaps(only, range);
  for (const repetition of repetitionsIn(origin).filter(({ copies }) => isWanted(copies[0]))) {
    const plan = planForCopies(origin, repetition);
    if (isPlan(plan)) yield* candidateOf(origin, plan, made);
  }
  for (const site of sitesIn(origin).filter(({ places }) => isWanted(places[0]))) {
    const [first, ...others] = plansFor(origin, site);
    if (isPlan(first)) yield* [first, ...others].flatMap((plan) => candidateOf(origin, plan, made));
    else yield blocked(site.range, first);
  }
}

/** Makes a component of a part of a function's markup. */
export const extractComponents: Refactoring = {
  smells: ['long_method'],
  candidates(target, snapshot) {
    const { source, holder, range } = target;
    const mayHoldMarkup = /<[\w>]/.test(source.text.slice(...range)) && !/\.[cm]?ts$/.test(source.path);
    const origin = mayHoldMarkup && !snapshot.inPlaceOnly ? originOf(source, snapshot, holder) : undefined;
    if (!origin || !rendersWithReact(source, snapshot)) return [];
    const obstacle = holderObstacle(origin);
    return obstacle ? [blocked(range, obstacle)] : candidatesIn(origin, target);
  },
};
