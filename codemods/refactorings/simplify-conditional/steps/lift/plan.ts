import type { TSESTree } from '../../../../syntax/ast.js';
import { codeLines } from '../../../../syntax/lines.js';
import type { Source } from '../../../../syntax/source.js';
import type { Arm, Body } from '../../arms.js';
import type { Exit } from '../../exits.js';

/** Taking one arm of a ladder out of its braces, once every other way through the ladder leaves early. */
export interface Lift {
  readonly ladder: TSESTree.IfStatement;
  readonly arm: Arm;
  readonly earlier: readonly Arm[];
  /** What runs when the arm's own test fails, and so goes into the guard. */
  readonly otherwise: Body | undefined;
  /** True when that is the code after the ladder. */
  readonly takesFollowers: boolean;
  readonly exit: Exit | undefined;
  /** The branches, the guard among them, that need the exit added. */
  readonly open: readonly (Body | undefined)[];
}

/** An `if` with a longer body than this is a case of its own, and no guard. */
export const MOST_GUARD_LINES = 6;
/** From this many lines, to unindent an arm is worth a guard in an odd place. */
export const LONG_ARM = 20;

export function isLong(source: Source, { body }: Arm): boolean {
  return codeLines(source, body.range) >= LONG_ARM;
}
