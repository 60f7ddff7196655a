import { userInfo } from 'node:os';
import { readCredentials } from '../../llm/key.js';
import { NO_KEY } from '../../llm/stop.js';
import { excerptOf } from '../../checks/captured-output.js';
import { commandLineOf } from '../../checks/suite.js';
import { tryGit } from '../../project/workspace/git.js';
import { withTestRunner, suitesOfRequest } from '../checking/test-runner.js';
import { whyNotPassed } from '../checking/examiner.js';
import { INSTALL_QUINT, isSpecPath } from '../checking/quint/files.js';
import { analyse } from '../roles/analyzer.js';
import { Halt, planOf, type RequestContext } from '../context.js';
import type { PipelineStep } from '../state.js';

const WITHOUT_TESTS = 'or set prerequisites.require_tests_passing to false';

/** Finds out, before anything is sent or paid for, whether a result could be judged. */
export async function prepare({
  state,
  settings,
  scope,
  examiner,
  note,
}: RequestContext): Promise<PipelineStep> {
  if (!readCredentials())
    throw new Halt(`A request needs a model, and ${NO_KEY.message}.`, 'Set it.', 'abort');
  const isRequired = settings.prerequisites.require_tests_passing;
  const suites = await suitesOfRequest(examiner.options, scope.files);
  const hasSpecs = scope.files.some(isSpecPath);
  const hasQuint = hasSpecs && examiner.quint.launcher !== undefined;
  if (isRequired && !hasQuint && suites.length + settings.verification.checks.length === 0) {
    const remedy = hasSpecs
      ? `Install Quint with \`${INSTALL_QUINT}\`, or add verification.checks.`
      : `Add a test script, verification.test_command or verification.checks, ${WITHOUT_TESTS}.`;
    throw new Halt('The project has no tests or checks to judge a change by.', remedy, 'abort');
  }
  if (hasSpecs && !hasQuint) note(`warning: no Quint property can run until you \`${INSTALL_QUINT}\`.`);
  state.baseline = [];
  for (const { suite } of suites) {
    const command = commandLineOf(suite);
    note(`Running \`${command}\` on a copy, before any change.`);
    const run = await withTestRunner(examiner.options, [], (runner) => runner.test(suite));
    const problem = whyNotPassed(run);
    if (problem && isRequired) {
      const message = `\`${command}\` ${problem} before any change.\n${excerptOf(run.output)}`;
      throw new Halt(
        message,
        `Make the tests pass in a copy of the project without .git, ${WITHOUT_TESTS}.`,
        'abort',
      );
    }
    if (problem) note(`warning: \`${command}\` ${problem} before any change, so it is left out.`);
    state.baseline.push({ command, usable: !problem, passed: run.counts?.passed ?? null });
  }
  return 'analyse';
}

export async function analyseRequest(session: RequestContext): Promise<PipelineStep> {
  session.note('Analysing the request.');
  const { analysis, plan } = await analyse(session);
  Object.assign(session.state, { analysis, plan, approval: null });
  return 'approve';
}

function userName(root: string): string {
  try {
    return tryGit(root, ['config', 'user.name'])?.trim() || userInfo().username;
  } catch {
    return 'unknown';
  }
}

export async function approve({ root, state, dialog }: RequestContext): Promise<PipelineStep> {
  const answer = state.request.yes ? 'yes' : await dialog?.approve();
  if (answer === undefined) {
    const remedy = 'Read .artifacts/refactor-plan.json. To approve it, add --yes to the command below.';
    throw new Halt('The plan needs approval, and there is no terminal to ask on.', remedy, 'abort');
  }
  if (answer === 'no') {
    Object.assign(state, { status: 'cancelled_by_user', error: 'The plan was not approved.' });
    return 'approve';
  }
  if (answer !== 'yes') {
    state.amendments.push(answer.modify);
    return 'analyse';
  }
  const through = state.request.yes ? '--yes' : 'terminal';
  state.approval = { approved_by: userName(root), approved_at: new Date().toISOString(), through };
  state.compares ||= planOf(state).pure_refactoring;
  return 'implement';
}
