import { join, relative } from 'node:path';
import type { CheckResult } from '../report/from-check.js';
import { checkResultOf } from '../report/check-result.js';
import { Session } from '../session/session.js';
import type { Survey } from '../session/triage/survey.js';
import { isSmellId } from '../session/triage/targets.js';
import { quote, quotePath } from '../checks/shell.js';
import { interruptedRunNotice } from '../project/journal/notice.js';
import type { Invocation } from './invocation.js';
import { note, warn } from './output.js';
import { noteSkipped } from './print.js';

const MAX_PATHS_REPEATED = 5;
const QUICK_TO_PLAN = 30;

/** What `check` and `plan` start from. */
export async function inspect(invocation: Invocation): Promise<{ survey: Survey; result: CheckResult }> {
  const { root, paths, settings, flags } = invocation;
  const notice = interruptedRunNotice(root);
  if (notice) warn(notice);
  const survey = await new Session(root).list({ ...flags, paths, settings });
  noteSkipped(survey.scan, flags);
  return { survey, result: checkResultOf(survey, settings, flags) };
}

export function notePlanning(smells: number): void {
  if (smells > QUICK_TO_PLAN)
    note(`Working out a fix for each of ${smells} smells; --max N takes only the first N.`);
}

/** The main command, on the same smells as this invocation. */
export function runCommandLine({ cwd, root, paths, flags }: Invocation): string {
  const local = paths
    .map((path) => (isSmellId(path) ? path : relative(cwd, join(root, path))))
    .filter(Boolean);
  const words = [
    'npx refactor-trigger',
    ...(local.length === paths.length && local.length <= MAX_PATHS_REPEATED ? local.map(quotePath) : []),
    flags.staged && '--staged',
    flags.all && '--all',
    flags.only && `--only ${flags.only.join(',')}`,
    flags.issues && `--issues ${quotePath(relative(cwd, flags.issues))}`,
    flags.since && `--since ${quote(flags.since)}`,
    flags.minSeverity && `--min-severity ${flags.minSeverity}`,
    flags.config && `--config ${quotePath(relative(cwd, flags.config))}`,
  ];
  return words.filter(Boolean).join(' ');
}
