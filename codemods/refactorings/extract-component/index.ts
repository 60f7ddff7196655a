import type { Blocked, Candidate, Features, Part, Refactoring, Target } from '../../engine/candidate.js';
import { isWithin } from '../../engine/react/captures.js';
import { definitionText, originOf, type Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { isForwardedHook } from '../../engine/react/forwarded.js';
import { hooksIn, isStable } from '../../engine/react/hooks.js';
import { isBagOfProps } from '../../engine/region/values.js';
import { rendersWithReact } from '../../engine/react/project.js';
import { blocked } from '../../engine/react/refusals.js';
import { complexityLost, linesOf } from '../../engine/react/size.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { overlaps, type Node } from '../../syntax/ast.js';
import { withComments } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { pathOf } from '../../syntax/paths.js';
import { textOf, type Source } from '../../syntax/source.js';
import { callEdits } from './calls.js';
import {
  columnPartOf,
  elementsIn,
  isHost,
  isMarkup,
  listOf,
  markupAround,
  resultsOf,
  tagOf,
} from './markup.js';
import { isLandmark, nameComponent } from './names/index.js';
import { holderObstacle } from './obstacles.js';
import { isPlan, planForCopies, plansFor, type ComponentPlan } from './plan.js';
import { propTypesFor } from './prop-types.js';
import type { Prop } from './interface.js';
import { draftOf, removedBy, renderComponent } from './render.js';
import { repetitionsIn } from './repeated.js';
import { outcomesOf, variableAssigned } from './rivals.js';
import { commentOn, sitesIn, twinsOf } from './sites.js';

/** From this share of the tree around it, a site is the markup and not a part of it. */
const NEARLY_ALL = 0.7;
/** A shorter site is little more than any component in it. */
const WRAPPER_LINES = 12;
/** Up to this many, props are no easier to read than parameters. */
const PLAIN_PARAMETERS = 3;
/** Model-labelled reviews sent back nearly every component with more. */
const READY_PROPS = 4;
/** The lines that a component should take out of the holder, and those that each prop should add to that. */
const WORTHWHILE = { lines: 7, perProp: 1.5, perRelayedProp: 6 } as const;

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

function isRenderFunction({ source }: Origin, { variable }: Prop): boolean {
  const fn = variable?.identifiers[0] && functionNamed(source, variable.identifiers[0]);
  return fn !== undefined && outcomesOf(source, resultsOf(fn)).some(isMarkup);
}

/** What is left beside the components that this fix has `made` is one more part. */
function isWholeMarkup(
  { source, holder }: Origin,
  { site, along }: ComponentPlan,
  made: readonly string[],
): boolean {
  const [place] = site.places;
  // What an early return shows is one case of several.
  if (place.parent === statementsOf(holder.body)?.at(-1)) return hooksIn(along).length === 0;
  const root = markupAround(place).at(-1);
  if (!root || site.kind === 'function' || listOf(place) || columnPartOf(place)) return false;
  if (elementsIn([root]).some((each) => made.includes(tagOf(each)) && !isWithin([site.range], each)))
    return false;
  const [own, all] = [codeLines(source, site.range), codeLines(source, root.range)];
  return own >= NEARLY_ALL * all && all - own < WRAPPER_LINES;
}

/** One element of another component, with little of its own to say for each prop that it is given. */
function onlyRelays({ site, along, props }: ComponentPlan, lines: number): boolean {
  if (site.kind !== 'element' || along.length > 0 || isHost(site.element) || columnPartOf(site.element))
    return false;
  return elementsIn(site.nodes).length === 1 && lines < WORTHWHILE.perRelayedProp * Math.max(2, props.length);
}

function passesOwnerAndField({ props }: ComponentPlan): boolean {
  const paths = props.map(({ type }) =>
    typeof type === 'object' && 'of' in type ? pathOf(type.of) : undefined,
  );
  return paths.some((owner) => owner && paths.some((path) => path?.startsWith(`${owner}.`)));
}

function traitsOf(origin: Origin, plan: ComponentPlan, lines: number): Features['traits'] {
  const { site, along, props } = plan;
  const [place] = site.places;
  const moved = [...site.places, ...along].map(({ range }) => range);
  return {
    'own-state': hooksIn(along).length > 0,
    'own-handlers': along.length > 0,
    landmark: isLandmark(site),
    'named-markup':
      site.kind === 'element' && !!(variableAssigned(origin.source, place) ?? columnPartOf(place)),
    'commented-block': commentOn(origin.source, site) !== '',
    'only-relays': onlyRelays(plan, lines),
    'lone-choice': site.kind === 'choice' && along.length === 0 && commentOn(origin.source, site) === '',
    'owner-and-field': passesOwnerAndField(plan),
    'existing-function': site.kind === 'function',
    'list-row': listOf(place) !== undefined && markupAround(place).map(tagOf)[0] !== 'thead',
    'guarded-markup': place.parent?.type === 'LogicalExpression',
    'render-function-replaced': site.kind === 'function',
    'markup-copy': site.kind === 'element' ? site.places.length - 1 : 0,
    'named-prop': Math.max(0, props.length - PLAIN_PARAMETERS),
    'many-props': Math.max(0, props.length - READY_PROPS),
    'styles-passed': props.some(({ name }) => /^(styles|classes|theme)$/.test(name)),
    'vague-parameter': props.some(({ name }) => name.length === 1 && !/[txy]/.test(name)),
    'setter-passed': props.filter(
      ({ variable, name }) => variable?.name === name && isStable(origin.source, variable),
    ).length,
    'forwarded-hook': props.some(
      ({ variable }) => variable && isForwardedHook(origin.source, variable, moved),
    ),
    'render-function-prop': props.some(
      (prop) => isRenderFunction(origin, prop) || (!!prop.variable && isBagOfProps(prop.variable)),
    ),
    'undeclared-prop': propTypesFor(origin, plan, '').unknown,
    'loose-children': site.kind === 'children',
    trivial: lines < WORTHWHILE.lines + Math.max(1, WORTHWHILE.perProp * props.length),
  };
}

function featuresOf(origin: Origin, plan: ComponentPlan, name: string, calls: readonly Edit[]): Features {
  const { source, holder } = origin;
  const lines =
    calls.reduce((sum, { range, text }) => sum + codeLines(source, range) - linesOf(text), 0) +
    removedBy(plan).reduce((sum, { range }) => sum + codeLines(source, range), 0);
  return {
    lines,
    complexity: complexityLost(holder, [...plan.along, ...plan.site.nodes]),
    parts: [partOf(origin, plan, name)],
    traits: traitsOf(origin, plan, lines),
  };
}

/** Whether most of the site is a component that this fix has just made. */
function rewraps(source: Source, { site }: ComponentPlan, made: readonly string[]): boolean {
  const text = textOf(source, site);
  return codeLines(source, site.range) < WRAPPER_LINES && made.some((name) => text.includes(`<${name}`));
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
  const features = featuresOf(origin, plan, name, calls);
  const traits = {
    ...features.traits,
    'whole-markup': isWholeMarkup(origin, plan, made),
    'wrapped-again': rewraps(source, plan, made),
  };
  return [
    {
      kind: 'candidate',
      pattern: 'extract_component',
      ranges: [main, ...others],
      risk: 'low',
      supersedes: 'react-as-function',
      features: { ...features, traits },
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
