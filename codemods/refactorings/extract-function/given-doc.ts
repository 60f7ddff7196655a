import type { FileChange, Fix } from '../../engine/contract.js';
import { bare } from '../../engine/given-names.js';
import { isFunction, statementOf, unexported, type Node } from '../../syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import {
  FILE_COMMENT,
  indentAt,
  isDirectiveComment,
  leadingComments,
  startsLine,
} from '../../syntax/edit/trivia.js';
import { lastName } from '../../syntax/function-name.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { textOf, type Comment, type Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';

/** Prose reads best at this width, whatever the code's. */
const WIDTH = 80;

/** Nothing that runs, and nothing that a tool obeys, may come in with it. */
export function problemsWithDoc(doc: string | undefined): string[] {
  if (doc === undefined) return [];
  const isObeyed = (word: string): boolean =>
    isDirectiveComment({ value: `${word} ` } as Comment) || /^[@#]|^<reference/.test(word);
  const isProse = /\S/.test(doc) && !/\*\/|<\/script/i.test(doc) && !doc.split(/\s+/).some(isObeyed);
  return isProse && !FILE_COMMENT.test(doc)
    ? []
    : ['A "doc" is plain words: no comment marks, tags or words that a linter or compiler obeys.'];
}

function wrapped(doc: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of doc.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function nameDeclaredBy(node: Node): string | undefined {
  if (node.type === 'FunctionDeclaration') return node.id?.name;
  if (node.type === 'MethodDefinition') return lastName(node.key);
  return node.type === 'VariableDeclarator' && node.init && isFunction(node.init)
    ? lastName(node.id)
    : undefined;
}

function startOf(node: Node): number {
  if (node.type === 'MethodDefinition') return node.range[0];
  return statementOf(node.type === 'VariableDeclarator' ? node.parent : node).range[0];
}

/** Whether the file describes its functions with `//` more often than with a doc comment. */
function prefersLineComments(source: Source): boolean {
  const marks = source.program.body
    .filter((statement) => /^(Function|Variable)Declaration$/.test(unexported(statement).type))
    .flatMap(({ range }) => leadingComments(source, range[0]).slice(-1))
    .map((comment) => textOf(source, comment).startsWith('//'));
  return 2 * marks.filter(Boolean).length > marks.length;
}

function docEdit(source: Source, start: number, doc: string): Edit {
  const indent = indentAt(source, start);
  const gap = styleOf(source).eol + indent;
  const lines = wrapped(doc, WIDTH - indent.length - ' * '.length);
  const starred = lines.map((line) => ` * ${line}`);
  const above = leadingComments(source, start);
  // In checked JavaScript the function has one already, with its types.
  const typed = above.find((comment) => /^\/\*\*\r?\n/.test(textOf(source, comment)));
  if (typed) return insertAt(typed.range[0] + '/**'.length, ['', ...starred].join(gap));
  const single = `/** ${lines.join(' ')} */`;
  const block = indent.length + single.length <= WIDTH ? [single] : ['/**', ...starred, ' */'];
  const comment = prefersLineComments(source) ? lines.map((line) => `// ${line}`) : block;
  // A directive speaks of the line below it.
  return insertAt(above.find(isDirectiveComment)?.range[0] ?? start, comment.join(gap) + gap);
}

function documented(change: FileChange, docs: ReadonlyMap<string, string>): FileChange {
  const source = parseSource(change.path, change.text);
  if (isParseFailure(source)) return change;
  const edits = nodesOf(source).flatMap((node) => {
    const doc = docs.get(bare(nameDeclaredBy(node) ?? ''));
    return doc && startsLine(source, startOf(node)) ? docEdit(source, startOf(node), doc) : [];
  });
  return { ...change, text: applyEdits(change.text, edits) };
}

/** Puts a comment, in the manner of its file, above each new function that is given one. */
export function withDocs(fix: Fix, given: readonly { name: string; doc?: string }[]): Fix {
  const docs = new Map(
    fix.names.flatMap(({ name }) => {
      const spellings = [bare(name), bare(name).replace(/^_/, '')];
      const doc = given.find((each) => each.doc && spellings.includes(bare(each.name)))?.doc;
      return doc ? [[bare(name), doc] as const] : [];
    }),
  );
  return docs.size > 0 ? { ...fix, changes: fix.changes.map((change) => documented(change, docs)) } : fix;
}
