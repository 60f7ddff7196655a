const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The reason of a signal that aborted because the user, or the system, told us to stop. */
export class Interrupted extends Error {
  constructor() {
    super('interrupted');
  }
}

/**
 * Runs `work` with Ctrl-C, SIGTERM and a closed terminal turned into an abort. The handlers stay until `work`
 * has cleaned up, so a second Ctrl-C cannot cut a restore short.
 */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Interrupted());
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    // After one signal the process is on its way out, and more of them must not cost it its report.
    if (!controller.signal.aborted) for (const name of SIGNALS) process.off(name, abort);
  }
}
