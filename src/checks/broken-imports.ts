import { Files } from '../../codemods/syntax/modules/files.js';
import { ModuleGraph, specifiersIn } from '../../codemods/syntax/modules/graph.js';
import { importsOf, type Import } from '../../codemods/syntax/modules/imports.js';
import { isTypeScript } from '../../codemods/syntax/source.js';
import { createResolver } from '../project/resolver.js';
import { listFiles } from '../project/scan/listing.js';
import { isSourcePath } from '../project/scan/paths.js';
import { exportsOf } from './comparison/changes/exports.js';

type Read = (path: string) => string | undefined;

export interface BrokenImport {
  readonly path: string;
  readonly message: string;
}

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

function brokenIn(graphs: Graphs, path: string, targets: readonly string[]): BrokenImport[] {
  const source = graphs.after.files.source(path);
  if (!source) return [];
  const isTarget = (specifier: string): boolean =>
    targets.includes(graphs.before.resolve(path, specifier) ?? '');
  const modules = specifiersIn(source).filter(
    (specifier) => isTarget(specifier) && isGone(graphs, path, specifier),
  );
  // A value may have become a type, which only the compiler can judge.
  const imports = isTypeScript(source) ? [] : [...importsOf(source).values()];
  const names = imports.filter(
    (entry) => isTarget(entry.specifier) && isNoLongerExported(graphs, path, entry),
  );
  return [
    ...modules.map((specifier) => `It imports ${specifier}, which is removed.`),
    ...names.map(
      ({ imported, specifier }) => `It imports ${imported}, which ${specifier} no longer exports.`,
    ),
  ].map((message) => ({ path, message }));
}

function takesAway({ before, after }: Graphs, path: string): boolean {
  if (after.files.read(path) === undefined) return true;
  const [old, now] = [before, after].map(({ files }) =>
    isSourcePath(path) ? files.source(path) : undefined,
  );
  return !!old && !!now && [...exportsOf(old).byName.keys()].some((name) => !exportsOf(now).byName.has(name));
}

/** The imports of a `changed` file that is gone, or of an export that it has lost. No test need load the importer. */
export function brokenImports(
  root: string,
  before: Read,
  after: Read,
  changed: readonly string[],
): BrokenImport[] {
  const resolve = createResolver(root);
  const graphs = {
    before: new ModuleGraph(new Files(before, resolve)),
    after: new ModuleGraph(new Files(after, resolve)),
  };
  const targets = changed.filter((path) => takesAway(graphs, path));
  // The usual change takes nothing away, which spares parsing the project.
  if (targets.length === 0) return [];
  const paths = [...new Set([...listFiles(root).files, ...changed])].filter((path) => isSourcePath(path));
  return paths.flatMap((path) => brokenIn(graphs, path, targets));
}
