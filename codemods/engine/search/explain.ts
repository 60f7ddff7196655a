import { contains, overlaps } from '../../syntax/ast.js';
import { codeLines } from '../../syntax/lines.js';
import { measure, type Goal } from '../burden.js';
import type { Blocked, Candidate } from '../candidate.js';
import type { Refusal } from '../contract.js';
import { forWantOfPackages } from '../missing-packages.js';
import { qualityOf, scoreOf } from '../quality.js';
import type { Explorer, Listed } from './explorer.js';
import { isInPlace } from './improve.js';
import { linesOf, linesText } from './outcome.js';
import type { Revision } from './revision.js';

const MOST_SUGGESTIONS = 3;
/** Each may ask the compiler. */
const MOST_TRIES = 8;

/** Obstacles that other steps usually get round, so that they are seldom the real reason. The most telling first. */
const COMMONPLACE = ['code-follows', 'evaluation-order', 'unusual-layout'];

const GENERAL = {
  'no-worthwhile-split': [
    'No part of it would make a helper that is worth its name and its parameters.',
    'Regroup LINES into stages that each produce one value, or turn repeated branches into a table.',
  ],
  'grows-function': [
    'Every rewrite would leave a function over the limits for length or complexity.',
    'Split the function that holds LINES first.',
  ],
  'too-intricate': [
    'No short series of safe steps brings it under the limits.',
    'Simplify the innermost branches of LINES by hand, then run again.',
  ],
} as const;

/** The reason that holds back the most code, where it holds back most. */
function mainObstacle({ source }: Revision, blocked: readonly Blocked[]): Blocked | undefined {
  const totals = new Map<string, number>();
  for (const { refusal, range } of blocked) {
    const { reason } = refusal;
    const total = (totals.get(reason) ?? 0) + codeLines(source, range);
    totals.set(reason, COMMONPLACE.includes(reason) ? -COMMONPLACE.indexOf(reason) : total);
  }
  const weigh = ({ refusal }: Blocked): number => totals.get(refusal.reason) ?? 0;
  return blocked.toSorted(
    (a, b) => weigh(b) - weigh(a) || codeLines(source, b.range) - codeLines(source, a.range),
  )[0];
}

function suggestionFor({ source }: Revision, { pattern, slots: [slot] }: Candidate): string[] {
  if (!slot) return [];
  const [lines, example] = [linesText(linesOf(source, slot.range)), `such as \`${slot.suggested}\``];
  // `extract` gives lines a name, but makes no component of them.
  return pattern === 'extract_component'
    ? [`By hand, move ${lines} into a component, ${example}.`]
    : [`Give ${lines} a name, ${example}.`];
}

/** Only those that can be written. */
function suggestions(start: Revision, explorer: Explorer, open: readonly Listed[]): string[] {
  const worth = ({ candidate }: Listed): number =>
    (candidate.features.lines + 2 * candidate.features.complexity) /
    Math.max(1, -scoreOf(qualityOf(candidate))) ** 2;
  const named = open.filter(({ candidate }) => candidate.slots.length > 0);
  const chosen: Candidate[] = [];
  let tries = 0;
  for (const listed of named.sort((a, b) => worth(b) - worth(a))) {
    const { candidate } = listed;
    if (chosen.some(({ ranges }) => overlaps(ranges[0], candidate.ranges[0]))) continue;
    if (explorer.take(start, listed, false)) chosen.push(candidate);
    if (chosen.length === MOST_SUGGESTIONS || ++tries === MOST_TRIES) break;
  }
  return chosen.flatMap((candidate) => suggestionFor(start, candidate));
}

function nestSteps(start: Revision, goal: Goal): string[] {
  const { blocks } = measure(start);
  const { blocks: deep, tests } = goal.relevant(measure(start));
  const parents = deep
    .filter(({ value }) => value === goal.limits.complex_conditional.nesting_depth + 1)
    .map(
      ({ node }) =>
        blocks.findLast((outer) => outer.node !== node && contains(outer.node.range, node.range))?.node ??
        node,
    );
  const where = (range: Revision['range']): string => linesText(linesOf(start.source, range));
  return [
    ...[...new Set(parents)].map(
      ({ range }) =>
        `Move ${where(range)} into a function named after what they do, and flatten it with guard clauses.`,
    ),
    ...tests.map(({ node }) => {
      const { range } = ('test' in node && node.test) || node;
      return `Give the parts of the condition on ${where(range)} names that say what they mean.`;
    }),
  ].slice(0, MOST_SUGGESTIONS);
}

/** Why a smell stays, and what a person can do about it. `overruns` says that a fix was found, but made a function too big. */
export function explain(start: Revision, explorer: Explorer, goal: Goal, overruns: boolean): Refusal {
  const { listed, blocked } = explorer.list(start);
  const failed = [...explorer.failures.values()].flatMap(
    ({ listed: { revision, candidate }, refusal }): Blocked[] =>
      refusal
        ? [{ kind: 'blocked', range: revision === start ? candidate.ranges[0] : start.range, refusal }]
        : [],
  );
  // What the search chose and could not write says more than all that it never considered.
  const unwritable = mainObstacle(
    start,
    failed.filter(({ refusal }) => refusal.reason === 'unwritable-type'),
  );
  const uninstalled = unwritable && forWantOfPackages(unwritable.refusal, start.source, explorer.snapshot);
  if (uninstalled) return uninstalled;
  const open = listed.filter(({ key }) => !explorer.failures.has(key));
  const isNest = goal.smell === 'complex_conditional';
  const obstacles = [...blocked, ...failed];
  const isGeneral = overruns || explorer.isSpent || (!isNest && obstacles.length * 2 < open.length);
  const obstacle = isGeneral ? undefined : (unwritable ?? mainObstacle(start, obstacles));
  const others = [...(isNest ? nestSteps(start, goal) : []), ...suggestions(start, explorer, open)];
  const lines = linesText(linesOf(start.source, obstacle?.range ?? start.range));
  if (obstacle) {
    const [remedy = '', ...rest] = obstacle.refusal.steps;
    return { ...obstacle.refusal, steps: [`${remedy.replace(/\.$/, '')} (${lines}).`, ...rest, ...others] };
  }
  const unmet =
    isNest && open.every(({ candidate }) => isInPlace(candidate)) ? 'too-intricate' : 'no-worthwhile-split';
  const reason = overruns && isNest ? 'grows-function' : unmet;
  const [message, step] = GENERAL[reason];
  return { kind: 'refusal', reason, message, steps: [step.replace('LINES', lines), ...others] };
}
