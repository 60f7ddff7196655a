import { findRepository } from '../../project/workspace/git.js';
import { renderVerifyGithub, renderVerifyMarkdown, renderVerifyText } from '../../report/verification.js';
import { Interrupted, interruptibly } from '../../session/interrupt.js';
import { verifyChanges, type VerifyResult } from '../../session/verify.js';
import type { Invocation } from '../invocation.js';
import { EXIT, note, writeOutput } from '../output.js';
import { resultScreen } from '../print.js';
import { progressOn } from '../terminal-progress.js';

function render(result: VerifyResult, { root, flags }: Invocation): string {
  switch (flags.format) {
    case 'json':
      return `${JSON.stringify(result, null, 2)}\n`;
    case 'markdown':
      return renderVerifyMarkdown(result);
    case 'github':
      return renderVerifyGithub(result, findRepository(root)?.prefix ?? '');
    default:
      return renderVerifyText(result, resultScreen(flags));
  }
}

export async function verifyCommand(invocation: Invocation): Promise<number> {
  const { root, paths, settings, flags } = invocation;
  const { since, tests, strict } = flags;
  const progress = progressOn(process.stderr);
  try {
    const result = await interruptibly((signal) =>
      verifyChanges({ root, paths, settings, since, tests, strict, progress, signal }),
    );
    writeOutput(render(result, invocation), flags);
    if (flags.output !== undefined) note(result.message);
    return result.passed ? EXIT.clean : EXIT.smells;
  } catch (error) {
    if (error instanceof Interrupted) return EXIT.interrupted;
    throw error;
  }
}
