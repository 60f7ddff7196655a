import type { Compilation, Overrides } from './compilation.js';
import type { ts } from './compiler.js';
import { wouldOmit } from './tsconfig.js';

/** A file is not in a composite project's list. Our programs have a list of their own, so theirs says nothing. */
const NOT_LISTED = 6307;

export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** From 5.6 on, the compiler checks only the nodes that it is given, as it does for editors. Before, it checks all. */
interface RegionChecker {
  getSemanticDiagnostics(
    source: ts.SourceFile,
    token: undefined,
    nodes: readonly ts.Node[],
  ): readonly ts.Diagnostic[];
}

export function problemsIn(compilation: Compilation, program: ts.Program, file: string): Problem[] {
  const source = program.getSourceFile(file);
  if (!source) return [];
  const { declaration, composite } = program.getCompilerOptions();
  return errorsAmong(compilation, source, file, [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
    ...(declaration || composite ? program.getDeclarationDiagnostics(source) : []),
  ]);
}

function errorsAmong(
  { compiler: { api } }: Compilation,
  source: ts.SourceFile,
  file: string,
  diagnostics: readonly ts.Diagnostic[],
): Problem[] {
  return diagnostics
    .filter(({ category, code }) => category === api.DiagnosticCategory.Error && code !== NOT_LISTED)
    .map(({ start, code, messageText }) => ({
      file,
      line: source.getLineAndCharacterOfPosition(start ?? 0).line + 1,
      message: `TS${code}: ${api.flattenDiagnosticMessageText(messageText, '\n').split('\n')[0]}`,
    }));
}

/** What `after` holds more of than `before`. */
export function surplus<T>(after: readonly T[], before: readonly T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const item of before) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return after.filter((item) => {
    const left = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), left - 1);
    return left <= 0;
  });
}

function unlistedAmong({ configuration, readProjectFile }: Compilation, files: readonly string[]): Problem[] {
  const message = `TS${NOT_LISTED}: A composite project must list all files, and its tsconfig does not include this one.`;
  return files
    .filter((file) => readProjectFile(file) === undefined && wouldOmit(configuration, file))
    .map((file) => ({ file, line: 1, message }));
}

export function newProblems(
  compilation: Compilation,
  files: readonly string[],
  overrides: Overrides,
): Problem[] {
  const changed = compilation.programFor(files, overrides);
  const after = [
    ...unlistedAmong(compilation, files),
    ...files.flatMap((file) => problemsIn(compilation, changed, file)),
  ];
  const existing = [...new Set(after.map(({ file }) => file))].filter(
    (file) => compilation.readProjectFile(file) !== undefined,
  );
  if (existing.length === 0) return after;
  const current = compilation.programFor(existing, new Map());
  const before = existing.flatMap((file) => problemsIn(compilation, current, file));
  return surplus(after, before, ({ file, message }) => `${file} ${message}`);
}

/** As `newProblems`, of the top-level statements that differ from the current text alone, and beside a program at hand. */
export function newProblemsNearby(
  compilation: Compilation,
  files: readonly string[],
  overrides: Overrides,
  baseFor: (file: string) => ts.Program | undefined,
): Problem[] {
  const program = compilation.programFor(files, overrides);
  return files.flatMap((file) => {
    const [source, current] = [program.getSourceFile(file), compilation.readProjectFile(file) ?? ''];
    const nodes = source?.statements.filter((node) => !current.includes(node.getText(source))) ?? [];
    if (!source || nodes.length === 0) return [];
    const isInside = ({ start = 0 }: ts.Diagnostic): boolean =>
      nodes.some(({ pos, end }) => pos <= start && start < end);
    const diagnostics = (program as RegionChecker).getSemanticDiagnostics(source, undefined, nodes);
    const after = errorsAmong(compilation, source, file, diagnostics.filter(isInside));
    const base = after.length > 0 ? baseFor(file) : undefined;
    return base ? surplus(after, problemsIn(compilation, base, file), ({ message }) => message) : after;
  });
}

/** The other files that hold the name of a private member that a file gains: a subclass there may have one too. */
export function namesakesOf(compilation: Compilation, file: string, overrides: Overrides): string[] {
  const privateIn = (text: string | undefined): string[] =>
    [...(text ?? '').matchAll(/\bprivate (?:static |async |\*)*([\w$]+)/g)].map(([, name]) => name ?? '');
  const gained = surplus(
    privateIn(overrides.get(file)),
    privateIn(compilation.readProjectFile(file)),
    (name) => name,
  );
  const mentions = (other: string): boolean =>
    gained.some((name) => compilation.readProjectFile(other)?.includes(name));
  return gained.length > 0
    ? compilation.configuration.fileNames.filter((other) => other !== file && mentions(other))
    : [];
}

/** By name, whether each class at the top of a file has a member that is not public. */
function classesIn({ compiler: { api } }: Compilation, file: string, text = ''): Map<string, boolean> {
  const isHidden = (member: ts.ClassElement): boolean =>
    (api.getCombinedModifierFlags(member) & api.ModifierFlags.NonPublicAccessibilityModifier) !== 0 ||
    (member.name !== undefined && api.isPrivateIdentifier(member.name));
  const { statements } = api.createSourceFile(file, text, api.ScriptTarget.Latest, true);
  return new Map(
    statements
      .filter(api.isClassDeclaration)
      .map(({ name, members }) => [name?.text ?? '', members.some(isHidden)]),
  );
}

/** The other files that name a class which gains its first private member: no object of the same shape passes for it then. */
export function lookAlikesOf(compilation: Compilation, file: string, overrides: Overrides): string[] {
  const [old, text] = [compilation.readProjectFile(file), overrides.get(file)];
  if (old === undefined || !text?.includes('private ')) return [];
  const before = classesIn(compilation, file, old);
  const closed = [...classesIn(compilation, file, text)].filter(
    ([name, hides]) => hides && before.get(name) === false,
  );
  const namesOne = (other: string): boolean =>
    closed.some(([name]) => compilation.readProjectFile(other)?.includes(name));
  return closed.length > 0
    ? compilation.configuration.fileNames.filter((other) => other !== file && namesOne(other))
    : [];
}

/** The files of the project that import one of these, directly or not. */
export function dependentsOf(compilation: Compilation, files: readonly string[]): string[] {
  const {
    compiler: { api },
    configuration: { fileNames, options },
  } = compilation;
  const cache = api.createModuleResolutionCache('/', (name) => name, options);
  const importers = new Map<string, string[]>();
  for (const importer of fileNames) {
    for (const { fileName } of api.preProcessFile(compilation.readProjectFile(importer) ?? '', true, true)
      .importedFiles) {
      const imported =
        api.resolveModuleName(fileName, importer, options, api.sys, cache).resolvedModule?.resolvedFileName ??
        '';
      importers.set(imported, [...(importers.get(imported) ?? []), importer]);
    }
  }
  const reached = new Set(files);
  for (const file of reached) for (const importer of importers.get(file) ?? []) reached.add(importer);
  return [...reached].filter((file) => !files.includes(file));
}
