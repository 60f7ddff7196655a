import type * as Clack from '@clack/prompts';
import { SMELLS } from '../../codemods/smells/descriptors.js';
import { Page, type Screen } from '../report/terminal.js';
import { minutesText, multiplierText, patternText, plural, shiftText } from '../report/wording.js';
import { rounded, totalRoi } from '../session/triage/roi.js';
import { Interrupted } from '../session/interrupt.js';
import type { Dialog, OfferItem } from '../session/options.js';

const CTRL_C = '\u0003';

function describe(page: Page, lead: string, { smell, pattern, risk, names, metricsAfter }: OfferItem): void {
  const { bold, cyan, dim } = page.colors;
  const { roi } = smell;
  const indent = ' '.repeat(lead.length);
  const helpers = names.length > 0 ? ` (${names.join(', ')})` : '';
  const saving = `${roi.minutes_invested} min, saves ~${rounded(roi.hours_saved_per_year)} h a year`;
  page.row(lead, [
    [SMELLS[smell.smell].title, bold],
    [smell.location, cyan],
    [smell.subject, String],
  ]);
  page.paragraph(
    indent,
    `${patternText(pattern)}${helpers}: ${shiftText(smell.metrics_before, metricsAfter)}`,
  );
  page.paragraph(indent, `${risk} risk, ${saving}, ROI ~${multiplierText(roi.multiplier)}`, dim);
}

function offerPage(screen: Screen, heading: string, items: readonly OfferItem[]): Page {
  const page = new Page(screen);
  const total = totalRoi(items.map(({ smell }) => smell.roi));
  page.paragraph('', heading, page.colors.bold);
  for (const [index, item] of items.entries()) {
    page.gap();
    describe(page, `${String(index + 1).padStart(3)}. `, item);
  }
  page.gap();
  const saving = `saves ~${total.hours_saved_per_year} h a year, ROI ~${multiplierText(total.multiplier)}`;
  page.paragraph('', `Total, estimated: ${minutesText(total.minutes_invested)}, ${saving}`);
  return page;
}

function diffPage(screen: Screen, item: OfferItem): Page {
  const page = new Page(screen);
  const { green, red, cyan, dim } = page.colors;
  const paints: Record<string, (text: string) => string> = { '+': green, '-': red, '@': cyan };
  for (const line of item.diff.trimEnd().split(/\r?\n/)) {
    if (!line.startsWith('diff --git ')) page.verbatim('', [line], paints[line.charAt(0)] ?? dim);
  }
  page.gap();
  describe(page, '', item);
  return page;
}

function show(page: Page): void {
  process.stderr.write(`\n${page.toString()}`);
}

/** Prompts go to stderr, so that stdout holds the result alone. */
async function prompt<Answer>(
  ask: (clack: typeof Clack) => Promise<Answer>,
): Promise<Exclude<Answer, symbol>> {
  const answer = await ask(await import('@clack/prompts'));
  if (typeof answer === 'symbol') throw new Interrupted();
  return answer as Exclude<Answer, symbol>;
}

/** True when the time passes with no key pressed. */
async function waitOut(seconds: number, signal: AbortSignal): Promise<boolean> {
  const { stdin, stderr } = process;
  const listening = new AbortController();
  const key = await new Promise<string | undefined>((resolve) => {
    let left = seconds;
    const draw = (): boolean => stderr.write(`\rStarting in ${left} s. Press any key to cancel. `);
    const timer = setInterval(() => (--left > 0 ? draw() : resolve(undefined)), 1000);
    const onKey = (data: Buffer): void => resolve(data.toString());
    stdin.setRawMode(true).once('data', onKey).resume();
    signal.addEventListener('abort', () => resolve(CTRL_C), { signal: listening.signal });
    listening.signal.addEventListener('abort', () => {
      clearInterval(timer);
      stdin.off('data', onKey).setRawMode(false).pause();
    });
    draw();
  });
  listening.abort();
  stderr.write('\n');
  if (key === CTRL_C) throw new Interrupted();
  return key === undefined;
}

export function terminalDialog(screen: Screen): Dialog {
  const output = process.stderr;
  return {
    offer(items, signal) {
      show(offerPage(screen, `${plural(items.length, 'refactoring')} on offer`, items));
      const options = [
        { value: 'all' as const, label: 'All', hint: 'each is kept only if it passes verification' },
        { value: 'each' as const, label: 'One by one', hint: 'with the diff' },
        { value: 'none' as const, label: 'None' },
      ];
      return prompt((clack) => clack.select({ message: 'Apply them?', options, output, signal }));
    },
    confirm(item, signal) {
      show(diffPage(screen, item));
      return prompt((clack) => clack.confirm({ message: 'Apply this one?', output, signal }));
    },
    countDown(items, seconds, signal) {
      show(offerPage(screen, `${plural(items.length, 'refactoring')} will go ahead without asking`, items));
      return waitOut(seconds, signal);
    },
    goOnWithoutCoverage(failures, signal) {
      const page = new Page(screen);
      for (const { problem, remedy } of failures)
        page.paragraph('', `${problem} ${remedy}`, page.colors.yellow);
      show(page);
      const message = 'Go on without coverage?';
      return prompt((clack) => clack.confirm({ message, initialValue: false, output, signal }));
    },
  };
}
