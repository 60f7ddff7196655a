import { CONFIDENCE } from '../../../engine/naming/confidence.js';
import { setOf } from '../../../engine/naming/vocabulary.js';
import {
  isTelling,
  nounOf,
  saysSomething,
  singular,
  wordsOf,
  type Idea,
  type Words,
} from '../../../engine/naming/words.js';
import { atMost, ideaOf, phrase } from '../../../engine/react/names.js';
import type { Node, TSESTree } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { unwrap } from '../../../syntax/paths.js';
import { textOf } from '../../../syntax/source.js';
import { returnerOf } from '../markup.js';
import { shown, WIDGETS, type Scene } from './scene.js';

// Names from the test under which some markup is shown.

const { evident, customary, plausible } = CONFIDENCE;

const GUARD_WORDS = setOf(
  'can has have is should show showing shown visible open opened enable enabled display displayed render',
);
const MODES = setOf('mode page panel step tab view');

/** The test that lets the site be shown, and whether it must hold or fail. */
function guardOf(place: Node): { test: Node; holds: boolean } | undefined {
  const { parent } = place;
  if (parent?.type === 'LogicalExpression' && parent.operator === '&&')
    return { test: parent.left, holds: true };
  if (parent?.type === 'ConditionalExpression')
    return { test: parent.test, holds: parent.consequent === place };
  const block = returnerOf(place) && parent?.parent;
  const branch = block?.type === 'BlockStatement' ? block.parent : block;
  return branch?.type === 'IfStatement'
    ? { test: branch.test, holds: branch.consequent === block || branch.consequent === parent }
    : undefined;
}

/** For markup that is shown when a flag is set or a value is there. */
function presenceIdeas(scene: Scene, value: Node): Idea[] {
  const { origin, site, subject, kind } = scene;
  const all = nounOf(value);
  const noun = all.filter((word) => !GUARD_WORDS.has(word));
  const last = noun.at(-1) ?? '';
  if (/^(loading|pending|error|empty)$/.test(noun.join()))
    return ideaOf(phrase(subject, noun, kind.length > 0 ? kind : ['state']), evident);
  if (noun.join() === 'expanded') return ideaOf(phrase(subject, ['details']), customary);
  if (!saysSomething(noun)) return [];
  const isThing = kind.length > 0 || WIDGETS.has(last);
  if (all.some((word) => /^(show|open|visible|enable)/.test(word)))
    return ideaOf(shown(scene, noun), isThing || last.endsWith('s') ? evident : plausible);
  if (lastName(value) === 'length') return ideaOf(shown(scene, singular(noun), ['list']), customary);
  const showsThem =
    kind.length === 0 &&
    textOf(origin.source, site)
      .toLowerCase()
      .includes(`${noun.join('')}.`);
  if (all[0] === 'has' && showsThem) return ideaOf(phrase(subject.slice(0, 2), noun), customary);
  const isFlag = all.length > noun.length || /(ed|ing|able)$/.test(last);
  return isFlag ? ideaOf(shown(scene, noun, ['section']), plausible) : valueIdeas(scene, noun, isThing);
}

function valueIdeas(scene: Scene, noun: Words, isThing: boolean): Idea[] {
  const isNamed = noun[0] === 'selected' || (isThing && isTelling(noun));
  return ideaOf(shown(scene, noun, isThing ? [] : ['details']), isNamed ? customary : plausible);
}

function comparisonIdeas(scene: Scene, test: TSESTree.BinaryExpression, holds: boolean): Idea[] {
  const { left, right, operator } = test;
  const value = right.type === 'Literal' ? right.value : undefined;
  const isEqual = operator.startsWith('==') === holds && /^[!=]=/.test(operator);
  if (typeof value === 'string') {
    const sort = nounOf(left).filter((word) => MODES.has(word));
    const words = isEqual ? shown(scene, wordsOf(value), sort.length > 0 ? sort : ['view']) : [];
    return ideaOf(words, sort.length > 0 ? evident : plausible);
  }
  const isAbsence = value === 0 || value === null || lastName(right) === 'undefined';
  return isAbsence ? stateIdeas(scene, left, operator === '>' ? holds : !isEqual) : [];
}

function stateIdeas(scene: Scene, test: Node, holds: boolean): Idea[] {
  const node = unwrap(test);
  if (node.type === 'UnaryExpression' && node.operator === '!')
    return stateIdeas(scene, node.argument, !holds);
  if (node.type === 'LogicalExpression') {
    const sides = holds && node.operator === '&&' ? [node.left, node.right] : [];
    const ideas = sides.flatMap((side) => stateIdeas(scene, side, true));
    // `items && items.length > 0` asks one question.
    const isOneQuestion =
      new Set(sides.map((side) => nounOf(side.type === 'BinaryExpression' ? side.left : side).join()))
        .size === 1;
    return isOneQuestion ? ideas : atMost(plausible, ideas);
  }
  if (node.type === 'BinaryExpression') return comparisonIdeas(scene, node, holds);
  if (holds) return presenceIdeas(scene, node);
  return lastName(node) === 'length' ? ideaOf(phrase(scene.subject, ['empty', 'state']), evident) : [];
}

export function guardIdeas(scene: Scene): Idea[] {
  const guard = guardOf(scene.site.places[0]);
  return guard ? stateIdeas(scene, guard.test, guard.holds) : [];
}
