import type { Node } from '../../../syntax/ast.js';
import type { Variable } from '../../../syntax/scopes.js';
import { lastName } from '../../../syntax/function-name.js';
import { textOf, type Source } from '../../../syntax/source.js';
import { nodesOf } from '../../../syntax/walk.js';
import type { Project } from '../project.js';
import { specifiersIn } from '../../../syntax/modules/graph.js';
import { moduleSystemOf } from '../../../syntax/modules/imports.js';
import { importersOf, isMocked, isPatched } from './importers.js';
import { mayLoadEarlier, sureLoads } from './load-order.js';
import { exportedName, topLevel } from '../../../syntax/modules/origins.js';
import { directivesOf } from '../../../syntax/pinned/index.js';
import { frameworkOf } from '../../../syntax/sfc/scripts.js';

function isModuleExports(source: Source, node: Node): boolean {
  return /^(module\.)?exports$/.test(textOf(source, node));
}

/** The name under which a CommonJS module exports a variable, where its exports are set in one plain way. */
function assignedName(source: Source, variable: Variable): string | undefined {
  const assignments = source.program.body.flatMap((statement) =>
    statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression'
      ? [statement.expression]
      : [],
  );
  const isIt = (node: Node): boolean => variable.references.some(({ identifier }) => identifier === node);
  const whole = assignments.findLast(({ left }) => isModuleExports(source, left));
  // Assigning to `exports` itself exports nothing.
  if (whole?.left.type === 'Identifier') return undefined;
  if (whole && isIt(whole.right)) return '*';
  const properties = whole?.right.type === 'ObjectExpression' ? whole.right.properties : [];
  const property = properties.find((each) => each.type === 'Property' && !each.computed && isIt(each.value));
  if (property?.type === 'Property') {
    const mayBeReplaced = properties
      .slice(properties.indexOf(property) + 1)
      .some(
        (later) =>
          later.type === 'SpreadElement' || later.computed || lastName(later.key) === lastName(property.key),
      );
    return property.key.type === 'Identifier' && !mayBeReplaced ? property.key.name : undefined;
  }
  const member = assignments.find(
    ({ left, right }) =>
      left.type === 'MemberExpression' &&
      !left.computed &&
      isModuleExports(source, left.object) &&
      isIt(right),
  );
  return whole ? undefined : lastName(member?.left);
}

/** Whether a CommonJS module sets this export, or all of them, in more than one place. */
function isSetAgain(source: Source, name: string): boolean {
  const targets = nodesOf(source).flatMap((node) =>
    node.type === 'AssignmentExpression' ? [node.left] : [],
  );
  const setsIt = (target: Node): boolean =>
    target.type === 'MemberExpression' &&
    (isModuleExports(source, target) ||
      (name !== '*' &&
        isModuleExports(source, target.object) &&
        (target.computed || lastName(target) === name)));
  return targets.filter(setsIt).length > 1;
}

export function publicName(source: Source, variable: Variable, project: Project): string | undefined {
  if (moduleSystemOf(source) !== 'commonjs') return exportedName(variable);
  const name = assignedName(source, variable);
  return name === undefined || isSetAgain(source, name) || isPatched(source.path, name, project)
    ? undefined
    : name;
}

const PLATFORMS = ['ios', 'android', 'native', 'web'];
const TARGET = new RegExp(`\\.(server|client|remote|${PLATFORMS.join('|')})\\.\\w+$`);

/** `.server` in `db.server.ts`, or `.ios`: a build takes such a file for one side or platform only. */
function targetOf({ path }: Source): string | undefined {
  return TARGET.exec(path)?.[1];
}

/** `utils.native.js` takes the place of `utils.js` in one build, and bundlers differ on whether `utils.ts` or `utils.tsx` wins. */
function hasStandIn({ path }: Source, { files }: Project): boolean {
  const stem = path.replace(/\.\w+$/, '');
  return [stem, ...PLATFORMS.map((platform) => `${stem}.${platform}`)]
    .flatMap((each) => ['js', 'jsx', 'ts', 'tsx'].map((extension) => `${each}.${extension}`))
    .some((other) => other !== path && files.read(other) !== undefined);
}

/** Across 'use client' or 'use server', an imported function is only a reference to one that runs elsewhere. */
function crossesBoundary(importer: Source, host: Source): boolean {
  const own = directivesOf(importer.program);
  const isForeign = (directive: string): boolean =>
    directive !== 'use strict' && !(directive === 'use client' && own.includes(directive));
  return (
    directivesOf(host.program).some(isForeign) || ![undefined, targetOf(importer)].includes(targetOf(host))
  );
}

/** The compilers of these frameworks split one file's functions between the server and the browser. */
const SPLIT_BY = [
  'loader',
  'action',
  'getServerSideProps',
  'getStaticProps',
  'createServerFn',
  'createIsomorphicFn',
];

export function isSplit(source: Source): boolean {
  return SPLIT_BY.some((name) => topLevel(source, name));
}

export function importsAlready(importer: Source, host: Source, { graph }: Project): boolean {
  return sureLoads(importer).some((specifier) => graph.resolve(importer.path, specifier) === host.path);
}

/** Whether all of these files import `host`, and no other file does. */
export function servesOnly(host: Source, sources: readonly Source[], project: Project): boolean {
  return (
    sources.every((source) => importsAlready(source, host, project)) &&
    importersOf(host, project).every((user) => sources.some(({ path }) => path === user))
  );
}

/** Whether a file can import `host` with no new cycle, and with nothing running that did not run before. */
export function canImport(importer: Source, host: Source, project: Project): boolean {
  const { graph } = project;
  if (importer === host) return true;
  // What the script of an SFC exports may be a prop, and only a bundler can import it.
  if (frameworkOf(host.path) || hasStandIn(host, project)) return false;
  if (crossesBoundary(importer, host) || graph.closure(host.path).has(importer.path)) return false;
  if (isMocked(host, project)) return false;
  // The side that calls the code may be unable to load what the host does.
  if (isSplit(importer) && host.path !== project.module && specifiersIn(host).length > 0) return false;
  if (importsAlready(importer, host, project)) return true;
  // The host's own imports, packages included, must not come to load for a file that never needed them.
  const loaded = sureLoads(importer).map((specifier) => graph.identify(importer.path, specifier));
  return (
    specifiersIn(host).every((specifier) => loaded.includes(graph.identify(host.path, specifier))) &&
    mayLoadEarlier(host.path, project)
  );
}
