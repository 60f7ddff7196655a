import { contains, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import { isCallee } from '../../syntax/paths.js';
import type { Reference } from '../../syntax/scopes.js';
import { remembered } from '../../syntax/remembered.js';
import type { Region } from '../region/region.js';
import { calleesOf, effectsOf, isExit, isLog, isTimer, writesOutside } from './effects.js';
import { purposeOf } from './setting.js';
import { QUERY_VERBS, QUESTIONS, setOf } from './vocabulary.js';
import { nounOf, withDoubts, type Idea, type Words } from './words.js';

// Holds a name that is taken from a result against what else the code does.

const RUNNING = setOf('execute install invoke perform run validate');
const FETCHING = setOf('fetch find load read resolve');
const CURSORS = setOf('i j k index position offset cursor');
const READING = setOf('advance consume eat expect next skip');
export function isCursor(noun: Words): boolean {
  return CURSORS.has(noun.at(-1) ?? '');
}

function movesCursor(call: Node): boolean {
  return READING.has(nounOf(call)[0] ?? '');
}

/** Whether the code changes more than the position from which it reads. */
export const hasSideEffects = remembered((region: Region): boolean => {
  const { changes, actions } = effectsOf(region);
  const moves = changes.every(({ object, detail }) => isCursor(detail.length > 0 ? detail : object));
  return region.traits.yields.length > 0 || !moves || !actions.every(movesCursor);
});

/** The verb that owns up to what else the code does: it `read`s if it moves a position, and `prepare`s if it changes more. */
function honestVerb(verb: string, region: Region): string {
  if (!writesOutside(region) || QUESTIONS.has(verb)) return verb;
  if (hasSideEffects(region)) return QUERY_VERBS.has(verb) || verb === 'build' ? 'prepare' : verb;
  return verb === 'parse' || purposeOf(region).verb === 'parse' ? 'parse' : 'read';
}

function mostlyThrows(region: Region): boolean {
  const { source, range } = region;
  const thrown = effectsOf(region).checks.reduce((sum, check) => sum + codeLines(source, check.range), 0);
  return 2 * thrown > codeLines(source, range);
}

/** Whether the code also runs something, waits for it, sorts, prints or exits, and the name's verb says only that a value is made. */
function doesMoreThan([verb = '']: Words, region: Region): boolean {
  const { calls, checks } = effectsOf(region);
  const reportsOnly = checks.length > 0 && checks.every(({ type }) => type === 'ThrowStatement');
  const runs = calleesOf(region).some(([first = '']) => RUNNING.has(first) && first !== verb);
  const waits = region.traits.awaits.length > 0 && !FETCHING.has(verb);
  const sorts = verb === 'collect' && calleesOf(region).some(([first]) => first === 'sort');
  return (
    runs ||
    sorts ||
    waits ||
    mostlyThrows(region) ||
    (calls.some((call) => isLog(call) || isExit(call)) && !reportsOnly)
  );
}

/** `collectSourceIds` is untrue of the first of two loops that gather them. */
function isCollectedElsewhere({ range, inputs, outputs }: Region): boolean {
  const adds = ({ identifier: { range: own, parent } }: Reference): boolean =>
    !contains(range, own) && isCallee(parent) && /^(push|add)$/.test(lastName(parent) ?? '');
  return outputs.some((output) => !inputs.includes(output) && output.references.some(adds));
}

/** With the doubts about any name that is taken from what the code gives. */
export function asResult(ideas: readonly Idea[], region: Region, coversPart: boolean): Idea[] {
  const worded = ideas.map(({ words: [verb = '', ...noun], quality }) => ({
    words: [honestVerb(verb, region), ...noun],
    quality,
  }));
  const { changes, actions } = effectsOf(region);
  const onlyStarts = changes.length === 0 && actions.every(isTimer) && worded[0]?.words[0] === 'start';
  return worded.flatMap((each) =>
    withDoubts([each], {
      hidesWrite: hasSideEffects(region) && !onlyStarts,
      isVague: doesMoreThan(each.words, region),
      coversPart: coversPart || isCollectedElsewhere(region),
    }),
  );
}
