import { functionLines, measureFunction } from '../../smells/metrics/index.js';
import { isFunction, type FunctionNode, type Node, type Range } from '../../syntax/ast.js';
import { lineAt } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { walk } from '../../syntax/walk.js';
import { isExample } from '../../syntax/modules/files.js';
import { highest, type Goal } from '../burden.js';
import { isOfReact, type Candidate } from '../candidate.js';
import type { Concern, Fix, NewName } from '../contract.js';
import { holdsCopies } from '../extraction/twins.js';
import { RISKS } from '../risk.js';
import { CONFIDENCE } from '../naming/confidence.js';
import { isFreeName } from '../naming/fresh.js';
import { hasTooManyDoubts, isWeak, qualityOfTraits } from '../quality.js';
import { LEAST_PARTIAL_SHARE, READY } from '../weights.js';
import { focusOn, functionAt, rangeBefore, type Revision, type Step } from './revision.js';
import { leavesTwin } from './select.js';

/** Where an attempt has led, measured on the text that it wrote. */
export interface Outcome {
  readonly revision: Revision;
  /** Whether the smell is gone, from the added functions too. */
  readonly isComplete: boolean;
  /** Whether it is worth offering at all. */
  readonly isWorthwhile: boolean;
  /** It would take a function past a limit, and that was all that spoke against it. */
  readonly overruns: boolean;
  /** About the result as a whole. */
  readonly concerns: readonly Concern[];
}

export function linesOf(source: Source, range: Range): [number, number] {
  return [lineAt(source, range[0]), lineAt(source, Math.max(range[0], range[1] - 1))];
}

export function linesText([first, last]: readonly [number, number]): string {
  return first === last ? `line ${first}` : `lines ${first}-${last}`;
}

/** "lines 4-12, 20", where ranges that touch count as one. */
function allLinesText(ranges: readonly (readonly [number, number])[]): string {
  const joined: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const open = joined.at(-1);
    if (open && first <= open[1] + 1) open[1] = Math.max(open[1], last);
    else joined.push([first, last]);
  }
  const [only, other] = joined;
  if (only && !other) return linesText(only);
  return `lines ${joined.map((lines) => [...new Set(lines)].join('-')).join(', ')}`;
}

function addedBy({ source, added }: Revision): FunctionNode[] {
  return added.flatMap((start) => functionAt(source, start) ?? []);
}

function holdersOf(revision: Revision): Revision[] {
  return [revision, ...addedBy(revision).map((fn) => focusOn(revision, fn))];
}

function longFunctionsIn(revision: Revision, goal: Goal): number {
  const long = new Set<Node>();
  const { source } = revision;
  for (const { holder } of holdersOf(revision)) {
    walk(holder, (node) => {
      if (!isFunction(node)) return isFunction(holder) || node === holder;
      if (functionLines(source, node, node.parent) > 1 && goal.overruns(measureFunction(source, node)) > 0)
        long.add(node);
      return true;
    });
  }
  return long.size;
}

/** For each metric that was over its limit, the share that has gone; 1 where it is now within it. */
function progressOf(start: Revision, end: Revision, goal: Goal): number[] {
  const left = holdersOf(end).map((holder) => goal.excess(goal.measure(holder)));
  return [...goal.excess(goal.measure(start))].map(([metric, before]) => {
    const now = Math.max(...left.map((excess) => excess.get(metric) ?? 0));
    return now === 0 ? 1 : 1 - now / before;
  });
}

function isSlight(start: Revision, end: Revision, goal: Goal): boolean {
  const [before, after] = [goal.measure(start), goal.measure(end)];
  const keepsMost = (metric: 'lines' | 'complexity'): boolean =>
    after[metric] >= (1 - READY.leastShare) * before[metric];
  // To take two branches off a function that is only too long is no gain.
  const broken = (['lines', 'complexity'] as const).filter((metric) => goal.excess(before).has(metric));
  if (goal.smell === 'long_method') return broken.every(keepsMost);
  const movesStatements = end.steps.some(({ candidate }) => candidate.pattern === 'extract_method');
  const staysLong = after.lines > goal.limits.long_method.lines;
  return movesStatements && staysLong && after.lines > (1 - READY.leastNestShare) * before.lines;
}

/** A function that was there already is no such case: it had its name, and only changes its place. */
function onlyMoves(start: Revision, end: Revision, goal: Goal): boolean {
  const { lines } = goal.measure(start);
  const isBulk = ({ candidate: { features, slots } }: Step): boolean =>
    slots.length === 1 && features.lines >= READY.movedShare * lines;
  return goal.smell === 'long_method' && end.steps.some(isBulk);
}

/** A guard clause or a merged `if` is welcome by itself, unless it only saves a line, or the deep nest stays. */
function onlyFlattens(start: Revision, end: Revision, goal: Goal): boolean {
  const [before, after] = [goal.measure(start), goal.measure(end)];
  const savesLine =
    goal.excess(before).has('lines') && before.complexity - after.complexity < READY.leastPoints;
  const guards = end.steps.reduce((sum, { rendering }) => sum + (rendering.guardClauses ?? 0), 0);
  const tooDeep = highest(after.blocks) - goal.limits.complex_conditional.nesting_depth;
  const isToken = tooDeep > (guards === 1 ? 0 : READY.levelsLeft);
  return !savesLine && !isToken && end.steps.every(({ candidate }) => candidate.features.unnests);
}

function keepsNames({ candidate: { slots, pattern } }: Step): boolean {
  return slots.every(({ confidence }) => pattern === 'hoist_constant' && confidence >= CONFIDENCE.stated);
}

/** How much of its smell a fix must remove, if it leaves some. */
function leastProgressOf({ steps }: Revision): number {
  if (steps.some(({ candidate }) => isOfReact(candidate))) return READY.reactShare;
  return steps.every(keepsNames) ? READY.namedShare : READY.partialShare;
}

export function outcomeOf(start: Revision, revision: Revision, goal: Goal, mayOverrun: boolean): Outcome {
  const isComplete =
    revision !== start && holdersOf(revision).every((holder) => goal.isMetBy(goal.measure(holder)));
  const progress = Math.max(0, ...progressOf(start, revision, goal));
  const newlyLong = revision === start ? 0 : longFunctionsIn(revision, goal) - longFunctionsIn(start, goal);
  const overruns = newlyLong > (mayOverrun && isComplete ? 1 : 0);
  const staysHard =
    !onlyFlattens(start, revision, goal) &&
    (isSlight(start, revision, goal) || (!isComplete && progress < leastProgressOf(revision)));
  const concerns = [
    ...(newlyLong > 0 ? ['it takes a function past its limits'] : []),
    ...(hasTooManyDoubts(revision.steps.map(({ candidate }) => candidate))
      ? ['so many new names need a look']
      : []),
    ...(holdsCopies(addedBy(revision)) ? ['two of its new functions are copies of each other'] : []),
    ...(onlyMoves(start, revision, goal) ? ['nearly all of the function merely moves'] : []),
    ...(staysHard ? ['the hard part of the smell stays'] : []),
  ];
  const isWorthwhile = !overruns && (isComplete || progress >= LEAST_PARTIAL_SHARE);
  return { revision, isComplete, isWorthwhile, overruns, concerns: concerns.map((message) => ({ message })) };
}

/** Mildest first. A fix of several steps is called after the last of these that it holds, or any other pattern. */
const PATTERNS = [
  'conditional_expression',
  'flatten_else',
  'merge_conditions',
  'split_condition',
  'name_condition',
  'guard_clauses',
  'extract_predicate',
  'extract_method',
];

function patternOf(steps: readonly Step[]): string {
  const rank = (pattern: string): number =>
    PATTERNS.includes(pattern) ? PATTERNS.indexOf(pattern) : PATTERNS.length;
  return steps.map(({ candidate }) => candidate.pattern).reduce((a, b) => (rank(b) > rank(a) ? b : a));
}

interface Described {
  readonly summary: string;
  readonly names: readonly NewName[];
  readonly concerns: readonly Concern[];
}

/** Each name with its own lines, or all the names with all the lines that they stand for. */
function summaryOf(
  { pattern, ranges, slots }: Candidate,
  linesAt: (range: Range) => [number, number],
): string {
  const places = slots.map(({ range }) => linesText(linesAt(range)));
  const names = slots.map(({ suggested }) => suggested);
  const parts =
    new Set(places).size > 1
      ? names.map((name, index) => `${name} (${places[index]})`).join(', ')
      : `${names.join(', ')} (${allLinesText(ranges.map(linesAt))})`.trimStart();
  return `${pattern.replaceAll('_', ' ')} ${parts}`;
}

function describe(step: Step, index: number, steps: readonly Step[]): Described {
  const { candidate, rendering, source, quality } = step;
  const linesAtStart = (range: Range): [number, number] =>
    linesOf(steps[0]?.source ?? source, rangeBefore(range, steps.slice(0, index)));
  const where = linesText(linesAtStart(candidate.ranges[0]));
  // A name that another function uses too is not new to the file.
  const names = candidate.slots
    .filter(({ suggested }) => isFreeName(source, suggested))
    .map((slot) => ({
      name: slot.suggested,
      kind: slot.kind,
      weak: isWeak(slot),
      lines: linesAtStart(slot.range),
    }));
  const concerns = quality.concerns.map(({ message, name }) => {
    const named = names.find((each) => each.name === name);
    return named
      ? { message: `${message} for ${linesText(named.lines)}`, name }
      : { message: `${where}: ${message}` };
  });
  const summary = summaryOf(candidate, linesAtStart);
  return { summary, names: [...names, ...(rendering.newNames ?? [])], concerns };
}

function leavesTwinAtStart(step: Step, index: number, steps: readonly Step[]): boolean {
  const atStart = (ranges: readonly Range[], at: number): Range[] =>
    ranges.map((range) => rangeBefore(range, steps.slice(0, at)));
  const taken = steps.flatMap(({ candidate }, at) => atStart(candidate.ranges, at));
  return leavesTwin(atStart(step.candidate.twins ?? [], index), taken);
}

export function fixOf({ source, steps }: Revision, further: readonly Concern[] = []): Fix {
  const described = steps.map(describe);
  const ofWhole = qualityOfTraits({
    'twin-left': steps.some(leavesTwinAtStart),
    'split-example':
      isExample(source.path) && steps.some(({ candidate }) => candidate.features.parts.length > 0),
  });
  const others = new Map(
    steps.flatMap(({ rendering }) => rendering.otherFiles ?? []).map((file) => [file.path, file]),
  );
  return {
    kind: 'fix',
    pattern: patternOf(steps),
    risk: RISKS.findLast((risk) => steps.some(({ candidate }) => candidate.risk === risk)) ?? 'low',
    changes: [{ path: source.path, text: source.text }, ...others.values()],
    names: described.flatMap(({ names }) => names),
    guardClauses: steps.reduce((sum, { rendering }) => sum + (rendering.guardClauses ?? 0), 0),
    sharedMethod: steps.map(({ rendering }) => rendering.sharedMethod).find(Boolean),
    summary: described.map(({ summary }) => summary).join('; '),
    concerns: [...described.flatMap(({ concerns }) => concerns), ...ofWhole.concerns, ...further],
  };
}
