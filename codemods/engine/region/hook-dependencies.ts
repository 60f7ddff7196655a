import { contains, type Node, type TSESTree } from '../../syntax/ast.js';
import type { Variable } from '../../syntax/scopes.js';
import { lastName } from '../../syntax/function-name.js';
import { insertAt, type Edit } from '../../syntax/edit/edits.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, startsLine } from '../../syntax/edit/trivia.js';
import type { Region } from './region.js';

const TAKES_DEPENDENCIES = /^use(Callback|Memo|Effect|LayoutEffect|InsertionEffect|ImperativeHandle)$/;

/** The name of the hook that a call calls, if it is React's own. */
function reactHook(node: Node | null, { scopes }: Region): string {
  if (node?.type !== 'CallExpression') return '';
  const { callee } = node;
  const [definition] =
    scopes.variableOf(callee.type === 'MemberExpression' ? callee.object : callee)?.defs ?? [];
  const from = definition?.parent?.type === 'ImportDeclaration' ? definition.parent.source.value : '';
  const imported = definition?.node.type === 'ImportSpecifier' ? definition.node.imported : callee;
  return /^(react|preact\/(hooks|compat))$/.test(from) ? (lastName(imported) ?? '') : '';
}

/** A ref or a state's setter, which is the same in every render. */
function isStable({ defs: [definition] }: Variable, region: Region): boolean {
  if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return false;
  const { id, init } = definition.node;
  const hook = reactHook(init, region);
  return id.type === 'ArrayPattern'
    ? /^use(State|Reducer)$/.test(hook) && id.elements[1] === definition.name
    : id === definition.name && hook === 'useRef';
}

function appended({ source }: Region, list: TSESTree.ArrayExpression, names: readonly string[]): Edit {
  const last = list.elements.at(-1);
  if (!last) return insertAt(list.range[0] + 1, names.join(', '));
  const start = last.range[0];
  const gap = startsLine(source, start) ? styleOf(source).eol + indentAt(source, start) : ' ';
  // Before the last entry, where its brackets and its comma cannot get in the way.
  return insertAt(start, names.map((name) => `${name},${gap}`).join(''));
}

/** React's lint rule cannot see that a parameter is stable, so it wants it listed. Listing it changes nothing. */
export function dependencyEdits(region: Region): Edit[] {
  const stable =
    region.traits.hooks.length > 0 ? region.inputs.filter((input) => isStable(input, region)) : [];
  return region.traits.hooks.flatMap((call) => {
    const [callback, list] = call.type === 'CallExpression' ? call.arguments.slice(-2) : [];
    if (!callback || list?.type !== 'ArrayExpression' || !TAKES_DEPENDENCIES.test(reactHook(call, region)))
      return [];
    const isUsedIn = ({ range }: Node, { references }: Variable): boolean =>
      references.some(({ identifier }) => contains(range, identifier.range));
    const missing = stable.filter((input) => isUsedIn(callback, input) && !isUsedIn(list, input));
    const isPlain = !/\(/.test(region.source.text.slice(...list.range));
    return missing.length > 0 && isPlain
      ? [
          appended(
            region,
            list,
            missing.map(({ name }) => name),
          ),
        ]
      : [];
  });
}
