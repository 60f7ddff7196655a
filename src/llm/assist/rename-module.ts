import { posix } from 'node:path';
import type { Snapshot, FileChange, Fix } from '../../../codemods/engine/contract.js';
import { applyEdits, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { Files } from '../../../codemods/syntax/modules/files.js';
import { modulePath } from '../../../codemods/refactorings/merge-duplicates/modules/location.js';
import { wordsOf } from '../../../codemods/engine/naming/words.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { ToolError } from '../tool.js';

const stemOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, '');

function redirect({ path, text }: FileChange, from: string, to: string): FileChange {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return { path, text };
  const [oldName, newName] = [posix.basename(from), posix.basename(to)];
  const edits: Edit[] = [];
  walk(source.program, (node) => {
    if (node.type !== 'Literal' || typeof node.value !== 'string' || !node.value.startsWith('.')) return;
    if (posix.join(posix.dirname(path), stemOf(node.value)) !== from) return;
    const start = node.range[0] + 1 + stemOf(node.value).length - oldName.length;
    edits.push({ range: [start, start + oldName.length], text: newName });
  });
  return { path, text: applyEdits(text, edits) };
}

/** A module that a fix creates is named after its helper, so it takes the helper's new name too. */
export function withModuleName(fix: Fix, { read }: Snapshot, old: string, name: string): Fix {
  const spelling = (word: string): string => wordsOf(word).join('');
  const created = fix.changes.find(
    ({ path }) => read(path) === undefined && spelling(posix.basename(stemOf(path))) === spelling(old),
  );
  const files = new Files(read);
  const [first, ...others] = fix.changes.flatMap(({ path }) => files.source(path) ?? []);
  if (!created || !first) return fix;
  const folder = posix.dirname(created.path);
  const free = modulePath({ folder, name, hasMarkup: false }, [first, ...others], files);
  if (!free) throw new ToolError(`"${name}" would also name a new module, and that file exists.`);
  const path = stemOf(free) + posix.extname(created.path);
  const changes = fix.changes.map((change) =>
    change === created ? { ...change, path } : redirect(change, stemOf(created.path), stemOf(path)),
  );
  return { ...fix, changes };
}
