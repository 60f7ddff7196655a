import { isRefusal, type Fix, type NewName, type Snapshot } from '../../engine/contract.js';
import {
  describeRegion,
  extractFunction,
  type Extraction,
  type Region,
} from '../../engine/extraction/index.js';
import { describeHelper } from '../../engine/extraction/helper.js';
import { bare, Vocabulary, whyNotUsable } from '../../engine/given-names.js';
import { withLineFeeds } from '../../engine/line-ends.js';
import { spellName } from '../../engine/naming/index.js';
import { hazardAround } from '../../engine/other-files.js';
import { refuse } from '../../engine/region/refusals.js';
import { contains, overlaps, type Range } from '../../syntax/ast.js';
import { applyEdits, shiftOffset, type Edit } from '../../syntax/edit/edits.js';
import { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isHookName } from '../../syntax/pinned/index.js';
import type { Source } from '../../syntax/source.js';
import { badChoice, isBadChoice, type BadChoice } from '../give-names.js';
import { renameParameters } from '../rename-parameter.js';
import { runAt, runOf, type GivenCode } from './given-code.js';
import { constantEdits, problemsWithConstant } from './given-constant.js';
import { problemsWithDoc } from './given-doc.js';
import {
  groupsIn,
  inputsIn,
  problemsWithParameters,
  typesIn,
  type GivenParameters,
} from './given-parameters.js';
import { declarationEdits, problemsWithTypes, withGivenTypes } from './given-types.js';
import { tidied } from './tidy.js';
import { nearestRanges } from './nearest.js';
import {
  groupOperands,
  lastLineOf,
  linesOfRange,
  rangeOfLines,
  rangeOfRun,
  whyNotRendered,
  type Lines,
  type Run,
} from './regions.js';
import { editsToShare, mayReuse } from './same-helper.js';
import { whyNoRegion, whyNotWritten } from './why-not.js';

/** Lines that a user wants in a function of this name. */
export interface ChosenLines extends GivenCode, GivenParameters {
  /** Lines that are written alike may share one, with each other or with a function of the file. */
  readonly name: string;
  /** The expression becomes a constant above its statement, and no function. */
  readonly constant?: boolean;
  /** The comment that describes the function. */
  readonly doc?: string;
  /** For a merge: the file that holds the lines, if it is not the smell's, and the module for the function. */
  readonly file?: string;
  readonly module?: string;
  /** For a merge: lists that the lines push to, each with the name of the one that the function fills and returns instead. */
  readonly returns?: Readonly<Record<string, string>>;
}

/** Gives the region, or why there is none. */
function regionOf(source: Source, run: Run | string, { read, resolve }: Snapshot): Region | string {
  if (typeof run === 'string') return run;
  const graph = new ModuleGraph(new Files(read, resolve));
  const region = describeRegion(source, run, { graph });
  return isRefusal(region) ? whyNoRegion(source, run, region) : region;
}

/** The text that is chosen, as far as that can be told. */
function extentOf(source: Source, choice: GivenCode): Range {
  const run = choice.expression === undefined ? undefined : runOf(source, choice);
  return typeof run === 'object' ? rangeOfRun(run) : rangeOfLines(source, choice.lines);
}

function whyNotName(
  name: string,
  region: Region | undefined,
  vocabulary: Vocabulary,
  snapshot: Snapshot,
): string | undefined {
  const isMember = region?.home.kind === 'method';
  const callsHooks = region ? region.traits.hooks.length > 0 : isHookName(name);
  if (region?.first.type === 'JSXElement' && /^\p{Lu}/u.test(name))
    return 'would look like a component, but chosen lines become a plain function, whose name starts in lower case';
  const spelled = region ? spellName(region, name) : name;
  return whyNotUsable(bare(spelled), { kind: callsHooks ? 'hook' : 'plain', isMember }, vocabulary, snapshot);
}

function clashesOf(source: Source, choice: ChosenLines, earlier: readonly ChosenLines[]): string[] {
  const own = extentOf(source, choice);
  const crosses = (other: Range): boolean =>
    overlaps(own, other) && contains(own, other) === contains(other, own);
  return earlier
    .filter((other) => crosses(extentOf(source, other)))
    .map((other) => `Lines ${choice.lines.join('-')} overlap lines ${other.lines.join('-')}.`);
}

function cannotMove(source: Source, lines: Lines, why: string, snapshot: Snapshot): string {
  const nearest = lines[0] > lastLineOf(source) ? '' : ` ${nearestRanges(source, lines, snapshot)}`;
  return `Lines ${lines.join('-')} of ${source.path} cannot move. ${why}${nearest}`;
}

function problemsWithSignature(choice: ChosenLines, region: Region, snapshot: Snapshot): string[] {
  const helper = describeHelper(region, '', snapshot.conventions?.(region.source.path));
  const inputs = region.inputs.map(({ name }) => name);
  return [
    ...problemsWithParameters(choice, helper, inputs, snapshot),
    ...problemsWithTypes(choice.types ?? {}, region, snapshot),
    ...problemsWithDoc(choice.doc),
  ];
}

/** So that nobody mends the name, only to learn that the lines cannot move. */
function problemsUnderAnyName({ lines, types }: ChosenLines, region: Region, snapshot: Snapshot): string[] {
  const refusal = Object.keys(types ?? {}).length === 0 && whyNotRendered(region, snapshot);
  return refusal
    ? [cannotMove(region.source, lines, whyNotWritten(refusal, region, snapshot), snapshot)]
    : [];
}

/** For each choice, what shows without carrying it out. */
function problemsOf(source: Source, chosen: readonly ChosenLines[], snapshot: Snapshot): string[][] {
  const vocabulary = new Vocabulary([source]);
  return chosen.map((choice, index) => {
    if (choice.constant) return problemsWithConstant(source, choice, snapshot);
    const region = regionOf(source, runOf(source, choice), snapshot);
    const hazard =
      typeof region !== 'string' && hazardAround({ path: source.path, range: region.range }, snapshot);
    if (hazard) return [`Lines ${choice.lines.join('-')}: ${refuse(hazard).message}`];
    const isMovable = typeof region !== 'string';
    const fault =
      isMovable && mayReuse(source, choice.name)
        ? undefined
        : whyNotName(choice.name, isMovable ? region : undefined, vocabulary, snapshot);
    return [
      ...(isMovable
        ? problemsWithSignature(choice, region, snapshot)
        : [cannotMove(source, choice.lines, region, snapshot)]),
      ...(fault && isMovable && chosen.length === 1 ? problemsUnderAnyName(choice, region, snapshot) : []),
      ...(fault ? [`The name ${JSON.stringify(choice.name)} ${fault}.`] : []),
      ...clashesOf(source, choice, chosen.slice(0, index)),
    ];
  });
}

/** Where a range is after some edits. One that replaces an end of it becomes part of it. */
function follow([start, end]: Range, edits: readonly Edit[]): Range {
  const across = (offset: number): Edit | undefined =>
    edits.find(({ range }) => range[0] < offset && offset < range[1]);
  const [first, last] = [across(start)?.range[0] ?? start, across(end)?.range[1] ?? end];
  const upToEnd = edits.filter(({ range }) => range[0] < last);
  return [shiftOffset(first, edits), shiftOffset(last, upToEnd)];
}

/** A free name of the same length, so that its function is laid out the same. */
function twinOf(name: string, { text }: Source): string {
  const spellings = [...'$_0123456789'].map((last) => name.slice(0, -1) + last);
  return spellings.find((spelling) => !text.includes(spelling)) ?? `${name}$${text.length}`;
}

/** One extraction after another, each on the text that the last one left. */
class Extractions {
  private readonly done: Pick<Extraction, 'edits' | 'text' | 'risk'>[] = [];
  private readonly reused = new Set<string>();
  readonly names: NewName[] = [];

  constructor(
    private readonly original: Source,
    private readonly snapshot: Snapshot,
  ) {}

  /** Before any range moves, so that each may use the types of all. */
  declareTypes(chosen: readonly ChosenLines[]): void {
    const { original, snapshot } = this;
    const region = chosen[0] && regionOf(original, runOf(original, chosen[0]), snapshot);
    if (typeof region !== 'object') return;
    const given = chosen.flatMap(({ parameters = [], types = {} }) => [
      ...typesIn(parameters),
      ...Object.values(types),
    ]);
    const edits = declarationEdits(original, region.first, given, snapshot);
    if (edits.length > 0) this.done.push({ edits, text: applyEdits(original.text, edits), risk: 'low' });
  }

  /** Gives the problem, if there is one. */
  add(choice: ChosenLines): string | undefined {
    const { lines, expression, name, parameters = [], types = {} } = choice;
    const { original, snapshot, done } = this;
    const source = done.length > 0 ? parseSource(original.path, done.at(-1)?.text ?? '') : original;
    const run = runOf(original, { lines, expression });
    if (isParseFailure(source) || typeof run === 'string')
      return `Lines ${lines.join('-')} cannot move along with the others.`;
    const range = done.reduce((moved, { edits }) => follow(moved, edits), rangeOfRun(run));
    const moved =
      expression === undefined ? runOf(source, { lines: linesOfRange(source, range) }) : runAt(source, range);
    if (choice.constant) return this.addConstant(source, moved, choice);
    const region = regionOf(source, moved, snapshot);
    if (typeof region === 'string')
      return `Lines ${lines.join('-')} cannot move along with the others. ${region}`;
    const typed = withGivenTypes(snapshot, types, region);
    const first = this.names.find((each) => each.name === spellName(region, name));
    const isTaken = first !== undefined || mayReuse(original, name);
    const extraction = extractFunction(region, typed, {
      name: isTaken ? twinOf(name, source) : name,
      parameters: inputsIn(parameters),
      groups: groupsIn(parameters),
      after: this.names.map((each) => each.name),
    });
    if (isRefusal(extraction))
      return cannotMove(original, lines, whyNotWritten(extraction, region, typed), snapshot);
    if (isTaken) return this.share(extraction, first ?? { name }, lines);
    done.push(extraction);
    this.names.push({ ...extraction.name, lines });
    return undefined;
  }

  private addConstant(source: Source, run: Run | string, choice: ChosenLines): string | undefined {
    const { name, lines } = choice;
    const edits = constantEdits(source, run, choice);
    if (typeof edits === 'string')
      return `Lines ${lines.join('-')} cannot move along with the others. ${edits}`;
    this.done.push({ edits, text: applyEdits(source.text, edits), risk: 'low' });
    this.names.push({ name, kind: 'variable', weak: false, lines });
    return undefined;
  }

  private share(
    extraction: Extraction,
    first: Pick<NewName, 'name' | 'lines'>,
    lines: Lines,
  ): string | undefined {
    const source = parseSource(this.original.path, extraction.text);
    const edits = !isParseFailure(source) && editsToShare(source, extraction.name.name, first.name);
    const name = JSON.stringify(first.name);
    if (!edits)
      return first.lines
        ? `The name ${name} is given twice, but lines ${lines.join('-')} do not make the same function as lines ${first.lines.join('-')}.`
        : `The name ${name} is already in use: the file has a function of that name, and lines ${lines.join('-')} do not make the same one.`;
    if (!first.lines) this.reused.add(first.name);
    this.done.push(extraction, { ...extraction, edits, text: applyEdits(extraction.text, edits) });
    return undefined;
  }

  toFix(): Fix {
    const { original, done, names, reused } = this;
    const steps = [
      ...(names.length > 0 ? [`Extract ${names.map(({ name }) => name).join(', ')}`] : []),
      ...(reused.size > 0 ? [`Call ${[...reused].join(', ')}`] : []),
    ];
    return {
      kind: 'fix',
      pattern: 'extract_method',
      risk: done.some(({ risk }) => risk === 'medium') ? 'medium' : 'low',
      changes: [{ path: original.path, text: done.at(-1)?.text ?? original.text }],
      names,
      summary: steps.join('; '),
    };
  }
}

/** A function that several ranges share is named by the first of them, and one that was there keeps its parameters. */
function withParameterNames(fix: Fix, chosen: readonly ChosenLines[], snapshot: Snapshot): Fix | BadChoice {
  let renamed = fix;
  for (const { name, lines } of fix.names) {
    const { names = {} } = chosen.find((each) => each.lines === lines) ?? {};
    const outcome = renameParameters({ ...renamed, sharedMethod: name }, names, snapshot);
    if (isBadChoice(outcome)) return outcome;
    renamed = { ...fix, changes: outcome.changes };
  }
  return renamed;
}

/** Moves each range of lines into a function of its own. One range may lie inside another. */
export function extractChosen(
  path: string,
  chosen: readonly ChosenLines[],
  project: Snapshot,
): Fix | BadChoice {
  const { view: snapshot, restore } = withLineFeeds(project, [path]);
  const text = snapshot.read(path);
  if (text === undefined) return badChoice(`There is no source file ${path}.`);
  const written = parseSource(path, text);
  if (isParseFailure(written)) return badChoice(`${path} cannot be parsed: ${written.error}.`);
  const source = chosen
    .filter(({ expression }) => expression === undefined)
    .reduce((grouped, { lines }) => groupOperands(grouped, lines), written);
  const faults = problemsOf(source, chosen, snapshot);
  const extractions = new Extractions(source, snapshot);
  const sound = chosen.filter((_, index) => faults[index]?.length === 0);
  const innerFirst = sound
    .map((choice) => ({ choice, range: extentOf(source, choice) }))
    .sort((a, b) => a.range[1] - b.range[1] || b.range[0] - a.range[0])
    .map(({ choice }) => choice);
  extractions.declareTypes(innerFirst);
  const problems = [...faults.flat(), ...innerFirst.flatMap((choice) => extractions.add(choice) ?? [])];
  const fix =
    problems.length > 0 ? badChoice(...problems) : withParameterNames(extractions.toFix(), chosen, snapshot);
  return isBadChoice(fix) ? fix : restore(tidied(fix, chosen, snapshot));
}
