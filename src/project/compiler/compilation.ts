import { dirname } from 'node:path';
import type { Api, Compiler, ts } from './compiler.js';
import { forwardSlashed, type Configuration } from './tsconfig.js';
import { frameworkOf } from '../../../codemods/syntax/sfc/scripts.js';
import { compilerText, scriptKindOf } from './sfc-text.js';

/** Texts by absolute path, that stand in for those of the project. */
export type Overrides = ReadonlyMap<string, string>;
type Texts = (path: string) => string | undefined;

/** The project's files, by absolute path. */
export interface ProjectFiles {
  /** False for a library, whose text is taken never to change. */
  owns(path: string): boolean;
  /** The current text of a project file; undefined for any other. */
  readonly read: Texts;
}

/** Up to this many files are loaded at once, so that one program serves every question. */
const SMALL_PROJECT = 300;
/** One for each side of a change. Each holds a checker, which is where the memory goes. */
const KEPT_PROGRAMS = 2;
const DECLARES_FOR_OTHERS = /\bdeclare\s+(global|module)\b/;

type Disk = Required<
  Pick<ts.ModuleResolutionHost, 'fileExists' | 'directoryExists' | 'readFile' | 'realpath'>
>;

/** Each program resolves the imports of the libraries again. What is installed is looked at once. */
function diskOf({ sys }: Api): Disk {
  const once = <Answer>(ask: (path: string) => Answer): ((path: string) => Answer) => {
    const answers = new Map<string, Answer>();
    return (path) => {
      const answer = answers.get(path) ?? ask(path);
      // What is missing may yet be built, as a linked package is.
      if (answer && path.includes('/node_modules/')) answers.set(path, answer);
      return answer;
    };
  };
  return {
    fileExists: once((path) => sys.fileExists(path)),
    directoryExists: once((path) => sys.directoryExists(path)),
    readFile: once((path) => sys.readFile(path)),
    realpath: once((path) => sys.realpath?.(path) ?? path),
  };
}

/** The programs of one tsconfig, for the project as it is and as it would be. */
export class Compilation {
  readonly readProjectFile: Texts;
  private readonly libraries = new Map<string, ts.SourceFile>();
  private readonly roots: Set<string>;
  private readonly disk: Disk;
  private recent: ts.Program[] = [];
  /** Of the project as a plan found it. It outlives the others, since most questions about types go to it. */
  private base: ts.Program | undefined;

  constructor(
    readonly compiler: Compiler,
    readonly configuration: Configuration,
    private readonly files: ProjectFiles,
  ) {
    const { fileNames } = configuration;
    this.readProjectFile = files.read;
    this.disk = diskOf(compiler.api);
    const isAmbient = (path: string): boolean =>
      path.endsWith('.d.ts') || DECLARES_FOR_OTHERS.test(files.read(path) ?? '');
    this.roots = new Set(fileNames.length <= SMALL_PROJECT ? fileNames : fileNames.filter(isAmbient));
  }

  /** Loads these with the next program, so that they need none of their own. */
  expect(files: readonly string[]): void {
    for (const file of files) this.roots.add(file);
  }

  /** A program that holds `files`, with the overrides in place. */
  programFor(files: readonly string[], overrides: Overrides): ts.Program {
    const program = this.obtain(files, (path) => overrides.get(path) ?? this.readProjectFile(path));
    if (program !== this.base)
      this.recent = [program, ...this.recent.filter((other) => other !== program)].slice(0, KEPT_PROGRAMS);
    return program;
  }

  /** A program that holds `file`, of the project as `textOf` has it. */
  baseProgram(file: string, textOf: Texts): ts.Program {
    const program = (this.base = this.obtain([file], textOf));
    this.recent = this.recent.filter((other) => other !== program);
    return program;
  }

  /** A program with the overrides in place, for one use. It is not kept. */
  programWith(overrides: Overrides): ts.Program {
    return this.create(this.textsOf((path) => overrides.get(path) ?? this.readProjectFile(path)));
  }

  /** Makes the next question start from a fresh checker. */
  forgetPrograms(): void {
    [this.recent, this.base] = [[], undefined];
  }

  private get programs(): ts.Program[] {
    return this.base ? [...this.recent, this.base] : this.recent;
  }

  private textsOf(planned: Texts): Texts {
    const { readFile } = this.compiler;
    return (path) => {
      const text = planned(path) ?? (this.files.owns(path) ? readFile(path) : undefined);
      return text === undefined ? undefined : compilerText(path, text);
    };
  }

  private obtain(files: readonly string[], planned: Texts): ts.Program {
    const textOf = this.textsOf(planned);
    const isCurrent = (program: ts.Program): boolean =>
      files.every((file) => program.getSourceFile(file)) &&
      program
        .getSourceFiles()
        .every(({ fileName, text }) => !this.files.owns(fileName) || textOf(fileName) === text);
    this.expect(files);
    return this.programs.find(isCurrent) ?? this.create(textOf);
  }

  private create(textOf: Texts): ts.Program {
    const { api, libraryFolder } = this.compiler;
    const { projectReferences, path } = this.configuration;
    const allowNonTsExtensions = [...this.roots].some(frameworkOf);
    const options = { ...this.configuration.options, noErrorTruncation: false, allowNonTsExtensions };
    const fileExists = (file: string): boolean =>
      (this.files.owns(file) && textOf(file) !== undefined) || this.disk.fileExists(file);
    const rootNames = [...this.roots].filter(fileExists);
    const host: ts.CompilerHost & { useSourceOfProjectReferenceRedirect(): boolean } = {
      ...api.createCompilerHost(options),
      ...this.disk,
      getCurrentDirectory: () => dirname(path || (rootNames[0] ?? '.')),
      getDefaultLibLocation: () => forwardSlashed(libraryFolder),
      getDefaultLibFileName: () => `${forwardSlashed(libraryFolder)}/${api.getDefaultLibFileName(options)}`,
      fileExists,
      getSourceFile: (file, version) =>
        this.files.owns(file) ? this.projectFile(file, version, textOf(file)) : this.library(file, version),
      writeFile: () => undefined,
      // As `tsc` does from 5.3 on: doc comments are most of a declaration file.
      jsDocParsingMode: (api as Partial<Api>).JSDocParsingMode?.ParseForTypeErrors,
      // A referenced project need not have been built.
      useSourceOfProjectReferenceRedirect: () => true,
    };
    return api.createProgram({ rootNames, options, projectReferences, host, oldProgram: this.programs[0] });
  }

  /** A tree lives as long as a kept program holds it. */
  private projectFile(
    path: string,
    version: ts.ScriptTarget | ts.CreateSourceFileOptions,
    text: string | undefined,
  ): ts.SourceFile | undefined {
    if (text === undefined) return undefined;
    const known = this.programs
      .map((program) => program.getSourceFile(path))
      .find((file) => file?.text === text);
    const { api } = this.compiler;
    const kind = frameworkOf(path) && api.ScriptKind[scriptKindOf(text)];
    return known ?? api.createSourceFile(path, text, version, true, kind);
  }

  private library(
    path: string,
    version: ts.ScriptTarget | ts.CreateSourceFileOptions,
  ): ts.SourceFile | undefined {
    const text = this.libraries.has(path) ? undefined : this.compiler.readFile(path);
    if (text !== undefined) this.libraries.set(path, this.compiler.api.createSourceFile(path, text, version));
    return this.libraries.get(path);
  }
}
