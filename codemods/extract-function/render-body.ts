import { contains, isFunction, type Node, type Range } from '../../src/analysis/ast.js';
import type { Jump } from '../../src/analysis/flow/jumps.js';
import { textOf, type Comment } from '../../src/analysis/source.js';
import { insertAt, type Edit } from '../edit/edits.js';
import { quoted } from '../edit/layout.js';
import { movedText } from '../edit/move.js';
import { styleOf } from '../edit/style.js';
import {
  commentsIn,
  hasBlankLineBefore,
  isDirectiveComment,
  leadingComments,
  withComments,
  withoutGuardSemicolon,
} from '../edit/trivia.js';
import { soleDeclaration } from './declarations.js';
import type { Draft } from './draft.js';
import { finishingValue, leavingValue, wrapsResults } from './protocol.js';
import type { Region } from './region.js';
import type { Role } from './variables.js';

/** A comment that heads all of the code, and so can stand above the helper. */
export function headingOf({ source, nodes, textRange, shape }: Region): Comment[] {
  const heading = shape.kind === 'expression' ? [] : leadingComments(source, textRange[0]);
  const startsParagraph = (node: Node): boolean =>
    leadingComments(source, node.range[0]).length > 0 || hasBlankLineBefore(source, node.range[0]);
  const isLoose = heading.some(
    (comment) =>
      isDirectiveComment(comment) ||
      comment.value.startsWith('*') ||
      /^\s*(else|otherwise|then|now|and|but|if)\b/i.test(comment.value),
  );
  return isLoose || nodes.slice(1).some(startsParagraph) ? [] : heading;
}

/** Ends where the statement's own text does, before its semicolon. */
function bareEnd({ source }: Region, statement: Node): number {
  const [, end] = withoutGuardSemicolon(source, statement.range);
  return source.text[end - 1] === ';' ? end - 1 : end;
}

function jumpEdits(region: Region, jump: Jump, value: ReturnType<typeof leavingValue>): Edit[] {
  const range: Range = [jump.range[0], bareEnd(region, jump)];
  const argument = jump.type === 'ReturnStatement' ? jump.argument : null;
  if (typeof value !== 'object') {
    const kept = commentsIn(region.source, range).map((comment) => ` ${textOf(region.source, comment)}`);
    return [{ range, text: `${value === undefined ? 'return' : `return ${value}`}${kept.join('')}` }];
  }
  if (!argument) return [insertAt(range[0] + 'return'.length, ` ${value[0]}undefined${value[1]}`)];
  const [open, close] = argument.type === 'SequenceExpression' ? ['(', ')'] : ['', ''];
  const keyword = /^return[ \t]*/.exec(textOf(region.source, jump))?.[0] ?? '';
  return [
    { range: [range[0], range[0] + keyword.length], text: `return ${value[0]}${open}` },
    insertAt(range[1], close + value[1]),
  ];
}

function exitEdits(draft: Draft): Edit[] {
  const { region } = draft;
  const finishing = region.finishingJumps.flatMap((jump) => jumpEdits(region, jump, finishingValue(draft)));
  const leaving = region.leavingJumps.flatMap((jump) => {
    const value = leavingValue(draft, jump);
    return value === undefined ? [] : jumpEdits(region, jump, value);
  });
  return [...finishing, ...leaving];
}

function writesInside({ variable }: Role, { range }: Region): Node[] {
  const writes = variable.references.filter(
    (reference) => reference.isWrite() && contains(range, reference.identifier.range),
  );
  return writes.map(({ identifier }) => identifier);
}

/** For a last statement `const x = value` whose `x` is all that is handed back: the text that `return` replaces. */
function directReturn(draft: Draft): Range | undefined {
  const { nodes, outputs, shape, range, source } = draft.region;
  const [output] = outputs;
  const declaration = output && soleDeclaration(output);
  if (!declaration || declaration !== nodes.at(-1) || shape.kind !== 'plain' || wrapsResults(draft))
    return undefined;
  const { id, init } = declaration.declarations[0];
  const uses = output.references.filter(({ identifier }) => contains(range, identifier.range));
  // A function takes its name from its variable, and an annotation types the value.
  const needsVariable =
    !init || isFunction(init) || init.type === 'ClassExpression' || (id.typeAnnotation && !draft.returnType);
  if (needsVariable || uses.length > 1 || draft.region.finishingJumps.length > 0) return undefined;
  const equals = /^\s*=[ \t]*(?![ \t]*[\r\n/])/.exec(source.text.slice(id.range[1], init.range[0] + 1));
  const isAnnotated = leadingComments(source, declaration.range[0]).some(isDirectiveComment);
  return equals && !isAnnotated ? [declaration.range[0], id.range[1] + equals[0].length] : undefined;
}

/** The statement `x = value` that can become the declaration of a variable that the helper declares anew. */
function declaringAssignment(role: Role, region: Region): Node | undefined {
  const first = role.variable.references.find(({ identifier }) =>
    contains(region.range, identifier.range),
  )?.identifier;
  const assignment = first?.parent;
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=' || assignment.left !== first)
    return undefined;
  const usesItself = role.variable.references.some(({ identifier }) =>
    contains(assignment.right.range, identifier.range),
  );
  const isLate = region.finishingJumps.some((jump) => jump.range[0] < assignment.range[0]);
  const isStatement =
    region.nodes.includes(assignment.parent) && assignment.parent.range[0] === first.range[0];
  return isStatement && assignment.parent.type === 'ExpressionStatement' && !usesItself && !isLate
    ? first
    : undefined;
}

export function declaresAnew({ input, writtenInside, declaredInside }: Role): boolean {
  return writtenInside && !input && !declaredInside;
}

/** Declarations for variables that stay declared outside too: lines to add, and assignments that become one. */
function localDeclarations(draft: Draft): { lines: string[]; edits: Edit[] } {
  const { region } = draft;
  const style = styleOf(region.source);
  const [lines, edits]: [string[], Edit[]] = [[], []];
  for (const role of region.roles.filter(declaresAnew)) {
    const type = draft.typing === 'typescript' ? draft.localTypes.get(role.variable.name) : undefined;
    const typed = type ? `${role.variable.name}: ${type}` : role.variable.name;
    const target = declaringAssignment(role, region);
    const keyword = target && writesInside(role, region).length === 1 ? 'const' : 'let';
    const declared = `${style.modern ? keyword : 'var'} ${typed}`;
    if (target) edits.push({ range: target.range, text: declared });
    else lines.push(declared + style.semi);
  }
  return { lines, edits };
}

/** A `let` whose reassignments all stay behind becomes a `const`. */
function constantEdits(region: Region): Edit[] {
  return region.roles.flatMap((role) => {
    const declaration = soleDeclaration(role.variable);
    if (declaration?.kind !== 'let' || !role.writtenOutside || !declaration.declarations[0]?.init) return [];
    const reassigns = writesInside(role, region).some((write) => write !== declaration.declarations[0]?.id);
    const moves = contains(region.range, declaration.range) || region.adopted.includes(role.variable);
    const [start] = declaration.range;
    return moves && !reassigns ? [{ range: [start, start + 'let'.length] as const, text: 'const' }] : [];
  });
}

function expressionBody({ region, replacements }: Draft, indent: string): string {
  const style = styleOf(region.source);
  const [node] = region.nodes;
  const isMarkup = node?.type.startsWith('JSX') && textOf(region.source, node).includes('\n');
  if (!isMarkup)
    return `return ${movedText(region.source, region.textRange, indent, replacements)}${style.semi}`;
  const inner = indent + style.indent;
  const markup = movedText(region.source, region.textRange, inner, replacements);
  return `return (${style.eol}${inner}${markup}${style.eol}${indent})${style.semi}`;
}

function statementBody(draft: Draft, indent: string): string[] {
  const { region } = draft;
  const { source, textRange } = region;
  const style = styleOf(source);
  const direct = directReturn(draft);
  const locals = localDeclarations(draft);
  const constants = constantEdits(region).filter((edit) => edit.range[0] !== direct?.[0]);
  const within = (range: Range): Edit[] => constants.filter((edit) => contains(range, edit.range));
  const whole = withComments(source, textRange);
  const range: Range = [headingOf(region).length > 0 ? textRange[0] : whole[0], whole[1]];
  const exits = exitEdits(draft);
  const replacements = draft.replacements.filter(
    (edit) => !exits.some((exit) => contains(exit.range, edit.range)),
  );
  const edits = [
    ...replacements,
    ...exits,
    ...locals.edits,
    ...within(range),
    ...(direct ? [{ range: direct, text: 'return ' }] : []),
  ];
  const adopted = region.adopted
    .flatMap((variable) => soleDeclaration(variable) ?? [])
    .sort((a, b) => a.range[0] - b.range[0]);
  const moved = movedText(source, range, indent, edits);
  const value = direct || !region.passage?.completes ? undefined : finishingValue(draft);
  const gap = /\n\s*\n/.test(moved) ? [''] : [];
  return [
    ...locals.lines,
    ...adopted.map((node) => movedText(source, withComments(source, node.range), indent, within(node.range))),
    moved,
    ...(value === undefined ? [] : [...gap, `return ${value}${style.semi}`]),
  ];
}

/** The helper's statements, to stand at `indent`. An empty string is a blank line. */
export function renderBody(draft: Draft, indent: string): string[] {
  const { source, scopes, first, home, shape } = draft.region;
  const style = styleOf(source);
  const needsStrict = home.kind !== 'method' && scopes.scopeAround(first).isStrict && !home.scope.isStrict;
  const directive = needsStrict ? [`${quoted(style, 'use strict')}${style.semi}`] : [];
  return [
    ...directive,
    ...(shape.kind === 'expression' ? [expressionBody(draft, indent)] : statementBody(draft, indent)),
  ];
}
