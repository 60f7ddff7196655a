import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { lastName } from '../../syntax/function-name.js';
import { isHookName } from '../../syntax/pinned/index.js';
import { importsOf } from '../../syntax/modules/imports.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { setOf } from '../naming/vocabulary.js';
import { dependencyEdits } from '../region/hook-dependencies.js';

export type HookCall = TSESTree.CallExpression;

const REACT_MODULES = new Set(['react', 'preact/hooks', 'preact/compat']);
const EFFECTS = new Set(['useEffect', 'useLayoutEffect', 'useInsertionEffect']);
/** They keep a value for their component and nothing else, so their order among other hooks is free. */
const KEEPS_VALUE = new Set(['useState', 'useReducer', 'useRef', 'useMemo', 'useCallback']);
/** A test runner's, and no hooks: they change what the code after them reads. */
const TIMER_SWITCHES = setOf('useFakeTimers useRealTimers');

export const TRANSLATION_HOOKS = setOf('useIntl useTranslate useTranslation useTranslations');
/** They give a service of some provider, which is as good from a second call in the same component. */
export const SERVICE_HOOKS = new Set([
  ...TRANSLATION_HOOKS,
  ...setOf('useAppDispatch useDispatch useNavigate useNavigation useQueryClient useRouter useTheme'),
]);
const READERS = new Set([
  ...SERVICE_HOOKS,
  ...setOf('useAppSelector useLocation useParams usePathname useSelector'),
]);

export function isHookCall(node: Node): boolean {
  if (node.type !== 'CallExpression') return false;
  const { callee } = node;
  if (callee.type === 'CallExpression' || TIMER_SWITCHES.has(lastName(callee) ?? '')) return false;
  if (lastName(callee) !== 'use') return isHookName(lastName(callee));
  return callee.type !== 'MemberExpression' || lastName(callee.object) === 'React';
}

/** The hook call that gives the variable, whole or as a part. */
export function hookBehind({ defs: [definition] }: Variable): HookCall | undefined {
  const value = definition?.type === 'Variable' ? definition.node.init : null;
  return value?.type === 'CallExpression' && isHookCall(value) ? value : undefined;
}

/** The hooks that this code calls, outside the functions in it unless `deep`. */
export function hooksIn(nodes: readonly Node[], deep = false): HookCall[] {
  const found: HookCall[] = [];
  for (const root of nodes) {
    walk(root, (node) => {
      if (node.type === 'CallExpression' && isHookCall(node)) found.push(node);
      return deep || !isFunction(node);
    });
  }
  return found;
}

/** The name of the hook that a call calls, if it is React's own. */
export function reactHook(source: Source, node: Node | null | undefined): string {
  if (node?.type !== 'CallExpression') return '';
  const { callee } = node;
  const root = callee.type === 'MemberExpression' ? callee.object : callee;
  const variable = scopesOf(source).variableOf(root);
  if (!variable?.defs[0])
    return root !== callee && lastName(root) === 'React' ? (lastName(callee) ?? '') : '';
  const entry = importsOf(source).get(variable);
  if (!entry || !REACT_MODULES.has(entry.specifier)) return '';
  return root === callee ? entry.imported : (lastName(callee) ?? '');
}

/** Whether it only hands over what some provider or store holds, so that its order among other hooks is free. */
export function onlyReads({ callee }: HookCall): boolean {
  const name = lastName(callee) ?? '';
  return READERS.has(name) || name.endsWith('Context');
}

export function isBuiltInHook(name: string): boolean {
  const others = [
    'useActionState',
    'useContext',
    'useDeferredValue',
    'useId',
    'useOptimistic',
    'useTransition',
  ];
  return EFFECTS.has(name) || KEEPS_VALUE.has(name) || others.includes(name);
}

export function onlyKeepsValue(source: Source, call: HookCall): boolean {
  return KEEPS_VALUE.has(reactHook(source, call));
}

export function isEffect(call: HookCall): boolean {
  return EFFECTS.has(lastName(call.callee) ?? '');
}

/** A ref or a state's setter, which is the same in every render. */
export function isStable(source: Source, { defs: [definition] }: Variable): boolean {
  if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return false;
  const { id, init } = definition.node;
  const hook = reactHook(source, init);
  if (id.type !== 'ArrayPattern') return id === definition.name && hook === 'useRef';
  return (hook === 'useState' || hook === 'useReducer') && id.elements[1] === definition.name;
}

/** Lists the stable values that will reach these calls of the holder's from another function, as React's lint rule asks. */
export function listStable(
  { source, holder }: { source: Source; holder: FunctionNode },
  hooks: readonly Node[],
  inputs: readonly Variable[],
): Edit[] {
  return dependencyEdits({ source, scopes: scopesOf(source), container: holder, inputs, traits: { hooks } });
}
