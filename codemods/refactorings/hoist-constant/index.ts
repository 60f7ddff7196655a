import {
  withTraits,
  type Blocked,
  type Candidate,
  type Refactoring,
  type Rendering,
} from '../../engine/candidate.js';
import type { Refusal } from '../../engine/contract.js';
import { declaredBy, isReassigned, renamed, usesOf } from '../../engine/react/captures.js';
import {
  finish,
  homeIndent,
  insertAbove,
  originOf,
  Typing,
  type Origin,
} from '../../engine/react/declare.js';
import type { Name } from '../../engine/react/names.js';
import { canLiftOut } from '../../engine/region/declarations.js';
import { hazardOf } from '../../engine/region/hazards.js';
import { mayRunAbove } from '../../engine/region/loading.js';
import { refuse } from '../../engine/region/refusals.js';
import { holdsFunction } from '../../engine/region/values.js';
import { contains, isFunction, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  commentsIn,
  isDirectiveComment,
  leadingComments,
  removalRange,
  withComments,
} from '../../syntax/edit/trivia.js';
import { nextSibling, statementsOf } from '../../syntax/flow/jumps.js';
import { isOneOf } from '../../syntax/kinds.js';
import { codeLines } from '../../syntax/lines.js';
import { unwrap } from '../../syntax/paths.js';
import { pinAgainstReplacing } from '../../syntax/pinned/index.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { shareScript } from '../../syntax/sfc/scripts.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { hasIdentity, isConstant, needsNothing } from './constants.js';
import { nameDeclared, nameLiteral } from './names.js';
import { bindsForReading, isHostStyle, isOnlyRead } from './sharing.js';
import { traitsOf } from '../../engine/region/traits.js';
import { constantKeyword, mayRunBeforeModule } from '../../engine/top-level.js';

/** A shorter constant reads better beside its use. */
const MIN_LINES = 4;

const REASONS = {
  'shared-constant': [
    'it is changed or handed on, so each call needs one of its own',
    'If nothing changes it and nothing depends on its being new, move it by hand.',
  ],
  'runs-while-loading': [
    'the function may run while the module loads, before a constant above it has its value',
    'Move the constant to the top of the module by hand.',
  ],
} as const;

function blocked(range: Range, reason: keyof typeof REASONS): Blocked {
  const [cause, step] = REASONS[reason];
  const message = `The constant cannot leave its function: ${cause}.`;
  return { kind: 'blocked', range, refusal: { kind: 'refusal', reason, message, steps: [step] } };
}

function candidateOf(
  range: Range,
  lines: number,
  { name, confidence }: Name,
  render: (name: string) => Rendering | Refusal,
): Candidate {
  return {
    kind: 'candidate',
    pattern: 'hoist_constant',
    ranges: [range],
    risk: 'low',
    features: { lines, complexity: 0, parts: [], traits: { 'hoisted-constant': true } },
    slots: [{ kind: 'variable', suggested: name, confidence, range }],
    render: ([chosen = name]) => render(chosen),
  };
}

export function obstacleTo(origin: Origin, range: Range, isShareable: boolean): Blocked | undefined {
  const { source, holder } = origin;
  const hazard = hazardOf(source, holder, range) ?? pinAgainstReplacing(source, range);
  if (hazard) return { kind: 'blocked', range, refusal: refuse(hazard) };
  if (!isShareable) return blocked(range, 'shared-constant');
  // Nothing is rendered while modules load.
  const { hooks, markup } = traitsOf([holder.body]);
  const isCalledBack =
    hooks.length + markup.length === 0 && mayRunBeforeModule(source, [holder], origin.snapshot);
  return isCalledBack || mayRunAbove(source, origin.home, holder)
    ? blocked(range, 'runs-while-loading')
    : undefined;
}

/** Above the holder's own helpers too, so that it does not come between two functions. */
function insertConstant(origin: Origin, moved: Range, text: string): Edit {
  const { source, home } = origin;
  const siblings = statementsOf(home.anchor.parent) ?? [];
  const isHelper = (statement: Node): boolean => {
    const [variable, other] = declaredBy(source, statement);
    if (!variable || other || !holdsFunction(variable)) return false;
    const reach: Range = [statement.range[0], home.anchor.range[1]];
    const isOwn = usesOf(variable).every(({ range }) => contains(reach, range) && !contains(moved, range));
    return isOwn && shareScript(source, statement.range, home.anchor.range);
  };
  const above = siblings.slice(0, siblings.indexOf(home.anchor));
  const anchor = above[above.findLastIndex((statement) => !isHelper(statement)) + 1] ?? home.anchor;
  return insertAbove({ ...origin, home: { kind: 'module', scope: home.scope, anchor } }, [text]);
}

/** What moves and what is taken out. A line comment above a table and its one paragraph of use heads that step, and stays, unless it gives the table's source. */
function extentOf(source: Source, statement: Node, variable: Variable): { moved: Range; removal: Range } {
  const [whole, next] = [withComments(source, statement.range), nextSibling(statement)];
  const comments = leadingComments(source, statement.range[0]);
  const isHeading =
    next !== undefined &&
    comments.every(
      (comment) => comment.type === 'Line' && !isDirectiveComment(comment) && !comment.value.includes('://'),
    ) &&
    commentsIn(source, [whole[1], next.range[0]]).length === 0 &&
    usesOf(variable).some(({ range }) => contains(next.range, range));
  return isHeading && comments.length === 1
    ? { moved: [statement.range[0], whole[1]], removal: [statement.range[0], next.range[0]] }
    : { moved: whole, removal: removalRange(source, whole) };
}

function renderDeclared(
  origin: Origin,
  statement: TSESTree.VariableDeclaration,
  variable: Variable,
  name: string,
): Rendering {
  const { source, home } = origin;
  const { kind, range } = statement;
  const keyword: Edit = {
    range: [range[0], range[0] + kind.length],
    text: kind === 'var' ? kind : constantKeyword(source, home.anchor.parent),
  };
  const own = variable.identifiers.map(({ range: [start] }) => ({
    range: [start, start + variable.name.length] as const,
    text: name,
  }));
  const { moved, removal } = extentOf(source, statement, variable);
  const text = movedText(source, moved, homeIndent(origin), [keyword, ...own]);
  const uses = name === variable.name ? [] : usesOf(variable).map((use) => renamed(use, name));
  return {
    kind: 'rendering',
    edits: [insertConstant(origin, moved, text), { range: removal, text: '' }, ...uses],
  };
}

function hoistDeclared(
  origin: Origin,
  statement: TSESTree.VariableDeclaration,
): Candidate | Blocked | undefined {
  const { source } = origin;
  const [{ id, init }, other] = statement.declarations;
  const variable = scopesOf(source).variableOf(id);
  if (other || !statementsOf(statement.parent)) return undefined;
  if (!variable || !init || isFunction(unwrap(init))) return undefined;
  const uses = usesOf(variable);
  const isPlain =
    uses.length > 0 &&
    variable.defs.length === 1 &&
    !isReassigned(variable) &&
    uses.every(({ range }) => range[0] >= statement.range[1]);
  // A `var` in a branch is undefined where the branch was not taken.
  const isScoped =
    statement.kind === 'const' || (statement.kind === 'var' && statement.parent === origin.holder.body);
  const mayBeRenamed = uses.every(
    (use) => use.type === 'Identifier' && !pinAgainstReplacing(source, use.range),
  );
  if (!isPlain || !isScoped || !mayBeRenamed) return undefined;
  if (!isConstant(origin, init) || !needsNothing(origin, statement) || !canLiftOut(source, statement))
    return undefined;
  const range = withComments(source, statement.range);
  const render = (name: string): Rendering => renderDeclared(origin, statement, variable, name);
  const traits = { 'parted-text': unwrap(init).type === 'TemplateLiteral' && uses.length === 1 };
  return (
    obstacleTo(origin, range, bindsForReading(source, id, [init])) ??
    withTraits(candidateOf(range, codeLines(source, range), nameDeclared(origin, variable), render), traits)
  );
}

function renderLiteral(origin: Origin, literal: Node, name: string): Rendering | Refusal {
  const { source } = origin;
  const { semi } = styleOf(source);
  const typing = new Typing(origin);
  // Out of its attribute, `position: 'absolute'` is any string.
  const isStyle = literal.parent !== undefined && isHostStyle(literal.parent) && isTypeScript(source);
  const type = isStyle ? typing.fromReact('CSSProperties') : '';
  typing.settle([type], literal, []);
  const value = movedText(source, literal.range, homeIndent(origin));
  const text = `${constantKeyword(source, origin.home.anchor.parent)} ${name}${type && `: ${type}`} = ${value}${semi}`;
  return finish(
    origin,
    [insertConstant(origin, literal.range, text), { range: literal.range, text: name }],
    typing,
  );
}

/** Whether the literal may get its type from its place, which a name would not. Only a compiler can tell who minds. */
function mayNeedPlace({ source, snapshot }: Origin, { parent }: Node): boolean {
  if (!parent || !isTypeScript(source)) return false;
  const isUsedThere = isOneOf(parent.type, ['ForOfStatement', 'MemberExpression']) || isHostStyle(parent);
  return unwrap(parent) !== parent || (!isUsedThere && !snapshot.types);
}

function hoistLiteral(origin: Origin, literal: Node): Candidate | Blocked | undefined {
  const { source } = origin;
  const isHeld = literal.parent?.type === 'VariableDeclarator';
  if (isHeld || mayNeedPlace(origin, literal)) return undefined;
  if (!isConstant(origin, literal) || !needsNothing(origin, literal)) return undefined;
  const { range } = literal;
  const render = (name: string): Rendering | Refusal => renderLiteral(origin, literal, name);
  return (
    obstacleTo(origin, range, isOnlyRead(source, literal, [literal])) ??
    candidateOf(range, codeLines(source, range) - 1, nameLiteral(origin, literal), render)
  );
}

function candidatesIn(origin: Origin): (Candidate | Blocked)[] {
  const found: (Candidate | Blocked)[] = [];
  walk(origin.holder.body, (node) => {
    if (codeLines(origin.source, node.range) < MIN_LINES) return false;
    const isLiteral = hasIdentity(node) && !isFunction(unwrap(node));
    const outcome =
      node.type === 'VariableDeclaration'
        ? hoistDeclared(origin, node)
        : isLiteral && hoistLiteral(origin, node);
    if (outcome) found.push(outcome);
    return !outcome;
  });
  return found;
}

/** Moves a table that is the same in every call out to the module. */
export const hoistConstants: Refactoring = {
  smells: ['long_method'],
  candidates({ source, holder }, snapshot) {
    const origin = originOf(source, snapshot, holder);
    return origin ? candidatesIn(origin) : [];
  },
};
