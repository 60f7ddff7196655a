import { contains, isFunction, type FunctionNode, type Node } from '../../../../codemods/syntax/ast.js';
import { nameFunction } from '../../../../codemods/syntax/function-name.js';
import { scopesOf, type Variable } from '../../../../codemods/syntax/scopes.js';
import type { Source } from '../../../../codemods/syntax/source.js';
import { ancestorsOf, enclosingFunction } from '../../../../codemods/syntax/walk.js';
import type { Sides } from '../sandbox/protocol.js';
import { fingerprintOf, walkCode, withoutCasts, type Declaration } from './declarations.js';
import { takesOtherArguments } from './pairing.js';

/** A nested function, with what it needs in order to run outside the function around it. */
export interface Closure {
  readonly source: Source;
  readonly fn: FunctionNode;
  /** The variables around it, which become inputs, each with the node that declares it. */
  readonly variables: ReadonlyMap<string, Node>;
  /** The functions around it that it calls, which run as they are. */
  readonly siblings: ReadonlyMap<string, FunctionNode>;
}

export interface ClosurePair extends Sides<Closure> {
  readonly name: string;
  /** What its module exposes it as. */
  readonly key: string;
  /** Nothing around it changed, so it must behave as it did. */
  readonly standsAlone: boolean;
}

function nestedIn({ nodes, fn: outer, source }: Declaration): Map<string, FunctionNode> {
  scopesOf(source);
  const paths = new Map<FunctionNode, string>();
  const found = new Map<string, FunctionNode>();
  for (const root of nodes) {
    walkCode(root, (node) => {
      if (!isFunction(node) || node === outer) return;
      const { name, qualifier } = nameFunction(node, [...ancestorsOf(node)].reverse());
      const parent = enclosingFunction(node);
      let path = `${(parent && paths.get(parent)) ?? ''}/${qualifier} ${name}`;
      while (found.has(path)) path += '+';
      paths.set(node, path);
      found.set(path, node);
    });
  }
  return found;
}

function functionHeldBy({ defs: [definition], references }: Variable): FunctionNode | undefined {
  const node = definition?.node;
  if (definition?.type === 'FunctionName' && node && isFunction(node)) return node;
  const isWhole = node?.type === 'VariableDeclarator' && node.id.type === 'Identifier';
  const value = isWhole && node.init ? withoutCasts(node.init) : undefined;
  const isFixed = references.every((reference) => !reference.isWrite() || reference.init);
  return value && isFunction(value) && isFixed ? value : undefined;
}

/** Undefined for one that cannot stand anywhere else. */
function closureOf(source: Source, fn: FunctionNode): Closure | undefined {
  const scopes = scopesOf(source);
  const [variables, siblings] = [new Map<string, Node>(), new Map<string, FunctionNode>()];
  const bodies = new Set([fn]);
  let isMovable = true;
  const visit = (node: Node, body: FunctionNode): void => {
    isMovable &&= node.type !== 'Super';
    const variable = scopes.referenceOf(node)?.resolved;
    const id = variable?.identifiers[0];
    if (!variable || !id || variable.scope.block.type === 'Program' || contains(body.range, id.range)) return;
    const held = functionHeldBy(variable);
    if (!held || (held !== fn && contains(held.range, fn.range)))
      return void variables.set(variable.name, id);
    siblings.set(variable.name, held);
    bodies.add(held);
  };
  for (const body of bodies) walkCode(body, (node) => visit(node, body));
  const clashes = [...siblings.keys()].some((name) => variables.has(name));
  return isMovable && !clashes ? { source, fn, variables, siblings } : undefined;
}

/** The declaration without one closure, and without the functions that only it has. */
function surroundingsOf({ nodes }: Declaration, fn: FunctionNode, own: ReadonlySet<Node>): string {
  const isLeftOut = (node: Node): boolean => {
    const value = node.type === 'VariableDeclaration' ? node.declarations[0].init : node;
    return node === fn || (value !== null && own.has(value) && !node.type.endsWith('Expression'));
  };
  return nodes.map((node) => fingerprintOf(node, isLeftOut)).join();
}

/** The changed functions inside a declaration that both versions have, outermost first. */
export function changedClosures(declarations: Sides<Declaration>): ClosurePair[] {
  const [old, now] = [nestedIn(declarations.before), nestedIn(declarations.after)];
  const unpaired = new Set(
    [...old, ...now].filter(([path]) => !old.has(path) || !now.has(path)).map(([, fn]) => fn),
  );
  return [...now].flatMap(([path, fn]): ClosurePair[] => {
    const former = old.get(path);
    if (!former || takesOtherArguments(former, fn) || fingerprintOf(former) === fingerprintOf(fn)) return [];
    const [before, after] = [
      closureOf(declarations.before.source, former),
      closureOf(declarations.after.source, fn),
    ];
    if (!before || !after) return [];
    const isKnown = [...after.variables.keys()].every((name) => before.variables.has(name));
    if (!isKnown || [...after.siblings.keys()].some((name) => before.variables.has(name))) return [];
    const standsAlone =
      surroundingsOf(declarations.before, former, unpaired) ===
      surroundingsOf(declarations.after, fn, unpaired);
    const name = nameFunction(fn, [...ancestorsOf(fn)].reverse()).name.replace(/ (.)/g, (_, first: string) =>
      first.toUpperCase(),
    );
    const key = `${declarations.after.name}${path}`;
    return [{ name, key, before, after: { ...after, variables: before.variables }, standsAlone }];
  });
}
