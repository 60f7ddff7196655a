import { contains, type Range } from '../../syntax/ast.js';
import { textOf, type Comment } from '../../syntax/source.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { quoted } from '../../syntax/edit/layout.js';
import { movedInBrackets, movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  commentsIn,
  isDirectiveComment,
  leadingComments,
  startsLine,
  startsParagraph,
  withComments,
} from '../../syntax/edit/trivia.js';
import { wordsOf } from '../naming/words.js';
import { withGuardSemicolon, soleDeclaration } from '../region/declarations.js';
import { directReturn, inlinedStatements, type DirectReturn } from './direct-return.js';
import type { Helper } from './helper.js';
import { finishingValue } from './protocol.js';
import { exitEdits } from './render-exits.js';
import { constantEdits, isAbsorbed, localDeclarations } from './render-locals.js';
import { movedRange } from '../region/region.js';
import { needsStrictMode } from '../region/strictness.js';
import { directivesAround, isHookName } from '../../syntax/pinned/index.js';

/** A comment that heads all of the code, and so can stand above the helper. */
export function headingOf({
  name,
  typing,
  region: { source, nodes, textRange, shape, leavesHeading },
}: Helper): Comment[] {
  const heading = shape.kind === 'expression' || leavesHeading ? [] : leadingComments(source, textRange[0]);
  const isLoose = heading.some(
    (comment) =>
      isDirectiveComment(comment) ||
      comment.value.startsWith('*') ||
      /^\s*(else|otherwise|then|now|and|but|if)\b/i.test(comment.value),
  );
  const words = heading.flatMap(({ value }) => wordsOf(value));
  // Above several statements, a comment may be about the first alone.
  const isAboutAll =
    nodes.length === 1 ||
    (wordsOf(name).every((word) => words.includes(word) || words.includes(`${word}s`)) &&
      !nodes.slice(1).some(({ range }) => startsParagraph(source, range[0])));
  // Above a doc comment for its types, it would be cut off from the helper.
  return isAboutAll && !isLoose && typing !== 'jsdoc' ? heading : [];
}

function expressionBody({ region, replacements }: Helper, indent: string): string {
  const style = styleOf(region.source);
  const [node] = region.nodes;
  // Operands that each start a line stand in one column only inside brackets.
  const isColumn = node?.type === 'LogicalExpression' && startsLine(region.source, node.range[0]);
  const needsBrackets =
    (isColumn || node?.type.startsWith('JSX')) && textOf(region.source, node).includes('\n');
  const moved = needsBrackets ? movedInBrackets : movedText;
  return `return ${moved(region.source, region.textRange, indent, replacements)}${style.semi}`;
}

/** Up to the end of the statement before a closing `return` that gives nothing, since the helper ends there anyway. */
function withoutLastReturn(helper: Helper, range: Range): Range {
  const { source, nodes, shape } = helper.region;
  const [previous, last] = [nodes.at(-2), nodes.at(-1)];
  if (!previous || last?.type !== 'ReturnStatement' || last.argument || shape.kind !== 'tail') return range;
  // A function of another type, such as `string | undefined`, does not compile without a `return`.
  if (!/^(void|Promise<void>)$/.test(helper.returnType ?? 'void')) return range;
  const [, end] = withComments(source, previous.range);
  // Under `noImplicitReturns` or `consistent-return`, one exit with a value asks for all to be spelled out.
  const givesValue = helper.region.leavingJumps.some((jump) => 'argument' in jump && jump.argument);
  return givesValue || commentsIn(source, [end, range[1]]).length > 0 ? range : [range[0], end];
}

function movedStatements(
  helper: Helper,
  indent: string,
  declarations: readonly Edit[],
  direct: DirectReturn | undefined,
): string {
  const { source, textRange } = helper.region;
  const whole = movedRange(helper.region);
  const isHeaded = headingOf(helper).length > 0;
  const inlined =
    direct && (isHeaded || whole[0] === textRange[0]) ? inlinedStatements(helper, direct) : undefined;
  const range: Range = inlined ?? withoutLastReturn(helper, [isHeaded ? textRange[0] : whole[0], whole[1]]);
  const returns = [...exitEdits(helper), ...(direct?.edits ?? [])];
  const others = [...helper.replacements, ...declarations].filter(
    (edit) => !returns.some((each) => contains(each.range, edit.range)),
  );
  return movedText(
    source,
    range,
    indent,
    [...others, ...returns].filter((edit) => contains(range, edit.range)),
  );
}

function statementBody(helper: Helper, indent: string, directives: readonly string[]): string[] {
  const { region } = helper;
  const { source } = region;
  const direct = directReturn(helper);
  const locals = localDeclarations(helper);
  const constants = constantEdits(region);
  const adopted = region.roles
    .filter((role) => region.adopted.includes(role.variable) && !isAbsorbed(role, region))
    .flatMap(({ variable }) => soleDeclaration(variable) ?? [])
    .sort((a, b) => a.range[0] - b.range[0])
    .map(({ range }) =>
      movedText(
        source,
        withComments(source, range),
        indent,
        [...constants, ...helper.replacements].filter((edit) => contains(range, edit.range)),
      ),
    );
  const moved = movedStatements(helper, indent, [...locals.edits, ...constants], direct);
  const value = direct || !region.passage?.completes ? undefined : finishingValue(helper);
  const gap = /\n\s*\n/.test(moved) ? [''] : [];
  const above = [...directives, ...(helper.prelude ?? []), ...locals.lines, ...adopted];
  return [
    ...above,
    withGuardSemicolon(above.at(-1), moved),
    ...(value === undefined ? [] : [...gap, `return ${value}${styleOf(source).semi}`]),
  ];
}

/** The helper's statements, to stand at `indent`. An empty string is a blank line. */
export function renderBody(helper: Helper, indent: string): string[] {
  const { source, scopes, nodes, home, shape, range } = helper.region;
  const style = styleOf(source);
  const directives = [
    ...(needsStrictMode(nodes, home, scopes) ? ['use strict'] : []),
    ...(isHookName(helper.name) || /^[A-Z]/.test(helper.name) ? directivesAround(source, range) : []),
  ].map((directive) => quoted(style, directive) + style.semi);
  return shape.kind === 'expression'
    ? [...directives, expressionBody(helper, indent)]
    : statementBody(helper, indent, directives);
}
