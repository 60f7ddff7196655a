import { isRefusal, type FileChange, type Refusal, type Snapshot } from '../../engine/contract.js';
import { namesIn } from '../../engine/extraction/generics.js';
import type { Helper, Parameter } from '../../engine/extraction/helper.js';
import { typeDeclaration, withNamedTypes, type NamedHelper } from '../../engine/extraction/named-types.js';
import { homeEdits } from '../../engine/extraction/place.js';
import { formInNewModule, formOf, renderHelper } from '../../engine/extraction/render-helper.js';
import { isFreeName } from '../../engine/naming/fresh.js';
import { refuse as refuseExtraction } from '../../engine/region/refusals.js';
import type { Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import { scopesOf } from '../../syntax/scopes.js';
import type { Comment, Source } from '../../syntax/source.js';
import { callsIn } from './calls.js';
import { withoutKept } from './comments.js';
import { at, wholeFunction, type Each } from './copy.js';
import { declarationOf } from './declared.js';
import { carriedBy, withDoc } from './docs.js';
import { wholeName } from './names.js';
import { edited } from './edited.js';
import { finishFiles, typeChecked, type Merged, type Provider } from './finish.js';
import { helpersFor, type Merger } from './helpers.js';
import { exportEdits, mayExport } from './modules/host.js';
import { provide } from './modules/provide.js';
import { isInherited } from './names.js';
import type { Project, SharedPlace } from './project.js';
import { refuse } from './refusals.js';
import { withSignature } from './signature.js';
import { widened } from './types/hole-types.js';
import { signaturesFor } from './types/signatures.js';
import { standInFor, withoutCallsOnTheSpot, withoutWrappers } from './wrappers.js';
import type { TraitCounts } from '../../engine/weights.js';
import { topLevelParts } from '../../syntax/type-text.js';

const MAX_SIGNATURES = 7;
/** Past this many copies, wrappers stay: each one that goes costs a parse. */
const MAX_INLINED = 12;

/** Drops an edit that another has made already, as when two copies free the same declaration. */
function distinct(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.map((edit) => [`${edit.range.join()} ${edit.text}`, edit])).values()];
}

/** The functions that are left as wrappers, apart from those that keep the helper's result from their callers. */
function wrapperNames({ copies, described }: Merger): Set<string> {
  const names = copies.map((copy) => {
    const fn = wholeFunction(copy);
    return fn && declarationOf(copy.source, fn)?.variable.name;
  });
  const hiding = names.filter((_, index) => {
    const { region, needs, ignoresExits } = at(described, index);
    return ignoresExits === true || region.outputs.length > needs.length;
  });
  return new Set(names.filter((name) => name !== undefined).filter((name) => !hiding.includes(name)));
}

/** The ways to finish the files: without the private wrappers that are left of the copies, and with them. */
export function* variantsOf(
  edits: ReadonlyMap<Source, readonly Edit[]>,
  merger: Merger,
  helper: string,
  carried: readonly Comment[],
): Generator<Map<Source, Source>> {
  const callee = { name: helper, isAsync: merger.regions[0].traits.awaits.length > 0, carried };
  const files = new Map(
    [...edits].map(([source, own]) => [source, withoutCallsOnTheSpot(edited(source, distinct(own)), callee)]),
  );
  const names = wrapperNames(merger);
  if (names.size > 0 && merger.copies.length <= MAX_INLINED) {
    const inlined = new Map(
      [...files].map(([before, after]) => [before, withoutWrappers(after, names, callee)]),
    );
    if ([...files].some(([before, after]) => inlined.get(before) !== after)) yield inlined;
  }
  yield files;
}

/** With a name for the type of its props, or of the object that its parameters travel in. */
function withTypeNames(draft: Helper, { isComponent, signature }: Merger): NamedHelper {
  const { region, name, parameters, typing, typeParameters } = draft;
  const props = `${name}Props`;
  const isPlain = typing === 'typescript' && parameters.length > 0 && typeParameters.length === 0;
  if (!isComponent) {
    const named = withNamedTypes([draft])[0] ?? { ...draft, declaredTypes: [] };
    return { ...named, declaredTypes: [...(signature?.declarations ?? []), ...named.declaredTypes] };
  }
  if (!isPlain || !isFreeName(region.source, props)) return { ...draft, declaredTypes: [] };
  const members = parameters.map((parameter) => `${parameter.name}: ${parameter.type}`);
  return { ...draft, bundleType: props, declaredTypes: [typeDeclaration(region.source, '', props, members)] };
}

function providerAt(
  file: Pick<Provider, 'path' | 'text' | 'isNew'>,
  { system }: SharedPlace,
  { name }: Helper,
): Provider {
  return { ...file, system, namesFor: () => [{ local: name, imported: name, typeOnly: false }] };
}

function helperText(merger: Merger, draft: Helper, indent: string, form = formOf(draft)): string {
  const text = withoutKept(renderHelper(draft, indent, form), draft.region, merger.comments.kept[0]);
  return withDoc(text, indent, merger, draft);
}

function providerFor(merger: Merger, draft: NamedHelper, project: Project): Provider | Refusal | undefined {
  const { module, homes } = merger.placement;
  if (!module) return undefined;
  const { name, region, declaredTypes, imports } = draft;
  const helper = helperText(merger, draft, '', formInNewModule(draft));
  const code = [...declaredTypes, helper].join(styleOf(region.source).eol.repeat(2));
  const hasMarkup = region.traits.markup.length > 0;
  const provided = provide(
    {
      ...module,
      name,
      hasMarkup,
      code,
      exports: [name],
      isStrict: homes[0].scope.isStrict,
      typeImports: imports,
    },
    project,
  );
  if (provided) return providerAt(provided, module, draft);
  return refuse(project.module === undefined ? 'no-common-type' : 'unfit-module');
}

/** `typeArguments` are those of the calls, which need their imports as the helper does. */
function helperEdits(merger: Merger, draft: NamedHelper, typeArguments: readonly string[]): Edit[] {
  const { placement, copies } = merger;
  const { source } = draft.region;
  const ownHomes = placement.homes.filter((_, index) => at(copies, index).source === source);
  const byPosition = ownHomes.toSorted((a, b) => a.anchor.range[0] - b.anchor.range[0]);
  const home = (placement.sharesThis ? byPosition.at(-1) : byPosition[0]) ?? placement.homes[0];
  const text = helperText(merger, draft, indentAt(source, home.anchor.range[0]));
  const words = [text, ...draft.declaredTypes, ...typeArguments].join(' ').split(/[^\w$]+/);
  const imports = draft.imports.filter(({ name }) => words.includes(name));
  return homeEdits(source, home, [{ ...draft, imports }], [text], []);
}

/** Calls go by a stand-in until the copies that have the name are gone. Undefined if one of them stays. */
function renamed(
  files: ReadonlyMap<Source, Source>,
  standIn: string,
  name: string,
): Map<Source, Source> | undefined {
  const isTaken = [...files.values()].some((source) =>
    scopesOf(source).manager.scopes.some(({ set }) => set.has(name)),
  );
  const rename = (source: Source): Source =>
    edited(source, [{ range: [0, source.text.length], text: source.text.replaceAll(standIn, () => name) }]);
  return isTaken ? undefined : new Map([...files].map(([before, after]) => [before, rename(after)]));
}

/** A type that only the other copies declare is needed if it has found its way into the signature. */
function needsLocalType([first, ...others]: Each<Helper>): boolean {
  const { parameters, returnType, typeParameters, hoistedTypes } = first;
  const written = [...parameters.map(({ type }) => type), returnType, ...typeParameters];
  const names = written.flatMap((type) => namesIn(type ?? ''));
  const isNamed = (node: Node): boolean =>
    'id' in node && names.includes(lastName(node.id ?? undefined) ?? '');
  return hoistedTypes.length > 0 || others.some((draft) => draft.hoistedTypes.some(isNamed));
}

/** The files with the helper in the first of them, or in the module that `provider` stands for. */
function* changesWith(
  merger: Merger,
  drafts: Each<Helper>,
  first: NamedHelper,
  provider: Provider | undefined,
  project: Project,
): Generator<FileChange[] | Refusal> {
  const { source } = first.region;
  const name = isInherited(first.name, merger) ? standInFor(first.name) : first.name;
  const edits = callsIn(
    merger,
    drafts.map((draft) => ({ ...draft, name, hoistedTypes: [] })),
  );
  const isHosted = provider?.path === source.path;
  const typeArguments = drafts.flatMap((draft) =>
    draft.region.source === source ? draft.typeArguments : [],
  );
  if (!provider || isHosted)
    edits.get(source)?.push(...helperEdits(merger, { ...first, name }, typeArguments));
  for (const variant of variantsOf(edits, merger, name, carriedBy(merger, first))) {
    const host = isHosted ? variant.get(source) : undefined;
    if (host) variant.set(source, edited(host, exportEdits(host, [name])));
    const files = name === first.name ? variant : renamed(variant, name, first.name);
    yield files ? finishFiles(files, provider, project) : refuseExtraction('no-honest-name');
  }
}

function* changesFor(
  merger: Merger,
  drafts: Each<Helper>,
  project: Project,
): Generator<FileChange[] | Refusal> {
  if (needsLocalType(drafts)) return yield refuseExtraction('local-type');
  const [first, { module }] = [withTypeNames(drafts[0], merger), merger.placement];
  if (module && mayExport(module, first.name)) {
    const host = providerAt({ path: first.region.source.path }, module, first);
    const outcomes = [...changesWith(merger, drafts, first, host, project)];
    if (!outcomes.every(isRefusal)) return yield* outcomes;
  }
  const provider = providerFor(merger, first, project);
  if (provider && isRefusal(provider)) yield provider;
  else yield* changesWith(merger, drafts, first, provider, project);
}

function typeTraits({ parameters, typeParameters }: Helper, { copies }: Merger): TraitCounts {
  const isPatched = (type: string): boolean =>
    topLevelParts(type, '|').filter((part) => /^[({]/.test(part)).length > 1;
  const hasNewAny = !copies.every(wholeName) && parameters.some(({ type }) => type === 'any');
  return {
    ...(hasNewAny && { 'weak-type': true }),
    'patched-type': parameters.filter(({ type = '' }) => isPatched(type)).length,
    'long-type': typeParameters.filter((text) => /extends \{.*[{;]/s.test(text)).length,
  };
}

/**
 * Type parameters are a guess, and so is a type that is wider than a copy's own. A union of literals is one only
 * if it stands in several places, since it does not say that they agree.
 */
function hasGuessedTypes([{ parameters, typeParameters }, ...others]: Each<Helper>, merger: Merger): boolean {
  const counts = new Map([...merger.parameters].map(([{ places }, name]) => [name, places.length]));
  const isGuess = ({ name, type = '' }: Parameter, position: number): boolean => {
    const count = counts.get(name);
    return count === undefined
      ? others.some((draft) => draft.parameters[position]?.type !== type)
      : count > 1 && widened(type) !== type;
  };
  return typeParameters.length > 0 || parameters.some(isGuess);
}

/** Writes one helper and a call for each copy. With a compiler at hand, the result adds no type error. */
export function assemble(
  merger: Merger,
  name: string,
  project: Project,
  context: Snapshot,
): Merged | Refusal {
  const tried = new Set<string>();
  const isNew = (outcome: unknown): boolean =>
    tried.size < MAX_SIGNATURES && tried.size < tried.add(JSON.stringify(outcome)).size;
  let refusal: Refusal | undefined;
  const conventions = context.conventions?.(merger.copies[0].source.path);
  const setting = { merger, oracle: context.types, graph: project.graph };
  for (const drafts of signaturesFor(helpersFor(merger, name, conventions), setting)) {
    if (isRefusal(drafts)) {
      refusal ??= drafts;
      continue;
    }
    for (const outcome of changesFor(merger, withSignature(drafts, merger.signature), project)) {
      const changes = isNew(outcome) ? typeChecked(outcome, project, context) : undefined;
      const isGuess = hasGuessedTypes(drafts, merger);
      if (changes && !isRefusal(changes))
        return { changes, name, isGuess, traits: typeTraits(drafts[0], merger) };
      refusal ??= changes;
    }
  }
  return !refusal || refusal.reason === 'type-error' ? refuse('no-common-type') : refusal;
}
