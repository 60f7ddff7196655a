import { contains, isUsingDeclaration, type Node, type Range, type TSESTree } from '../../../syntax/ast.js';
import type { Edit } from '../../../syntax/edit/edits.js';
import { movedText } from '../../../syntax/edit/move.js';
import {
  commentsIn,
  indentAt,
  leadingComments,
  startsLine,
  withComments,
} from '../../../syntax/edit/trivia.js';
import { alwaysLeaves } from '../../../syntax/flow/completion.js';
import { statementsOf } from '../../../syntax/flow/jumps.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { continuesLine } from '../../region/declarations.js';
import { redrafted, type Draft } from './draft.js';

/** A ladder that is flattened halfway reads worse than either form. */
function leavesByEachTest({ consequent, alternate }: TSESTree.IfStatement): boolean {
  const next = alternate?.type === 'IfStatement' && alternate.alternate ? alternate : undefined;
  return alwaysLeaves(consequent) && (!next || leavesByEachTest(next));
}

/** Whether what the block declares would mean something else outside it. */
function needsBraces(source: Source, block: TSESTree.BlockStatement): boolean {
  const { manager, references } = scopesOf(source);
  const declared = manager.acquire(block, true)?.variables ?? [];
  const names = [
    ...references.map(({ identifier }) => identifier),
    ...manager.scopes.flatMap(({ variables }) => variables.flatMap(({ identifiers }) => identifiers)),
  ];
  const outside = new Set(names.filter(({ range }) => !contains(block.range, range)).map(({ name }) => name));
  const endsWithBlock = (node: Node): boolean =>
    node.type === 'FunctionDeclaration' || isUsingDeclaration(node);
  return (
    declared.some(({ name }) => outside.has(name)) ||
    block.body.some(endsWithBlock) ||
    (declared.length > 0 && block.parent.parent?.type === 'SwitchCase')
  );
}

function contentOf(source: Source, branch: Node): Range | undefined {
  if (branch.type === 'FunctionDeclaration') return undefined;
  if (branch.type !== 'BlockStatement') return branch.range;
  const inner = textOf(source, branch).slice(1, -1);
  const start = branch.range[1] - 1 - inner.trimStart().length;
  const isPlain = branch.body.length > 0 && startsLine(source, start) && !needsBraces(source, branch);
  return isPlain ? [start, start + inner.trim().length] : undefined;
}

function elseEdit({ source }: Draft, node: Node, eol: string): Edit[] {
  if (node.type !== 'IfStatement' || !node.alternate || !leavesByEachTest(node)) return [];
  const { consequent, alternate, range } = node;
  const isLast = statementsOf(node.parent)?.slice(-2).includes(node) === true;
  // A comment at the foot of a branch is often about the `else` below it.
  const isRemarked =
    leadingComments(source, consequent.range[1] - 1).length > 0 ||
    commentsIn(source, [consequent.range[1], alternate.range[0]]).length > 0 ||
    withComments(source, range)[1] > range[1];
  const content = isLast && !isRemarked && startsLine(source, range[0]) && contentOf(source, alternate);
  if (!content) return [];
  const indent = indentAt(source, range[0]);
  const text = movedText(source, content, indent);
  const next = source.text.slice(range[1]).trimStart();
  const mayJoin = [text, next].some(continuesLine) || !/^[ \t]*\r?\n/.test(source.text.slice(range[1]));
  return mayJoin ? [] : [{ range: [consequent.range[1], range[1]], text: eol + indent + text }];
}

/** Without the `else` after a branch that leaves, in the ladders that end the helper or one of its blocks. */
export function withoutNeedlessElse(draft: Draft, eol: string): Draft {
  const [edit] = draft.nodes.flatMap((node) => elseEdit(draft, node, eol));
  const next = edit && redrafted(draft, [edit]);
  return next ? withoutNeedlessElse(next, eol) : draft;
}
