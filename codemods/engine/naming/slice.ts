import { contains, isFunction, isLoop, type Node } from '../../syntax/ast.js';
import { isJump, targetOf } from '../../syntax/flow/jumps.js';
import { isOneOf, isStatement, type NodeType } from '../../syntax/kinds.js';
import { codeLines } from '../../syntax/lines.js';
import type { Variable } from '../../syntax/scopes.js';
import { forEachChild } from '../../syntax/walk.js';
import type { Region } from '../region/region.js';
import { SHARE } from './confidence.js';
import { callsIn, isExit, isForEach, isLog, rootOf, unwrapped } from './effects.js';

// A name is honest as far as the code serves what it mentions. This measures how far that is.

/** A simple statement, or the head of one that holds others. */
export interface Piece {
  readonly node: Node;
  /** The heads that it stands under, innermost first. */
  readonly heads: readonly Piece[];
  readonly isHead: boolean;
  readonly lines: number;
  readonly reads: Set<Variable>;
  /** The variables that it sets, and those whose objects it may change. */
  readonly writes: Set<Variable>;
}

const HEADS: readonly NodeType[] = [
  'CatchClause',
  'IfStatement',
  'LabeledStatement',
  'SwitchCase',
  'SwitchStatement',
  'TryStatement',
];

const cache = new WeakMap<Node, Piece[]>();

function loopCallback(node: Node): Node | undefined {
  const call = node.type === 'ExpressionStatement' ? unwrapped(node.expression) : undefined;
  const callback = isForEach(call) ? call.arguments[0] : undefined;
  return callback && isFunction(callback) && callback.body.type === 'BlockStatement' ? callback : undefined;
}

/** The objects that an expression may change. */
function touchedBy(node: Node): Node[] {
  if (node.type === 'AssignmentExpression') return [node.left];
  if (node.type === 'UpdateExpression') return [node.argument];
  const call = node.type === 'ExpressionStatement' ? unwrapped(node.expression) : undefined;
  if (call?.type !== 'CallExpression' || loopCallback(node)) return [];
  return call.callee.type === 'MemberExpression'
    ? [call.callee, ...call.arguments.slice(0, 1)]
    : call.arguments;
}

/** Whether `part` is a statement that runs under the head of `node`. */
function standsUnder(part: Node, node: Node): boolean {
  const callback = loopCallback(node);
  if (callback) return part.type === 'BlockStatement' && part.parent === callback;
  if (isLoop(node)) return part === node.body;
  return part.parent === node && (isStatement(part) || isOneOf(part.type, ['SwitchCase', 'CatchClause']));
}

function piecesIn(region: Region, node: Node, heads: readonly Piece[]): Piece[] {
  if (node.type === 'BlockStatement') return node.body.flatMap((each) => piecesIn(region, each, heads));
  const { scopes, source } = region;
  const isHead = isOneOf(node.type, HEADS) || isLoop(node) || loopCallback(node) !== undefined;
  const lines = isHead ? 1 : codeLines(source, node.range);
  const piece: Piece = { node, heads, isHead, lines, reads: new Set(), writes: new Set() };
  const inner: Node[] = [];
  const note = (part: Node): void => {
    if (isHead && standsUnder(part, node)) return void inner.push(part);
    const [variable, reference] = [scopes.variableOf(part), scopes.referenceOf(part)];
    if (variable && reference?.isRead()) piece.reads.add(variable);
    if (variable && !reference?.isReadOnly()) piece.writes.add(variable);
    for (const touched of touchedBy(part).flatMap((each) => scopes.variableOf(rootOf(each)) ?? []))
      piece.writes.add(touched);
    forEachChild(part, note);
  };
  note(node);
  return [piece, ...inner.flatMap((each) => piecesIn(region, each, [piece, ...heads]))];
}

export function piecesOf(region: Region): Piece[] {
  return region.nodes.flatMap((node) => {
    let pieces = cache.get(node);
    if (!pieces) cache.set(node, (pieces = piecesIn(region, node, [])));
    return pieces;
  });
}

/** `let i;` does nothing yet. */
export function isIdle(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.declarations.every(({ init }) => !init);
}

/** A statement that gives up or reports, which no name need mention. */
function isAside(node: Node): boolean {
  if (node.type === 'ThrowStatement' || node.type === 'ReturnStatement') return true;
  return (
    node.type === 'ExpressionStatement' &&
    callsIn(node.expression).some((call) => isLog(call) || isExit(call))
  );
}

/** The pieces that some others need, and the variables through which they do. */
class Slice {
  readonly pieces = new Set<Piece>();
  private readonly variables: Set<Variable>;

  constructor(
    private readonly region: Region,
    variables: readonly Variable[],
  ) {
    this.variables = new Set(variables);
  }

  add(piece: Piece): void {
    for (const each of [piece, ...piece.heads]) {
      this.pieces.add(each);
      for (const variable of each.reads) if (this.isSetHere(variable)) this.variables.add(variable);
    }
  }

  needs({ node, heads, writes }: Piece): boolean {
    const isAmong = (variables: Iterable<Variable>): boolean =>
      [...variables].some((each) => this.variables.has(each));
    // Checking a value is part of getting it; a search that ends in an error is work of its own.
    const isOwnSearch = heads.some((head) => isLoop(head.node) && !this.pieces.has(head));
    if (this.isRecovery(heads)) return true;
    if (isAside(node))
      return (
        !isOwnSearch &&
        (heads.every((head) => this.pieces.has(head)) || heads.some(({ reads }) => isAmong(reads)))
      );
    if (!isJump(node)) return isAmong(writes);
    return heads.some((head) => head.node === targetOf(node) && this.pieces.has(head));
  }

  /** What a `catch` does belongs to what was tried. */
  private isRecovery(heads: readonly Piece[]): boolean {
    return heads.some(({ node }, index) => {
      const attempt = heads[index + 1];
      return node.type === 'CatchClause' && attempt !== undefined && this.pieces.has(attempt);
    });
  }

  private isSetHere(variable: Variable): boolean {
    const { range, roles } = this.region;
    return (
      variable.identifiers.some((name) => contains(range, name.range)) ||
      roles.some((role) => role.variable === variable && (role.writtenInside || role.declaredInside))
    );
  }
}

/** The share of a region's lines that go into these nodes of it, or into the values of these variables. */
function shareServing(region: Region, nodes: readonly Node[], variables: readonly Variable[] = []): number {
  const all = piecesOf(region);
  const slice = new Slice(region, variables);
  for (const { range } of nodes) {
    const holder = all.findLast(({ node }) => contains(node.range, range));
    if (holder) slice.add(holder);
  }
  for (let size = -1; size !== slice.pieces.size;) {
    size = slice.pieces.size;
    for (const piece of all.toReversed())
      if (!slice.pieces.has(piece) && slice.needs(piece)) slice.add(piece);
  }
  const linesOf = (pieces: Piece[]): number =>
    pieces.reduce((sum, { node, lines }) => sum + (isIdle(node) ? 0 : lines), 0);
  return linesOf([...slice.pieces]) / Math.max(1, linesOf(all));
}

const forOutputs = new WeakMap<Region, number>();

/** The share of a region's lines that go into what it hands back. */
export function shareForOutputs(region: Region): number {
  let share = forOutputs.get(region);
  if (share === undefined) forOutputs.set(region, (share = shareServing(region, [], region.outputs)));
  return share;
}

/** Whether a name for these nodes, or for these variables, would leave out much of the region. */
export function leavesOut(
  region: Region,
  nodes: readonly Node[],
  variables: readonly Variable[] = [],
): boolean {
  return shareServing(region, nodes, variables) < SHARE.nearlyAll;
}

/** Whether all of the region is in this statement, or prepares for it. */
export function isAllFor(region: Region, { range }: Node): boolean {
  const nodes = piecesOf(region).map(({ node }) => node);
  return !leavesOut(
    region,
    nodes.filter((node) => contains(range, node.range)),
  );
}
