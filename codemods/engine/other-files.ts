import { posix } from 'node:path';
import type { Finding, Span } from '../smells/finding.js';
import { isFunction, type Node } from '../syntax/ast.js';
import { lastName, nameFunction } from '../syntax/function-name.js';
import { Files } from '../syntax/modules/files.js';
import { ModuleGraph } from '../syntax/modules/graph.js';
import { pathOf } from '../syntax/paths.js';
import { shippedImports, type ShippedImport } from '../syntax/pinned/index.js';
import type { FileText } from '../syntax/sfc/scripts.js';
import { linkParents, pathTo } from '../syntax/walk.js';
import { isRefusal, type Codemod, type Snapshot } from './contract.js';
import { isBorrowed, isHandedOn, isTakenOnTrust } from './region/receiver.js';
import { refuse, type ExtractionReason } from './region/refusals.js';

function literally(text: string): string {
  return text.replace(/[^\w]/g, '\\$&');
}

function othersWith(word: string, own: string, { filesWith, read }: Snapshot): FileText[] {
  return (filesWith?.(word) ?? [])
    .filter((path) => path !== own)
    .map((path) => ({ path, text: read(path) ?? '' }));
}

/** The texts of the other files that name something without calling it, or give it a name of their own. */
function usersOf(name: string, own: string, snapshot: Snapshot): FileText[] {
  // A test's title often begins with it.
  const asValue = new RegExp(`(?<![\\w$])(?!(?<=['"])${literally(name)} )${literally(name)}(?![\\w$(])`);
  const renamed = new RegExp(`\\b${literally(name)}\\s+as\\b`);
  return othersWith(name, own, snapshot).filter(
    ({ text }) => renamed.test(text) || asValue.test(text.replace(/^import\b[^;'"]*['"]/gm, '')),
  );
}

/** The texts of the other files in which a string ends in the module's name. */
function importersOf(path: string, snapshot: Snapshot): FileText[] {
  const stem = posix.basename(path.replace(/(\/index)?\.\w+$/, ''));
  const specifier = new RegExp(`/${literally(stem)}(/index)?(\\.\\w+)?['"]`);
  const [word = ''] = (stem.match(/[\w$]+/g) ?? []).sort((a, b) => b.length - a.length);
  return othersWith(word, path, snapshot).filter(({ text }) => specifier.test(text));
}

function isDefaultExport({ parent }: Node, name: string, text: string): boolean {
  const isAssigned = parent?.type === 'AssignmentExpression' && pathOf(parent.left) === 'module.exports';
  const byName = new RegExp(`(export default|module\\.exports\\s*=)\\s+${literally(name)}(?![\\w$])`);
  return parent?.type === 'ExportDefaultDeclaration' || isAssigned || byName.test(text);
}

type Shipped = readonly ShippedImport[];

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

function isSentElsewhere(
  path: string,
  around: readonly Node[],
  snapshot: Snapshot,
  graph: ModuleGraph,
): boolean {
  const index = around.findIndex(isFunction);
  const outermost = around[index];
  if (!outermost || !isFunction(outermost)) return false;
  const { name } = nameFunction(outermost, around.slice(0, index));
  const sendsByName = (user: FileText): boolean =>
    shippedBy(user, graph).some(
      ({ specifier, ...each }) =>
        each.name === name && (!specifier || graph.leadsTo(user.path, specifier, [path])),
    );
  const sendsDefault = (user: FileText): boolean =>
    shippedBy(user, graph).some(
      ({ specifier, isDefault }) => isDefault && specifier && graph.resolve(user.path, specifier) === path,
    );
  const hasName = !name.includes(' ') && name !== 'exports';
  return (
    (hasName && usersOf(name, path, snapshot).some(sendsByName)) ||
    (isDefaultExport(outermost, name, snapshot.read(path) ?? '') &&
      importersOf(path, snapshot).some(sendsDefault))
  );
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
  const callers =
    member && isTakenOnTrust(member) ? othersWith(lastName(member.key) ?? '', path, snapshot) : [];
  if (member && callers.some((file) => isHandedOn(file, member))) return 'borrowed';
  return isSentElsewhere(path, around, snapshot, graph) ? 'serialised' : undefined;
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
