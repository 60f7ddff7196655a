import { expect, test } from 'vitest';
import { SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { checkProgram } from './check.js';
import { generateProgram } from './programs.js';
import { shrink } from './shrink.js';
import { traceOf } from './trace.js';

// For a long run: PROGRAMS=5000 FIRST_SEED=1000 npx vitest run tests/codemods/property
const PROGRAMS = Number(process.env.PROGRAMS ?? 50);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);

/** Of all programs. A codemod that refused everything would otherwise pass. */
const LEAST_SHARE_REFACTORED = {
  long_method: 0.7,
  duplicate_code: 0.45,
  complex_conditional: 0.4,
  magic_string: 0.8,
};

test.each(SMELL_TYPES)(
  'fixing %s keeps what generated programs do',
  { timeout: 120_000 + 1000 * PROGRAMS },
  async (smell) => {
    let refactored = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      const verdict = await checkProgram(smell, generateProgram(smell, seed));
      if (verdict.failure) {
        const { problem, before, after } = await shrink(smell, verdict.failure);
        expect.fail(`seed ${seed}: ${problem}\n\n${before}\n// became\n\n${after}`);
      }
      refactored += Number(verdict.refactored);
    }
    expect(refactored / PROGRAMS).toBeGreaterThanOrEqual(LEAST_SHARE_REFACTORED[smell]);
  },
);

test.each([
  [
    'a flipped comparison',
    'if (!(order.price < limit)) service.saveOrder(1);',
    'if (order.price >= limit) service.saveOrder(1);',
  ],
  [
    'a property read once less',
    'service.saveOrder(order.price, order.price);',
    'const price = order.price; service.saveOrder(price, price);',
  ],
  [
    'a closure over a copy',
    'service.defer(() => limit); limit = 99;',
    'const copy = limit; service.defer(() => copy); limit = 99;',
  ],
  [
    'a turn that is split between a check and its act',
    'await service.request(); const free = order.stock; service.reserveStock(free);',
    'const free = await (async () => { await service.request(); return order.stock; })(); service.reserveStock(free);',
  ],
  ['a new suspension', 'service.saveOrder(1);', 'await null; service.saveOrder(1);'],
])('traces tell %s apart', async (_, first, second) => {
  const trace = (body: string) =>
    traceOf(`const service = require(''); module.exports = [async (order, limit) => { ${body} }];`);
  expect(await trace(first)).toEqual(await trace(first));
  expect(await trace(second)).not.toEqual(await trace(first));
});
