import type { Api, ts } from '../../../project/compiler/compiler.js';
import {
  ANY,
  BUILT_INS,
  type Entry,
  type Field,
  type ObjectShape,
  type Shape,
  type ShapeId,
} from '../sandbox/protocol.js';
import type { Shapes } from './shapes.js';

const LISTS: Readonly<Record<string, 'array' | 'set' | 'promise' | 'iterator' | 'asyncIterator'>> = {
  Array: 'array',
  ReadonlyArray: 'array',
  ArrayLike: 'array',
  Iterable: 'array',
  RegExpMatchArray: 'array',
  RegExpExecArray: 'array',
  Set: 'set',
  ReadonlySet: 'set',
  WeakSet: 'set',
  Promise: 'promise',
  PromiseLike: 'promise',
  Iterator: 'iterator',
  IterableIterator: 'iterator',
  Generator: 'iterator',
  AsyncIterable: 'asyncIterator',
  AsyncIterableIterator: 'asyncIterator',
  AsyncGenerator: 'asyncIterator',
};
const MAPS = new Set(['Map', 'ReadonlyMap', 'WeakMap']);
const ELEMENTS = new Set(['ReactElement', 'ReactPortal']);
const OF_THE_PLATFORM = /\/lib\.[\w.]+\.d\.ts$|\/@types\/(node|react)\//;

export interface Hints {
  /** The named values that a field is compared with. */
  constantsOf(field: string): ShapeId[];
  /** Where to find a class of the project, if its methods should run for real. */
  realClass(file: string, name: string): Entry | undefined;
}

/** Shapes for the compiler's types. */
export class TypeShapes {
  constructor(
    private readonly api: Api,
    readonly checker: ts.TypeChecker,
    private readonly shapes: Shapes,
    private readonly hints: Hints,
  ) {}

  /** ANY for a type that says nothing. */
  of(given: ts.Type | undefined): ShapeId {
    const type = given && this.concrete(given);
    return !type || this.saysNothing(type) ? ANY : this.shapes.defer(type, () => this.shapeOf(type));
  }

  ofSymbol(symbol: ts.Symbol, at: ts.Node): ShapeId {
    return this.of(this.checker.getTypeOfSymbolAtLocation(symbol, at));
  }

  private is(type: ts.Type, flags: ts.TypeFlags): boolean {
    return (type.flags & flags) !== 0;
  }

  private concrete(type: ts.Type): ts.Type | undefined {
    const { TypeFlags } = this.api;
    const isGeneric = this.is(type, TypeFlags.InstantiableNonPrimitive | TypeFlags.Index);
    return isGeneric ? this.checker.getBaseConstraintOfType(type) : type;
  }

  private saysNothing(type: ts.Type): boolean {
    const { TypeFlags } = this.api;
    if (this.is(type, TypeFlags.Any | TypeFlags.Unknown)) return true;
    const isBare = this.is(type, TypeFlags.Object) && type.getProperties().length === 0;
    const members = (): unknown[] => [
      ...type.getCallSignatures(),
      ...type.getConstructSignatures(),
      ...this.checker.getIndexInfosOfType(type),
    ];
    return isBare && members().length === 0;
  }

  private shapeOf(type: ts.Type): Shape {
    const { TypeFlags } = this.api;
    if (this.is(type, TypeFlags.Boolean)) return { kind: 'boolean' };
    if (type.isUnion()) return this.unionOf(type);
    if (type.isStringLiteral() || type.isNumberLiteral()) return { kind: 'literal', value: type.value };
    if (this.is(type, TypeFlags.BooleanLiteral))
      return { kind: 'literal', value: this.checker.typeToString(type) === 'true' };
    if (this.is(type, TypeFlags.Null)) return { kind: 'literal', value: null };
    if (this.is(type, TypeFlags.TemplateLiteral)) {
      const { texts, types } = type as ts.TemplateLiteralType;
      return { kind: 'template', texts, holes: types.map((hole) => this.of(hole)) };
    }
    const primitives = [
      [TypeFlags.VoidLike | TypeFlags.Never, 'undefined'],
      [TypeFlags.StringLike, 'string'],
      [TypeFlags.NumberLike, 'number'],
      [TypeFlags.BigIntLike, 'bigint'],
      [TypeFlags.ESSymbolLike, 'symbol'],
    ] as const;
    const kind = primitives.find(([flags]) => this.is(type, flags))?.[1];
    if (kind) return { kind };
    if (this.is(type, TypeFlags.NonPrimitive)) return { kind: 'object', fields: [], isOpen: true };
    return this.brandedShapeOf(type) ?? this.platformShapeOf(type) ?? this.objectOf(type);
  }

  private unionOf(type: ts.UnionType): Shape {
    const isNode = type.types.some((member) => member.getSymbol()?.name === 'ReactPortal');
    const kept = isNode
      ? type.types.filter((member) => !this.is(member, this.api.TypeFlags.Object))
      : type.types;
    const element = isNode ? [this.shapes.add({ kind: 'builtIn', name: 'ReactElement' })] : [];
    return { kind: 'union', options: [...kept.map((member) => this.of(member)), ...element] };
  }

  /** `string & { brand: 'id' }` is a string. */
  private brandedShapeOf(type: ts.Type): Shape | undefined {
    const members = type.isIntersection() ? type.types.map((member) => this.shapes.get(this.of(member))) : [];
    return members.find(({ kind }) => kind !== 'object' && kind !== 'any' && kind !== 'union');
  }

  private platformShapeOf(type: ts.Type): Shape | undefined {
    const { target, objectFlags } = type as ts.TypeReference;
    const parts =
      objectFlags & this.api.ObjectFlags.Reference
        ? this.checker.getTypeArguments(type as ts.TypeReference)
        : [];
    if (target && target.objectFlags & this.api.ObjectFlags.Tuple) {
      const { fixedLength, hasRestElement } = target as ts.TupleType;
      return {
        kind: 'tuple',
        items: parts.slice(0, fixedLength + Number(hasRestElement)).map((part) => this.of(part)),
      };
    }
    const symbol = type.getSymbol();
    const file = symbol?.declarations?.[0]?.getSourceFile().fileName ?? '';
    if (!symbol || !OF_THE_PLATFORM.test(file) || type.getConstructSignatures().length > 0) return undefined;
    return this.namedShapeOf(
      file.includes('/react/') && symbol.name === 'Element' ? 'ReactElement' : symbol.name,
      type,
      parts,
    );
  }

  private namedShapeOf(name: string, type: ts.Type, [first, second]: readonly ts.Type[]): Shape | undefined {
    const list = Object.hasOwn(LISTS, name) ? LISTS[name] : undefined;
    if (list) return { kind: list, of: this.of(first ?? type.getNumberIndexType()) };
    if (MAPS.has(name)) return { kind: 'map', key: this.of(first), of: this.of(second) };
    if (name === 'Function') return { kind: 'object', fields: [], returns: ANY };
    const builtIn = ELEMENTS.has(name) ? 'ReactElement' : BUILT_INS.find((known) => known === name);
    return builtIn && { kind: 'builtIn', name: builtIn };
  }

  private objectOf(type: ts.Type): Shape {
    const [call] = type.getCallSignatures();
    const [construct] = type.getConstructSignatures();
    const symbol = type.getSymbol();
    const isInstance =
      symbol !== undefined && (symbol.flags & this.api.SymbolFlags.Class) !== 0 && !construct;
    const file = symbol?.valueDeclaration?.getSourceFile().fileName ?? '';
    const index = type.getStringIndexType();
    const item = type.getNumberIndexType();
    if (item && !index && type.getProperty('map')) return { kind: 'array', of: this.of(item) };
    return {
      kind: 'object',
      fields: type.getProperties().flatMap((property) => this.fieldOf(property, type) ?? []),
      index: index && this.of(index),
      returns: call && this.shapes.defer(call, () => this.shapes.get(this.of(call.getReturnType()))),
      ...this.implementationOf(type),
      constructs: construct && this.of(construct.getReturnType()),
      className: isInstance ? symbol.name : undefined,
      realClass: isInstance ? this.hints.realClass(file, symbol.name) : undefined,
    };
  }

  /** What a function's own declaration shows. A mere function type shows neither, since many functions fit it. */
  private implementationOf(type: ts.Type): Pick<ObjectShape, 'arity' | 'needsThis'> {
    const { api } = this;
    const [call, overload] = type.getCallSignatures();
    const fn = overload ? undefined : call?.declaration;
    const isOwn =
      fn &&
      (api.isFunctionDeclaration(fn) ||
        api.isMethodDeclaration(fn) ||
        api.isArrowFunction(fn) ||
        api.isFunctionExpression(fn));
    if (!isOwn) return {};
    const body = fn.body?.getText() ?? '';
    const takesAll = fn.parameters.some(({ dotDotDotToken }) => dotDotDotToken) || /\barguments\b/.test(body);
    const isBound = (): boolean => /bind/i.test(fn.parent.getText());
    return {
      arity: takesAll ? undefined : fn.parameters.length,
      needsThis: api.isMethodDeclaration(fn) && /\bthis\./.test(body) && !isBound(),
    };
  }

  private fieldOf(property: ts.Symbol, holder: ts.Type): Field | undefined {
    const { name, flags } = property;
    if (name.startsWith('__@') || name === 'prototype') return undefined;
    const at =
      property.declarations?.[0] ?? holder.getSymbol()?.declarations?.[0] ?? this.api.factory.createNull();
    const shape = this.shapes.defer(property, (): Shape => {
      const id = this.ofSymbol(property, at);
      const own = this.shapes.get(id);
      const isByIdentity = own.kind === 'symbol' || (own.kind === 'object' && own.className !== undefined);
      const constants = isByIdentity ? this.hints.constantsOf(name) : [];
      return constants.length > 0 ? { kind: 'union', options: [id, ...constants] } : own;
    });
    return {
      name: name.replace('#', () => '$_'),
      shape,
      optional: (flags & this.api.SymbolFlags.Optional) !== 0,
    };
  }
}
