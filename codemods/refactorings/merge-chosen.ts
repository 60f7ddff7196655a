import { isRefusal, type Fix, type Refusal, type Snapshot } from '../engine/contract.js';
import type { Helper } from '../engine/extraction/helper.js';
import { riskOf } from '../engine/extraction/index.js';
import { bare, Vocabulary, whyNotUsable, type Bearer } from '../engine/given-names.js';
import { withLineFeeds } from '../engine/line-ends.js';
import { spellName } from '../engine/naming/index.js';
import { hazardAround } from '../engine/other-files.js';
import { refuse as refuseExtraction } from '../engine/region/refusals.js';
import { overlaps } from '../syntax/ast.js';
import { Files } from '../syntax/modules/files.js';
import { ModuleGraph } from '../syntax/modules/graph.js';
import type { ChosenLines } from './extract-function/chosen.js';
import { runOf } from './extract-function/given-code.js';
import { problemsWithDoc } from './extract-function/given-doc.js';
import {
  givenSignature,
  inHelpersWords,
  problemsWithShared,
  typesIn,
} from './extract-function/given-parameters.js';
import { withGivenTypes, type GivenTypes } from './extract-function/given-types.js';
import { tidied } from './extract-function/tidy.js';
import { badChoice, isBadChoice, type BadChoice } from './give-names.js';
import { adjusted, type Prepared } from './merge-duplicates/adjustment.js';
import { assemble } from './merge-duplicates/assemble.js';
import { canBeComponent } from './merge-duplicates/component.js';
import { agree, allOf, at, copyOf, type Copy, type Each } from './merge-duplicates/copy.js';
import { helpersFor, planMerger, type Merger } from './merge-duplicates/helpers.js';
import { broughtIntoLine } from './merge-duplicates/into-line.js';
import { whyNotModule } from './merge-duplicates/modules/chosen.js';
import { withoutFlag, withOwnList } from './own-lists.js';
import { unify } from './merge-duplicates/parts.js';
import { placementsFor, sourcesOf } from './merge-duplicates/placement.js';
import type { Project } from './merge-duplicates/project.js';
import { refuse } from './merge-duplicates/refusals.js';
import { renameParameters } from './rename-parameter.js';

const MAX_TYPE_CHECKS = 14;

const UNLIKE =
  'The copies cannot be merged: they differ in statements, or in code that cannot become an argument or a callback. One may have, between its other statements, a further guard, call or empty collection. Choose the parts that are alike.';

const CHECK_TYPES =
  "Check the types that you gave. A group of parameters must have every required member of its type; `Pick<Context, 'db' | 'log'>` takes some.";

function hasGivenTypes({ types = {}, parameters = [] }: ChosenLines): boolean {
  return Object.keys(types).length + typesIn(parameters).length > 0;
}

/** Whether a range asks for what only a merge does. */
export function needsMerge(path: string, { file = path, module = path, returns = {} }: ChosenLines): boolean {
  return file !== path || module !== path || Object.keys(returns).length > 0;
}

/** Whether the ranges are all to become one function. */
export function asksForMerge(chosen: readonly ChosenLines[]): boolean {
  return agree(chosen, ({ name }) => name) && chosen.length > 1;
}

function problemOf({ message, steps }: Refusal): BadChoice {
  return badChoice([message, ...steps].join(' '));
}

/** Gives the copy, or why there is none. */
function copyFor(path: string, choice: ChosenLines, files: Files, snapshot: Snapshot): Copy | string {
  const source = files.source(path);
  if (!source) return `There is no source file ${path} that can be parsed.`;
  const cannotMove = (why: string): string =>
    `Lines ${choice.lines.join('-')} of ${path} cannot move. ${why}`;
  const run = runOf(source, choice);
  if (typeof run === 'string') return cannotMove(run);
  const copy = copyOf(source, run);
  const hazard = hazardAround({ path, range: copy.range }, snapshot);
  return hazard ? cannotMove(refuseExtraction(hazard).message) : copy;
}

function areApart(copies: readonly Copy[]): boolean {
  return copies.every((copy) =>
    copies.every(
      (other) => other === copy || other.source !== copy.source || !overlaps(other.range, copy.range),
    ),
  );
}

/** The function is written from the first copy, which must be the one in the module that is to export it. */
function withHostFirst(copies: Each<Copy>, project: Project): Each<Copy> {
  const placements = placementsFor(copies, project);
  const host = typeof placements === 'string' ? undefined : placements[0]?.module?.host;
  const leader = copies.find(({ source }) => source === host) ?? copies[0];
  return [leader, ...copies.filter((copy) => copy !== leader)];
}

function bearerOf({ regions, placement, isComponent }: Merger): Bearer {
  const kind = regions[0].traits.hooks.length > 0 ? 'hook' : 'plain';
  return { kind: isComponent ? 'component' : kind, isMember: placement.sharesThis };
}

function problemsOf(
  merger: Merger,
  draft: Helper,
  wish: ChosenLines,
  project: Project,
  snapshot: Snapshot,
): string[] {
  const [{ copies, placement }, { name }] = [merger, draft];
  const host = project.module === undefined ? undefined : project.files.source(project.module);
  const vocabulary = new Vocabulary([...sourcesOf(copies), ...(host ? [host] : [])]);
  const fault = whyNotUsable(bare(name), bearerOf(merger), vocabulary, snapshot);
  const isFixed = merger.recursion !== undefined || merger.isComponent === true;
  return [
    ...(fault ? [`The name ${JSON.stringify(wish.name)} ${fault}.`] : []),
    ...problemsWithShared(wish, draft, isFixed, snapshot),
    ...problemsWithDoc(wish.doc),
    ...[(placement.module && whyNotModule(placement.module, name, project)) ?? []].flat(),
  ];
}

function written(planned: Merger, given: ChosenLines, project: Project, snapshot: Snapshot): Fix | BadChoice {
  const { copies, regions, placement } = planned;
  const isComponent = /^\p{Lu}/u.test(given.name) && canBeComponent(planned, snapshot);
  const [merger, name] = [
    { ...planned, isComponent, givenNames: Object.values(given.returns ?? {}) },
    spellName(regions[0], given.name),
  ];
  const [draft] = helpersFor(merger, name, snapshot.conventions?.(copies[0].source.path));
  const wish = inHelpersWords(given, draft);
  const problems = problemsOf(merger, draft, wish, project, snapshot);
  if (problems.length > 0) return { ...badChoice(...problems), isOfWishes: true };
  const signature = givenSignature(wish, copies[0].source);
  // The signature puts the given type in this one's place.
  const result: GivenTypes = signature.types.has('return') ? { return: 'unknown' } : {};
  const typed = regions.reduce((known, region) => withGivenTypes(known, result, region), snapshot);
  const merged = assemble(
    { ...merger, signature, hasGivenDoc: wish.doc !== undefined },
    name,
    project,
    typed,
  );
  const mayBeGivenType = isRefusal(merged) && merged.reason === 'no-common-type' && hasGivenTypes(wish);
  if (isRefusal(merged)) return problemOf(mayBeGivenType ? { ...merged, steps: [CHECK_TYPES] } : merged);
  const fix: Fix = {
    kind: 'fix',
    pattern: 'extract_method',
    risk: placement.sharesFile ? riskOf(regions[0]) : 'medium',
    changes: merged.changes,
    names: [{ name, kind: 'function', weak: false, lines: wish.lines }],
    sharedMethod: name,
    summary: `Extract ${name}`,
  };
  return renameParameters(fix, wish.names ?? {}, snapshot);
}

/** In the first of the places for the function where it can be written. */
function merged(
  copies: Each<Copy>,
  wish: ChosenLines,
  project: Project,
  snapshot: Snapshot,
): Fix | BadChoice {
  const placements = placementsFor(copies, project);
  if (typeof placements === 'string') return problemOf(refuse(placements));
  let fault: BadChoice | undefined;
  for (const placement of placements) {
    const matcher = agree(copies, ({ nodes }) => nodes.length) ? unify(copies, placement) : undefined;
    const merger = matcher && planMerger(copies, placement, matcher);
    if (!merger) continue;
    const outcome = isRefusal(merger) ? problemOf(merger) : written(merger, wish, project, snapshot);
    if (!isBadChoice(outcome)) return outcome;
    fault ??= outcome;
  }
  return fault ?? badChoice(UNLIKE);
}

function withOwnLists(
  given: Prepared,
  chosen: readonly ChosenLines[],
  snapshot: Snapshot,
): Prepared | BadChoice {
  const wishes = chosen.flatMap(({ returns = {} }, index) =>
    Object.entries(returns).map((names) => ({ names, index })),
  );
  let prepared = given;
  for (const {
    names: [outer, name],
    index,
  } of wishes) {
    const copy = at(prepared.copies, index);
    const vocabulary = new Vocabulary([at(given.copies, index).source]);
    const fault = whyNotUsable(name, { kind: 'plain', isMember: false }, vocabulary, snapshot);
    if (fault) return badChoice(`The name ${JSON.stringify(name)} ${fault}.`);
    const step = withOwnList(copy, outer, name);
    if (typeof step === 'string') return badChoice(step);
    const next = adjusted(prepared, step);
    if (!next) return badChoice(`${JSON.stringify(outer)} cannot be returned from these lines.`);
    prepared = next;
  }
  return prepared;
}

/** From all the copies or from none, so that they stay alike. */
function withoutFlags(given: Prepared): Prepared {
  const plain = given.copies.reduce<Prepared | undefined>((prepared, _, index) => {
    const step = prepared && withoutFlag(at(prepared.copies, index));
    return step && adjusted(prepared, step);
  }, given);
  return plain ?? given;
}

function projectOf(files: Files, { filesWith }: Snapshot, module: string | undefined): Project {
  return { files, graph: new ModuleGraph(files), filesWith, module, checksLeft: MAX_TYPE_CHECKS };
}

/** Makes one function of ranges that differ, or that stand in several files, as if they were a clone. */
export function mergeChosen(
  path: string,
  chosen: readonly ChosenLines[],
  context: Snapshot,
): Fix | BadChoice {
  if (chosen.some(({ constant }) => constant))
    return badChoice('A constant stays where its expression is, and is not shared between ranges.');
  const paths = chosen.map(({ file = path }) => file);
  const { view: snapshot, restore } = withLineFeeds(context, paths);
  const files = new Files(snapshot.read, snapshot.resolve);
  const found = chosen.map((choice) => copyFor(choice.file ?? path, choice, files, snapshot));
  const copies = allOf(found.map((copy) => (typeof copy === 'string' ? undefined : copy)));
  const [first] = chosen;
  if (!copies || !first) return badChoice(...found.filter((copy) => typeof copy === 'string'));
  if (!areApart(copies)) return badChoice('Ranges of one name must not overlap.');
  const wish = chosen.reduce((known, choice) => ({ ...choice, ...known }), first);
  const returning = withOwnLists({ copies, files }, chosen, snapshot);
  if (isBadChoice(returning)) return returning;
  const ordered = withHostFirst(returning.copies, projectOf(returning.files, snapshot, wish.module));
  const alike = broughtIntoLine(withoutFlags({ ...returning, copies: ordered }), snapshot);
  const fix = merged(alike.copies, wish, projectOf(alike.files, snapshot, wish.module), snapshot);
  return isBadChoice(fix) ? fix : restore(tidied(fix, [wish], snapshot));
}
