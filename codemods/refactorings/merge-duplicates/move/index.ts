import { statementOf, type Node, type Range } from '../../../syntax/ast.js';
import { directivesOf, pinAgainstLeavingFile, pinAgainstMoving } from '../../../syntax/pinned/index.js';
import { scopesOf } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { isRefusal } from '../../../engine/contract.js';
import { applyEdits, type Edit } from '../../../syntax/edit/edits.js';
import { inline } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import {
  commentsIn,
  removalRange,
  withComments,
  withoutGuardSemicolon,
} from '../../../syntax/edit/trivia.js';
import { isScopeDynamic } from '../../../engine/region/hazards.js';
import { offsetBefore } from '../../../engine/extraction/place.js';
import { traitsOf } from '../../../engine/region/traits.js';
import { gistOf } from '../comments.js';
import { agree, at, type Copy, type Each } from '../copy.js';
import { edited, finishFiles, type Merged, type Provider } from '../finish.js';
import { exportedName, topLevel } from '../../../syntax/modules/origins.js';
import { canImport, publicName } from '../modules/provider.js';
import { exportEdits, mayExport } from '../modules/host.js';
import { barrelsOf } from '../modules/importers.js';
import { provide } from '../modules/provide.js';
import { moduleFor, outlookFrom } from '../placement.js';
import type { Project, SharedPlace } from '../project.js';
import { findTwins, type Twin } from './twins.js';
import { isOddModule } from '../modules/habits.js';
import { namesInMarkup } from '../../../syntax/sfc/unseen.js';
import { frameworkOf } from '../../../syntax/sfc/scripts.js';
import { movedText } from '../../../syntax/edit/move.js';

function extentOf(source: Source, declaration: Node): Range {
  const statement = statementOf(declaration);
  return [
    offsetBefore(source, statement),
    withComments(source, withoutGuardSemicolon(source, statement.range))[1],
  ];
}

function isType({ declarations }: Twin): boolean {
  return declarations[0].type.startsWith('TS');
}

function keepsComments(twins: readonly Twin[], copies: Each<Copy>): boolean {
  const commentsOf = (index: number): string[] => {
    const { source } = at(copies, index);
    return twins.flatMap(({ declarations }) =>
      commentsIn(source, extentOf(source, at(declarations, index))).map(gistOf),
    );
  };
  const kept = new Set(commentsOf(0));
  return copies.every((_, index) => commentsOf(index).every((gist) => kept.has(gist)));
}

function isPinned(source: Source, declaration: Node, { folder }: SharedPlace): boolean {
  const { range } = statementOf(declaration);
  // What such a file exports is compiled by its framework or directive, as is a function with one of its own.
  const isCompiled =
    statementOf(declaration) !== declaration &&
    (frameworkOf(source.path) !== undefined ||
      directivesOf(source.program).some((directive) => directive !== 'use strict'));
  const hasDirective = /(['"])use (server|cache)/.test(source.text.slice(...range));
  return (
    isCompiled ||
    hasDirective ||
    isScopeDynamic(source, source.program) ||
    Boolean(pinAgainstMoving(source, range) ?? pinAgainstLeavingFile(source, range, `${folder}/module`))
  );
}

/** A barrel leaves out a name that two of its modules export, but only while those are two things. */
function isAmbiguousExport({ variables }: Twin, copies: Each<Copy>, project: Project): boolean {
  const barrels = variables.flatMap((variable, index) =>
    exportedName(variable) === undefined ? [] : barrelsOf(at(copies, index).source, project),
  );
  return new Set(barrels).size < barrels.length;
}

/** The file without its own declarations. What it exported, it goes on exporting. */
function withoutTwins(source: Source, twins: readonly Twin[], index: number): Source {
  const style = styleOf(source);
  // One at a time, last first, so that each removal sees the blank lines that the others left.
  const extents = twins.map((twin) => ({ twin, range: extentOf(source, at(twin.declarations, index)) }));
  return extents
    .sort((a, b) => b.range[0] - a.range[0])
    .reduce((current, { twin, range }) => {
      const declaration = at(twin.declarations, index);
      const list = {
        open: isType(twin) ? 'export type {' : 'export {',
        items: [twin.variables[0].name],
        close: `}${style.semi}`,
      };
      const edit: Edit =
        statementOf(declaration) === declaration
          ? { range: removalRange(current, range), text: '' }
          : { range, text: inline(style, list) };
      return edited(current, [edit]);
    }, source);
}

function isStillNamed(source: Source, name: string): boolean {
  const { references } = scopesOf(source);
  return (
    namesInMarkup(source).has(name) ||
    references.some(({ resolved, identifier }) => !resolved && identifier.name === name)
  );
}

/** The first copy's file, if it exports or may come to export all that the others need and they can import it. */
function existingProvider(
  twins: readonly Twin[],
  others: readonly Source[],
  place: SharedPlace,
  project: Project,
): Provider | undefined {
  const [host] = place.sources;
  const needed = twins.filter(({ variables }) =>
    others.some((source) => isStillNamed(source, variables[0].name)),
  );
  const names = needed.map((twin) => ({
    local: twin.variables[0].name,
    imported: publicName(host, twin.variables[0], project) ?? twin.variables[0].name,
    typeOnly: isType(twin),
  }));
  const added = needed.flatMap(({ variables: [own] }) => (publicName(host, own, project) ? [] : [own.name]));
  if (
    !added.every((name) => mayExport(place, name)) ||
    !place.sources.every((source) => canImport(source, host, project))
  )
    return undefined;
  return {
    path: host.path,
    text: added.length > 0 ? applyEdits(host.text, exportEdits(host, added)) : undefined,
    system: place.system,
    namesFor: (source) => names.filter(({ local }) => isStillNamed(source, local)),
  };
}

function newProvider(
  twins: readonly Twin[],
  files: readonly Source[],
  place: SharedPlace,
  name: string,
  project: Project,
): Provider | undefined {
  const [origin] = place.sources;
  const { eol } = styleOf(origin);
  const parts = twins.map(({ declarations: [node] }) => {
    const keyword: Edit = { range: [statementOf(node).range[0], node.range[0]], text: '' };
    return movedText(origin, extentOf(origin, node), '', [keyword]);
  });
  const hasMarkup = traitsOf(twins.map(({ declarations }) => declarations[0])).markup.length > 0;
  const names = twins
    .map((twin) => ({
      local: twin.variables[0].name,
      imported: twin.variables[0].name,
      typeOnly: isType(twin),
    }))
    .filter(({ local }) => files.some((source) => isStillNamed(source, local)));
  const isStrict = topLevel(origin, name)?.scope.isStrict === true;
  const exports = names.map(({ local }) => local);
  const code = { ...place, name, hasMarkup, code: parts.join(eol + eol), exports, isStrict, typeImports: [] };
  const provided = names.length > 0 ? provide(code, project) : undefined;
  const namesFor: Provider['namesFor'] = (source) => names.filter(({ local }) => isStillNamed(source, local));
  return provided && { ...provided, system: place.system, namesFor };
}

/** Where several files declare the same functions under the same names, keeps one declaration and imports it. */
export function moveTwins(copies: Each<Copy>, project: Project): Merged | undefined {
  const place = moduleFor(copies, project);
  if (typeof place === 'string' || place.sources.length < copies.length) return undefined;
  const twins = findTwins(copies, outlookFrom(place.folder, copies, project));
  const main = twins?.findLast(
    ({ declarations: [{ range }] }) => range[0] < copies[0].range[1] && copies[0].range[0] < range[1],
  );
  if (
    !twins ||
    !main ||
    !keepsComments(twins, copies) ||
    !agree(main.variables, ({ scope }) => scope.isStrict)
  )
    return undefined;
  if (
    twins.some(({ declarations }) =>
      declarations.some((node, index) => isPinned(at(copies, index).source, node, place)),
    )
  )
    return undefined;
  if (twins.some((twin) => isAmbiguousExport(twin, copies, project))) return undefined;
  const { name } = main.variables[0];
  const stripped = copies.map(({ source }, index) => [source, withoutTwins(source, twins, index)] as const);
  const remains = stripped.map(([, after]) => after);
  const existing = existingProvider(twins, remains.slice(1), place, project);
  const provider = existing ?? newProvider(twins, remains, place, name, project);
  const changes =
    provider && finishFiles(new Map(existing ? stripped.slice(1) : stripped), provider, project);
  if (!provider || !changes || isRefusal(changes)) return undefined;
  return { changes, name, traits: { 'odd-module': provider.isNew && isOddModule(name, place, project) } };
}
