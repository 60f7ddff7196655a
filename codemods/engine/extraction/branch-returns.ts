import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { commentsIn, removalRange, withComments } from '../../syntax/edit/trivia.js';
import type { Variable } from '../../syntax/scopes.js';
import { declaratorOf, soleDeclaration } from '../region/declarations.js';
import { isNamedByItsVariable, returnEdits } from './direct-return.js';
import type { Helper } from './helper.js';
import { wrapsResults } from './protocol.js';

/** Branches that each end by assigning the helper's result, and can return it instead. */
export interface BranchReturns {
  readonly edits: readonly Edit[];
  /** It is no longer declared. */
  readonly variable: Variable;
}

/** The statements that control reaches last, and the `break`s after them. Undefined where a path has none. */
function endsOf(node: Node | null | undefined): Node[] | undefined {
  const all = (branches: readonly (Node | null | undefined)[]): Node[] | undefined => {
    const ends = branches.map(endsOf);
    return ends.every((each) => each !== undefined) ? ends.flat() : undefined;
  };
  switch (node?.type) {
    case 'ExpressionStatement':
      return [node];
    case 'ThrowStatement':
      return [];
    case 'BlockStatement':
      return endsOf(node.body.at(-1));
    case 'IfStatement':
      return all([node.consequent, node.alternate]);
    case 'TryStatement':
      return all(node.handler ? [node.block, node.handler.body] : [node.block]);
    case 'SwitchStatement':
      return endsOfSwitch(node);
    default:
      return undefined;
  }
}

function endsOfSwitch({ cases }: TSESTree.SwitchStatement): Node[] | undefined {
  const ends = cases
    .filter((each) => each.consequent.length > 0 || each === cases.at(-1))
    .map((each) => {
      const [only] = each.consequent;
      const statements =
        each.consequent.length === 1 && only?.type === 'BlockStatement' ? only.body : each.consequent;
      const last = statements.at(-1);
      if (last?.type !== 'BreakStatement')
        return each === cases.at(-1) || last?.type === 'ThrowStatement' ? endsOf(last) : undefined;
      const before = last.label ? undefined : endsOf(statements.at(-2));
      return before && [...before, last];
    });
  return cases.some(({ test }) => !test) && ends.every((each) => each !== undefined)
    ? ends.flat()
    : undefined;
}

/** Whether the variable starts out with nothing that a branch could still be needed to overwrite. */
function isOnlyForTheResult(variable: Variable, { region, returnType }: Helper): boolean {
  const [declaration, declarator] = [soleDeclaration(variable), declaratorOf(variable)];
  const moves = declaration && (region.adopted.includes(variable) || region.nodes.includes(declaration));
  if (declarator?.id.typeAnnotation && !returnType) return false;
  if (!moves)
    return (
      !region.inputs.includes(variable) &&
      !variable.identifiers.some(({ range }) => contains(region.range, range))
    );
  return (
    !declarator?.init &&
    commentsIn(region.source, withComments(region.source, declaration.range)).length === 0
  );
}

function editsFor({ region: { source, scopes } }: Helper, variable: Variable, end: Node): Edit[] | undefined {
  if (end.type === 'BreakStatement') {
    const isRemarked = commentsIn(source, withComments(source, end.range)).length > 0;
    return isRemarked ? undefined : [{ range: removalRange(source, end.range), text: '' }];
  }
  const assignment = end.type === 'ExpressionStatement' ? end.expression : undefined;
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=') return undefined;
  const { left, right } = assignment;
  const isPlain =
    left.range[0] === end.range[0] && scopes.variableOf(left) === variable && !isNamedByItsVariable(right);
  return isPlain ? returnEdits(source, end, left, right) : undefined;
}

function containsBreakBesides(root: Node, ends: readonly Node[], { region }: Helper): boolean {
  return region.traits.jumps.some(
    (jump) => contains(root.range, jump.range) && !ends.includes(jump) && jump.type === 'BreakStatement',
  );
}

/** `let x; if (a) x = 1; else x = 2; return x;` reads better with a `return` in each branch. */
export function branchReturns(helper: Helper): BranchReturns | undefined {
  const { nodes, outputs, shape, range, source, finishingJumps } = helper.region;
  const [[variable], last] = [outputs, nodes.at(-1)];
  if (!variable || !last || last.type === 'ExpressionStatement' || finishingJumps.length > 0)
    return undefined;
  if (shape.kind !== 'plain' || wrapsResults(helper) || !isOnlyForTheResult(variable, helper))
    return undefined;
  const ends = endsOf(last) ?? [];
  const edits = ends.map((end) => editsFor(helper, variable, end));
  const uses = variable.references.filter(({ identifier }) => contains(range, identifier.range));
  const assignments = ends.filter(({ type }) => type === 'ExpressionStatement');
  if (
    assignments.length === 0 ||
    uses.length !== assignments.length ||
    containsBreakBesides(last, ends, helper)
  )
    return undefined;
  if (!edits.every((each) => each !== undefined)) return undefined;
  const declaration = soleDeclaration(variable);
  const next = declaration && nodes.includes(declaration) ? nodes[nodes.indexOf(declaration) + 1] : undefined;
  const removal =
    declaration && next
      ? [{ range: [declaration.range[0], withComments(source, next.range)[0]] as const, text: '' }]
      : [];
  return { edits: [...removal, ...edits.flat()], variable };
}
