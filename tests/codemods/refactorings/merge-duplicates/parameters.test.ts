import { expect, test } from 'vitest';
import { merged, propose } from './support.js';

const finder = (name, kind, message) => `export function find${name}Entry(entries) {
  const open = entries.filter((entry) => !entry.closed);
  const found = open.find((entry) => entry.kind === '${kind}');
  if (!found) {
    throw new Error('${message}');
  }
  found.visits += 1;
  return found;
}
`;

test.each([
  ['No tax entry is open', 'No fee entry is open', 'new Error(`No ${expectedKind} entry is open`)'],
  ['No tax entry is open', 'No fee is due', 'new Error(message)'],
  ['No taxi is free', 'No feei is free', 'new Error(message)'],
  ['No tax of $5', 'No fee of $5', 'new Error(message)'],
])(
  'a message is built from another argument only if that is all that differs: %s',
  (first, second, thrown) => {
    const text = finder('Tax', 'tax', first) + finder('Fee', 'fee', second);
    expect(merged(text, ['m.findTaxEntry([])', 'm.findFeeEntry([])'])).toContain(thrown);
  },
);

test('a variable that each copy calls after its own case is called after its type', () => {
  const fn = (name, own) => `export function describe${name}Level(${own}: MediaTrack | undefined): string {
  if (!${own}) return 'none';
  const levels = ${own}.levels.filter((level) => level > 0);
  const peak = Math.max(0, ...levels);
  const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
  return [peak, mean].join('/');
}
`;
  const text = `interface MediaTrack { levels: number[] }\n${fn('Camera', 'camera')}${fn('Microphone', 'microphone')}`;
  expect(merged({ 'a.ts': text }, ['m.describeCameraLevel({ levels: [1, 3] })'])).toContain(
    'function describeLevel(mediaTrack: MediaTrack | undefined)',
  );
});

test.each([
  ['any', true],
  ['(text: string) => void', false],
])('a new module whose parameter is typed %s', (type, waits) => {
  const file = (name, start) => `declare function useNotify(): ${type};
export function ${name}(rows: number[]): void {
  const notify = useNotify();
  ${start}
  for (const row of rows) {
    if (row < 0) {
      notify('negative ' + row);
    } else if (row > 100) {
      notify('large ' + row);
    } else {
      notify('usual ' + row);
    }
  }
  notify('checked ' + rows.length);
}
`;
  const files = {
    'a.ts': file('audit', 'if (!notify) return;'),
    'b.ts': file('review', 'while (rows.length > 9) notify(`${rows.pop()}`);'),
  };
  const { concerns = [] } = propose(files);
  expect(concerns.some(({ message }) => message.includes('`any`'))).toBe(waits);
});

test('an input is called by the word that all copies have for it, however plain', () => {
  const text =
    finder('Tax', 'tax', 'None').replaceAll('entries', 'taxBlock') +
    finder('Fee', 'fee', 'None').replaceAll('entries', 'feeBlock');
  expect(merged(text, ['m.findTaxEntry([])', 'm.findFeeEntry([])'])).toContain('= block.filter(');
});
