import type { Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import type { Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';
import { alwaysLeaves, isJumpOrThrow } from '../../syntax/flow/completion.js';

/** Counts that a rewrite must keep, whatever oddities of layout it met. */
export interface Census {
  readonly comments: number;
  readonly statements: number;
  readonly unreachable: number;
}

const censuses = new WeakMap<Source, Census>();

function unreachableIn(list: readonly Node[]): number {
  const leaving = list.findIndex(alwaysLeaves);
  const isCode = ({ type }: Node): boolean => type !== 'FunctionDeclaration' && type !== 'EmptyStatement';
  return leaving === -1 ? 0 : list.slice(leaving + 1).filter(isCode).length;
}

function censusOf(source: Source): Census {
  let census = censuses.get(source);
  if (census) return census;
  let [statements, unreachable] = [0, 0];
  for (const node of nodesOf(source)) {
    if (node.type === 'ExpressionStatement' || node.type === 'VariableDeclaration' || isJumpOrThrow(node))
      statements++;
    const list = statementsOf(node);
    if (list) unreachable += unreachableIn(list);
  }
  censuses.set(source, (census = { comments: source.comments.length, statements, unreachable }));
  return census;
}

/** No comment lost, no two lines joined for want of a semicolon, and no code left that cannot run. */
export function isIntact(before: Source, after: Source, addedStatements: number | undefined): boolean {
  const [old, now] = [censusOf(before), censusOf(after)];
  const isComplete =
    addedStatements === undefined ||
    (now.statements === old.statements + addedStatements && now.comments === old.comments);
  return isComplete && now.comments >= old.comments && now.unreachable <= old.unreachable;
}
