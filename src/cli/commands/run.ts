import { exitCodeOf } from '../../session/exit-code.js';
import { interruptibly } from '../../session/interrupt.js';
import type { Dialog } from '../../session/options.js';
import type { Payload } from '../../session/payload/schema.js';
import type { TargetedFix } from '../../session/payload/of-targets.js';
import type { RunResult } from '../../session/result.js';
import { openSession } from '../../api/run.js';
import { progressOn } from '../terminal-progress.js';
import { limitHeapGrowth } from '../v8.js';
import type { Invocation } from '../invocation.js';
import { printResult, screenOf } from '../print.js';

async function dialogFor({ flags }: Invocation): Promise<Dialog | undefined> {
  if (flags.yes || flags.dryRun || !process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const { terminalDialog } = await import('../terminal-dialog.js');
  return terminalDialog(screenOf(process.stderr, flags));
}

export async function runAndPrint(
  invocation: Invocation,
  { payload, fixes }: { payload?: Payload; fixes?: readonly TargetedFix[] },
): Promise<RunResult> {
  const { root, cwd, paths, settings, flags } = invocation;
  const { yes: approved, findings: findingsFile, config: configFile } = flags;
  const request = { ...flags, cwd, paths, settings, approved, findingsFile, configFile, payload };
  const [dialog, progress] = [await dialogFor(invocation), progressOn(process.stderr)];
  limitHeapGrowth();
  const result = await interruptibly((signal) =>
    openSession(root).apply({ ...request, dialog, progress, signal }, fixes),
  );
  await printResult(result, invocation);
  return result;
}

export async function runCommand(invocation: Invocation, payload?: Payload): Promise<number> {
  return exitCodeOf(await runAndPrint(invocation, { payload }), invocation.flags);
}
