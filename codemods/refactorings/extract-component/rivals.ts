import { functionNamed } from '../../engine/react/evaluation.js';
import { usesOf } from '../../engine/react/captures.js';
import { isFunction, type FunctionNode, type Node } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { unwrap } from '../../syntax/paths.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, nodesOf } from '../../syntax/walk.js';
import {
  attributeOf,
  carrierOf,
  childrenOf,
  isMarkup,
  listOf,
  resultsOf,
  returnerOf,
  rowMakerOf,
  tagOf,
  valueOf,
  type Markup,
} from './markup.js';

// React keeps an element's state, focus and scroll position when the next render has an element of the same type
// in the same place, whichever branch of the code made it. Such elements are rivals for one place.

/** Names of values that hold markup from elsewhere, which may be of any type. */
const FOREIGN_MARKUP = /^render|(children|content|element|fallback|icon|node|placeholder|slot)$/i;

/** The variable that a function can be called by. */
export function variableHolding(source: Source, fn: FunctionNode): Variable | undefined {
  const holder = lastName(fn.parent) === 'useCallback' ? fn.parent.parent : fn.parent;
  const id = fn.type === 'FunctionDeclaration' ? fn.id : holder?.type === 'VariableDeclarator' && holder.id;
  return id ? scopesOf(source).variableOf(id) : undefined;
}

/** The variable that a node's value is put into. */
export function variableAssigned(source: Source, node: Node): Variable | undefined {
  const { parent } = node;
  if (parent?.type === 'VariableDeclarator') return scopesOf(source).variableOf(parent.id);
  const isAssigned = parent?.type === 'AssignmentExpression' && parent.right === node;
  return isAssigned ? scopesOf(source).variableOf(parent.left) : undefined;
}

/** The method or arrow field of the class around it that `this.renderRow(…)` calls. */
function methodCalledBy(call: Node): FunctionNode | undefined {
  const callee = call.type === 'CallExpression' ? call.callee : undefined;
  if (callee?.type !== 'MemberExpression' || callee.object.type !== 'ThisExpression') return undefined;
  const members = [...ancestorsOf(call)].find((node) => node.type === 'ClassBody')?.body ?? [];
  const member = members.findLast((each) => 'key' in each && lastName(each.key) === lastName(callee));
  return member && 'value' in member && member.value && isFunction(member.value) ? member.value : undefined;
}

function branchesOf(source: Source, node: Node): (Node | null | undefined)[] | undefined {
  switch (node.type) {
    case 'JSXExpressionContainer':
      return [node.expression];
    case 'ConditionalExpression':
      return [node.consequent, node.alternate];
    case 'LogicalExpression':
      return node.operator === '&&' ? [node.right] : [node.left, node.right];
    case 'ArrayExpression':
      return node.elements;
    case 'Identifier': {
      const writes = scopesOf(source).variableOf(node)?.references ?? [];
      const values = writes.flatMap(({ writeExpr }) => writeExpr ?? []);
      return values.some((value) => variableAssigned(source, value)) ? values : undefined;
    }
    case 'CallExpression': {
      const fn = isFunction(node.callee)
        ? node.callee
        : (rowMakerOf(node) ?? functionNamed(source, node.callee) ?? methodCalledBy(node));
      const memoised =
        lastName(node.callee) === 'useMemo'
          ? node.arguments.find((argument) => isFunction(argument))
          : undefined;
      const maker = fn ?? memoised;
      return maker && resultsOf(maker);
    }
    default:
      return undefined;
  }
}

/** The elements that an expression may give, rows of lists included, and the values that may be any markup. */
export function outcomesOf(source: Source, roots: readonly (Node | null | undefined)[]): Node[] {
  const seen = new Set(roots);
  const found: Node[] = [];
  for (const each of seen) {
    const node = each && unwrap(each);
    const branches = node && branchesOf(source, node);
    for (const branch of branches ?? []) seen.add(branch);
    const isForeign = node && node.type !== 'Literal' && FOREIGN_MARKUP.test(lastName(node) ?? '');
    if (node && !branches && (isMarkup(node) || isForeign)) found.push(node);
  }
  return found;
}

function keyOf(node: Markup): Node | undefined {
  return valueOf(attributeOf(node, 'key'));
}

function mayBeReused(node: Markup, rival: Node): boolean {
  if (!isMarkup(rival)) return true;
  // A list is a fragment to React.
  if (tagOf(node) === '' && !keyOf(node) && listOf(rival)) return true;
  const [key, other] = [keyOf(node), keyOf(rival)];
  if (tagOf(node) !== tagOf(rival) || !key !== !other) return false;
  return key?.type !== 'Literal' || other?.type !== 'Literal' || key.value === other.value;
}

/** React looks through a fragment that is all of a component's result or of an element's children. */
function withFragmentsOpened(source: Source, nodes: readonly Node[]): Node[] {
  const children = nodes
    .filter(isMarkup)
    .filter((node) => tagOf(node) === '')
    .map(childrenOf);
  const keyed = outcomesOf(source, children.flat()).filter((node) => isMarkup(node) && keyOf(node));
  return [
    ...nodes,
    ...keyed,
    ...outcomesOf(
      source,
      children.map(([first]) => first),
    ),
  ];
}

class Places {
  private readonly visiting = new Set<Node>();

  constructor(
    private readonly source: Source,
    /** An element with a key is matched by it, at any index. */
    private readonly isKeyed: boolean,
  ) {}

  /** All that may stand where `node` stands, its own outcomes included. */
  occupants(node: Node): Node[] {
    if (this.visiting.has(node)) return [];
    this.visiting.add(node);
    const found = [...outcomesOf(this.source, [node]), ...this.around(node)];
    this.visiting.delete(node);
    return [...new Set(found)];
  }

  /** The other elements that React may take for this one. */
  twinsOf(node: Markup): Node[] {
    const rivals = withFragmentsOpened(this.source, this.occupants(node));
    return rivals.filter((rival) => rival !== node && mayBeReused(node, rival));
  }

  private around(node: Node): Node[] {
    const { parent } = node;
    const [carrier, fn] = [carrierOf(node), returnerOf(node)];
    if (carrier) return this.occupants(carrier);
    if (fn)
      return [
        ...outcomesOf(this.source, resultsOf(fn)),
        ...this.callsOf(fn).flatMap((call) => this.occupants(call)),
      ];
    if (isMarkup(parent)) return this.amongChildren(node, parent);
    if (parent?.type === 'JSXAttribute') {
      const twins = this.twinsOf(parent.parent.parent).filter(isMarkup);
      return outcomesOf(
        this.source,
        twins.map((twin) => attributeOf(twin, lastName(parent.name) ?? '')?.value),
      );
    }
    const variable = variableAssigned(this.source, node);
    return (variable ? usesOf(variable) : []).flatMap((use) => this.occupants(use));
  }

  private callsOf(fn: FunctionNode): Node[] {
    if (fn.parent.parent?.type === 'ClassBody')
      return nodesOf(this.source).filter((node) => methodCalledBy(node) === fn);
    const variable = variableHolding(this.source, fn);
    const uses = variable ? usesOf(variable) : [fn];
    return uses.flatMap(({ parent }) => (parent?.type === 'CallExpression' ? [parent] : []));
  }

  private amongChildren(child: Node, parent: Markup): Node[] {
    const index = childrenOf(parent).findIndex((each) => each === child);
    const twins = this.twinsOf(parent).filter(isMarkup);
    const inTwins = twins.flatMap((twin) => (this.isKeyed ? childrenOf(twin) : [childrenOf(twin)[index]]));
    // The rows of two lists side by side are never taken for each other.
    const siblings = this.isKeyed ? childrenOf(parent).filter((each) => !holdsList(each)) : [];
    const isOpened = tagOf(parent) === '' && (index === 0 || this.isKeyed);
    return [
      ...outcomesOf(this.source, [...inTwins, ...(holdsList(child) ? [] : siblings)]),
      ...(isOpened ? this.occupants(parent).filter((each) => each !== parent) : []),
    ];
  }
}

function holdsList(child: Node): boolean {
  return child.type === 'JSXExpressionContainer' && rowMakerOf(unwrap(child.expression)) !== undefined;
}

/** Whether what `places` give may be reused for something else that stands there, which wrapping them would end. */
export function sharesElement(source: Source, places: readonly Node[]): boolean {
  const own = withFragmentsOpened(source, outcomesOf(source, places));
  const isKeyed = own.some((node) => isMarkup(node) && keyOf(node));
  const occupants = places.flatMap((place) => new Places(source, isKeyed).occupants(place));
  const rivals = withFragmentsOpened(source, occupants).filter((rival) => !own.includes(rival));
  return own.some((node) => rivals.some((rival) => !isMarkup(node) || mayBeReused(node, rival)));
}

/** Whether the children of this element are matched, index by index, with those of another. */
export function sharesChildren(source: Source, parent: Markup): boolean {
  const places = new Places(source, false);
  const others = tagOf(parent) === '' ? places.occupants(parent) : places.twinsOf(parent);
  return others.some((other) => other !== parent);
}
