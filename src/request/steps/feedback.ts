import { isStuck } from '../../llm/counters.js';
import { filesOf, type RequestPlan } from '../artifacts.js';
import { rule } from '../roles/analyzer.js';
import { Halt, planOf, type RequestContext } from '../context.js';
import type { FeedbackLoop, State, PipelineStep } from '../state.js';

type Failure = NonNullable<State['failure']>;

const RULED_TO = { plan: 'analyzer', implementation: 'implementer', test: 'verifier' } as const;

function headline(text: string): string {
  return text.split('\n', 1).join('').slice(0, 300);
}

export function openLoop(state: State, kind: FeedbackLoop['kind'], text: string): void {
  const from = kind === 'validation' ? 'implementer' : 'verifier';
  const to = kind === 'coverage_gap' ? 'verifier' : 'analyzer';
  state.feedback_loops.push({ from, to, kind, reason: headline(text), fault: null, resolved: false });
}

export function resolveLoops(state: State, kind: FeedbackLoop['kind']): void {
  for (const loop of state.feedback_loops) if (loop.kind === kind) loop.resolved = true;
}

export function recordFailure({ state, note }: RequestContext, failure: Failure): void {
  note(`Failed: ${headline(failure.text)}`);
  state.failure = failure;
  state.failures[failure.from].push(failure.text);
  openLoop(state, failure.from === 'implementer' ? 'validation' : 'bug', failure.text);
}

function checkLimits({ failures, request }: State, { from, text }: Failure): void {
  const remedy = 'Read the last failure in .artifacts/pipeline-state.json; a more exact request may help.';
  if (isStuck(failures[from]))
    throw new Halt(`The same failure came three times running: ${headline(text)}`, remedy);
  const limit = request.max_implementation_attempts;
  if (failures.implementer.length >= limit) {
    throw new Halt(
      `No attempt passed within --max-implementation-attempts (${limit}). The last: ${headline(text)}`,
      remedy,
    );
  }
}

/** True when the correction gives up a promise: to keep behaviour, or to leave a property as it is. */
function promisesLess(approved: RequestPlan, plan: RequestPlan): boolean {
  const touches = ({ changes }: RequestPlan, name: string): boolean =>
    changes.some(({ symbol }) => symbol === name);
  return (
    (approved.pure_refactoring && !plan.pure_refactoring) ||
    approved.properties.some(({ name }) => touches(plan, name) && !touches(approved, name))
  );
}

/** An approval covers corrections within its files. One that reaches further is put to the user again. */
function adopt(state: State, plan: RequestPlan): PipelineStep {
  const approved = filesOf(planOf(state));
  const hasRemoval = ({ changes }: RequestPlan, file: string): boolean =>
    changes.some((change) => change.file === file && change.action === 'REMOVE' && change.symbol === null);
  const isCovered = (file: string): boolean =>
    approved.includes(file) && (!hasRemoval(plan, file) || hasRemoval(planOf(state), file));
  if (!filesOf(plan).every(isCovered) || promisesLess(planOf(state), plan)) state.approval = null;
  state.plan = plan;
  return state.approval ? 'implement' : 'approve';
}

function dropNewTests({ state, draft }: RequestContext): PipelineStep {
  for (const { path, settled } of state.added_tests) if (!settled) draft.revert(path);
  state.added_tests = state.added_tests.filter(({ settled }) => settled);
  return 'verify';
}

/** Both feedback loops pass through the analyzer, who says whose fault a failure is. */
export async function ruleOnFailure(session: RequestContext): Promise<PipelineStep> {
  const { state, note } = session;
  if (!state.failure) return 'implement';
  checkLimits(state, state.failure);
  const { corrected_plan: plan, ...ruling } = await rule(session, state.failure.text);
  note(`The analyzer finds the ${ruling.fault} at fault: ${headline(ruling.reasoning)}`);
  state.cross_reflections.push({ about: headline(state.failure.text), ...ruling });
  const loop = state.feedback_loops.at(-1);
  if (loop)
    Object.assign(loop, { fault: ruling.fault, to: loop.kind === 'bug' ? RULED_TO[ruling.fault] : loop.to });
  if (ruling.fault === 'test') return dropNewTests(session);
  for (const test of state.added_tests) test.settled = true;
  return plan ? adopt(state, plan) : 'implement';
}
