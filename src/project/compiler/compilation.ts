import { dirname } from 'node:path';
import type { Api, Compiler, ts } from './compiler.js';
import { forwardSlashed, type Configuration } from './tsconfig.js';

/** Texts by absolute path, that stand in for those of the project. */
export type Overrides = ReadonlyMap<string, string>;

/** Up to this many files are loaded at once, so that one program serves every question. */
const SMALL_PROJECT = 300;
const KEPT_PROGRAMS = 3;
const DECLARES_FOR_OTHERS = /\bdeclare\s+(global|module)\b/;

/** The programs of one tsconfig, for the project as it is and as it would be. */
export class Compilation {
  private readonly sourceFiles = new Map<string, ts.SourceFile[]>();
  private readonly roots: Set<string>;
  private programs: ts.Program[] = [];

  constructor(
    readonly compiler: Compiler,
    readonly configuration: Configuration,
    /** The current text of a project file; undefined for any other. */
    readonly readProjectFile: (path: string) => string | undefined,
  ) {
    const { fileNames } = configuration;
    const isAmbient = (path: string): boolean =>
      path.endsWith('.d.ts') || DECLARES_FOR_OTHERS.test(readProjectFile(path) ?? '');
    this.roots = new Set(fileNames.length <= SMALL_PROJECT ? fileNames : fileNames.filter(isAmbient));
  }

  /** A program that holds `files`, with the overrides in place. */
  programFor(files: readonly string[], overrides: Overrides): ts.Program {
    const textOf = (path: string): string | undefined => overrides.get(path) ?? this.readProjectFile(path);
    const isCurrent = (program: ts.Program): boolean =>
      files.every((file) => program.getSourceFile(file)) &&
      program.getSourceFiles().every(({ fileName, text }) => (textOf(fileName) ?? text) === text);
    for (const file of files) if (this.readProjectFile(file) !== undefined) this.roots.add(file);
    const program =
      this.programs.find(isCurrent) ?? this.create([...new Set([...this.roots, ...files])], textOf);
    this.programs = [program, ...this.programs.filter((other) => other !== program)].slice(0, KEPT_PROGRAMS);
    return program;
  }

  /** Makes the next question start from a fresh checker. */
  forgetPrograms(): void {
    this.programs = [];
  }

  private create(rootNames: string[], textOf: (path: string) => string | undefined): ts.Program {
    const { api, libraryFolder, readFile } = this.compiler;
    const { projectReferences, path } = this.configuration;
    const options = { ...this.configuration.options, noErrorTruncation: false };
    const host: ts.CompilerHost & { useSourceOfProjectReferenceRedirect(): boolean } = {
      ...api.createCompilerHost(options),
      getCurrentDirectory: () => dirname(path || (rootNames[0] ?? '.')),
      getDefaultLibLocation: () => forwardSlashed(libraryFolder),
      getDefaultLibFileName: () => `${forwardSlashed(libraryFolder)}/${api.getDefaultLibFileName(options)}`,
      fileExists: (file) => api.sys.fileExists(file) || textOf(file) !== undefined,
      getSourceFile: (file, version) => this.sourceFile(file, version, textOf(file), readFile),
      writeFile: () => undefined,
      // As `tsc` does from 5.3 on: doc comments are most of a declaration file.
      jsDocParsingMode: (api as Partial<Api>).JSDocParsingMode?.ParseForTypeErrors,
      // A referenced project need not have been built.
      useSourceOfProjectReferenceRedirect: () => true,
    };
    return api.createProgram({ rootNames, options, projectReferences, host, oldProgram: this.programs[0] });
  }

  private sourceFile(
    path: string,
    version: ts.ScriptTarget | ts.CreateSourceFileOptions,
    current: string | undefined,
    readFile: Compiler['readFile'],
  ): ts.SourceFile | undefined {
    const known = this.sourceFiles.get(path) ?? [];
    const same = known.find(({ text }) => current === undefined || text === current);
    const text = same ? undefined : (current ?? readFile(path));
    if (text === undefined) return same;
    const created = this.compiler.api.createSourceFile(path, text, version, current !== undefined);
    this.sourceFiles.set(path, [created, ...known].slice(0, KEPT_PROGRAMS + 1));
    return created;
  }
}
