import { expect, test } from 'vitest';
import { isRefusal } from '../../../codemods/engine/contract.js';
import { describeRegion, extractFunction } from '../../../codemods/engine/extraction/index.js';
import { statementsOf } from '../../../codemods/syntax/flow/jumps.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { nodesOf } from '../../../codemods/syntax/walk.js';
import { contextFor, parsed } from '../../support/codemod.js';
import { rareStatement } from './constructs.js';
import { generateProgram } from './programs.js';
import { traceOf } from './trace.js';

const PROGRAMS = Number(process.env.PROGRAMS ?? 10);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 135);
const LONGEST_RUN = 3;
const PATH = 'orders.cjs';

/** The program after each extraction of a few statements that is allowed, however little it would help. */
function* extractions(text) {
  const source = parsed(PATH, text);
  scopesOf(source);
  const lists = nodesOf(source).flatMap((node) => (node.parent ? [statementsOf(node) ?? []] : []));
  for (const list of lists) {
    for (let start = 0; start < list.length; start++) {
      for (let end = start + 1; end <= Math.min(list.length, start + LONGEST_RUN); end++) {
        const region = describeRegion(source, list.slice(start, end));
        const context = contextFor({ [PATH]: text });
        const outcome = isRefusal(region) ? region : extractFunction(region, context, { name: 'movedPart' });
        if (!isRefusal(outcome)) yield outcome.text;
      }
    }
  }
}

test(
  'every run of statements that may move keeps what generated programs do',
  { timeout: 60_000 + 2000 * PROGRAMS },
  async () => {
    let moved = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      const before = generateProgram('magic_string', seed, rareStatement);
      const expected = (await traceOf(before)).join('\n');
      for (const after of extractions(before)) {
        if ((await traceOf(after)).join('\n') !== expected)
          expect.fail(`seed ${seed}:\n\n${before}\n// became\n\n${after}`);
        moved++;
      }
    }
    expect(moved / PROGRAMS).toBeGreaterThan(10);
  },
);
