import type { Source } from '../../syntax/source.js';
import { isRefusal, type Snapshot, type FileChange, type Fix, type Refusal } from '../../engine/contract.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import type { Helper } from '../../engine/extraction/helper.js';
import { riskOf } from '../../engine/extraction/index.js';
import { insertAtHome } from '../../engine/extraction/place.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import { formInNewModule, renderHelper } from '../../engine/extraction/render-helper.js';
import { importEdits } from '../../engine/extraction/type-imports.js';
import type { ChosenName } from '../../engine/naming/index.js';
import { callsIn } from './calls.js';
import { withoutKept } from './comments.js';
import { wholeFunction, type Copy, type Each } from './copy.js';
import { declarationOf } from './declared.js';
import { helpersFor, type Merger } from './helpers.js';
import { edited, finishFiles, typeChecked, type Provider } from './finish.js';
import { helperNames } from './helper-name.js';
import { modulePath } from './modules/location.js';
import { renderModule } from './modules/shared-module.js';
import { refuse } from './refusals.js';
import { signaturesFor } from './types/signatures.js';
import type { Project } from './placement.js';
import { withoutWrappers } from './wrappers.js';

const STRONG_NAME = 0.7;
const MAX_SIGNATURES = 7;
/** Past this many copies, wrappers stay: each one that goes costs a parse. */
const MAX_INLINED = 12;

/** Drops an edit that another has made already, as when two copies free the same declaration. */
function distinct(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.map((edit) => [`${edit.range.join()} ${edit.text}`, edit])).values()];
}

/** The ways to finish the files: without the private wrappers that are left of the copies, and with them. */
export function* variantsOf(
  edits: ReadonlyMap<Source, readonly Edit[]>,
  copies: readonly Copy[],
  helper: string,
): Generator<Map<Source, Source>> {
  const files = new Map([...edits].map(([source, own]) => [source, edited(source, distinct(own))]));
  const names = new Set(
    copies.flatMap((copy) => {
      const fn = wholeFunction(copy);
      return (fn && declarationOf(copy.source, fn)?.variable.name) ?? [];
    }),
  );
  if (names.size > 0 && copies.length <= MAX_INLINED) {
    const inlined = new Map(
      [...files].map(([before, after]) => [before, withoutWrappers(after, names, helper)]),
    );
    if ([...files].some(([before, after]) => inlined.get(before) !== after)) yield inlined;
  }
  yield files;
}

function providerFor(merger: Merger, draft: Helper, project: Project): Provider | Refusal | undefined {
  const { module, homes } = merger.placement;
  if (!module) return undefined;
  const { name, region } = draft;
  const path = modulePath(
    { folder: module.folder, name, hasMarkup: region.traits.markup.length > 0 },
    module.sources,
    project.files,
  );
  if (path === undefined) return refuseExtraction('no-honest-name');
  const code = withoutKept(renderHelper(draft, '', formInNewModule(draft)), region, merger.comments.kept[0]);
  const text = renderModule(
    { ...module, path, code, exports: [name], isStrict: homes[0].scope.isStrict, typeImports: draft.imports },
    project.files,
  );
  if (text === undefined) return refuse('no-common-type');
  return {
    path,
    text,
    system: module.system,
    namesFor: () => [{ local: name, imported: name, typeOnly: false }],
  };
}

function helperEdits({ placement, comments }: Merger, draft: Helper): Edit[] {
  const { source } = draft.region;
  const byPosition = placement.homes.toSorted((a, b) => a.anchor.range[0] - b.anchor.range[0]);
  const home = (placement.sharesThis ? byPosition.at(-1) : byPosition[0]) ?? placement.homes[0];
  const text = withoutKept(
    renderHelper(draft, indentAt(source, home.anchor.range[0])),
    draft.region,
    comments.kept[0],
  );
  const imports = draft.imports.filter(({ name }) => text.includes(name));
  return [...importEdits(source, imports, draft.conventions), insertAtHome(source, home, [text])];
}

function* changesFor(
  merger: Merger,
  drafts: Each<Helper>,
  project: Project,
): Generator<FileChange[] | Refusal> {
  const [first] = drafts;
  if (first.hoistedTypes.length > 0) return yield refuseExtraction('local-type');
  const provider = providerFor(merger, first, project);
  if (provider && isRefusal(provider)) return yield provider;
  const edits = callsIn(merger, drafts);
  if (!provider) edits.get(first.region.source)?.push(...helperEdits(merger, first));
  for (const files of variantsOf(edits, merger.copies, first.name))
    yield finishFiles(files, provider, project);
}

function isFree({ name }: ChosenName, { placement: { module } }: Merger, project: Project): boolean {
  return (
    !module ||
    modulePath({ folder: module.folder, name, hasMarkup: false }, module.sources, project.files) !== undefined
  );
}

export function fixOf(
  changes: FileChange[],
  { regions, placement }: Merger,
  name: string,
): Omit<Fix, 'names'> {
  const risk = placement.sharesFile ? riskOf(regions[0]) : 'medium';
  return { kind: 'fix', pattern: 'extract_method', risk, changes, sharedMethod: name };
}

/** Writes one helper and a call for each copy. With a compiler at hand, the result adds no type error. */
export function assemble(merger: Merger, project: Project, context: Snapshot): Fix | Refusal {
  const names = helperNames(merger, context);
  const chosen = names.find((name) => isFree(name, merger, project));
  if (!chosen) return refuseExtraction('no-honest-name');
  const conventions = context.conventions?.(merger.copies[0].source.path);
  const tried = new Set<string>();
  let refusal: Refusal | undefined;
  for (const drafts of signaturesFor(helpersFor(merger, chosen.name, conventions), {
    merger,
    oracle: context.types,
    graph: project.graph,
  })) {
    for (const outcome of isRefusal(drafts) ? [drafts] : changesFor(merger, drafts, project)) {
      const key = JSON.stringify(outcome);
      const changes =
        tried.has(key) || tried.size >= MAX_SIGNATURES ? undefined : typeChecked(outcome, project, context);
      tried.add(key);
      if (!changes || isRefusal(changes)) refusal ??= changes;
      else
        return {
          ...fixOf(changes, merger, chosen.name),
          names: [{ name: chosen.name, kind: 'function', weak: chosen.quality < STRONG_NAME }],
        };
    }
  }
  return !refusal || refusal.reason === 'type-error' ? refuse('no-common-type') : refusal;
}
