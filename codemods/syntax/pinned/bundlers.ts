import { contains, type Node, type Range } from '../ast.js';
import { statementsOf } from '../flow/jumps.js';
import { lastName } from '../function-name.js';
import { isCallee } from '../paths.js';
import { ancestorsOf } from '../walk.js';
import {
  fixedParts,
  hold,
  literalsOf,
  start,
  unwrapped,
  type Call,
  type Hold,
  type Survey,
} from './survey.js';

// What webpack, Vite, Rollup, esbuild, Parcel, Metro, Next.js and Node's own loader read from the text.

const LOADS =
  /^(require(\.(resolve|resolveWeak|context|ensure|include))?|import\.meta\.(resolve|glob\w*|webpackContext)|(jest|vi)\.\w*([mM]ock|Actual)\w*|define|importScripts|(module|import\.meta)\.(hot|webpackHot)\.(accept\w*|decline))$/;
const STARTS_WORKER = new Set(['Worker', 'SharedWorker', 'register', 'addModule']);
const LOADS_LAZILY = /^(next\/dynamic|@loadable\/component|react-loadable)$/;
const ENVIRONMENTS = new Set(['process.env', 'import.meta.env']);
const EXPORTS = new Set(['exports', 'module.exports']);

/** Names that exist to be replaced at build time. */
const BUILD_FLAG =
  /^(process\.env\.(NODE_ENV|NEXT_RUNTIME|EXPO_OS|(NEXT_PUBLIC|REACT_APP|EXPO_PUBLIC|VUE_APP|GATSBY)_\w+)|import\.meta\.(env\.\w+|hot|webpackHot|vitest|client|server|browser|dev|prerender)|process\.(browser|client|server|dev)|module\.hot)$/;
const GLOBAL_FLAG = /^(__[A-Z][A-Z_\d]*__|ngDevMode|ngServerMode)$/;
const EXPORTS_FLAGS =
  /^(esm-env|\$app\/environment|\$env\/static\/\w+|@qwik\.dev\/core\/build|@builder\.io\/qwik\/build)$/;
/** Names that some builds replace and others read at run time. They are taken for flags where they guard a module. */
const POSSIBLE_FLAG = /^(process\.env\.\w+|Platform\.OS)$/;
const POSSIBLE_GLOBAL_FLAG = /^([A-Z][A-Z_\d]+|window|document)$/;

function isAssetUrl(survey: Survey, { node, path }: Call): boolean {
  const base = node.arguments[1];
  return path === 'URL' && base !== undefined && survey.pathOf(base) === 'import.meta.url';
}

/** File tracers follow `path.join(__dirname, 'a')` to learn what to deploy. */
function isTracedPath(survey: Survey, { node, name }: Call): boolean {
  const [base] = node.arguments;
  const from = base && (name === 'join' || name === 'resolve') ? survey.pathOf(base) : '';
  return from === '__dirname' || from === 'import.meta.dirname' || from === 'process.cwd()';
}

/** The calls that put another file into the bundle. */
function loadsIn(survey: Survey): Node[] {
  const calls = survey.calls.filter((call) => LOADS.test(call.path) || isAssetUrl(survey, call));
  return [...survey.all('ImportExpression'), ...calls.map(({ node }) => node)];
}

function pathsOfCall(survey: Survey, call: Call): Hold[] {
  const { node, path, name } = call;
  const [first] = node.arguments;
  if (LOADS.test(path) || isTracedPath(survey, call)) return literalsOf(start(node), node.arguments);
  if (isAssetUrl(survey, call))
    return [hold('text', start(node), ...fixedParts(first), ...node.arguments.slice(1))];
  if (first && LOADS_LAZILY.test(survey.moduleOf(node.callee))) return [hold('text', node)];
  const startsWorker =
    STARTS_WORKER.has(name) && (node.type === 'NewExpression' || first?.type === 'NewExpression');
  if (!first || !startsWorker) return [];
  return first.type === 'NewExpression'
    ? [hold('text', start(node), start(first), ...node.arguments.flatMap(fixedParts))]
    : literalsOf(start(node), node.arguments);
}

export function modulePaths(survey: Survey): Hold[] {
  return [
    ...survey.all('ImportExpression').flatMap((node) => literalsOf(start(node), [node.source, node.options])),
    ...survey.calls.flatMap((call) => pathsOfCall(survey, call)),
  ];
}

/** A path that is worked out at run time may be relative too. */
function mayBeRelative(load: Node): boolean {
  const path = load.type === 'ImportExpression' ? load.source : 'arguments' in load && load.arguments[0];
  const [head] = path ? fixedParts(path) : [];
  const text = head?.type === 'TemplateElement' ? head.value.raw : lastName(head);
  return load.type === 'NewExpression' || !text || /^!?\./.test(text);
}

/** `paths.map(require)` loads from its own folder as well, by paths that cannot be seen. */
function handedOnRequires(survey: Survey): Node[] {
  return survey.globals(/^require$/).filter((name) => {
    const { parent } = name;
    if (parent?.type !== 'MemberExpression') return parent?.type !== 'UnaryExpression' && !isCallee(name);
    const isLoad = isCallee(parent) && LOADS.test(survey.pathOf(parent));
    return !isLoad && !/^(main|cache|extensions)$/.test(lastName(parent) ?? '');
  });
}

export function locations(survey: Survey): Hold[] {
  const metas = survey.all('MetaProperty').filter(({ meta }) => meta.name === 'import');
  const urls = survey.calls.filter((call) => isAssetUrl(survey, call)).map(({ node }) => node);
  const kindOf = ({ parent }: Node): Hold['kind'] | undefined => {
    const key = lastName(parent) ?? '';
    if (key === 'env') return undefined;
    const isOfFolder =
      key === 'url' ? urls.some((url) => url === parent?.parent) : /^(dirname|resolve|glob)/.test(key);
    return isOfFolder ? 'folder' : 'file';
  };
  return [
    ...[
      ...loadsIn(survey).filter(mayBeRelative),
      ...handedOnRequires(survey),
      ...survey.globals(/^__dirname$/),
    ].map((node) => hold('folder', node)),
    ...survey.globals(/^(__filename|module|exports)$/).map((node) => hold('file', node)),
    ...metas.flatMap((meta) => {
      const kind = kindOf(meta);
      return kind ? [hold(kind, meta)] : [];
    }),
  ];
}

function keysOf(survey: Survey, objects: ReadonlySet<string>): Hold[] {
  return survey
    .all('MemberExpression')
    .filter(
      ({ object, computed, property }) =>
        (!computed || fixedParts(property).length > 0) && objects.has(survey.pathOf(object)),
    )
    .map((member) => hold('text', member));
}

export function environmentKeys(survey: Survey): Hold[] {
  return keysOf(survey, ENVIRONMENTS);
}

export function exportNames(survey: Survey): Hold[] {
  const definitions = survey.calls.filter(({ node }) =>
    node.arguments.some((value) => EXPORTS.has(survey.pathOf(value))),
  );
  return [
    ...keysOf(survey, EXPORTS),
    ...definitions.flatMap(({ node }) => literalsOf(start(node), node.arguments)),
  ];
}

/** A flag with what it is compared to: `typeof window === 'undefined'`. */
function comparisonOf(flag: Node): Node {
  const { parent } = flag;
  const isPart =
    parent &&
    (parent.type === 'BinaryExpression' || parent.type === 'UnaryExpression' || unwrapped(parent) !== parent);
  return isPart ? comparisonOf(parent) : flag;
}

function leaves(statement: Node | undefined): boolean {
  if (statement?.type === 'BlockStatement') return leaves(statement.body.at(-1));
  return ['ReturnStatement', 'ThrowStatement', 'ContinueStatement', 'BreakStatement'].includes(
    statement?.type ?? '',
  );
}

interface Guarded {
  /** The branches that a test chooses between, and what follows a branch that leaves. */
  readonly branches: Range[];
  readonly rest: Range[];
}

function guardedBy(test: Node): Guarded {
  const { parent } = test;
  if (parent?.type === 'LogicalExpression') {
    const { branches, rest } = guardedBy(parent);
    return { branches: parent.left === test ? [parent.right.range, ...branches] : branches, rest };
  }
  if (parent?.type === 'UnaryExpression') return guardedBy(parent);
  const isBranching = parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression';
  if (parent?.type === 'SwitchStatement')
    return { branches: parent.cases.map(({ range }) => range), rest: [] };
  if (!isBranching || parent.test !== test) return { branches: [], rest: [] };
  const end = leaves(parent.consequent) ? statementsOf(parent.parent)?.at(-1)?.range[1] : undefined;
  return {
    branches: [parent.consequent, parent.alternate].flatMap((arm) => (arm ? [arm.range] : [])),
    rest: end === undefined ? [] : [[parent.range[1], end]],
  };
}

function membersLike(survey: Survey, pattern: RegExp): Node[] {
  return survey.all('MemberExpression').filter((member) => pattern.test(survey.pathOf(member)));
}

function flagsIn(survey: Survey): Node[] {
  const imported = survey.scopes.references.filter(({ identifier }) =>
    EXPORTS_FLAGS.test(survey.moduleOf(identifier)),
  );
  return [
    ...membersLike(survey, BUILD_FLAG),
    ...survey.globals(GLOBAL_FLAG),
    ...imported.map(({ identifier }) => identifier),
  ];
}

export function buildFlags(survey: Survey): Hold[] {
  const compared = membersLike(survey, POSSIBLE_FLAG).map(comparisonOf);
  return [
    ...compared.filter(({ type }) => type === 'BinaryExpression').map((test) => hold('text', test)),
    ...flagsIn(survey)
      .map(comparisonOf)
      .map((test): Hold => ({ kind: 'guard', parts: [test.range, ...guardedBy(test).branches] })),
  ];
}

export function guardedModules(survey: Survey): Hold[] {
  const loads = loadsIn(survey);
  if (loads.length === 0) return [];
  const globals = survey.globals(POSSIBLE_GLOBAL_FLAG);
  const flags = new Set([...flagsIn(survey), ...membersLike(survey, POSSIBLE_FLAG), ...globals]);
  return [...flags].map(comparisonOf).flatMap((test) => {
    const { branches, rest } = guardedBy(test);
    const guarded = loads.filter((load) =>
      [...branches, ...rest].some((range) => contains(range, load.range)),
    );
    return guarded.length > 0 ? [hold('text', test, ...guarded)] : [];
  });
}

/** A `require` in a `try` is optional: bundlers let it be missing. */
export function optionalModules(survey: Survey): Hold[] {
  return loadsIn(survey).flatMap((load) => {
    const attempt = [...ancestorsOf(load)].find(
      (node) => node.type === 'TryStatement' && contains(node.block.range, load.range),
    );
    return attempt ? [hold('text', start(attempt), load)] : [];
  });
}

/** By its dotted name alone, wherever that leads. */
export function isBuildFlag(name: string): boolean {
  return BUILD_FLAG.test(name) || GLOBAL_FLAG.test(name);
}
