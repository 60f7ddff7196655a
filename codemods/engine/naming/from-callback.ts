import { isFunction, type Node, type TSESTree } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import type { Region } from '../region/region.js';
import { CONFIDENCE, provided } from './confidence.js';
import { returnTypeNoun } from './from-result.js';
import { withoutVersion } from './from-value.js';
import { asResult } from './honesty.js';
import { verbForValue } from './output-verbs.js';
import { setOf, TRANSFORMING_VERBS } from './vocabulary.js';
import {
  areSame,
  idea,
  isAdjective,
  isPlural,
  isQuestion,
  isTelling,
  isVerb,
  nounOf,
  singular,
  verbOf,
  type Idea,
  type Words,
} from './words.js';

// Names for the whole body of a callback, from what becomes of its result.

const { evident, customary } = CONFIDENCE;

/** They give the value of their callback, and keep it. */
const MEMOS = setOf('computed createMemo useMemo');
/** They pass the items of a list on as they are. */
const SIEVES = setOf('filter reverse slice sort toSorted');

/** The call that is given the function whose whole body the region is. */
function callAround({ container, shape, first, nodes }: Region): TSESTree.CallExpression | undefined {
  if (!isFunction(container) || container.parent.type !== 'CallExpression') return undefined;
  const isWhole =
    shape.kind === 'expression'
      ? container.body === first
      : shape.kind === 'tail' &&
        first.parent === container.body &&
        statementsOf(first.parent)?.length === nodes.length;
  return isWhole && container.parent.arguments[0] === container ? container.parent : undefined;
}

/** The variable or the key that the value of a call ends up under. */
function destinationOf(call: Node): Words {
  const { parent } = call;
  switch (parent?.type) {
    case 'VariableDeclarator':
      return nounOf(parent.id);
    case 'Property':
      return nounOf(parent.key);
    case 'AssignmentExpression':
      return parent.operator === '=' ? nounOf(parent.left) : [];
    case 'MemberExpression':
      return SIEVES.has(lastName(parent) ?? '') ? destinationOf(parent.parent) : [];
    default:
      return [];
  }
}

function returnedBy({ shape, first, leavingJumps }: Region): Node[] {
  if (shape.kind === 'expression') return [first];
  return leavingJumps.flatMap((jump) => (jump.type === 'ReturnStatement' && jump.argument) || []);
}

/** `filterRows` for `const filteredRows = useMemo(…)`. */
function fromMemo(variable: Words, region: Region): Idea[] {
  const noun = withoutVersion(variable, region);
  const [first = '', ...rest] = noun;
  const made = first.endsWith('ed') ? (verbOf(first) ?? '') : '';
  if (TRANSFORMING_VERBS.has(made) && isPlural(rest))
    return idea(made, rest, provided(isTelling(rest), evident));
  const verbs = new Set(returnedBy(region).map(verbForValue));
  if (first === 'show') return idea('should', noun, provided(isTelling(rest), evident));
  if (isQuestion(noun) || isVerb(first) || verbs.has('render')) return [];
  const verb = verbs.has('build') ? 'build' : verbs.has('create') ? 'create' : 'get';
  const isClear = isTelling(noun) && !isAdjective(noun.slice(-1)) && (noun.length > 1 || isPlural(noun));
  return idea(verb, noun, provided(isClear, noun.length > 1 ? evident : customary));
}

/** `toMenuItem` for `const menuItems = pages.map(…)`. */
function fromMapping(results: Words, items: Words, region: Region): Idea[] {
  const declared = returnTypeNoun(region);
  if (declared.length > 1) return idea('to', declared, evident);
  const result = singular(results);
  const makes = returnedBy(region).some(
    ({ type }) => type === 'ObjectExpression' || type === 'NewExpression',
  );
  const isNew =
    isPlural(results) && isTelling(result) && !areSame(results, items) && !isAdjective(result.slice(0, 1));
  return makes ? idea('to', result, provided(isNew, result.length > 1 ? evident : customary)) : [];
}

function ideasFor(call: TSESTree.CallExpression, region: Region): Idea[] {
  const name = lastName(call) ?? '';
  const items = call.callee.type === 'MemberExpression' ? nounOf(call.callee.object) : [];
  if (MEMOS.has(name)) return fromMemo(destinationOf(call), region);
  if (name === 'map') return fromMapping(destinationOf(call), items, region);
  const isSorting = name === 'sort' || name === 'toSorted';
  return isSorting ? idea('compare', items, provided(isPlural(items) && isTelling(items), customary)) : [];
}

export function fromCallback(region: Region): Idea[] {
  const call = callAround(region);
  return call ? asResult(ideasFor(call, region), region, false) : [];
}
