import type { WrittenType } from '../../../codemods/engine/type-oracle.js';
import { unionOf } from '../../../codemods/syntax/type-text.js';
import type { ts } from './compiler.js';
import type { Place } from './specifiers.js';

/** Gives the text for a type; `node` is the expression or pattern that has it, if any does. */
export type Write = (type: ts.Type, node?: ts.Node) => WrittenType | undefined;

export function around(type: WrittenType | undefined, before: string, after: string): WrittenType[] {
  return type ? [{ ...type, text: before + type.text + after }] : [];
}

export function orUndefined(type: WrittenType): WrittenType {
  return { ...type, text: unionOf([type.text, 'undefined']) };
}

function indexed(owner: WrittenType | undefined, key: WrittenType | undefined): WrittenType[] {
  if (!owner || !key || /^this\b/.test(owner.text)) return [];
  const item = key.text === 'number' ? /^(?:Readonly)?Array<([^|&]*)>$/.exec(owner.text)?.[1] : undefined;
  if (item) return [{ ...owner, text: item }];
  const needsBrackets = /^[^<{]*( [|&] |=>)|^typeof/.test(owner.text);
  const text = `${needsBrackets ? `(${owner.text})` : owner.text}[${key.text}]`;
  return [{ text, imports: [...owner.imports, ...key.imports] }];
}

function plain(text: string): WrittenType {
  return { text, imports: [] };
}

function membersOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** Says types in terms of others, as a person does where a type has no name of its own. */
export class Derivation {
  constructor(
    private readonly place: Place,
    private readonly write: Write,
  ) {}

  /** A variable's type by where its value came from: `Options["key"]`, `ReturnType<typeof f>`, `Rows[number]`. */
  ofDeclaration(declaration: ts.Declaration): WrittenType[] {
    const { api } = this.place;
    if (api.isBindingElement(declaration)) return this.destructured(declaration);
    if (api.isParameter(declaration)) return declaration.type ? [] : this.contextual(declaration);
    if (!api.isVariableDeclaration(declaration) || declaration.type) return [];
    const loop = declaration.parent.parent;
    if (api.isForOfStatement(loop)) return this.element(loop.expression);
    return declaration.initializer ? this.ofValue(declaration.initializer) : [];
  }

  /** `typeof LIMITS`, for a name that means the same all over the file. */
  ofName(node: ts.Node): WrittenType[] {
    const { api, checker } = this.place;
    if (!api.isIdentifier(node)) return [];
    const meaningAt = (at: ts.Node): ts.Symbol | undefined =>
      checker.resolveName(node.text, at, api.SymbolFlags.Value, false);
    const meaning = meaningAt(node);
    return meaning && meaning === meaningAt(node.getSourceFile()) ? [plain(`typeof ${node.text}`)] : [];
  }

  /** `Extract<Action, { type: "add" }>`, for those members of a union that a test of their tag leaves. */
  ofNarrowed(type: ts.Type, union: ts.Type, name: ts.Node): WrittenType[] {
    const { checker } = this.place;
    const [kept, all] = [membersOf(type), membersOf(union)];
    if (kept.length >= all.length || !kept.every((member) => all.includes(member))) return [];
    if (kept.every((member) => member.isStringLiteral())) return this.ofRemaining(kept, union);
    const tagsOf = (member: ts.Type, key: string): readonly ts.Type[] => {
      const property = member.getProperty(key);
      return property ? membersOf(checker.getTypeOfSymbolAtLocation(property, name)) : [];
    };
    for (const { name: key } of type.getProperties()) {
      const tags = [...new Set(kept.flatMap((member) => tagsOf(member, key)))];
      const isPicked = (member: ts.Type): boolean => tagsOf(member, key).some((tag) => tags.includes(tag));
      const isTag = /^[\w$]+$/.test(key) && tags.every((tag) => tag.isLiteral());
      if (!isTag || all.filter(isPicked).length !== kept.length) continue;
      const texts = tags.map((tag) => checker.typeToString(tag));
      const whole = this.write(union, name);
      const present = whole && { ...whole, text: whole.text.replace(/( \| (undefined|null))+$/, '') };
      return around(present, 'Extract<', `, { ${key}: ${texts.join(' | ')} }>`);
    }
    return [];
  }

  /** `Exclude<Target, "web">`, where that leaves out fewer words than it keeps. */
  private ofRemaining(kept: readonly ts.Type[], union: ts.Type): WrittenType[] {
    const { checker } = this.place;
    const present = checker.getNonNullableType(union);
    const dropped = membersOf(present).filter((member) => !kept.includes(member));
    const isWorthIt = dropped.length > 0 && 2 * dropped.length < kept.length;
    if (!isWorthIt || !present.aliasSymbol || !dropped.every((member) => member.isStringLiteral())) return [];
    const texts = dropped.map((member) => checker.typeToString(member));
    return around(this.write(present), 'Exclude<', `, ${texts.join(' | ')}>`);
  }

  /** The one object type with a name in the file that has all of this object's properties, and that it fits. */
  ofLiteral(type: ts.Type): WrittenType[] {
    const { api, checker, node } = this.place;
    const keys = type.getProperties().map(({ name }) => name);
    const names = node.getSourceFile().statements.flatMap((statement): readonly ts.Identifier[] => {
      const bindings = api.isImportDeclaration(statement) ? statement.importClause?.namedBindings : undefined;
      if (bindings && api.isNamedImports(bindings)) return bindings.elements.map(({ name }) => name);
      return api.isInterfaceDeclaration(statement) || api.isTypeAliasDeclaration(statement)
        ? [statement.name]
        : [];
    });
    const fitting = names.filter((name) => {
      const symbol = checker.getSymbolAtLocation(name);
      const named = symbol && checker.getDeclaredTypeOfSymbol(symbol);
      const isGeneric = named?.aliasTypeArguments ?? (named as ts.InterfaceType | undefined)?.typeParameters;
      return (
        named &&
        !isGeneric &&
        keys.every((key) => named.getProperty(key)) &&
        checker.isTypeAssignableTo(type, named)
      );
    });
    return keys.length > 1 && fitting.length === 1 ? fitting.map(({ text }) => plain(text)) : [];
  }

  private of(node: ts.Node): WrittenType | undefined {
    return this.write(this.place.checker.getTypeAtLocation(node), node);
  }

  private ofValue(value: ts.Expression): WrittenType[] {
    const { api } = this.place;
    if (api.isAwaitExpression(value))
      return this.ofValue(value.expression).flatMap((type) => around(type, 'Awaited<', '>'));
    if (api.isCallExpression(value)) return this.returned(value);
    if (api.isOptionalChain(value)) return [];
    if (api.isPropertyAccessExpression(value)) return this.property(value.expression, value.name.text);
    if (!api.isElementAccessExpression(value)) return [];
    const [owner, key] = [this.of(value.expression), this.of(value.argumentExpression)];
    const anyKey = this.takesEveryKey(value) ? around(owner, 'keyof ', '') : [];
    return [key, ...anyKey].flatMap((each) => indexed(owner, each));
  }

  private takesEveryKey({ expression, argumentExpression }: ts.ElementAccessExpression): boolean {
    const { checker } = this.place;
    const keys = membersOf(checker.getTypeAtLocation(argumentExpression));
    const owner = checker.getTypeAtLocation(expression);
    const isKey = (key: ts.Type): boolean =>
      key.isStringLiteral() && owner.getProperty(key.value) !== undefined;
    return keys.length > 2 && keys.length === owner.getProperties().length && keys.every(isKey);
  }

  private property(owner: ts.Node, name: string): WrittenType[] {
    return indexed(this.of(owner), plain(`"${name}"`));
  }

  private element(list: ts.Node): WrittenType[] {
    const isList = this.place.checker.getTypeAtLocation(list).getNumberIndexType() !== undefined;
    return isList ? indexed(this.of(list), plain('number')) : [];
  }

  private destructured(element: ts.BindingElement): WrittenType[] {
    const { api, checker } = this.place;
    if (!api.isObjectBindingPattern(element.parent) || element.dotDotDotToken) return [];
    const holder = element.parent.parent;
    const value = api.isVariableDeclaration(holder) && !holder.type ? holder.initializer : undefined;
    const owner = value && api.isIdentifier(value) ? value : element.parent;
    const key = (element.propertyName ?? element.name).getText();
    const property = checker.getTypeAtLocation(owner).getProperty(key);
    const held = property && checker.getTypeOfSymbolAtLocation(property, element);
    const type = checker.getTypeAtLocation(element.name);
    const member = held ? this.property(owner, key) : [];
    if (!element.initializer || held === type) return member;
    return checker.getNonNullableType(type) === type
      ? member.flatMap((text) => around(text, 'NonNullable<', '>'))
      : member.map(orUndefined);
  }

  private returned({ expression: callee }: ts.CallExpression): WrittenType[] {
    const { api, checker } = this.place;
    const signatures = checker.getTypeAtLocation(callee).getCallSignatures();
    if (signatures.length !== 1 || signatures[0]?.typeParameters) return [];
    const [fn = this.of(callee)] = api.isPropertyAccessExpression(callee)
      ? this.property(callee.expression, callee.name.text)
      : this.ofName(callee);
    return around(fn, 'ReturnType<', '>');
  }

  /** A callback's parameter, through the named type of the callback. */
  private contextual(parameter: ts.ParameterDeclaration): WrittenType[] {
    const { api, checker } = this.place;
    const fn = parameter.parent;
    const isValue = api.isArrowFunction(fn) || api.isFunctionExpression(fn);
    const callback = isValue && !parameter.dotDotDotToken ? checker.getContextualType(fn) : undefined;
    if (!callback?.aliasSymbol) return [];
    const position = fn.parameters.indexOf(parameter);
    const setter = position === 0 ? this.storeSetter(callback) : [];
    const [open, close] = parameter.initializer ? ['NonNullable<', '>'] : ['', ''];
    return setter.length > 0
      ? setter
      : around(this.write(callback), `${open}Parameters<`, `>[${position}]${close}`);
  }

  /** The `set` of a Zustand store has a computed type; its documentation names it through `StoreApi`. */
  private storeSetter({ aliasSymbol, aliasTypeArguments }: ts.Type): WrittenType[] {
    const { api, checker, node } = this.place;
    const isZustand = aliasSymbol?.declarations?.[0]?.getSourceFile().fileName.includes('/zustand/');
    const state = isZustand && aliasSymbol?.name === 'StateCreator' ? aliasTypeArguments?.[0] : undefined;
    const isImported = checker.resolveName('StoreApi', node, api.SymbolFlags.Type, false) !== undefined;
    return around(state && this.write(state), 'StoreApi<', '>["setState"]').map(({ text, imports }) => ({
      text,
      imports: isImported ? imports : [...imports, { name: 'StoreApi', from: 'zustand' }],
    }));
  }
}
