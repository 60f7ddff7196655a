import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Job, JobResult, Message, Questions } from './sandbox/protocol.js';

const HEAP_MB = 512;
/** The search counts steps, so silence means something that takes none, such as a pattern that backtracks. */
const SILENT_SECONDS = 20;

function sandboxArguments(): string[] {
  // By the package's own name, since this file lies at one depth in src/ and at another in dist/.
  const manifest = createRequire(import.meta.url).resolve('refactor-trigger/package.json');
  const folder = join(dirname(manifest), 'dist', 'src', 'checks', 'comparison', 'sandbox');
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  return [
    permission,
    `--allow-fs-read=${join(folder, '*')}`,
    `--allow-fs-read=${manifest}`,
    '--disallow-code-generation-from-strings',
    '--zero-fill-buffers',
    '--no-warnings',
    // A trial leaves nothing but garbage, which a large young generation collects in a fraction of the time.
    '--min-semi-space-size=16',
    '--single-threaded-gc',
    `--max-old-space-size=${HEAP_MB}`,
    join(folder, 'main.js'),
  ];
}

function failure(obstacle: string): JobResult {
  return { tried: 0, reached: [], doubt: obstacle };
}

/** The child process that runs compared code. It starts on first use, and again after a job has killed it. */
export class Sandbox {
  private child: ChildProcessWithoutNullStreams | undefined;
  private watchdog: NodeJS.Timeout | undefined;
  private finish: (result: JobResult | Error) => void = () => undefined;

  constructor(
    private readonly questions: Questions,
    private readonly signal?: AbortSignal,
    private readonly seconds = SILENT_SECONDS,
  ) {}

  async run(job: Job): Promise<JobResult> {
    this.signal?.throwIfAborted();
    const child = (this.child ??= this.start());
    const stop = (result: JobResult): void => (this.close(), this.finish(result));
    const abort = (): void => stop(failure('it was interrupted'));
    this.watchdog = setTimeout(
      () => stop(failure(`it did not answer for ${this.seconds} seconds`)),
      this.seconds * 1000,
    );
    this.signal?.addEventListener('abort', abort);
    const result = await new Promise<JobResult | Error>((resolve) => {
      this.finish = resolve;
      child.stdin.write(`${JSON.stringify(job)}\n`);
    });
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
    this.signal?.removeEventListener('abort', abort);
    this.signal?.throwIfAborted();
    return result instanceof Error ? failure(`it could not be run: ${result.message}`) : result;
  }

  close(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = spawn(process.execPath, sandboxArguments(), {
      env: { TZ: 'UTC', SystemRoot: process.env.SystemRoot },
    });
    const fail = (result: JobResult | Error): void => {
      if (this.child !== child) return;
      this.close();
      this.finish(result);
    };
    let errors = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => (errors += text));
    child.stdin.on('error', () => undefined);
    child.on('error', fail).on('close', () => {
      const isMemory = /out of memory|invalid (size|array length)/i.test(errors);
      fail(
        isMemory
          ? failure(`it needs more than ${HEAP_MB} MB of memory`)
          : new Error(errors.trim().split('\n')[0]),
      );
    });
    createInterface({ input: child.stdout }).on('line', (line) => {
      try {
        const message = JSON.parse(line) as Message;
        if ('result' in message) this.finish(message.result);
        if ('question' in message)
          child.stdin.write(`${JSON.stringify(this.questions[message.question](message.about))}\n`);
        this.watchdog?.refresh();
      } catch (error) {
        fail(error as Error);
      }
    });
    return child;
  }
}
