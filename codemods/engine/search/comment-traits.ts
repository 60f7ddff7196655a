import { contains, isFunction, type Range } from '../../syntax/ast.js';
import { commentsIn, withComments } from '../../syntax/edit/trivia.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { pathTo } from '../../syntax/walk.js';
import type { Candidate } from '../candidate.js';
import type { TraitCounts } from '../weights.js';

// What comments lose where code leaves its function, whichever refactoring takes it.

const LINT_SWITCH = /^\s*(?:es|ox)lint-(disable|enable)(\s|$)/;
const CITED_NAME = /(?:`|typeof )([\w$]+)/g;

/** Whether a comment that stays in the function turns a lint rule off for this code. */
function leavesSuppression(source: Source, holder: Range, moved: Range): boolean {
  const switches = commentsIn(source, [holder[0], moved[0]]).map(({ value }) => LINT_SWITCH.exec(value)?.[1]);
  return switches.findLast(Boolean) === 'disable';
}

/** Whether a comment that goes along cites a variable of the function that does not. */
function citesLocal(source: Source, holder: Range, moved: readonly Range[]): boolean {
  const cited = moved
    .flatMap((range) => commentsIn(source, range))
    .flatMap(({ value }) => [...value.matchAll(CITED_NAME)].map(([, name]) => name));
  if (cited.length === 0) return false;
  const goes = ({ range }: { range: Range }): boolean => moved.some((each) => contains(each, range));
  return scopesOf(source)
    .manager.scopes.filter(({ block }) => contains(holder, block.range))
    .filter(({ block }) => moved.some((range) => contains(block.range, range)))
    .flatMap(({ variables }) => variables.filter(({ name }) => cited.includes(name)))
    .some(
      ({ identifiers, references }) =>
        ![...identifiers, ...references.map((use) => use.identifier)].some(goes),
    );
}

export function commentTraits(source: Source, { ranges, features, pattern }: Candidate): TraitCounts {
  if (features.parts.length === 0 && pattern !== 'hoist_constant') return {};
  const moved = ranges.map((range) => withComments(source, range));
  const around = pathTo(source.program, ranges[0]).filter((node) => !contains(ranges[0], node.range));
  const holder = around.find(isFunction)?.range;
  if (!holder) return {};
  return {
    'left-suppression': moved.some((range) => leavesSuppression(source, holder, range)),
    'cited-local': citesLocal(source, holder, moved),
  };
}
