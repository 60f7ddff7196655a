import type { TypeImport, WrittenType } from '../../codemods/type-oracle.js';
import type { ts } from './compiler.js';
import { specifierFor, type Place } from './specifiers.js';

/** Up to this length a type is written as it is; past it, a shorter way to say it is looked for. */
const SHORT = 48;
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

/** The compiler's own text for a type, with its `import("…")` turned into imports; JSDoc keeps them in place. */
function printed(place: Place, type: ts.Type): WrittenType | undefined {
  const { api, checker, node } = place;
  const isScript = !/\.[cm]?tsx?$/.test(node.getSourceFile().fileName);
  const imports: TypeImport[] = [];
  let isWritable = true;
  const raw = checker.typeToString(
    type,
    node,
    api.TypeFormatFlags.NoTruncation | api.TypeFormatFlags.UseTypeOfFunction,
  );
  if (raw.length > 2000) return undefined;
  const text = raw
    .replace(/; \}/g, ' }')
    .replace(IMPORT_TYPE, (_, query: string | undefined, module: string, name: string | undefined) => {
      const from = name === undefined ? undefined : specifierFor(place, module, name);
      if (from === undefined || name === undefined || name === 'default') isWritable = false;
      else if (isScript || resolves(place, name)) return `${query ?? ''}import("${from}").${name}`;
      else imports.push({ name, from });
      return `${query ?? ''}${name}`;
    });
  return isWritable &&
    !/\.\.\. |\.\.\.[;,> ]|\bunique symbol\b/.test(text) &&
    namesResolve(place, text, imports)
    ? { text, imports }
    : undefined;
}

function flattened(node: ts.Node): string | undefined {
  const text = node.getText();
  if (/\/[/*]/.test(text) || /\{[^}]*\n/.test(text)) return undefined;
  return text
    .replace(/\s*\n\s*/g, ' ')
    .replace(/([<([]) |,? ([>)\]])/g, '$1$2')
    .replace(/^[|&] /, '');
}

function around(type: WrittenType | undefined, before: string, after: string): WrittenType[] {
  return type ? [{ ...type, text: before + type.text + after }] : [];
}

class TypeWriter {
  constructor(private readonly place: Place) {}

  /** The best text for `type`, which is that of `node` or a narrowing of it. */
  write(type: ts.Type, node: ts.Node | undefined, depth = 0): WrittenType | undefined {
    const { api, checker } = this.place;
    const symbol = node && this.symbolOf(node);
    const declaration = symbol?.valueDeclaration;
    const declared = declaration && api.getNameOfDeclaration(declaration);
    const declaredType = declared && checker.getTypeAtLocation(declared);
    const isNonNull =
      declaredType && declaredType !== type && checker.getNonNullableType(declaredType) === type;
    const annotation = declaration && this.annotation(declaration, type);
    const direct = [...(annotation ? [annotation] : []), ...around(printed(this.place, type), '', '')];
    const short = direct.find(({ text }) => text.length <= SHORT);
    if (short || !declaration || depth > 3 || (declaredType !== type && !isNonNull))
      return short ?? direct[0];
    const derived = this.derived(declaration, depth).flatMap((text) =>
      isNonNull ? around(text, 'NonNullable<', '>') : [text],
    );
    return [...direct, ...derived].sort((a, b) => a.text.length - b.text.length)[0];
  }

  private symbolOf(node: ts.Node): ts.Symbol | undefined {
    const { api, checker } = this.place;
    if (!api.isIdentifier(node)) return undefined;
    return api.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
  }

  /** The author's own words for this very type. */
  private annotation(declaration: ts.Declaration, type: ts.Type): WrittenType | undefined {
    const { api, checker } = this.place;
    const key = api.isBindingElement(declaration)
      ? (declaration.propertyName ?? declaration.name).getText()
      : undefined;
    const holder = key
      ? checker.getTypeAtLocation(declaration.parent).getProperty(key)?.valueDeclaration
      : declaration;
    const isAnnotated =
      holder &&
      (api.isParameter(holder) || api.isVariableDeclaration(holder) || api.isPropertySignature(holder));
    const written = isAnnotated ? holder.type : undefined;
    const text = written?.getSourceFile() === declaration.getSourceFile() ? flattened(written) : undefined;
    return written && text && checker.getTypeFromTypeNode(written) === type
      ? { text, imports: [] }
      : undefined;
  }

  private property(owner: ts.Node, name: string, depth: number): WrittenType[] {
    const { checker } = this.place;
    const type = this.write(checker.getTypeAtLocation(owner), owner, depth + 1);
    const needsBrackets = type && /^[^<{]*( [|&] |=>)|^typeof/.test(type.text);
    return around(type, needsBrackets ? '(' : '', `${needsBrackets ? ')' : ''}["${name}"]`);
  }

  /** The type in terms of where the value came from: `Options["key"]`, `ReturnType<typeof f>`. */
  private derived(declaration: ts.Declaration, depth: number): WrittenType[] {
    const { api, checker } = this.place;
    if (
      api.isBindingElement(declaration) &&
      api.isObjectBindingPattern(declaration.parent) &&
      !declaration.dotDotDotToken
    ) {
      const holder = declaration.parent.parent;
      const owner =
        api.isVariableDeclaration(holder) && holder.initializer && !holder.type
          ? holder.initializer
          : declaration.parent;
      const member = this.property(owner, (declaration.propertyName ?? declaration.name).getText(), depth);
      return declaration.initializer ? member.flatMap((type) => around(type, 'NonNullable<', '>')) : member;
    }
    const value =
      api.isVariableDeclaration(declaration) && !declaration.type ? declaration.initializer : undefined;
    if (value && api.isPropertyAccessExpression(value))
      return this.property(value.expression, value.name.text, depth);
    if (!value || !api.isCallExpression(value)) return [];
    const signatures = checker.getTypeAtLocation(value.expression).getCallSignatures();
    if (signatures.length !== 1 || signatures[0]?.typeParameters) return [];
    const callee = value.expression;
    if (api.isPropertyAccessExpression(callee))
      return this.property(callee.expression, callee.name.text, depth).flatMap((type) =>
        around(type, 'ReturnType<', '>'),
      );
    const isGlobal =
      api.isIdentifier(callee) &&
      checker.resolveName(callee.text, callee.getSourceFile(), api.SymbolFlags.Value, false) ===
        checker.resolveName(callee.text, callee, api.SymbolFlags.Value, false);
    return around(
      isGlobal
        ? { text: `typeof ${callee.getText()}`, imports: [] }
        : this.write(checker.getTypeAtLocation(callee), callee, depth + 1),
      'ReturnType<',
      '>',
    );
  }
}

/** A type as a person would write it at `place`; `node` is the expression that has it, if any does. */
export function writeType(place: Place, type: ts.Type, node?: ts.Node): WrittenType | undefined {
  return new TypeWriter(place).write(type, node);
}
