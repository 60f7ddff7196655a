import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { findUp } from '../tools/project-tools.js';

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
    const inside = (folder: string): string => join(folder, 'node_modules', name);
    const top = findUp(dirname(file), (folder) => existsSync(inside(folder)));
    return top === undefined ? [] : [inside(top)];
  });
}

export function* scriptsOf(folder: string): Generator<string> {
  const options = { cwd: folder, absolute: true, ignore: ['**/node_modules/**', '**/*.min.js'] };
  for (const file of globSync('**/*.{js,cjs,mjs}', options)) yield readFileSync(file, 'utf8');
}
