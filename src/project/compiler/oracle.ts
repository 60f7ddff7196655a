import { isAbsolute, join, relative } from 'node:path';
import type { FileChange } from '../../../codemods/engine/contract.js';
import type {
  NewTypeError,
  TypeOracle,
  TypeQuery,
  WrittenType,
} from '../../../codemods/engine/type-oracle.js';
import { isTypeScript } from '../../../codemods/syntax/source.js';
import { Compilation, type Overrides } from './compilation.js';
import { loadCompiler, type Api, type Compiler, type ts } from './compiler.js';
import { dependentsOf, lookAlikesOf, namesakesOf, newProblems, newProblemsNearby } from './diagnostics.js';
import { TypeTooLarge } from './print-type.js';
import { soundAmong } from './side-by-side.js';
import { NO_LINE, reshapedLines } from './surface.js';
import { nodeAt, Tracer, type Place } from './trace-back.js';
import {
  configFilesFor,
  Configurations,
  forwardSlashed,
  mayCheckJavaScript,
  type Configuration,
} from './tsconfig.js';
import { writeType } from './type-text.js';
import { frameworkOf } from '../../../codemods/syntax/sfc/scripts.js';

function typeFor(
  api: Api,
  checker: ts.TypeChecker,
  node: ts.Node,
  { expected }: TypeQuery,
): ts.Type | undefined {
  if (expected) return checker.getContextualType(node as ts.Expression);
  const type = checker.getTypeAtLocation(node);
  // Nobody writes `count: 0` or `done: true` for a parameter.
  const isLone =
    type.flags & (api.TypeFlags.NumberLiteral | api.TypeFlags.BooleanLiteral) &&
    !(type.flags & api.TypeFlags.EnumLike);
  return isLone ? checker.getBaseTypeOfLiteralType(type) : type;
}

type Read = (path: string) => string | undefined;

/** What the checks ask, besides what codemods do. With `only`, the other changed files are known to be sound. */
export interface ProjectTypes extends TypeOracle {
  newErrors(changes: readonly FileChange[], only?: ReadonlySet<string>): NewTypeError[];
  /** The declarations through which the types that a file exports would change. */
  reshapedExports(changes: readonly FileChange[], only?: ReadonlySet<string>): NewTypeError[];
}

/** What is kept of the last text asked about: finding its program means comparing every file. */
interface Asked {
  readonly file: FileChange;
  readonly read: Read;
  program?: ts.Program;
  tracer?: { readonly base: Read; readonly tracer: Tracer | undefined };
}

/** The project's compiler, for any revision of its files. It is loaded when a question needs it. */
export class ProjectCompiler {
  private readonly configurations = new Map<Api, Configurations>();
  private readonly byConfig = new Map<string, Compilation>();
  private readonly byFile = new Map<string, Compilation>();
  private readonly checked = new Map<string, boolean>();
  private readonly relativePaths = new Map<string, string | undefined>();
  private readonly expected = new Set<string>();
  private asked: Asked | undefined;
  /** The programs of texts for one file that are known to be sound in the project as `read` has it. */
  private foreseen:
    | { readonly read: Read; readonly path: string; readonly programs: ReadonlyMap<string, ts.Program> }
    | undefined;
  /** Of the revision that is being asked about. */
  private read: Read = () => undefined;

  constructor(private readonly root: string) {}

  /** Files that questions will be about, so that one program can hold them all. */
  expect(paths: Iterable<string>): void {
    for (const path of paths) this.expected.add(path);
  }

  /** Checks rival changes to one file all at once, so that `typesOf(read)` need not check those that are sound. */
  foresee(read: Read, changes: readonly FileChange[]): void {
    const [path, other] = new Set(changes.map((change) => change.path));
    if (!path || other || changes.length < 2 || !/(?<!\.d)\.[cm]?tsx?$/.test(path)) return;
    const [compilation, given] = [this.at(read).compilationFor(path), changes.map(({ text }) => text)];
    const programs = this.ifPrintable(compilation, () => soundAmong(compilation, this.absolute(path), given));
    this.foreseen = programs && { read, path, programs };
  }

  private isForeseen([change, other]: readonly FileChange[]): boolean {
    const { foreseen } = this;
    return (
      foreseen?.read === this.read &&
      !other &&
      change?.path === foreseen.path &&
      foreseen.programs.has(change.text)
    );
  }

  /** If the revision that is asked about is the foreseen one, with one of its texts in this file. */
  private foreseenProgram(path: string, alongside: readonly string[]): ts.Program | undefined {
    const { foreseen, read } = this;
    if (foreseen?.path !== path || alongside.some((other) => other !== path)) return undefined;
    const program = foreseen.programs.get(read(path) ?? '');
    const isAlike = ({ fileName }: ts.SourceFile): boolean =>
      fileName === this.absolute(path) ||
      this.readProjectFile(fileName) === this.readProjectFile(fileName, foreseen.read);
    return program?.getSourceFiles().every(isAlike) ? program : undefined;
  }

  /** The types of the project as `read` has it. */
  typesOf(read: Read): ProjectTypes {
    return {
      checks: (path) => this.at(read).checks(path),
      typeAt: (query) => this.at(read).typeAt(query, undefined),
      newErrors: (changes, only) => this.at(read).newErrors(changes, only),
      reshapedExports: (changes, only) => this.at(read).reshapedExports(changes, only),
      keepsExportedTypes: (change, alongside = []) =>
        this.at(read).reshapedExports([change, ...alongside], new Set([change.path])).length === 0,
    };
  }

  /**
   * Quicker answers, for a caller that checks its result in full afterwards. `read` differs from `base` by
   * refactorings, so code that stood there has the types that it had, and one program answers for every revision.
   * Errors are looked for only in the statements that a change rewrites.
   */
  estimatesOf(read: Read, base: Read): TypeOracle {
    return {
      checks: (path) => this.at(read).checks(path),
      typeAt: (query) => this.at(read).typeAt(query, base),
      newErrors: (changes) => this.at(read).errorsNearby(changes, base),
      keepsExportedTypes: (change, alongside = []) =>
        this.at(read)
          .grouped([change])
          .every(([compilation, [file = '']]) => {
            const old = this.baseProgram(compilation, file, base);
            return (
              this.reshapedLines(compilation, file, this.overridesOf([change, ...alongside]), old).length ===
              0
            );
          }),
    };
  }

  /** For a linter that would otherwise build a program of its own. `alongside` are the files that it goes on to. */
  programOf(
    read: Read,
    path: string,
    alongside: readonly string[],
  ): { api: Api; program: ts.Program } | undefined {
    this.read = read;
    const compilation = this.compilationFor(path);
    if (!compilation.configuration.path) return undefined;
    const others = alongside.filter(
      (other) => this.isTypeScript(other) && this.compilationFor(other) === compilation,
    );
    const files = [path, ...others].map((each) => this.absolute(each));
    const program = this.foreseenProgram(path, others) ?? compilation.programFor(files, new Map());
    return program.getSourceFile(this.absolute(path)) && { api: compilation.compiler.api, program };
  }

  private at(read: Read): this {
    this.read = read;
    return this;
  }

  /** Undefined for a file that was not there. */
  private baseProgram(compilation: Compilation, file: string, base: Read): ts.Program | undefined {
    const textOf = (name: string): string | undefined => this.readProjectFile(name, base);
    return textOf(file) === undefined ? undefined : compilation.baseProgram(file, textOf);
  }

  private errorsNearby(changes: readonly FileChange[], base: Read): NewTypeError[] {
    const overrides = this.overridesOf(changes);
    return this.grouped(changes)
      .flatMap(([compilation, files]) =>
        newProblemsNearby(compilation, files, overrides, (file) => this.baseProgram(compilation, file, base)),
      )
      .map(({ file, line, message }) => ({ path: this.relative(file), line, message }));
  }

  private checks(path: string): boolean {
    let isChecked = this.checked.get(path);
    if (isChecked === undefined)
      this.checked.set(path, (isChecked = this.isTypeScript(path) || this.checksScript(path)));
    return isChecked;
  }

  private typeAt(query: TypeQuery, base: Read | undefined): WrittenType | undefined {
    const compilation = this.compilationFor(query.file.path);
    const { api } = compilation.compiler;
    const { program, range } = this.placeOf(query, base);
    const source = program.getSourceFile(this.absolute(query.file.path));
    if (!source) return undefined;
    const [checker, node] = [program.getTypeChecker(), nodeAt(api, source, { ...query, range })];
    const type = typeFor(api, checker, node, query);
    const place = { api, program, checker, node };
    return (
      type && this.ifPrintable(compilation, () => writeType(place, type, query.expected ? undefined : node))
    );
  }

  private placeOf({ file, range }: TypeQuery, base: Read | undefined): Place {
    const [compilation, path] = [this.compilationFor(file.path), this.absolute(file.path)];
    if (this.asked?.file !== file || this.asked.read !== this.read) this.asked = { file, read: this.read };
    const { asked } = this;
    if (base && asked.tracer?.base !== base) {
      const old = base(file.path);
      const program = (): ts.Program | undefined => this.baseProgram(compilation, path, base);
      const tracer =
        old === undefined
          ? undefined
          : new Tracer(compilation.compiler.api, { path, text: old, program }, file);
      asked.tracer = { base, tracer };
    }
    const traced = base && asked.tracer?.tracer?.trace(range);
    return (
      traced ?? {
        program: (asked.program ??= compilation.programFor([path], this.overridesOf([file]))),
        range,
      }
    );
  }

  /** The changed files that the compiler checks, under the compilation that holds them. */
  private grouped(changes: readonly FileChange[], only?: ReadonlySet<string>): [Compilation, string[]][] {
    const groups = new Map<Compilation, string[]>();
    for (const { path } of changes.filter((change) => only?.has(change.path) ?? true)) {
      const compilation = this.checks(path) ? this.compilationFor(path) : undefined;
      if (compilation) groups.set(compilation, [...(groups.get(compilation) ?? []), this.absolute(path)]);
    }
    return [...groups];
  }

  private newErrors(changes: readonly FileChange[], only?: ReadonlySet<string>): NewTypeError[] {
    const overrides = this.overridesOf(changes);
    const problems = this.grouped(changes, only).flatMap(([compilation, files]) => {
      const unknown = this.isForeseen(changes) ? [] : files;
      const own = unknown.length > 0 ? newProblems(compilation, unknown, overrides) : [];
      const reshaped = unknown.filter(
        (file) => own.length === 0 && this.reshapedLines(compilation, file, overrides).length > 0,
      );
      const affected = new Set([
        ...(reshaped.length > 0 ? dependentsOf(compilation, reshaped) : []),
        ...files.flatMap((file) => namesakesOf(compilation, file, overrides)),
        ...files.flatMap((file) => lookAlikesOf(compilation, file, overrides)),
      ]);
      const others = [...affected].filter((file) => !files.includes(file));
      return [...own, ...(others.length > 0 ? newProblems(compilation, others, overrides) : [])];
    });
    return problems.map(({ file, line, message }) => ({ path: this.relative(file), line, message }));
  }

  private reshapedExports(changes: readonly FileChange[], only?: ReadonlySet<string>): NewTypeError[] {
    if (this.isForeseen(changes)) return [];
    const overrides = this.overridesOf(changes);
    const message = 'does not keep the type that it had';
    return this.grouped(changes, only).flatMap(([compilation, files]) =>
      files.flatMap((file) =>
        this.reshapedLines(compilation, file, overrides).map((line) => ({
          path: this.relative(file),
          line,
          message,
        })),
      ),
    );
  }

  private reshapedLines(
    compilation: Compilation,
    file: string,
    overrides: Overrides,
    base?: ts.Program,
  ): number[] {
    return (
      this.ifPrintable(compilation, () => reshapedLines(compilation, file, overrides, base)) ?? [NO_LINE]
    );
  }

  private ifPrintable<T>(compilation: Compilation, ask: () => T): T | undefined {
    try {
      return ask();
    } catch (error) {
      if (!(error instanceof TypeTooLarge)) throw error;
      compilation.forgetPrograms();
      this.asked = undefined;
      return undefined;
    }
  }

  private isTypeScript(path: string): boolean {
    return isTypeScript({ path, text: (frameworkOf(path) && this.read(path)) ?? '' });
  }

  private checksScript(path: string): boolean {
    if (!/\.[cm]?jsx?$/.test(path) && !frameworkOf(path)) return false;
    const pragma = /^\s*(?:\/\/|\/\*+)\s*@ts-(no)?check/m.exec(this.read(path)?.slice(0, 2000) ?? '');
    if (pragma) return pragma[1] === undefined;
    if (!mayCheckJavaScript(configFilesFor(this.root, this.absolute(path)))) return false;
    const { options, fileNames } = this.compilationFor(path).configuration;
    const isNew = this.read(path) === undefined;
    return (
      options.checkJs === true && (isNew || fileNames.includes(this.absolute(path)) || this.isImported(path))
    );
  }

  /** `include` often names only the entry points. */
  private isImported(path: string): boolean {
    return (
      this.compilationFor(path).programFor([], new Map()).getSourceFile(this.absolute(path)) !== undefined
    );
  }

  private absolute(path: string): string {
    return forwardSlashed(join(this.root, path));
  }

  private overridesOf(changes: readonly FileChange[]): Overrides {
    return new Map(changes.map(({ path, text }) => [this.absolute(path), text]));
  }

  private relative(file: string): string {
    return forwardSlashed(relative(this.root, file));
  }

  /** Undefined for a file that is not the project's own. */
  private projectPath(file: string): string | undefined {
    if (file.includes('/node_modules/')) return undefined;
    if (!this.relativePaths.has(file)) {
      const path = this.relative(file);
      this.relativePaths.set(file, path.startsWith('../') || isAbsolute(path) ? undefined : path);
    }
    return this.relativePaths.get(file);
  }

  private readProjectFile(file: string, read = this.read): string | undefined {
    const path = this.projectPath(file);
    return path === undefined ? undefined : read(path);
  }

  private compilationFor(path: string): Compilation {
    const known = this.byFile.get(path);
    if (known) return known;
    const file = this.absolute(path);
    const compiler = loadCompiler(join(file, '..'));
    const configurations = this.configurations.get(compiler.api) ?? new Configurations(compiler.api);
    const configuration = configurations.find(file, configFilesFor(this.root, file));
    const compilation = this.byConfig.get(configuration.path) ?? this.newCompilation(compiler, configuration);
    this.configurations.set(compiler.api, configurations);
    this.byConfig.set(configuration.path, compilation);
    this.byFile.set(path, compilation);
    return compilation;
  }

  private newCompilation(compiler: Compiler, configuration: Configuration): Compilation {
    const compilation = new Compilation(compiler, configuration, {
      owns: (file) => this.projectPath(file) !== undefined,
      read: (file) => this.readProjectFile(file),
    });
    const included = new Set(configuration.fileNames);
    const expected = [...this.expected]
      .filter((path) => this.isTypeScript(path))
      .map((path) => this.absolute(path));
    compilation.expect(expected.filter((file) => included.has(file)));
    return compilation;
  }
}

/** Loads no compiler until a question needs one. `read` gives a project file's current text by its relative path. */
export function createTypeOracle(root: string, read: Read): TypeOracle {
  return new ProjectCompiler(root).typesOf(read);
}
