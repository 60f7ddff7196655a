import type { Snapshot } from '../../../engine/contract.js';
import { sharedNoun, wordsOf } from '../../../engine/naming/words.js';
import { hazardAround } from '../../../engine/other-files.js';
import { IGNORE } from '../../../smells/ignore-comments.js';
import { commentsIn, isDirectiveComment } from '../../../syntax/edit/trivia.js';
import { exportedName } from '../../../syntax/modules/origins.js';
import { at, type Copy, type Each } from '../copy.js';
import { mayBeEntry } from '../modules/location.js';
import { isSplit } from '../modules/provider.js';
import { extentOf, hasMarkup, isFunctionTwin, linesOfTwin, nameOf, type Twin } from './twins.js';

// Files that have one function in common often have more, and those belong in the same module.

/** A shorter function is no clone, and moves only with one that it belongs to. */
export const LEAST_LINES = 5;

function areNeighbours(one: Twin, other: Twin, copies: Each<Copy>): boolean {
  return copies.every(({ source: { program } }, index) => {
    const [first, second] = [one, other].map(({ declarations }) =>
      program.body.findIndex(({ range }) => range[1] >= at(declarations, index).range[1]),
    );
    return Math.abs((first ?? 0) - (second ?? 0)) === 1;
  });
}

function isLeftAlone({ declarations, variables }: Twin, copies: Each<Copy>, snapshot: Snapshot): boolean {
  return copies.some(({ source }, index) => {
    const declaration = at(declarations, index);
    const comments = commentsIn(source, extentOf(source, declaration));
    const named = 'declarations' in declaration ? declaration.declarations[0].init : declaration;
    return (
      (exportedName(at(variables, index)) !== undefined && mayBeEntry(source.path)) ||
      comments.some((comment) => isDirectiveComment(comment) || comment.value.includes(IGNORE)) ||
      hazardAround({ path: source.path, range: (named ?? declaration).range }, snapshot) !== undefined
    );
  });
}

/** Whether a function that the files also have in common, given with what it needs, should move with `roots`. */
export function isCompanion(
  group: Each<Twin>,
  roots: readonly Twin[],
  copies: Each<Copy>,
  snapshot: Snapshot,
): boolean {
  const [twin] = group;
  const belongsTo = (root: Twin): boolean =>
    sharedNoun([root, twin].map(nameOf).map(wordsOf)).length > 0 || areNeighbours(root, twin, copies);
  return (
    isFunctionTwin(twin) &&
    // A file of components is reloaded in place only while it exports nothing else.
    hasMarkup(group) === hasMarkup(roots) &&
    (linesOfTwin(twin, copies) >= LEAST_LINES || roots.some(belongsTo)) &&
    !copies.some(({ source }) => isSplit(source)) &&
    !group.some((each) => isLeftAlone(each, copies, snapshot))
  );
}
