/** A fault in what the user gave us. The CLI prints it with its next step, without a stack trace, and exits 2. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly nextStep: string,
  ) {
    super(message);
    this.name = 'UserError';
  }
}

const FAULTS_SHOWN = 50;

/** One error for several faults, so that the user can correct them all in one go. */
export function allOf(faults: readonly UserError[]): UserError {
  const steps = new Set(faults.map(({ nextStep }) => nextStep));
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ message }) => message);
  if (faults.length > FAULTS_SHOWN) lines.push(`And ${faults.length - FAULTS_SHOWN} more.`);
  return new UserError(lines.join('\n'), [...steps].join('\n'));
}

/** Gives what `work` does, or adds the user's fault that stopped it to `faults`. */
export function collecting<Result>(faults: UserError[], work: () => Result): Result[] {
  try {
    return [work()];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    faults.push(error);
    return [];
  }
}
