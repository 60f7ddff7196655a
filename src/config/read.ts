import { createRequire } from 'node:module';
import { basename, extname } from 'node:path';
import { types } from 'node:util';
import { compileFunction } from 'node:vm';
import { cosmiconfigSync, defaultLoadersSync, type PublicExplorerSync } from 'cosmiconfig';
import type * as TsMorph from 'ts-morph';
import { UserError } from '../user-error.js';
import { isRecord, parseJson, readTextFile } from './decode.js';
import { MANIFEST } from './locate.js';
import type { Settings } from './settings.js';
import { parseSettings } from './validate.js';

const MAX_BYTES = 1024 * 1024;
const LEADING_COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;

type Loader = (path: string) => unknown;

// Each loader reads the bytes again: cosmiconfig hands over UTF-8, whatever the file's encoding.
function textOf(path: string): string {
  return readTextFile(path, path, MAX_BYTES);
}

function loadJson(path: string): unknown {
  const text = textOf(path);
  return text.replace(LEADING_COMMENTS, '') === '' ? {} : parseJson(text, path);
}

function loadYaml(path: string): unknown {
  return defaultLoadersSync['.yaml'](path, textOf(path));
}

/** As YAML, a `//` comment in JSON would be read as part of a key. */
function loadEither(path: string): unknown {
  const text = textOf(path);
  return /^\s*(\/[/*]|\{\s*["/])/.test(text) ? loadJson(path) : loadYaml(path);
}

function defaultOf(exported: unknown): unknown {
  const isModule = types.isModuleNamespaceObject(exported) || (isRecord(exported) && exported.__esModule);
  if (!isModule) return exported;
  if (isRecord(exported) && 'default' in exported) return exported.default;
  throw new Error('it has no default export');
}

function loadScript(path: string): unknown {
  const require = createRequire(path);
  Reflect.deleteProperty(require.cache, path);
  return defaultOf(require(path));
}

/** Cosmiconfig's own loader uses the project's TypeScript, which may be absent or have no API. */
function loadTypeScript(path: string): unknown {
  const { ts } = createRequire(import.meta.url)('ts-morph') as typeof TsMorph;
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText } = ts.transpileModule(textOf(path), { compilerOptions });
  const module = { exports: {} };
  const run = compileFunction(outputText, ['module', 'exports', 'require'], { filename: path });
  run(module, module.exports, createRequire(path));
  return defaultOf(module.exports);
}

const LOADERS: Record<string, Loader> = {
  '.json': loadJson,
  '.jsonc': loadJson,
  '.yaml': loadYaml,
  '.yml': loadYaml,
  '.js': loadScript,
  '.cjs': loadScript,
  '.mjs': loadScript,
  '.ts': loadTypeScript,
  noExt: loadEither,
  default: loadEither,
};

/** Cosmiconfig will not start in a folder whose package.json is not strict JSON. */
function tryExplorer(): PublicExplorerSync | undefined {
  try {
    return cosmiconfigSync('refactor', { loaders: LOADERS, cache: false });
  } catch {
    return undefined;
  }
}

function contentOf(path: string): unknown {
  const explorer = tryExplorer();
  if (explorer) return explorer.load(path)?.config;
  const content = (LOADERS[extname(path)] ?? loadEither)(path);
  return basename(path) === MANIFEST && isRecord(content) ? content.refactor : content;
}

/** `name` is what an error calls the file. */
export function readSettings(path: string, name: string): Settings {
  readTextFile(path, name, MAX_BYTES);
  let content: unknown;
  try {
    content = contentOf(path);
  } catch (error) {
    const message = (error instanceof Error ? error.message : String(error)).replaceAll(path, name);
    if (error instanceof UserError) throw new UserError(message, error.nextStep);
    throw new UserError(`Cannot load ${name}: ${message}`, 'Correct the file.');
  }
  return parseSettings(content, name);
}
