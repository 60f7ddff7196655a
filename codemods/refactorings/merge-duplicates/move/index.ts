import { statementOf, type Node } from '../../../syntax/ast.js';
import { jsxFactoriesOf } from '../../../syntax/modules/jsx-factory.js';
import { pinAgainstLeavingFile, pinAgainstMoving } from '../../../syntax/pinned/index.js';
import { scopesOf } from '../../../syntax/scopes.js';
import type { Source } from '../../../syntax/source.js';
import { linkParents } from '../../../syntax/walk.js';
import { isRefusal, type Snapshot } from '../../../engine/contract.js';
import { applyEdits, type Edit } from '../../../syntax/edit/edits.js';
import { layOut } from '../../../syntax/edit/layout.js';
import { styleOf } from '../../../syntax/edit/style.js';
import { commentsIn } from '../../../syntax/edit/trivia.js';
import { isScopeDynamic } from '../../../engine/region/hazards.js';
import { gistOf } from '../comments.js';
import { agree, at, type Copy, type Each } from '../copy.js';
import { edited } from '../edited.js';
import { finishFiles, type Merged, type Provider } from '../finish.js';
import { canImport, isSplit, publicName } from '../modules/provider.js';
import { exportEdits, mayExport } from '../modules/host.js';
import { compilesExports, isAmbiguousExport } from '../modules/exports.js';
import { provide } from '../modules/provide.js';
import { moduleFor, outlookFrom } from '../placement.js';
import type { Project, SharedPlace } from '../project.js';
import { removalEdits } from '../removal.js';
import { isCompanion, LEAST_LINES } from './companions.js';
import { moduleNames } from './module-name.js';
import {
  extentOf,
  hasMarkup,
  inFileOrder,
  isFunctionTwin,
  linesOfTwin,
  nameOf,
  twinsAround,
  twinsIn,
  withNeeds,
  type Twin,
} from './twins.js';
import { modulePath } from '../modules/location.js';
import { isOddModule } from '../modules/habits.js';
import { namesInMarkup } from '../../../syntax/sfc/unseen.js';
import { movedText } from '../../../syntax/edit/move.js';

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
  const isCompiled = statementOf(declaration) !== declaration && compilesExports(source);
  const hasDirective = /(['"])use (server|cache)/.test(source.text.slice(...range));
  return (
    isCompiled ||
    hasDirective ||
    isScopeDynamic(source, source.program) ||
    Boolean(pinAgainstMoving(source, range) ?? pinAgainstLeavingFile(source, range, `${folder}/module`))
  );
}

/** The file without its own declarations. What it exported, it goes on exporting, where the first of them stood. */
function withoutTwins(source: Source, twins: readonly Twin[], index: number): Source {
  const style = styleOf(source);
  const own = twins
    .map((twin) => ({ twin, declaration: at(twin.declarations, index) }))
    .sort((a, b) => a.declaration.range[0] - b.declaration.range[0]);
  const exported = own.filter(({ declaration }) => statementOf(declaration) !== declaration);
  // One at a time, last first, so that each removal sees the blank lines that the others left.
  return own.reduceRight((current, { twin, declaration }) => {
    const range = extentOf(source, declaration);
    const alike = exported.map((each) => each.twin).filter((other) => isType(other) === isType(twin));
    const list = {
      open: isType(twin) ? 'export type {' : 'export {',
      items: alike.map(nameOf),
      close: `}${style.semi}`,
    };
    if (alike[0] === twin) return edited(current, [{ range, text: layOut(style, '', list) }]);
    linkParents(current.program);
    const statement = current.program.body.find((node) => node.range[1] > declaration.range[0]);
    return edited(current, removalEdits(current, statement ?? declaration, range));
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
  exported: readonly Twin[],
  place: SharedPlace,
  name: string,
  project: Project,
): Provider | undefined {
  const [origin] = place.sources;
  const { eol } = styleOf(origin);
  const parts = twins.map(({ declarations: [node] }) => {
    const [start] = statementOf(node).range;
    const [comment] = commentsIn(origin, [start, node.range[0]]);
    const keyword: Edit = { range: [start, (comment ?? node).range[0]], text: '' };
    return movedText(origin, extentOf(origin, node), '', [keyword]);
  });
  const names = exported.map((twin) => ({
    local: nameOf(twin),
    imported: nameOf(twin),
    typeOnly: isType(twin),
  }));
  const provided = provide(
    {
      ...place,
      name,
      hasMarkup: hasMarkup(twins),
      code: parts.join(eol + eol),
      exports: exported.map(nameOf),
      isStrict: twins.some(({ variables }) => variables[0].scope.isStrict),
      typeImports: [],
    },
    project,
  );
  // The browser would get what the server's function imports, with its own function.
  const mayMixSides = place.sources.some(isSplit) && exported.filter((twin) => !isType(twin)).length > 1;
  if (mayMixSides && /^import (?!type )/m.test(provided?.text ?? '')) return undefined;
  const namesFor: Provider['namesFor'] = (source) => names.filter(({ local }) => isStillNamed(source, local));
  return provided && { ...provided, system: place.system, namesFor };
}

/** The twins that one move takes, and the one after which the merger is called. */
interface Move {
  readonly twins: readonly Twin[];
  readonly main: Twin;
  /** Whether the module may be named after `main` for want of a name that is true of all. */
  readonly mayBorrowName: boolean;
}

function moved(
  { twins, main, mayBorrowName }: Move,
  copies: Each<Copy>,
  place: SharedPlace,
  project: Project,
): Merged | undefined {
  const stripped = copies.map(({ source }, index) => [source, withoutTwins(source, twins, index)] as const);
  const remains = stripped.map(([, after]) => after);
  const existing = existingProvider(twins, remains.slice(1), place, project);
  const exported = twins.filter((twin) => remains.some((source) => isStillNamed(source, nameOf(twin))));
  const title = [...moduleNames(exported, copies), ...(mayBorrowName ? [nameOf(main)] : [])].find((name) =>
    modulePath({ folder: place.folder, name, hasMarkup: false }, place.sources, project),
  );
  const provider =
    existing ??
    (title && exported.length > 0 ? newProvider(twins, exported, place, title, project) : undefined);
  const changes =
    provider && finishFiles(new Map(existing ? stripped.slice(1) : stripped), provider, project);
  if (!provider || !changes || isRefusal(changes)) return undefined;
  const functions = exported.filter(isFunctionTwin).map(nameOf);
  return {
    changes,
    name: nameOf(main),
    traits: {
      'odd-module': provider.isNew && isOddModule(title ?? '', place, project),
      'one-sided-module': provider.isNew && functions.length > 1 && functions.includes(title ?? ''),
    },
  };
}

/** Uses that no reference shows: markup calls `h`, JSDoc names a typedef, and `exports.run.help = …` adds to `run`. */
function hasUnseenUses(source: Source, declaration: Node, name: string, { files }: Project): boolean {
  const comments = commentsIn(source, extentOf(source, declaration));
  const member = new RegExp(`\\bexports\\.${name.replaceAll('$', '\\$&')}[.[]`);
  return (
    jsxFactoriesOf(source, source, files).includes(name) ||
    comments.some(({ value }) => /@(typedef|callback)\b/.test(value)) ||
    member.test(source.text)
  );
}

function canMove(twins: readonly Twin[], copies: Each<Copy>, place: SharedPlace, project: Project): boolean {
  const isFree = (twin: Twin): boolean =>
    agree(twin.variables, ({ scope }) => scope.isStrict) &&
    !twin.declarations.some((node, index) => {
      const { source } = at(copies, index);
      return isPinned(source, node, place) || hasUnseenUses(source, node, nameOf(twin), project);
    }) &&
    !isAmbiguousExport(twin.variables, copies, project);
  return keepsComments(twins, copies) && twins.every(isFree);
}

/**
 * Where several files declare the same functions under the same names, keeps one declaration and imports it.
 * The first way also takes the other functions that those files have in common, if there are any.
 */
export function moveTwins(copies: Each<Copy>, project: Project, snapshot: Snapshot): Merged[] {
  const place = moduleFor(copies, project);
  if (typeof place === 'string' || place.sources.length < copies.length) return [];
  const outlook = outlookFrom(place.folder, copies, project);
  const groupOf = (root: Twin): Each<Twin>[] => {
    const group = withNeeds(root, copies, outlook);
    return group && canMove(group, copies, place, project) ? [group] : [];
  };
  const { roots, areAll } = twinsIn(copies);
  const movable = roots.flatMap(groupOf);
  const isWhole = areAll && movable.length === roots.length;
  // Of a run in which some declarations differ, the functions that are the same can still move.
  const groups = movable.filter(
    ([root]) => isWhole || (isFunctionTwin(root) && linesOfTwin(root, copies) >= LEAST_LINES),
  );
  const [twins, heads] = [inFileOrder(groups), groups.map(([root]) => root)];
  const [main] = heads.toSorted((a, b) => linesOfTwin(b, copies) - linesOfTwin(a, copies));
  if (!main) return [];
  const companions = twinsAround(copies)
    .filter((twin) => isFunctionTwin(twin) && !twins.map(nameOf).includes(nameOf(twin)))
    .flatMap(groupOf)
    .filter((group) => isCompanion(group, heads, copies, snapshot));
  const wider = { twins: inFileOrder([...groups, ...companions]), main, mayBorrowName: false };
  const moves = [...(companions.length > 0 ? [wider] : []), { twins, main, mayBorrowName: true }];
  return moves.flatMap((move) => moved(move, copies, place, project) ?? []);
}
