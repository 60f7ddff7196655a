import type { WrittenType } from '../../../codemods/engine/type-oracle.js';
import type { ts } from './compiler.js';
import type { Place } from './specifiers.js';

/** The text for the type of an expression or pattern. */
type Write = (node: ts.Node) => WrittenType | undefined;

export function around(type: WrittenType | undefined, before: string, after: string): WrittenType[] {
  return type ? [{ ...type, text: before + type.text + after }] : [];
}

function property(owner: ts.Node, name: string, write: Write): WrittenType[] {
  const type = write(owner);
  if (!type || /^this\b/.test(type.text)) return [];
  const needsBrackets = /^[^<{]*( [|&] |=>)|^typeof/.test(type.text);
  return around(type, needsBrackets ? '(' : '', `${needsBrackets ? ')' : ''}["${name}"]`);
}

function destructured({ api, checker }: Place, element: ts.BindingElement, write: Write): WrittenType[] {
  const holder = element.parent.parent;
  const isInferred = api.isVariableDeclaration(holder) && !holder.type;
  const owner = (isInferred ? holder.initializer : undefined) ?? element.parent;
  const member = property(owner, (element.propertyName ?? element.name).getText(), write);
  const type = checker.getTypeAtLocation(element.name);
  const isFilledIn = element.initializer && checker.getNonNullableType(type) === type;
  return isFilledIn ? member.flatMap((text) => around(text, 'NonNullable<', '>')) : member;
}

function returned(
  { api, checker }: Place,
  { expression: callee }: ts.CallExpression,
  write: Write,
): WrittenType[] {
  const signatures = checker.getTypeAtLocation(callee).getCallSignatures();
  if (signatures.length !== 1 || signatures[0]?.typeParameters) return [];
  if (api.isPropertyAccessExpression(callee)) {
    return property(callee.expression, callee.name.text, write).flatMap((type) =>
      around(type, 'ReturnType<', '>'),
    );
  }
  const meaningAt = (node: ts.Node): ts.Symbol | undefined =>
    checker.resolveName(callee.getText(), node, api.SymbolFlags.Value, false);
  const isTopLevel = api.isIdentifier(callee) && meaningAt(callee.getSourceFile()) === meaningAt(callee);
  return around(
    isTopLevel ? { text: `typeof ${callee.text}`, imports: [] } : write(callee),
    'ReturnType<',
    '>',
  );
}

/** A variable's type in terms of where its value came from: `Options["key"]`, `ReturnType<typeof f>`. */
export function derivedTypes(place: Place, declaration: ts.Declaration, write: Write): WrittenType[] {
  const { api } = place;
  if (api.isBindingElement(declaration)) {
    const isProperty = api.isObjectBindingPattern(declaration.parent) && !declaration.dotDotDotToken;
    return isProperty ? destructured(place, declaration, write) : [];
  }
  const value =
    api.isVariableDeclaration(declaration) && !declaration.type ? declaration.initializer : undefined;
  if (value && api.isPropertyAccessExpression(value))
    return property(value.expression, value.name.text, write);
  return value && api.isCallExpression(value) ? returned(place, value, write) : [];
}
