import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { onOneLine } from '../../syntax/type-text.js';
import { canLiftOut } from '../region/declarations.js';
import { isVisibleAt } from '../region/home.js';
import { lookUp } from '../region/mentions.js';
import type { Region } from '../region/region.js';

/** Code on its way to a new home, be it a region or not. */
type Moving = Pick<Region, 'source' | 'scopes' | 'home' | 'first' | 'range' | 'inputs' | 'types'>;

export interface NeededTypes {
  readonly parameters: readonly TSESTree.TSTypeParameter[];
  /** Aliases and interfaces of the function's own, which must move out of it. */
  readonly declarations: readonly Node[];
}

/** A name in a type that is neither a member nor a key. */
export const TYPE_NAME = /(?<![.\w$])[A-Za-z_$][\w$]*(?![\w$]|\??:)/g;

export function namesIn(typeText: string): string[] {
  return typeText.replace(/(['"]).*?\1/g, '').match(TYPE_NAME) ?? [];
}

export function parameterText(
  { source }: Moving,
  { name, constraint, const: isConst }: TSESTree.TSTypeParameter,
): string {
  const bound = constraint ? ` extends ${onOneLine(textOf(source, constraint))}` : '';
  return `${isConst ? 'const ' : ''}${name.name}${bound}`;
}

function isOwnClassParameter({ home }: Moving, variable: Variable): boolean {
  const owner = home.kind === 'method' && !home.anchor.static ? home.anchor.parent.parent : undefined;
  return (
    owner?.typeParameters !== undefined &&
    variable.identifiers.some(({ range }) => contains(owner.typeParameters?.range ?? [0, 0], range))
  );
}

/** A local type can move out if it names nothing that stays behind, and its name means nothing else in the file. */
function canHoist(region: Moving, variable: Variable, declaration: Node): boolean {
  const { scopes, home, source } = region;
  const isShared = scopes.manager.scopes.some(
    (scope) => scope !== variable.scope && scope.set.has(variable.name),
  );
  const isGlobal = scopes.references.some(
    ({ identifier, resolved }) => !resolved && identifier.name === variable.name,
  );
  const staysBehind = scopes.references.some(({ identifier, resolved }) => {
    if (
      !resolved ||
      !contains(declaration.range, identifier.range) ||
      contains(declaration.range, resolved.scope.block.range)
    )
      return false;
    return (
      !isVisibleAt(home, resolved) &&
      !isOneOf(resolved.defs[0]?.node.type, ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration'])
    );
  });
  const isSimple = variable.defs.length === 1 && canLiftOut(source, declaration);
  return isSimple && !isShared && !isGlobal && !staysBehind;
}

/** The type parameters and local types behind the moved code and these type texts; undefined if one cannot follow. */
export function neededTypes(region: Moving, texts: readonly string[]): NeededTypes | undefined {
  const isHidden = (variable: Variable): boolean =>
    variable.isTypeVariable && !isVisibleAt(region.home, variable) && !isOwnClassParameter(region, variable);
  const named = (text: string): Variable[] =>
    namesIn(text)
      .flatMap((name) => lookUp(region, name) ?? [])
      .filter(isHidden);
  const queried = texts.flatMap((text) =>
    [...text.matchAll(/typeof ([\w$]+)/g)].flatMap(([, name]) => lookUp(region, name ?? '') ?? []),
  );
  if (queried.some((variable) => !isVisibleAt(region.home, variable) && !region.inputs.includes(variable)))
    return undefined;
  const needed = new Set([...region.types.filter(isHidden), ...texts.flatMap(named)]);
  const nodes: Node[] = [];
  for (const variable of needed) {
    const node = variable.defs[0]?.node;
    const isDeclaration = node?.type === 'TSTypeAliasDeclaration' || node?.type === 'TSInterfaceDeclaration';
    if (!node || contains(region.range, node.range)) return undefined;
    if (node.type !== 'TSTypeParameter' && !(isDeclaration && canHoist(region, variable, node)))
      return undefined;
    nodes.push(node);
    const text = node.type === 'TSTypeParameter' ? parameterText(region, node) : textOf(region.source, node);
    for (const other of named(text)) needed.add(other);
  }
  nodes.sort((a, b) => a.range[0] - b.range[0]);
  return {
    parameters: nodes.filter((node) => node.type === 'TSTypeParameter'),
    declarations: nodes.filter((node) => node.type !== 'TSTypeParameter'),
  };
}
