import { expect, test } from 'vitest';
import { isRefusal } from '../../../../codemods/engine/contract.js';
import { casesIn, outputOf, typesFor } from '../../../support/cases.js';
import { applyFix, limits } from '../../../support/codemod.js';
import { firstOutcome, nestsIn } from './support.js';

test.each(casesIn('conditionals'))('$name', ({ files, driver, expect: expected }) => {
  const path = Object.keys(files).find((file) => file.includes('subject'));
  const types = typesFor(files);

  const outcome = firstOutcome(files[path], { path, types, lines: 15 });

  if (isRefusal(outcome)) return expect(expected, outcome.message).toBe('safe');
  const after = applyFix(files, outcome);
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  expect(types?.newErrors(outcome.changes) ?? []).toEqual([]);
  const left = nestsIn(path, after[path], limits({ complex_conditional: { nesting_depth: 2 } }));
  if (expected === 'fixed') expect(left).toEqual([]);
});
