import { renderJson } from '../../report/json.js';
import { printable } from '../../report/printable.js';
import { interruptibly } from '../../session/interrupt.js';
import { undo } from '../../session/undo.js';
import type { Invocation } from '../invocation.js';
import { EXIT, writeOutput } from '../output.js';

export async function undoCommand({ root, flags }: Invocation): Promise<number> {
  const result = await interruptibly(() => undo(root));
  const { message, recommendation, files_restored: restored, files_left: left } = result;
  const lines = [
    message,
    ...restored.map((path) => `  ${path}`),
    ...left.map((file) => file.message),
    recommendation,
  ];
  const text = `${printable(lines.filter(Boolean).join('\n'))}\n`;
  writeOutput(flags.format === 'json' ? renderJson(result) : text, flags);
  return left.length > 0 ? EXIT.smells : EXIT.clean;
}
