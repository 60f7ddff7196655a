import { section } from '../../llm/prompt.js';
import type { RequestContext } from '../context.js';

/** What every role is told of the request, and of the work on it so far. */
export function briefing({ state, draft, settings }: RequestContext): string {
  const { request, amendments, analysis, plan } = state;
  const { test_command: tests, checks } = settings.verification;
  return [
    section('request', request.text),
    `Paths of the request: ${request.paths.join(', ')}`,
    ...amendments.map((words) => section('amendment_from_the_user', words)),
    section('checks', JSON.stringify({ tests: tests ?? "the package's test script, if it has one", checks })),
    ...(analysis ? [section('analysis', JSON.stringify(analysis))] : []),
    ...(plan ? [section('plan', JSON.stringify(plan))] : []),
    ...(draft.paths.length > 0 ? [section('changes_so_far', draft.patch())] : []),
  ].join('\n\n');
}

/** The last failure, and what the analyzer made of it. */
export function lastRuling({ state }: RequestContext): string[] {
  const ruling = state.cross_reflections.at(-1);
  if (!state.failure || !ruling) return [];
  return [
    section('last_failure', state.failure.text),
    `The analyzer found the ${ruling.fault} at fault. ${ruling.reasoning}\nGuidance: ${ruling.guidance}`,
  ];
}
