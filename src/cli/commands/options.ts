import { openSession } from '../../api/run.js';
import { choicesDocument, renderChoices } from '../../report/choices.js';
import { renderJson } from '../../report/json.js';
import { interruptibly } from '../../session/interrupt.js';
import { fromRoot, type Invocation } from '../invocation.js';
import { EXIT, writeOutput } from '../output.js';
import { resultScreen } from '../print.js';
import { progressOn } from '../terminal-progress.js';

export async function optionsCommand(
  { root, cwd, settings, flags }: Invocation,
  target: string,
): Promise<number> {
  const request = { ...flags, cwd, settings, configFile: flags.config, progress: progressOn(process.stderr) };
  const choices = await interruptibly((signal) =>
    openSession(root)
      .preview(fromRoot(root, cwd, target), { ...request, signal })
      .catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error))),
  );
  if (!choices) return EXIT.interrupted;
  writeOutput(
    flags.format === 'json'
      ? renderJson(choicesDocument(choices))
      : renderChoices(choices, resultScreen(flags)),
    flags,
  );
  return EXIT.clean;
}
