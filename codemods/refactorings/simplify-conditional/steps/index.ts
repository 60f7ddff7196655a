import { contains, type Node, type TSESTree } from '../../../syntax/ast.js';
import { armsOf } from '../arms.js';
import { partsOf } from '../parts.js';
import { obstacle, type Obstacle } from '../refusals.js';
import type { Draft, Step } from '../step.js';
import { over, type Measured, type Survey } from '../survey.js';
import { isPinnedTest, tangleOf } from '../tangle.js';
import { addBraces } from './braces.js';
import { extractBlocks } from './extract.js';
import { liftArm } from './lift.js';
import { listMembers } from './list.js';
import { mergeArm } from './merge.js';
import { nameWithConstant } from './name.js';
import { extractPredicate } from './predicate.js';
import { splitCondition } from './split.js';
import { toTernary } from './ternary.js';

type Option = Step | Obstacle | undefined;

function forLadder(draft: Draft, ladder: TSESTree.IfStatement, deep: readonly Measured[]): Option[] {
  const arms = armsOf(draft.source, ladder).filter((arm) =>
    deep.some(({ node }) => contains(arm.node.range, node.range)),
  );
  const isDeep = deep.some(({ node }) => node === ladder);
  return [
    ...arms.flatMap(({ node }) => [mergeArm(draft, ladder, node), liftArm(draft, ladder, node)]),
    isDeep ? toTernary(draft, ladder) : undefined,
  ];
}

/** Steps for the first block that is too deep, and for the blocks around it: some step there has to be taken anyway. */
function forDepth(draft: Draft, { blocks }: Survey, deep: readonly Measured[]): Option[] {
  const [first] = deep;
  const path = blocks.filter(({ node }) => first && contains(node.range, first.node.range));
  const inPlace = path.flatMap(({ node }) =>
    node.type === 'IfStatement' ? forLadder(draft, node, deep) : [],
  );
  if (!first || draft.context.inPlaceOnly) return inPlace;
  const braces = addBraces(
    draft,
    first.node,
    path.map(({ node }) => node),
  );
  return [...inPlace, ...braces, ...extractBlocks(draft, blocks, first.node)];
}

function forTest(draft: Draft, owner: Node): Option[] {
  const tangle = tangleOf(draft.source, owner);
  if (!tangle) return [];
  if (isPinnedTest(draft.source, tangle)) return [obstacle('tool-comment', tangle.test)];
  const parts = partsOf(tangle.condition, owner, draft.context.nameLater === true);
  return [
    ...splitCondition(draft, tangle),
    ...listMembers(draft, tangle),
    ...parts.map((part) => nameWithConstant(draft, tangle, part)),
    ...(draft.context.inPlaceOnly ? [] : parts.map((part) => extractPredicate(draft, tangle, part))),
    parts.length === 0 ? obstacle('no-honest-name', tangle.test) : undefined,
  ];
}

/** What could be done next, and what stands in the way of the rest. Depth comes first, since guards move tests about. */
export function optionsFor(draft: Draft, survey: Survey): (Step | Obstacle)[] {
  const limits = draft.context.thresholds.complex_conditional;
  const deep = over(survey.blocks, limits.nesting_depth);
  const [tangled] = over(survey.tests, limits.boolean_operators);
  const options = deep.length > 0 || !tangled ? forDepth(draft, survey, deep) : forTest(draft, tangled.node);
  return options.filter((option) => option !== undefined);
}
