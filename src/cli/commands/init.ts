import { printable } from '../../report/printable.js';
import { UserError } from '../../project/user-error.js';
import { findRepository, gitRefusal } from '../../project/workspace/git.js';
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
  const repository = findRepository(root);
  if (flags.hook && !repository) {
    const refusal = gitRefusal(root);
    if (refusal) throw new UserError(`Git refuses this repository: ${refusal}`, 'Do as git says.');
    throw new UserError(`--hook needs git, and ${root} is not in a repository.`, 'Run `git init` first.');
  }
  say(await initSettings(invocation));
  if (flags.hook && repository) {
    say([
      ...installHook(root, repository),
      'A commit is stopped only for a smell that it adds or makes worse.',
    ]);
  }
  if (flags.agent) say(initAgent(root));
  const hook = flags.hook ? '' : '; `npx refactor-trigger init --hook` checks each commit';
  say(['', `Next: \`npx refactor-trigger check\` shows what there is${hook}.`]);
  return EXIT.clean;
}
