import type { NameSlot } from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { handlesEvent } from '../../engine/naming/arms.js';
import { CONFIDENCE, doubted } from '../../engine/naming/confidence.js';
import { effectsOf, isPure } from '../../engine/naming/effects.js';
import { bestName, isAvailable, spellName } from '../../engine/naming/index.js';
import { isClosure } from '../../engine/naming/output-verbs.js';
import { DIVISIBLE_VERBS, LINKS, TRANSFORMING_VERBS } from '../../engine/naming/vocabulary.js';
import { inOwnSpelling } from '../../engine/naming/spelling.js';
import {
  isAdjective,
  isTelling,
  verbOf,
  saysSomething,
  spelledOut,
  wordsOf,
  type Words,
} from '../../engine/naming/words.js';
import type { Region } from '../../engine/region/region.js';
import { isFunction, rangeOf, type Node } from '../../syntax/ast.js';
import { subjectName, type Arm, type Dispatch } from '../../syntax/flow/dispatch.js';
import { lastName, nameFunction } from '../../syntax/function-name.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { ancestorsOf } from '../../syntax/walk.js';

export interface Cut {
  readonly arm: Arm;
  readonly region: Region;
}

interface Pattern {
  readonly verb: string;
  readonly noun: Words;
  /** `handle` says nothing of an arm that is not for an event. */
  readonly isVague?: boolean;
}

/** Verbs whose object is what comes back, so that a name without it would lie. */
const GIVING = new Set(['get', 'create', 'build', 'make', 'compute', 'calculate', 'find', 'resolve']);
/** Nouns that only say that there is a label. */
const TAGS = new Set(['type', 'kind', 'name', 'current', 'key', 'tag']);
/** From this share of its function, a dispatch does what the function's name says. */
const MOST_OF_FUNCTION = 0.7;
const LONGEST_NAME = 5;

function labelWords(label: Node): Words {
  const isText = label.type !== 'Literal' || typeof label.value === 'string';
  const words = isText ? wordsOf(lastName(label)) : [];
  return words.some((word) => /^[a-z]{2}/.test(word)) ? words : [];
}

function armWords({ labels, isDefault }: Arm): Words {
  if (isDefault) return ['other'];
  const [first = [], second = [], ...more] = labels.map(labelWords);
  if (labels.length === 1 || first.length === 0) return first;
  const shared = first.filter((word) => [second, ...more].every((words) => words.includes(word)));
  if (shared.length > 0) return shared;
  return more.length === 0 && second.length > 0 ? [...first, 'or', ...second] : [];
}

function holderWords({ nodes }: Dispatch, { container, source }: Region): Words {
  if (!isFunction(container)) return [];
  const { name } = nameFunction(container, [...ancestorsOf(container)].reverse());
  const isMost =
    codeLines(source, rangeOf(nodes)) >= MOST_OF_FUNCTION * codeLines(source, container.body.range);
  return isMost && !name.includes(' ') ? wordsOf(name) : [];
}

/** `parseNumberValue` for `parsedValue`, or `getNumberWidth` for `width`. */
function patternForValue(output: Variable, regions: readonly Region[]): Pattern {
  const [first = '', ...rest] = wordsOf(output.name);
  const made = first.endsWith('ed') ? (verbOf(first) ?? '') : '';
  if (TRANSFORMING_VERBS.has(made) && rest.length > 0) return { verb: made, noun: rest };
  const verb = regions.every((region) => isClosure(output, region)) ? 'create' : 'get';
  return { verb, noun: [first, ...rest], isVague: !isTelling([first]) || isAdjective([first]) };
}

/** The ways to name every arm alike, best first. */
function patternsFor(dispatch: Dispatch, cuts: readonly Cut[]): Pattern[] {
  const regions = cuts.map(({ region }) => region);
  const [first] = regions;
  const [verb = '', ...object] = first ? holderWords(dispatch, first) : [];
  const subject = spelledOut(wordsOf(subjectName(dispatch))).filter((word) => !TAGS.has(word));
  const output = first?.outputs[0];
  if (output && regions.every((region) => region.outputs[0] === output && isPure(region)))
    return [patternForValue(output, regions)];
  // Arms that fill an object in give nothing.
  const fills = regions.some(
    (region) =>
      region.outputs.length === 0 && region.shape.kind === 'plain' && effectsOf(region).changes.length > 0,
  );
  if (GIVING.has(verb) && object.length > 0)
    return [{ verb: fills ? 'set' : verb, noun: object, isVague: fills }];
  const inherits = (DIVISIBLE_VERBS.has(verb) || verb === 'apply') && verb !== 'match';
  const own = verb === 'reducer' || object.at(-1) === 'reducer' ? 'apply' : 'handle';
  const noun = inherits && object.length === 1 ? object : subject.filter((word) => saysSomething([word]));
  const isTerse = cuts.some(({ arm }) => armWords(arm).length === 1);
  const isVague =
    !inherits && own === 'handle' && !regions.every((region) => handlesEvent(region, dispatch.subject));
  return (isTerse ? [noun, []] : [[], noun]).map((each) => ({
    verb: inherits ? verb : own,
    noun: each,
    isVague,
  }));
}

function wordsFor({ verb, noun }: Pattern, arm: Arm): Words | undefined {
  const label = armWords(arm);
  if (label.length === 0 || (arm.isDefault && noun.length === 0)) return undefined;
  return [...new Set([verb, ...label, ...noun])];
}

function slotsBy(pattern: Pattern, cuts: readonly Cut[], snapshot: Snapshot): NameSlot[] {
  const taken: string[] = [];
  return cuts.map(({ arm, region }) => {
    const words = wordsFor(pattern, arm);
    const name = words && spellName(region, inOwnSpelling(region.source, words));
    const label = armWords(arm);
    const quality = doubted(CONFIDENCE.evident, {
      isLong: !words || words.length > LONGEST_NAME,
      isVague:
        pattern.isVague === true || arm.isDefault || label.includes('or') || LINKS.has(words?.at(-1) ?? ''),
    });
    const chosen =
      name && !taken.includes(name) && isAvailable(region, name, snapshot)
        ? { name, quality }
        : bestName(region, { ...snapshot, nameLater: true }, taken);
    const suggested = chosen?.name ?? '';
    taken.push(suggested);
    return { kind: 'function', suggested, confidence: chosen?.quality ?? 0, range: region.range };
  });
}

/** A name for each arm, by the one pattern that serves most of them. */
export function nameArms(dispatch: Dispatch, cuts: readonly Cut[], snapshot: Snapshot): NameSlot[] {
  const worth = (slots: readonly NameSlot[]): number =>
    slots.reduce((sum, { confidence }) => sum + confidence, 0);
  return patternsFor(dispatch, cuts)
    .map((pattern) => slotsBy(pattern, cuts, snapshot))
    .reduce((best, slots) => (worth(slots) > worth(best) ? slots : best));
}
