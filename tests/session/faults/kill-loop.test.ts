import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../../support/project.js';

it('loses nothing in runs that are killed at random moments', { timeout: 300_000 }, async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    join(REPOSITORY, 'scripts/kill-loop.mjs'),
    '5',
  ]);
  expect(stdout).toMatch(/^5 runs killed.*nothing lost/);
});
