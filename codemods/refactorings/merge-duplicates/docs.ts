import type { Helper } from '../../engine/extraction/helper.js';
import { offsetBefore } from '../../engine/extraction/place.js';
import { wordsOf } from '../../engine/naming/words.js';
import { IGNORE } from '../../smells/ignore-comments.js';
import { statementOf, type Node } from '../../syntax/ast.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, isDirectiveComment } from '../../syntax/edit/trivia.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import { gistOf } from './comments.js';
import { agree, wholeFunction, type Copy } from './copy.js';
import { declarationOf } from './declared.js';
import type { Merger } from './helpers.js';
import { wholeName } from './names.js';
import { standInFor } from './wrappers.js';

// What the comments above whole functions say of the function that replaces them.

/** Any other tag, such as `@deprecated` or `@example`, speaks of one function by name. */
const PORTABLE_TAG = /^@(param|returns?|throws)$/;
const PARAMETER_TAG = /@param\s+(?:\{.*\}\s+)?\[?([\w$]+)(?![\w$.])/g;
const MOST_NAMED = 3;
const WIDTH = 80;

interface Doc {
  readonly source: Source;
  readonly comments: readonly Comment[];
  /** Without comment marks. */
  readonly lines: readonly string[];
}

function holderOf(copy: Copy): Node | undefined {
  const fn = wholeFunction(copy);
  const declared = fn && declarationOf(copy.source, fn);
  if (declared) return statementOf(declared.statement);
  return fn?.parent.type === 'MethodDefinition' ? fn.parent : undefined;
}

/** The comments above the function that the copy is all of. */
export function docOf(copy: Copy): Doc | undefined {
  const [{ source }, holder] = [copy, holderOf(copy)];
  const comments = holder ? commentsIn(source, [offsetBefore(source, holder), holder.range[0]]) : [];
  const lines = comments
    .flatMap(({ value }) => value.split('\n'))
    .map((line) => line.replace(/^[\s*]*|\s*$/g, ''));
  const isForTool = (comment: Comment): boolean =>
    isDirectiveComment(comment) || comment.value.includes(IGNORE);
  return comments.length > 0 && !comments.some(isForTool) ? { source, comments, lines } : undefined;
}

function summaryOf({ lines }: Doc): string[] {
  const start = lines.findIndex(Boolean);
  const end = lines.findIndex((line, index) => index >= start && (line === '' || line.startsWith('@')));
  return start === -1 ? [] : lines.slice(start, end === -1 ? undefined : end);
}

/** Whether the words say nothing that only some copies' code, or only a copy's own name, has. */
function isTrueOfAll(lines: readonly string[], { copies }: Merger, name: string): boolean {
  const vocabularies = copies.map(
    (copy) => new Set(wordsOf(`${wholeName(copy)} ${textOf(copy.source, copy)}`)),
  );
  const text = lines.join(' ');
  const namesCopy = text
    .split(/[^\w$]+/)
    .some(
      (word) =>
        ![word, standInFor(word)].includes(name) &&
        wordsOf(word).length > 1 &&
        copies.some((copy) => wholeName(copy) === word),
    );
  return !namesCopy && wordsOf(text).every((word) => agree(vocabularies, (words) => words.has(word)));
}

function fitsSignature({ lines }: Doc, { parameters, maxParameters, typing }: Helper): boolean {
  const text = lines.join('\n');
  // Such a doc could neither stand for the helper's types nor be joined with them.
  if (typing === 'jsdoc' && /@|\*\//.test(text) && !text.includes('@param {')) return false;
  const names = [...text.matchAll(PARAMETER_TAG)].map(([, name]) => name);
  const isListed =
    names.join() === parameters.map(({ name }) => name).join() && names.length <= maxParameters;
  const tags = text.match(/(?<=^|\s)@\w+/g) ?? [];
  return tags.every((tag) => PORTABLE_TAG.test(tag)) && (names.length === 0 || isListed);
}

/**
 * The doc that the copies agree on, if all of it is true of the helper. One that only some have is taken only from a
 * private function that does just what the helper does: it may speak of what differs in other words than the code.
 */
function wholeDoc(merger: Merger, helper: Helper): Doc | undefined {
  const docs = merger.copies.flatMap((copy) => docOf(copy) ?? []);
  const [doc] = docs;
  const mayGo = (copy: Copy): boolean => !/^(Export|Method)/.test(holderOf(copy)?.type ?? '');
  const isMoved = merger.parameters.size === 0 && merger.copies.filter(docOf).every(mayGo);
  const isAgreed =
    agree(docs, ({ comments }) => comments.map(gistOf).join()) &&
    (docs.length === merger.copies.length || isMoved);
  const fits = doc && isAgreed && !merger.isComponent && !merger.hasGivenDoc && fitsSignature(doc, helper);
  return fits && isTrueOfAll(doc.lines, merger, helper.name) ? doc : undefined;
}

/** The comments that the helper takes over, and that a copy's function need not stay for. */
export function carriedBy(merger: Merger, helper: Helper): readonly Comment[] {
  return wholeDoc(merger, helper)?.comments ?? [];
}

/** The first paragraph that the copies' docs have in common, or else what the helper is to them. */
function summaryFor(merger: Merger, { name }: Helper): string[] {
  const { copies, hasGivenDoc } = merger;
  const docs = copies.flatMap((copy) => docOf(copy) ?? []);
  const isDocumented =
    docs.length === copies.length && docs.every(({ comments }) => comments[0]?.value.startsWith('*'));
  if (!docs[0] || !isDocumented || hasGivenDoc) return [];
  const summary = summaryOf(docs[0]);
  if (
    summary.length > 0 &&
    agree(docs, (doc) => summaryOf(doc).join(' ')) &&
    isTrueOfAll(summary, merger, name)
  )
    return summary;
  const names = [...new Set(copies.map(wholeName))].map((each) => `\`${each}\``);
  const list = `${names.slice(0, -1).join(', ')} and ${names.at(-1)}.`;
  const line = `Shared implementation of ${list}`;
  if (names.length < 2 || names.length > MOST_NAMED) return [];
  return line.length < WIDTH - ' * '.length ? [line] : ['Shared implementation of', list];
}

/** `text` is the helper, to stand at `indent`. In checked JavaScript it begins with a doc comment for its types. */
export function withDoc(text: string, indent: string, merger: Merger, helper: Helper): string {
  const gap = styleOf(helper.region.source).eol + indent;
  const doc = wholeDoc(merger, helper);
  const hasTypes = text.startsWith('/**');
  const isTyped = doc?.lines.some((line) => line.startsWith('@param {'));
  if (doc && (!hasTypes || isTyped)) {
    const comments = doc.comments.map(({ range }) => movedText(doc.source, range, indent));
    return [...comments, hasTypes ? text.slice(text.indexOf('*/') + '*/'.length).trimStart() : text].join(
      gap,
    );
  }
  const lines = doc ? doc.lines.join('\n').trim().split('\n') : summaryFor(merger, helper);
  const starred = ['/**', ...lines.map((line) => ` * ${line}`.trimEnd())];
  if (lines.length === 0 || (!hasTypes && text.startsWith('/'))) return text;
  if (hasTypes) return starred.join(gap) + text.slice('/**'.length);
  const single = `/** ${lines.join(' ')} */`;
  const isShort = indent.length + single.length <= WIDTH && docOf(merger.copies[0])?.lines.length === 1;
  return [...(isShort ? [single] : [...starred, ' */']), text].join(gap);
}
