import { measure, over, type Measured } from '../../engine/burden.js';
import type { Blocked, Candidate, Refactoring, Target } from '../../engine/candidate.js';
import type { Snapshot } from '../../engine/contract.js';
import { contains, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { inOrder } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { pinAgainstRestructuring } from '../../syntax/pinned/index.js';
import { refuse } from '../../engine/region/refusals.js';
import { armsOf, type Arm, type Body } from './arms.js';
import { conditionStyle } from './condition/style.js';
import { partsOf } from './parts.js';
import { blocked, isBlocked } from './refusals.js';
import type { Rewrite, FileContext } from './step.js';
import { addBraces } from './steps/braces.js';
import { isPyramidStep, followsGuardAlike } from './steps/lift/place.js';
import { isMainPath } from './steps/lift/failure.js';
import { liftArm } from './steps/lift/index.js';
import { listMembers } from './steps/list.js';
import { mergeArm } from './steps/merge.js';
import { nameWithConstant } from './steps/name.js';
import { extractPredicate } from './steps/predicate.js';
import { splitCondition } from './steps/split.js';
import { toTernary } from './steps/ternary.js';
import { isPinnedTest, tangleOf } from './tangle.js';
import { looksTypeChecked } from '../../engine/type-checked.js';

type Option = Rewrite | Candidate | Blocked | undefined;

const styles = new WeakMap<object, FileContext['style']>();

function fileOf({ source }: Target, context: Snapshot): FileContext {
  const style = styles.get(source) ?? conditionStyle(source, styleOf(source));
  styles.set(source, style);
  const isTypeChecked = context.types?.checks(source.path) ?? looksTypeChecked(source, context);
  return { source, context, style, isTypeChecked };
}

function pinOf({ source }: FileContext, tests: readonly Node[]): Blocked | undefined {
  const [pinned] = tests.flatMap(({ range }) => {
    const reason = pinAgainstRestructuring(source, range);
    return reason ? [{ kind: 'blocked', range, refusal: refuse(reason) } as const] : [];
  });
  return pinned;
}

/** `deep` is undefined where every ladder counts, as in a function that is too complex. */
function forLadder(
  file: FileContext,
  ladder: TSESTree.IfStatement,
  deep: readonly Measured[] | undefined,
): Option[] {
  const all = armsOf(file.source, ladder);
  const holdsDeep = (node: Node): boolean =>
    deep?.some((block) => contains(node.range, block.node.range)) ?? true;
  const isOfPyramid = isPyramidStep(ladder) || followsGuardAlike(file.source, ladder);
  const othersOf = (arm: Arm): Body[] => all.filter((other) => other !== arm).map(({ body }) => body);
  const arms = all.filter(
    (arm) =>
      holdsDeep(arm.node) ||
      isOfPyramid ||
      (!arm.head && all.length > 2) ||
      isMainPath(file.source, arm, othersOf(arm)),
  );
  const testsOf = (arm: Arm): Node[] =>
    [arm.head, ...arm.body.statements.slice(0, 1)].flatMap((node) =>
      node?.type === 'IfStatement' ? [node.test] : [],
    );
  const pin = pinOf(
    file,
    all.flatMap(({ head }) => head?.test ?? []),
  );
  if (pin) return arms.length > 0 ? [pin] : [];
  return [
    ...arms.flatMap((arm) => [
      pinOf(file, testsOf(arm)) ? undefined : mergeArm(file, ladder, arm.node),
      liftArm(file, ladder, arm.node),
    ]),
    deep?.some(({ node }) => node === ladder) ? toTernary(file, ladder) : undefined,
  ];
}

function forTest(file: FileContext, owner: Node): Option[] {
  const tangle = tangleOf(file.source, owner);
  if (!tangle) return [];
  if (isPinnedTest(file.source, tangle)) return [blocked('tool-comment', tangle.test)];
  const pin = pinOf(file, [tangle.test]);
  const { nameLater = false, inPlaceOnly } = file.context;
  const parts = partsOf(file.source, tangle.condition, owner, nameLater);
  return [
    ...(pin ? [pin] : [...splitCondition(file, tangle), ...listMembers(file, tangle)]),
    ...parts.map((part) => nameWithConstant(file, tangle, part)),
    ...(inPlaceOnly ? [] : parts.map((part) => extractPredicate(file, tangle, part))),
    parts.length === 0 ? blocked('no-honest-name', tangle.test) : undefined,
  ];
}

function optionsFor(target: Target, file: FileContext): Option[] {
  const limits = file.context.thresholds.complex_conditional;
  const { blocks, tests } = measure(target);
  const deep = target.finding.type === 'long_method' ? undefined : over(blocks, limits.nesting_depth);
  const ladders = blocks.flatMap(({ node }) =>
    node.type === 'IfStatement' ? forLadder(file, node, deep) : [],
  );
  if (!deep) return ladders;
  const around = blocks
    .map(({ node }) => node)
    .filter((node) => deep.some((block) => contains(node.range, block.node.range)));
  const tangles = over(tests, limits.boolean_operators).flatMap(({ node }) => forTest(file, node));
  return [...ladders, ...addBraces(file, around), ...tangles];
}

function linesIn(text: string): number {
  return text.split('\n').filter((line) => line.trim() !== '').length;
}

function candidateOf({ source, context, isTypeChecked }: FileContext, rewrite: Rewrite): Candidate | Blocked {
  const {
    pattern,
    complexity = 0,
    unnests,
    shortens,
    prepares,
    slots = [],
    addedStatements,
    guardClauses,
    newNames,
  } = rewrite;
  const edits = inOrder(rewrite.edits);
  const range: Range = [edits[0]?.range[0] ?? 0, edits.at(-1)?.range[1] ?? 0];
  const isDoubtful = isTypeChecked && rewrite.mayBreakTypes === true;
  const narrowingLost = blocked('narrowing-lost', { range });
  if (isDoubtful && !context.types) return narrowingLost;
  const ifIllTyped = narrowingLost.refusal;
  const lines = edits.reduce(
    (sum, edit) => sum + linesIn(`.${source.text.slice(...edit.range)}`) - linesIn(`.${edit.text}`),
    0,
  );
  const traits = { ...rewrite.traits, 'doubtful-types': isDoubtful };
  return {
    kind: 'candidate',
    pattern,
    ranges: [range],
    risk: 'low',
    features: { lines, complexity, unnests, shortens, prepares, parts: [], traits },
    slots,
    render: () => ({ kind: 'rendering', edits, addedStatements, guardClauses, newNames, ifIllTyped }),
  };
}

/** Guard clauses, merged ifs, flattened ladders, and names for the parts of a long condition. */
export const simplifyConditionals: Refactoring = {
  smells: ['complex_conditional', 'long_method'],
  *candidates(target, snapshot) {
    const file = fileOf(target, snapshot);
    for (const option of optionsFor(target, file)) {
      if (!option) continue;
      if (!('kind' in option)) yield candidateOf(file, option);
      else if (!isBlocked(option) || target.finding.type === 'complex_conditional') yield option;
    }
  },
};
