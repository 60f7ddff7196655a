import { lineAt } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { isFunction, type Node } from '../../../codemods/syntax/ast.js';
import { changedLines, followLines } from '../../project/workspace/changed-lines.js';
import type { Coverage } from '../../checks/coverage/model.js';
import { NO_TESTS, proofOf, type Proof } from '../../checks/evidence.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import type { Change } from '../plan/change.js';

/** The name under which a node declares a function, if it does. */
function functionNameOf(node: Node): string | undefined {
  const { id, key, init, value } = node as Partial<Record<'id' | 'key' | 'init' | 'value', Node>>;
  const [name, body] = [id ?? key, init ?? value ?? node];
  return name && 'name' in name && isFunction(body) ? String(name.name) : undefined;
}

/** A diff may show a moved body as standing still while its header moved, so a new helper counts whole. */
function linesOfHelpers({ path, after = '' }: FileEdit, names: ReadonlySet<string>): number[] {
  const source = parseSource(path, after);
  const lines: number[] = [];
  if (isParseFailure(source)) return lines;
  walk(source.program, (node) => {
    if (!names.has(functionNameOf(node) ?? '')) return;
    for (let line = lineAt(source, node.range[0]); line <= lineAt(source, node.range[1]); line++)
      lines.push(line);
  });
  return lines;
}

function linesChanged({ steps }: Change, edit: FileEdit): number[] {
  const names = steps.flatMap(({ fix }) => fix.names).filter(({ kind }) => kind === 'function');
  const { added, afterGaps } = changedLines(edit.before, edit.after);
  const helpers = names.length > 0 ? linesOfHelpers(edit, new Set(names.map(({ name }) => name))) : [];
  return [...(added.length > 0 ? added : afterGaps), ...helpers];
}

/** What one passing run of all these changes proves about each. `coverage` holds the files that had tests run. */
export function proofsOf(changes: readonly Change[], coverage: Coverage): Map<Change, Proof> {
  const final = changes.at(-1)?.after;
  const proofOfChange = (change: Change): Proof => {
    if (change.edits.some(({ path }) => !coverage.has(path))) return NO_TESTS;
    const files = change.edits.map((edit) => {
      const { path, after = '' } = edit;
      const text = final?.read(path) ?? after;
      return {
        path,
        text,
        lines: followLines(linesChanged(change, edit), after, text),
        coverage: coverage.get(path),
      };
    });
    return proofOf(files);
  };
  return new Map(changes.map((change) => [change, proofOfChange(change)]));
}
