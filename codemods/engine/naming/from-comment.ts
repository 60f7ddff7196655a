import { lastName } from '../../syntax/function-name.js';
import { textOf } from '../../syntax/source.js';
import type { Region } from '../region/region.js';
import { mentionsAny, openingOf, speaksOfAll } from './comments.js';
import { CONFIDENCE } from './confidence.js';
import { effectsOf, isLog, writesOutside } from './effects.js';
import { commandIn, type Command } from './prose.js';
import { FILLER_VERBS, LINKS, setOf, TRANSFORMING_VERBS } from './vocabulary.js';
import { idea, isTelling, withDoubts, wordsOf, type Idea } from './words.js';

/** A name keeps the sense of a title, but seldom of a longer comment. The verb counts among these. */
const MOST_WORDS_DROPPED = 5;
/** When the work is done is no part of its name. */
const CONDITION = /\b(if|when|unless)\b[^,.\n]*/gi;
/** `Move the group instead` tells how the outcome changes, and not what this code does. */
const REPLACEMENT = /\binstead\W*$/i;
/** Verbs with which a comment explains a jump or a motive, and not the work. */
const ASIDES = setOf('skip make ensure put accept stop start finish complete fix');
/** Verbs that tell of a new value, and so say nothing of an effect. */
const MAKING = setOf('build construct create make');
const INSTALLING = setOf('add attach define forward install listen register setup subscribe watch');
/** Verbs that tell of an effect, and so say nothing of a result. */
const STORING = setOf('cache log mark memoize record save set store track update');
const REMOVING = setOf('clear delete drop remove reset');
const CHECKING = setOf('assert check validate verify');
const REPORTS = /^(assert|check|emit|expect|fail|report|validate|verify)|Error$/;

/** Above a listener or a method, a comment tells what that will do, and not what the statement does. */
function tellsOfLater(region: Region, verb: string): boolean {
  const { changes, actions } = effectsOf(region);
  const defers =
    changes.some(({ kind }) => kind === 'define') ||
    actions.some((call) => /^(on|once|add\w*Listener|subscribe)$/.test(lastName(call) ?? ''));
  return defers && !INSTALLING.has(verb);
}

/** Making a value changes nothing else, transforming one changes only that, and a check only reports. */
function doesMoreThan(region: Region, verb: string): boolean {
  if (MAKING.has(verb)) return writesOutside(region) || region.suspends;
  const { changes, actions } = effectsOf(region);
  const leaves = region.leavingJumps.length > 0 || /\bthrow\b/.test(textOf(region.source, region));
  if (verb === 'check')
    return !leaves && actions.some((call) => !isLog(call) && !REPORTS.test(lastName(call) ?? ''));
  return TRANSFORMING_VERBS.has(verb) && (actions.length > 0 || changes.some(({ kind }) => kind === 'add'));
}

/** The author's command as a name, with the doubts that the code casts on it. */
export function fromCommand(region: Region, { verb, noun, isHalf }: Command, quality: number): Idea[] {
  if (FILLER_VERBS.has(verb) && verb !== 'run') return [];
  const { source, outputs } = region;
  const namesResult = outputs.some(({ name }) => wordsOf(name).some((word) => noun.includes(word)));
  const hidesResult =
    outputs.some((output) => !region.inputs.includes(output)) &&
    (STORING.has(verb) ||
      CHECKING.has(verb) ||
      REMOVING.has(verb) ||
      !namesResult ||
      (outputs.length > 1 && noun.length === 1));
  const hidesReturn =
    (STORING.has(verb) || verb === 'check') &&
    region.leavingJumps.some((jump) => jump.type === 'ReturnStatement' && jump.argument);
  const isUnfounded = !mentionsAny(source, region, noun) && noun.length === 1;
  const isSlight = ASIDES.has(verb) && noun.length === 1;
  const saysLittle = isUnfounded || isSlight || !isTelling(LINKS.has(noun[0] ?? '') ? noun.slice(1) : noun);
  return withDoubts(idea(verb, noun, quality), {
    isVague: saysLittle || hidesResult || hidesReturn || tellsOfLater(region, verb),
    hidesWrite: doesMoreThan(region, verb),
    coversPart: isHalf,
  });
}

export function fromComment(region: Region): Idea[] {
  const opening = openingOf(region);
  const command = opening && commandIn(opening.text);
  if (!opening || !command) return [];
  const ideas = fromCommand(region, command, CONFIDENCE.stated);
  return withDoubts(ideas, {
    coversPart: !speaksOfAll(region, opening, command.noun),
    isVague:
      REPLACEMENT.test(opening.text) ||
      wordsOf(opening.text.replace(CONDITION, '')).length > command.noun.length + MOST_WORDS_DROPPED,
  });
}
