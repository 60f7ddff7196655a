import type { TypeImport, WrittenType } from '../../../codemods/engine/type-oracle.js';
import { onOneLine } from '../../../codemods/syntax/type-text.js';
import type { ts } from './compiler.js';
import { around, Derivation, orUndefined } from './derived-types.js';
import { CUT_OFF, printType } from './print-type.js';
import { STAND_IN } from './sfc-text.js';
import { importFor, qualifiedName, type Place } from './specifiers.js';

/** Up to this length a type is written as it is; past it, a shorter way to say it is looked for. */
const SHORT = 56;
const MAX_DEPTH = 3;
const IMPORT_TYPE = /(typeof )?import\("([^"]+)"(?:, \{.*?\} \})?\)(?:\.([\w$]+))?/g;

/** `resolveName` is there in every version, but public only from 5.4. */
function resolves({ api, checker, node }: Place, name: string): boolean {
  const { Type, Namespace, Value, Alias } = api.SymbolFlags;
  return checker.resolveName(name, node, Type | Namespace | Value | Alias, false) !== undefined;
}

function namesResolve(place: Place, text: string, imported: readonly TypeImport[]): boolean {
  const { api } = place;
  const known = new Set(['const', ...imported.map(({ name }) => name)]);
  const used: string[] = [];
  const visit = (node: ts.Node): void => {
    if (api.isTypeParameterDeclaration(node)) known.add(node.name.text);
    if (api.isTypeReferenceNode(node)) used.push(node.typeName.getText());
    if (api.isTypeQueryNode(node)) used.push(node.exprName.getText());
    api.forEachChild(node, visit);
  };
  visit(api.createSourceFile('type.ts', `let x: ${text}`, api.ScriptTarget.Latest, true));
  return used
    .map((name) => name.split('.')[0] ?? '')
    .every((name) => known.has(name) || resolves(place, name));
}

function importedNames({ api, node }: Place): ts.Identifier[] {
  return node.getSourceFile().statements.flatMap((statement) => {
    const clause = api.isImportDeclaration(statement) ? statement.importClause : undefined;
    const bound = clause?.namedBindings;
    const named = bound && api.isNamedImports(bound) ? bound.elements : [bound];
    return [clause, ...named].flatMap((each) => each?.name ?? []);
  });
}

/** To the compiler all types from modules that it cannot find are one, which it prints under the name of the first such import. */
function mayBeMisnamed(place: Place, text: string): boolean {
  const { checker } = place;
  const isLost = (name: ts.Identifier): boolean => {
    const symbol = checker.getSymbolAtLocation(name);
    return symbol !== undefined && checker.isUnknownSymbol(checker.getAliasedSymbol(symbol));
  };
  const [names, words] = [importedNames(place), new Set(text.match(/[\w$.]+/g))];
  const used = names.find((name) => words.has(name.text) && isLost(name));
  return used !== undefined && used === names.find(isLost);
}

/** Undefined for a type that is too long to be of use. */
function inFull(place: Place, type: ts.Type): string | undefined {
  const { NoTruncation, UseTypeOfFunction } = place.api.TypeFormatFlags;
  const brief = printType(place, type, UseTypeOfFunction);
  if (!CUT_OFF.test(brief)) return brief;
  // The paths of modules count towards the compiler's limit, and not towards ours.
  const isCutByPaths = brief.replace(/import\("[^"]*("\)\.|$)/g, '').length < 2 * SHORT;
  const full = isCutByPaths ? printType(place, type, UseTypeOfFunction | NoTruncation) : brief;
  return CUT_OFF.test(full) || full.length > 2000 ? undefined : full;
}

/** `Dirent<string>` is `Dirent`, where that is the default. */
function withoutDefaults(place: Place, type: ts.Type, text: string, depth = 0): string {
  const { api, checker } = place;
  const isReference =
    type.flags & api.TypeFlags.Object && (type as ts.ObjectType).objectFlags & api.ObjectFlags.Reference;
  const reference = isReference ? (type as ts.TypeReference) : undefined;
  const given = reference ? checker.getTypeArguments(reference) : [];
  const parameters = reference?.target.typeParameters ?? [];
  if (parameters.length > 0 && parameters.every((parameter, at) => parameter.getDefault() === given[at])) {
    const list = parameters.map((_, at) => printType(place, given[at] ?? type, api.TypeFormatFlags.None));
    const name = type.getSymbol()?.name ?? '';
    return text.replaceAll(`${name}<${list.join(', ')}>`, () => name);
  }
  const parts = depth < MAX_DEPTH ? (type.isUnion() ? type.types : given) : [];
  return parts.reduce((shorter, part) => withoutDefaults(place, part, shorter, depth + 1), text);
}

/** The compiler's own text for a type, with its `import("…")` turned into imports; JSDoc keeps them in place. */
function printed(place: Place, type: ts.Type): WrittenType | undefined {
  const { node } = place;
  const isScript = Boolean(node.getSourceFile().flags & place.api.NodeFlags.JavaScriptFile);
  const imports: TypeImport[] = [];
  let isWritable = true;
  const raw = inFull(place, type);
  if (raw === undefined || raw.includes(STAND_IN) || mayBeMisnamed(place, raw)) return undefined;
  const text = withoutDefaults(place, type, raw)
    .replace(/; \}/g, ' }')
    .replace(/(?<=Array|Buffer)<ArrayBufferLike>/g, '')
    .replace(/(\w\?: [\w.[\]]+) \| undefined(?=[;,)]| \})/g, '$1')
    .replace(IMPORT_TYPE, (_, query: string = '', module: string, inner: string | undefined) => {
      const wanted = inner === undefined ? undefined : importFor(place, module, inner);
      isWritable &&= wanted !== undefined && wanted.name !== 'default';
      if (!wanted) return '';
      const { name, from } = wanted;
      if (isScript || resolves(place, name))
        return (
          query + ((isScript ? undefined : qualifiedName(place, from, name)) ?? `import("${from}").${name}`)
        );
      imports.push(wanted);
      return query + name;
    });
  return isWritable && !/\bunique symbol\b/.test(text) && namesResolve(place, text, imports)
    ? { text, imports }
    : undefined;
}

function flattened(node: ts.Node): string | undefined {
  const text = node.getText();
  if (/\/[/*]/.test(text) || /\{[^}]*\n/.test(text)) return undefined;
  return onOneLine(text);
}

function symbolOf({ api, checker }: Place, node: ts.Node): ts.Symbol | undefined {
  if (!api.isIdentifier(node)) return undefined;
  return api.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
}

function declarationOf(place: Place, node: ts.Node): ts.Declaration | undefined {
  const { api } = place;
  if (api.isParameter(node)) return node;
  return api.isObjectBindingPattern(node) ? node.parent : symbolOf(place, node)?.valueDeclaration;
}

function assertedType({ api }: Place, holder: ts.Node): ts.TypeNode | undefined {
  const value = api.isVariableDeclaration(holder) ? holder.initializer : undefined;
  return value && api.isAsExpression(value) && !api.isConstTypeReference(value.type) ? value.type : undefined;
}

/** What the author wrote for a variable, a parameter or the property that it is destructured from. */
function annotationOf(place: Place, declaration: ts.Declaration): ts.TypeNode | undefined {
  const { api, checker } = place;
  const key = api.isBindingElement(declaration)
    ? (declaration.propertyName ?? declaration.name).getText()
    : undefined;
  const holder = key
    ? checker.getTypeAtLocation(declaration.parent).getProperty(key)?.valueDeclaration
    : declaration;
  const isAnnotated =
    holder &&
    (api.isParameter(holder) || api.isVariableDeclaration(holder) || api.isPropertySignature(holder));
  return isAnnotated && holder.getSourceFile() === declaration.getSourceFile()
    ? (holder.type ?? api.getJSDocType(holder) ?? assertedType(place, holder))
    : undefined;
}

/** Ways to say the type through the declaration of the variable that has it. */
function throughDeclaration(
  place: Place,
  type: ts.Type,
  declaration: ts.Declaration,
  derivation: Derivation | undefined,
): WrittenType[] {
  const { api, checker } = place;
  const name = api.getNameOfDeclaration(declaration);
  if (!name) return [];
  const declared = checker.getTypeAtLocation(name);
  if (declared !== type && checker.getNonNullableType(declared) !== type)
    return derivation?.ofNarrowed(type, declared, name) ?? [];
  const annotation = annotationOf(place, declaration);
  const text = annotation && flattened(annotation);
  const written = text && namesResolve(place, text, []) ? [{ text, imports: [] }] : [];
  const derived = derivation ? [...derivation.ofName(name), ...derivation.ofDeclaration(declaration)] : [];
  const annotated = annotation && checker.getTypeFromTypeNode(annotation);
  const isOptional = annotated && annotated !== declared && !api.isBindingElement(declaration);
  if (declared === type) return [...(isOptional ? written.map(orUndefined) : []), ...derived];
  return [
    ...(isOptional ? written : []),
    ...[...written, ...derived].flatMap((each) => around(each, 'NonNullable<', '>')),
  ];
}

/** A copy of the members of an object type or a union goes out of date, and linters frown on `any` and `import()`, so a longer reference is better. */
function weightOf({ text }: WrittenType): number {
  const isCopy = text.startsWith('{') || /"( \| "[^"]*"){2}/.test(text);
  return (isCopy ? 2 * text.length : text.length) + (/\bany\b|\bimport\(/.test(text) ? SHORT : 0);
}

/** The author's annotation, where it is of just this type. */
function ownText(place: Place, type: ts.Type, declaration: ts.Declaration): string | undefined {
  const annotation = annotationOf(place, declaration);
  return annotation && place.checker.getTypeFromTypeNode(annotation) === type
    ? flattened(annotation)
    : undefined;
}

/** A type as a person would write it at `place`; `node` is the expression that has it, if any does. */
export function writeType(place: Place, type: ts.Type, node?: ts.Node, depth = 0): WrittenType | undefined {
  const declaration = node && declarationOf(place, node);
  const own = declaration && ownText(place, type, declaration);
  // A reference would only hide it. And each part of a type that does not resolve prints under the name of the whole.
  if (!own && type.flags & place.api.TypeFlags.Any) return { text: 'any', imports: [] };
  const direct = own ? { text: own, imports: [] } : printed(place, type);
  if (direct && (own ? own.length : weightOf(direct)) <= SHORT) return direct;
  const derivation =
    depth < MAX_DEPTH
      ? new Derivation(place, (part, at) => writeType(place, part, at, depth + 1))
      : undefined;
  const isLiteral = node !== undefined && place.api.isObjectLiteralExpression(node);
  if (!declaration) return (isLiteral ? derivation?.ofLiteral(type)[0] : undefined) ?? direct;
  const indirect = throughDeclaration(place, type, declaration, derivation);
  // A type that is derived from a copy of some members is no better than that copy.
  const references = indirect.filter(({ text }) => !/^(\w+<)*\(?\{/.test(text) || !direct);
  return [...(direct ? [direct] : []), ...references].sort((a, b) => weightOf(a) - weightOf(b))[0];
}
