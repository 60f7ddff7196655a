import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { commentsIn, removalRange, withComments } from '../../syntax/edit/trivia.js';
import { wordsOf } from '../../engine/naming/words.js';
import { lookUp } from '../../engine/region/mentions.js';
import { statementsOf } from './copy.js';
import { declarationOf } from './declared.js';
import { edited } from './finish.js';
import { moduleSystemOf } from '../../syntax/modules/imports.js';
import { isTopLevel } from '../../syntax/modules/origins.js';
import { directivesOf } from '../../syntax/pinned/index.js';

/** A wrapper that adds arguments is a name for them, which is worth keeping past this many uses. */
const MAX_REPEATS = 2;

/** What calls name a helper by while the copies still have its name. */
export function standInFor(name: string): string {
  return `${name}$shared`;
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

/** The call of `helper` that is all that a function does, if it passes its parameters on as they are. */
function forwardedCall(fn: FunctionNode, helper: string): TSESTree.CallExpression | undefined {
  const inner = onlyExpression(fn);
  const call = inner?.type === 'AwaitExpression' ? inner.argument : inner;
  if (call?.type !== 'CallExpression' || !isNamed(call.callee, helper) || call.typeArguments)
    return undefined;
  const forwards = fn.params.every(
    (parameter, index) => parameter.type === 'Identifier' && isNamed(call.arguments[index], parameter.name),
  );
  const addsLiterals = call.arguments
    .slice(fn.params.length)
    .every((argument) => argument.type === 'Literal');
  return forwards && addsLiterals && !fn.generator && fn.async === (inner !== call) ? call : undefined;
}

/** `importKey(key, '1.3.101.110')` says less than `importX25519Key(key)`, and `sum(rows, 'tax')` as much as `sumTax(rows)`. */
function namesArgument(wrapper: string, added: readonly string[]): boolean {
  const words = wordsOf(wrapper);
  return !added.flatMap(wordsOf).some((word) => words.includes(word));
}

function inlineEdits(source: Source, fn: FunctionNode, helper: string): Edit[] {
  const [call, declared] = [forwardedCall(fn, helper), declarationOf(source, fn)];
  if (directivesOf(fn).length > 0) return [];
  if (!call || !declared || !declared.statement.parent || !statementsOf(declared.statement.parent)) return [];
  const { variable, statement } = declared;
  const range = withComments(source, statement.range);
  const isGlobal = isTopLevel(variable) && !moduleSystemOf(source);
  const extra = call.arguments.slice(fn.params.length).map((argument) => `, ${textOf(source, argument)}`);
  const uses = variable.references.filter((use) => !use.init).map(({ identifier }) => identifier);
  const isTooMuch =
    extra.length > 0 &&
    (uses.length > MAX_REPEATS ||
      extra.length > 1 ||
      fn.params.length === 0 ||
      namesArgument(variable.name, extra));
  if (isGlobal || isTooMuch || uses.length === 0 || commentsIn(source, range).length > 0) return [];
  const scopes = scopesOf(source);
  const edits = uses.map((use): Edit[] | undefined => {
    const { parent } = use;
    // The import of the helper will bind the same name.
    if (parent.type === 'ExportSpecifier')
      return helper === standInFor(variable.name) && extra.length === 0 ? [] : undefined;
    if (parent.type !== 'CallExpression' || parent.callee !== use || parent.typeArguments) return undefined;
    const isExact =
      parent.arguments.length === fn.params.length &&
      parent.arguments.every(({ type }) => type !== 'SpreadElement');
    const isReachable = lookUp({ scopes, first: use }, helper) === lookUp({ scopes, first: call }, helper);
    const end = parent.arguments.at(-1)?.range[1] ?? 0;
    const isBracketed = extra.length > 0 && !/^\s*,?\s*\)$/.test(source.text.slice(end, parent.range[1]));
    return isExact && isReachable && !isBracketed
      ? [{ range: use.range, text: helper }, ...extra.map((text) => insertAt(end, text))]
      : undefined;
  });
  return edits.includes(undefined)
    ? []
    : [...edits.flatMap((list) => list ?? []), { range: removalRange(source, range), text: '' }];
}

/** Removes the private functions named here that now only call `helper`, and has their callers call it. */
export function withoutWrappers(source: Source, names: ReadonlySet<string>, helper: string): Source {
  let edits: Edit[] = [];
  scopesOf(source);
  walk(source.program, (node) => {
    if (
      edits.length === 0 &&
      isFunction(node) &&
      names.has(declarationOf(source, node)?.variable.name ?? '')
    ) {
      edits = inlineEdits(source, node, helper);
    }
    return edits.length === 0;
  });
  return edits.length === 0 ? source : withoutWrappers(edited(source, edits), names, helper);
}
