import type { Usage } from '../../llm/usage.js';
import { parseVerdict } from '../../llm/verdict.js';
import { quotePath } from '../../checks/shell.js';
import { PATCH_FILE } from '../../project/workspace/artifacts.js';
import { inRoot } from '../../session/verification/reproduce.js';
import type { Issue, Verification } from '../artifacts.js';
import { checkGoals, type Goal } from '../checking/goals.js';
import { PendingFiles } from '../pending-files.js';
import { artifactPaths, type FeedbackLoop, type State } from '../state.js';

interface Common {
  readonly format_version: 1;
  readonly request: string;
  readonly phases_completed: State['phases_completed'];
  readonly feedback_loops: readonly FeedbackLoop[];
  readonly artifacts: readonly string[];
  readonly llm: Usage;
}

export interface Completed extends Common {
  readonly status: 'completed';
  readonly final_status: 'success' | 'issues_found' | 'partial';
  readonly alignment: 'aligned' | 'partially_aligned' | 'diverged';
  readonly agent_outputs: {
    readonly analyzer: { readonly requirements: number; readonly plan_approved: boolean };
    readonly implementer: {
      readonly files_modified: readonly string[];
      readonly validation_attempts: number;
      /** Null where nothing could judge the files. */
      readonly parse: 'passed' | 'failed' | null;
      readonly typecheck: 'passed' | 'failed' | null;
    };
    readonly verifier: {
      readonly tests: { readonly total: number | null; readonly passed: number | null };
      readonly checks: Verification['checks'];
      readonly invariants: Verification['invariants'];
      readonly witnesses: Verification['witnesses'];
      readonly comparison: Verification['comparison'];
      readonly critical_issues: number;
      readonly tests_added: readonly string[];
      readonly summary: string | null;
    };
  };
  readonly goals: readonly Goal[];
  readonly issues: readonly Issue[];
  readonly next_steps: readonly string[];
}

export interface Unfinished extends Common {
  readonly status: 'failed' | 'cancelled_by_user';
  readonly phase: State['phase'];
  readonly error: string;
  readonly iterations_attempted: State['attempts'];
  readonly partial_results: {
    readonly plan?: State['plan'];
    readonly files_modified?: readonly string[];
    readonly last_failure?: string;
  };
  readonly recovery_steps: readonly string[];
}

/** Exactly what `--format json` prints. */
export type RequestResult = Completed | Unfinished;

/** The verifier's verdict can lower what the text shows, and never raise it. */
function alignmentOf({ review }: State, goals: readonly Goal[]): Completed['alignment'] {
  const met = goals.filter((goal) => goal.met);
  const verdict = parseVerdict(review?.verdict ?? '');
  if (verdict === 'rejected' || met.length * 2 < goals.length) return 'diverged';
  return verdict === 'approved' && met.length === goals.length ? 'aligned' : 'partially_aligned';
}

function finalStatusOf(
  { validation, review, verification }: State,
  alignment: Completed['alignment'],
): Completed['final_status'] {
  const isValid = validation !== null && !Object.values(validation).includes('failed');
  if (!isValid || !review || !verification) return 'partial';
  // A suspect is a model's word, which decides nothing.
  if (verification.issues.some(({ type }) => type !== 'suspect')) return 'issues_found';
  return alignment === 'aligned' ? 'success' : 'partial';
}

function nextSteps({ request, verification }: State, status: Completed['final_status']): string[] {
  const patch = quotePath(`${request.output_dir}/${PATCH_FILE}`);
  const issues = verification?.issues ?? [];
  return [
    ...(issues.some(({ type }) => type === 'bug')
      ? ['The change fails its checks: do not use it as it is.']
      : []),
    status === 'success' && issues.length === 0
      ? `Read ${patch}.`
      : `Read ${patch}, with the points above in mind.`,
    `To take the change, run \`git apply ${patch}\` at the project root.`,
  ];
}

function completed(root: string, cwd: string, state: State, common: Common): Completed {
  const { validation, verification, review } = state;
  const draft = new PendingFiles(root, state);
  const goals = checkGoals(state.plan?.changes ?? [], draft);
  const alignment = alignmentOf(state, goals);
  const status = finalStatusOf(state, alignment);
  const tests = state.added_tests.map(({ path }) => path);
  const {
    issues = [],
    checks = [],
    invariants = null,
    witnesses = null,
    comparison = null,
  } = verification ?? {};
  const { total = null, passed = null } = verification?.tests ?? {};
  const { parse = null, typecheck = null } = validation ?? {};
  return {
    status: 'completed',
    final_status: status,
    alignment,
    ...common,
    agent_outputs: {
      analyzer: {
        requirements: state.analysis?.requirements.length ?? 0,
        plan_approved: state.approval !== null,
      },
      implementer: {
        files_modified: draft.paths.filter((path) => !tests.includes(path)),
        validation_attempts: state.attempts.implementer_validation,
        parse,
        typecheck,
      },
      verifier: {
        tests: { total, passed },
        checks,
        invariants,
        witnesses,
        comparison,
        critical_issues: issues.filter(({ type }) => type === 'bug').length,
        tests_added: tests,
        summary: review?.summary ?? null,
      },
    },
    goals,
    issues: issues.map((issue) => ({ ...issue, reproduce: inRoot({ root, cwd }, issue.reproduce) })),
    next_steps: nextSteps(state, status),
  };
}

function unfinished(state: State, common: Common): Unfinished {
  const resume = 'Run `refactor-trigger resume` to go on; finished steps are not paid for again.';
  return {
    status: state.status === 'failed' ? 'failed' : 'cancelled_by_user',
    phase: state.phase,
    error: state.error ?? '',
    iterations_attempted: state.attempts,
    ...common,
    partial_results: {
      ...(state.plan && { plan: state.plan }),
      ...(state.draft.length > 0 && { files_modified: state.draft.map(({ path }) => path) }),
      ...(state.failure && { last_failure: state.failure.text }),
    },
    recovery_steps:
      state.status === 'cancelled_by_user'
        ? ['Run the request again in other words, or answer "modify" to have the plan changed.']
        : [...(state.remedy ? [state.remedy] : []), resume],
  };
}

/** Its commands are for `cwd`. Those in the state are for the root, since a request may be resumed from elsewhere. */
export function resultOf(root: string, state: State, cwd = root): RequestResult {
  const common: Common = {
    format_version: 1,
    request: state.request.text,
    phases_completed: state.phases_completed,
    feedback_loops: state.feedback_loops,
    artifacts: [...state.delivered, ...artifactPaths(state)],
    llm: state.usage,
  };
  return state.status === 'completed' ? completed(root, cwd, state, common) : unfinished(state, common);
}
