import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/project.js';

it('the demo fixes one smell of each kind with no --eager, and verify catches a slip that the tests miss', async () => {
  const env = { ...process.env, NO_COLOR: '1' };
  const { stdout } = await promisify(execFile)(process.execPath, [join(REPOSITORY, 'scripts/demo.mjs')], {
    env,
  });
  expect(stdout).toContain('$ refactor-trigger --yes\n');
  expect(stdout.match(/(?<=Fix: ).*(?=, low risk)/g)).toEqual([
    'merge conditions',
    'extract method (calculateDiscount)',
    'extract method (handlePaymentEvent, handleShipmentEvent, handleRefundEvent)',
    'extract method (sumRevenue)',
  ]);
  expect(stdout.match(/\btested: the tests ran/g)).toHaveLength(4);
  expect(stdout).toMatch(/shippingCost\(2000, .*\n.*before: returns \d+\n.*after: +returns \d+/);

  const readme = readFileSync(join(REPOSITORY, 'README.md'), 'utf8');
  const examples = [...readme.matchAll(/^```(?:diff|text)\n(.*?)^```/gms)].map(([, text]) => text);
  expect(examples).toHaveLength(2);
  for (const example of examples) expect(stdout).toContain(example);
});
