import type { FileChange, Fix } from '../../../codemods/engine/contract.js';
import { applyEdits, type Edit } from '../../../codemods/syntax/edit/edits.js';
import type { Node, TSESTree } from '../../../codemods/syntax/ast.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';

type Named = TSESTree.Identifier | TSESTree.PrivateIdentifier | TSESTree.JSXIdentifier;

const LONGEST_NAME = 48;
const HOOK = /^use[A-Z\d]/;
const EMPTY_NAME =
  /^[#_]*((new|unnamed|extracted|helper|temp|tmp|shared|my)(Function|Method|Helper|Fn|Block|_?At)?|foo|bar|doStuff)[_\d]*$/i;
/** The language calls these by itself when an object has them. */
const PROTOCOLS = new Set([
  'then',
  'toJSON',
  'eval',
  'arguments',
  'require',
  'module',
  'exports',
  'prototype',
]);

function isNamed(node: Node): node is Named {
  return node.type === 'Identifier' || node.type === 'PrivateIdentifier' || node.type === 'JSXIdentifier';
}

function identifiersOf({ path, text }: FileChange): Named[] {
  const source = parseSource(path, text);
  const found = new Map<number, Named>();
  // By position, since a shorthand property's key and value are one word.
  if (!isParseFailure(source))
    walk(source.program, (node) => !isNamed(node) || found.set(node.range[0], node));
  return [...found.values()];
}

export function namesIn(files: readonly FileChange[]): Set<string> {
  return new Set(files.flatMap(identifiersOf).map(({ name }) => name));
}

function isIdentifier(name: string): boolean {
  if (!/^[A-Za-z_$][\w$]*$/.test(name) || name.length > LONGEST_NAME) return false;
  // The parser leaves the words that strict mode reserves to a later pass.
  const strictOnly = /^(implements|interface|let|package|private|protected|public|static|yield|await|enum)$/;
  return !strictOnly.test(name) && !isParseFailure(parseSource('name.mjs', `let ${name};`));
}

function styleOfName(name: string): string {
  const word = name.replace(/^[_$]+/, '');
  if (/^[A-Z][A-Z\d_]+$/.test(word)) return 'UPPER_CASE';
  return /^[A-Z]/.test(word) ? 'a capital first letter' : 'a small first letter';
}

/** Why `name` cannot stand where `old` would, or undefined when it can. */
export function whyNotUsable(name: string, old: string, taken: ReadonlySet<string>): string | undefined {
  if (!isIdentifier(name)) return `is not a valid identifier of at most ${LONGEST_NAME} characters`;
  if (taken.has(name)) return 'is already in use';
  if (name in globalThis || PROTOCOLS.has(name)) return 'has a meaning of its own in JavaScript';
  if (EMPTY_NAME.test(name)) return 'does not say what the code does';
  if (HOOK.test(old) && !HOOK.test(name)) return 'names a hook, so it must start with "use" and a capital';
  if (!HOOK.test(old) && HOOK.test(name)) return 'would look like a hook, which this is not';
  if (old.startsWith('_') && !name.startsWith('_'))
    return 'must keep the leading underscore of a private name';
  return styleOfName(name) === styleOfName(old) ? undefined : `must be written with ${styleOfName(old)}`;
}

export const bare = (name: string): string => name.replace(/^#/, '');

function renameIn(change: FileChange, renames: ReadonlyMap<string, string>): FileChange {
  const edits = identifiersOf(change).flatMap(({ name, type, range }): Edit[] => {
    const text = renames.get(name);
    // An identifier's range takes in its type annotation.
    const start = range[0] + (type === 'PrivateIdentifier' ? 1 : 0);
    return text ? [{ range: [start, start + name.length], text }] : [];
  });
  return { path: change.path, text: applyEdits(change.text, edits) };
}

/** Renames by spelling, which is safe because a fix's new names stood nowhere in its files before. */
export function withNames(fix: Fix, renames: ReadonlyMap<string, string>): Fix {
  const rename = (name: string): string => name.replace(/[^#]+/, (word) => renames.get(word) ?? word);
  return {
    ...fix,
    changes: fix.changes.map((change) => renameIn(change, renames)),
    names: fix.names.map((entry) =>
      renames.has(bare(entry.name)) ? { ...entry, name: rename(entry.name), weak: false } : entry,
    ),
    ...(fix.sharedMethod && { sharedMethod: rename(fix.sharedMethod) }),
  };
}
