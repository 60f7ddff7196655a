import { z } from 'zod';
import { STATE_KEYS } from '../../llm/counters.js';
import { DATA_RULE, section } from '../../llm/prompt.js';
import { defineTool, done, ToolError } from '../../llm/tool.js';
import { analysisSchema, planSchema, rulingSchema } from '../artifacts.js';
import type { Analysis, PlannedChange, RequestPlan, Ruling } from '../artifacts.js';
import { whyUnfit } from '../checking/goals.js';
import { planOf, runRole, type RequestContext } from '../context.js';
import { isSpecPath, withoutComments } from '../checking/quint/files.js';
import { unqualified } from '../checking/quint/modules.js';
import { briefing } from './briefing.js';
import { readTools, showFiles, smellTool } from './read-tools.js';

const SYSTEM = `You are the analyzer of a code change. You read and plan; another role edits, and may touch only the files in your plan.
Plan the smallest change that meets the request and keeps all other behaviour. Search for the users of whatever you change.
A plan may change files under the request's paths, and add files beside them. Existing tests and configuration stay as they are.
Each change is checked by machine: an added symbol must exist afterwards, a modified one must differ, a removed one must be gone. A rename is a REMOVE and an ADD.
For a pure refactoring, the old and the new code are run side by side, and any difference is a bug.
For Quint, list every invariant and witness under "properties"; an \`observation\` is a witness. Each is simulated, and each test is run. A test or property that must change needs a change of its own in the plan.
${DATA_RULE}`;

function checkChange({ scope, draft, state }: RequestContext, written: PlannedChange): PlannedChange {
  const change = { ...written, file: scope.resolve(written.file) };
  const isVerifiers = state.added_tests.some(({ path }) => path === change.file);
  const barred = isVerifiers ? "is the verifier's test" : scope.whyNotChangeable(change.file);
  if (barred) throw new ToolError(`The plan cannot touch ${change.file}: it ${barred}.`);
  const unfit = whyUnfit(change, draft.original(change.file));
  if (unfit) throw new ToolError(unfit);
  return change;
}

function checkPlan(session: RequestContext, plan: RequestPlan, analysis: Analysis | null): RequestPlan {
  const changes = plan.changes.map((change) => checkChange(session, change));
  const known = new Set(analysis?.requirements.map(({ id }) => id));
  const unknown = changes.flatMap(({ requirements }) => requirements).filter((id) => !known.has(id));
  if (unknown.length > 0) throw new ToolError(`There is no requirement ${unknown.join(', ')}.`);
  if (plan.properties.length > 0 && !changes.some(({ file }) => isSpecPath(file)))
    throw new ToolError('"properties" are for Quint specifications, and the plan changes none.');
  return {
    ...plan,
    changes,
    properties: plan.properties.map((each) => ({ ...each, name: unqualified(each.name) })),
  };
}

/** A property that fails must not be made to pass by calling it something else, or by leaving it out. */
function checkPropertiesKept({ state, draft, scope }: RequestContext, plan: RequestPlan): void {
  const { changes, properties } = planOf(state);
  const specs = [...scope.readable].filter(isSpecPath).map((path) => withoutComments(draft.original(path)));
  const isPlanned = (action: PlannedChange['action'], name: string): boolean =>
    changes.some((change) => change.action === action && change.symbol === name);
  const isReal = (name: string): boolean =>
    isPlanned('ADD', name) ||
    (!isPlanned('REMOVE', name) && specs.some((text) => text.split(/\W+/).includes(name)));
  const lost = properties.filter(
    ({ name, kind }) =>
      isReal(name) && !plan.properties.some((kept) => kept.name === name && kept.kind === kind),
  );
  const names = lost.map(({ kind, name }) => `the ${kind} ${name}`).join(', ');
  if (names)
    throw new ToolError(`A corrected plan keeps the approved properties as they are. It lacks ${names}.`);
}

export function analyse(session: RequestContext): Promise<{ analysis: Analysis; plan: RequestPlan }> {
  const submit = defineTool({
    name: 'submit_plan',
    description: 'Hands over the requirements and the plan, and ends your task.',
    input: z.object({ analysis: analysisSchema, plan: planSchema }),
    run: ({ analysis, plan }) => done({ analysis, plan: checkPlan(session, plan, analysis) }),
  });
  const task = session.state.plan
    ? 'Revise the analysis and the plan as the user asks.'
    : 'Analyse the request, and plan it.';
  return runRole(session, 'refactor-plan.json', {
    key: STATE_KEYS.analyzer,
    system: SYSTEM,
    prompt: [briefing(session), showFiles(session, session.scope.files), task].join('\n\n'),
    tools: [...readTools(session), smellTool(session), submit],
  });
}

function checkRuling(session: RequestContext, ruling: Ruling): Ruling {
  const { added_tests: tests, failure, analysis } = session.state;
  if (ruling.fault === 'test' && (failure?.from !== 'verifier' || tests.every(({ settled }) => settled))) {
    throw new ToolError('The verifier has not just added a test, and no other test can be at fault.');
  }
  if (ruling.fault !== 'plan') return { ...ruling, corrected_plan: null };
  if (!ruling.corrected_plan) throw new ToolError('A plan at fault needs its corrected_plan.');
  const plan = checkPlan(session, ruling.corrected_plan, analysis);
  checkPropertiesKept(session, plan);
  return { ...ruling, corrected_plan: plan };
}

/** Whose fault the failure is. */
export function rule(session: RequestContext, failure: string): Promise<Ruling> {
  const submit = defineTool({
    name: 'submit_ruling',
    description: 'Hands over your ruling, and ends your task.',
    input: rulingSchema,
    run: (ruling) => done(checkRuling(session, ruling)),
  });
  const prompt = [
    briefing(session),
    section('earlier_rulings', JSON.stringify(session.state.cross_reflections)),
    section('failure', failure),
    'Rule on this failure. If the plan cannot work as it stands, correct it; else tell the implementer what to mend.',
  ];
  return runRole(session, 'ruling', {
    key: STATE_KEYS.ruling,
    system: SYSTEM,
    prompt: prompt.join('\n\n'),
    tools: [...readTools(session), smellTool(session), submit],
  });
}
