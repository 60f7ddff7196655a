import { describeUsage } from '../../llm/usage.js';
import { nameChange, type Issue } from '../artifacts.js';
import type { FeedbackLoop, State } from '../state.js';
import type { Completed, RequestResult, Unfinished } from './result.js';

export interface Item {
  readonly text: string;
  readonly tone?: 'good' | 'bad';
  /** A command's output, shown as it is. */
  readonly output?: string;
}

/** What a report says, apart from how a format shows it. Backticks mark code. */
export interface Outline {
  readonly headline: Item;
  readonly sections: readonly { readonly title: string; readonly items: readonly Item[] }[];
}

const plain = (text: string): Item => ({ text });
const judged = (ok: boolean, text: string): Item => ({ text, tone: ok ? 'good' : 'bad' });
const words = (name: string): string => name.replaceAll('_', ' ');

function outlineOf(headline: Item, sections: Record<string, readonly Item[]>): Outline {
  const filled = Object.entries(sections).filter(([, items]) => items.length > 0);
  return { headline, sections: filled.map(([title, items]) => ({ title, items })) };
}

function describeLoop({ from, to, reason, fault, resolved }: FeedbackLoop): Item {
  const ruling = fault ? ` The ${fault} was at fault.` : '';
  const route = from === to ? from : `${from} to ${to}`;
  return judged(
    resolved,
    `${route}: ${reason.replace(/[.:]?$/, '.')}${ruling} ${resolved ? 'Resolved' : 'Not resolved'}.`,
  );
}

function describeIssue({ type, description, evidence, reproduce }: Issue): Item {
  return { text: `${words(type)}: ${description}\nReproduce: \`${reproduce}\``, output: evidence };
}

function describeBehaviour({
  invariants,
  witnesses,
  comparison,
}: Completed['agent_outputs']['verifier']): Item[] {
  const counted = (name: string, passed: number, total: number, verb: string): Item[] =>
    total > 0 ? [judged(passed === total, `${name}: ${passed} of ${total} ${verb}`)] : [];
  const tones = { same: 'good', unknown: undefined, different: 'bad' } as const;
  return [
    ...(invariants ? counted('invariants', invariants.satisfied, invariants.total, 'satisfied') : []),
    ...(witnesses
      ? counted('witnesses', witnesses.violated, witnesses.total, 'violated, as each must be')
      : []),
    ...(comparison
      ? [{ text: `old against new: ${comparison.summary}`, tone: tones[comparison.verdict] }]
      : []),
  ];
}

function describeChecks({ agent_outputs: { implementer, verifier } }: Completed): Item[] {
  const { total, passed } = verifier.tests;
  const own = (['parse', 'typecheck'] as const)
    .filter((name) => implementer[name] !== null && !verifier.checks.some((check) => check.name === name))
    .map((name) => ({ name, passed: implementer[name] === 'passed' }));
  return [
    ...[...own, ...verifier.checks].map((check) =>
      judged(check.passed, `${check.name}: ${check.passed ? 'passed' : 'failed'}`),
    ),
    ...(total === null ? [] : [judged(passed === total, `tests: ${passed} of ${total} passed`)]),
    ...describeBehaviour(verifier),
    ...verifier.tests_added.map((path) => plain(`test added: \`${path}\``)),
    plain(verifier.summary ? `The verifier: ${verifier.summary}` : 'The verifier left no report.'),
  ];
}

function outlineCompleted(result: Completed): Outline {
  const { final_status: status, alignment } = result;
  return outlineOf(
    judged(status === 'success', `Request completed: ${words(status)}, ${words(alignment)}.`),
    {
      Request: [plain(result.request)],
      'Plan against delivery': result.goals.map((goal) =>
        judged(goal.met, `${nameChange(goal)}: ${goal.goal}${goal.met ? '' : ` (not met: ${goal.problem})`}`),
      ),
      Verification: describeChecks(result),
      Issues: result.issues.map(describeIssue),
      'Feedback loops': result.feedback_loops.map(describeLoop),
      Artifacts: result.artifacts.map((path) => plain(`\`${path}\``)),
      Model: [plain(describeUsage(result.llm))],
      'Next steps': result.next_steps.map(plain),
    },
  );
}

function outlineUnfinished(result: Unfinished): Outline {
  const [cause = '', ...output] = result.error.split('\n');
  const ending = result.status === 'failed' ? 'failed' : 'was cancelled';
  return outlineOf(
    judged(false, `The request ${ending} during ${result.phase}. Your files were not edited.`),
    {
      Cause: [{ text: cause, output: output.join('\n') }],
      'Feedback loops': result.feedback_loops.map(describeLoop),
      Artifacts: result.artifacts.map((path) => plain(`\`${path}\``)),
      Model: result.llm.requests > 0 ? [plain(describeUsage(result.llm))] : [],
      'Next steps': result.recovery_steps.map(plain),
    },
  );
}

export function outlineResult(result: RequestResult): Outline {
  return result.status === 'completed' ? outlineCompleted(result) : outlineUnfinished(result);
}

/** What the user is asked to approve. */
export function outlinePlan({ analysis, plan }: State): Outline {
  return outlineOf(plain(`Plan: ${analysis?.summary}`), {
    Requirements: analysis?.requirements.map(({ id, description }) => plain(`${id}: ${description}`)) ?? [],
    Assumptions: analysis?.assumptions.map(plain) ?? [],
    Changes: plan?.changes.map((change) => plain(`${nameChange(change)}: ${change.goal}`)) ?? [],
    Properties:
      plan?.properties.map(({ kind, name, main }) => plain(`${kind} ${name}${main ? ` in ${main}` : ''}`)) ??
      [],
    Behaviour: plan ? [plain(plan.pure_refactoring ? 'stays as it is' : 'may change')] : [],
    Dependencies: plan?.dependencies.map(plain) ?? [],
    Risk: plan ? [plain(`${plan.risk.level}: ${plan.risk.reason}`)] : [],
  });
}
