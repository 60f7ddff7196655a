import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

// Read as text, since it is asked of every file in the project. A false match only costs a name.

const BASE_CLASS = /\bclass\b[^{}]*?\bextends\s+([\w$]+)/g;
const PACKAGE_IMPORT =
  /\b(?:import|const|let|var)\b([^;'"]{1,2000}?)(?:\bfrom\s*|=\s*require\()['"]((?:@[\w.-]+\/)?\w[\w.-]*)/g;

/** The folders of the installed packages whose classes the file extends. */
export function basePackagesOf(file: string, text: string): string[] {
  const bases = new Set([...text.matchAll(BASE_CLASS)].map(([, name]) => name));
  if (bases.size === 0) return [];
  return [...text.matchAll(PACKAGE_IMPORT)].flatMap(([, bound = '', name = '']) => {
    if (!bound.split(/[^\w$]+/).some((word) => bases.has(word))) return [];
    const places = createRequire(file).resolve.paths(name) ?? [];
    return places.map((place) => join(place, name)).find(existsSync) ?? [];
  });
}

export function* scriptsOf(folder: string): Generator<string> {
  const options = { cwd: folder, absolute: true, ignore: ['**/node_modules/**', '**/*.min.js'] };
  for (const file of globSync('**/*.{js,cjs,mjs}', options)) yield readFileSync(file, 'utf8');
}
