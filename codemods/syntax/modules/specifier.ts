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

/** `@/` for `src/`, as an import of `@/lib/log` shows. An alias may be set up folder by folder, so it is trusted only for `lib`. */
interface Alias {
  readonly prefix: string;
  readonly root: string;
  readonly folder: string;
}

/** A package's `exports` name files one by one, so only an alias of the importer's own `tsconfig.json` may look like a package. */
function prefixesOf(importer: Source, files: Files): string[] {
  const options = asRecord(files.nearest(importer.path, 'tsconfig.json')?.json.compilerOptions);
  const patterns = Object.keys(asRecord(options.paths)).filter((pattern) => pattern.endsWith('/*'));
  return ['@/', '~/', ...patterns.map((pattern) => pattern.slice(0, -1))];
}

function aliasesIn(importer: Source, prefixes: readonly string[], files: Files): Alias[] {
  const graph = new ModuleGraph(files);
  return specifiersIn(importer).flatMap((specifier) => {
    const prefix = prefixes.find((each) => specifier.startsWith(each));
    const [folder = '', ...rest] = specifier.slice(prefix?.length).split('/');
    const path = prefix && rest.length > 0 ? `/${graph.resolve(importer.path, specifier) ?? ''}` : '';
    const start = path.lastIndexOf(`/${[folder, ...rest].join('/').replace(/\.\w+$/, '')}`);
    return prefix && start !== -1 ? [{ prefix, root: path.slice(1, start + 1), folder }] : [];
  });
}

/** `@/lib/b.ts` in a file that never writes `../`, and imports from `@/lib` already. For a neighbour it must never write `./` either. */
function aliasedPath(
  importer: Source,
  target: string,
  prefixes: readonly string[],
  files: Files,
): string | undefined {
  const isAbove = (specifier: string): boolean => specifier.startsWith('..');
  const isAlike = isAbove(relativeSpecifier(importer.path, target)) ? isAbove : isRelative;
  if (specifiersIn(importer).some(isAlike)) return undefined;
  const alias = aliasesIn(importer, prefixes, files).find(({ root, folder }) =>
    target.startsWith(`${root}${folder}/`),
  );
  return alias && alias.prefix + target.slice(alias.root.length);
}

/** How `importer` would name the file `target`, going by its own imports, or else by those of its `peers`. */
export function specifierFor(
  importer: Source,
  target: string,
  peers: readonly Source[],
  files: Files,
): string {
  const prefixes = prefixesOf(importer, files);
  // An aliased path needs an ending just when a relative one does.
  const isAliased = (specifier: string): boolean => prefixes.some((prefix) => specifier.startsWith(prefix));
  const habits =
    [isRelative, isAliased]
      .flatMap((isCounted) => [importer, ...peers].map((source) => endingsIn(source, isCounted)))
      .find((endings) => endings.length > 0) ?? [];
  const count = (ending: Ending): number => habits.filter((habit) => habit === ending).length;
  const ending = habits.toSorted((a, b) => count(b) - count(a))[0] ?? usualEnding(importer, files);
  const path = aliasedPath(importer, target, prefixes, files) ?? relativeSpecifier(importer.path, target);
  if (ending === 'source') return path;
  // No resolver guesses .mjs or .cjs.
  if (ending === 'none' && /\.[jt]sx?$/.test(path)) return path.replace(/\.\w+$/, '');
  return path.replace(/\.([cm]?)tsx?$/, '.$1js');
}
