import type { Refusal, Snapshot } from '../../engine/contract.js';
import { hooksIn } from '../../engine/react/hooks.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import { traitsOf } from '../../engine/region/traits.js';
import { contains } from '../../syntax/ast.js';
import {
  commentsIn,
  isDirectiveComment,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { styleOf } from '../../syntax/edit/style.js';
import { containerOf, targetOf } from '../../syntax/flow/jumps.js';
import { walk } from '../../syntax/walk.js';
import { attributeOf, hasSpread, isMarkup } from '../extract-component/markup.js';
import { mayBeInspected } from '../extract-component/parents.js';
import { sharesChildren } from '../extract-component/rivals.js';
import type { Hole } from '../merge-duplicates/holes.js';
import type { Run } from './runs.js';

const REASONS = {
  'old-syntax': ['the file is ES5, which has no `for…of`', 'Call `forEach` on a list of the values.'],
  'commented-rows': [
    'a comment stands inside a row, or is meant for a tool',
    'Move the comment above its statement.',
  ],
  'bound-to-place': [
    'a hook, a jump or a tagged template would mean something else in a loop',
    'Make a function of one row, and call it for each.',
  ],
  'inspected-child': [
    'a parent may look at the elements, and would find a list',
    'Check that the parent flattens its children, and map over the values by hand.',
  ],
  'shared-element': [
    'React would no longer match the elements with those of the last render',
    'Give each element a key, and map over the values by hand.',
  ],
} as const;

function refuse(reason: keyof typeof REASONS): Refusal {
  const [cause, step] = REASONS[reason];
  return { kind: 'refusal', reason, message: `The rows cannot become a loop: ${cause}.`, steps: [step] };
}

/** A column of strings that tell the rows apart. */
export function keyColumn({ columns }: Run): Hole | undefined {
  const isText = ({ kind, values }: Hole): boolean =>
    kind !== 'value' || values.every((value) => /^['"][^\\]*$/.test(value));
  const isUnique = ({ values }: Hole): boolean =>
    new Set(values.map((value) => value.replace(/^['"]|['"]$/g, ''))).size === values.length;
  return columns.find((column) => isText(column) && isUnique(column));
}

function losesComment({ source, rows, range }: Run): boolean {
  return commentsIn(source, withComments(source, range)).some(
    (comment) =>
      isDirectiveComment(comment) ||
      rows.some((row) => contains(withoutGuardSemicolon(source, row.range), comment.range)),
  );
}

function isBoundToPlace({ rows: [first] }: Run): boolean {
  const { jumps, awaits, yields } = traitsOf([first]);
  const isCaught = jumps.some(
    (jump) => jump.type !== 'ReturnStatement' && !jump.label && !contains(first.range, targetOf(jump).range),
  );
  // A tag is given one array for each place in the source, and may keep state by it.
  let isTagged = false;
  walk(first, ({ type }) => void (isTagged ||= type === 'TaggedTemplateExpression'));
  const pauses = isMarkup(first) && awaits.length + yields.length > 0;
  return isCaught || isTagged || pauses || hooksIn([first], true).length > 0;
}

function markupObstacle(run: Run, snapshot: Snapshot): Refusal | undefined {
  const { source, rows } = run;
  const [first] = rows;
  if (!isMarkup(first) || !isMarkup(first.parent)) return undefined;
  if (attributeOf(first, 'key') ?? (hasSpread(first) || !keyColumn(run))) return refuse('shared-element');
  if (sharesChildren(source, first.parent)) return refuse('shared-element');
  return mayBeInspected(snapshot, source, first, true) ? refuse('inspected-child') : undefined;
}

/** Why one copy of the rows, run once for each, would not do as they did. */
export function obstacleTo(run: Run, snapshot: Snapshot): Refusal | undefined {
  const { source, rows } = run;
  const hazard = rows.map((row) => hazardOf(source, containerOf(row), row.range)).find(Boolean);
  if (hazard) return refuseExtraction(hazard);
  if (!styleOf(source).modern) return refuse('old-syntax');
  if (losesComment(run)) return refuse('commented-rows');
  if (isBoundToPlace(run)) return refuse('bound-to-place');
  return markupObstacle(run, snapshot);
}
