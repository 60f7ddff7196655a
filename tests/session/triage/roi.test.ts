import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readChurn } from '../../../src/session/triage/churn.js';
import { totalRoi } from '../../../src/session/triage/roi.js';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { CLEAN, longFunction } from '../../support/samples.js';

function touch(project, path, times) {
  for (let count = 0; count < times; count++) {
    project.write(path, `${project.read(path)}// ${count}\n`);
    project.git('commit', '-qam', 'touch');
  }
}

test('a 75-line function pays 180x with 40 commits, and 4.5x with one; the better comes first', async () => {
  const project = createProject({ 'calm.js': longFunction('calm', 75), 'hot.js': longFunction('hot', 75) });
  touch(project, 'hot.js', 39);
  const { detected_smells: smells } = await cliJson(project.root, 'check');
  expect(smells.map(({ subject, roi }) => [subject, roi])).toEqual([
    ['hot', { multiplier: 180, hours_saved_per_year: 30, minutes_invested: 10, commits_last_year: 40 }],
    ['calm', { multiplier: 4.5, hours_saved_per_year: 0.75, minutes_invested: 10, commits_last_year: 1 }],
  ]);
  const { stdout } = await cli(project.root, 'check', '--min-roi', '50');
  expect(stdout).toContain('ROI ~180x: 40 commits × 30 min × 75/50 = 30 h a year, for 10 min');
  expect(stdout).not.toContain('calm.js');
  expect(stdout).toContain('1 more smell fell outside --max or --min-roi.');
});

test('75 hours for 35 minutes is 129x', () => {
  const parts = [
    [60, 10],
    [10, 15],
    [5, 10],
  ].map(([hours, minutes]) => ({ hours_saved_per_year: hours, minutes_invested: minutes }));
  expect(Math.round(totalRoi(parts).multiplier)).toBe(129);
});

test('churn follows a rename, leaves out what is over a year old, and takes awkward names', () => {
  vi.stubEnv('GIT_COMMITTER_DATE', '2001-01-01T00:00:00Z');
  const project = createProject({
    'app/old.js': longFunction('mix', 20),
    'app/é "x"\n.js': CLEAN,
    'top.js': CLEAN,
  });
  vi.unstubAllEnvs();
  touch(project, 'app/old.js', 2);
  touch(project, 'app/é "x"\n.js', 1);
  touch(project, 'top.js', 1);
  project.git('mv', 'app/old.js', 'app/new.js');
  touch(project, 'app/new.js', 1);
  project.git('config', 'log.follow', 'true');
  expect(Object.fromEntries(readChurn(join(project.root, 'app')).commits)).toEqual({
    'new.js': 3,
    'é "x"\n.js': 1,
  });
});

test('a shallow clone gets a warning, and a full one none', async () => {
  const project = createProject({ 'a.js': longFunction('mix', 60) });
  touch(project, 'a.js', 1);
  const clone = createProject({}, { git: false }).root;
  execFileSync('git', ['clone', '-q', '--depth=1', `file://${project.root}`, clone]);
  expect((await cliJson(clone, 'check')).warnings).toEqual([
    expect.stringContaining('git fetch --unshallow'),
  ]);
  expect((await cliJson(project.root, 'check')).warnings).toEqual([]);
});

test('outside git every file counts as one commit', async () => {
  const request = await cliJson(
    createProject({ 'a.js': longFunction('mix', 60) }, { git: false }).root,
    'check',
  );
  expect(request.detected_smells[0].roi.commits_last_year).toBe(1);
  expect(request.context.version_control).toBeNull();
});

test('the cached count is that of a cold one, also after a commit and when the cache is damaged', () => {
  const project = createProject({ 'a.js': CLEAN });
  const counts = () => [true, true, false].map((cache) => readChurn(project.root, cache).commits.get('a.js'));
  expect(counts()).toEqual([1, 1, 1]);
  touch(project, 'a.js', 1);
  expect(counts()).toEqual([2, 2, 2]);
  project.write(
    '.git/refactor-trigger/churn.json',
    project.read('.git/refactor-trigger/churn.json').slice(0, -3),
  );
  expect(counts()).toEqual([2, 2, 2]);
});
