import type { Report } from '../report/report.js';
import type { RunResult } from '../session/result.js';
import type { Screen } from '../report/terminal.js';
import type { Scan } from '../project/scan/index.js';
import { findRepository } from '../project/workspace/git.js';
import type { Flags } from './flags.js';
import type { Invocation } from './invocation.js';
import { note, warn, writeOutput } from './output.js';

const MAX_WIDTH = 120;

/** `stream` is undefined for a file. */
export function screenOf(stream: NodeJS.WriteStream | undefined, { verbose = false }: Flags): Screen {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isTerminal = stream?.isTTY === true;
  const wanted = FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : isTerminal && TERM !== 'dumb';
  const width = isTerminal ? Math.min(stream.columns || 80, MAX_WIDTH) : Infinity;
  return { width, color: wanted && !NO_COLOR && stream !== undefined, verbose };
}

export function resultScreen(flags: Flags): Screen {
  return screenOf(flags.output === undefined ? process.stdout : undefined, flags);
}

async function render(report: Report, { root, flags }: Invocation): Promise<string> {
  const prefix = (): string => findRepository(root)?.prefix ?? '';
  switch (flags.format) {
    case 'markdown':
      return (await import('../report/markdown.js')).renderMarkdown(report);
    case 'sarif': {
      const { text, leftOut } = (await import('../report/sarif.js')).renderSarif(report, prefix());
      leftOut.forEach(warn);
      return text;
    }
    case 'github':
      return (await import('../report/github.js')).renderGithub(report, prefix());
    case 'html':
      return (await import('../report/html/index.js')).renderHtmlFor(report, root);
    default:
      return (await import('../report/text.js')).renderText(report, resultScreen(flags));
  }
}

/** In any format but JSON. What goes to a file is summed up on stderr. */
export async function printReport(report: Report, invocation: Invocation): Promise<void> {
  writeOutput(await render(report, invocation), invocation.flags);
  if (invocation.flags.output !== undefined) note(report.summary);
}

/** On a dry run in text, the result is the patch alone, and the report goes to stderr. */
export async function printResult(result: RunResult, invocation: Invocation): Promise<void> {
  const { flags, settings } = invocation;
  if (flags.format === 'json') return writeOutput(`${JSON.stringify(result, null, 2)}\n`, flags);
  const report = (await import('../report/from-run.js')).reportOfRun(result, settings);
  if (flags.format !== 'text' || !flags.dryRun) return printReport(report, invocation);
  const { renderText } = await import('../report/text.js');
  writeOutput(result.patch ?? '', flags);
  process.stderr.write(renderText(report, screenOf(process.stderr, flags)));
}

/** Under `--verbose`, what was left out by default. What could not be read is a warning in the result. */
export function noteSkipped({ skipped }: Pick<Scan, 'skipped'>, { verbose }: Flags): void {
  if (!verbose) return;
  for (const { path, message } of skipped.filter((file) => !file.warn)) note(`Skipped ${path}: ${message}.`);
}
