import { createInterface } from 'node:readline';
import type { Page } from '../report/terminal.js';
import { Interrupted } from '../session/interrupt.js';

const [CTRL_C, CTRL_D] = ['\u0003', '\u0004'];

/** Prompts go to stderr, so that stdout holds the result alone. */
export function show(page: Page): void {
  process.stderr.write(`\n${page.toString()}`);
}

/** Listens in raw mode until `accept` takes what was typed, or `until` aborts. Ctrl-C throws. */
export async function listen<Answer>(
  accept: (typed: string) => Answer | undefined,
  until: AbortSignal,
): Promise<Answer | undefined> {
  const { stdin } = process;
  let settle: (answer: Answer | Interrupted | undefined) => void;
  const settled = new Promise<Answer | Interrupted | undefined>((resolve) => (settle = resolve));
  const onData = (data: Buffer): void => {
    const typed = data.toString();
    const answer = typed.includes(CTRL_C) || typed.includes(CTRL_D) ? new Interrupted() : accept(typed);
    if (answer !== undefined) settle(answer);
  };
  const onAbort = (): void => settle(undefined);
  stdin.setRawMode(true).on('data', onData).resume();
  until.addEventListener('abort', onAbort);
  const answer = until.aborted ? undefined : await settled;
  until.removeEventListener('abort', onAbort);
  stdin.off('data', onData).setRawMode(false).pause();
  if (answer instanceof Interrupted) throw answer;
  return answer;
}

/** Waits for one of `keys`, with no Enter. Any other is passed over. */
export async function readKey<Key extends string>(
  prompt: string,
  keys: readonly Key[],
  signal: AbortSignal,
): Promise<Key> {
  const pressed = listen((typed) => keys.find((key) => key === typed.trim().toLowerCase()), signal);
  process.stderr.write(prompt);
  try {
    const key = await pressed;
    if (!key) throw new Interrupted();
    process.stderr.write(key);
    return key;
  } finally {
    process.stderr.write('\n');
  }
}

export async function readLine(prompt: string, signal: AbortSignal): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, signal });
  // Ctrl-C, Ctrl-D and the signal all close it.
  const line = await new Promise<string | undefined>((resolve) => {
    reader.once('close', () => resolve(undefined)).question(prompt, resolve);
  });
  reader.close();
  if (line !== undefined) return line.trim();
  process.stderr.write('\n');
  throw new Interrupted();
}
