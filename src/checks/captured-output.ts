import { stripVTControlCharacters } from 'node:util';

/** Of a command's output, this many characters are kept from the start and as many from the end. */
export const KEPT_OUTPUT = 1_000_000;

/** Collects output of any length in bounded memory. */
export class CapturedOutput {
  #head = '';
  #tail = '';
  #dropped = 0;

  add(text: string): void {
    const room = KEPT_OUTPUT - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    if (this.#tail.length > 2 * KEPT_OUTPUT) this.#trim();
  }

  #trim(): void {
    this.#dropped += Math.max(0, this.#tail.length - KEPT_OUTPUT);
    this.#tail = this.#tail.slice(-KEPT_OUTPUT);
  }

  toString(): string {
    this.#trim();
    const gap = this.#dropped > 0 ? `\n[${this.#dropped} characters of output left out]\n` : '';
    return stripVTControlCharacters(this.#head + gap + this.#tail).replaceAll('\r\n', '\n');
  }
}

/** The line with which a test runner starts to tell of a failure. */
export const FAILURE = /^\s{0,20}(not ok |✖ |● |FAIL |\d+ failing)/;
const EXCERPT = { failure: 25, end: 15, width: 300 };

/** The part of the output that a person wants: the first failure, and the summary at the end. */
export function excerptOf(output: string): string {
  const lines = output.trim().split('\n');
  const end = Math.max(0, lines.length - EXCERPT.end);
  const failure = lines.findIndex((line) => FAILURE.test(line));
  const start = failure >= 0 && failure < end ? failure : Math.max(0, end - EXCERPT.failure);
  const stop = Math.min(start + EXCERPT.failure, end);
  const shown = [...lines.slice(start, stop), ...(stop < end ? ['…'] : []), ...lines.slice(end)];
  return shown.map((line) => line.slice(0, EXCERPT.width)).join('\n');
}
