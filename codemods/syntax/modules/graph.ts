import { posix } from 'node:path';
import { isFunction, type Node } from '../ast.js';
import type { Source } from '../source.js';
import { walk } from '../walk.js';
import type { Files } from './files.js';
import { requiredSpecifier } from './imports.js';
import { frameworkOf } from '../sfc/scripts.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts'];

/** An export map points at what is built, but the imports to follow are in its source. */
const BUILT = /(^|\/)(dist|build|lib|out)\//;
/** No package has such a name, so it is an alias in the settings of some bundler. */
const ALIAS = /^(?:[@~]{1,2}\/|[#$~]\/?|\/|(?=src\/))/;

/** Where an alias is likely to point: into a folder above the file, or the `src` of one. */
function likelyTargets(from: string, specifier: string): string[] {
  if (!ALIAS.test(specifier)) return [];
  const [folders, rest] = [from.split('/').slice(0, -1), specifier.replace(ALIAS, '')];
  const above = [[], ...folders.map((_, index) => folders.slice(0, index + 1))];
  return above.flatMap((folder) => [posix.join(...folder, 'src', rest), posix.join(...folder, rest)]);
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** `./rules/` and `..` mean a folder's index, even where there is a `rules.js` beside the folder. */
export function namesFolder(specifier: string): boolean {
  return /(^|\/)\.{0,2}$/.test(specifier);
}

/** The module that a node loads when the program runs. */
function loadedBy(node: Node): string | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.importKind === 'type' ? undefined : node.source.value;
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      return node.exportKind === 'type' ? undefined : node.source?.value;
    case 'TSExternalModuleReference':
      return node.expression.value;
    default:
      return requiredSpecifier(node);
  }
}

/** Which of the project's files load which. Only the files that a question reaches are read. */
export class ModuleGraph {
  private readonly edges = new Map<string, string[]>();

  constructor(readonly files: Files) {}

  /** The project file that a specifier names, planned ones too; undefined for a package. */
  resolve(from: string, specifier: string): string | undefined {
    if (isRelative(specifier)) {
      const base = posix.join(posix.dirname(from), specifier, namesFolder(specifier) ? 'index' : '');
      return this.fileAt([base]) ?? this.files.resolve?.(from, specifier);
    }
    const path = this.files.resolve?.(from, specifier);
    if (path === undefined) return this.fileAt(likelyTargets(from, specifier));
    return this.fileAt([path.replace(BUILT, '$1src/')]) ?? path;
  }

  private fileAt(bases: readonly string[]): string | undefined {
    return bases
      .flatMap((base) => [
        ...(/\.\w+$/.test(base)
          ? [base, base.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'), base.replace(/\.js$/, '.tsx')]
          : []),
        ...EXTENSIONS.map((extension) => base + extension),
        ...EXTENSIONS.map((extension) => posix.join(base, `index${extension}`)),
      ])
      .find((path) => !path.startsWith('../') && this.files.read(path) !== undefined);
  }

  /** The same for every way of naming one module. */
  identify(from: string, specifier: string): string {
    const written = isRelative(specifier) ? `./${posix.join(posix.dirname(from), specifier)}` : specifier;
    const path = this.resolve(from, specifier);
    return path === undefined ? written.replace(/^node:/, '') : `./${path}`;
  }

  private dependencies(path: string): string[] {
    let found = this.edges.get(path);
    if (!found) {
      const source =
        EXTENSIONS.includes(posix.extname(path)) || frameworkOf(path) ? this.files.source(path) : undefined;
      found = source ? specifiersIn(source).flatMap((specifier) => this.resolve(path, specifier) ?? []) : [];
      this.edges.set(path, found);
    }
    return found;
  }

  /** The file and all that it loads, directly or not. */
  closure(start: string): ReadonlySet<string> {
    const seen = new Set([start]);
    for (const path of seen) for (const next of this.dependencies(path)) seen.add(next);
    return seen;
  }

  /** Whether loading this specifier can lead to loading one of `targets`. */
  leadsTo(from: string, specifier: string, targets: readonly string[]): boolean {
    const path = this.resolve(from, specifier);
    const closure = path === undefined ? undefined : this.closure(path);
    return targets.some((target) => closure?.has(target));
  }
}

/** What a file, or a statement of it, loads at once. A `require` inside a function waits for its call. */
export function specifiersIn(source: Source, root: Node = source.program): string[] {
  const found: string[] = [];
  walk(root, (node) => {
    const specifier = loadedBy(node);
    if (specifier !== undefined) found.push(specifier);
    return !isFunction(node);
  });
  return found;
}
