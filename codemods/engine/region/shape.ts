import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { destinationOf, type Jump } from '../../syntax/flow/jumps.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { commentsIn } from '../../syntax/edit/trivia.js';
import { isConstant, isDefined, isNotThenable, isTruthy } from './values.js';

/** How a helper tells its caller what to do next. `jump` is the caller's statement, without a semicolon. */
export type Shape =
  /** `const x = helper()`: nothing jumps out. */
  | { readonly kind: 'plain' }
  /** The call stands where an expression stood. */
  | { readonly kind: 'expression' }
  /** `return helper()` */
  | { readonly kind: 'tail' }
  /** `if (helper()) continue` */
  | { readonly kind: 'flag'; readonly jump: string; readonly jumpsOn: boolean }
  /** `const x = helper(); if (!x) continue` */
  | { readonly kind: 'optional'; readonly jump: string }
  /** `const rejection = helper(); if (rejection) return rejection` */
  | { readonly kind: 'early-value'; readonly truthy: boolean }
  /** `if (early) return early.value`, where any value may be returned. */
  | { readonly kind: 'boxed' }
  /** `if (outcome === 'stop') break`, with one word for each jump. */
  | { readonly kind: 'signal'; readonly words: ReadonlyMap<string, string> }
  /** `if (outcome.done) return outcome.value; const { x } = outcome` */
  | { readonly kind: 'tagged' };

export interface Exits {
  readonly source: Source;
  readonly statements: readonly Node[];
  readonly leaving: readonly Jump[];
  /** Whether the code can run on into what follows it, and whether that is the function's end. */
  readonly finishes: boolean;
  readonly endsFunction: boolean;
  readonly hasOutputs: boolean;
  readonly isAsync: boolean;
  /** `return x`, where every jump says so and the caller can say it in their place. */
  readonly sameReturn?: string;
}

const SIGNAL_WORDS = { BreakStatement: 'stop', ContinueStatement: 'skip', ReturnStatement: 'done' };

/** The jump as the caller can repeat it; undefined when it returns a computed value. */
export function fixedJump(source: Source, jump: Jump): string | undefined {
  if (commentsIn(source, jump.range).length > 0) return undefined;
  if (jump.type !== 'ReturnStatement') {
    const keyword = jump.type === 'BreakStatement' ? 'break' : 'continue';
    return jump.label ? `${keyword} ${jump.label.name}` : keyword;
  }
  if (!jump.argument) return 'return';
  const isFixed = isConstant(jump.argument) || jump.argument.type === 'ThisExpression';
  return isFixed && !textOf(source, jump).includes('\n')
    ? `return ${textOf(source, jump.argument)}`
    : undefined;
}

function doesWork(statement: Node): boolean {
  let found = false;
  walk(statement, (node) => !(found ||= node.type === 'ExpressionStatement'));
  return found;
}

function flag(jump: string, { statements, leaving }: Exits): Shape {
  if (/^return (true|false)$/.test(jump)) return { kind: 'flag', jump, jumpsOn: jump === 'return true' };
  // Work that can fail answers true when it did not.
  if (/^return (null|-1)$/.test(jump) && statements.some(doesWork))
    return { kind: 'flag', jump, jumpsOn: false };
  // Code that ends in a jump answers "was that it?"; code that ends in work answers "did it go through?".
  const last = statements.at(-1);
  return { kind: 'flag', jump, jumpsOn: leaving.some(({ range }) => last && contains(last.range, range)) };
}

function signal({ source, leaving }: Exits): Shape | undefined {
  const words = new Map(leaving.map((jump) => [fixedJump(source, jump) ?? '', SIGNAL_WORDS[jump.type]]));
  const isDistinct =
    new Set(words.values()).size === words.size && new Set(leaving.map(destinationOf)).size === words.size;
  return isDistinct && !words.has('') ? { kind: 'signal', words } : undefined;
}

function valueShape(
  returns: readonly TSESTree.ReturnStatement[],
  { hasOutputs, isAsync, sameReturn }: Exits,
): Shape {
  if (hasOutputs) return { kind: 'tagged' };
  if (sameReturn) return { kind: 'flag', jump: sameReturn, jumpsOn: true };
  const values = returns.map(({ argument }) => argument);
  const isDirect = values.every(isDefined) && (!isAsync || values.every(isNotThenable));
  return isDirect ? { kind: 'early-value', truthy: values.every(isTruthy) } : { kind: 'boxed' };
}

/** The plainest shape that can carry these exits, if any can. */
export function chooseShape(exits: Exits): Shape | undefined {
  const { source, leaving, finishes, endsFunction, hasOutputs } = exits;
  if (leaving.length === 0) return { kind: finishes ? 'plain' : 'tail' };
  const returns = leaving.filter((jump) => jump.type === 'ReturnStatement');
  const onlyReturns = returns.length === leaving.length;
  if (onlyReturns && !hasOutputs && (!finishes || endsFunction)) return { kind: 'tail' };
  if (!finishes) return undefined;
  const [jump, ...others] = new Set(leaving.map((each) => fixedJump(source, each)));
  if (jump !== undefined && others.length === 0)
    return hasOutputs ? { kind: 'optional', jump } : flag(jump, exits);
  if (onlyReturns) return valueShape(returns, exits);
  return hasOutputs ? undefined : signal(exits);
}

/** With these shapes the caller repeats the jump, as in `if (handle(…)) return event`. */
export function isJumpRepeated({ kind }: Shape): boolean {
  return kind === 'flag' || kind === 'optional' || kind === 'signal';
}
