import { expect, test } from 'vitest';
import { extractChecks } from '../../../codemods/refactorings/extract-checks/index.js';
import { extractFactory } from '../../../codemods/refactorings/extract-factory/index.js';
import { extractLoop } from '../../../codemods/refactorings/extract-loop/index.js';
import { hoistFunction } from '../../../codemods/refactorings/hoist-function/index.js';
import { lookupTable } from '../../../codemods/refactorings/lookup-table/index.js';
import { loopOverData } from '../../../codemods/refactorings/loop-over-data/index.js';
import { returnFragment } from '../../../codemods/refactorings/return-fragment/index.js';
import { splitDispatcher } from '../../../codemods/refactorings/split-dispatcher/index.js';
import { candidatesIn, take } from '../../support/candidates.js';
import { generateShape } from './shapes.js';
import { traceOf } from './trace.js';

const PROGRAMS = Number(process.env.PROGRAMS ?? 30);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const MOST_TRIED = 4;
const path = 'orders.cjs';

// Candidates are taken whether or not the search would choose them: each must be safe.
test.each([
  ['factory', hoistFunction],
  ['cluster', extractFactory],
  ['dispatcher', splitDispatcher],
  ['table', lookupTable],
  ['accumulator', returnFragment],
  ['checks', extractChecks],
  ['rows', loopOverData],
  ['scanner', extractLoop],
] as const)(
  'the candidates for a generated %s keep what it does',
  { timeout: 60_000 + 1000 * PROGRAMS },
  async (shape, refactoring) => {
    let refactored = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      const before = generateShape(shape, seed);
      const { candidates } = candidatesIn(refactoring, before, { path });
      const expected = candidates.length > 0 ? await traceOf(before) : [];
      for (const candidate of candidates.slice(0, MOST_TRIED)) {
        const after = take(before, candidate, path);
        const isSame = (await traceOf(after)).join('\n') === expected.join('\n');
        if (!isSame) expect.fail(`seed ${seed}:\n\n${before}\n// became\n\n${after}`);
      }
      refactored += Number(candidates.length > 0);
    }
    expect(refactored / PROGRAMS).toBeGreaterThanOrEqual(0.3);
  },
);
