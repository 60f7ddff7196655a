import {
  contains,
  isFunction,
  isLoop,
  isUsingDeclaration,
  type FunctionNode,
  type Node,
  type TSESTree,
} from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { nodesOf, walk } from '../../syntax/walk.js';
import {
  commentsIn,
  isDirectiveComment,
  withComments,
  withoutGuardSemicolon,
} from '../../syntax/edit/trivia.js';
import { followersOf, isJumpOrThrow } from '../../syntax/flow/completion.js';
import type { TraitCounts } from '../../engine/weights.js';
import { traitsOf } from '../../engine/region/traits.js';
import { mayBeFactoryOf } from './clashes.js';
import { mayNarrowTooFar } from './narrowing.js';
import type { FileContext } from './step.js';

/** One statement that does, from inside an `if`, what reaching the end of that `if` would do. */
export interface Exit {
  readonly text: string;
  /** How much it makes a reader read again: nothing, a keyword or a plain value, or an expression. */
  readonly repeats: 'nothing' | 'word' | 'value' | 'expression';
  /** A `return` without a value, in a function whose other returns have one, or that must never return. */
  readonly returnsNothing?: boolean;
  /** A copy, whose value the compiler may reject where it knows more of the variables. */
  readonly mayBreakTypes?: boolean;
}

const LONGEST_COPY = 60;

function returnsOf(fn: FunctionNode): TSESTree.ReturnStatement[] {
  const found: TSESTree.ReturnStatement[] = [];
  walk(fn.body, (node) => {
    if (node.type === 'ReturnStatement') found.push(node);
    return !isFunction(node);
  });
  return found;
}

function returnsValues(fn: FunctionNode): boolean {
  return returnsOf(fn).some(({ argument }) => argument !== null);
}

/** Whether the compiler may object to a way through the function that meets no `return`. */
export function mustSayReturn({ source, isTypeChecked }: FileContext, fn: FunctionNode): boolean {
  const type = fn.returnType ? textOf(source, fn.returnType.typeAnnotation) : 'void';
  return isTypeChecked && (returnsValues(fn) || !/^(void|Promise<void>)$/.test(type));
}

/** Whether the author says `return;` in functions that give a value elsewhere. TypeScript may allow that in one and not in the next. */
function returnsBare(source: Source, own: FunctionNode): boolean {
  const { text } = source;
  if (/\breturn undefined\b/.test(text) || !/\breturn\s*(;|$)/m.test(text)) return false;
  const isMixed = (fn: FunctionNode): boolean =>
    new Set(returnsOf(fn).map(({ argument }) => !argument)).size > 1;
  return isTypeScript(source) ? isMixed(own) : nodesOf(source).filter(isFunction).some(isMixed);
}

function returnFrom({ source, style }: FileContext, fn: FunctionNode): Exit {
  if (!returnsValues(fn)) {
    const isNever = fn.returnType ? /\bnever\b/.test(textOf(source, fn.returnType)) : false;
    return { text: `return${style.semi}`, repeats: 'nothing', returnsNothing: isNever };
  }
  // To the compiler, `undefined` is a value that is no instance of the class.
  if (fn.parent.type === 'MethodDefinition' && fn.parent.kind === 'constructor')
    return { text: `return${style.semi}`, repeats: 'word' };
  const isShadowed = scopesOf(source).manager.scopes.some((scope) => scope.set.has('undefined'));
  // An async generator awaits the value that it returns, which takes a turn longer.
  const isBare = isShadowed || (fn.async && fn.generator) || returnsBare(source, fn);
  return { text: `return${isBare ? '' : ' undefined'}${style.semi}`, repeats: 'word', returnsNothing: true };
}

/** The text of a jump that is short enough to be written twice, and holds nothing with an identity of its own. */
export function repeatable(source: Source, jump: Node, longest = LONGEST_COPY): string | undefined {
  const range = withoutGuardSemicolon(source, jump.range);
  const text = textOf(source, { range });
  const isPlain =
    !/\n|=>|\bfunction\b|\bclass\b|\w`|\buse[A-Z]| \? /.test(text) && commentsIn(source, range).length === 0;
  // The copy would lack the `@ts-expect-error` or `eslint-disable-line` that it needs as much.
  const isExcused = commentsIn(source, withComments(source, range)).some(isDirectiveComment);
  return isJumpOrThrow(jump) && isPlain && !isExcused && text.length <= longest ? text : undefined;
}

/** Whether a name that `jump` uses means something else somewhere in `statement`. */
function isShadowedIn(source: Source, statement: Node, jump: Node): boolean {
  const { manager, references } = scopesOf(source);
  const used = references.filter(({ identifier }) => contains(jump.range, identifier.range));
  const { markup } = traitsOf([jump]);
  return manager.scopes.some(
    (scope) =>
      contains(statement.range, scope.block.range) &&
      (used.some(({ identifier }) => scope.set.has(identifier.name)) ||
        scope.variables.some((variable) => mayBeFactoryOf(source, variable, markup))),
  );
}

function copyOf(
  { source, isTypeChecked }: FileContext,
  jump: Node,
  statement: Node,
  leavesCleanup: boolean,
): Exit | undefined {
  const text = repeatable(source, jump);
  const argument = 'argument' in jump ? jump.argument : null;
  if (text === undefined || isShadowedIn(source, statement, jump)) return undefined;
  if (!argument) return { text, repeats: 'word' };
  const isFixed = jump.type === 'ReturnStatement' && argument.type === 'Literal';
  // A catch, a finally or a disposal in between would otherwise run after the value is worked out.
  if (leavesCleanup && !isFixed) return undefined;
  return {
    text,
    repeats: isFixed || argument.type === 'Identifier' ? 'value' : 'expression',
    mayBreakTypes: isTypeChecked && mayNarrowTooFar(source, jump, statement),
  };
}

function cleansUp(node: Node): boolean {
  return node.type === 'TryStatement' || (statementsOf(node)?.some(isUsingDeclaration) ?? false);
}

function disposesInArm(node: Node | null): boolean {
  if (node?.type === 'IfStatement') return [node.consequent, node.alternate].some(disposesInArm);
  return node?.type === 'BlockStatement' && cleansUp(node);
}

/** Whether the end of `child` is also the end of `parent`. */
function endsWith(parent: Node, child: Node): boolean {
  if (parent.type === 'TryStatement') return parent.finalizer !== child;
  if (parent.type === 'SwitchCase') return parent.parent.cases.at(-1) === parent;
  return isOneOf(parent.type, ['BlockStatement', 'CatchClause', 'IfStatement', 'LabeledStatement']);
}

function exitAtEndOf(file: FileContext, node: Node): Exit | undefined {
  const { semi } = file.style;
  if (isFunction(node)) return returnFrom(file, node);
  if (isLoop(node)) return { text: `continue${semi}`, repeats: 'nothing' };
  return node.type === 'SwitchStatement' ? { text: `break${semi}`, repeats: 'word' } : undefined;
}

/** Undefined when other code has to run after the statement, so that nothing in it can leave early. */
export function exitOf(file: FileContext, statement: Node): Exit | undefined {
  let leavesCleanup = disposesInArm(statement);
  for (let node = statement; node.parent; node = node.parent) {
    const [next] = followersOf(node);
    // Before a later `super()` or hook, too, this finds other code and gives up.
    if (next) return copyOf(file, next, node, leavesCleanup);
    if (!endsWith(node.parent, node)) return exitAtEndOf(file, node.parent);
    leavesCleanup ||= cleansUp(node.parent);
  }
  return undefined;
}

/** For an exit that is written so many more times. */
export function exitTraits(exit: Exit | undefined, times: number): TraitCounts {
  const results = { nothing: 0, word: 0, value: 1, expression: 2 }[exit?.repeats ?? 'nothing'];
  return { 'spelt-exit': exit?.repeats === 'word' ? times : 0, 'repeated-result': results * times };
}
