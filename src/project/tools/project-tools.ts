import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The copy of a package that code in `folder` would get, or undefined when it has none. */
export async function importFrom<Module>(folder: string, name: string): Promise<Module | undefined> {
  let entry: string;
  try {
    entry = createRequire(join(folder, 'package.json')).resolve(name);
  } catch {
    return undefined;
  }
  const loaded = (await import(pathToFileURL(entry).href)) as Module & { default?: Module };
  return loaded.default ?? loaded;
}

/** The nearest folder, from `folder` up to the top of the repository, that passes `test`. */
export function findUp(folder: string, test: (folder: string) => boolean): string | undefined {
  if (test(folder)) return folder;
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? undefined : findUp(dirname(folder), test);
}
