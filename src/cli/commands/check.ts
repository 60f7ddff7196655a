import { reportOfCheck, type CheckResult, type Preview } from '../../report/from-check.js';
import { renderJson, requestOf } from '../../report/json.js';
import type { Survey } from '../../session/triage/survey.js';
import { payDownText } from '../../session/words.js';
import { inspect, notePlanning, runCommandLine } from '../inspect.js';
import { callerOf, type Invocation } from '../invocation.js';
import { EXIT, writeOutput } from '../output.js';
import { printReport } from '../print.js';

/** More would not fit in a pull request. */
const MAX_MARKDOWN_DIFFS = 30;

function nextStepOf({ smells, inBaseline }: CheckResult, invocation: Invocation): string | undefined {
  const command = runCommandLine(invocation);
  if (smells.length === 0)
    return inBaseline > 0 && !invocation.flags.staged ? payDownText(inBaseline, command) : undefined;
  const fix = `\`${command} --yes\` fixes what it can, under your tests`;
  if (invocation.flags.staged) return `${fix}; \`git commit --no-verify\` commits as it is.`;
  return `\`${command} --dry-run\` shows the diff; ${fix}.`;
}

/** Codemods are planned only for a format that shows their diffs. */
async function previewsFor(
  result: CheckResult,
  survey: Survey,
  invocation: Invocation,
): Promise<Map<string, Preview>> {
  const { flags } = invocation;
  if (flags.format === 'text' || flags.format === 'github' || result.smells.length === 0) return new Map();
  const { previewSmells } = await import('../../report/previews.js');
  const smells = flags.format === 'markdown' ? result.smells.slice(0, MAX_MARKDOWN_DIFFS) : result.smells;
  notePlanning(smells.length);
  return previewSmells(callerOf(invocation), survey, smells, flags.maxRisk);
}

export async function checkCommand(invocation: Invocation): Promise<number> {
  const { root, flags } = invocation;
  const { survey, result } = await inspect(invocation);
  if (flags.format === 'json') {
    writeOutput(renderJson(requestOf(result, root, flags.maxRisk)), flags);
  } else {
    const previews = await previewsFor(result, survey, invocation);
    await printReport(reportOfCheck(result, previews, nextStepOf(result, invocation)), invocation);
  }
  return result.smells.length > 0 ? EXIT.smells : EXIT.clean;
}
