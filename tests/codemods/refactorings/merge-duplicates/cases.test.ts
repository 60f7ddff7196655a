import { expect, it } from 'vitest';
import { casesIn, outputOf } from '../../../support/cases.js';
import { applyFix } from '../../../support/codemod.js';
import { clonesIn, propose } from './support.js';

const PARTLY_MERGED = [
  // The callback must stay, to read its variable anew at each call.
  'closure-over-reassigned-variable',
  // Sharing that one's `post` too would hide a write, so six short lines stay alike.
  'one-copy-has-extra-statement',
];

it.each(casesIn('duplicates'))('$name', ({ name, files, driver, marker }) => {
  const after = applyFix(files, propose(files));
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  expect(Object.values(after).join('').split(marker)).toHaveLength(2);
  expect(clonesIn(after)).toHaveLength(Number(PARTLY_MERGED.includes(name)));
});
