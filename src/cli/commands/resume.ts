import { loadSettings } from '../../project/config/load.js';
import { parsePayload } from '../../session/payload/schema.js';
import { readJournal, type Intent, type Journal } from '../../project/journal/format.js';
import { otherRootsWith } from '../../project/journal/other-roots.js';
import { PENDING } from '../../project/journal/places.js';
import { hashOnDisk } from '../../project/journal/replace.js';
import { UserError } from '../../project/user-error.js';
import { applyFlags } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { EXIT, note, writeOutput } from '../output.js';
import { runCommand } from './run.js';

/** Nothing unverified is carried over: the run starts again from the originals, as it was asked for. */
async function runAgain(invocation: Invocation, { paths, flags: earlier, request }: Intent): Promise<number> {
  const { root, cwd } = invocation;
  const flags = { ...earlier, ...invocation.flags, yes: invocation.flags.yes ?? earlier.yes };
  const { settings } = await loadSettings(cwd, flags.config);
  const payload = request === undefined ? undefined : parsePayload(root, request, 'the interrupted request');
  return runCommand({ ...invocation, paths, flags, settings: applyFlags(settings, flags) }, payload);
}

/** In a file that has been edited since, the same line numbers mean other code. */
function refuseShiftedLines(root: string, { intent, files }: Journal): void {
  for (const [path, original] of Object.entries(intent.numbered ?? {})) {
    const written = files.find((file) => file.path === path)?.written ?? [];
    if ([original, ...written].includes(hashOnDisk(root, path) ?? null)) continue;
    throw new UserError(
      `${path} has changed since the interrupted run was given its line numbers.`,
      'Run `npx refactor-trigger undo` to close that run, then choose the lines again.',
    );
  }
}

export async function resumeCommand(invocation: Invocation): Promise<number> {
  const journal = readJournal(invocation.root, PENDING);
  if (journal) {
    refuseShiftedLines(invocation.root, journal);
    return runAgain(invocation, journal.intent);
  }
  const { findUnfinishedRequest, resumeRequest } = await import('./request.js');
  if (findUnfinishedRequest(invocation.root)) return resumeRequest(invocation);
  const [other] = otherRootsWith(invocation.root, PENDING);
  const message = other
    ? `Nothing to resume here. A run in ${other} was interrupted: run \`resume\` there.`
    : 'Nothing to resume: no run was interrupted.';
  const result = { format_version: 1, status: 'not_invoked', message };
  if (invocation.flags.format === 'json')
    writeOutput(`${JSON.stringify(result, null, 2)}\n`, invocation.flags);
  else note(message);
  return EXIT.clean;
}
