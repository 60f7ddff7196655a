import { isFunction, statementOf, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Comment, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { commentsIn, indentAt, withComments, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { wordsOf } from '../../engine/naming/words.js';
import { isScopeDynamic } from '../../engine/region/hazards.js';
import { lookUp } from '../../engine/region/mentions.js';
import { inline } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { gistOf } from './comments.js';
import { callsItsArgument } from './move/movable.js';
import { statementsOf } from './copy.js';
import { declarationOf } from './declared.js';
import { edited } from './edited.js';
import { removalEdits } from './removal.js';
import { addedValues, soleCallEdit } from './sole-call.js';
import { moduleSystemOf } from '../../syntax/modules/imports.js';
import { isTopLevel, topLevel } from '../../syntax/modules/origins.js';
import { directivesOf, pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { isUnseen } from '../../syntax/sfc/unseen.js';

/** A wrapper that adds arguments is a name for them, which is worth keeping past this many uses. */
const MAX_REPEATS = 2;

/** What calls name a helper by while the copies still have its name. */
export function standInFor(name: string): string {
  return `${name}$shared`;
}

/** The function that the wrappers call. */
export interface Callee {
  readonly name: string;
  readonly isAsync: boolean;
  /** The comments above it, which a wrapper need not stay to keep. */
  readonly carried: readonly Comment[];
}

function onlyExpression(fn: FunctionNode): Node | null | undefined {
  const [only, ...rest] = statementsOf(fn) ?? statementsOf(fn.body) ?? [];
  if (rest.length > 0) return undefined;
  if (only?.type === 'ReturnStatement') return only.argument;
  return only?.type === 'ExpressionStatement' ? only.expression : only;
}

function isNamed(node: Node | undefined, name: string): boolean {
  return node?.type === 'Identifier' && node.name === name;
}

/** The call of `helper` that is all that a function does. */
function onlyCall(fn: FunctionNode, helper: Callee): TSESTree.CallExpression | undefined {
  const inner = onlyExpression(fn);
  const call = inner?.type === 'AwaitExpression' ? inner.argument : inner;
  if (call?.type !== 'CallExpression' || !isNamed(call.callee, helper.name) || call.typeArguments)
    return undefined;
  return !fn.generator && fn.async === helper.isAsync ? call : undefined;
}

/** Whether the call passes the function's parameters on as they are, and after them only literals. */
function isForwarding(fn: FunctionNode, call: TSESTree.CallExpression): boolean {
  const forwards = fn.params.every(
    (parameter, index) => parameter.type === 'Identifier' && isNamed(call.arguments[index], parameter.name),
  );
  const addsLiterals = call.arguments
    .slice(fn.params.length)
    .every((argument) => argument.type === 'Literal');
  return forwards && addsLiterals;
}

/** `importKey(key, '1.3.101.110')` says less than `importX25519Key(key)`, and `sum(rows, 'tax')` as much as `sumTax(rows)`. */
function namesArgument(wrapper: string, added: readonly string[]): boolean {
  const words = wordsOf(wrapper);
  const isPattern = added.some((value) => value.startsWith(', /'));
  return isPattern || !added.flatMap(wordsOf).some((word) => words.includes(word));
}

/** One wrapper, and what is to stand for it. */
interface Inlining {
  readonly source: Source;
  readonly fn: FunctionNode;
  readonly call: TSESTree.CallExpression;
  /** The arguments that the wrapper adds, each with its comma. */
  readonly extra: readonly string[];
  readonly helper: string;
  /** The helper is to get the wrapper's name. */
  readonly isHeir: boolean;
}

/** Where a call may pass other arguments than the wrapper takes, the helper must take just the same. */
function fitsCall(parent: TSESTree.CallExpression, { source, fn, extra }: Inlining): boolean {
  const isExact =
    parent.arguments.length === fn.params.length &&
    parent.arguments.every(({ type }) => type !== 'SpreadElement');
  if (extra.length === 0) return isExact || !isTypeScript(source);
  const end = parent.arguments.at(-1)?.range[1] ?? 0;
  return isExact && /^\s*,?\s*\)$/.test(source.text.slice(end, parent.range[1]));
}

/** A wrapper that is handed on reads the helper only when it is called, by when a later `const` may have its value. */
function existsWithWrapper({ source, fn, call }: Inlining): boolean {
  const [definition] = scopesOf(source).variableOf(call.callee)?.defs ?? [];
  return (
    definition?.type !== 'Variable' ||
    (fn.type !== 'FunctionDeclaration' && definition.node.range[1] <= fn.range[0])
  );
}

function useEdits(use: Node, inlining: Inlining): Edit[] | undefined {
  const { source, call, extra, helper, isHeir } = inlining;
  const [{ parent }, scopes] = [use, scopesOf(source)];
  // The import of the helper will bind the same name.
  if (parent?.type === 'ExportSpecifier' || isUnseen(use)) return isHeir ? [] : undefined;
  if (parent?.type !== 'CallExpression') return undefined;
  const fits =
    parent.callee === use
      ? !parent.typeArguments && fitsCall(parent, inlining)
      : extra.length === 0 && callsItsArgument(parent) && existsWithWrapper(inlining);
  const isReachable = lookUp({ scopes, first: use }, helper) === lookUp({ scopes, first: call }, helper);
  const end = parent.arguments.at(-1)?.range[1] ?? 0;
  return fits && isReachable
    ? [{ range: use.range, text: helper }, ...extra.map((text) => insertAt(end, text))]
    : undefined;
}

/** Takes the declaration out. A file that exported it goes on to export the helper, unless it holds that one. */
function removalOf(statement: Node, name: string, { source, helper }: Inlining): Edit[] {
  const range = withComments(source, withoutGuardSemicolon(source, statement.range));
  const style = styleOf(source);
  return statement.type === 'ExportNamedDeclaration' && !topLevel(source, helper)
    ? [{ range, text: inline(style, { open: 'export {', items: [name], close: `}${style.semi}` }) }]
    : removalEdits(source, statement, range);
}

/** What is to stand at the uses of a wrapper. Undefined if the wrapper is to stay. */
function callerEdits(name: string, uses: readonly Node[], inlining: Inlining): Edit[] | undefined {
  const { source, fn, call, extra } = inlining;
  const isTooMuch = extra.length > 1 || fn.params.length === 0 || namesArgument(name, extra);
  if (extra.length > 0 && (isTooMuch || uses.length > MAX_REPEATS)) return undefined;
  if (uses.some(({ range }) => pinAgainstReplacing(source, range) === 'hoisted-mock')) return undefined;
  const edits = isForwarding(fn, call)
    ? uses.map((use) => useEdits(use, inlining))
    : uses.map((use) =>
        uses.length === 1 && !isUnseen(use) ? soleCallEdit(source, fn, call, use) : undefined,
      );
  return edits.includes(undefined) ? undefined : edits.flatMap((list) => list ?? []);
}

function inlineEdits(source: Source, fn: FunctionNode, callee: Callee): Edit[] {
  const [call, declared] = [onlyCall(fn, callee), declarationOf(source, fn)];
  const added = call && addedValues(source, fn, call);
  if (!call || !added || !declared || directivesOf(fn).length > 0) return [];
  const { variable } = declared;
  const extra = added.map((value) => `, ${textOf(source, value)}`);
  const isHeir = callee.name === standInFor(variable.name) && extra.length === 0 && isForwarding(fn, call);
  const isReExported =
    isHeir && isTopLevel(variable) && declared.statement.parent?.type === 'ExportNamedDeclaration';
  const statement = isReExported ? statementOf(declared.statement) : declared.statement;
  if (!statement.parent || !statementsOf(statement.parent)) return [];
  const mayHaveOtherUses = isTopLevel(variable)
    ? !moduleSystemOf(source) || isScopeDynamic(source, source.program)
    : isScopeDynamic(source, fn);
  const uses = variable.references.filter((use) => !use.init).map(({ identifier }) => identifier);
  const carried = callee.carried.map(gistOf);
  const losesComment = commentsIn(source, withComments(source, statement.range)).some(
    (comment) => !carried.includes(gistOf(comment)),
  );
  const isUnused = uses.length === 0 && !isReExported;
  if (mayHaveOtherUses || isUnused || losesComment) return [];
  const inlining = { source, fn, call, extra, helper: callee.name, isHeir };
  const edits = callerEdits(variable.name, uses, inlining);
  return edits ? [...edits, ...removalOf(statement, variable.name, inlining)] : [];
}

/** Removes the functions named here that now only call the helper, and has their callers call it. */
export function withoutWrappers(source: Source, names: ReadonlySet<string>, callee: Callee): Source {
  let edits: Edit[] = [];
  scopesOf(source);
  walk(source.program, (node) => {
    if (
      edits.length === 0 &&
      isFunction(node) &&
      names.has(declarationOf(source, node)?.variable.name ?? '')
    ) {
      edits = inlineEdits(source, node, callee);
    }
    return edits.length === 0;
  });
  return edits.length === 0 ? source : withoutWrappers(edited(source, edits), names, callee);
}

/** An arrow that is called on the spot for its result, and adds nothing to that. */
function arrowCalledBy(node: Node): FunctionNode | undefined {
  const fn = node.type === 'CallExpression' && node.arguments.length === 0 ? node.callee : undefined;
  if (fn?.type !== 'ArrowFunctionExpression' || fn.async || fn.returnType) return undefined;
  const givesResult = statementsOf(fn.body)?.[0]?.type !== 'ExpressionStatement';
  return givesResult && fn.params.length + directivesOf(fn).length === 0 ? fn : undefined;
}

/** `(() => helper(a))()` is `helper(a)`: an arrow has no `this` or `arguments` of its own. */
export function withoutCallsOnTheSpot(source: Source, callee: Callee): Source {
  const edits: Edit[] = [];
  walk(source.program, (node) => {
    const fn = arrowCalledBy(node);
    const call = fn && onlyCall(fn, callee);
    if (!call || commentsIn(source, node.range).length > 0) return true;
    edits.push({ range: node.range, text: movedText(source, call.range, indentAt(source, node.range[0])) });
    return false;
  });
  return edits.length > 0 ? edited(source, edits) : source;
}
