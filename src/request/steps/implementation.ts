import { filesOf } from '../artifacts.js';
import { validate } from '../checking/validate.js';
import { implement } from '../roles/implementer.js';
import { planOf, type RequestContext } from '../context.js';
import type { PipelineStep } from '../state.js';
import { recordFailure, resolveLoops } from './feedback.js';

export async function implementPlan(session: RequestContext): Promise<PipelineStep> {
  const { state, draft, note } = session;
  // A corrected plan may have dropped files that an earlier attempt changed.
  const wanted = new Set([...filesOf(planOf(state)), ...state.added_tests.map(({ path }) => path)]);
  for (const path of draft.paths) if (!wanted.has(path)) draft.revert(path);
  note(
    `Implementing: attempt ${state.failures.implementer.length + 1} of ${state.request.max_implementation_attempts}.`,
  );
  Object.assign(state, { validation: null, verification: null });
  state.implementation = await draft.holding([...wanted], () => implement(session));
  return 'validate';
}

export async function validateAttempt(session: RequestContext): Promise<PipelineStep> {
  const { state } = session;
  const { validation, problems } = await validate(session);
  state.validation = validation;
  state.attempts.implementer_validation++;
  if (problems.length > 0) {
    recordFailure(session, { from: 'implementer', text: problems.join('\n') });
    return 'rule';
  }
  resolveLoops(state, 'validation');
  state.failures.implementer = [];
  state.failure = null;
  return 'verify';
}
