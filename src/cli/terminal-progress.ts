import { printable } from '../report/printable.js';
import type { Progress } from '../session/options.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const CLEAR_LINE = '\r\u001B[2K';

/** A spinner of our own: a prompt library's would take over Ctrl-C, and exit before files are restored. */
function spinningProgress(stream: NodeJS.WriteStream): Progress {
  let timer: NodeJS.Timeout | undefined;
  const status = (text: string | undefined): void => {
    if (timer) stream.write(CLEAR_LINE);
    clearInterval(timer);
    timer = undefined;
    if (text === undefined) return;
    const startedAt = Date.now();
    const draw = (): void => {
      const elapsed = Date.now() - startedAt;
      const frame = FRAMES[Math.floor(elapsed / FRAME_MS) % FRAMES.length];
      const seconds = elapsed >= 1000 ? ` ${Math.floor(elapsed / 1000)} s` : '';
      const room = (stream.columns || 80) - seconds.length - 3;
      stream.write(`${CLEAR_LINE}${frame} ${printable(text).replace(/\s/g, ' ').slice(0, room)}${seconds}`);
    };
    draw();
    timer = setInterval(draw, FRAME_MS).unref();
  };
  const note = (text: string): void => {
    status(undefined);
    stream.write(`${printable(text)}\n`);
  };
  return { status, note };
}

/** In a log, only what may take minutes is announced. */
export function progressOn(stream: NodeJS.WriteStream): Progress {
  if (stream.isTTY && process.env.TERM !== 'dumb') return spinningProgress(stream);
  const note = (text: string): void => void stream.write(`${printable(text)}\n`);
  return { note, status: (text) => void (text?.startsWith('Running') && note(`${text} ...`)) };
}
