import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { isRefusal, type Snapshot, type FileChange, type Refusal } from '../../engine/contract.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import { continuesLine } from '../../engine/region/declarations.js';
import { specifiersIn } from '../../syntax/modules/graph.js';
import type { ImportedName, ModuleSystem } from '../../syntax/modules/imports.js';
import { firstCaller, importPosition, sureLoads } from './modules/load-order.js';
import { orderedPosition } from '../../syntax/modules/import-order.js';
import { specifierFor } from '../../syntax/modules/specifier.js';
import { newlyUnused, removeImports } from '../../syntax/modules/unused.js';
import { addImports, extendImport, importLines } from '../../syntax/modules/write-imports.js';
import { edited } from './edited.js';
import { withReExports } from './modules/re-exports.js';
import { refuse } from './refusals.js';
import type { Project } from './project.js';
import type { TraitCounts } from '../../engine/weights.js';

/** The module from which the files get the shared code. */
export interface Provider {
  readonly path: string;
  readonly system: ModuleSystem;
  /** Its text, if that changes. */
  readonly text?: string;
  readonly isNew?: boolean;
  /** What a file imports from it, given that file without the shared code. */
  namesFor(source: Source): readonly Omit<ImportedName, 'specifier'>[];
}

/** The files after a merger, and the function that the copies now call. */
export interface Merged {
  readonly changes: readonly FileChange[];
  readonly name: string;
  /** Its signature is of a kind that the compiler rejects too often to take it on trust. */
  readonly isGuess?: boolean;
  /** What came to light in writing it. */
  readonly traits?: TraitCounts;
}

function loadsOf({ path, text, isNew }: Provider, { graph }: Project): string[] {
  const source = text === undefined || !isNew ? undefined : parseSource(path, text);
  if (!source || isParseFailure(source)) return [`./${path}`];
  return specifiersIn(source).map((specifier) => graph.identify(path, specifier));
}

/** With a semicolon, where the next statement would otherwise call or index what a `require` gives. */
function closed(source: Source, edit: Edit): Edit {
  const next = source.program.body.find(({ range }) => range[0] >= edit.range[1]);
  const isOpen = next !== undefined && continuesLine(source.text.charAt(next.range[0]));
  return isOpen ? { ...edit, text: edit.text.replace(/(?<=[^;\s])(?=\s*$)/, ';') } : edit;
}

function withImport(
  source: Source,
  before: Source,
  provider: Provider,
  peers: readonly Source[],
  project: Project,
): Source | Refusal {
  const names = source.path === provider.path ? [] : provider.namesFor(source);
  if (names.length === 0) return source;
  const specifier = specifierFor(source, provider.path, peers, project.files);
  const caller = firstCaller(
    source,
    names.map(({ local }) => local),
  );
  const position = importPosition(
    source,
    {
      loads: loadsOf(provider, project),
      preferred: orderedPosition(source, specifier),
      dropped: newlyUnused(source, before, project.files),
      loadedBefore: sureLoads(before),
      caller,
    },
    project,
  );
  if (typeof position === 'string') return refuse(position);
  const lines = importLines(
    styleOf(source),
    provider.system,
    names.map((name) => ({ ...name, specifier })),
  );
  const extension = extendImport(source, provider.path, names, project.graph);
  const isInTime = extension && extension.range[0] < (caller?.range[0] ?? Infinity);
  return edited(source, [
    isInTime ? extension : closed(source, addImports(source, lines, position, specifier)),
  ]);
}

/** The changed files, each importing what it now needs and no longer what it does not. `files` maps old to new. */
export function finishFiles(
  files: ReadonlyMap<Source, Source>,
  provider: Provider | undefined,
  project: Project,
): FileChange[] | Refusal {
  const changes: FileChange[] =
    provider?.text === undefined ? [] : [{ path: provider.path, text: provider.text }];
  for (const [before, after] of files) {
    const source = provider ? withImport(after, before, provider, [...files.keys()], project) : after;
    if (isRefusal(source)) return source;
    const pruned = applyEdits(source.text, removeImports(source, newlyUnused(source, before, project.files)));
    const names = provider?.namesFor(after).map(({ local }) => local) ?? [];
    const loadsNothing = provider?.isNew === true && loadsOf(provider, project).length === 0;
    const text = withReExports({ path: source.path, text: pruned }, names, loadsNothing, project);
    if (text !== before.text) changes.push({ path: source.path, text });
  }
  return changes;
}

/** The project, with a compiler that tells types and finds fault with nothing. */
export function trusting(snapshot: Snapshot): Snapshot {
  const { types } = snapshot;
  return { ...snapshot, types: types && { ...types, newErrors: () => [], keepsExportedTypes: () => true } };
}

/** The changes, unless the project's compiler finds fault with them. */
export function typeChecked(
  changes: FileChange[] | Refusal,
  project: Project,
  context: Snapshot,
): FileChange[] | Refusal {
  const { types } = context;
  if (isRefusal(changes) || !types || !changes.some((file) => isTypeScript(file) || types.checks(file.path)))
    return changes;
  // A module that is only added to keeps the types that it had, and gains one.
  const isOnlyAddedTo = ({ path, text }: FileChange): boolean =>
    text.startsWith(context.read(path)?.trimEnd() ?? '');
  const keepsTypes = (change: FileChange): boolean =>
    isOnlyAddedTo(change) || types.keepsExportedTypes(change, changes);
  const passes =
    project.checksLeft-- > 0 && types.newErrors(changes).length === 0 && changes.every(keepsTypes);
  return passes ? changes : refuseExtraction('type-error');
}
