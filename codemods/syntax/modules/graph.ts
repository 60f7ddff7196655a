import { posix } from 'node:path';
import { isFunction, type Node } from '../ast.js';
import type { Source } from '../source.js';
import { walk } from '../walk.js';
import { asRecord, type Files } from './files.js';
import { requiredSpecifier } from './imports.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts'];

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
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

  constructor(private readonly files: Files) {}

  /** The project file that a specifier names; undefined for a package. */
  resolve(from: string, specifier: string): string | undefined {
    const bases = isRelative(specifier)
      ? [posix.join(posix.dirname(from), specifier)]
      : this.aliased(from, specifier);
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

  private aliased(from: string, specifier: string): string[] {
    const config = this.files.nearest(from, 'tsconfig.json') ?? this.files.nearest(from, 'jsconfig.json');
    if (!config) return [];
    const { baseUrl, paths } = asRecord(config.json.compilerOptions);
    const targets = Object.entries(asRecord(paths)).flatMap(([pattern, values]) => {
      const [prefix = '', suffix] = pattern.split('*');
      const matches = suffix === undefined ? specifier === prefix : specifier.startsWith(prefix);
      const rest = specifier.slice(prefix.length);
      return matches && Array.isArray(values)
        ? values.map((value) => String(value).replace('*', () => rest))
        : [];
    });
    const base = typeof baseUrl === 'string' ? baseUrl : undefined;
    if (base !== undefined) targets.push(specifier);
    return targets.map((target) => posix.join(config.folder, base ?? '.', target));
  }

  private dependencies(path: string): string[] {
    let found = this.edges.get(path);
    if (!found) {
      const source = EXTENSIONS.includes(posix.extname(path)) ? this.files.source(path) : undefined;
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
