import { expect, test } from 'vitest';
import { casesIn, outputOf, typesFor } from '../../../support/cases.js';
import { applyFix, expectRefusal } from '../../../support/codemod.js';
import { longMethodsIn, setUp } from './support.js';

const REFUSED = {
  'labelled-jumps': 'mixed-exits',
  'new-target': 'uses-new-target',
  'serialised-function': 'serialised',
  'sloppy-arguments-alias': 'uses-arguments',
};

test.each(casesIn('long-methods'))('$name', ({ name, files, driver }) => {
  const path = Object.keys(files).find((file) => file.includes('subject'));
  const { propose, thresholds } = setUp(files, path, { lines: 15, complexity: 100 }, typesFor(files));

  const [outcome] = propose();

  if (name in REFUSED) return expectRefusal(outcome, REFUSED[name]);
  const after = applyFix(files, outcome);
  expect(longMethodsIn(path, after[path], thresholds)).toEqual([]);
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
});
