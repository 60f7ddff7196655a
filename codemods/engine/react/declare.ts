import { isFunction, unexported, type FunctionNode, type Node } from '../../syntax/ast.js';
import { type Edit } from '../../syntax/edit/edits.js';
import { fits, inline, layOut, onePerLine, openBrace, quoted } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { hasBlankLineAfter, hasBlankLineBefore, indentAt } from '../../syntax/edit/trivia.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { directivesAround } from '../../syntax/pinned/index.js';
import type { Rendering } from '../candidate.js';
import type { Refusal, Snapshot } from '../contract.js';
import { namesIn, neededTypes, parameterText } from '../extraction/generics.js';
import { typeDeclaration } from '../extraction/named-types.js';
import { insertAtHome } from '../extraction/place.js';
import { importEdits } from '../extraction/type-imports.js';
import { TypeSource } from '../extraction/type-source.js';
import { functionHomes, type Home } from '../region/home.js';
import { refuse } from '../region/refusals.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { constantKeyword } from '../top-level.js';
import type { TypeImport } from '../type-oracle.js';
import { isWithin } from './captures.js';
import { ownRange } from './removal.js';

/** The function that code is taken out of, and where new declarations go. */
export interface Origin {
  readonly source: Source;
  readonly snapshot: Snapshot;
  readonly holder: FunctionNode;
  readonly home: Home;
}

export interface Field {
  readonly name: string;
  readonly type?: string;
  readonly optional?: boolean;
}

/** A component or a hook, as text for the indentation of its home. */
export interface Definition {
  readonly name: string;
  readonly typeParameters: readonly string[];
  /** The type of the variable that holds it: `FC<Props>`. */
  readonly annotation?: string;
  readonly parameters: readonly Field[];
  /** Set when the parameters are one object: the name of its type, or nothing for an inline type or none. */
  readonly bundle?: { readonly typeName?: string };
  readonly returnType?: string;
  /** Statements, with an empty one for a blank line; or an expression in brackets. */
  readonly body: readonly string[] | string;
}

export function originOf(source: Source, snapshot: Snapshot, holder: Node): Origin | undefined {
  const [home] = functionHomes(source, holder);
  return isFunction(holder) && home?.kind === 'module' ? { source, snapshot, holder, home } : undefined;
}

export function neighboursOf({ home }: Origin): Node[] {
  return (statementsOf(home.anchor.parent) ?? []).map(unexported);
}

/** The holder's word to React Compiler, which holds for the code wherever it goes. */
export function compilerDirectives({ source }: Origin, inner: Node): string[] {
  const style = styleOf(source);
  return directivesAround(source, inner.range).flatMap((directive) => [
    quoted(style, directive) + style.semi,
    '',
  ]);
}

export function homeIndent({ source, home }: Origin): string {
  return indentAt(source, home.anchor.range[0]);
}

/** Statements with their comments and the blank lines between them, one level inside the home. */
export function movedStatements(
  origin: Origin,
  statements: readonly Node[],
  edits: readonly Edit[],
): string[] {
  const { source } = origin;
  const indent = homeIndent(origin) + styleOf(source).indent;
  const ranges = statements.map((statement) => ownRange(source, statement, statements));
  return ranges.flatMap((range, index) => {
    const previous = ranges[index - 1];
    const isApart =
      previous && (hasBlankLineBefore(source, range[0]) || hasBlankLineAfter(source, previous[1]));
    const own = edits.filter((edit) => isWithin([range], edit));
    return [...(isApart ? [''] : []), movedText(source, range, indent, own)];
  });
}

/** Writes the types of one candidate, and collects the imports that they need. */
export class Typing {
  readonly isTyped: boolean;
  private readonly types: TypeSource;
  private readonly written: string[] = [];

  constructor(private readonly origin: Origin) {
    const { source, snapshot } = origin;
    this.isTyped = isTypeScript(source) || snapshot.types?.checks(source.path) === true;
    this.types = new TypeSource(source, snapshot.types);
  }

  /** The type of a value where `node` names it. */
  at(node: Node): string | undefined {
    const variable = scopesOf(this.origin.source).variableOf(node);
    const type = this.types.at(node, node.range[0]);
    const declarator = variable?.identifiers[0]?.parent;
    const isText = declarator?.type === 'VariableDeclarator' && declarator.init?.type === 'Literal';
    if (isText && !declarator.id.typeAnnotation && /^(['"])[^|]*\1$/.test(type ?? '')) return 'string';
    return type ?? (variable && this.types.hasCompiler ? this.types.declared(variable) : undefined);
  }

  expected(node: Node): string | undefined {
    return this.types.expected(node);
  }

  /** One of React's types, by the name that the file has for it or will import. */
  fromReact(name: string): string {
    const { source, home } = this.origin;
    if (home.scope.set.has(name)) return name;
    if (!isTypeScript(source)) return `import('react').${name}`;
    if (home.scope.set.has('React')) return `React.${name}`;
    this.types.imports.push({ name, from: 'react' });
    return name;
  }

  /** Notes that these types are written, and gives the type parameters that they and the code need. */
  settle(texts: readonly string[], first: Node, types: readonly Variable[]): string[] | Refusal {
    const { source, home } = this.origin;
    const site = { source, home, scopes: scopesOf(source), first, range: first.range, inputs: [], types };
    const needed = neededTypes(site, texts);
    if (!needed || needed.declarations.length > 0) return refuse('local-type');
    this.written.push(...texts.flatMap(namesIn));
    return needed.parameters.map((parameter) => parameterText(site, parameter));
  }

  get imports(): TypeImport[] {
    // Packages that build on each other export one type under one name.
    return this.types.imports.filter(
      ({ name }, index, all) =>
        this.written.includes(name) && all.findIndex((each) => each.name === name) === index,
    );
  }
}

function memberOf({ name, type, optional }: Field): string {
  return `${name}${optional ? '?' : ''}: ${type}`;
}

/** A named object type, with those of the type parameters that it needs: how it is referred to, and its text. */
export function objectType(
  origin: Origin,
  name: string,
  typeParameters: readonly string[],
  fields: readonly Field[],
): { name: string; text: string } {
  const bare = (parameter: string): string => parameter.replace(/^const | extends .*/g, '');
  const named = [
    ...fields.map(({ type }) => type ?? ''),
    ...typeParameters.map((each) => each.split(' extends ')[1] ?? ''),
  ].flatMap(namesIn);
  const needed = typeParameters
    .filter((each) => named.includes(bare(each)))
    .map((each) => each.replace(/^const /, ''));
  const listed = (items: readonly string[]): string =>
    items.length > 0 ? `${name}<${items.join(', ')}>` : name;
  const text = typeDeclaration(origin.source, homeIndent(origin), listed(needed), fields.map(memberOf));
  return { name: listed(needed.map(bare)), text };
}

/** A hoisted function needs a hoisted helper; anything else is written as its neighbours are. */
export function isWrittenAsArrow(origin: Origin): boolean {
  const anchor = unexported(origin.home.anchor);
  if (anchor.type === 'FunctionDeclaration') return false;
  const style = origin.snapshot.conventions?.(origin.source.path).functionStyle;
  const init = anchor.type === 'VariableDeclaration' ? anchor.declarations[0].init : undefined;
  if (init?.type === 'ArrowFunctionExpression' || style === 'expression') return true;
  if (style === 'declaration' || origin.holder.type === 'FunctionExpression') return false;
  return !neighboursOf(origin).some(({ type }) => type === 'FunctionDeclaration');
}

function docComment(origin: Origin, { parameters, bundle, typeParameters }: Definition): string {
  const typed = parameters.filter(({ type }) => type !== undefined);
  const tags = [
    ...typeParameters.map((name) => `@template ${name}`),
    ...(bundle && typed.length > 0 ? ['@param {object} props'] : []),
    ...typed.map(({ name, type }) => `@param {${type}} ${bundle ? 'props.' : ''}${name}`),
  ];
  const lines = tags.length > 0 ? ['/**', ...tags.map((tag) => ` * ${tag}`), ' */', ''] : [];
  return lines.join(styleOf(origin.source).eol + homeIndent(origin));
}

function signature(
  origin: Origin,
  { parameters, bundle, annotation }: Definition,
  open: string,
  close: string,
): string {
  const [style, indent] = [styleOf(origin.source), homeIndent(origin)];
  const isTyped =
    isTypeScript(origin.source) && annotation === undefined && parameters[0]?.type !== undefined;
  const names = parameters.map(({ name }) => name);
  if (!bundle || names.length === 0)
    return layOut(style, indent, {
      open: `${open}(`,
      items: isTyped ? parameters.map(memberOf) : names,
      close: `)${close}`,
    });
  if (!isTyped || bundle.typeName) {
    const type = isTyped ? `: ${bundle.typeName}` : '';
    return layOut(style, indent, { open: `${open}({`, items: names, close: `}${type})${close}` });
  }
  const type = { open: '}: {', items: parameters.map(memberOf), close: `})${close}`, separator: ';' };
  const pattern = { open: `${open}({`, items: names };
  const line = inline(style, { ...pattern, close: inline(style, type) });
  return fits(style, indent, line)
    ? line
    : onePerLine(style, indent, { ...pattern, close: onePerLine(style, indent, type) });
}

/** What stands before the bracket of the parameters. */
function opening(origin: Origin, { name, typeParameters, annotation }: Definition): string {
  const isArrow = isWrittenAsArrow(origin);
  const listed = isTypeScript(origin.source) ? typeParameters.join(', ') : '';
  // `<T>` alone would open an element.
  const generics = listed && `<${listed}${isArrow && /^\w+$/.test(listed) ? ',' : ''}>`;
  const keyword = constantKeyword(origin.source, origin.home.anchor.parent);
  if (isArrow) return `${keyword} ${name}${annotation ? `: ${annotation}` : ''} = ${generics}`;
  return `function ${name}${generics}${styleOf(origin.source).spaceBeforeParen ? ' ' : ''}`;
}

export function definitionText(origin: Origin, definition: Definition): string {
  const { returnType, body } = definition;
  const [style, indent] = [styleOf(origin.source), homeIndent(origin)];
  const [isArrow, isTyped] = [isWrittenAsArrow(origin), isTypeScript(origin.source)];
  const open = opening(origin, definition);
  const result = `${isTyped && returnType ? `: ${returnType}` : ''}${isArrow ? ' =>' : ''}`;
  const [comment, end] = [isTyped ? '' : docComment(origin, definition), isArrow ? style.semi : ''];
  if (typeof body === 'string')
    return comment + signature(origin, definition, open, `${result} (`) + body.slice(1) + end;
  const lines = body.map((text) => style.eol + (text === '' ? '' : indent + style.indent + text));
  const head = signature(origin, definition, open, result + openBrace(style, indent));
  return `${comment}${head}${lines.join('')}${style.eol}${indent}}${end}`;
}

/** Above the holder, and above the type of its props, which belongs with it. */
export function insertAbove(origin: Origin, texts: readonly string[]): Edit {
  const { source, home } = origin;
  const siblings = statementsOf(home.anchor.parent) ?? [];
  const previous = siblings[siblings.indexOf(home.anchor) - 1];
  const type = previous && unexported(previous);
  const isType = type?.type === 'TSTypeAliasDeclaration' || type?.type === 'TSInterfaceDeclaration';
  const uses = (isType && scopesOf(source).variableOf(type.id)?.references) || [];
  const isOwn = uses.length > 0 && uses.every(({ identifier }) => isWithin([home.anchor.range], identifier));
  const isBorrowed = isType && texts.some((text) => namesIn(text).includes(type.id.name));
  const anchor = previous && isOwn && !isBorrowed ? previous : home.anchor;
  return insertAtHome(source, { kind: 'module', scope: home.scope, anchor }, texts);
}

/** The edits, with the imports for their types. */
export function finish({ source, snapshot }: Origin, edits: readonly Edit[], typing: Typing): Rendering {
  const imports = importEdits(source, typing.imports, snapshot.conventions?.(source.path));
  return { kind: 'rendering', edits: [...imports, ...edits] };
}
