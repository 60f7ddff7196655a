import { isFunction, type Node } from '../../../codemods/syntax/ast.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { textOf } from '../../../codemods/syntax/source.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { nameChange, type PlannedChange } from '../artifacts.js';
import type { PendingFiles } from '../pending-files.js';

const IDENTIFIER = /^#?[\p{L}_$][\p{L}\p{N}_$]*$/u;

interface Presence {
  readonly isMentioned: boolean;
  /** The text of what the symbol names. Empty where that cannot be told, as in other languages. */
  readonly definitions: string;
}

function isNamed(node: Node | null, name: string): boolean {
  return (node?.type === 'Identifier' || node?.type === 'PrivateIdentifier') && node.name === name;
}

/** A key that only passes the name on, as in `module.exports = { name }`, defines nothing. */
function defines(node: Node, name: string): boolean {
  if (node.type === 'Property' && !isFunction(node.value)) return false;
  return 'id' in node ? isNamed(node.id, name) : 'key' in node && isNamed(node.key, name);
}

/** In JavaScript and TypeScript a word in a comment or a string does not count. */
function findSymbol(path: string, text: string, symbol: string): Presence {
  const name = symbol.replace(/^#/, '');
  const source = isSourcePath(path) ? parseSource(path, text) : undefined;
  if (!source || isParseFailure(source)) {
    return { isMentioned: text.split(/[^\p{L}\p{N}_$]+/u).includes(name), definitions: '' };
  }
  let [isMentioned, definitions] = [false, ''];
  walk(source.program, (node) => {
    isMentioned ||= isNamed(node, name);
    if (defines(node, name)) definitions += textOf(source, node);
  });
  return { isMentioned, definitions };
}

/** Why a planned change makes no sense for the file as it is, or undefined when it does. */
export function whyUnfit(change: PlannedChange, original: string | undefined): string | undefined {
  const { action, file, symbol } = change;
  const name = nameChange(change);
  if (symbol !== null && !IDENTIFIER.test(symbol))
    return `${name}: a symbol is one plain identifier, or null.`;
  if (action === 'ADD') return undefined;
  if (original === undefined) return `${name}: there is no such text file.`;
  const isThere = symbol === null || findSymbol(file, original, symbol).isMentioned;
  return isThere ? undefined : `${name}: the file has no such symbol.`;
}

function whyUnmet({ action, file, symbol }: PlannedChange, draft: PendingFiles): string | undefined {
  const [before, after] = [draft.original(file), draft.read(file)];
  if (before === after) return 'the file is unchanged';
  if (after === undefined) return action === 'REMOVE' ? undefined : 'the file is gone';
  if (symbol === null) return action === 'REMOVE' ? 'the file is still there' : undefined;
  const [old, now] = [findSymbol(file, before ?? '', symbol), findSymbol(file, after, symbol)];
  if (action === 'REMOVE') {
    // One that has moved to another file may still be imported and called here.
    return (old.definitions ? now.definitions : now.isMentioned) ? 'it is still there' : undefined;
  }
  if (!now.isMentioned) return 'it is not there';
  return now.definitions && now.definitions === old.definitions ? 'it is unchanged' : undefined;
}

export interface Goal extends PlannedChange {
  readonly met: boolean;
  readonly problem: string | null;
}

/** Each change of the plan against what was delivered, judged from the text alone. */
export function checkGoals(changes: readonly PlannedChange[], draft: PendingFiles): Goal[] {
  return changes.map((change) => {
    const problem = whyUnmet(change, draft) ?? null;
    return { ...change, met: problem === null, problem };
  });
}
