import { posix } from 'node:path';
import { contains, type Node } from '../../syntax/ast.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import { functionHomes, isVisibleAt, methodHome, type Home } from '../../engine/region/home.js';
import { traitsOf } from '../../engine/region/traits.js';
import { agree, allOf, at, each, statementsOf, type Copy, type Each } from './copy.js';
import type { ModuleGraph } from '../../syntax/modules/graph.js';
import { importsOf, moduleSystemOf } from '../../syntax/modules/imports.js';
import { sharedFolder, sharePackage } from './modules/location.js';
import { copiesLiveExport, isTopLevel, originOf } from '../../syntax/modules/origins.js';
import type { MergeReason } from './refusals.js';
import type { Outlook } from './unify/bindings.js';
import { canCallMethod } from '../../engine/region/receiver.js';
import { directivesAround } from '../../syntax/pinned/index.js';
import type { Project, SharedPlace } from './project.js';
import { hostAmong } from './modules/host.js';
import { isPatched } from './modules/importers.js';
import { modulesOf } from './modules/habits.js';

/** Where the helper will stand. */
export interface Placement extends Outlook {
  /** For each copy, the home in its own file that sees no more than the helper will. */
  readonly homes: Each<Home>;
  /** Present when the helper gets a module of its own. */
  readonly module?: SharedPlace;
}

/** What CommonJS gives each file one of. */
const PER_FILE = /^(module|exports|__dirname|__filename|arguments)$/;

export function sourcesOf(copies: Each<Copy>): Each<Source> {
  const [first] = copies;
  return [
    first.source,
    ...new Set(copies.map(({ source }) => source).filter((source) => source !== first.source)),
  ];
}

function nameOf(node: Node): string {
  return 'name' in node ? String(node.name) : '';
}

function inFile(homes: Each<Home>, graph: ModuleGraph): Placement {
  const isHidden = (variable: Variable): boolean => !homes.every((home) => isVisibleAt(home, variable));
  return {
    graph,
    homes,
    sharesThis: homes[0].kind === 'method',
    sharesFile: true,
    sharesFolder: true,
    isLocal: isHidden,
    sees(identifiers, variables) {
      const [variable] = variables;
      if (!agree(variables)) return false;
      return variable
        ? !isHidden(variable) || isClassParameter(variable, homes[0])
        : agree(identifiers, nameOf);
    },
  };
}

function isClassParameter(variable: Variable, home: Home): boolean {
  const parameters = home.kind === 'method' ? home.anchor.parent.parent.typeParameters : undefined;
  return !!parameters && variable.identifiers.some(({ range }) => contains(parameters.range, range));
}

function placementsInFile(copies: Each<Copy>, { graph }: Project): Placement[] {
  const { source } = copies[0];
  const methods = allOf(copies.map(({ nodes }) => methodHome(source, nodes[0])));
  const needsClass = copies.some(
    ({ nodes }) => traitsOf(nodes).this.length + traitsOf(nodes).classBound.length > 0,
  );
  const isOneClass =
    methods &&
    copies.every(({ nodes }, index) =>
      canCallMethod(source, nodes[0], at(methods, index).anchor, traitsOf(nodes)),
    ) &&
    agree(methods, ({ anchor }) => anchor.parent) &&
    agree(methods, ({ anchor }) => 'static' in anchor && anchor.static);
  const choices = each(copies, ({ nodes }) => functionHomes(source, nodes[0]));
  const common = choices[0].flatMap((home) => {
    const homes = allOf(
      choices.map((list) => list.find(({ anchor }) => anchor.parent === home.anchor.parent)),
    );
    return homes ? [inFile(homes, graph)] : [];
  });
  // In a component, a new closure would be a dependency that its hooks do not list.
  const isComponent = ({ homes: [{ kind, anchor }] }: Placement): boolean =>
    kind === 'closure' && traitsOf(statementsOf(anchor.parent ?? anchor) ?? []).hooks.length > 0;
  const [outermost, innermost] = [common[0], common.findLast((placement) => !isComponent(placement))];
  // The innermost home is the fallback for copies that share more of a closure than can be passed.
  const functions = [...new Set([outermost, innermost])].filter((placement) => placement !== undefined);
  return needsClass && isOneClass ? [inFile(methods, graph), ...functions] : functions;
}

/** Whether the same `require` in another file, and so at another time, could give another value. */
function mayBeStale(source: Source, variable: Variable, project: Project): boolean {
  const entry = variable.defs[0]?.type === 'Variable' ? importsOf(source).get(variable) : undefined;
  const path = entry && project.graph.resolve(source.path, entry.specifier);
  if (!entry || path === undefined) return false;
  return copiesLiveExport(source, variable, project.graph) || isPatched(path, entry.imported, project);
}

/** What a new module in `folder` can name, of the things that these copies name. */
export function outlookFrom(folder: string, copies: Each<Copy>, project: Project): Outlook {
  const { graph } = project;
  const paths = sourcesOf(copies).map(({ path }) => path);
  const canImport = (variable: Variable, identifier: Node): boolean => {
    const [{ source }] = copies;
    const entry = importsOf(source).get(variable);
    if (scopesOf(source).referenceOf(identifier)?.isValueReference === false) return true;
    // Beside `export`, a `require` would have to become an `import`, which binds something else.
    const isRequired = entry?.statement.type === 'VariableDeclaration';
    if (isRequired && moduleSystemOf(source) === 'esm') return false;
    return entry !== undefined && !graph.leadsTo(source.path, entry.specifier, paths);
  };
  return {
    graph,
    sharesThis: false,
    sharesFile: false,
    sharesFolder: paths.every((path) => posix.dirname(path) === folder),
    isLocal: (variable) => !isTopLevel(variable),
    sees(identifiers, variables) {
      const known = allOf(variables);
      if (!known)
        return agree(variables) && agree(identifiers, nameOf) && !PER_FILE.test(nameOf(identifiers[0]));
      if (!known.every(isTopLevel) || !canImport(known[0], identifiers[0])) return false;
      if (known.some((variable, index) => mayBeStale(at(copies, index).source, variable, project)))
        return false;
      return agree(known, (variable, index) => originOf(at(copies, index).source, variable, graph));
    },
  };
}

function jsxPragmasOf({ comments }: Source): string {
  return comments.flatMap(({ value }) => value.match(/@jsx\w*\s+\S+/g) ?? []).join();
}

/** The module system and folder of a module that the copies' files could share. */
export function moduleFor(copies: Each<Copy>, project: Project): SharedPlace | MergeReason {
  const { files } = project;
  const sources = sourcesOf(copies);
  const system = moduleSystemOf(sources[0]);
  const isAlike = agree(sources, moduleSystemOf) && agree(sources, isTypeScript);
  if (!agree(sources, jsxPragmasOf)) return 'differing-directives';
  if (!system || !isAlike || !sharePackage(sources, files)) return 'no-common-module';
  const hasMarkup = traitsOf(copies[0].nodes).markup.length > 0;
  const folder =
    project.module === undefined
      ? sharedFolder(sources, files, hasMarkup ? [] : modulesOf(project))
      : posix.dirname(project.module);
  if (folder === undefined) return 'not-published';
  return { system, folder, sources, host: hostAmong({ system, sources }, project) };
}

/** The places in which one helper could serve all these copies, best first. */
export function placementsFor(copies: Each<Copy>, project: Project): Placement[] | MergeReason {
  if (!agree(copies, ({ source, nodes }) => scopesOf(source).scopeAround(nodes[0]).isStrict))
    return 'differing-strictness';
  if (!agree(copies, ({ source, range }) => directivesAround(source, range).join()))
    return 'differing-directives';
  if (copies.every(({ source }) => source.path === (project.module ?? copies[0].source.path))) {
    const placements = placementsInFile(copies, project);
    return placements.length > 0 ? placements : 'no-common-module';
  }
  const module = moduleFor(copies, project);
  if (typeof module === 'string') return module;
  const homes = each(copies, ({ source, nodes }): Home => {
    const anchor = source.program.body.find(({ range }) => contains(range, nodes[0].range)) ?? nodes[0];
    return { kind: 'module', anchor, scope: scopesOf(source).scopeAround(anchor) };
  });
  return [{ ...outlookFrom(module.folder, copies, project), homes, module }];
}
