import { isFunction, type Node } from '../../../syntax/ast.js';
import { lastName } from '../../../syntax/function-name.js';
import { isOneOf } from '../../../syntax/kinds.js';
import type { Reference } from '../../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../../syntax/source.js';
import { ancestorsOf, enclosingFunction, walk } from '../../../syntax/walk.js';
import type { MergeReason } from '../refusals.js';
import type { Project } from '../project.js';
import { freeReferences } from '../unify/deferred.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { importsOf, leadingImports, type Import } from '../../../syntax/modules/imports.js';

const HARMLESS_CALL =
  /^(require|Symbol|for|freeze|create|(Weak)?(Map|Set)|RegExp|TextEncoder|TextDecoder|BigInt)$/;

/** What another module may have written to by the time that this one loads. */
const SHARED_STATE = /^(env|globalThis|global|window|self|document|(local|session)Storage)$/;

/** Whether an assignment only builds up the module's own exports, or one of its classes. */
function isOwnTarget(node: Node): boolean {
  if (node.type !== 'MemberExpression') return /^(exports|module)$/.test(lastName(node) ?? '');
  return lastName(node) === 'prototype' || isOwnTarget(node.object);
}

function onlyDeclares(root: Node): boolean {
  let acts = false;
  walk(root, (node) => {
    if (node.type === 'CallExpression' || node.type === 'NewExpression')
      acts ||= !HARMLESS_CALL.test(lastName(node) ?? lastName(node.callee) ?? '');
    if (node.type === 'AssignmentExpression') acts ||= !isOwnTarget(node.left);
    if (node.type === 'ImportDeclaration') acts ||= node.specifiers.length === 0;
    acts ||=
      isOneOf(node.type, [
        'AwaitExpression',
        'Decorator',
        'TaggedTemplateExpression',
        'ThrowStatement',
        'UpdateExpression',
      ]) || SHARED_STATE.test(lastName(node) ?? '');
    return !acts && !isFunction(node);
  });
  return !acts;
}

/** Whether loading this file has no side effects. */
export function loadsQuietly(path: string, { files, graph }: Pick<Project, 'files' | 'graph'>): boolean {
  return [...graph.closure(path)].every((file) => {
    const source = file.endsWith('.json') ? undefined : files.source(file);
    return file.endsWith('.json') || (source !== undefined && onlyDeclares(source.program));
  });
}

/** The project's modules whose objects a file looks into while it loads, as in `const url = config.url`. */
function inspectedBy(path: string, { files, graph }: Project): string[] {
  const source = path.endsWith('.json') ? undefined : files.source(path);
  const looksInto = ({ identifier }: Reference): boolean => {
    const { parent } = identifier;
    const isPattern = parent.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern';
    const reads = isPattern
      ? parent.init === identifier
      : isOneOf(parent.type, ['MemberExpression', 'SpreadElement']);
    return reads && !enclosingFunction(identifier);
  };
  return [...(source ? importsOf(source) : [])]
    .filter(([{ references }]) => references.some(looksInto))
    .flatMap(([, { specifier }]) => graph.resolve(path, specifier) ?? []);
}

/** Whether it makes no difference when this file is loaded: it changes nothing, and keeps nothing that another may change. */
export function mayLoadEarlier(path: string, project: Project): boolean {
  const keepsNothing = (file: string): boolean => inspectedBy(file, project).length === 0;
  return loadsQuietly(path, project) && [...project.graph.closure(path)].every(keepsNothing);
}

/** Whether what one module finds on loading may depend on whether another, which has side effects, came first. */
function mayNotice(reader: string, actor: string, project: Project): boolean {
  const { graph } = project;
  const [own, reached] = [graph.closure(reader.slice(2)), graph.closure(actor.slice(2))];
  if (own.has(actor.slice(2)) || reached.has(reader.slice(2))) return false;
  return [...own].some((file) => inspectedBy(file, project).some((other) => reached.has(other)));
}

/** Whether two orders of the same modules have the same effects, and show each module the same. */
function areEquivalent(
  before: readonly string[],
  after: readonly string[],
  matters: (module: string) => boolean,
  project: Project,
): boolean {
  const actors = before.filter(matters);
  // A module that the file no longer imports is loaded by another, at any point.
  const isSwapped = (one: string, other: string): boolean =>
    !after.includes(one) ||
    before.indexOf(one) < before.indexOf(other) !== after.indexOf(one) < after.indexOf(other);
  const isMisled = (reader: string): boolean =>
    reader.startsWith('./') &&
    actors.some((actor) => isSwapped(reader, actor) && mayNotice(reader, actor, project));
  return after.filter(matters).join() === actors.join() && !before.some(isMisled);
}

/** What is known of a module that a file is about to import. */
export interface Arrival {
  /** The identities of the modules that it loads, in order. */
  readonly loads: readonly string[];
  /** Where the file's own order of imports would have it. */
  readonly preferred: number;
  /** The file's imports that are about to go. */
  readonly dropped: readonly Import[];
  /** What the file was sure to load while it held the shared code. */
  readonly loadedBefore: readonly string[];
  /** The first of the file's imports that may run the shared code. */
  readonly caller: Node | undefined;
}

/** As `require('./env').load()` does. */
function callsOnLoading(statement: Node): boolean {
  let calls = false;
  walk(statement, (node) => {
    calls ||= 'callee' in node && lastName(node.callee) !== 'require';
  });
  return calls;
}

function isBare({ text }: Source, statement: Node): boolean {
  return /^(import|require)\W*['"]/.test(text.slice(...statement.range));
}

/** Whether an import is there to set something up, which the modules after it may rely on. */
export function preparesLoading(source: Source, statement: Node): boolean {
  return isBare(source, statement) || callsOnLoading(statement);
}

/** Where TypeScript compiles to CommonJS, a statement between two imports runs between them. */
function runsBetweenImports(source: Source): boolean {
  const { body } = source.program;
  const head = body.slice(0, body.findLastIndex(({ type }) => type === 'ImportDeclaration') + 1);
  return (
    isTypeScript(source) && head.some((node) => node.type !== 'ImportDeclaration' && !onlyDeclares(node))
  );
}

function needsValue({ isTypeReference, identifier }: Reference): boolean {
  return !isTypeReference && ![...ancestorsOf(identifier)].some(({ type }) => type === 'TSTypeQuery');
}

/** TypeScript leaves out an import that is used only for types, whether or not it says so. */
function isSureToLoad(source: Source, statement: Node, dropped: readonly Import[]): boolean {
  const mayBeLeftOut = isTypeScript(source) && statement.type === 'ImportDeclaration';
  const own = [...importsOf(source)].filter(([, entry]) => entry.statement === statement);
  return (
    own.length === 0 ||
    own.some(
      ([{ references }, entry]) => !dropped.includes(entry) && (!mayBeLeftOut || references.some(needsValue)),
    )
  );
}

/** The specifiers that are loaded before the file's code runs, however it is compiled. */
export function sureLoads(source: Source): string[] {
  return leadingImports(source)
    .filter((statement) => isSureToLoad(source, statement, []))
    .flatMap((statement) => specifiersIn(source, statement));
}

/** The first import that, like `require('yargs').coerce(parse).argv`, uses a function of the file or one of `names`. */
export function firstCaller(source: Source, names: readonly string[]): Node | undefined {
  const isOwn = ({ resolved, identifier }: Reference): boolean =>
    resolved ? resolved.defs[0]?.type === 'FunctionName' : names.includes(identifier.name);
  return leadingImports(source).find((statement) => freeReferences(source, statement).some(isOwn));
}

/**
 * After how many of the file's imports a new one can stand so that all modules load in the order they did,
 * and so that it has loaded before an import that leads back to the file, or is handed its code, can call into it.
 */
export function importPosition(
  source: Source,
  { loads, preferred, dropped, loadedBefore, caller }: Arrival,
  project: Project,
): number | MergeReason {
  if (runsBetweenImports(source)) return 'load-order';
  const { graph } = project;
  const statements = leadingImports(source);
  const specifiers = statements.map((statement) => specifiersIn(source, statement));
  const modules = specifiers.map((list) => list.map((specifier) => graph.identify(source.path, specifier)));
  const isLost = (statement: Node): boolean =>
    !isSureToLoad(source, statement, dropped) &&
    specifiersIn(source, statement).some((specifier) => loadedBefore.includes(specifier));
  const kept = modules.map((list, index) => (isLost(statements[index] ?? source.program) ? [] : list));
  const cyclic = specifiers.findIndex((list) =>
    list.some((specifier) => graph.leadsTo(source.path, specifier, [source.path])),
  );
  const deadlines = [cyclic, statements.findIndex((statement) => statement === caller), statements.length];
  const latest = Math.min(...deadlines.filter((index) => index !== -1));
  const called = statements.flatMap(
    (statement, index) => (callsOnLoading(statement) && modules[index]) || [],
  );
  const matters = (module: string): boolean =>
    called.includes(module) || (module.startsWith('./') && !loadsQuietly(module.slice(2), project));
  const earliest =
    statements.findLastIndex((statement, index) => index < latest && isBare(source, statement)) + 1;
  const orderAt = (position: number): string[] => [
    ...new Set([...kept.slice(0, position).flat(), ...loads, ...kept.slice(position).flat()]),
  ];
  const before = [...new Set(modules.flat())];
  const positions = [
    ...(earliest <= preferred && preferred <= latest ? [preferred] : []),
    ...Array.from({ length: latest + 1 }, (_, index) => latest - index),
  ];
  const exact = positions.find((position) => orderAt(position).join() === before.join());
  const isHarmless = (position: number): boolean =>
    position >= earliest && areEquivalent(before, orderAt(position), matters, project);
  return exact ?? positions.find(isHarmless) ?? (cyclic === -1 ? 'load-order' : 'import-cycle');
}
