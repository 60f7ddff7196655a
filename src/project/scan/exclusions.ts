import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isOutputFolder } from '../workspace/artifacts.js';
import { pathWithin } from '../workspace/paths.js';
import { folderOf, isUnder, nameOf, perFolder } from './paths.js';
import { patternList } from './patterns.js';
import { readSourceFile } from './read.js';
import { leftOut, type Noise, type Skipped } from './skipped.js';
import { isPackageFolder, packageFinder } from './workspaces.js';

type NameRules = readonly (readonly [RegExp, Noise])[];

const FOLDERS_ANYWHERE: NameRules = [
  [/^(node_modules|bower_components|jspm_packages|\.yarn|\.pnpm-store)$/, 'dependency'],
  [/^\.artifacts$/, 'own-output'],
  [/^(tests?|__(tests?|mocks|fixtures|snapshots|testfixtures)__)$/, 'test'],
  [/^(dist|\.(next|nuxt|output|svelte-kit|astro|angular|docusaurus|turbo|vercel|cache))$/, 'build-output'],
  [/^(generated|__generated__)$/, 'generated'],
  [/^vendored$/, 'vendored'],
];

/** Deeper in a package, as in `src/build`, these names hold real source. */
const FOLDERS_OF_A_PACKAGE: NameRules = [
  [/^(build|out|coverage|storybook-static)$/, 'build-output'],
  [/^refactored$/, 'own-output'],
  [/^(vendor|third[_-]party)$/, 'vendored'],
  [/^(specs?|e2e|cypress|fixtures)$/, 'test'],
];

/** Where other people's scripts are served from. Elsewhere, as in `src/vendor`, the code may be about vendors. */
const VENDORED_ASSETS = /(^|\/)(lib|public|static|assets)\/(js\/|scripts\/|javascripts\/)?vendor$/;

const FILES: NameRules = [
  [/\.d(\.\w+)?\.[cm]?ts$/, 'declaration'],
  [/[.-]min\.[cm]?js$/, 'minified'],
  [/(\.(tests?|spec|test-d|e2e|e2e-spec|cy|jest)|_test|_spec)\.\w+$/, 'test'],
  [/\.(generated|gen)\.\w+$|^\.pnp\./, 'generated'],
];

/** Naming such a folder on the command line says that it holds source after all. */
const OVERRULED_BY_NAMING = new Set<Noise | undefined>(['build-output', 'generated', 'vendored']);

function reasonFor(name: string, rules: NameRules): Noise | undefined {
  return rules.find(([pattern]) => pattern.test(name))?.[1];
}

function compilerOutput(root: string, folder: string): string | undefined {
  const config = readSourceFile(root, posix.join(folder, 'tsconfig.json'))?.text ?? '';
  const outDir = /^[^/\n]*"outDir"\s*:\s*"([^"]+)"/m.exec(config)?.[1];
  const path = outDir && pathWithin(root, join(folder, outDir));
  return path && path !== folder && nameOf(path) !== 'src' ? path : undefined;
}

export interface ExclusionOptions {
  readonly root: string;
  readonly ignore: readonly string[];
  /** The folders that the user asked for by name. */
  readonly named?: readonly string[];
  readonly outputFolders?: readonly string[];
}

/** Decides by path alone what is not scanned. */
export class Exclusions {
  private readonly ignored: (path: string) => boolean | undefined;
  private readonly packageOf: (path: string) => string;
  private readonly outDirOf: (folder: string) => string | undefined;

  constructor(private readonly options: ExclusionOptions) {
    this.ignored = patternList(options.ignore);
    this.packageOf = packageFinder(options.root);
    this.outDirOf = perFolder((folder) => compilerOutput(options.root, folder));
  }

  /** The outermost excluded folder at or above `folder`. */
  readonly ofFolder: (folder: string) => Skipped | undefined = perFolder((folder) => {
    if (folder === '') return undefined;
    const outer = this.ofFolder(folderOf(folder));
    const reason = outer ? undefined : this.folderReason(folder);
    return reason ? leftOut(`${folder}/`, reason) : outer;
  });

  ofFile(path: string): Skipped | undefined {
    const ignored = this.ignored(path);
    if (ignored) return leftOut(path, 'ignored');
    const folder = this.ofFolder(folderOf(path));
    if (ignored === false && folder?.reason !== 'dependency') return undefined;
    const reason = folder ? undefined : this.fileReason(path);
    return reason ? leftOut(path, reason) : folder;
  }

  private fileReason(path: string): Noise | undefined {
    const name = nameOf(path);
    if (!/^tests?\.\w+$/.test(name)) return reasonFor(name, FILES);
    // Deeper down it may be a command called test; and text that is linted in memory often goes by this name.
    return this.packageOf(path) === folderOf(path) && existsSync(join(this.options.root, path))
      ? 'test'
      : undefined;
  }

  private folderReason(folder: string): Noise | undefined {
    const { named = [], outputFolders = [] } = this.options;
    if (outputFolders.includes(folder)) return 'own-output';
    const name = nameOf(folder);
    const reason = reasonFor(name, FOLDERS_ANYWHERE) ?? this.packageFolderReason(folder);
    const isNamed = named.some((path) => isUnder(path, folder));
    if (reason)
      return isNamed && (OVERRULED_BY_NAMING.has(reason) || name === 'fixtures') ? undefined : reason;
    return !isNamed && this.holdsEarlierOutput(folder) ? 'own-output' : undefined;
  }

  /** A patch at the top of a package was more likely saved there by its author. */
  private holdsEarlierOutput(folder: string): boolean {
    const { root } = this.options;
    return isOutputFolder(root, folder) && !isPackageFolder(root, folder);
  }

  private packageFolderReason(folder: string): Noise | undefined {
    if (VENDORED_ASSETS.test(folder)) return 'vendored';
    const owner = this.packageOf(folder);
    const reason = owner === folderOf(folder) ? reasonFor(nameOf(folder), FOLDERS_OF_A_PACKAGE) : undefined;
    return reason ?? (this.outDirOf(owner) === folder ? 'build-output' : undefined);
  }
}
