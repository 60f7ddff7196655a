import { resolve } from 'node:path';
import { loadSettings } from '../../project/config/load.js';
import type { Settings } from '../../project/config/settings.js';
import { scanProject } from '../../project/scan/index.js';
import { spansOf } from '../../project/snapshot/lineage.js';
import { hideKey } from '../../llm/key.js';
import { TerminalDialog } from '../../request/dialog.js';
import { outlinePlan, outlineResult } from '../../request/report/outline.js';
import { renderMarkdown, renderText } from '../../request/report/render.js';
import type { RequestResult } from '../../request/report/result.js';
import { resumeState, runRequest, startState } from '../../request/run.js';
import type { State } from '../../request/state.js';
import { interruptibly } from '../../session/interrupt.js';
import { noSmellAt, Selection, smellsAt } from '../../session/triage/targets.js';
import { UserError } from '../../project/user-error.js';
import type { Location } from '../../project/workspace/location.js';
import { acquireLock } from '../../project/workspace/lock.js';
import type { Flags } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { EXIT, note, writeOutput } from '../output.js';
import { resultScreen, screenOf } from '../print.js';

export { hasUnfinishedRequest as findUnfinishedRequest } from '../../request/state.js';

const FORMATS = ['text', 'json', 'markdown'];

function render(result: RequestResult, flags: Flags): string {
  if (flags.format === 'json') return `${JSON.stringify(result, null, 2)}\n`;
  const outline = outlineResult(result);
  return flags.format === 'markdown' ? renderMarkdown(outline) : renderText(outline, resultScreen(flags));
}

async function carryOut({ root, cwd, flags }: Invocation, settings: Settings, state: State): Promise<number> {
  const { stdin: input, stderr: output } = process;
  const showPlan = (): string => hideKey(renderText(outlinePlan(state), screenOf(output, flags)));
  const result = await interruptibly((signal) =>
    runRequest({
      root,
      cwd,
      settings,
      state,
      signal,
      note,
      openDialog: (ended) =>
        input.isTTY && output.isTTY
          ? new TerminalDialog({ input, output, signal: ended, showPlan })
          : undefined,
    }),
  );
  if (state.step === 'approve' && state.status === 'failed') output.write(`\n${showPlan()}\n`);
  writeOutput(hideKey(render(result, flags)), flags);
  if (state.status === 'interrupted') return EXIT.interrupted;
  return result.status === 'completed' && result.final_status === 'success' ? EXIT.clean : EXIT.smells;
}

async function locked(root: string, work: () => Promise<number>): Promise<number> {
  const unlock = await acquireLock(root);
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** A model is given whole files, so a target becomes its files, and its lines go into the words. */
async function withTargetsSpelledOut(
  { root, settings, paths, flags }: Invocation,
  text: string,
): Promise<{ text: string; paths: readonly string[] }> {
  const { targets, plain } = new Selection(root, paths, [], settings.thresholds);
  const ids = targets.filter((target) => 'id' in target);
  const findings =
    ids.length > 0 ? (await scanProject({ root, paths: ['.'], settings, cache: flags.cache })).findings : [];
  const places = targets.flatMap((target): Location[] => {
    if ('location' in target) return [target.location];
    const [finding] = smellsAt(findings, target);
    if (!finding) throw noSmellAt([target], findings);
    return spansOf(finding);
  });
  if (places.length === 0 || text.trim() === '') return { text, paths };
  const lines = places.map(({ path, startLine, endLine }) => `${path}:${startLine}-${endLine}`);
  return {
    text: `${text.trim()} (at ${lines.join(', ')})`,
    paths: [...new Set([...plain, ...places.map(({ path }) => path)])],
  };
}

export async function requestCommand(invocation: Invocation, text: string): Promise<number> {
  const { root, settings, flags } = invocation;
  const request = await withTargetsSpelledOut(invocation, text);
  return locked(root, () => carryOut(invocation, settings, startState(root, { ...flags, ...request })));
}

export async function resumeRequest(invocation: Invocation): Promise<number> {
  const { root, flags } = invocation;
  if (!FORMATS.includes(flags.format)) {
    throw new UserError(
      `A request has no ${flags.format} report.`,
      `Give --format one of: ${FORMATS.join(', ')}.`,
    );
  }
  return locked(root, async () => {
    const state = resumeState(root, flags.yes ?? false);
    const config = flags.config ? null : state.request.config;
    const { settings } = config ? await loadSettings(root, resolve(root, config)) : invocation;
    note(`Resuming the request "${state.request.text}" at its ${state.phase}.`);
    return carryOut(invocation, settings, state);
  });
}
