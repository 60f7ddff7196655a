import { canLiftOut } from '../../engine/region/declarations.js';
import { isFunction, isLoop, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { isContainer } from '../../syntax/flow/jumps.js';
import { lastName } from '../../syntax/function-name.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { ancestorsOf, walk } from '../../syntax/walk.js';

/** A function that a statement of its own declares, and that can leave under that name. */
export interface Declaration {
  readonly statement: Node;
  readonly variable: Variable;
  readonly calls: readonly TSESTree.CallExpression[];
  /** Where it is handed on as a value. */
  readonly references: readonly Node[];
}

/** A function inside the long one. Without a declaration it stays in place, and only its body can leave. */
export interface Closure {
  readonly fn: FunctionNode;
  readonly declaration: Declaration | undefined;
}

/** These only ever call the function that they are given: none compares it, or keeps it to find it again. */
const ONLY_CALLS = new Set(
  `catch every filter finally find findIndex findLast findLastIndex flatMap forEach map nextTick Promise queueMicrotask
  reduce reduceRight replaceAll setImmediate setInterval setTimeout some sort then toSorted`.split(/\s+/),
);

/** Whether the function that stands here as an argument could be any other that does the same. */
export function isOnlyCalledThere(node: Node): boolean {
  const { parent } = node;
  if (parent?.type !== 'CallExpression' && parent?.type !== 'NewExpression') return false;
  const name = lastName(parent.callee) ?? '';
  const position = parent.arguments.findIndex((argument) => argument === node);
  return ONLY_CALLS.has(name) && (position === 0 || (position === 1 && name === 'then'));
}

/** The call in `(() => { … })()`, for which a call of the moved body can stand. */
export function immediateCallOf({ fn }: Pick<Closure, 'fn'>): Node | undefined {
  const { parent, params, id, typeParameters } = fn;
  if (parent.type !== 'CallExpression' || parent.callee !== fn || parent.optional) return undefined;
  return params.length + parent.arguments.length === 0 && !id && !typeParameters ? parent : undefined;
}

/** What is handed on under a name with a capital is called with `new`, and so is what AngularJS gets under these names. */
function isConstructedThere({ parent }: Node): boolean {
  if (parent?.type === 'ArrayExpression') return isConstructedThere(parent);
  const label =
    parent?.type === 'Property' ? parent.key : parent?.type === 'AssignmentExpression' ? parent.left : parent;
  const name = lastName(label) ?? '';
  return (
    (label !== parent && /^[A-Z].*[a-z]/.test(name)) ||
    /^(\$?controller|service|provider|instantiate)$/.test(name)
  );
}

/** A place that takes an arrow function as it took the name, without brackets. */
function takesArrow(use: Node): boolean {
  const { parent } = use;
  if (isConstructedThere(use)) return false;
  switch (parent?.type) {
    case 'CallExpression':
    case 'NewExpression':
      return parent.callee !== use;
    case 'Property':
      return parent.value === use;
    case 'AssignmentExpression':
      return parent.right === use;
    default:
      return parent?.type === 'ReturnStatement' || parent?.type === 'ArrayExpression';
  }
}

function runsOnceWith(use: Node, statement: Node): boolean {
  for (const ancestor of ancestorsOf(use)) {
    if (ancestor === statement.parent) return true;
    if (isLoop(ancestor) || isContainer(ancestor) || ancestor.type === 'ClassBody') return false;
  }
  return false;
}

/** An arrow at each reference stands for the function, if at most one of them can be told from another. */
export function mayWrapReferences({ statement, references }: Declaration): boolean {
  const kept = references.filter((use) => !isOnlyCalledThere(use));
  return (
    references.every(takesArrow) && kept.length <= 1 && kept.every((use) => runsOnceWith(use, statement))
  );
}

function declaringStatement(fn: FunctionNode): [statement: Node, name: Node] | undefined {
  if (fn.type === 'FunctionDeclaration') return fn.id ? [fn, fn.id] : undefined;
  const declarator = fn.parent;
  if (declarator.type !== 'VariableDeclarator' || fn.id) return undefined;
  const { id, parent: statement } = declarator;
  // A `var` in an inner block outlives the variables that it captured there.
  const outlives = statement.kind === 'var' && !isFunction(statement.parent.parent ?? statement);
  const isPlain = id.type === 'Identifier' && !id.typeAnnotation && statement.declarations.length === 1;
  return isPlain && !outlives ? [statement, id] : undefined;
}

function declarationOf(source: Source, fn: FunctionNode): Declaration | undefined {
  const [statement, name] = declaringStatement(fn) ?? [];
  const variable = name && scopesOf(source).variableOf(name);
  if (variable?.defs.length !== 1 || statement?.parent?.type !== 'BlockStatement') return undefined;
  const uses = variable.references.filter(({ init }) => !init);
  if (uses.length === 0 || uses.some((use) => use.isWrite()) || !canLiftOut(source, statement))
    return undefined;
  const [calls, references]: [TSESTree.CallExpression[], Node[]] = [[], []];
  for (const { identifier } of uses) {
    const { parent } = identifier;
    if (parent.type === 'CallExpression' && parent.callee === identifier) calls.push(parent);
    else references.push(identifier);
  }
  return { statement, variable, calls, references };
}

/** Every function in the holder, at any depth, apart from the members of classes. */
export function closuresIn(source: Source, holder: FunctionNode): Closure[] {
  const closures: Closure[] = [];
  walk(holder.body, (node) => {
    if (isFunction(node)) closures.push({ fn: node, declaration: declarationOf(source, node) });
    return node.type !== 'ClassBody';
  });
  return closures;
}
