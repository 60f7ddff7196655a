import { posix } from 'node:path';
import type { FileChange, Fix, NewName, Snapshot } from '../engine/contract.js';
import { bare, bearerOf, isPlaceholder, Vocabulary, whyNotUsable, withNames } from '../engine/given-names.js';
import { wordsOf } from '../engine/naming/words.js';
import { applyEdits, type Edit } from '../syntax/edit/edits.js';
import { Files } from '../syntax/modules/files.js';
import { isParseFailure, parseSource } from '../syntax/parse.js';
import { walk } from '../syntax/walk.js';
import { modulePath } from './merge-duplicates/modules/location.js';

/** All that is wrong with what a user chose, a sentence each. */
export interface BadChoice {
  readonly kind: 'bad-choice';
  readonly problems: readonly string[];
  /** The code can be merged, and only what was asked of the function is wrong. */
  readonly isOfWishes?: boolean;
}

export function badChoice(...problems: string[]): BadChoice {
  return { kind: 'bad-choice', problems };
}

export function isBadChoice(value: object): value is BadChoice {
  return 'kind' in value && value.kind === 'bad-choice';
}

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
function withModuleName(fix: Fix, { read, filesWith }: Snapshot, old: string, name: string): Fix | BadChoice {
  const spelling = (word: string): string => wordsOf(word).join('');
  const created = fix.changes.find(
    ({ path }) => read(path) === undefined && spelling(posix.basename(stemOf(path))) === spelling(old),
  );
  if (!created) return fix;
  const files = new Files(read);
  const [first, ...others] = fix.changes.flatMap(({ path }) => files.source(path) ?? []);
  const folder = posix.dirname(created.path);
  const free =
    first && modulePath({ folder, name, hasMarkup: false }, [first, ...others], { files, filesWith });
  if (!free)
    return badChoice(
      `"${name}" would also name a new module, and that file exists or means something to tools.`,
    );
  const path = stemOf(free) + posix.extname(created.path);
  const changes = fix.changes.map((change) =>
    change === created ? { ...change, path } : redirect(change, stemOf(created.path), stemOf(path)),
  );
  return { ...fix, changes };
}

const capitalised = (name: string): string =>
  name.replace(/^_*(.)/, (_, first: string) => first.toUpperCase());

/** Types such as `RowProps` or `ParseOptions` are named after their function, and follow it. */
function namesakes(old: string, name: string, before: Vocabulary, after: Vocabulary): [string, string][] {
  return ['Props', 'Options', 'Params', 'Result']
    .map((suffix): [string, string] => [capitalised(old) + suffix, capitalised(name) + suffix])
    .filter(([from, to]) => after.has(from) && !before.has(from) && !after.has(to));
}

/** A private method keeps the mark that its class uses. */
function spelledLike(old: string, name: string): string {
  return old.startsWith('_') && !name.startsWith('_') ? `_${bare(name)}` : bare(name);
}

export function placeText({ name, lines }: NewName): string {
  return lines ? `lines ${lines.join('-')}` : name;
}

/** The fix with a user's names in place of its own. `given` is parallel to `fix.names`; a gap keeps the name. */
export function giveNames(
  fix: Fix,
  given: readonly (string | undefined)[],
  snapshot: Snapshot,
): Fix | BadChoice {
  const before = new Vocabulary(fix.changes.map(({ path }) => ({ path, text: snapshot.read(path) ?? '' })));
  const after = new Vocabulary(fix.changes);
  const renames = new Map<string, string>();
  const whyNot = (entry: NewName, old: string, name: string): string | undefined => {
    if ([...renames.values()].includes(name)) return 'is given twice';
    if (name === old) return undefined;
    if (before.has(old)) return `cannot replace ${old}, which the code had before`;
    return whyNotUsable(name, bearerOf(entry, after), after, snapshot);
  };
  const problems = fix.names.flatMap((entry, index) => {
    const [old, wish] = [bare(entry.name), given[index]];
    if (isPlaceholder(wish ?? old)) return [`The code at ${placeText(entry)} needs a name.`];
    if (wish === undefined) return [];
    const name = spelledLike(old, wish);
    const problem = whyNot(entry, old, name);
    renames.set(old, name);
    return problem ? [`The name ${JSON.stringify(wish)} ${problem}.`] : [];
  });
  if (problems.length > 0) return badChoice(...problems);
  const changed = [...renames].filter(([old, name]) => old !== name);
  const types = changed.flatMap(([old, name]) => namesakes(old, name, before, after));
  return changed.reduce<Fix | BadChoice>(
    (named, [old, name]) => (isBadChoice(named) ? named : withModuleName(named, snapshot, old, name)),
    withNames(fix, new Map([...renames, ...types])),
  );
}
