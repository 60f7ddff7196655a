import type { Finding, Span } from '../smells/finding.js';
import { isFunction, type Node } from '../syntax/ast.js';
import { lastName, nameFunction } from '../syntax/function-name.js';
import { Files } from '../syntax/modules/files.js';
import { ModuleGraph } from '../syntax/modules/graph.js';
import { shippedImports } from '../syntax/pinned/index.js';
import type { FileText } from '../syntax/sfc/scripts.js';
import { linkParents, pathTo } from '../syntax/walk.js';
import { isRefusal, type Codemod, type Snapshot } from './contract.js';
import { isBorrowed } from './region/receiver.js';
import { refuse, type ExtractionReason } from './region/refusals.js';

/** The texts of the other files that name something without calling it. */
function usersOf(name: string, own: string, { filesWith, read }: Snapshot): FileText[] {
  const asValue = new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, '\\$&')}(?![\\w$(])`);
  return (filesWith?.(name) ?? [])
    .map((path) => ({ path, text: read(path) ?? '' }))
    .filter(({ path, text }) => path !== own && asValue.test(text.replace(/^import\b[^;'"]*['"]/gm, '')));
}

type Shipped = ReturnType<typeof shippedImports>;

/** A committed bundle names every function of its project, and takes a second to parse. */
const shippedByPath = new Map<string, { readonly text: string; readonly shipped: Shipped }>();

function shippedBy({ path, text }: FileText, { files }: ModuleGraph): Shipped {
  const known = shippedByPath.get(path);
  if (known?.text === text) return known.shipped;
  const source = files.source(path);
  const shipped = source ? shippedImports(source) : [];
  shippedByPath.set(path, { text, shipped });
  return shipped;
}

function hazardAt(
  path: string,
  around: readonly Node[],
  snapshot: Snapshot,
  graph: ModuleGraph,
): ExtractionReason | undefined {
  const member = around.findLast((node) => node.type === 'MethodDefinition');
  const owner = lastName(member?.parent.parent.id);
  if (member && owner && usersOf(owner, path, snapshot).some((file) => isBorrowed(file, member)))
    return 'borrowed';
  const index = around.findIndex(isFunction);
  const outermost = around[index];
  const name =
    outermost && isFunction(outermost) ? nameFunction(outermost, around.slice(0, index)).name : ' ';
  const isSent = (user: FileText): boolean =>
    shippedBy(user, graph).some(
      (each) => each.name === name && graph.leadsTo(user.path, each.specifier, [path]),
    );
  return !name.includes(' ') && usersOf(name, path, snapshot).some(isSent) ? 'serialised' : undefined;
}

/** Why another file needs the function around this code to stay in one piece. */
export function hazardAround(
  { path, range }: Pick<Span, 'path' | 'range'>,
  snapshot: Snapshot,
): ExtractionReason | undefined {
  if (!snapshot.filesWith) return undefined;
  const graph = new ModuleGraph(new Files(snapshot.read, snapshot.resolve));
  const source = graph.files.source(path);
  if (source) linkParents(source.program);
  return source && hazardAt(path, pathTo(source.program, range), snapshot, graph);
}

function hazardFromOtherFiles(
  { span, others, type }: Finding,
  snapshot: Snapshot,
): ExtractionReason | undefined {
  return [span, ...others]
    .map((each) => hazardAround(each, snapshot))
    .find((hazard) => hazard && (hazard !== 'borrowed' || type !== 'magic_string'));
}

/** A function that another file sends as text, or borrows from its class, is only ever rewritten in place. */
export function mindingOtherFiles(codemod: Codemod): Codemod {
  return function* (finding, snapshot) {
    const hazard = hazardFromOtherFiles(finding, snapshot);
    if (!hazard) return yield* codemod(finding, snapshot);
    const outcomes =
      finding.type === 'complex_conditional'
        ? codemod(finding, { ...snapshot, inPlaceOnly: true })
        : [refuse(hazard)];
    for (const outcome of outcomes) yield isRefusal(outcome) ? refuse(hazard) : outcome;
  };
}
