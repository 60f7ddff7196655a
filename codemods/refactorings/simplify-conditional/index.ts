import type { Finding } from '../../smells/finding.js';
import { isParseFailure, parseSource } from '../../syntax/parse.js';
import { isTypeScript } from '../../syntax/source.js';
import { RISKS, type Snapshot, type Fix, type Refusal } from '../../engine/contract.js';
import { styleOf } from '../../syntax/edit/style.js';
import { conditionStyle } from './condition/style.js';
import { explain } from './explain.js';
import { finishPyramid } from './finish.js';
import { emptyPlan, type Plan } from './plan.js';
import { Search } from './search.js';
import { PATTERNS, type Draft, type Step } from './step.js';
import { highest, over, type Limits } from './survey.js';

const isExtraction = ({ pattern }: Pick<Step, 'pattern'>): boolean => pattern.startsWith('extract');

const MOST_ALTERNATIVES = 4;

/** A change that leaves the smell in place is worth a review only while it is small. */
const MOST_FOR_PARTIAL = 12;

/** A linter asks about every nest of a file with one context, so the parse is kept. */
const lastDrafts = new WeakMap<Snapshot['read'], Omit<Draft, 'context'>>();

function draftOf(path: string, context: Snapshot): Draft | undefined {
  const text = context.read(path) ?? '';
  const known = lastDrafts.get(context.read);
  if (known?.source.path === path && known.source.text === text) return { ...known, context };
  const source = parseSource(path, text);
  if (isParseFailure(source)) return undefined;
  const isTypeChecked = context.types?.checks(path) ?? (isTypeScript(path) || text.includes('@ts-check'));
  const draft = { source, isTypeChecked, style: conditionStyle(source, styleOf(source)) };
  lastDrafts.set(context.read, draft);
  return { ...draft, context };
}

function fixOf({ draft: { source }, taken }: Plan): Fix {
  return {
    kind: 'fix',
    pattern:
      PATTERNS.findLast((pattern) => taken.some((step) => step.pattern === pattern)) ?? 'guard_clauses',
    risk: RISKS.findLast((risk) => taken.some((step) => step.risk === risk)) ?? 'low',
    changes: [{ path: source.path, text: source.text }],
    names: taken.flatMap(({ names }) => names ?? []),
    guardClauses: taken.reduce((sum, { guards }) => sum + (guards ?? 0), 0),
  };
}

/** The best plan; then the best of the other kind, since what rejects one plan often rejects its near relations; then more. */
function* solve(start: Plan, search: Search): Generator<Plan> {
  const solutions = search.solutions();
  const best = solutions.next();
  if (best.done) return;
  yield best.value;
  const hasHelper = best.value.taken.some(isExtraction);
  const [other] = new Search(start, (step) => isExtraction(step) !== hasHelper).solutions();
  if (other) yield other;
  yield* solutions;
}

/** A function may newly break a limit only if no more smells come than go, and never in a fix that no one reviews. */
function isAcceptable({ draft: { context }, survey }: Plan, plan: Plan): boolean {
  const removed = Math.max(
    1,
    over(survey.blocks, context.thresholds.complex_conditional.nesting_depth).length,
  );
  return plan.survey.overruns - survey.overruns <= (context.inPlaceOnly ? 0 : removed);
}

function withLimits(context: Snapshot, changes: Partial<Limits>): Snapshot {
  const limits = { ...context.thresholds.complex_conditional, ...changes };
  return { ...context, thresholds: { ...context.thresholds, complex_conditional: limits } };
}

/** Goals short of the real one, most ambitious first: one limit alone, then fewer levels than now. */
function lesserGoals({ draft, survey }: Plan): Partial<Limits>[] {
  const limits = draft.context.thresholds.complex_conditional;
  const [depth, operators] = [highest(survey.blocks), highest(survey.tests)];
  const [isDeep, isTangled] = [depth > limits.nesting_depth, operators > limits.boolean_operators];
  const between = [limits.nesting_depth + 1, depth - 1].filter(
    (level) => limits.nesting_depth < level && level < depth,
  );
  return [
    ...(isDeep && isTangled ? [{ boolean_operators: Infinity }, { nesting_depth: Infinity }] : []),
    ...[...new Set(between)].map((level) => ({ nesting_depth: level, boolean_operators: Infinity })),
  ];
}

function partialPlan(start: Plan): Plan | undefined {
  for (const goal of lesserGoals(start)) {
    const draft = { ...start.draft, context: withLimits(start.draft.context, goal) };
    const [plan] = new Search({ ...start, draft }, () => true).solutions();
    if (plan && plan.cost <= MOST_FOR_PARTIAL && plan.survey.overruns <= start.survey.overruns) return plan;
  }
  return undefined;
}

/** Brings a nest under the limits for depth and for operators, in as few and as plain steps as it can find. */
export function* simplifyConditional(finding: Finding, context: Snapshot): Generator<Fix | Refusal> {
  const { metric, value, limit } = finding.worst;
  // A suggestion is within the limits already, so it is aimed one below its own measure.
  const draft = draftOf(
    finding.span.path,
    value > limit ? context : withLimits(context, { [metric]: value - 1 }),
  );
  if (!draft) return;
  const start = emptyPlan(draft, finding.span.range);
  const search = new Search(start, () => true);
  const offered = new Set<string>();
  let wouldGrow = false;
  for (const plan of solve(start, search)) {
    wouldGrow = !isAcceptable(start, plan);
    const finished = wouldGrow ? undefined : finishPyramid(plan);
    if (!finished || offered.has(finished.draft.source.text)) continue;
    yield fixOf(finished);
    if (offered.add(finished.draft.source.text).size === MOST_ALTERNATIVES) return;
  }
  if (offered.size > 0) return;
  const partial = partialPlan(start);
  yield partial ? fixOf(partial) : explain(start, search.wasCutShort ? [] : search.obstacles, wouldGrow);
}
