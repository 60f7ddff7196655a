import type { Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { unwrap } from '../../../syntax/paths.js';
import type { Source } from '../../../syntax/source.js';
import { nodesOf } from '../../../syntax/walk.js';

export const FIXED_GLOBAL =
  /^(undefined|NaN|Infinity|__dirname|__filename|Math|Number|String|Boolean|Symbol|BigInt|Object|Array|JSON|Date|RegExp|Promise|(Weak)?(Map|Set)|(Type|Range|Syntax|Reference|URI|Eval)?Error|(Big)?(Int|Uint|Float)\d+(Clamped)?Array|parse(Int|Float)|is(NaN|Finite)|(en|de)codeURI(Component)?)$/;
const GLOBAL_OBJECT = /^(globalThis|global|self|window)$/;

const doubtedBySource = new WeakMap<Source, ReadonlySet<string | undefined>>();

/** Whether the node is what `typeof` asks about, also behind a cast. */
export function isUnderTypeof({ parent }: Node): boolean {
  if (parent && unwrap(parent) !== parent) return isUnderTypeof(parent);
  return parent?.type === 'UnaryExpression' && parent.operator === 'typeof';
}

function isGlobalObject(node: Node): boolean {
  return GLOBAL_OBJECT.test(lastName(unwrap(node)) ?? '');
}

/** The name in `typeof Name`, `'Name' in globalThis` or `window.Name`, none of which throws if it is missing. */
function lookedFor(node: Node): string | undefined {
  if (node.type === 'Identifier') return isUnderTypeof(node) ? node.name : undefined;
  if (node.type === 'MemberExpression') return isGlobalObject(node.object) ? lastName(node) : undefined;
  if (node.type !== 'BinaryExpression' || node.operator !== 'in') return undefined;
  return node.left.type === 'Literal' && isGlobalObject(node.right) ? String(node.left.value) : undefined;
}

/** Whether a global always has one value. One that the file looks for may not exist, or may come with a polyfill. */
export function isFixedGlobal(source: Source, name: string): boolean {
  if (!FIXED_GLOBAL.test(name)) return false;
  let doubted = doubtedBySource.get(source);
  if (!doubted) doubtedBySource.set(source, (doubted = new Set(nodesOf(source).map(lookedFor))));
  return !doubted.has(name);
}
