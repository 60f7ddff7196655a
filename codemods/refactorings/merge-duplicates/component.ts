import type { Snapshot } from '../../engine/contract.js';
import type { Helper } from '../../engine/extraction/helper.js';
import { originOf } from '../../engine/react/declare.js';
import { evaluationOf, type SideEffect } from '../../engine/react/evaluation.js';
import { isComponent } from '../../syntax/function-name.js';
import { rendersWithReact } from '../../engine/react/project.js';
import type { Region } from '../../engine/region/region.js';
import { traitsOf } from '../../engine/region/traits.js';
import type { Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { fits } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import { holderObstacle } from '../extract-component/obstacles.js';
import { statementsOf, wholeFunction } from './copy.js';
import { RESERVED_PROPS, type Merger } from './helpers.js';

// Components that end alike share a component, not a function that returns markup.

/**
 * Whether the code is how a component ends. An earlier `return` could share an element, and its state, with this one;
 * hooks in a child would no longer render the code before them again; and a child may not set its owner's state.
 */
function endsComponent(
  { source, container, first, nodes, range, shape, traits }: Region,
  snapshot: Snapshot,
): boolean {
  const origin = originOf(source, snapshot, container);
  if (!origin || !isComponent(origin.holder) || holderObstacle(origin)) return false;
  if (!rendersWithReact(source, snapshot)) return false;
  const body = statementsOf(container) ?? statementsOf(origin.holder.body) ?? [];
  const earlier = traitsOf(body.slice(0, body.indexOf(first)));
  const isTail = (shape.kind === 'tail' || shape.kind === 'expression') && body.at(-1) === nodes.at(-1);
  const isPlain = traits.markup.length > 0 && traits.awaits.length + traits.this.length === 0;
  const setsState = ({ at }: SideEffect): boolean => at.type === 'CallExpression' || at.type === 'Identifier';
  const needsOwner =
    traits.hooks.length > 0 ||
    nodes.some((node) =>
      evaluationOf(source, node).sideEffects.some((each) => !each.variable && setsState(each)),
    );
  const mayHoldHooks =
    !needsOwner || wholeFunction({ source, nodes: [first, ...nodes.slice(1)], range }) !== undefined;
  return isTail && isPlain && mayHoldHooks && earlier.jumps.length === 0;
}

/** A component may render again with the same props, so what the copies made anew for each render must not be one. */
function needsFreshProps({ regions, parameters }: Merger): boolean {
  const changesInput = ({ source, nodes, inputs }: Region): boolean =>
    nodes.some((node) =>
      evaluationOf(source, node).sideEffects.some(({ variable }) => variable && inputs.includes(variable)),
    );
  const isKeptCollection = ({ type, parent }: Node): boolean =>
    isOneOf(type, ['ArrayExpression', 'ObjectExpression']) && parent?.type === 'VariableDeclarator';
  const values = [...parameters.keys()].filter(({ kind }) => kind === 'value');
  return regions.some(changesInput) || values.some(({ places }) => places.flat().some(isKeptCollection));
}

export function canBeComponent(merger: Merger, snapshot: Snapshot): boolean {
  const { regions, inputs, parameters, recursion, placement } = merger;
  const names = [...inputs.flat().map(({ name }) => name), ...parameters.values()];
  const isAtTop = placement.homes[0].kind === 'module' && !recursion;
  return (
    isAtTop &&
    !names.some((name) => RESERVED_PROPS.has(name)) &&
    regions.every((region) => endsComponent(region, snapshot)) &&
    !needsFreshProps(merger)
  );
}

function attribute(name: string, argument: string): string {
  const [, , text] = /^(['"])([^'"\\&{}\n]*)\1$/.exec(argument) ?? [];
  return text === undefined ? `${name}={${argument}}` : `${name}="${text}"`;
}

/** What takes the place of a copy. */
export function renderElement({ name, parameters, typeArguments, region }: Helper): string {
  const { source, textRange, shape } = region;
  const style = styleOf(source);
  const [indent, step] = [indentAt(source, textRange[0]), style.indent];
  const open = `<${name}${typeArguments.length > 0 ? `<${typeArguments.join(', ')}>` : ''}`;
  const attributes = parameters.map((each) => attribute(each.name, each.argument));
  const [before, after] = shape.kind === 'expression' ? ['', ''] : ['return ', style.semi];
  const line = `${before}${[open, ...attributes, '/>'].join(' ')}${after}`;
  if (fits(style, indent, line)) return line;
  const lines = [open, ...attributes.map((each) => step + each), '/>'].map((each) => indent + step + each);
  return [`${before}(`, ...lines, `${indent})${after}`].join(style.eol);
}
