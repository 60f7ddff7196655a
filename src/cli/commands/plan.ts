import { renderJson } from '../../report/json.js';
import { renderPlanMarkdown, renderPlanText } from '../../report/plan.js';
import { makePlan, type PhasedPlan } from '../../report/phases.js';
import { previewSmells } from '../../report/previews.js';
import { payDownText } from '../../session/words.js';
import { inspect, notePlanning, runCommandLine } from '../inspect.js';
import { callerOf, type Invocation } from '../invocation.js';
import { EXIT, writeOutput } from '../output.js';
import { resultScreen } from '../print.js';

function nextStepOf({ phases }: PhasedPlan, invocation: Invocation): string | undefined {
  const command = runCommandLine(invocation);
  if (phases[0]?.items.length)
    return `\`${command} --yes --max-risk low\` starts on phase 1, under your tests.`;
  if (phases.some(({ totals }) => totals.automatic > 0))
    return `\`${command} --yes\` does the automatic items.`;
  return phases.some(({ items }) => items.length > 0) ? 'Start with item 1.' : undefined;
}

function render(plan: PhasedPlan, inBaseline: number, invocation: Invocation): string {
  const { flags } = invocation;
  if (flags.format === 'json') return renderJson(plan);
  const isHidden = inBaseline > 0 && plan.phases.every(({ items }) => items.length === 0);
  const nextStep = isHidden
    ? payDownText(inBaseline, runCommandLine(invocation))
    : nextStepOf(plan, invocation);
  if (flags.format === 'markdown') return renderPlanMarkdown(plan, nextStep);
  return renderPlanText(plan, nextStep, resultScreen(flags));
}

export async function planCommand(invocation: Invocation): Promise<number> {
  const { flags } = invocation;
  const { survey, result } = await inspect(invocation);
  notePlanning(result.smells.length);
  const plan = makePlan(
    result,
    await previewSmells(callerOf(invocation), survey, result.smells, flags.maxRisk),
  );
  writeOutput(render(plan, result.inBaseline, invocation), flags);
  return result.smells.length > 0 ? EXIT.smells : EXIT.clean;
}
