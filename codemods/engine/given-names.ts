import type { Node, TSESTree } from '../syntax/ast.js';
import { applyEdits, type Edit, type FileChange } from '../syntax/edit/edits.js';
import { isGlobalScope, passesOnExports } from '../syntax/modules/imports.js';
import { isParseFailure, parseSource } from '../syntax/parse.js';
import { isHookName } from '../syntax/pinned/index.js';
import { walk } from '../syntax/walk.js';
import type { Fix, NewName, Snapshot } from './contract.js';
import { namesInMarkup } from '../syntax/sfc/unseen.js';
import { OF_WINDOW } from './top-level.js';

type Named = TSESTree.Identifier | TSESTree.PrivateIdentifier | TSESTree.JSXIdentifier;

const LONGEST_NAME = 64;
const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const CAPITALISED = /^\p{Lu}/u;
/** The parser leaves the words that strict mode reserves to a later pass. */
const RESERVED_IN_STRICT_MODE = new Set(
  'implements interface let package private protected public static yield await enum'.split(' '),
);
/** The language, or the module system, gives these a meaning by their spelling alone. */
const PROTOCOLS = new Set('then toJSON eval arguments require module exports prototype'.split(' '));

/** Node's streams call these on a subclass, and the underscore may be ours and not the user's. */
const STREAM_METHOD = /^_(construct|destroy|final|flush|read|transform|write|writev)$/;

/** What the code that is named asks of its name. */
export interface Bearer {
  readonly kind: 'hook' | 'component' | 'plain';
  readonly isMember: boolean;
}

export function bare(name: string): string {
  return name.replace(/^#/, '');
}

/** What a cut is called that the code offers no name for. It must never reach a file. */
export function isPlaceholder(name: string): boolean {
  return /unnamed_?at_?\d/i.test(name);
}

function isNamed(node: Node): node is Named {
  return node.type === 'Identifier' || node.type === 'PrivateIdentifier' || node.type === 'JSXIdentifier';
}

/** The name of a property, method or attribute, unless it is computed. */
function memberNameIn(node: Node): Node | undefined {
  if (node.type === 'JSXAttribute') return node.name;
  if (!('computed' in node) || node.computed) return undefined;
  if ('property' in node) return node.property;
  return 'key' in node ? node.key : undefined;
}

/** The words that some files use as names. */
export class Vocabulary {
  readonly variables = new Set<string>();
  readonly members = new Set<string>();
  readonly tags = new Set<string>();
  /** Whether one of the files is a classic script, whose top-level names every other script sees. */
  hasGlobals = false;
  /** Whether one has an `export *`, whose names an export of its own would hide. */
  passesOnExports = false;
  hasSubclass = false;

  constructor(files: readonly FileChange[]) {
    for (const file of files) this.add(file);
  }

  has(name: string): boolean {
    return this.variables.has(name) || this.members.has(name);
  }

  private add({ path, text }: FileChange): void {
    const source = parseSource(path, text);
    // The template of a component file sees its script's variables, and is no part of the tree.
    for (const name of namesInMarkup({ path, text })) this.variables.add(name);
    if (isParseFailure(source)) return;
    this.hasGlobals ||= isGlobalScope(source, source.program);
    this.passesOnExports ||= passesOnExports(source);
    const memberNames = new Set<Node | undefined>();
    walk(source.program, (node) => {
      // In a shorthand property, one node may be both the key and the variable.
      if (isNamed(node)) (memberNames.delete(node) ? this.members : this.variables).add(node.name);
      else memberNames.add(memberNameIn(node));
      if (node.type === 'JSXOpeningElement' && isNamed(node.name)) this.tags.add(node.name.name);
      if ('superClass' in node && node.superClass) this.hasSubclass = true;
    });
  }
}

function whyNoIdentifier(name: string): string | undefined {
  if (name.length > LONGEST_NAME) return `is longer than ${LONGEST_NAME} characters`;
  if (!IDENTIFIER.test(name)) return 'is not a valid identifier';
  const isReserved =
    RESERVED_IN_STRICT_MODE.has(name) || isParseFailure(parseSource('name.mjs', `let ${name};`));
  return isReserved ? 'is a reserved word' : undefined;
}

function whyMisleading(name: string, { kind }: Bearer): string | undefined {
  if (kind === 'hook')
    return isHookName(name) ? undefined : 'names a hook, so it must start with "use" and a capital';
  if (isHookName(name)) return 'would look like a hook, which this is not';
  return kind === 'component' && !CAPITALISED.test(name)
    ? 'names a component, so it must start with a capital'
    : undefined;
}

/** Why the name would replace something that code outside these files relies on. */
function whyTakenOutside(
  name: string,
  { isMember }: Bearer,
  { hasGlobals, passesOnExports, hasSubclass }: Vocabulary,
  { mentions }: Pick<Snapshot, 'mentions'>,
): string | undefined {
  if (isMember && hasSubclass && STREAM_METHOD.test(name))
    return `would become ${name}, which Node's streams call`;
  if (!isMember && hasGlobals && OF_WINDOW.has(name)) return `would hide window.${name} from every script`;
  // A method of that name in a subclass, in any file, would override the new one.
  return (isMember || hasGlobals || passesOnExports) && mentions?.(name)
    ? 'is already in use elsewhere in the project'
    : undefined;
}

/** Why a user's name cannot be given, as the end of a sentence about it; undefined when it can. */
export function whyNotUsable(
  name: string,
  bearer: Bearer,
  vocabulary: Vocabulary,
  snapshot: Pick<Snapshot, 'mentions'>,
): string | undefined {
  const fault = whyNoIdentifier(name);
  if (fault) return fault;
  if (bearer.isMember ? vocabulary.has(name) : vocabulary.variables.has(name)) return 'is already in use';
  if (name in globalThis || PROTOCOLS.has(name)) return 'has a meaning of its own in JavaScript';
  return whyTakenOutside(name, bearer, vocabulary, snapshot) ?? whyMisleading(name, bearer);
}

export function bearerOf({ name }: NewName, vocabulary: Vocabulary): Bearer {
  const isMember = vocabulary.members.has(bare(name));
  if (isHookName(name)) return { kind: 'hook', isMember };
  return { kind: vocabulary.tags.has(name) ? 'component' : 'plain', isMember };
}

function renameIn({ path, text }: FileChange, renames: ReadonlyMap<string, string>): FileChange {
  const source = parseSource(path, text);
  if (isParseFailure(source)) return { path, text };
  // By position, since a shorthand property's key and value are one word.
  const edits = new Map<number, Edit>();
  walk(source.program, (node) => {
    if (!isNamed(node)) return;
    const name = renames.get(node.name);
    // An identifier's range takes in its type annotation.
    const start = node.range[0] + (node.type === 'PrivateIdentifier' ? 1 : 0);
    if (name) edits.set(start, { range: [start, start + node.name.length], text: name });
  });
  return { path, text: applyEdits(text, [...edits.values()]) };
}

/**
 * Renames by spelling, which is safe for words that stood nowhere in the fix's files before.
 * A name that is in `renames` is settled, even if it stays as it is: its concern goes.
 */
export function withNames(fix: Fix, renames: ReadonlyMap<string, string>): Fix {
  const rename = (text: string): string =>
    text.replace(/[\p{ID_Continue}$]+/gu, (word) => renames.get(word) ?? word);
  const isSettled = (name: string | undefined): boolean => name !== undefined && renames.has(bare(name));
  return {
    ...fix,
    changes: fix.changes.map((change) => renameIn(change, renames)),
    names: fix.names.map((entry) =>
      isSettled(entry.name) ? { ...entry, name: rename(entry.name), weak: false } : entry,
    ),
    concerns: fix.concerns
      ?.filter(({ name }) => !isSettled(name))
      .map((concern) => ({ ...concern, message: rename(concern.message) })),
    summary: fix.summary && rename(fix.summary),
    sharedMethod: fix.sharedMethod && rename(fix.sharedMethod),
  };
}
