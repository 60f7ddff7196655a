import { printable } from '../../report/printable.js';
import { requireRepository } from '../../project/workspace/git.js';
import { initAgent } from '../init/agent.js';
import { installHook } from '../init/hook.js';
import { initSettings } from '../init/settings-file.js';
import type { Invocation } from '../invocation.js';
import { EXIT } from '../output.js';

function say(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export async function initCommand(invocation: Invocation): Promise<number> {
  const { root, flags } = invocation;
  const repository = flags.hook && requireRepository(root, '--hook');
  say(await initSettings(invocation));
  if (repository) {
    say([
      ...installHook(root, repository),
      'A commit is stopped only for a smell that it adds or makes worse.',
    ]);
  }
  if (flags.agent) say(initAgent(root));
  const hook = flags.hook ? '' : '; `npx refactor-trigger init --hook` checks each commit';
  const agent = flags.agent ? 'Restart your coding agent, so that it finds the server. ' : '';
  say(['', `Next: ${agent}\`npx refactor-trigger check\` shows what there is${hook}.`]);
  return EXIT.clean;
}
