import { SMELLS } from '../../codemods/smells/descriptors.js';
import { linesText, writeNames } from '../report/choices.js';
import { Page, type Screen } from '../report/terminal.js';
import { patternText, shiftText } from '../report/wording.js';
import type { PickAnswer, PickQuestion } from '../session/options.js';
import { readKey, readLine, show } from './terminal-input.js';

const KEYS = {
  y: 'accept this fix',
  n: 'skip this smell',
  o: 'see the next option',
  r: 'type the names',
  d: 'decline for good, with a refactor-ignore comment',
  q: 'skip the rest, and test what is accepted',
  '?': 'help',
} as const;
type Key = keyof typeof KEYS;

const SHORT: Record<Key, string> = {
  y: 'accept',
  n: 'skip',
  o: 'other',
  r: 'rename',
  d: 'decline',
  q: 'done',
  '?': 'help',
};

function keysFor({ item, option, names }: PickQuestion): Key[] {
  const isOff: Partial<Record<Key, boolean>> = {
    y: !item,
    o: !item || option.count === 1,
    r: names.length === 0,
  };
  return (Object.keys(KEYS) as Key[]).filter((key) => !isOff[key]);
}

/** What the user decides by stands below the diff, where a terminal leaves it in view. */
function pageOf(screen: Screen, { smell, position, item, option, names }: PickQuestion): Page {
  const page = new Page(screen);
  const { bold, cyan, green, yellow } = page.colors;
  if (item) page.diff('', item.diff);
  page.gap();
  page.row(`(${position.number}/${position.count}) `, [
    [SMELLS[smell.smell].title, bold],
    [smell.location, cyan],
    [smell.subject, String],
  ]);
  if (!item) page.paragraph('', smell.description);
  if (!item) return page;
  page.row('', [
    [
      `Option ${option.number}${option.count ? ` of ${option.count}` : ''}: ${patternText(item.pattern)}`,
      String,
    ],
    [shiftText(smell.metrics_before, item.metricsAfter), green],
    [item.resolves ? '' : 'still over its limit', yellow],
    [`${item.risk} risk`, String],
  ]);
  writeNames(page, '', names);
  for (const concern of item.concerns) page.paragraph('! ', concern, yellow);
  return page;
}

async function askNames({ names, refusedNames }: PickQuestion, signal: AbortSignal): Promise<PickAnswer> {
  const given: Record<string, string> = {};
  for (const { key, suggested, lines } of names) {
    const preset = refusedNames[key] ?? suggested;
    const prompt = `Name${lines ? ` for ${linesText(lines)}` : ''}${preset ? ` [${preset}]` : ''}: `;
    const name = (await readLine(prompt, signal)) || preset;
    if (name) given[key] = name;
  }
  return { kind: 'name', names: given };
}

/** Undefined where the question is to be put again. */
async function answerTo(
  key: Exclude<Key, '?'>,
  question: PickQuestion,
  signal: AbortSignal,
): Promise<PickAnswer | undefined> {
  const needsNames = key === 'y' && question.names.some(({ suggested }) => suggested === null);
  if (key === 'r' || needsNames) return askNames(question, signal);
  if (key !== 'd') return { kind: ({ y: 'accept', n: 'skip', o: 'next', q: 'quit' } as const)[key] };
  const reason = await readLine('Why leave it as it is? (Enter alone goes back) ', signal);
  return reason ? { kind: 'decline', reason } : undefined;
}

/** Broken between keys where the terminal is narrow, with room left for the answer. */
function promptFor(keys: readonly Key[], { screen, colors }: Page): string {
  const lines: Key[][] = [];
  const widthOf = (line: Key[]): number =>
    `${line.map((key) => `${key} ${SHORT[key]}`).join(', ')} > y`.length;
  for (const key of keys) {
    const last = lines.at(-1);
    if (last && widthOf([...last, key]) <= screen.width) last.push(key);
    else lines.push([key]);
  }
  const { bold, blue, dim } = colors;
  const painted = lines.map((line) => line.map((key) => `${bold(blue(key))} ${SHORT[key]}`).join(dim(', ')));
  return `${painted.join(`${dim(',')}\n`)} > `;
}

/** One key a decision, as in `git add -p`. */
export async function pick(screen: Screen, question: PickQuestion, signal: AbortSignal): Promise<PickAnswer> {
  const keys = keysFor(question);
  // After a bad answer the diff is still on the screen.
  const page = question.isRepeated ? new Page(screen) : pageOf(screen, question);
  for (const problem of question.problems) page.paragraph('', problem, page.colors.red);
  show(page);
  const prompt = promptFor(keys, page);
  for (;;) {
    const key = await readKey(prompt, keys, signal);
    if (key === '?') process.stderr.write(keys.map((each) => `${each} - ${KEYS[each]}\n`).join(''));
    const answer = key === '?' ? undefined : await answerTo(key, question, signal);
    if (answer) return answer;
  }
}
