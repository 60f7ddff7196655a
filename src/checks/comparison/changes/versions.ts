import { Files } from '../../../../codemods/syntax/modules/files.js';
import { ModuleGraph } from '../../../../codemods/syntax/modules/graph.js';
import type { Source } from '../../../../codemods/syntax/source.js';
import type { FileEdit } from '../../../project/workspace/patch.js';
import type { Side, Sides } from '../sandbox/protocol.js';
import { declarationsOf, type Declaration } from './declarations.js';
import { exportsOf } from './exports.js';

/** Where an import leads, through any re-exports. */
export type Origin =
  | { readonly kind: 'package'; readonly specifier: string; readonly name: string }
  | { readonly kind: 'file'; readonly path: string; readonly name: string };

const MOST_REEXPORTS = 12;

/** A component file of a framework is not one: it runs only after that framework's compiler. */
export function isScript(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/.test(path) && !/\.d\.[cm]?ts$/.test(path);
}

/** The project on one side of a change. */
export class Version {
  readonly files: Files;
  readonly graph: ModuleGraph;
  /** The changed files that it has, and that parse. */
  readonly sources: readonly Source[];

  constructor(
    readonly side: Side,
    private readonly edits: ReadonlyMap<string, FileEdit>,
    private readonly unchanged: Files,
  ) {
    this.files = new Files((path) => (edits.has(path) ? edits.get(path)?.[side] : unchanged.read(path)));
    this.graph = new ModuleGraph(this.files);
    this.sources = [...edits.keys()].flatMap((path) => this.source(path) ?? []);
  }

  isChanged(path: string): boolean {
    return this.edits.has(path);
  }

  source(path: string): Source | undefined {
    if (!isScript(path)) return undefined;
    return (this.isChanged(path) ? this.files : this.unchanged).source(path);
  }

  originOf(from: string, specifier: string, name: string, hops = 0): Origin {
    const path = this.graph.resolve(from, specifier);
    if (path === undefined) return { kind: 'package', specifier: this.graph.identify(from, specifier), name };
    const source = this.source(path);
    if (!source || hops > MOST_REEXPORTS) return { kind: 'file', path, name };
    const { byName, stars } = exportsOf(source);
    const entry = byName.get(name);
    const passed = entry?.kind === 'local' ? this.declared(source, entry.name)?.import : undefined;
    if (entry?.kind === 'forwarded') return this.originOf(path, entry.specifier, entry.name, hops + 1);
    if (passed && passed.imported !== '*')
      return this.originOf(path, passed.specifier, passed.imported, hops + 1);
    const starred = entry ? [] : stars.map((star) => this.originOf(path, star, name, hops + 1));
    const found =
      starred.find((origin) => this.isExported(origin)) ?? starred.find(({ kind }) => kind === 'package');
    return found ?? { kind: 'file', path, name };
  }

  declared(source: Source, word: string): Declaration | undefined {
    return declarationsOf(source).find(({ binds }) => binds.includes(word));
  }

  exported(path: string, name: string): Declaration | undefined {
    const source = this.source(path);
    const exports = source && exportsOf(source).byName;
    const entry = exports?.get(name) ?? (name === 'default' ? exports?.get('') : undefined);
    if (!source || !entry || entry.kind === 'forwarded') return undefined;
    if (entry.kind === 'local') return this.declared(source, entry.name);
    const isAnonymous = (other: Declaration): boolean => other.name === (name || 'module.exports');
    return declarationsOf(source).find((other) => other.nodes.includes(entry.node) || isAnonymous(other));
  }

  /** What a top-level name of a file stands for, through its import if it is one. */
  resolve(source: Source, word: string): Declaration | Origin | undefined {
    const declaration = this.declared(source, word);
    if (!declaration?.import) return declaration;
    const { specifier, imported } = declaration.import;
    const origin = this.originOf(source.path, specifier, imported === '*' ? '' : imported);
    const isInChange = origin.kind === 'file' && this.isChanged(origin.path);
    return (isInChange && this.exported(origin.path, origin.name)) || origin;
  }

  private isExported(origin: Origin): boolean {
    const source = origin.kind === 'file' ? this.source(origin.path) : undefined;
    return source !== undefined && exportsOf(source).byName.has(origin.name);
  }
}

export function versionsOf(
  edits: readonly FileEdit[],
  read: (path: string) => string | undefined,
): Sides<Version> {
  const texts = new Map<string, string | undefined>();
  const unchanged = new Files((path) => (texts.has(path) ? texts : texts.set(path, read(path))).get(path));
  const byPath = new Map(
    edits.filter(({ before, after }) => before !== after).map((edit) => [edit.path, edit]),
  );
  return { before: new Version('before', byPath, unchanged), after: new Version('after', byPath, unchanged) };
}
