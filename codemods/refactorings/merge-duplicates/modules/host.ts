import { posix } from 'node:path';
import { insertAt, type Edit } from '../../../syntax/edit/edits.js';
import { lastName } from '../../../syntax/function-name.js';
import { passesOnExports } from '../../../syntax/modules/imports.js';
import { topLevel } from '../../../syntax/modules/origins.js';
import type { Source } from '../../../syntax/source.js';
import type { Project, SharedPlace } from '../project.js';
import { isPassedOn } from './importers.js';
import { isUtilityName } from './habits.js';
import { canImport, importsAlready } from './provider.js';

/** The one of the copies' files that is a module of utilities, which the others import and which may export more. */
export function hostAmong(
  { sources, system }: Omit<SharedPlace, 'folder'>,
  project: Project,
): Source | undefined {
  const holdsUtilities = ({ path }: Source): boolean =>
    project.module === undefined
      ? [posix.dirname(path), path.replace(/\.\w+$/, '')].some((each) => isUtilityName(posix.basename(each)))
      : path === project.module;
  const serves = (host: Source): boolean =>
    sources.every(
      (source) =>
        source === host || (importsAlready(source, host, project) && canImport(source, host, project)),
    );
  return sources.find(
    (host) =>
      system === 'esm' &&
      holdsUtilities(host) &&
      serves(host) &&
      !passesOnExports(host) &&
      !isPassedOn(host, project),
  );
}

/** Whether an `export { … }` or `export * as` has the name already. */
function listsExport({ program }: Source, name: string): boolean {
  return program.body.some((node) =>
    node.type === 'ExportNamedDeclaration'
      ? node.specifiers.some(({ exported }) => lastName(exported) === name)
      : node.type === 'ExportAllDeclaration' && lastName(node.exported ?? undefined) === name,
  );
}

/** Whether the first copy's file, for which the shared code is written, is the host and can export this name. */
export function mayExport({ host, sources: [first] }: SharedPlace, name: string): boolean {
  return host === first && !listsExport(first, name);
}

/** Puts `export` before the top-level declarations of these names. */
export function exportEdits(source: Source, names: readonly string[]): Edit[] {
  return names.flatMap((name) => {
    const definition = topLevel(source, name)?.defs[0];
    const declaration = definition?.type === 'Variable' ? definition.parent : definition?.node;
    return declaration ? [insertAt(declaration.range[0], 'export ')] : [];
  });
}
