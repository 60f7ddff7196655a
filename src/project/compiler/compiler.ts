import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Morph from 'ts-morph';
import type { ts } from 'ts-morph';

export type { ts };
export type Api = typeof ts;

export interface Compiler {
  readonly api: Api;
  /** Where `lib.*.d.ts` are. */
  readonly libraryFolder: string;
  /** Reads a file on disk, or one of the libraries. */
  readFile(path: string): string | undefined;
}

/** TypeScript 7 has no JavaScript API, and the API before 4.5 lacks parts that we use. */
const USABLE_VERSION = /^(4\.[5-9]|[56]\.)/;
const BUNDLED_LIBRARIES = '/node_modules/typescript/lib';

function ownCompiler(folder: string): Compiler | undefined {
  try {
    const load = createRequire(join(folder, 'package.json'));
    const manifest = load.resolve('typescript/package.json');
    const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
    if (!USABLE_VERSION.test(version)) return undefined;
    const api = load('typescript') as Api;
    return { api, libraryFolder: join(manifest, '..', 'lib'), readFile: (path) => api.sys.readFile(path) };
  } catch {
    return undefined;
  }
}

let bundled: Compiler | undefined;

function bundledCompiler(): Compiler {
  const morph = createRequire(import.meta.url)('ts-morph') as typeof Morph;
  const libraries = new morph.Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  const readFile = (path: string): string | undefined =>
    path.startsWith(`${BUNDLED_LIBRARIES}/`) ? libraries.readFile(path) : morph.ts.sys.readFile(path);
  return { api: morph.ts, libraryFolder: BUNDLED_LIBRARIES, readFile };
}

/**
 * The project's own TypeScript where it can be driven, since narrowing differs between versions
 * and its verdict is the one that counts; otherwise the one that ts-morph brings.
 */
export function loadCompiler(folder: string): Compiler {
  return ownCompiler(folder) ?? (bundled ??= bundledCompiler());
}
