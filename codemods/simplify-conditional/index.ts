import type { Finding } from '../../src/analysis/finding.js';
import { isParseFailure, parseSource } from '../../src/analysis/parse.js';
import { isTypeScript } from '../../src/analysis/source.js';
import { RISKS, type CodemodContext, type Fix, type Refusal } from '../contract.js';
import { styleOf } from '../edit/style.js';
import { conditionStyle } from './condition/render.js';
import { explain } from './explain.js';
import { finishPyramid } from './finish.js';
import { emptyPlan, type Plan } from './plan.js';
import { obstacle, type Obstacle } from './refusals.js';
import { Search } from './search.js';
import { PATTERNS, type Draft, type Step } from './step.js';
import { highest, workLeft } from './survey.js';

const isExtraction = ({ pattern }: Pick<Step, 'pattern'>): boolean => pattern.startsWith('extract');

/** Obstacles that other steps usually get round, so that they are seldom the real reason for a refusal. */
const COMMONPLACE = ['unusual-layout', 'evaluation-order', 'code-follows'];
const MOST_ALTERNATIVES = 4;

function draftOf(path: string, context: CodemodContext): Draft | undefined {
  const source = parseSource(path, context.read(path) ?? '');
  if (isParseFailure(source)) return undefined;
  const isTypeChecked =
    context.types?.checks(path) ?? (isTypeScript(path) || source.text.includes('@ts-check'));
  return { source, context, isTypeChecked, style: conditionStyle(source, styleOf(source)) };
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

/** The unfinished plan that leaves least to do, of those that bring the finding's own measure down. */
function bestPartial(start: Plan, search: Search, { worst }: Finding): Plan | undefined {
  const limits = start.draft.context.thresholds.complex_conditional;
  const measure = ({ survey }: Plan): number =>
    highest(worst.metric === 'nesting_depth' ? survey.blocks : survey.tests);
  const rank = (plan: Plan): number => 4 * workLeft(plan.survey, limits) + search.costOf(plan);
  const better = search.plans.filter(
    (plan) => measure(plan) < measure(start) && plan.survey.overruns <= start.survey.overruns,
  );
  return better.sort((a, b) => rank(a) - rank(b))[0];
}

function mainObstacle(start: Plan, search: Search): Obstacle {
  const nest = start.survey.blocks[0]?.node ?? start.survey.tests[0]?.node ?? start.draft.source.program;
  if (search.plans.some(({ survey }) => survey.overruns > start.survey.overruns))
    return obstacle('grows-function', nest);
  const met = search.obstacles.map(({ plan, obstacle: found }) =>
    plan === start ? found : { ...found, node: nest },
  );
  const rank = ({ reason }: Obstacle): number =>
    COMMONPLACE.includes(reason) ? COMMONPLACE.indexOf(reason) : COMMONPLACE.length;
  return met.toSorted((a, b) => rank(b) - rank(a))[0] ?? obstacle('too-intricate', nest);
}

/** Brings a nest under the limits for depth and for operators, in as few and as plain steps as it can find. */
export function* simplifyConditional(finding: Finding, context: CodemodContext): Generator<Fix | Refusal> {
  const draft = draftOf(finding.span.path, withinReach(finding, context));
  if (!draft) return;
  const start = emptyPlan(draft, finding.span.range);
  const search = new Search(start, () => true);
  const offered = new Set<string>();
  for (const plan of solve(start, search)) {
    const { text } = plan.draft.source;
    if (plan.survey.overruns > start.survey.overruns || offered.has(text)) continue;
    offered.add(text);
    yield fixOf(finishPyramid(plan));
    if (offered.size === MOST_ALTERNATIVES) return;
  }
  if (offered.size > 0) return;
  const partial = bestPartial(start, search, finding);
  yield partial ? fixOf(partial) : explain(draft, start.survey, mainObstacle(start, search));
}

/** A suggestion is within the limits already, so it is aimed one below its own measure. */
function withinReach({ worst }: Finding, context: CodemodContext): CodemodContext {
  if (worst.value > worst.limit) return context;
  const limits = { ...context.thresholds.complex_conditional, [worst.metric]: worst.value - 1 };
  return { ...context, thresholds: { ...context.thresholds, complex_conditional: limits } };
}
