import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { walk } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { isAuthorsTopic } from './arms.js';
import { headingOf } from './comments.js';
import { CONFIDENCE, provided, SHARE } from './confidence.js';
import { unwrapped, writesOutside } from './effects.js';
import { testedSubject } from './from-messages.js';
import { fromNewValue } from './from-value.js';
import { asResult } from './honesty.js';
import { isBoolean, verbForValue } from './output-verbs.js';
import {
  fillsBlock,
  mainInput,
  mainIteration,
  mainStatement,
  nearestItem,
  purposeOf,
  situationOfRegion,
  topicOf,
} from './setting.js';
import { isState, situationOf } from './situations.js';
import { leavesOut } from './slice.js';
import {
  areSame,
  commonest,
  idea,
  isQuestion,
  isTelling,
  isVerb,
  nounOf,
  saysSomething,
  withDoubts,
  wordsOf,
  type Idea,
  type Words,
} from './words.js';

// Names after what the helper returns, where its caller has no variable for that.

const { evident, customary, plausible, guess } = CONFIDENCE;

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
  const isLandmark = /^[A-Z]|^(header|footer|nav|form|table|button|dialog|menu|select|input|label)$/.test(
    tag,
  );
  return /^[A-Z]/.test(tag) ? wordsOf(tag) : (labels[0] ?? (isLandmark ? wordsOf(tag) : []));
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

function lengthOf({ range }: Node): number {
  return range[1] - range[0];
}

/** Markup is named after the situation or the list that it shows. Its outer element is often mere layout. */
function fromMarkup(region: Region, root: Node): Idea[] {
  const lists: Words[] = [];
  walk(root, (node) => {
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && lastName(node) === 'map')
      lists.push(lengthOf(node) >= SHARE.most * lengthOf(root) ? nounOf(node.callee.object) : []);
  });
  const situation = situationOfRegion(region);
  const [list = []] = lists.length === 1 ? lists : [];
  return [
    ...(situation[0] === 'empty' ? idea('render', ['empty'], customary, ['state']) : []),
    ...idea(
      'render',
      situation,
      provided(isTelling(situation) && !isState(situation) && purposeOf(region).verb !== 'get', customary),
    ),
    ...idea('render', list, provided(isTelling(list), customary)),
    ...idea('render', markupNoun(root), plausible),
    ...idea('render', mainInput(region), guess),
  ];
}

function fromExpression(region: Region): Idea[] {
  const { first } = region;
  const verb = verbForValue(first) ?? 'resolve';
  const place = placeNoun(first);
  const isOwnWord = isTelling(place) && !isQuestion(place) && !(isFunction(first) && isVerb(place[0]));
  const isArgument = first.parent?.type === 'CallExpression' || first.parent?.type === 'NewExpression';
  const ideas = [
    ...idea(verb, place, provided(isOwnWord && !isArgument && place.length > 1, evident)),
    ...(verb === 'render' ? fromMarkup(region, first) : []),
  ];
  return withDoubts(ideas, { hidesWrite: writesOutside(region) });
}

function returnedNoun(value: Node): Words {
  return value.type === 'NewExpression' && lastName(value.callee) !== 'Promise' ? nounOf(value.callee) : [];
}

export function returnTypeNoun({ container }: Region): Words {
  let type = isFunction(container) ? container.returnType?.typeAnnotation : undefined;
  if (type?.type === 'TSTypeReference' && lastName(type.typeName) === 'Promise')
    type = type.typeArguments?.params[0];
  const noun = type?.type === 'TSTypeReference' ? nounOf(type.typeName) : [];
  return /^(record|partial|generator|element|react,node)$/.test(noun.join()) || noun[0]?.length === 1
    ? []
    : noun;
}

function returnedValues({ leavingJumps }: Region): Node[] {
  return leavingJumps.flatMap((jump) =>
    jump.type === 'ReturnStatement' && jump.argument ? [unwrapped(jump.argument)] : [],
  );
}

/** For a loop that returns from its middle. */
function fromSearch(region: Region, values: readonly Node[]): Idea[] {
  const [main, loop] = [mainStatement(region), mainIteration(region)];
  const found = values.filter(({ range }) => main && contains(main.range, range));
  if (!loop || found.length === 0) return [];
  if (found.every(isBoolean))
    return found.every((value) => lastName(value) === 'true')
      ? idea('has matching', loop.item, plausible)
      : [];
  const isItem = found.every((value) => value.type === 'Identifier' && areSame(nounOf(value), loop.item));
  return idea('find matching', loop.item, provided(isItem && isTelling(loop.item), customary));
}

/** For values made on the spot: `createArrayToken`, `buildEmptyModel`. */
function fromMade(region: Region, values: readonly Node[]): Idea[] {
  const made = commonest(values.map((value) => wordsOf(verbForValue(value))));
  const [verb = 'get'] = made.share === 1 ? made.words : [];
  const own = commonest(values.map(returnedNoun));
  const purpose = purposeOf(region);
  const makes = /^(get|create|build|make|compute|calculate|resolve|generate)$/.test(purpose.verb);
  const noun =
    [own.share === 1 ? own.words : [], makes ? purpose.noun : [], returnTypeNoun(region)].find(
      saysSomething,
    ) ?? [];
  const situation = [headingOf(region), situationOfRegion(region)].find(saysSomething) ?? [];
  // In `added item`, the second word is the input's and not the result's.
  const isOfInput = situation.length > 1 && region.inputs.some(({ name }) => name === situation.at(-1));
  const kind = situation[0] === 'empty' || isOfInput ? situation.slice(0, 1) : situation;
  const isKind = kind[0] === 'empty' || isAuthorsTopic(region);
  return [
    ...(kind.length > 0 && noun.length > 0
      ? idea(
          verb,
          [...kind, ...(kind.length + noun.length > 3 ? noun.slice(-1) : noun)],
          provided(
            isKind && made.share === 1 && verb !== 'resolve' && noun.at(-1) !== 'result' && !region.suspends,
            customary,
          ),
        )
      : []),
    ...idea(verb, noun, provided(own.share === 1 && own.words.length > 1, customary)),
    ...idea(verb, kind, plausible, ['result']),
    ...idea(verb, purpose.noun, guess, ['result']),
  ];
}

/** A branch that returns gives one sort of its function's result, and its name must say which. */
function omitsCase(name: Words, region: Region): boolean {
  const isBranch = region.first.parent?.parent?.type === 'IfStatement' && fillsBlock(region);
  return isBranch && !topicOf(region).some((word) => name.includes(word));
}

function fromReturned(region: Region): Idea[] {
  const values = returnedValues(region);
  const last = values.at(-1);
  if (!last) return [];
  if (values.some((value) => verbForValue(value) === 'render'))
    return asResult(fromMarkup(region, last), region, false);
  const variable = region.scopes.variableOf(last);
  const isOwn =
    variable?.identifiers.every(({ range }) => contains(region.range, range)) ||
    (variable && region.adopted.includes(variable));
  const isOnly = values.every(
    (value) => value.type === 'Literal' || region.scopes.variableOf(value) === variable,
  );
  const named = (variable && isOwn ? fromNewValue(variable, region) : []).flatMap((each) =>
    withDoubts([each], { isVague: !isOnly || omitsCase(each.words, region) }),
  );
  const made = values.every(isBoolean) ? [] : fromMade(region, values);
  return asResult([...named, ...fromSearch(region, values), ...made], region, leavesOut(region, values));
}

/** For checks that only decide whether the caller goes on. The helper answers true to jump when `jumpsOn`. */
function fromFlag(region: Region, jump: string, jumpsOn: boolean): Idea[] {
  const subject = testedSubject(region);
  const { verb, noun } = purposeOf(region);
  const item = nearestItem(region);
  if (jump === 'return true')
    return [...fromSearch(region, returnedValues(region)), ...idea('matches', subject, guess)];
  if (!jumpsOn) return [...idea('is valid', subject, plausible), ...idea('passes', noun, guess, ['checks'])];
  // These name what the caller goes on to do, and not what is being tested.
  if (jump.startsWith('continue')) return idea('should skip', item, plausible);
  if (jump.startsWith('break')) return idea('should stop at', item, plausible);
  return idea('should skip', [verb, ...noun].filter(Boolean), plausible);
}

export function fromResult(region: Region): Idea[] {
  const { shape } = region;
  switch (shape.kind) {
    case 'expression':
      return fromExpression(region);
    case 'tail':
      return fromReturned(region);
    case 'flag':
      return writesOutside(region) ? [] : fromFlag(region, shape.jump, shape.jumpsOn);
    case 'early-value':
    case 'boxed':
      return withDoubts(fromReturned(region), { hidesExit: !mainIteration(region) });
    default:
      return [];
  }
}
