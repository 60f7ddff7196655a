import { z } from 'zod';
import { STATE_KEYS } from '../../llm/counters.js';
import { DATA_RULE, section } from '../../llm/prompt.js';
import { answer, defineTool, done, ToolError, type Tool } from '../../llm/tool.js';
import { filesOf, reviewSchema, type Review, type Verification } from '../artifacts.js';
import { planOf, runRole, type RequestContext } from '../context.js';
import { briefing, lastRuling } from './briefing.js';
import { readTools } from './read-tools.js';

const SYSTEM = `You are the verifier of a code change. Look for ways in which it breaks behaviour or misses the request. You cannot edit it.
The commands' exit codes decide whether it passes. To show a bug, add a test that fails because of it; a bug that nothing shows is reported as a suspect.
Close each coverage gap with a test that asserts real behaviour. Put a test in a new file that the project's test command picks up, in the style of the existing ones, and run the checks to see it work.
A Quint test goes in a file named NAME_test.qnt, as a run whose name ends in Test; it is found by itself.
Report only issues that remain when you finish.
${DATA_RULE}`;

function describeEvidence({ issues, ...results }: Verification): string {
  const found = issues.map(({ type, description, evidence }) => `${type}: ${description}\n${evidence}`);
  return [JSON.stringify(results), ...found].join('\n\n');
}

function addTest({ scope, state, draft }: RequestContext, path: string, content: string): void {
  const known = state.added_tests.find((test) => test.path === path);
  const isFixed = known?.settled || filesOf(planOf(state)).includes(path);
  const problem = isFixed ? 'exists, and is never changed' : scope.whyNotNewTest(path);
  if (problem) throw new ToolError(`${path} ${problem}. Add a new test file.`);
  draft.write(path, content);
  if (!known) state.added_tests.push({ path, settled: false });
}

function testTools(session: RequestContext): Tool<never>[] {
  return [
    defineTool({
      name: 'add_test',
      description: 'Adds a new test file, or replaces one that you have just added.',
      input: z.object({ path: z.string(), content: z.string().min(1) }),
      run({ path, content }) {
        addTest(session, session.scope.resolve(path), content);
        return answer(`Wrote ${path}.`);
      },
    }),
    defineTool({
      name: 'run_checks',
      description: "Runs the project's tests and configured checks on the changed copy, with your tests.",
      input: z.object({}),
      run: async () => answer(describeEvidence(await session.examiner.examine())),
    }),
  ];
}

export function review(session: RequestContext, evidence: Verification): Promise<Review> {
  const submit = defineTool({
    name: 'submit_verification',
    description: 'Hands over your report, and ends your task.',
    input: reviewSchema,
    run: done,
  });
  const open = session.state.review?.issues ?? [];
  const prompt = [
    briefing(session),
    ...lastRuling(session),
    ...(open.length > 0 ? [section('issues_you_reported_last_time', JSON.stringify(open))] : []),
    section('results_of_the_checks', describeEvidence(evidence)),
    'Verify the change.',
  ];
  return runRole(session, 'verification-report.json', {
    key: STATE_KEYS.verifier,
    system: SYSTEM,
    prompt: prompt.join('\n\n'),
    tools: [...readTools(session), ...testTools(session), submit],
  });
}
