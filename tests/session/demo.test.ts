import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/project.js';

it('the demo fixes one smell of each kind under its tests, and shows the diff', async () => {
  const env = { ...process.env, NO_COLOR: '1' };
  const { stdout } = await promisify(execFile)(process.execPath, [join(REPOSITORY, 'scripts/demo.mjs')], {
    env,
  });
  expect(stdout).toContain('Fixed 3 of 3 smells with 3 refactorings.');
  expect(stdout.match(/\btested: the tests ran/g)).toHaveLength(3);
  expect(stdout.match(/^\+\+\+ .*/gm)).toEqual(
    ['checkout', 'reports', 'shipping'].map((name) => `+++ b/src/${name}.js`),
  );
});
