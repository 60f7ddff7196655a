import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { quote as quoteForPosix } from 'shell-quote';
import { CapturedOutput } from './captured-output.js';
import { childEnvironment } from './environment.js';

export interface ShellOptions {
  readonly cwd: string;
  readonly timeoutSeconds: number;
  /** On abort the process tree is ended, and then the signal's reason is thrown. */
  readonly signal?: AbortSignal;
  readonly env?: NodeJS.ProcessEnv;
}

export interface ShellResult {
  /** Null when a signal ended the command. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  /** Stdout and stderr together, without colours; the middle of a very long one is left out. */
  readonly output: string;
}

const WINDOWS = process.platform === 'win32';
const GRACE_MS = 1500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// Not execa or tinyexec: they end one process, and none at all when we are killed.
// Descriptor 3 is a pipe from us. Should we be killed, it closes, and the watcher takes the whole group down.
const WATCHED = `(trap '' TERM; read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-`;

function start(command: string, { cwd, env }: ShellOptions): ChildProcess {
  const options = { cwd, env: { ...childEnvironment(cwd), ...env }, windowsHide: true };
  if (WINDOWS) return spawn(command, { ...options, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  return spawn('/bin/sh', ['-c', WATCHED, 'sh', command], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
}

function signalTree({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS)
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    else process.kill(-pid, signal);
  } catch {
    // The group is gone already.
  }
}

/** Whole seconds as a timer's delay; a longer one than timers take would fire at once. */
export function delayOf(seconds: number): number {
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
}

/** Runs a command of the project's with stdin closed. When this returns, none of its process group is left. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  options.signal?.throwIfAborted();
  const child = start(command, options);
  const output = new CapturedOutput();
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => output.add(text));
  }
  const timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    signalTree(child, 'SIGTERM');
    timers.push(setTimeout(() => signalTree(child, 'SIGKILL'), GRACE_MS));
  };
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    stop();
  };
  timers.push(setTimeout(expire, delayOf(options.timeoutSeconds)));
  options.signal?.addEventListener('abort', stop);
  const closed = new Promise((resolve) => child.once('close', resolve));
  const exitCode = await new Promise<number | null>((resolve) => {
    child.once('exit', resolve).once('error', (error) => {
      output.add(error.message);
      resolve(127);
    });
  });
  timers.forEach(clearTimeout);
  options.signal?.removeEventListener('abort', stop);
  if (!WINDOWS) signalTree(child, 'SIGKILL');
  // A daemon that left the group may hold the pipes open for ever.
  await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  options.signal?.throwIfAborted();
  return { exitCode, timedOut, output: output.toString() };
}

/** True when the shell found no such program. cmd.exe gives 9009 from a batch file, but otherwise only says so. */
export function wasNotFound({ exitCode, output }: ShellResult): boolean {
  if (exitCode === 1) return /^'.+' is not recognized as an internal or external command/m.test(output);
  return exitCode === 126 || exitCode === 127 || exitCode === 9009;
}

/** shell-quote knows no cmd.exe, and shescape, which does, drops characters that a file name may hold. */
function quoteForCmd(word: string): string {
  // %NAME% is expanded even inside quotes, so each percent sign is stood outside them.
  // The program then reads backslashes before a quote as escapes, so those are doubled.
  const quoted = (part: string): string => `"${part.replace(/(\\+)(?="|$)/g, '$1$1').replaceAll('"', '""')}"`;
  return word.split('%').map(quoted).join('^%');
}

/** One word for the shell, whatever it holds. */
export function quote(word: string, platform = process.platform): string {
  if (/^[\w./:@+-][\w./:@+=-]*$/.test(word) && !/^\w+=/.test(word)) return word;
  return platform === 'win32' ? quoteForCmd(word) : quoteForPosix([word]);
}

/** A relative path as one word that no program takes for an option. */
export function quotePath(path: string): string {
  return quote(/^[-+@]/.test(path) ? `./${path}` : path);
}
