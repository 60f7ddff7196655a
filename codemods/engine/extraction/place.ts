import { posix } from 'node:path';
import { contains, unexported, type Node, type Range } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import { shareScript } from '../../syntax/sfc/scripts.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Comment, Source } from '../../syntax/source.js';
import { conditionalAt } from '../../syntax/edit/conditional.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  FILE_COMMENT,
  commentsIn,
  hasBlankLineBefore,
  indentAt,
  isDirectiveComment,
  leadingComments,
  removalRange,
  startsLine,
  startWithGuard,
  withComments,
} from '../../syntax/edit/trivia.js';
import {
  canLiftOut,
  continuesLine,
  declaratorOf,
  declaresAnew,
  isLeftUnused,
  soleDeclaration,
} from '../region/declarations.js';
import type { Helper } from './helper.js';
import { homeForTypes, withNamedTypes } from './named-types.js';
import type { Home } from '../region/home.js';
import { movedRange, type Region } from '../region/region.js';
import { renderCall } from './render-call.js';
import { renderHelper } from './render-helper.js';
import { soleUseOf } from './sole-use.js';
import { importEdits } from './type-imports.js';
import { isInert } from '../region/values.js';

function isOverload(node: Node | undefined): node is Node {
  const declaration = node && 'declaration' in node ? node.declaration : node;
  return declaration?.type === 'TSDeclareFunction';
}

/** Whether a statement is the `CartProps` or `LoadOptions` of the `Cart` or `load` below it. */
function isTypeOf(statement: Node, owner: Node, newcomers: readonly string[]): boolean {
  const [type, declaration] = [unexported(statement), unexported(owner)];
  if (type.type !== 'TSInterfaceDeclaration' && type.type !== 'TSTypeAliasDeclaration') return false;
  const named = declaration.type === 'VariableDeclaration' ? declaration.declarations[0] : declaration;
  const name = 'id' in named ? lastName(named.id) : undefined;
  const stem = type.id.name.replace(/(Props|Options|Params|Args)$/, '');
  // A new function that takes it reads better below it.
  const isShared = newcomers.some((text) => text.match(/(?<=: )[\w$]+(?=[,)]|$)/gm)?.includes(type.id.name));
  return !isShared && stem !== type.id.name && [name?.toLowerCase(), ''].includes(stem.toLowerCase());
}

/** Some authors leave a blank line between a doc comment and its function. */
function commentsOf(source: Source, start: number): Comment[] {
  const attached = leadingComments(source, start);
  const above = commentsIn(source, [0, attached[0]?.range[0] ?? start]).at(-1);
  const isDoc =
    above !== undefined &&
    /^[*!]|\n\s*\* @\w/.test(above.value) &&
    above.range[0] > (source.program.body[0]?.range[0] ?? 0) &&
    /^\s*$/.test(source.text.slice(above.range[1], attached[0]?.range[0] ?? start)) &&
    !/@(typedef|callback)\b/.test(above.value);
  return above && isDoc && startsLine(source, above.range[0]) ? [above, ...attached] : attached;
}

/** The index of the last of a statement's comments that speaks for the whole file. */
function endOfHeader({ path }: Source, comments: readonly Comment[], isFirst: boolean): number {
  if (!isFirst)
    return comments.findLastIndex(({ type, value }) => type === 'Block' && /@(module|file\w*)\b/.test(value));
  const isTitle = ({ value }: Comment): boolean =>
    /^\W*this (file|module)\b/i.test(value) || value.includes(posix.basename(path));
  const directive = comments.find(isDirectiveComment)?.range[0] ?? Infinity;
  const hasTitle = comments.some((comment) => comment.type === 'Line' && isTitle(comment));
  return comments.findLastIndex(
    (comment) =>
      FILE_COMMENT.test(comment.value) ||
      (hasTitle && comment.type === 'Line' && comment.range[0] < directive),
  );
}

/** The offset above a statement's comments and overload signatures, and outside any `#ifdef`. */
export function offsetBefore(source: Source, anchor: Node): number {
  const siblings = statementsOf(anchor.parent) ?? [];
  let index = siblings.indexOf(anchor);
  while (isOverload(siblings[index - 1])) index--;
  const first = siblings[index] ?? anchor;
  const declaration = 'declaration' in first ? first.declaration : first;
  const decorated =
    declaration && 'decorators' in declaration ? declaration.decorators[0]?.range[0] : undefined;
  const own = Math.min(first.range[0], decorated ?? Infinity);
  const start = startWithGuard(source, own);
  const comments = commentsOf(source, start).filter(({ range }) => !conditionalAt(source, range[0]));
  const lastFileComment = endOfHeader(source, comments, index === 0);
  return conditionalAt(source, start)?.[0] ?? comments[lastFileComment + 1]?.range[0] ?? start;
}

/** Without semicolons, an `(async () => …)()` below a constant would be a call of its value. */
function endedBefore(source: Source, { range: [start] }: Node, text: string): string {
  const isOpen = /^\s*(const|var) /m.test(text) && !text.endsWith(';') && source.text[start - 1] !== ';';
  if (!isOpen || !continuesLine(source.text.charAt(start))) return text;
  return `${text}${/\/\/.*$/.test(text) ? styleOf(source).eol : ''};`;
}

/** Puts declarations, rendered for the anchor's indentation, at a home. A method goes after those in `after`. */
export function insertAtHome(
  source: Source,
  home: Home,
  texts: readonly string[],
  after: readonly string[] = [],
): Edit {
  const { eol } = styleOf(source);
  const indent = indentAt(source, home.anchor.range[0]);
  const gap = eol + eol + indent;
  if (home.kind === 'method') {
    const members = home.anchor.parent.body;
    const isPassed = (member: Node | undefined): boolean =>
      member !== undefined &&
      'key' in member &&
      [...after, lastName(home.anchor.key)].includes(lastName(member.key));
    let index = members.indexOf(home.anchor);
    while (isPassed(members[index + 1])) index++;
    const last = members[index] ?? home.anchor;
    const needsSemicolon =
      last.type === 'PropertyDefinition' &&
      source.text[last.range[1] - 1] !== ';' &&
      texts[0]?.startsWith('*');
    return insertAt(withComments(source, last.range)[1], gap + (needsSemicolon ? ';' : '') + texts.join(gap));
  }
  const siblings = statementsOf(home.anchor.parent) ?? [];
  const previous = siblings[siblings.indexOf(home.anchor) - 1];
  const isOwnType =
    previous &&
    isTypeOf(previous, home.anchor, texts) &&
    shareScript(source, previous.range, home.anchor.range);
  const offset = offsetBefore(source, isOwnType ? previous : home.anchor);
  const isFirst = /(^|[{]|<script\b.*>)\s*$/.test(source.text.slice(Math.max(0, offset - 200), offset));
  const needsGap = !isFirst && !hasBlankLineBefore(source, offset) && startsLine(source, offset);
  const text = endedBefore(source, home.anchor, texts.join(gap));
  if (!needsGap) return insertAt(offset, text + gap);
  return insertAt(offset - indentAt(source, offset).length, eol + indent + text + eol + eol);
}

function removeStatement(source: Source, statement: Node): Edit {
  return { range: removalRange(source, withComments(source, statement.range)), text: '' };
}

/** Takes out declarations that nothing is left to use once the regions have moved, or that a call takes over. */
function unusedDeclarations(source: Source, regions: readonly Region[]): Edit[] {
  const roles = regions.flatMap((region) => region.roles);
  const isLocal = (variable: Variable): boolean =>
    roles.every((role) => role.variable !== variable || (declaresAnew(role) && !role.output));
  const unused = roles.filter(
    ({ variable, isDeclaredByCall }) =>
      isDeclaredByCall ??
      (variable.defs.length === 1 && isLocal(variable) && isLeftUnused(variable, regions)),
  );
  const declarators = unused
    .flatMap(({ variable }) => declaratorOf(variable) ?? [])
    .filter(({ init }) => isInert(init));
  return [...new Set(declarators.map(({ parent }) => parent))].flatMap((declaration): Edit[] => {
    const whole = withComments(source, declaration.range);
    if (!statementsOf(declaration.parent) || commentsIn(source, whole).length > 0) return [];
    const kept = declaration.declarations.filter((declarator) => !declarators.includes(declarator));
    if (kept.length === 0)
      return canLiftOut(source, declaration) ? [removeStatement(source, declaration)] : [];
    return declaratorRemovals(declaration.declarations, kept);
  });
}

function declaratorRemovals(all: readonly Node[], kept: readonly Node[]): Edit[] {
  const firstKept = all.findIndex((declarator) => kept.includes(declarator));
  return all.flatMap((declarator, index) => {
    if (kept.includes(declarator)) return [];
    const [start, end] = declarator.range;
    const range: Range =
      index < firstKept ? [start, all[index + 1]?.range[0] ?? end] : [all[index - 1]?.range[1] ?? start, end];
    return [{ range, text: '' }];
  });
}

/** A `let` whose only reassignments have moved away becomes a `const`. */
function settledDeclarations({ roles, range, scopes }: Region): Edit[] {
  const settled = roles
    .filter(({ input, output, writtenInside }) => input && !output && writtenInside)
    .map(({ variable }) => variable);
  const isSetOnce = (variable: Variable): boolean =>
    variable.references.every(
      (use) =>
        !use.isWrite() || use.init || (settled.includes(variable) && contains(range, use.identifier.range)),
    );
  return [...new Set(settled.map(({ defs }) => defs[0]?.parent))].flatMap((declaration): Edit[] => {
    if (declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'let') return [];
    const isConstant =
      statementsOf(declaration.parent) !== undefined &&
      declaration.declarations.every(({ init }) => init) &&
      scopes.manager.getDeclaredVariables(declaration).every(isSetOnce);
    const [start] = declaration.range;
    return isConstant ? [{ range: [start, start + 'let'.length], text: 'const' }] : [];
  });
}

/** Brackets that only let markup or a condition span lines go with it. */
function withLayoutBrackets({ source, first, textRange }: Region): Range {
  const isGrouping = isOneOf(first.parent?.type, [
    'ConditionalExpression',
    'LogicalExpression',
    'Property',
    'ReturnStatement',
    'VariableDeclarator',
  ]);
  const isArrowBody = first.parent?.type === 'ArrowFunctionExpression';
  const before = /(?<!\*\/\s*)\(\s*$/.exec(
    source.text.slice(Math.max(0, textRange[0] - 200), textRange[0]),
  )?.[0];
  const after = /^\s*\)/.exec(source.text.slice(textRange[1], textRange[1] + 200))?.[0];
  if (!(isGrouping || isArrowBody) || !before || !after) return textRange;
  const range: Range = [textRange[0] - before.length, textRange[1] + after.length];
  return first.parent && contains(first.parent.range, range) && !/\w/.test(source.text[range[0] - 1] ?? '')
    ? range
    : textRange;
}

/** The text that a call replaces, with the comments that move. */
export function replacedRange(region: Region): Range {
  return region.shape.kind === 'expression' ? withLayoutBrackets(region) : movedRange(region);
}

/** Everything that changes in the function that the code leaves. `moving` are all the regions that leave it together. */
export function callEdits(helper: Helper, moving: readonly Region[] = [helper.region]): Edit[] {
  const { region } = helper;
  const adopted = region.adopted.flatMap((variable) => soleDeclaration(variable) ?? []);
  const use = soleUseOf(helper);
  const [start, end] = replacedRange(region);
  const call: Edit = { range: [start, use?.end ?? end], text: renderCall(helper, use) };
  const removals = [...adopted, ...helper.hoistedTypes, ...(helper.unusedAliases ?? [])].map((node) =>
    removeStatement(region.source, node),
  );
  return [
    call,
    ...mergedRemovals(region.source, [...removals, ...unusedDeclarations(region.source, moving)]),
    ...settledDeclarations(region),
    ...(helper.annotations ?? []),
  ];
}

/** Neighbouring removals as one, so that the blank lines around them are judged together. */
function mergedRemovals(source: Source, removals: readonly Edit[]): Edit[] {
  const merged: Range[] = [];
  for (const { range } of removals.toSorted((a, b) => a.range[0] - b.range[0])) {
    const last = merged.at(-1);
    if (!last || last[1] < range[0]) merged.push(range);
    else {
      const text = source.text.slice(last[0], range[1]);
      const tight: Range = [last[0] + text.length - text.trimStart().length, last[0] + text.trimEnd().length];
      merged[merged.length - 1] = text.endsWith('\n') ? removalRange(source, tight) : [last[0], range[1]];
    }
  }
  return merged.map((range) => ({ range, text: '' }));
}

/** What some new functions need beside them. */
export interface TypeNeeds extends Pick<Helper, 'imports' | 'hoistedTypes' | 'conventions'> {
  readonly declaredTypes?: readonly string[];
}

/** Puts functions at a home, with the imports and types that they need. The caller removes the local types. */
export function homeEdits(
  source: Source,
  home: Home,
  needs: readonly TypeNeeds[],
  functions: readonly string[],
  after: readonly string[],
): Edit[] {
  const typeHome = homeForTypes(source, home);
  const indent = indentAt(source, typeHome.anchor.range[0]);
  const hoisted = [...new Set(needs.flatMap(({ hoistedTypes }) => hoistedTypes))]
    .sort((a, b) => a.range[0] - b.range[0])
    .map((node) => movedText(source, withComments(source, node.range), indent));
  const types = [...hoisted, ...new Set(needs.flatMap(({ declaredTypes = [] }) => declaredTypes))];
  const imports = importEdits(
    source,
    needs.flatMap((each) => each.imports),
    needs[0]?.conventions,
  );
  if (typeHome === home) return [...imports, insertAtHome(source, home, [...types, ...functions], after)];
  const aboveClass = types.length > 0 ? [insertAtHome(source, typeHome, types)] : [];
  return [...imports, ...aboveClass, insertAtHome(source, home, functions, after)];
}

/** Helpers that share a home, at that home. */
export function helperEdits(helpers: Helper | readonly Helper[], after: readonly string[] = []): Edit[] {
  const named = withNamedTypes([helpers].flat());
  if (!named[0]) return [];
  const { source, home } = named[0].region;
  const indent = indentAt(source, home.anchor.range[0]);
  const functions = named.map((helper) => renderHelper(helper, indent));
  return homeEdits(source, home, named, functions, after);
}

export function removeStatements(source: Source, statements: readonly Node[]): Edit[] {
  return mergedRemovals(
    source,
    statements.map((statement) => removeStatement(source, statement)),
  );
}
