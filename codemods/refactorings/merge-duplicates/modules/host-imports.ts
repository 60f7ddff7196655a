import { styleOf } from '../../../syntax/edit/style.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { orderedPosition } from '../../../syntax/modules/import-order.js';
import { importsOf, leadingImports, type ImportedName } from '../../../syntax/modules/imports.js';
import { exportedName, topLevel } from '../../../syntax/modules/origins.js';
import { addImports, extendImport, importLines } from '../../../syntax/modules/write-imports.js';
import { scopesOf } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { edited } from '../edited.js';
import type { Project } from '../project.js';
import { loadsQuietly, mayLoadEarlier, preparesLoading, sureLoads } from './load-order.js';
import { isSplit, servesOnly } from './provider.js';
import type { SharedModule } from './shared-module.js';

// The imports that shared code needs in a module that is there already.

function hasAlready(host: Source, wanted: ImportedName, { graph }: Project): boolean {
  const variable = topLevel(host, wanted.local);
  const identify = ({ specifier }: ImportedName): string => graph.identify(host.path, specifier);
  if (!variable) return false;
  const isFixed = variable.references.every((use) => use.init || !use.isWrite());
  // `export default a` keeps the value that `a` had then.
  if (identify(wanted) === `./${host.path}`)
    return exportedName(variable) === wanted.imported && (isFixed || wanted.imported !== 'default');
  const own = importsOf(host).get(variable);
  return (
    own?.imported === wanted.imported &&
    identify(own) === identify(wanted) &&
    (wanted.typeOnly || !own.typeOnly) &&
    isFixed
  );
}

/** Whether the module serves these files alone, on one side, and none of them sets anything up after it has loaded. */
function mayLoadMore(host: Source, { sources }: SharedModule, project: Project): boolean {
  const isLoadedLate = (source: Source): boolean => {
    const statements = leadingImports(source);
    const index = statements.findIndex((statement) =>
      specifiersIn(source, statement).some((each) => project.graph.resolve(source.path, each) === host.path),
    );
    return !statements.slice(index + 1).some((statement) => preparesLoading(source, statement));
  };
  return (
    servesOnly(host, sources, project) &&
    sources.every(isLoadedLate) &&
    !sources.some(isSplit) &&
    loadsQuietly(host.path, project)
  );
}

/** The copies' files may lose their own import of a module, so it must not matter where that loads. */
function isQuiet(host: Source, { specifier, typeOnly }: ImportedName, project: Project): boolean {
  const path = project.graph.resolve(host.path, specifier);
  if (path === undefined || path === host.path || typeOnly) return true;
  return mayLoadEarlier(path, project) && !project.graph.closure(path).has(host.path);
}

function canBind(host: Source, { local, specifier }: ImportedName, { graph }: Project): boolean {
  const { manager, references } = scopesOf(host);
  const isTaken =
    manager.scopes.some(({ set }) => set.has(local)) ||
    references.some(({ identifier }) => identifier.name === local);
  return !isTaken && graph.resolve(host.path, specifier) !== host.path;
}

function withImport(
  host: Source,
  names: readonly ImportedName[],
  { system }: SharedModule,
  { graph }: Project,
): Source {
  const specifier = names[0]?.specifier ?? '';
  const path = graph.resolve(host.path, specifier);
  const isNamed = names.every(({ imported }) => imported !== '*' && imported !== 'default');
  const extension =
    isNamed && path && sureLoads(host).includes(specifier) && extendImport(host, path, names, graph);
  const lines = importLines(styleOf(host), system, names);
  return edited(host, [extension || addImports(host, lines, orderedPosition(host, specifier), specifier)]);
}

/** The host with these imports, which are written for its folder. Undefined if it lacks one and cannot gain it. */
export function withImports(
  host: Source,
  wanted: readonly ImportedName[],
  module: SharedModule,
  project: Project,
): Source | undefined {
  if (!wanted.every((each) => isQuiet(host, each, project))) return undefined;
  const missing = wanted.filter((each) => !hasAlready(host, each, project));
  if (missing.length === 0) return host;
  if (!mayLoadMore(host, module, project) || !missing.every((each) => canBind(host, each, project)))
    return undefined;
  return [...new Set(missing.map(({ specifier }) => specifier))].reduce(
    (known, specifier) =>
      withImport(
        known,
        missing.filter((each) => each.specifier === specifier),
        module,
        project,
      ),
    host,
  );
}
