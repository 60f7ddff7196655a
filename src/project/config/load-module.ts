import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { types } from 'node:util';
import { compileFunction } from 'node:vm';
import type * as TsMorph from 'ts-morph';
import { UserError } from '../user-error.js';
import { isRecord, readTextFile } from './decode.js';

type Modules = Map<string, { exports: unknown }>;

const TYPESCRIPT = /\.[cm]?ts$/;
/** Node never loads an ES module again, not even one that failed. These are the texts that it saw. */
const firstTexts = new Map<string, string>();

function typeScriptFile(importer: string, specifier: string): string | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const path = resolve(dirname(importer), specifier);
  const candidates = [path.replace(/js$/, 'ts'), `${path}.ts`, `${path}/index.ts`];
  return candidates.find((candidate) => TYPESCRIPT.test(candidate) && existsSync(candidate));
}

/** With the compiler that ts-morph brings: the project's own may be absent, or have no API. */
function compileAndRun(path: string, modules: Modules): unknown {
  const loaded = modules.get(path);
  if (loaded) return loaded.exports;
  const { ts } = createRequire(import.meta.url)('ts-morph') as typeof TsMorph;
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText, diagnostics } = ts.transpileModule(readTextFile(path), {
    compilerOptions,
    reportDiagnostics: true,
  });
  if (diagnostics?.[0])
    throw new SyntaxError(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, ' '));
  const module = { exports: {} };
  modules.set(path, module);
  const require = (specifier: string): unknown => {
    const file = typeScriptFile(path, specifier);
    return file ? compileAndRun(file, modules) : createRequire(path)(specifier);
  };
  const run = compileFunction(outputText, ['module', 'exports', 'require', '__dirname'], { filename: path });
  run(module, module.exports, require, dirname(path));
  return module.exports;
}

function runEdited(path: string): unknown {
  try {
    return compileAndRun(path, new Map());
  } catch (error) {
    if (!String(error).includes('import.meta')) throw error;
    throw new UserError(`${path} has changed, and cannot be loaded a second time.`, 'Restart this program.');
  }
}

/** Runs one of the user's own modules, be it CommonJS, ESM or TypeScript, and gives its exports. */
export function loadModule(path: string): unknown {
  if (TYPESCRIPT.test(path)) return compileAndRun(path, new Map());
  if (firstTexts.has(path) && firstTexts.get(path) !== readTextFile(path)) return runEdited(path);
  const require = createRequire(path);
  Reflect.deleteProperty(require.cache, path);
  try {
    const exported: unknown = require(path);
    if (types.isModuleNamespaceObject(exported)) firstTexts.set(path, readTextFile(path));
    return exported;
  } catch (error) {
    firstTexts.set(path, readTextFile(path));
    // Its syntax is not that of its package's "type", which tools that compile on load let pass.
    if (!/'export'|import statement|in ES module scope|\bmodule is not defined/.test(String(error)))
      throw error;
    return compileAndRun(path, new Map());
  }
}

export function defaultExportOf(exported: unknown): unknown {
  const isModule = types.isModuleNamespaceObject(exported) || (isRecord(exported) && exported.__esModule);
  if (!isModule) return exported;
  if (isRecord(exported) && 'default' in exported) return exported.default;
  throw new Error('it has no default export');
}
