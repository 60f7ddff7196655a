import type { Fix, Snapshot } from '../../engine/contract.js';
import { passesTypeCheck } from '../../engine/extraction/index.js';
import type { Node, TSESTree } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { fits } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt } from '../../syntax/edit/trivia.js';
import { soleResultOf } from '../../syntax/flow/local-calls.js';
import { lineStart, lineAt } from '../../syntax/lines.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';
import { isOnlyCalledThere } from '../hoist-function/closures.js';

type Arrow = TSESTree.ArrowFunctionExpression;

function handsOnParameters(
  { params, async }: Arrow,
  { arguments: values }: TSESTree.CallExpression,
): boolean {
  const isHandedOn = (param: Node, value: Node | undefined): boolean =>
    param.type === 'Identifier' && value?.type === 'Identifier' && param.name === value.name;
  return (
    !async && params.length === values.length && params.every((param, at) => isHandedOn(param, values[at]))
  );
}

function withoutBraces(source: Source, { range: [start, end] }: Node, call: string): Edit[] {
  // The call would take in a line that starts with a bracket.
  const isClosed = /^\s*[,;)}\]]/.test(source.text.slice(end));
  if (!isClosed || call.includes('\n')) return [];
  const style = styleOf(source);
  const head = source.text.slice(lineStart(source, lineAt(source, start)), start);
  if (fits(style, '', `${head}${call})`)) return [{ range: [start, end], text: call }];
  const text = style.eol + indentAt(source, start) + style.indent + call;
  return [{ range: [start - head.length + head.trimEnd().length, end], text }];
}

function editFor(source: Source, arrow: Arrow, helpers: readonly string[]): Edit[] {
  const call = soleResultOf(arrow);
  if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier') return [];
  const { name } = call.callee;
  if (!helpers.includes(name) || commentsIn(source, arrow.range).length > 0) return [];
  if (isOnlyCalledThere(arrow) && handsOnParameters(arrow, call) && !call.typeArguments)
    return [{ range: arrow.range, text: name }];
  return arrow.body === call ? [] : withoutBraces(source, arrow.body, textOf(source, call));
}

/** An arrow whose whole body has moved loses its braces, or gives way to the new function where that does as well. */
export function withoutForwarders(fix: Fix, { types }: Snapshot): Fix {
  const helpers = fix.names.map(({ name }) => name);
  const changes = fix.changes.map((change) => {
    const source = parseSource(change.path, change.text);
    if (isParseFailure(source)) return change;
    scopesOf(source);
    const edits = nodesOf(source).flatMap((node) =>
      node.type === 'ArrowFunctionExpression' ? editFor(source, node, helpers) : [],
    );
    const tidy = { ...change, text: applyEdits(change.text, edits) };
    const isChecked = edits.length > 0 && types !== undefined && types.checks(change.path);
    return !isChecked || passesTypeCheck(types, tidy) ? tidy : change;
  });
  return { ...fix, changes };
}
