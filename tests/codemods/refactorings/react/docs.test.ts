import { expect, test } from 'vitest';
import { proposeFixes } from '../../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../../codemods/smells/detect.js';
import { examplesOf } from '../../../support/candidates.js';
import { applyFix, contextFor, limits, parsed } from '../../../support/codemod.js';

const LIMITS = limits({ long_method: { lines: 20 } });

test.each([
  ['components.md', 'extract_component'],
  ['custom-hooks.md', 'extract_hook'],
  ['factories.md', 'extract_factory'],
  ['constants.md', 'hoist_constant'],
])('the example of %s is the first fix, and waits for a name at most', (page, pattern) => {
  const [{ path, before, after }] = examplesOf(page);
  const [finding] = detectSmells(parsed(path, before), LIMITS);
  const [fix] = proposeFixes(finding, contextFor({ [path]: before }, LIMITS));
  expect([fix.pattern, fix.concerns.filter(({ name }) => !name)]).toEqual([pattern, []]);
  expect(applyFix({ [path]: before }, fix)[path]).toBe(after);
});
