import { createContext, Script } from 'node:vm';
import { delayOf } from '../checks/shell.js';
import { Interrupted } from './interrupt.js';

const CALL = new Script('work()');

export class TimedOut extends Error {
  constructor(readonly seconds: number) {
    super(`the run reached its limit of ${seconds} seconds`);
  }
}

/** The run's overall time limit. Time spent waiting for the user does not count. */
export class Deadline {
  private readonly controller = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private remainingMs: number;
  private since = 0;
  private readonly sandbox = createContext();

  /** Aborts with a TimedOut at the limit, or with its own reason when `outer` does. */
  readonly signal: AbortSignal = this.controller.signal;

  constructor(
    private readonly seconds: number,
    private readonly outer: AbortSignal | undefined,
  ) {
    this.remainingMs = delayOf(seconds);
    if (outer?.aborted) this.follow();
    outer?.addEventListener('abort', this.follow);
    this.resume();
  }

  async paused<T>(wait: () => Promise<T>): Promise<T> {
    clearTimeout(this.timer);
    this.remainingMs -= performance.now() - this.since;
    try {
      return await wait();
    } finally {
      this.resume();
    }
  }

  /** Runs synchronous work, which no timer or signal handler could stop, so that the limit and Ctrl-C still do. */
  readonly preemptibly = <T>(work: () => T): T => {
    const timeout = Math.max(1, Math.ceil(this.remainingMs - (performance.now() - this.since)));
    try {
      return CALL.runInContext(Object.assign(this.sandbox, { work }), { timeout, breakOnSigint: true }) as T;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') this.controller.abort(new TimedOut(this.seconds));
      if (code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') {
        this.controller.abort(new Interrupted());
        // The process's own handlers have not seen it yet.
        process.emit('SIGINT', 'SIGINT');
      }
      throw error;
    }
  };

  end(): void {
    clearTimeout(this.timer);
    this.outer?.removeEventListener('abort', this.follow);
  }

  private readonly follow = (): void => this.controller.abort(this.outer?.reason);

  private resume(): void {
    this.since = performance.now();
    this.timer = setTimeout(
      () => this.controller.abort(new TimedOut(this.seconds)),
      Math.max(0, this.remainingMs),
    );
  }
}
