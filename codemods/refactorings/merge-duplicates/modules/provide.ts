import { posix } from 'node:path';
import { isFreeName } from '../../../engine/naming/fresh.js';
import type { Range } from '../../../syntax/ast.js';
import { applyEdits } from '../../../syntax/edit/edits.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { moduleSystemOf, passesOnExports } from '../../../syntax/modules/imports.js';
import { topLevel } from '../../../syntax/modules/origins.js';
import { isParseFailure, parseSource } from '../../../syntax/parse.js';
import { isHookName, pinAgainstLeavingFile } from '../../../syntax/pinned/index.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../../syntax/source.js';
import type { Project } from '../project.js';
import { withExported } from './commonjs-host.js';
import { exportEdits } from './host.js';
import { withImports } from './host-imports.js';
import { collectiveName, isCollective, shareMore, topicOf } from './topic.js';
import { isPassedOn } from './importers.js';
import { isUtilityName } from './habits.js';
import { modulePath } from './location.js';
import { canImport, servesOnly } from './provider.js';
import { needsOf, renderModule, type Needs, type SharedModule } from './shared-module.js';

export interface SharedCode extends Omit<SharedModule, 'path'> {
  /** Where a new module would stand, and what it would be named after. */
  readonly folder: string;
  readonly name: string;
  readonly hasMarkup: boolean;
}

export interface Provided {
  readonly path: string;
  readonly text: string;
  readonly isNew: boolean;
}

/** Whether the code means the same at the end of `host`, once that has its imports. */
function fitsInto(host: Source, { code, imports, comments }: Needs): boolean {
  const { manager, references } = scopesOf(code);
  const declared = manager.acquire(code.program, true)?.variables ?? [];
  const isImported = (name: string): boolean => imports.some(({ local }) => local === name);
  const whole: Range = [0, code.text.length];
  return (
    !passesOnExports(host) &&
    comments.every((comment) => host.text.includes(comment)) &&
    declared.every(({ name, defs }) => defs.length === 0 || isFreeName(host, name)) &&
    references.every(
      ({ resolved, identifier: { name } }) => resolved ?? (isImported(name) || !topLevel(host, name)),
    ) &&
    !pinAgainstLeavingFile(code, whole, host.path)
  );
}

/** The modules of utilities that the files use already, and that could export more to them. */
function homesFor({ sources, system }: SharedCode, project: Project): Source[] {
  const imported = sources.flatMap((source) =>
    specifiersIn(source).flatMap((specifier) => project.graph.resolve(source.path, specifier) ?? []),
  );
  const isBeside = (path: string): boolean =>
    sources.every((source) => source.path.startsWith(posix.dirname(path).replace(/(^|\/)lib$|^\.$/, '')));
  const isForAll = (path: string): boolean =>
    isUtilityName(posix.basename(path).replace(/\.\w+$/, '')) && isBeside(path);
  // One such as `path-utils` is fit only for the files that it was made for.
  const isTheirOwn = (path: string): boolean => {
    const host = isCollective(path) ? project.files.source(path) : undefined;
    return host !== undefined && servesOnly(host, sources, project);
  };
  const paths = [...new Set(imported)];
  const utilities = [...paths.filter(isTheirOwn), ...paths.filter(isForAll)];
  return (project.module === undefined ? utilities : [project.module])
    .filter((path) => isTypeScript({ path, text: '' }) === isTypeScript(sources[0]))
    .flatMap((path) => project.files.source(path) ?? [])
    .filter(
      (host) =>
        moduleSystemOf(host) === system &&
        sources.every((source) => source !== host && canImport(source, host, project)) &&
        !isPassedOn(host, project),
    );
}

/** The host with the code in it, and with the imports that the code needs. */
function hostedIn(host: Source, shared: SharedCode, project: Project): string | undefined {
  const module = { ...shared, path: host.path };
  const found = needsOf(module, project.files);
  // The code was found to mean the same in a new module, so it must do so here as compared with there.
  const path = posix.join(shared.folder, posix.basename(host.path));
  const code = found && parseSource(path, found.code.text);
  if (!found || !code || isParseFailure(code) || !fitsInto(host, { ...found, code })) return undefined;
  const prepared = withImports(host, found.imports, module, project);
  if (!prepared || shared.system === 'commonjs') return prepared && withExported(prepared, shared, project);
  const { eol } = styleOf(host);
  const exported = applyEdits(code.text, exportEdits(code, shared.exports));
  return prepared.text.trimEnd() + eol + eol + exported.replace(/\r?\n/g, eol) + eol;
}

/** Files that will share more get a module that is named after them, and that the next function can join. */
function newPath(code: SharedCode, project: Project): string | undefined {
  const { sources, name, hasMarkup } = code;
  const mayGrow = !hasMarkup && !isHookName(name) && !isCollective(name) && shareMore(sources, code.code);
  const collective = mayGrow ? collectiveName(topicOf(sources), false) : undefined;
  return (
    (collective && modulePath({ ...code, name: collective }, sources, project)) ??
    modulePath(code, sources, project)
  );
}

/** The module that will export the code. Undefined if the code needs what a file keeps to itself. */
export function provide(code: SharedCode, project: Project): Provided | undefined {
  for (const host of code.hasMarkup ? [] : homesFor(code, project)) {
    const hosted = hostedIn(host, code, project);
    if (hosted) return { path: host.path, text: hosted, isNew: false };
  }
  const path = project.module ?? newPath(code, project);
  const text = path && renderModule({ ...code, path }, project.files);
  return path && text && project.files.read(path) === undefined ? { path, text, isNew: true } : undefined;
}
