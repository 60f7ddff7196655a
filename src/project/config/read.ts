import { basename, extname } from 'node:path';
import { cosmiconfigSync, defaultLoadersSync, type PublicExplorerSync } from 'cosmiconfig';
import { UserError } from '../user-error.js';
import { isRecord, parseJson, readTextFile } from './decode.js';
import { defaultExportOf, loadModule } from './load-module.js';
import { MANIFEST } from './locate.js';
import type { Settings } from './settings.js';
import { parseSettings } from './validate.js';
import { overlaySettings } from './overlay.js';

const MAX_BYTES = 1024 * 1024;
const LEADING_COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;
/** A key, another string, a comment or a brace. */
const JSON_TOKENS = /("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\/|[{}]/g;

type Loader = (path: string) => unknown;

// Each loader reads the bytes again: cosmiconfig hands over UTF-8, whatever the file's encoding.
function textOf(path: string): string {
  return readTextFile(path, path, MAX_BYTES);
}

/** JSON would silently keep only the last of the two. */
function refuseRepeatedKeys(text: string, path: string): void {
  const objects: Set<string>[] = [];
  for (const { 0: token, 1: key, index } of text.matchAll(JSON_TOKENS)) {
    if (token === '{') objects.push(new Set());
    if (token === '}') objects.pop();
    if (key === undefined) continue;
    if (objects.at(-1)?.has(key)) {
      const line = text.slice(0, index).split('\n').length;
      throw new UserError(
        `${path} gives ${key} a second time at line ${line}.`,
        'Merge the two, or remove one.',
      );
    }
    objects.at(-1)?.add(key);
  }
}

function loadJson(path: string): unknown {
  const text = textOf(path);
  if (text.replace(LEADING_COMMENTS, '') === '') return {};
  const content = parseJson(text, path);
  if (basename(path) !== MANIFEST) refuseRepeatedKeys(text, path);
  return content;
}

function loadYaml(path: string): unknown {
  return defaultLoadersSync['.yaml'](path, textOf(path));
}

/** As YAML, a `//` comment in JSON would be read as part of a key. */
function loadEither(path: string): unknown {
  const text = textOf(path);
  return /^\s*(\/[/*]|\{\s*["/])/.test(text) ? loadJson(path) : loadYaml(path);
}

function loadScript(path: string): unknown {
  const settings = defaultExportOf(loadModule(path));
  // It has no keys, and so would pass for the defaults.
  if (settings instanceof Promise) throw new Error('it exports a promise, and not the settings themselves');
  return settings;
}

const LOADERS: Record<string, Loader> = {
  '.json': loadJson,
  '.jsonc': loadJson,
  '.yaml': loadYaml,
  '.yml': loadYaml,
  '.js': loadScript,
  '.cjs': loadScript,
  '.mjs': loadScript,
  '.ts': loadScript,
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

/** `name` is what an error calls the file. Limits that it leaves out come from the last argument. */
export function readSettings(path: string, name: string, { thresholds }: Settings): Settings {
  readTextFile(path, name, MAX_BYTES);
  let content: unknown;
  try {
    content = contentOf(path);
  } catch (error) {
    const message = (error instanceof Error ? error.message : String(error)).replaceAll(path, name);
    if (error instanceof UserError) throw new UserError(message, error.nextStep);
    throw new UserError(
      `Cannot load ${name}: ${message.replace(/^YAML Error in .*\n/, '')}`,
      'Correct the file.',
    );
  }
  return parseSettings(overlaySettings({ thresholds }, content ?? {}), name);
}
