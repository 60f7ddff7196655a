import { declaratorOf } from '../../../../engine/region/declarations.js';
import type { TraitCounts } from '../../../../engine/weights.js';
import { nestingDepth } from '../../../../smells/metrics/index.js';
import { contains, isLoop } from '../../../../syntax/ast.js';
import { alwaysLeaves } from '../../../../syntax/flow/completion.js';
import { nextSibling } from '../../../../syntax/flow/jumps.js';
import { codeLines } from '../../../../syntax/lines.js';
import { scopesOf } from '../../../../syntax/scopes.js';
import type { Source } from '../../../../syntax/source.js';
import { ancestorsOf } from '../../../../syntax/walk.js';
import { endsWithComment, testsBuildFlag } from '../../arms.js';
import { lexicalsOf } from '../../clashes.js';
import { exitTraits } from '../../exits.js';
import {
  dropsElseOfOne,
  dropsElseOfPair,
  liftsExit,
  partsAlikeArms,
  partsOneStep,
  partsPeers,
  singlesOutCase,
  turnsTestForCase,
} from './branches.js';
import { displacesComment } from './comments.js';
import { guardsFailures } from './failure.js';
import { guardsEmptyLoop, isIdle, outweighsBody } from './gain.js';
import {
  exitsFromBranch,
  isLateGuard,
  isPyramidStep,
  liftsOverDefault,
  followsGuardAlike,
  standsInBranch,
} from './place.js';
import type { Lift } from './plan.js';
import { continuesLastRound, endsLoopByFlag, repeatsFind, skipsEveryRound, turnsScan } from './rounds.js';

// Whether a ladder reads better with one arm out of its braces.

/** Whether a branch that stays in its braces declares a name that the lifted one brings out. */
function isShadowed(source: Source, { arm, earlier, otherwise }: Lift): boolean {
  const lifted = lexicalsOf(source, arm.node).map(({ name }) => name);
  const others = [...earlier.map(({ node }) => node), otherwise?.statements[0]?.parent];
  const declared =
    lifted.length > 0 ? others.flatMap((block) => (block ? lexicalsOf(source, block) : [])) : [];
  return declared.some(({ name }) => lifted.includes(name));
}

/** Whether the guard returns a `let` that still holds the literal that it began with. */
function returnsFirstValue(source: Source, { ladder, exit, open }: Lift): boolean {
  const last = nextSibling(ladder);
  const value = exit && open.length > 0 && last?.type === 'ReturnStatement' ? last.argument : null;
  const variable = value ? scopesOf(source).variableOf(value) : undefined;
  if (!variable || declaratorOf(variable)?.init?.type !== 'Literal') return false;
  const writes = variable.references.filter((use) => use.isWrite() && !use.init);
  return writes.length > 0 && writes.every(({ identifier }) => contains(ladder.range, identifier.range));
}

/** How the other branches stand to the lifted one. Those that only fail are no peers of it, and a reader expects each to leave. */
function branchTraits(source: Source, lift: Lift): TraitCounts {
  const isOneStep = partsOneStep(source, lift);
  if (guardsFailures(source, lift))
    return {
      'failure-first': !isOneStep,
      'peer-branches': isOneStep,
      'guard-in-branch': standsInBranch(lift.ladder),
    };
  return {
    'peer-branches':
      isOneStep ||
      partsPeers(source, lift) ||
      continuesLastRound(source, lift) ||
      dropsElseOfPair(source, lift),
    'odd-arm': singlesOutCase(source, lift) || partsAlikeArms(source, lift) || dropsElseOfOne(source, lift),
    'added-exit': lift.open.filter(Boolean).length,
    'guard-in-branch': exitsFromBranch(source, lift),
  };
}

/** `guard` is its text, if it has one. */
export function traitsOf(source: Source, lift: Lift, guard: string): TraitCounts {
  const { ladder, arm, otherwise, exit, open } = lift;
  return {
    'late-guard': isLateGuard(source, lift),
    ...branchTraits(source, lift),
    'flipped-branches': liftsOverDefault(lift) || turnsTestForCase(source, lift),
    ...exitTraits(exit, open.length),
    guard: 1,
    'disguised-break': endsLoopByFlag(source, lift),
    'build-flag': arm.head !== undefined && testsBuildFlag(source, arm.head),
    'hidden-test': open.length > 0 && [...ancestorsOf(ladder)].find(isLoop)?.type === 'DoWhileStatement',
    'idle-guard': isIdle(source, lift) || guardsEmptyLoop(source, lift) || outweighsBody(source, lift, guard),
    'pyramid-step':
      (isPyramidStep(ladder) && (arm.head === undefined || alwaysLeaves(ladder))) ||
      followsGuardAlike(source, ladder),
    'guard-line': otherwise ? codeLines(source, otherwise.range) - 1 : 0,
    'branch-in-guard': Math.max(
      0,
      ...[otherwise, ...open].map((body) => nestingDepth(body?.statements ?? [])),
    ),
    'shadowed-variable': isShadowed(source, lift),
    'veiled-result': returnsFirstValue(source, lift),
    'lifted-exit': liftsExit(lift) || repeatsFind(lift),
    'turned-scan': turnsScan(source, lift),
    'invariant-guard': skipsEveryRound(source, lift),
    'displaced-comment': displacesComment(source, lift),
    // A comment at the foot of a branch often introduces the next one.
    reordering: otherwise !== undefined && endsWithComment(source, arm.body),
  };
}
