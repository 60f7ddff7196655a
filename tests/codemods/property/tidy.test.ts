import { expect, test } from 'vitest';
import { isRefusal } from '../../../codemods/engine/contract.js';
import { extract } from '../engine/extraction/support.js';
import { indent } from './place.js';
import { Random } from './random.js';
import { traceOf } from './trace.js';

const PROGRAMS = Number(process.env.PROGRAMS ?? 60);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const TESTS = ['order.price > limit', 'order.stock', 'service.hasMore()', "order.status === 'paid'"];

/** Statements that mostly end by assigning `result`, and then leave. */
function ending(random: Random, depth: number, jumps: string[]): string[] {
  const inner = (more: string[] = []) => indent(ending(random, depth + 1, [...jumps, ...more]));
  const test = () => random.pick(TESTS);
  const nests = depth < 3 ? 1 : 0;
  const main = random.weighted([
    [depth * 3, () => [`result = ${random.pick(['order.price', 'limit', 'true', 'service.saveOrder(2)'])};`]],
    [depth * 0.3, () => ['service.saveOrder(1);']],
    [depth * 0.3, () => ["throw new Error('no');"]],
    [nests * 2, () => [`if (${test()}) {`, ...inner(), '}']],
    [nests * 2, () => [`if (${test()}) {`, ...inner(), '} else {', ...inner(), '}']],
    [nests, () => ['for (const item of items()) {', ...inner(['break;']), '}']],
    [nests, () => [`scan${depth}: while (service.hasMore()) {`, ...inner([`break scan${depth};`]), '}']],
    [
      nests,
      () => ['switch (order.status) {', "case 'paid':", ...inner(['break;']), 'default:', ...inner(), '}'],
    ],
    [nests, () => ['try {', ...inner(), '} catch (error) {', ...inner(), '}']],
    [nests / 2, () => ['try {', ...inner(), '} finally {', ...inner(), '}']],
  ]);
  const leaves = jumps.length > 0 && main[0].startsWith('result') && random.chance(0.9);
  return leaves ? [...main, random.pick(jumps)] : main;
}

function generate(seed: number): string {
  const random = new Random(seed);
  const [parameter, declaration] = random.pick([
    ['', 'let result;'],
    ['', 'let result = false;'],
    [', result', 'service.saveOrder(result);'],
  ]);
  const region = indent([declaration, ...ending(random, 0, [])])
    .join('\n')
    .trim();
  return `const service = require('./service');

function* items() {
  try {
    yield 1;
  } finally {
    if (service.hasMore()) throw new Error('not closed');
  }
}

function priceOrder(order, limit${parameter}) {
  «${region}»
  service.saveOrder(result);
}

module.exports = [priceOrder];
`;
}

test(
  'a helper that returns early does what its code did',
  { timeout: 60_000 + 1000 * PROGRAMS },
  async () => {
    let tidied = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      const marked = generate(seed);
      const [before, after] = [
        marked.replace(/[«»]/g, ''),
        extract(marked, { path: 'orders.cjs', typed: false }),
      ];
      if (typeof after !== 'string' && isRefusal(after)) continue;
      const isSame = (await traceOf(after)).join('\n') === (await traceOf(before)).join('\n');
      if (!isSame) expect.fail(`seed ${seed}:\n\n${before}\n// became\n\n${after}`);
      tidied += Number(/result = (?!work|false)/.test(before) && !/result = (?!work|false)/.test(after));
    }
    expect(tidied / PROGRAMS).toBeGreaterThanOrEqual(0.3);
  },
);
