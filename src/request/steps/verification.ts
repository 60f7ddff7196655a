import { isStuck } from '../../llm/counters.js';
import type { Issue, Verification } from '../artifacts.js';
import { review } from '../roles/verifier.js';
import type { RequestContext } from '../context.js';
import { reproduction, type State, type PipelineStep } from '../state.js';
import { openLoop, recordFailure, resolveLoops } from './feedback.js';

function ofType({ issues }: Verification, type: Issue['type']): Issue[] {
  return issues.filter((issue) => issue.type === type);
}

function noteGaps(state: State, verification: Verification): void {
  const [gap] = ofType(verification, 'coverage_gap');
  const isOpen = state.feedback_loops.some(({ kind, resolved }) => kind === 'coverage_gap' && !resolved);
  if (gap && !isOpen) openLoop(state, 'coverage_gap', gap.description);
}

export async function verify(session: RequestContext): Promise<PipelineStep> {
  const { state, examiner, note } = session;
  const iteration = state.attempts.verifier_iteration + 1;
  note(
    `Verifying: iteration ${iteration} of ${Math.max(iteration, state.request.max_verification_iterations)}.`,
  );
  const evidence = await examiner.examine();
  noteGaps(state, evidence);
  try {
    state.review = await review(session, evidence);
  } catch (error) {
    // Should the user go on regardless, a review of an earlier draft must not count for this one.
    state.review = null;
    throw error;
  }
  return 'judge';
}

/** A model's word neither makes a bug nor clears one: it can only describe what a command has shown. */
function withReview({ review: report, baseline }: State, evidence: Verification): Verification {
  const [shown] = ofType(evidence, 'bug');
  const command = baseline.find(({ usable }) => usable)?.command ?? evidence.checks.at(-1)?.command;
  const claims = (report?.issues ?? []).map((issue): Issue => {
    const type = issue.type === 'bug' && !shown ? 'suspect' : issue.type;
    return { ...issue, type, reproduce: type === 'bug' && shown ? shown.reproduce : reproduction(command) };
  });
  return { ...evidence, issues: [...claims, ...evidence.issues] };
}

function describeBugs(bugs: readonly Issue[]): string {
  return bugs.map(({ description, evidence }) => `${description}\n${evidence}`).join('\n\n');
}

export async function judge(session: RequestContext): Promise<PipelineStep> {
  const { state, examiner } = session;
  const evidence = await examiner.examine();
  const verification = (state.verification = withReview(state, evidence));
  const mayGoOn = ++state.attempts.verifier_iteration < state.request.max_verification_iterations;
  const bugs = ofType(verification, 'bug');
  if (bugs.length > 0) {
    recordFailure(session, { from: 'verifier', text: describeBugs(bugs) });
    // Whether the loop is stuck goes by what the commands printed, not by the words that a model found for it.
    state.failures.verifier.splice(-1, 1, describeBugs(evidence.issues));
    if (!isStuck(state.failures.verifier)) return mayGoOn ? 'rule' : 'deliver';
    // A property that stays false is a finding about the specification, and the user needs its trace.
    return ofType(evidence, 'bug').every(({ seed }) => seed !== undefined) ? 'deliver' : 'rule';
  }
  resolveLoops(state, 'bug');
  state.failures.verifier = [];
  state.failure = null;
  if (ofType(verification, 'coverage_gap').length === 0) {
    resolveLoops(state, 'coverage_gap');
    return 'deliver';
  }
  noteGaps(state, verification);
  const runsTests = evidence.tests !== null || evidence.checks.length > 0 || evidence.invariants !== null;
  return mayGoOn && runsTests && state.review ? 'verify' : 'deliver';
}
