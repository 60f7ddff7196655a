import type { Compilation, Overrides } from './compilation.js';
import type { Api, ts } from './compiler.js';
import { surplus } from './diagnostics.js';
import { canonicalType, CUT_OFF, printType } from './print-type.js';

// Emitting declarations would be simpler, but it expands private type aliases, which can take all the memory there is.

const MOST_PARTS = 300;
/** Stands for the file as a whole. */
export const NO_LINE = 0;
/** `module.exports`, which may gain members as any module may gain exports. */
const MODULE_OBJECT = 'export export=';

/** What the binder leaves on a source file, in every version that we drive. */
interface Bound {
  readonly locals?: ts.SymbolTable;
  readonly symbol?: ts.Symbol;
}

interface Entry {
  readonly symbol: ts.Symbol;
  /** An export, or a class member that is not private. */
  readonly isPublic: boolean;
  pieces?: string[];
}

/** The values that one version of a file declares at its top level, and their members. */
class Surface {
  readonly entries = new Map<string, Entry>();
  private readonly checker: ts.TypeChecker;

  constructor(
    private readonly api: Api,
    program: ts.Program,
    private readonly source: ts.SourceFile & Bound,
  ) {
    this.checker = program.getTypeChecker();
    this.collect(source.locals, '', source.symbol === undefined);
    this.collect(source.symbol?.exports, 'export ', true);
  }

  /** Undefined for a member that takes its type from assignments elsewhere. */
  textOf(key: string): string | undefined {
    const { api } = this;
    const declarations = this.entries.get(key)?.symbol.declarations ?? [];
    const isAssigned = (node: ts.Node): boolean =>
      api.isPropertyDeclaration(node)
        ? !node.type && !node.initializer
        : api.isBinaryExpression(node) || api.isPropertyAccessExpression(node) || api.isBindingElement(node);
    return declarations.some(isAssigned) ? undefined : declarations.map((node) => node.getText()).join();
  }

  lineOf(key: string): number {
    const [declaration] = this.entries.get(key)?.symbol.declarations ?? [];
    const isHere = declaration?.getSourceFile() === this.source;
    return isHere ? this.source.getLineAndCharacterOfPosition(declaration.getStart()).line + 1 : NO_LINE;
  }

  /** The type as text, in pieces of no order. */
  piecesOf(key: string): string[] {
    const entry = this.entries.get(key);
    if (!entry) return [];
    return (entry.pieces ??= this.spell(this.typeOf(entry.symbol), key === MODULE_OBJECT));
  }

  private typeOf(symbol: ts.Symbol): ts.Type {
    return this.checker.getTypeOfSymbolAtLocation(symbol, this.source);
  }

  /** A type that the compiler cuts off is taken apart, outermost parts first, as far as the budget goes. */
  private spell(whole: ts.Type, takeApart: boolean): string[] {
    const { UseAliasDefinedOutsideCurrentScope, WriteClassExpressionAsTypeLiteral } =
      this.api.TypeFormatFlags;
    const format = UseAliasDefinedOutsideCurrentScope | WriteClassExpressionAsTypeLiteral;
    const types = new Set([whole]);
    const texts: string[] = [];
    for (const type of types) {
      const text = printType({ checker: this.checker }, type, format);
      const isTooLong = CUT_OFF.test(text) && types.size < MOST_PARTS;
      const parts = isTooLong || (takeApart && type === whole) ? this.partsOf(type) : [];
      for (const part of parts) if (typeof part !== 'string') types.add(part);
      // A member that the type has elsewhere too is spelled only once.
      if (type.isUnion() && parts.length > 0) texts.push(`${parts.length} members`);
      texts.push(
        ...(parts.length > 0
          ? parts.filter((part) => typeof part === 'string')
          : [canonicalType(this.api, text)]),
      );
    }
    return texts;
  }

  private partsOf(type: ts.Type): (ts.Type | string)[] {
    const { ObjectFlags, TypeFlags } = this.api;
    if (type.aliasSymbol) return [type.aliasSymbol.name, ...(type.aliasTypeArguments ?? [])];
    if (type.isUnionOrIntersection()) return type.types;
    if (!(type.flags & TypeFlags.Object)) return [];
    if ((type as ts.ObjectType).objectFlags & ObjectFlags.Reference)
      return [type.getSymbol()?.name ?? '', ...this.checker.getTypeArguments(type as ts.TypeReference)];
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const members = [...type.getProperties(), ...signatures.flatMap(({ parameters }) => parameters)];
    return [
      ...members.flatMap((member) => [member.name, this.typeOf(member)]),
      ...signatures.map((signature) => signature.getReturnType()),
    ];
  }

  private collect(table: ts.SymbolTable | undefined, prefix: string, isPublic: boolean): void {
    const { SymbolFlags, ModifierFlags, getCombinedModifierFlags } = this.api;
    table?.forEach((symbol) => {
      const [declaration] = symbol.declarations ?? [];
      if (!declaration || !(symbol.flags & (SymbolFlags.Value | SymbolFlags.Alias))) return;
      const key = prefix + symbol.name;
      const isPrivate =
        symbol.name.startsWith('#') || getCombinedModifierFlags(declaration) & ModifierFlags.Private;
      this.entries.set(key, { symbol, isPublic: isPublic && !isPrivate });
      // An instance of a class that is not exported may still be handed out.
      this.collect(symbol.members, `${key}#`, true);
      this.collect(symbol.exports, `${key}.`, isPublic);
    });
  }
}

const surfaces = new WeakMap<ts.Program, Map<string, Surface>>();

function surfaceOf(compilation: Compilation, file: string, program: ts.Program): Surface | undefined {
  const source = program.getSourceFile(file);
  const known = surfaces.get(program) ?? new Map<string, Surface>();
  if (source && !known.has(file))
    surfaces.set(program, known.set(file, new Surface(compilation.compiler.api, program, source)));
  return known.get(file);
}

/** The lines of the declarations that change what the file shows to others. None if it at most gains exports or members. */
export function reshapedLines(
  compilation: Compilation,
  file: string,
  overrides: Overrides,
  base?: ts.Program,
): number[] {
  if (compilation.readProjectFile(file) === undefined) return [];
  const after = surfaceOf(compilation, file, compilation.programFor([file], overrides));
  const before = surfaceOf(compilation, file, base ?? compilation.programFor([file], new Map()));
  return reshapedBetween(before, after);
}

/** Whether `version`, in the same program as `file`, shows others all that `file` does. */
export function keepsSurface(
  compilation: Compilation,
  program: ts.Program,
  file: string,
  version: string,
): boolean {
  const [before, after] = [file, version].map((path) => surfaceOf(compilation, path, program));
  return reshapedBetween(before, after).length === 0;
}

function reshapedBetween(before: Surface | undefined, after: Surface | undefined): number[] {
  if (!after || !before) return after === before ? [] : [NO_LINE];
  const keys = [...before.entries.keys()];
  const isPublic = (key: string): boolean => before.entries.get(key)?.isPublic === true;
  if (keys.some((key) => isPublic(key) && !after.entries.has(key))) return [NO_LINE];
  const isEdited = (key: string): boolean =>
    after.entries.has(key) && (before.textOf(key) === undefined || before.textOf(key) !== after.textOf(key));
  const differs = (key: string): boolean => {
    const [old, now] = [before.piecesOf(key), after.piecesOf(key)];
    return surplus(old, now, String).length > 0 || (key !== MODULE_OBJECT && now.length > old.length);
  };
  // A declaration that reads the same can change its type only through one that does not.
  const causes = keys.filter(isEdited).filter(differs);
  if (causes.length === 0 || !keys.filter(isPublic).some(differs)) return [];
  return [...new Set(causes.map((key) => after.lineOf(key)))];
}
