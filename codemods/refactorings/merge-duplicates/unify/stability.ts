import { mayRunWhileLoading } from '../../../engine/region/loading.js';
import { traitsOf } from '../../../engine/region/traits.js';
import { isAliased } from '../../../engine/region/variables.js';
import type { ModuleGraph } from '../../../syntax/modules/graph.js';
import { contains, isFunction, isLoop, type Node, type TSESTree } from '../../../syntax/ast.js';
import { activationOf, captureOf, ownerOf } from '../../../syntax/flow/closures.js';
import { isAmbient, scopesOf, type Reference, type Variable } from '../../../syntax/scopes.js';
import { ancestorsOf, enclosingFunction, walk } from '../../../syntax/walk.js';
import type { Copy } from '../copy.js';
import { importsOf, isOpenGlobal } from '../../../syntax/modules/imports.js';
import { isDeclaredIn } from './bindings.js';
import { isFixedField } from './fields.js';
import { FIXED_GLOBAL, isFixedGlobal } from './globals.js';
import { functionNamed } from '../../../engine/react/evaluation.js';
import type { Source } from '../../../syntax/source.js';
import { isCallee } from '../../../syntax/paths.js';

/** These ignore the position that a global pattern keeps between uses. */
const RESETS_PATTERN = /^(replace|replaceAll|match|matchAll|split|search)$/;

function isHoisted(variable: Variable): boolean {
  return variable.defs.every(
    ({ type }) => type === 'FunctionName' || type === 'ImportBinding' || type === 'Parameter',
  );
}

/** Whether a variable has its one and only value by the time the copy runs. */
export function isSettled(variable: Variable, copy: Copy): boolean {
  const [definition] = variable.defs;
  const writes = variable.references.filter((reference) => reference.isWrite());
  if (!definition || isAmbient(variable) || writes.some((reference) => !reference.init)) return false;
  if (isDeclaredIn(copy, variable) || isOpenGlobal(copy.source, variable) || isAliased(variable))
    return false;
  // The default of a parameter runs before the later ones have their values.
  if (isHoisted(variable))
    return definition.type !== 'Parameter' || definition.name.range[1] <= copy.range[0];
  if (writes.length > 1 || variable.defs.length > 1) return false;
  const end = definition.node.range[1];
  const [scopes, owner] = [scopesOf(copy.source), ownerOf(variable)];
  const closure = captureOf(copy.nodes[0], owner, scopes)?.closure;
  const isVar = definition.parent?.type === 'VariableDeclaration' && definition.parent.kind === 'var';
  if (isVar && [...ancestorsOf(definition.node)].some(isLoop)) return false;
  if (!closure) return end <= copy.range[0];
  return (
    closure.parent === definition.node ||
    end <= activationOf(closure, variable, scopes) ||
    onlyDeclaresUpTo(copy.source, owner, end) ||
    isExportedAndIdleUpTo(closure, variable, end)
  );
}

/** Whether the node may call one of the file's functions. A built-in does if it is given one, as `Array.from` may be. */
function mayCallOwn(source: Source, node: Node): boolean {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression')
    return node.type === 'TaggedTemplateExpression';
  const root = node.callee.type === 'MemberExpression' ? node.callee.object : node.callee;
  const isBuiltIn = root.type === 'Identifier' && (FIXED_GLOBAL.test(root.name) || root.name === 'require');
  return !isBuiltIn || node.arguments.some((each) => isFunction(each) || functionNamed(source, each));
}

/** True when none of the file's own functions can have been called before `offset`. */
function onlyDeclaresUpTo(source: Source, owner: Node, offset: number): boolean {
  let calls = owner.type !== 'Program';
  walk(owner, (node) => {
    calls ||= node.range[0] < offset && mayCallOwn(source, node);
    return !calls && !isFunction(node);
  });
  return !calls;
}

/** An exported function declaration, in a module that has used none of its function declarations before `offset`. */
function isExportedAndIdleUpTo(closure: Node, { scope }: Variable, offset: number): boolean {
  if (closure.type !== 'FunctionDeclaration' || closure.parent.parent?.type !== 'Program') return false;
  const functions = scope.variables.filter(({ defs }) => defs.some(({ type }) => type === 'FunctionName'));
  const declarations = new Set<Node | undefined>(
    functions.flatMap(({ defs }) => defs.map(({ node }) => node)),
  );
  const isLater = ({ identifier }: Reference): boolean =>
    identifier.range[0] >= offset || declarations.has([...ancestorsOf(identifier)].findLast(isFunction));
  return scope.type === 'module' && functions.every(({ references }) => references.every(isLater));
}

/** `() => User` may be a function because, in a cycle of imports, `User` is not there yet while this module loads. */
export function waitsForCycle(node: Node, { source, nodes, range }: Copy, graph: ModuleGraph): boolean {
  const declaration = scopesOf(source).variableOf(node)?.defs[0]?.parent;
  if (declaration?.type !== 'ImportDeclaration') return false;
  const closure = enclosingFunction(node);
  return (
    closure !== undefined &&
    contains(range, closure.range) &&
    traitsOf(nodes).markup.length === 0 &&
    mayRunWhileLoading(source, nodes[0]) &&
    graph.leadsTo(source.path, declaration.source.value, [source.path])
  );
}

function isStableMember(node: TSESTree.MemberExpression, copy: Copy): boolean {
  const { object } = node;
  if (node.computed || node.optional) return false;
  if (object.type === 'MetaProperty') return object.meta.name === 'import' && !isCallee(node);
  if (object.type === 'ThisExpression') return !isCallee(node) && isFixedField(node);
  if (object.type !== 'Identifier') return false;
  const variable = scopesOf(copy.source).variableOf(object);
  const isBuiltIn = object.name === 'Math' || (/^(Number|Symbol)$/.test(object.name) && !isCallee(node));
  if (!variable) return isBuiltIn && isFixedGlobal(copy.source, object.name);
  const isNamespace = importsOf(copy.source).get(variable)?.node.type === 'ImportNamespaceSpecifier';
  const isEnum = variable.defs[0]?.type === 'TSEnumName';
  return !isCallee(node) && (isNamespace || isEnum) && isSettled(variable, copy);
}

function isStableLiteral(node: TSESTree.Literal): boolean {
  if (!('regex' in node) || !/[gy]/.test(node.regex.flags)) return true;
  // A string's methods take it first. `assert.match(text, pattern)` does keep its position.
  const { parent } = node;
  const callee = parent.type === 'CallExpression' && parent.arguments[0] === node ? parent.callee : undefined;
  const method = callee?.type === 'MemberExpression' && 'name' in callee.property ? callee.property.name : '';
  return !node.regex.flags.includes('y') && RESETS_PATTERN.test(method);
}

function isPrimitive(node: Node): boolean {
  if (node.type === 'UnaryExpression') return isPrimitive(node.argument);
  if (node.type === 'BinaryExpression')
    return /^[-+*/<>|&]+$/.test(node.operator) && [node.left, node.right].every(isPrimitive);
  if (node.type === 'TemplateLiteral') return node.expressions.every(isPrimitive);
  return node.type === 'Literal' && !('bigint' in node) && !('regex' in node);
}

/** An array or object of constants is new each time, so it may be made early only where it is made once. */
function isConstantCollection(node: Node, copy: Copy): boolean {
  const items =
    node.type === 'ArrayExpression' ? node.elements : node.type === 'ObjectExpression' && node.properties;
  const repeats = [...ancestorsOf(node)].some(
    (outer) =>
      outer.range[0] >= copy.range[0] &&
      outer.range[1] <= copy.range[1] &&
      (isLoop(outer) || isFunction(outer) || outer.type === 'ClassBody'),
  );
  if (!items || repeats) return false;
  return items.every((item) => {
    const value = item?.type === 'Property' && !item.computed ? item.value : item;
    return !!value && isStable(value, copy);
  });
}

/** `(() => true)(…)`. It is only called, so nothing can tell one such function from another. */
export function isConstantCallee(node: Node): boolean {
  const isPlain = node.type === 'ArrowFunctionExpression' && node.params.length === 0 && !node.async;
  return isPlain && node.body.type === 'Literal' && isPrimitive(node.body) && isCallee(node);
}

/** Whether evaluating the expression once, before the copy, gives what it gives in place, and does nothing else. */
export function isStable(node: Node, copy: Copy): boolean {
  switch (node.type) {
    case 'Literal':
      return isStableLiteral(node);
    case 'Identifier':
    case 'JSXIdentifier': {
      if (node.parent.type === 'JSXClosingElement')
        return isStable(node.parent.parent.openingElement.name, copy);
      const variable = scopesOf(copy.source).variableOf(node);
      return variable ? isSettled(variable, copy) : isFixedGlobal(copy.source, node.name);
    }
    case 'MemberExpression':
      return isStableMember(node, copy);
    default:
      return isPrimitive(node) || isConstantCallee(node) || isConstantCollection(node, copy);
  }
}
