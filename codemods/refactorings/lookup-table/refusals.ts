import type { Refusal } from '../../engine/contract.js';

const REASONS = {
  'loose-comparison': [
    'its arms are not chosen by `===` on one variable alone',
    'Keep the value in a variable, and compare it with `===`.',
  ],
  'falls-through': ['an arm runs on into the next', 'End each arm with `break` or `return`.'],
  'computed-entry': [
    'a key or a value would be worked out when the module loads, and not when it is needed',
    'Make the table of functions, and call the one that is found.',
  ],
  'repeated-key': ['two arms have the same key', 'Remove the later one, which never runs.'],
  'missing-value': [
    'an arm gives `null` or `undefined`, which could not be told from a key that is not there',
    'Test for that key before the look-up.',
  ],
  'no-default': ['no arm says what any other key gives', 'Add a `default` that gives a value or throws.'],
  'commented-arms': [
    'a comment among the arms would have no place',
    'Move the comment above the whole statement.',
  ],
  'runs-while-loading': [
    'an import cycle or a hoisted mock can call the function before the table exists',
    'Put the table in a module that imports nothing.',
  ],
  'own-map': [
    'the file has a `Map` of its own, which hides the built-in one',
    'Import or declare that one under another name.',
  ],
  'old-syntax': ['the file is ES5, which has no `Map`', 'Use an object without a prototype as the table.'],
} as const;

export type TableReason = keyof typeof REASONS;

export function refuse(reason: TableReason): Refusal<TableReason> {
  const [cause, step] = REASONS[reason];
  return { kind: 'refusal', reason, message: `The arms cannot become a table: ${cause}.`, steps: [step] };
}
