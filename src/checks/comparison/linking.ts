import { posix } from 'node:path';
import { isFunction, type FunctionNode, type Node } from '../../../codemods/syntax/ast.js';
import { lastName } from '../../../codemods/syntax/function-name.js';
import type { Source } from '../../../codemods/syntax/source.js';
import {
  declarationsOf,
  isState,
  mentionsOf,
  walkCode,
  withoutCasts,
  type Declaration,
} from './changes/declarations.js';
import { exportsOf } from './changes/exports.js';
import type { Subject } from './changes/pairing.js';
import type { Origin, Version } from './changes/versions.js';
import type { ImportSite, Link, ModuleLink, ShapeId, Side, Sides, StandIn } from './sandbox/protocol.js';
import { REAL_GLOBALS } from './sandbox/real-globals.js';

/** Packages that only compute. Their calls may be moved, merged or repeated. */
const PURE_PACKAGES =
  /^(lodash(-es)?|ramda|date-fns|dayjs|chalk|picocolors|kleur|clsx|classnames|tailwind-merge|class-variance-authority|semver|zod|fast-deep-equal)($|[./])/;
/** Those that the sandbox has, or simulates. */
const PROVIDED =
  /^(path|assert|querystring|events|buffer|url|util|react|preact|timers|process|console)($|\/)/;
const HARMLESS_GLOBALS = new Set(['structuredClone', 'arguments', 'module', 'exports', 'require']);

function contains(roots: readonly Node[], test: (node: Node) => boolean): boolean {
  let found = false;
  for (const root of roots) walkCode(root, (node) => !(found ||= test(node)));
  return found;
}

/** One that gives nothing back is called for an effect, and an async one for something slow. */
function isCalledForEffect(fn: FunctionNode): boolean {
  const answers = (node: Node): boolean =>
    (node.type === 'ReturnStatement' && node.argument !== null) || node.type === 'ThrowStatement';
  const isSilent = fn.body.type === 'BlockStatement' && !fn.generator && !contains([fn.body], answers);
  return fn.async || isSilent;
}

function isService({ kind, fn, nodes: [node] }: Declaration): boolean {
  if (fn) return kind === 'function' && isCalledForEffect(fn);
  const given = node?.type === 'VariableDeclarator' ? node.init : node;
  const value = given && withoutCasts(given);
  if (value?.type === 'NewExpression') return !REAL_GLOBALS.has(lastName(value.callee) ?? '');
  if (value?.type !== 'ObjectExpression') return false;
  const methods = value.properties.flatMap((part) =>
    part.type === 'Property' && isFunction(part.value) ? [part.value] : [],
  );
  return methods.some(isCalledForEffect) || contains(methods, ({ type }) => type === 'ThisExpression');
}

function keyOf(origin: Origin): string {
  return origin.kind === 'file' ? `${origin.path}#${origin.name}` : origin.specifier;
}

/** Decides which imports run for real, and which get a stand-in. Both versions get the same. */
export class Linker {
  private readonly purity = new Map<Declaration, boolean>();
  private readonly names = new Map<string, string>();
  private readonly standIns = new Map<string, StandIn>();
  /** What only one version uses. The other has code in its place, so a stand-in for it would look like a difference. */
  private readonly oneSided = new Map<string, Side>();

  constructor(
    private readonly versions: Sides<Version>,
    subjects: readonly Subject[],
    private readonly shapeOf: (site: ImportSite, name: string, isOfProject: boolean) => ShapeId,
  ) {
    const everywhere = new Set(
      versions.after.sources.flatMap(declarationsOf).flatMap((each) => this.importsUsedBy(each, 'after')),
    );
    for (const subject of subjects) {
      const used = (side: Side): string[] =>
        [subject[side], ...subject.helpers[side]].flatMap((each) => this.importsUsedBy(each, side));
      const before = used('before');
      for (const key of used('after')) if (!before.includes(key)) this.oneSided.set(key, 'after');
      for (const key of before) if (!everywhere.has(key)) this.oneSided.set(key, 'before');
    }
    const known = new Set(
      versions.before.sources.flatMap(declarationsOf).flatMap((each) => this.importsUsedBy(each, 'before')),
    );
    for (const key of known)
      if (!key.includes('#') && this.oneSided.get(key) === 'after' && !PURE_PACKAGES.test(key))
        this.oneSided.delete(key);
  }

  require({ side, from, specifier }: ImportSite): ModuleLink {
    const version = this.versions[side];
    const path = version.graph.resolve(from, specifier);
    if (path === undefined) return { kind: 'by-name', package: version.graph.identify(from, specifier) };
    if (path.endsWith('.json')) return { kind: 'json', text: version.files.read(path) ?? 'null' };
    const source = version.source(path);
    const isCommonJs = source !== undefined && source.program.sourceType !== 'module';
    const isWhole = isCommonJs && (version.isChanged(path) || exportsOf(source).byName.has(''));
    return isWhole && this.runs(version, { kind: 'file', path, name: '' })
      ? { kind: 'real', path }
      : { kind: 'by-name' };
  }

  import(site: ImportSite, name: string): Link {
    const version = this.versions[site.side];
    const origin = version.originOf(site.from, site.specifier, name);
    if (origin.kind === 'file' && this.runs(version, origin)) return { ...origin, kind: 'real' };
    const label = this.labelOf(origin);
    const standIn = this.standIns.get(label) ?? {
      kind: 'stand-in',
      name: label,
      shape: this.shapeOf(site, name, origin.kind === 'file'),
      ...this.traitsOf(version, origin),
    };
    this.standIns.set(label, standIn);
    return standIn;
  }

  /** Whether it only computes: it keeps no state, and reaches nothing outside. */
  isPure(version: Version, declaration: Declaration): boolean {
    const known = this.purity.get(declaration);
    if (known !== undefined) return known;
    this.purity.set(declaration, true);
    const { source, name } = declaration;
    const parts = declarationsOf(source).filter((other) => other === declaration || other.owner === name);
    const isPure =
      !parts.some(({ fn }) => fn?.async) &&
      parts.every((part) =>
        [...mentionsOf(part).keys()].every((word) => this.isPureWord(version, part, word)),
      );
    this.purity.set(declaration, isPure);
    return isPure;
  }

  private isPureWord(version: Version, user: Declaration, word: string): boolean {
    if (word.startsWith('.')) return true;
    const local = version.declared(user.source, word);
    if (!local) return REAL_GLOBALS.has(word) ? word !== 'globalThis' : HARMLESS_GLOBALS.has(word);
    if (!local.import) return !isState(local) && this.isPure(version, local);
    return this.originsOf(version, user, word).every((origin) => {
      if (origin.kind === 'package')
        return PROVIDED.test(origin.specifier) || PURE_PACKAGES.test(origin.specifier);
      const other = version.exported(origin.path, origin.name);
      return other ? this.isPure(version, other) : origin.path.endsWith('.json');
    });
  }

  private runs(version: Version, origin: Origin & { kind: 'file' }): boolean {
    if (!version.source(origin.path)) return false;
    const isChanged = Object.values(this.versions).some((each) => each.isChanged(origin.path));
    if (isChanged || this.oneSided.has(keyOf(origin))) return true;
    const declaration = version.exported(origin.path, origin.name);
    if (!declaration) return false;
    if (declaration.kind === 'class' || isConstructor(declaration)) return true;
    const isComponent =
      /^[A-Z].*[a-z]/.test(declaration.name) &&
      contains(declaration.nodes, ({ type }) => type === 'JSXElement');
    return !isComponent && !isService(declaration) && this.isPure(version, declaration);
  }

  /** What a declaration takes from the import with this name: the members that it reads, of a whole module. */
  private originsOf(version: Version, user: Declaration, word: string): Origin[] {
    const entry = version.declared(user.source, word)?.import;
    if (!entry) return [];
    const memberAt = ({ parent }: Node): string =>
      (parent?.type === 'MemberExpression' && !parent.computed && lastName(parent.property)) || '';
    const names =
      entry.imported === '*' ? (mentionsOf(user).get(word) ?? []).map(memberAt) : [entry.imported];
    return [...new Set(names)].map((name) => version.originOf(user.source.path, entry.specifier, name));
  }

  private importsUsedBy(user: Declaration, side: Side): string[] {
    return [...mentionsOf(user).keys()]
      .flatMap((word) => this.originsOf(this.versions[side], user, word))
      .map(keyOf);
  }

  private labelOf(origin: Origin): string {
    const isWhole = origin.name === '' || origin.name === 'default';
    if (origin.kind === 'package')
      return `${origin.specifier.replace(/^\.\//, '').replaceAll('/', '.')}${isWhole ? '' : `.${origin.name}`}`;
    const short = isWhole ? posix.parse(origin.path).name : origin.name;
    const owner = this.names.get(short) ?? keyOf(origin);
    this.names.set(short, owner);
    return owner === keyOf(origin) ? short : keyOf(origin);
  }

  private traitsOf(version: Version, origin: Origin): Pick<StandIn, 'isPure' | 'neverThrows' | 'doubt'> {
    if (origin.kind === 'file') return { neverThrows: cannotThrow(version.source(origin.path)) };
    const side = this.oneSided.get(origin.specifier);
    const isPure = PURE_PACKAGES.test(origin.specifier);
    const doubt = `only the ${side === 'before' ? 'old' : 'new'} version uses ${origin.specifier}, which is not run`;
    return { ...(isPure && { isPure }), ...((side === 'after' || (side && isPure)) && { doubt }) };
  }
}

function isConstructor({ source, name }: Declaration): boolean {
  return declarationsOf(source).some(({ owner }) => owner === name);
}

function cannotThrow(source: Source | undefined): boolean {
  const isRisky = (node: Node): boolean =>
    node.type === 'ThrowStatement' ||
    (node.type === 'ImportDeclaration' && node.importKind !== 'type') ||
    (node.type === 'CallExpression' && ['require', 'parse'].includes(lastName(node.callee) ?? ''));
  return source !== undefined && !contains([source.program], isRisky);
}
