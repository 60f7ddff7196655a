import { posix } from 'node:path';
import { isParseFailure, parseSource } from '../../../syntax/parse.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { applyEdits } from '../../../syntax/edit/edits.js';
import { layOut, objectEntries, quoted } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import type { TypeImport } from '../../../engine/type-oracle.js';
import type { Each } from '../copy.js';
import type { Files } from '../../../syntax/modules/files.js';
import { importsOf, type ImportedName, type ModuleSystem } from '../../../syntax/modules/imports.js';
import { jsxFactoriesOf } from '../../../syntax/modules/jsx-factory.js';
import { exportedName, topLevel } from '../../../syntax/modules/origins.js';
import { rebase, specifierFor } from '../../../syntax/modules/specifier.js';
import { importLines } from '../../../syntax/modules/write-imports.js';
import { frameworkOf } from '../../../syntax/sfc/scripts.js';
import { exportEdits } from './host.js';

export interface SharedModule {
  readonly path: string;
  readonly system: ModuleSystem;
  /** The files that will import it. The code was written for the first. */
  readonly sources: Each<Source>;
  /** Declarations, with no `export` and no indentation. */
  readonly code: string;
  readonly exports: readonly string[];
  readonly isStrict: boolean;
  /** Types that the code names, and that the first file does not import. */
  readonly typeImports: readonly TypeImport[];
}

const PRAGMA = /@(jsx\w*|flow|ts-check)\b/;
const LICENCE = /licen[cs]e|copyright/i;

/** The names that the code uses and does not declare, each with whether it is only used as a type. */
function freeNames(code: Source, origin: Source, files: Files): Map<string, boolean> {
  const names = new Map<string, boolean>();
  for (const { resolved, identifier, isValueReference } of scopesOf(code).references) {
    if (!resolved) names.set(identifier.name, !isValueReference && names.get(identifier.name) !== false);
  }
  for (const name of jsxFactoriesOf(code, origin, files)) names.set(name, false);
  return names;
}

/** Undefined if the code needs something that the first file keeps to itself. */
function importsFor(module: SharedModule, code: Source, files: Files): ImportedName[] | undefined {
  const { path, sources } = module;
  const [origin] = sources;
  const names = freeNames(code, origin, files);
  const moved = [...importsOf(origin).values()].filter(({ local }) => names.has(local));
  const imports: ImportedName[] = moved.map((entry) => ({
    ...entry,
    specifier: rebase(entry.specifier, origin.path, path),
  }));
  for (const [local, typeOnly] of names) {
    if (moved.some((entry) => entry.local === local)) continue;
    const variable = topLevel(origin, local);
    const from = module.typeImports.find(({ name }) => name === local)?.from;
    if (from !== undefined)
      imports.push({ local, imported: local, specifier: rebase(from, origin.path, path), typeOnly });
    if (!variable || variable.defs.length === 0) continue;
    const imported = exportedName(variable);
    if (!typeOnly || !imported || frameworkOf(origin.path)) return undefined;
    imports.push({
      local,
      imported,
      specifier: specifierFor({ ...origin, path }, origin.path, sources, files),
      typeOnly,
    });
  }
  return imports;
}

/** The `@typedef {import('./a').B} B` comments behind the JSDoc types that the code names. */
function typedefsFor({ path, sources: [origin] }: SharedModule, code: Source): string[] {
  const named = new Set(
    code.comments
      .flatMap(({ value }) => value.match(/\{.*\}/g) ?? [])
      .flatMap((type) => type.match(/[\w$]+/g) ?? []),
  );
  const typedefs = origin.comments.flatMap(({ value }) => [
    ...value.matchAll(/@typedef \{import\((['"])(.+?)\1\)([\w$.]*)\} ([\w$]+)/g),
  ]);
  return typedefs.flatMap(([, quote, specifier = '', member, name = '']) => {
    return named.has(name)
      ? [`/** @typedef {import(${quote}${rebase(specifier, origin.path, path)}${quote})${member}} ${name} */`]
      : [];
  });
}

/** The licence that every file starts with, and the pragmas under which the code was written. */
function headerOf({ sources }: SharedModule): string[] {
  const [origin] = sources;
  const start = origin.program.body[0]?.range[0] ?? 0;
  const comments = origin.comments
    .filter(({ range }) => range[1] <= start)
    .map((comment) => textOf(origin, comment));
  const isCommon = (comment: string): boolean => sources.every(({ text }) => text.includes(comment));
  return comments.filter((comment) => PRAGMA.test(comment) || (LICENCE.test(comment) && isCommon(comment)));
}

function withExports({ system, exports, sources }: SharedModule, code: Source): string {
  const style = styleOf(sources[0]);
  if (system === 'commonjs') {
    const list = {
      open: 'module.exports = {',
      items: objectEntries(style, exports),
      close: `}${style.semi}`,
    };
    return code.text + style.eol + style.eol + layOut(style, '', list);
  }
  return applyEdits(code.text, exportEdits(code, exports));
}

/** What a module that is there already must have, to take the code. */
export interface Needs {
  /** Without its `export` keywords. */
  readonly code: Source;
  readonly imports: readonly ImportedName[];
  readonly comments: readonly string[];
}

export function needsOf(module: SharedModule, files: Files): Needs | undefined {
  const code = parseSource(`shared${posix.extname(module.path)}`, module.code);
  if (isParseFailure(code)) return undefined;
  const imports = importsFor(module, code, files);
  return imports && { code, imports, comments: [...headerOf(module), ...typedefsFor(module, code)] };
}

/** The text of a new module. It only declares things, so it makes no difference when it is loaded. */
export function renderModule(module: SharedModule, files: Files): string | undefined {
  const needs = needsOf(module, files);
  if (!needs) return undefined;
  const { code, imports } = needs;
  const style = styleOf(module.sources[0]);
  const paragraphs = [
    headerOf(module),
    module.system === 'commonjs' && module.isStrict ? [quoted(style, 'use strict') + style.semi] : [],
    importLines(style, module.system, imports),
    typedefsFor(module, code),
    [withExports(module, code)],
  ];
  const filled = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join(style.eol));
  return filled.join(style.eol + style.eol) + style.eol;
}
