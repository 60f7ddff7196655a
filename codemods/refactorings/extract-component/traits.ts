import type { Features } from '../../engine/candidate.js';
import { isWithin } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { functionNamed } from '../../engine/react/evaluation.js';
import { isForwardedHook, takesAllProps } from '../../engine/react/forwarded.js';
import { hooksIn, isStable } from '../../engine/react/hooks.js';
import { declaratorOf } from '../../engine/region/declarations.js';
import { isBagOfProps } from '../../engine/region/values.js';
import { cognitiveComplexity } from '../../smells/metrics/index.js';
import { isFunction, overlaps, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { codeLines } from '../../syntax/lines.js';
import { pathOf } from '../../syntax/paths.js';
import { textOf, type Source } from '../../syntax/source.js';
import type { Prop } from './interface.js';
import {
  attributeOf,
  attributesOf,
  columnPartOf,
  elementsIn,
  hasLogic,
  isHost,
  isMarkup,
  listOf,
  markupAround,
  resultsOf,
  tagOf,
  valueOf,
} from './markup.js';
import { HEADING, INPUT } from './names/from-text.js';
import { isLandmark } from './names/index.js';
import { attributeText } from './names/scene.js';
import type { ComponentPlan } from './plan.js';
import { propTypesFor } from './prop-types.js';
import { outcomesOf, variableAssigned } from './rivals.js';
import { commentOn } from './sites.js';

// What a new component asks of a reader, and what it gives them.

/** From this share of the tree around it, a site is the markup and not a part of it. */
const NEARLY_ALL = 0.7;
/** A shorter site is little more than any component in it. */
const WRAPPER_LINES = 12;
/** Up to this many, props are no easier to read than parameters. */
const PLAIN_PARAMETERS = 3;
/** Model-labelled reviews sent back nearly every component with more. */
const READY_PROPS = 4;
/** The lines that a component should take out of the holder, and those that each prop should add to that. */
const WORTHWHILE = { lines: 7, perProp: 1.5 } as const;

/** The pieces that a dialog or a menu is put together from. */
const WIDGET_PART =
  /Trigger$|(Alert|Dialog|Drawer|Menu|Modal|Popover|Sheet)\.?(Body|Content|Description|Header)$/;
/** They name another element by its id. */
const REFERENCES = ['form', 'htmlFor', 'aria-controls', 'aria-describedby', 'aria-labelledby'];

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

/** One element of another component, with no code of its own but values for its props. */
function onlyRelays({ site, along }: ComponentPlan): boolean {
  if (site.kind !== 'element' || along.length > 0 || isHost(site.element) || columnPartOf(site.element))
    return false;
  const hasHandler = attributesOf(site.element).some((each) => {
    const value = each.type === 'JSXAttribute' ? valueOf(each) : undefined;
    return value !== undefined && isFunction(value) && !value.expression;
  });
  return elementsIn(site.nodes).length === 1 && !hasHandler;
}

function passesOwnerAndField({ props }: ComponentPlan): boolean {
  const paths = props.map(({ type }) =>
    typeof type === 'object' && 'of' in type ? pathOf(type.of) : undefined,
  );
  return paths.some((owner) => owner && paths.some((path) => path?.startsWith(`${owner}.`)));
}

/** One piece of a dialog or a menu, with nothing to work out, reads best beside the others. */
function isPlainPart({ site, along }: ComponentPlan): boolean {
  if (site.kind !== 'element' || along.length > 0 || site.places.length > 1) return false;
  const hasRows = elementsIn(site.nodes).some((element) => attributeOf(element, 'key'));
  return WIDGET_PART.test(tagOf(site.element)) && !hasRows && cognitiveComplexity(site.nodes) === 0;
}

/** A title belongs with what it stands over. */
function isLoneTitle({ site }: ComponentPlan): boolean {
  if (site.kind !== 'element' || site.places.length > 1) return false;
  const elements = elementsIn(site.nodes);
  const title = elements.find((element) => HEADING.test(tagOf(element)));
  const isAround = (element: Node): boolean => !!title && overlaps(element.range, title.range);
  return elements.every((each) => isAround(each) && !INPUT.test(tagOf(each)));
}

/** With all the state, handlers and props of its holder, the new component is the old one under another name. */
function takesAllLogic({ holder }: Origin, { along, props }: ComponentPlan): boolean {
  return (
    takesAllProps(holder, props) &&
    hooksIn(along).length > 0 &&
    along.length === (statementsOf(holder.body)?.length ?? 0) - 1
  );
}

/** Whether an `id` and what refers to it would be in two components. */
function splitsReference({ holder }: Origin, { site }: ComponentPlan): boolean {
  const [inside, outside] = [true, false].map((isMoved) =>
    elementsIn([holder]).filter((element) => isWithin([site.range], element) === isMoved),
  );
  const refers = (from: typeof inside = [], to: typeof inside = []): boolean =>
    from
      .flatMap((element) => REFERENCES.flatMap((name) => attributeText(element, name) ?? []))
      .some((id) => to.some((element) => attributeText(element, 'id') === id));
  return refers(inside, outside) || refers(outside, inside);
}

function isHandle({ source }: Origin, { variable, name }: Prop): boolean {
  return variable?.name === name && (isStable(source, variable) || /^set[A-Z]/.test(name));
}

function isConstant({ variable }: Prop): boolean {
  const declarator = variable && declaratorOf(variable);
  return declarator?.parent.kind === 'const' && declarator.init?.type === 'Literal';
}

/** `const actions = <Actions … />` has two names for one thing, and no logic has left with it. */
function leavesAlias({ source }: Origin, { site, along }: ComponentPlan): boolean {
  const isValue = site.kind === 'element' && site.element.parent.type === 'VariableDeclarator';
  return (
    isValue &&
    along.length === 0 &&
    !site.nodes.some(hasLogic) &&
    codeLines(source, site.range) < 2 * WRAPPER_LINES
  );
}

/** Whether most of the site is a component that this fix has just made. */
function rewraps(source: Source, { site }: ComponentPlan, made: readonly string[]): boolean {
  const text = textOf(source, site);
  return codeLines(source, site.range) < WRAPPER_LINES && made.some((name) => text.includes(`<${name}`));
}

/** `lines` are those that the holder loses, and `made` the components that this fix has made so far. */
export function traitsOf(
  origin: Origin,
  plan: ComponentPlan,
  lines: number,
  made: readonly string[],
): Features['traits'] {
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
    'only-relays': onlyRelays(plan),
    'lone-choice': site.kind === 'choice' && along.length === 0 && commentOn(origin.source, site) === '',
    'owner-and-field': passesOwnerAndField(plan),
    'existing-function': site.kind === 'function',
    'list-row': listOf(place) !== undefined && markupAround(place).map(tagOf)[0] !== 'thead',
    'guarded-markup': place.parent?.type === 'LogicalExpression',
    'render-function-replaced': site.kind === 'function',
    'markup-copy': site.kind === 'element' ? site.places.length - 1 : 0,
    'named-prop': Math.max(0, props.length - PLAIN_PARAMETERS),
    'many-props': Math.max(0, props.length - READY_PROPS),
    'styles-passed': props.some(({ name }) => /^(styles|classes|classNames|theme)$/.test(name)),
    'vague-parameter': props.some(({ name }) => name.length === 1 && !/[txy]/.test(name)),
    'setter-passed': props.filter((prop) => isHandle(origin, prop)).length,
    'alias-left': leavesAlias(origin, plan),
    'passed-constant': props.some(isConstant),
    'plain-part': isPlainPart(plan),
    'split-reference': splitsReference(origin, plan),
    'lone-title': isLoneTitle(plan),
    'whole-markup': isWholeMarkup(origin, plan, made) || takesAllLogic(origin, plan),
    'wrapped-again': rewraps(origin.source, plan, made),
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
