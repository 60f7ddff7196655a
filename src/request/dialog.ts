import { createInterface, type Interface } from 'node:readline';
import { printable } from '../report/printable.js';
import type { Decision, Dialog } from './context.js';

export interface Terminal {
  readonly input: NodeJS.ReadableStream;
  readonly output: NodeJS.WritableStream;
  readonly signal: AbortSignal;
  /** The plan as it is now, ready to print. */
  showPlan(): string;
}

/** Asks line by line. The terminal stays in its usual mode, so Ctrl-C is a signal like any other. */
export class TerminalDialog implements Dialog {
  private reader: Interface | undefined;
  private lines: AsyncIterator<string, undefined> | undefined;

  constructor(private readonly terminal: Terminal) {}

  async approve(): ReturnType<Dialog['approve']> {
    this.terminal.output.write(`\n${this.terminal.showPlan()}\n`);
    for (;;) {
      const choice = await this.choose('Go ahead with this plan?', ['yes', 'no', 'modify'] as const);
      if (choice !== 'modify') return choice;
      const words = await this.ask('What should change? ');
      if (words) return { modify: words };
    }
  }

  escalate(problem: string, choices: readonly Decision[]): Promise<Decision | undefined> {
    this.terminal.output.write(`\n${printable(problem)}\n`);
    return this.choose(
      choices.includes('continue') ? 'Try again, go on with what there is, or stop?' : 'Try again?',
      choices,
    );
  }

  close(): void {
    this.reader?.close();
  }

  private async choose<Choice extends string>(
    question: string,
    choices: readonly Choice[],
  ): Promise<Choice | undefined> {
    for (;;) {
      const typed = (await this.ask(`${question} (${choices.join(' / ')}) `))?.toLowerCase();
      if (typed === undefined) return undefined;
      const choice = choices.find((word) => typed !== '' && word.startsWith(typed));
      if (choice) return choice;
    }
  }

  private async ask(question: string): Promise<string | undefined> {
    const { input, output, signal } = this.terminal;
    if (signal.aborted) return undefined;
    this.reader ??= createInterface({ input, terminal: false, signal });
    this.lines ??= this.reader[Symbol.asyncIterator]();
    output.write(question);
    return (await this.lines.next()).value?.trim();
  }
}
