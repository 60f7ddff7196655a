import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathWithin } from '../workspace/paths.js';
import type { Api, ts } from './compiler.js';

export interface Configuration {
  /** The tsconfig file; empty for the defaults. */
  readonly path: string;
  readonly options: ts.CompilerOptions;
  readonly fileNames: readonly string[];
  readonly projectReferences?: readonly ts.ProjectReference[];
  /** The folders that `include` takes files from; 1 where it takes those further down too. */
  readonly wildcardDirectories?: Readonly<Record<string, number>>;
}

const DEFAULTS = {
  strict: true,
  target: 'esnext',
  module: 'esnext',
  jsx: 'preserve',
  allowJs: true,
  skipLibCheck: true,
  esModuleInterop: true,
};

export function forwardSlashed(path: string): string {
  return path.replaceAll('\\', '/');
}

/** A composite project must list all of its files, so a new one has to fall under its `include`. */
export function wouldOmit({ options, wildcardDirectories = {} }: Configuration, file: string): boolean {
  const takes = ([folder, isRecursive]: [string, number]): boolean => {
    const path = pathWithin(folder, dirname(file));
    return isRecursive ? path !== undefined : path === '';
  };
  return options.composite === true && !Object.entries(wildcardDirectories).some(takes);
}

/** The config files from a file's folder up to the root, nearest first, and in a folder the main one first. */
export function configFilesFor(root: string, file: string): string[] {
  const found: string[] = [];
  for (let folder = dirname(file); !relative(root, folder).startsWith('..'); folder = dirname(folder)) {
    const names = existsSync(folder)
      ? readdirSync(folder).filter((name) => /^[tj]sconfig(\..+)?\.json$/.test(name))
      : [];
    found.push(
      ...names.sort((a, b) => a.length - b.length).map((name) => forwardSlashed(join(folder, name))),
    );
    if (folder === dirname(folder)) break;
  }
  return found;
}

/** False only where no config can turn on the checking of JavaScript, which spares loading a compiler. */
export function mayCheckJavaScript(configFiles: readonly string[]): boolean {
  return configFiles.some((path) => /checkJs|extends|references/.test(readFileSync(path, 'utf8')));
}

export class Configurations {
  private readonly parsed = new Map<string, Configuration | undefined>();

  constructor(private readonly api: Api) {}

  /** The config that includes the file, looking through project references; else the nearest; else defaults. */
  find(file: string, configFiles: readonly string[]): Configuration {
    const paths = new Set(configFiles);
    let nearest: Configuration | undefined;
    for (const path of paths) {
      const configuration = this.parse(path);
      if (configuration?.fileNames.includes(file)) return configuration;
      if (configuration?.fileNames.length) nearest ??= configuration;
      for (const reference of configuration?.projectReferences ?? [])
        paths.add(this.api.resolveProjectReferencePath(reference));
    }
    return nearest ?? this.defaults();
  }

  private defaults(): Configuration {
    const moduleResolution = 'Bundler' in this.api.ModuleResolutionKind ? 'bundler' : 'node';
    const { options } = this.api.convertCompilerOptionsFromJson({ ...DEFAULTS, moduleResolution }, '.');
    return { path: '', options: { ...options, allowImportingTsExtensions: true }, fileNames: [] };
  }

  private parse(path: string): Configuration | undefined {
    if (!this.parsed.has(path)) {
      const host = { ...this.api.sys, onUnRecoverableConfigFileDiagnostic: (): void => undefined };
      const scriptKind = this.api.ScriptKind.Deferred;
      const sfcs = ['vue', 'svelte'].map((extension) => ({ extension, isMixedContent: true, scriptKind }));
      const parsed = this.api.getParsedCommandLineOfConfigFile(
        path,
        undefined,
        host,
        undefined,
        undefined,
        sfcs,
      );
      this.parsed.set(path, parsed && { path, ...parsed });
    }
    return this.parsed.get(path);
  }
}
