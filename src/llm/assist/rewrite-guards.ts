import { inOrder, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { commentsIn, isDirectiveComment } from '../../../codemods/syntax/edit/trivia.js';
import { contains, type Node, type Range } from '../../../codemods/syntax/ast.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { textOf, type Source } from '../../../codemods/syntax/source.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { ToolError } from '../tool.js';

/** Globals that reach nothing outside the program. */
const PLAIN_GLOBALS = new Set(
  `undefined NaN Infinity Array Object String Number Boolean BigInt Symbol Math JSON Map Set WeakMap WeakSet
   Promise RegExp Error TypeError RangeError isNaN isFinite parseInt parseFloat`.split(/\s+/),
);

/** The parts of a file that a rewrite takes out, or those that it puts in. */
interface Part {
  readonly source: Source;
  readonly ranges: readonly Range[];
}

function isWithin({ ranges }: Part, node: Node): boolean {
  return ranges.some((range) => contains(range, node.range));
}

function nodesOf(part: Part): Node[] {
  const nodes: Node[] = [];
  walk(part.source.program, (node) => !isWithin(part, node) || nodes.push(node));
  return nodes;
}

function loadsModule(node: Node): boolean {
  if (node.type === 'ImportExpression') return true;
  return (
    node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require'
  );
}

/** The values and modules from outside that the code uses. */
function reachOf(part: Part): Set<string> {
  const outer = scopesOf(part.source).references.filter(({ identifier, resolved, isValueReference }) => {
    const isOwn = resolved
      ? resolved.identifiers.some((id) => isWithin(part, id))
      : PLAIN_GLOBALS.has(identifier.name);
    return isValueReference && isWithin(part, identifier) && !isOwn;
  });
  const modules = nodesOf(part).filter(loadsModule);
  return new Set([
    ...outer.map(({ identifier }) => identifier.name),
    ...modules.map((node) => textOf(part.source, node)),
  ]);
}

function commentsOf({ source, ranges }: Part, directives = false): string[] {
  return ranges
    .flatMap((range) => commentsIn(source, range))
    .filter((comment) => !directives || isDirectiveComment(comment))
    .map(({ value }) => value.replace(/\s+/g, ' ').trim());
}

function countCasts(part: Part): number {
  const isCast = (node: Node): boolean =>
    node.type === 'TSAsExpression'
      ? textOf(part.source, node.typeAnnotation) !== 'const'
      : node.type === 'TSTypeAssertion' || node.type === 'TSNonNullExpression';
  return nodesOf(part).filter(isCast).length;
}

function insertedRanges(edits: readonly Edit[]): Range[] {
  let shift = 0;
  return inOrder(edits).map(({ range, text }) => {
    const start = range[0] + shift;
    shift += text.length - (range[1] - range[0]);
    return [start, start + text.length];
  });
}

/** A refactoring needs nothing that the old code did not use, and hides nothing from the checks that follow. */
export function checkConfinement(before: Source, after: Source, edits: readonly Edit[]): void {
  const old: Part = { source: before, ranges: edits.map(({ range }) => range) };
  const fresh: Part = { source: after, ranges: insertedRanges(edits) };
  const allowed = reachOf(old);
  const beyond = [...reachOf(fresh)].filter((name) => !allowed.has(name));
  if (beyond.length > 0)
    throw new ToolError(`The old code did not use ${beyond.join(', ')}, so the new code may not.`);
  const kept = new Set(commentsOf(fresh));
  const lost = commentsOf(old).filter((comment) => !kept.has(comment));
  if (lost.length > 0) throw new ToolError(`Keep these comments with their code:\n${lost.join('\n')}`);
  if (commentsOf(fresh, true).length > commentsOf(old, true).length) {
    throw new ToolError('Add no comment that turns off the linter, the compiler or coverage.');
  }
  if (countCasts(fresh) > countCasts(old)) throw new ToolError('Add no cast and no non-null assertion.');
}
