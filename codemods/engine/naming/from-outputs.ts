import { contains, isFunction, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import { ancestorsOf } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { headingOf } from './comments.js';
import { CONFIDENCE, provided } from './confidence.js';
import { isAppended, isBoolean, isClosure, isText, nounFor, valuesOf, verbFor } from './output-verbs.js';
import { mainIteration, occursElsewhere, topicOf } from './setting.js';
import { isState } from './situations.js';
import { leavesOut } from './slice.js';
import {
  idea,
  isQuestion,
  isTelling,
  plural,
  sharedNoun,
  withDoubts,
  withoutQuestion,
  type Idea,
  type Words,
} from './words.js';
import { fromDefaults, fromNewValue, fromOwnVerb, isOneOfSeveral } from './from-value.js';
import { asResult, isCursor } from './honesty.js';

// Names from the variables that the code hands back.

const { evident, customary, plausible, partial, guess } = CONFIDENCE;

/** Two values that one word covers. */
const PAIRS = new Map(
  Object.entries({
    'end start': 'range',
    'from to': 'range',
    'max min': 'bounds',
    'height width': 'size',
    'x y': 'position',
    'left top': 'position',
    'column line': 'position',
    'host port': 'address',
    'key value': 'entry',
    'password username': 'credentials',
  }),
);

function fromUpdatedValue(variable: Variable, region: Region): Idea[] {
  const [noun, values, topic] = [nounFor(variable), valuesOf(variable, region), topicOf(region)];
  const items = mainIteration(region)?.items ?? [];
  if (values.every(isAppended) && values.some(isText)) {
    const added = [topic, items].find((words) => isTelling(words) && !isState(words));
    return [
      ...idea('append', added, provided(headingOf(region).length > 0, customary)),
      ...idea('append to', noun, partial),
    ];
  }
  if (isCursor(noun))
    return [
      ...idea('skip', headingOf(region), customary),
      ...idea('scan', items, partial),
      ...idea('advance', noun, partial),
    ];
  if (values.some(isBoolean) || isQuestion(noun)) return idea('update', withoutQuestion(noun), guess);
  const isAlone = !occursElsewhere(region, `${variable.name} = `) || variable.defs[0]?.type !== 'Parameter';
  const isArgument =
    variable.defs[0]?.type === 'Parameter' && !values.some(isFunction) && !mainIteration(region);
  if (isArgument)
    return idea(
      'normalize',
      noun,
      provided(
        isTelling(noun) && isAlone && !values.every((value) => lastName(value) === 'undefined'),
        customary,
      ),
    );
  // A value that is replaced, and not added to, is being settled.
  const isReplaced =
    !mainIteration(region) &&
    values.every(({ parent }) => parent?.type === 'AssignmentExpression' && parent.operator === '=');
  return [
    ...fromOwnVerb(noun, 'update', region),
    ...(isReplaced && !isOneOfSeveral(variable, region)
      ? idea('resolve', noun, provided(noun.length > 1 && isTelling(noun) && values.length > 1, customary))
      : []),
    ...idea('update', noun, plausible),
  ];
}

/** `createSelectors` for functions whose names end alike. */
function fromClosures(nouns: readonly Words[]): Idea[] {
  const shared = sharedNoun(nouns);
  if (nouns.every(([first]) => first === 'on' || first === 'handle'))
    return idea('create', shared.length > 0 ? shared : ['event'], provided(shared.length > 0, evident), [
      'handlers',
    ]);
  return endAlike(nouns, shared)
    ? idea('create', plural(shared), customary)
    : idea('create', shared, plausible, ['functions']);
}

function endAlike(nouns: readonly Words[], shared: Words): boolean {
  return shared.length > 0 && nouns.every((noun) => noun.at(-1) === shared.at(-1));
}

function fromSeveral(region: Region): Idea[] {
  const { outputs, inputs } = region;
  const nouns = outputs.map(nounFor);
  if (outputs.every((output) => isClosure(output, region))) return fromClosures(nouns);
  const fresh = outputs.filter((output) => !inputs.includes(output));
  const verbs = new Set(fresh.map((output) => verbFor(output, region)));
  const [verb = 'update'] = verbs.size > 1 ? ['resolve'] : verbs;
  const shared = sharedNoun(nouns);
  const pair = PAIRS.get(
    nouns
      .map((noun) => noun.filter((word) => !shared.includes(word)).join(''))
      .sort()
      .join(' '),
  );
  // Beside one new value, a position that moves along means that the value was read.
  const [read] =
    fresh.length === 1 && outputs.every((output) => fresh.includes(output) || isCursor(nounFor(output)))
      ? fresh.map(nounFor)
      : [];
  const areArguments =
    outputs.every(({ defs }) => defs[0]?.type === 'Parameter') &&
    region.first.parent?.parent === region.container;
  return [
    ...(read ? idea('read', read, provided(isTelling(read) && !isCursor(read), evident)) : []),
    ...(pair ? idea(verb, [...shared, pair], provided(shared.length > 0, customary)) : []),
    ...(areArguments ? idea('normalize', ['arguments'], customary) : []),
    ...idea(verb, headingOf(region), provided(isTelling(headingOf(region)), customary)),
    ...(endAlike(nouns, shared)
      ? idea(
          verb,
          plural(shared),
          provided(
            shared.length > 1 &&
              !outputs.some(
                (output) => isQuestion(nounFor(output)) || valuesOf(output, region).some(isBoolean),
              ),
            customary,
          ),
        )
      : idea(verb, shared, plausible)),
    ...idea(verb, nouns.findLast(isTelling) ?? nouns.at(-1), guess),
  ];
}

function hasSimpleGuard(jump: Node, { range }: Region): boolean {
  const guard = [...ancestorsOf(jump)]
    .filter((node) => contains(range, node.range))
    .find(({ type }) => type === 'IfStatement' || type === 'CatchClause');
  if (guard?.type !== 'IfStatement') return guard !== undefined;
  return (
    guard.test.type === 'UnaryExpression' ||
    (guard.test.type === 'BinaryExpression' && guard.test.operator.startsWith('='))
  );
}

export function fromOutputs(region: Region): Idea[] {
  const { outputs, inputs, shape } = region;
  const [only] = outputs;
  if (!only) return [];
  const ideas =
    outputs.length > 1
      ? fromSeveral(region)
      : [
          ...fromDefaults(only, region),
          ...(inputs.includes(only) ? fromUpdatedValue : fromNewValue)(only, region),
        ];
  // A caller that stops for want of a value needs no word on that; one that stops for other reasons does.
  const isGuarded =
    shape.kind === 'optional' &&
    region.leavingJumps.length < 3 &&
    region.leavingJumps.every((jump) => hasSimpleGuard(jump, region));
  return withDoubts(asResult(ideas, region, leavesOut(region, [], outputs)), {
    hidesExit: shape.kind !== 'plain' && !isGuarded,
  });
}
