import { posix } from 'node:path';
import { isTypeScript, type Source } from '../source.js';
import { asRecord, type Files } from './files.js';
import { isRelative, ModuleGraph, namesFolder, specifiersIn } from './graph.js';
import { moduleSystemOf, requiredSpecifier } from './imports.js';
import { walk } from '../walk.js';

/** "./a", "./a.js" whatever the source is written in, or "./a.ts". */
type Ending = 'none' | 'emitted' | 'source';

export function relativeSpecifier(from: string, to: string): string {
  const path = posix.relative(posix.dirname(from), to);
  return isRelative(path) ? path : `./${path}`;
}

/** A specifier that is written in `from`, as it must be written in `to`. */
export function rebase(specifier: string, from: string, to: string): string {
  if (!isRelative(specifier)) return specifier;
  const rebased = relativeSpecifier(to, posix.join(posix.dirname(from), specifier));
  return namesFolder(specifier) && !namesFolder(rebased) ? `${rebased}/` : rebased;
}

/** `@/lib/auth` names a file of the project, and needs an ending just when a relative path does. */
function isAliased(specifier: string): boolean {
  return /^[@~]\//.test(specifier);
}

function endingsIn(source: Source, isCounted: (specifier: string) => boolean): Ending[] {
  const endings: Ending[] = [];
  walk(source.program, (node) => {
    const imported = 'source' in node && node.source?.type === 'Literal' ? node.source.value : undefined;
    // `require` guesses an ending where `import` does not.
    const written = moduleSystemOf(source) === 'commonjs' ? requiredSpecifier(node) : imported;
    if (typeof written !== 'string' || !isCounted(written)) return;
    if (/\.[cm]?tsx?$/.test(written)) endings.push('source');
    else if (/\.jsx?$/.test(written)) endings.push('emitted');
    else if (!/\.(\w?js|json|node|s?css|less|svg|png|vue|svelte|wasm)(\?.*)?$/.test(written))
      endings.push('none');
  });
  return endings;
}

function usualEnding(source: Source, files: Files): Ending {
  if (moduleSystemOf(source) === 'commonjs') return 'none';
  if (!isTypeScript(source)) return 'emitted';
  const options = asRecord(files.nearest(source.path, 'tsconfig.json')?.json.compilerOptions);
  if (options.rewriteRelativeImportExtensions === true) return 'source';
  // Only a bundler reads such files, and webpack does not take `./a.js` for `a.ts` unless told to.
  if (options.noEmit === true && /^bundler$/i.test(String(options.moduleResolution))) return 'none';
  const isModulePackage = files.nearest(source.path, 'package.json')?.json.type === 'module';
  return isModulePackage ? 'emitted' : 'none';
}

/**
 * `@/lib/b.ts` in a file that never writes `../`, and imports from `@/lib` already. An alias may be set up
 * folder by folder, so no other is trusted.
 */
function aliasedPath(importer: Source, target: string, files: Files): string | undefined {
  const written = specifiersIn(importer);
  if (written.some((specifier) => specifier.startsWith('..'))) return undefined;
  const graph = new ModuleGraph(files);
  for (const specifier of written.filter(isAliased)) {
    const [sign, folder, ...rest] = specifier.split('/');
    const path = rest.length > 0 ? `/${graph.resolve(importer.path, specifier) ?? ''}` : '';
    const start = path.lastIndexOf(`/${[folder, ...rest].join('/').replace(/\.\w+$/, '')}`);
    const root = path.slice(1, start + 1);
    if (start !== -1 && target.startsWith(`${root}${folder}/`)) return `${sign}/${target.slice(root.length)}`;
  }
  return undefined;
}

/** How `importer` would name the file `target`, going by its own imports, or else by those of its `peers`. */
export function specifierFor(
  importer: Source,
  target: string,
  peers: readonly Source[],
  files: Files,
): string {
  const habits =
    [isRelative, isAliased]
      .flatMap((isCounted) => [importer, ...peers].map((source) => endingsIn(source, isCounted)))
      .find((endings) => endings.length > 0) ?? [];
  const count = (ending: Ending): number => habits.filter((habit) => habit === ending).length;
  const ending = habits.toSorted((a, b) => count(b) - count(a))[0] ?? usualEnding(importer, files);
  const relative = relativeSpecifier(importer.path, target);
  const path = (relative.startsWith('..') ? aliasedPath(importer, target, files) : undefined) ?? relative;
  if (ending === 'source') return path;
  // No resolver guesses .mjs or .cjs.
  if (ending === 'none' && /\.[jt]sx?$/.test(path)) return path.replace(/\.\w+$/, '');
  return path.replace(/\.([cm]?)tsx?$/, '.$1js');
}
