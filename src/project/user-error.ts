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
