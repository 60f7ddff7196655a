import { expect, it } from 'vitest';
import { casesIn, outputOf } from '../../../support/cases.js';
import { applyFix, expectRefusal } from '../../../support/codemod.js';
import { clonesIn, propose } from './support.js';

const REFUSED = { 'closure-over-reassigned-variable': 'shared-variable' };

it.each(casesIn('duplicates'))('$name', ({ name, files, driver, marker }) => {
  const outcome = propose(files);
  if (name in REFUSED) return expectRefusal(outcome, REFUSED[name]);

  const after = applyFix(files, outcome);
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  expect(Object.values(after).join('').split(marker)).toHaveLength(2);
  // Sharing that one's `post` too would hide a write, so six short lines stay alike.
  expect(clonesIn(after)).toHaveLength(Number(name === 'one-copy-has-extra-statement'));
});
