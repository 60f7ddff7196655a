import { Files } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph, specifiersIn } from '../../../codemods/syntax/modules/graph.js';
import { importsOf, type Import } from '../../../codemods/syntax/modules/imports.js';
import { isTypeScript } from '../../../codemods/syntax/source.js';
import { exportsOf } from '../../checks/comparison/changes/exports.js';
import { createResolver } from '../../project/resolver.js';
import { isSourcePath } from '../../project/scan/paths.js';
import type { RequestContext } from '../context.js';
import type { PendingFiles } from '../pending-files.js';

interface Graphs {
  readonly before: ModuleGraph;
  readonly after: ModuleGraph;
}

/** The resolver sees the disk, where a removed file still is. */
function isGone({ before, after }: Graphs, from: string, specifier: string): boolean {
  const isThere = (graph: ModuleGraph): boolean => {
    const target = graph.resolve(from, specifier);
    return target !== undefined && graph.files.read(target) !== undefined;
  };
  return isThere(before) && !isThere(after);
}

function isNoLongerExported(
  { before, after }: Graphs,
  from: string,
  { specifier, imported }: Import,
): boolean {
  const [old, now] = [before, after].map((graph) => {
    const target = graph.resolve(from, specifier);
    const source = target && isSourcePath(target) ? graph.files.source(target) : undefined;
    return source && exportsOf(source);
  });
  if (!old?.byName.has(imported) || !now) return false;
  return !now.byName.has(imported) && !now.byName.has('') && now.stars.length === 0;
}

function brokenIn(graphs: Graphs, path: string): string[] {
  const source = graphs.after.files.source(path);
  if (!source || isTypeScript(source)) return [];
  const modules = specifiersIn(source).filter((specifier) => isGone(graphs, path, specifier));
  const names = [...importsOf(source).values()].filter((entry) => isNoLongerExported(graphs, path, entry));
  return [
    ...modules.map((specifier) => `${path} imports ${specifier}, which is removed.`),
    ...names.map(
      ({ imported, specifier }) => `${path} imports ${imported}, which ${specifier} no longer exports.`,
    ),
  ];
}

/** Saves parsing the whole project for the usual change, which takes nothing away. */
function takesAway({ before, after }: Graphs, { paths }: PendingFiles): boolean {
  return paths.some((path) => {
    if (after.files.read(path) === undefined) return true;
    const [old, now] = [before, after].map(({ files }) =>
      isSourcePath(path) ? files.source(path) : undefined,
    );
    return old && now && [...exportsOf(old).byName.keys()].some((name) => !exportsOf(now).byName.has(name));
  });
}

/** What JavaScript still imports and the draft has taken away. No compiler says so, and no test need load the importer. */
export function brokenImports({ root, scope, draft }: RequestContext): string[] {
  const resolve = createResolver(root);
  const graphs = {
    before: new ModuleGraph(new Files(draft.original, resolve)),
    after: new ModuleGraph(new Files(draft.read, resolve)),
  };
  if (!takesAway(graphs, draft)) return [];
  const paths = [...new Set([...scope.readable, ...draft.paths])].filter((path) => isSourcePath(path));
  return paths.flatMap((path) => brokenIn(graphs, path));
}
