import { posix } from 'node:path';
import { isFreeName } from '../../../engine/naming/fresh.js';
import type { Range } from '../../../syntax/ast.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { moduleSystemOf, passesOnExports } from '../../../syntax/modules/imports.js';
import { topLevel } from '../../../syntax/modules/origins.js';
import { isParseFailure, parseSource } from '../../../syntax/parse.js';
import { pinAgainstLeavingFile } from '../../../syntax/pinned/index.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../../syntax/source.js';
import type { Project } from '../project.js';
import { withExported } from './commonjs-host.js';
import { isPassedOn } from './importers.js';
import { isUtilityName, modulePath } from './location.js';
import { canImport } from './provider.js';
import { renderModule, type SharedModule } from './shared-module.js';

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

/** Whether the module's text means the same at the end of `host`. */
function fitsInto(host: Source, module: Source): boolean {
  const { manager, references } = scopesOf(module);
  const declared = manager.acquire(module.program, true)?.variables ?? [];
  const whole: Range = [0, module.text.length];
  return (
    !module.program.body.some(({ type }) => type === 'ImportDeclaration') &&
    !passesOnExports(host) &&
    declared.every(({ name, defs }) => defs.length === 0 || isFreeName(host, name)) &&
    references.every(({ resolved, identifier }) => resolved ?? !topLevel(host, identifier.name)) &&
    !pinAgainstLeavingFile(module, whole, host.path)
  );
}

/** The modules of utilities that the files use already, and that could export more to them. */
function homesFor({ sources, system }: SharedCode, module: Source, project: Project): Source[] {
  const imported = sources.flatMap((source) =>
    specifiersIn(source).flatMap((specifier) => project.graph.resolve(source.path, specifier) ?? []),
  );
  const isBeside = (path: string): boolean =>
    sources.every((source) => source.path.startsWith(posix.dirname(path).replace(/(^|\/)lib$|^\.$/, '')));
  const utilities = [...new Set(imported)].filter(
    (path) => isUtilityName(posix.basename(path).replace(/\.\w+$/, '')) && isBeside(path),
  );
  return (project.module === undefined ? utilities : [project.module])
    .filter((path) => isTypeScript({ path, text: '' }) === isTypeScript(module))
    .flatMap((path) => project.files.source(path) ?? [])
    .filter(
      (host) =>
        moduleSystemOf(host) === system &&
        sources.every((source) => source !== host && canImport(source, host, project)) &&
        !isPassedOn(host, project),
    );
}

/** The host with the code in it, if the code needs nothing that would have to be added there. */
function hostedIn(host: Source, code: SharedCode, module: Source, project: Project): string | undefined {
  if (code.system === 'esm') {
    const { eol } = styleOf(host);
    return fitsInto(host, module)
      ? host.text.trimEnd() + eol + eol + module.text.replace(/\r?\n/g, eol)
      : undefined;
  }
  const bare = parseSource(module.path, code.code);
  const fits = !isParseFailure(bare) && specifiersIn(module).length === 0 && fitsInto(host, bare);
  return fits ? withExported(host, code, project) : undefined;
}

/** The module that will export the code. Undefined if the code needs what a file keeps to itself. */
export function provide(code: SharedCode, project: Project): Provided | undefined {
  const path = project.module ?? modulePath(code, code.sources, project);
  const text = path && renderModule({ ...code, path }, project.files);
  const module = path && text ? parseSource(path, text) : undefined;
  if (!path || !text || !module) return undefined;
  const hasHeader = /^\/(\/|\*[^*])/.test(text);
  if (!isParseFailure(module) && !code.hasMarkup && !hasHeader) {
    for (const host of homesFor(code, module, project)) {
      const hosted = hostedIn(host, code, module, project);
      if (hosted) return { path: host.path, text: hosted, isNew: false };
    }
  }
  return project.files.read(path) === undefined ? { path, text, isNew: true } : undefined;
}
