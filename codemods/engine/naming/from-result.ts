import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { situationOf } from './situations.js';
import { commonest, isPure, iterationOf, tagOf, unwrapped } from './effects.js';
import { testedSubject } from './from-effects.js';
import { verbForValue } from './output-verbs.js';
import {
  mainStatement,
  nearestItem,
  purposeOf,
  shareOfBlock,
  situationAround,
  situationWithin,
} from './setting.js';
import { shareServing } from './slice.js';
import { idea, nounOf, saysSomething, singular, wordsOf, type Idea, type Words } from './words.js';

/** A component's name, or an element's class or role. */
function markupNoun(node: Node): Words {
  if (node.type !== 'JSXElement') return [];
  const { name, attributes } = node.openingElement;
  const tag = lastName(name.type === 'JSXMemberExpression' ? name.property : name) ?? '';
  const labels = attributes.flatMap((attribute) => {
    const isLabel =
      attribute.type === 'JSXAttribute' && /^(className|id|role|name)$/.test(lastName(attribute.name) ?? '');
    const value = isLabel && attribute.value?.type === 'Literal' ? String(attribute.value.value) : '';
    return /^[\w-]+$/.test(value) ? [wordsOf(value.split('__').at(-1)).slice(-3)] : [];
  });
  const isTelling = /^[A-Z]|^(header|footer|nav|form|table|button|dialog|menu|select|input|label)$/.test(tag);
  return /^[A-Z]/.test(tag) ? wordsOf(tag) : (labels[0] ?? (isTelling ? wordsOf(tag) : []));
}

/** What the code around an expression calls it. */
function placeNoun(node: Node): Words {
  const { parent } = node;
  switch (parent?.type) {
    case 'Property':
      return nounOf(parent.key);
    case 'VariableDeclarator':
      return nounOf(parent.id);
    case 'AssignmentExpression':
      return nounOf(parent.left);
    case 'JSXExpressionContainer':
      return parent.parent.type === 'JSXAttribute' ? nounOf(parent.parent.name) : [];
    case 'LogicalExpression':
      return parent.operator === '&&' ? situationOf(parent.left).filter((word) => word !== 'show') : [];
    case 'CallExpression':
    case 'NewExpression': {
      const callee = nounOf(parent.callee).filter((word) => !/^(create|make|build|use)$/.test(word));
      return node.type === 'ObjectExpression' &&
        callee.length > 0 &&
        !/^(assign|push|freeze|resolve|set)$/.test(callee.join())
        ? [...callee, 'options']
        : [];
    }
    default:
      return [];
  }
}

/** Markup is named after the list that it shows, or else after the value that it shows most. */
function fromMarkupContent({ first, inputs, range }: Region): Idea[] {
  const lists: Words[] = [];
  walk(first, (node) => {
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && lastName(node) === 'map')
      lists.push(nounOf(node.callee.object));
  });
  const uses = inputs.flatMap(({ references }) =>
    references.filter(({ identifier }) => contains(range, identifier.range)),
  );
  const shown = commonest(uses.map(({ identifier }) => nounOf(identifier)));
  return [
    ...(lists.length === 1 ? idea('render', lists[0], 0.76) : []),
    ...idea('render', shown.words, 0.35 + 0.3 * shown.share),
  ];
}

function fromExpression(region: Region): Idea[] {
  const { first } = region;
  if (isFunction(first)) return idea('create', placeNoun(first), 0.75);
  const verb = verbForValue(first) ?? 'resolve';
  return [
    ...(verb === 'render' ? fromMarkupContent(region) : []),
    ...idea(verb, markupNoun(first), 0.78),
    ...idea(verb, placeNoun(first), first.parent?.type === 'CallExpression' ? 0.62 : 0.8),
  ];
}

function returnedNoun(node: Node): Words {
  const value = unwrapped(node);
  if (value.type === 'NewExpression') return nounOf(value.callee);
  if (value.type === 'ObjectExpression') return tagOf(value).length > 0 ? [...tagOf(value), 'result'] : [];
  return value.type === 'Identifier' && value.name !== 'undefined' ? nounOf(value) : markupNoun(value);
}

function returnTypeNoun({ container }: Region): Words {
  let type = isFunction(container) ? container.returnType?.typeAnnotation : undefined;
  if (type?.type === 'TSTypeReference' && lastName(type.typeName) === 'Promise')
    type = type.typeArguments?.params[0];
  const noun = type?.type === 'TSTypeReference' ? nounOf(type.typeName) : [];
  return /^(record|partial|generator|element|react,node)$/.test(noun.join()) || noun[0]?.length === 1
    ? []
    : noun;
}

function fromTail(region: Region, values: readonly Node[]): Idea[] {
  const isPassedOn = (value: Node): boolean =>
    region.inputs.some((input) => input === region.scopes.variableOf(value));
  const noun = commonest(values.map((value) => (isPassedOn(value) ? [] : returnedNoun(value))));
  const made = commonest(values.map((value) => [verbForValue(value) ?? 'resolve']));
  const verb = made.share > 0.5 ? made.words.join() : 'resolve';
  const purpose = purposeOf(region).noun;
  const honesty = (isPure(region) ? 1 : 0.75) * (0.4 + 0.6 * shareServing(region, values));
  const situation = shareOfBlock(region) > 0.7 ? situationAround(region.first.parent) : [];
  const main = mainStatement(region);
  const searched =
    main && values.some(({ range }) => contains(main.range, range)) ? iterationOf(main)?.item : undefined;
  const endsFunction = region.first.parent?.parent === region.container;
  const whole = verb === 'render' ? 'content' : 'result';
  return [
    ...(noun.share > 0.5 && saysSomething(noun.words)
      ? idea(verb === 'resolve' ? 'build' : verb, noun.words, 0.72 * honesty)
      : []),
    ...(searched && isPure(region) ? idea('find', searched, 0.76) : []),
    ...idea(verb, situation, 0.7 * honesty, verb === 'render' ? [] : [whole]),
    ...idea(verb, returnTypeNoun(region), 0.66 * honesty),
    ...(endsFunction ? idea(verb, purpose, 0.52 * honesty, [whole]) : []),
  ];
}

/** For checks that only decide whether the caller goes on. */
function fromFlag(region: Region, jump: string, jumpsOn: boolean): Idea[] {
  const main = mainStatement(region);
  const item = (main && iterationOf(main)?.item) ?? [];
  const subject = testedSubject(region);
  const { verb, noun } = purposeOf(region);
  if (jump === 'return true') return [...idea('has matching', item, 0.68), ...idea('matches', subject, 0.62)];
  if (jump === 'return false')
    return [
      ...idea('all', item.length > 0 ? [...item, 'match'] : [], 0.5),
      ...idea('passes', subject, 0.66, ['checks']),
      ...idea('passes', noun, 0.52, ['checks']),
    ];
  if (!jumpsOn) return [];
  if (jump.startsWith('continue')) return idea('should skip', nearestItem(region), 0.85);
  if (jump.startsWith('break')) return idea('should stop at', nearestItem(region), 0.75);
  return idea('should skip', [verb, ...noun].filter(Boolean), 0.7);
}

function fromEarlyValue(region: Region): Idea[] {
  const main = mainStatement(region);
  const item = (main && iterationOf(main)?.item) ?? [];
  const subject = [situationWithin(region), testedSubject(region)].find(saysSomething);
  const { noun } = purposeOf(region);
  return [
    ...idea('find matching', item, 0.66),
    ...idea('check', subject, 0.62),
    ...idea('find early', singular(noun), 0.5),
  ];
}

/** Names after what the helper returns, where that is not a variable. */
export function fromResult(region: Region): Idea[] {
  const { shape, leavingJumps } = region;
  switch (shape.kind) {
    case 'expression':
      return fromExpression(region);
    case 'tail':
      return fromTail(
        region,
        leavingJumps.flatMap((jump) => (jump.type === 'ReturnStatement' ? (jump.argument ?? []) : [])),
      );
    case 'flag':
      return isPure(region) ? fromFlag(region, shape.jump, shape.jumpsOn) : [];
    case 'early-value':
    case 'boxed':
      return isPure(region) ? fromEarlyValue(region) : [];
    case 'signal':
      return idea('check', nearestItem(region), 0.6);
    default:
      return [];
  }
}
