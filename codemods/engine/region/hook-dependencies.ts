import { contains, isFunction, type Node, type Range, type TSESTree } from '../../syntax/ast.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, startsLine } from '../../syntax/edit/trivia.js';
import { ownerOf } from '../../syntax/flow/closures.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Region } from './region.js';
import { traitsOf } from './traits.js';

const TAKES_DEPENDENCIES = /^use(Callback|Memo|\w*Effect|ImperativeHandle)$/;
const GIVES_STABLE_SECOND = new Set([
  'useState',
  'useReducer',
  'useTransition',
  'useActionState',
  'useOptimistic',
]);

/** A value that is the same in every render, and that a custom hook will get as a parameter. */
export interface StableValue {
  readonly name: string;
  readonly uses: readonly Range[];
}

/** Some calls of hooks, and the variables that will reach them from another function. */
type Hooked = Pick<Region, 'source' | 'scopes' | 'container' | 'inputs'> & {
  readonly traits: { readonly hooks: readonly Node[] };
};

/** The hook that a call calls, by the name that it is exported under. */
function hookOf(node: Node | null, { scopes }: Hooked): string {
  if (node?.type !== 'CallExpression') return '';
  const binding = scopes.variableOf(node.callee)?.defs[0]?.node;
  return lastName(binding?.type === 'ImportSpecifier' ? binding.imported : node.callee) ?? '';
}

function isFromReact({ callee }: TSESTree.CallExpression, { scopes }: Hooked): boolean {
  const from = scopes.variableOf(callee.type === 'MemberExpression' ? callee.object : callee)?.defs[0]
    ?.parent;
  if (from?.type === 'ImportDeclaration') return /^(react|preact\/(hooks|compat))$/.test(from.source.value);
  return from === undefined || from?.type === 'VariableDeclaration';
}

/** A component or a hook runs again and again, and so does whatever passes a render prop, while the inner hooks live on. */
function outlivesRenders(owner: Node, { container }: Hooked): boolean {
  if (!isFunction(owner)) return true;
  const isRenderProp = container.parent?.type === 'JSXExpressionContainer';
  return !isRenderProp && traitsOf([owner.body]).hooks.length === 0 && !isComponent(owner);
}

/** What React's lint rule lets a list leave out: a ref, a setter, a literal, or a variable from further out. */
function isStable(variable: Variable, region: Hooked): boolean {
  const [definition] = variable.defs;
  if (ownerOf(variable) !== region.container)
    return (
      outlivesRenders(ownerOf(variable), region) &&
      variable.references.every((use) => use.init || !use.isWrite())
    );
  if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return false;
  const { id, init } = definition.node;
  if (init?.type === 'Literal') return !('regex' in init);
  const hook = init?.type === 'CallExpression' && isFromReact(init, region) ? hookOf(init, region) : '';
  return id.type === 'ArrayPattern'
    ? GIVES_STABLE_SECOND.has(hook) && id.elements[1] === definition.name
    : id === definition.name && hook === 'useRef';
}

function listsIn(region: Hooked): { callback: Range; list: TSESTree.ArrayExpression }[] {
  return region.traits.hooks.flatMap((call) => {
    const [callback, list] = call.type === 'CallExpression' ? call.arguments.slice(-2) : [];
    const isListed =
      callback && list?.type === 'ArrayExpression' && TAKES_DEPENDENCIES.test(hookOf(call, region));
    return isListed ? [{ callback: callback.range, list }] : [];
  });
}

/** Whether a parameter in these places would be missing from a dependency list. */
export function lacksDependency(region: Hooked, uses: readonly Range[]): boolean {
  const isUsedIn = (range: Range): boolean => uses.some((use) => contains(range, use));
  return listsIn(region).some(({ callback, list }) => isUsedIn(callback) && !isUsedIn(list.range));
}

/** Before the last entry, or the first if brackets could be in the way. */
function added({ source }: Hooked, list: TSESTree.ArrayExpression, names: readonly string[]): Edit {
  const last = list.elements.at(-1);
  if (!last) return insertAt(list.range[0] + 1, names.join(', '));
  const isPlain = !source.text.slice(list.range[0], last.range[0]).includes('(');
  const start = isPlain ? last.range[0] : list.range[0] + 1;
  const gap = startsLine(source, start) ? styleOf(source).eol + indentAt(source, start) : ' ';
  return insertAt(start, names.map((name) => `${name},${gap}`).join(''));
}

/** React's lint rule cannot see that a parameter is stable, so it wants it listed. Listing it changes nothing. */
export function dependencyEdits(
  region: Hooked,
  others: readonly StableValue[] = [],
  nameOf = ({ name }: Variable): string => name,
): Edit[] {
  const lists = listsIn(region);
  const inputs = lists.length > 0 ? region.inputs.filter((input) => isStable(input, region)) : [];
  const values = [
    ...inputs.map((input) => ({
      name: nameOf(input),
      uses: input.references.map(({ identifier }) => identifier.range),
    })),
    ...others,
  ];
  return lists.flatMap(({ callback, list }) => {
    const missing = values.filter(
      ({ uses }) =>
        uses.some((use) => contains(callback, use)) && !uses.some((use) => contains(list.range, use)),
    );
    return missing.length > 0
      ? [
          added(
            region,
            list,
            missing.map(({ name }) => name),
          ),
        ]
      : [];
  });
}
