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
import { loadCompiler, type Api, type ts } from './compiler.js';
import { dependentsOf, namesakesOf, newProblems } from './diagnostics.js';
import { TypeTooLarge } from './print-type.js';
import { keepsSurface } from './surface.js';
import { configFilesFor, Configurations, forwardSlashed, mayCheckJavaScript } from './tsconfig.js';
import { writeType } from './type-text.js';

function nodeAt(api: Api, file: ts.SourceFile, { range: [start, end], declared }: TypeQuery): ts.Node {
  let node: ts.Node = file;
  for (;;) {
    const child: ts.Node | undefined = api.forEachChild(node, (each) =>
      each.getStart(file) <= start && start < each.end ? each : undefined,
    );
    if (!child) return node;
    node = child;
    const isExact = child.getStart(file) === start && child.end === end;
    const isWrapper = api.isShorthandPropertyAssignment(child) || api.isExpressionStatement(child);
    if (isExact && !isWrapper && !declared) return child;
  }
}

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

class ProjectOracle implements TypeOracle {
  private readonly configurations = new Map<Api, Configurations>();
  private readonly byConfig = new Map<string, Compilation>();
  private readonly byFile = new Map<string, Compilation>();
  /** Finding the program for a text means comparing every file, and one text gets many questions. */
  private asked: { readonly file: FileChange; readonly program: ts.Program } | undefined;
  private readonly checked = new Map<string, boolean>();

  constructor(
    private readonly root: string,
    private readonly read: (path: string) => string | undefined,
  ) {}

  checks(path: string): boolean {
    let isChecked = this.checked.get(path);
    if (isChecked === undefined)
      this.checked.set(path, (isChecked = isTypeScript(path) || this.checksScript(path)));
    return isChecked;
  }

  typeAt(query: TypeQuery): WrittenType | undefined {
    const compilation = this.compilationFor(query.file.path);
    const { api } = compilation.compiler;
    const file = this.absolute(query.file.path);
    if (this.asked?.file !== query.file)
      this.asked = {
        file: query.file,
        program: compilation.programFor([file], this.overridesOf([query.file])),
      };
    const { program } = this.asked;
    const source = program.getSourceFile(file);
    if (!source) return undefined;
    const [checker, node] = [program.getTypeChecker(), nodeAt(api, source, query)];
    const type = typeFor(api, checker, node, query);
    const place = { api, program, checker, node };
    return (
      type && this.ifPrintable(compilation, () => writeType(place, type, query.expected ? undefined : node))
    );
  }

  newErrors(changes: readonly FileChange[]): NewTypeError[] {
    const overrides = this.overridesOf(changes);
    const paths = changes.map(({ path }) => path).filter((path) => this.checks(path));
    const problems = [...new Set(paths.map((path) => this.compilationFor(path)))].flatMap((compilation) => {
      const files = paths
        .filter((path) => this.compilationFor(path) === compilation)
        .map((path) => this.absolute(path));
      const own = newProblems(compilation, files, overrides);
      if (own.length > 0) return own;
      const reshaped = files.filter((file) => !this.keepsSurface(compilation, file, overrides));
      const affected =
        reshaped.length > 0
          ? dependentsOf(compilation, reshaped)
          : files.flatMap((file) => namesakesOf(compilation, file, overrides));
      return affected.length > 0 ? newProblems(compilation, affected, overrides) : [];
    });
    return problems.map(({ file, line, message }) => ({
      path: forwardSlashed(relative(this.root, file)),
      line,
      message,
    }));
  }

  keepsExportedTypes(change: FileChange, alongside: readonly FileChange[] = []): boolean {
    const { path } = change;
    return (
      !this.checks(path) ||
      this.keepsSurface(
        this.compilationFor(path),
        this.absolute(path),
        this.overridesOf([change, ...alongside]),
      )
    );
  }

  private keepsSurface(compilation: Compilation, file: string, overrides: Overrides): boolean {
    return this.ifPrintable(compilation, () => keepsSurface(compilation, file, overrides)) ?? false;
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

  private checksScript(path: string): boolean {
    if (!/\.[cm]?jsx?$/.test(path)) return false;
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

  private readProjectFile(file: string): string | undefined {
    if (file.includes('/node_modules/')) return undefined;
    const path = forwardSlashed(relative(this.root, file));
    return path.startsWith('../') || isAbsolute(path) ? undefined : this.read(path);
  }

  private compilationFor(path: string): Compilation {
    const known = this.byFile.get(path);
    if (known) return known;
    const file = this.absolute(path);
    const compiler = loadCompiler(join(file, '..'));
    const configurations = this.configurations.get(compiler.api) ?? new Configurations(compiler.api);
    const configuration = configurations.find(file, configFilesFor(this.root, file));
    const compilation =
      this.byConfig.get(configuration.path) ??
      new Compilation(compiler, configuration, (name) => this.readProjectFile(name));
    this.configurations.set(compiler.api, configurations);
    this.byConfig.set(configuration.path, compilation);
    this.byFile.set(path, compilation);
    return compilation;
  }
}

/** Loads no compiler until a question needs one. `read` gives a project file's current text by its relative path. */
export function createTypeOracle(root: string, read: (path: string) => string | undefined): TypeOracle {
  return new ProjectOracle(root, read);
}
