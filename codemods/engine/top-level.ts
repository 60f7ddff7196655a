import type { Node } from '../syntax/ast.js';
import { styleOf } from '../syntax/edit/style.js';
import { Files } from '../syntax/modules/files.js';
import { ModuleGraph, specifiersIn } from '../syntax/modules/graph.js';
import { isGlobalScope } from '../syntax/modules/imports.js';
import { hasPin } from '../syntax/pinned/index.js';
import { scopesOf } from '../syntax/scopes.js';
import type { Source } from '../syntax/source.js';
import { ancestorsOf } from '../syntax/walk.js';
import type { Snapshot } from './contract.js';
import { isFreeName } from './naming/fresh.js';
import { setOf } from './naming/vocabulary.js';

// What stands in the way of a new declaration at the top of a file.

/** Members of `window` that are also likely names for an inner function or constant. */
export const OF_WINDOW = setOf(`
  addEventListener alert blur close closed confirm dispatchEvent event find focus frames getSelection history length
  location moveBy moveTo name onerror onload onmessage onresize onscroll open origin parent postMessage print prompt
  removeEventListener resizeBy resizeTo screen scroll scrollBy scrollTo self status stop toolbar top`);

const graphs = new WeakMap<Snapshot, ModuleGraph>();

export function graphOf(snapshot: Snapshot): ModuleGraph {
  let graph = graphs.get(snapshot);
  if (!graph) graphs.set(snapshot, (graph = new ModuleGraph(new Files(snapshot.read, snapshot.resolve))));
  return graph;
}

/**
 * Whether this code can run before any statement of its module has: a function declaration can be called through an
 * import cycle, or by a mock's hoisted factory.
 */
export function mayRunBeforeModule(source: Source, nodes: readonly Node[], snapshot: Snapshot): boolean {
  const isHoisted = (node: Node): boolean =>
    [node, ...ancestorsOf(node)].findLast(({ type }) => type !== 'Program' && !type.startsWith('Export'))
      ?.type === 'FunctionDeclaration';
  if (!nodes.some(isHoisted)) return false;
  const leadsBack = (specifier: string): boolean =>
    graphOf(snapshot).leadsTo(source.path, specifier, [source.path]);
  return (
    hasPin(source, 'hoisted-mock') ||
    (source.program.sourceType === 'module' && specifiersIn(source).some(leadsBack))
  );
}

/** A classic script that keeps to `var`, or guards its work with an `if`, may be loaded twice, which a `const` forbids. */
export function constantKeyword(source: Source, block: Node | undefined): 'const' | 'var' {
  const { body } = source.program;
  const isLexical = (node: Node): boolean =>
    node.type === 'ClassDeclaration' || (node.type === 'VariableDeclaration' && node.kind !== 'var');
  const mayLoadTwice =
    isGlobalScope(source, block) &&
    !body.some(isLexical) &&
    body.some(({ type }) => type === 'VariableDeclaration' || type === 'IfStatement');
  return styleOf(source).modern && !mayLoadTwice ? 'const' : 'var';
}

function topLevelNames(source: Source): string[] {
  const { scopes } = scopesOf(source).manager;
  return scopes
    .filter(({ block }) => block === source.program)
    .flatMap(({ variables }) => variables.filter(({ defs }) => defs.length > 0).map(({ name }) => name));
}

/** Whether a classic script has gained a global that another script, or the browser, may have too. */
export function takesGlobalName(before: Source, after: Source, { mentions, filesWith }: Snapshot): boolean {
  if (!isGlobalScope(before, before.program)) return false;
  const old = topLevelNames(before);
  const isElsewhere = (name: string): boolean | undefined =>
    isFreeName(before, name) ? mentions?.(name) : filesWith?.(name).some((path) => path !== before.path);
  return topLevelNames(after).some(
    (name) => !old.includes(name) && (OF_WINDOW.has(name) || name in globalThis || isElsewhere(name)),
  );
}
