import type * as Clack from '@clack/prompts';
import { SMELLS } from '../../codemods/smells/descriptors.js';
import { Page, type Screen } from '../report/terminal.js';
import { minutesText, multiplierText, patternText, plural, shiftText } from '../report/wording.js';
import { rounded, totalRoi } from '../session/triage/roi.js';
import { Interrupted } from '../session/interrupt.js';
import type { Dialog, OfferItem } from '../session/options.js';
import { pick } from './picker.js';
import { listen, show } from './terminal-input.js';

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
  page.diff('', item.diff);
  page.gap();
  describe(page, '', item);
  return page;
}

async function prompt<Answer>(
  ask: (clack: typeof Clack) => Promise<Answer>,
): Promise<Exclude<Answer, symbol>> {
  const answer = await ask(await import('@clack/prompts'));
  if (typeof answer === 'symbol') throw new Interrupted();
  return answer as Exclude<Answer, symbol>;
}

/** True when the time passes with no key pressed. */
async function waitOut(seconds: number, signal: AbortSignal): Promise<boolean> {
  const over = new AbortController();
  let left = seconds;
  const draw = (): boolean => process.stderr.write(`\rStarting in ${left} s. Press any key to cancel. `);
  const timer = setInterval(() => (--left > 0 ? draw() : over.abort()), 1000);
  const pressed = listen((typed) => typed, AbortSignal.any([signal, over.signal]));
  draw();
  const key = await pressed.finally(() => {
    clearInterval(timer);
    process.stderr.write('\n');
  });
  if (signal.aborted) throw new Interrupted();
  return key === undefined;
}

function offer(
  screen: Screen,
  items: readonly OfferItem[],
  waiting: number,
  signal: AbortSignal,
): ReturnType<Dialog['offer']> {
  const page =
    items.length > 0
      ? offerPage(screen, `${plural(items.length, 'refactoring')} on offer`, items)
      : new Page(screen);
  if (waiting > 0)
    page.paragraph('', `Waiting for a name or a decision: ${plural(waiting, 'smell')}.`, page.colors.yellow);
  show(page);
  const all = {
    value: 'all' as const,
    label: waiting > 0 ? 'All that are ready' : 'All',
    hint: 'each is kept only if it passes verification',
  };
  const options = [
    ...(items.length > 0 ? [all] : []),
    { value: 'each' as const, label: 'One by one', hint: 'see the diff, choose the cut, give names' },
    { value: 'none' as const, label: 'None' },
  ];
  return prompt((clack) => clack.select({ message: 'Apply them?', options, output: process.stderr, signal }));
}

export function terminalDialog(screen: Screen): Dialog {
  const output = process.stderr;
  return {
    offer: (items, waiting, signal) => offer(screen, items, waiting, signal),
    pick: (question, signal) => pick(screen, question, signal),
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
