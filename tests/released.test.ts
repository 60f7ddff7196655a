import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readHistory } from '../src/project/history.js';
import { extracts, reports, request, rules } from './request/support.js';
import { cli, cliJson } from './support/in-process.js';
import { createProject, REPOSITORY } from './support/project.js';
import { nestedFunction } from './support/samples.js';

function released(name) {
  const project = createProject({});
  const path = (file) => join(project.root, file);
  cpSync(join(REPOSITORY, 'fixtures/released', name), project.root, { recursive: true });
  if (existsSync(path('artifacts'))) renameSync(path('artifacts'), path('.artifacts'));
  project.write('.artifacts/.gitignore', '*\n');
  project.commit();
  return project;
}

test('the settings and the baseline open, and the baseline still covers every smell', async () => {
  const { code, stdout, stderr } = await cli(released('scanned').root, 'check');
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('compared with .refactor-baseline'),
    '',
  ]);
});

test('a smell of each type keeps its id', async () => {
  const project = released('scanned');
  rmSync(join(project.root, '.refactor-baseline.json'));
  const idsOf = (payload) => payload.detected_smells.map(({ id, location }) => `${id} ${location}`).sort();
  const now = await cliJson(project.root, 'check', '--min-severity', 'suggestion');
  expect(idsOf(now)).toEqual(idsOf(JSON.parse(project.read('request.json'))));
  expect(new Set(now.detected_smells.map(({ type }) => type)).size).toBe(4);
});

test('the journal of a killed run, and that of the run before, are undone in turn', async () => {
  const project = released('killed');
  expect((await cli(project.root, 'check')).stderr).toContain('interrupted');
  expect((await cliJson(project.root, 'undo')).files_restored).toEqual(['src/b.js']);
  expect((await cliJson(project.root, 'undo')).files_restored).toEqual(['src/a.js']);
  expect([project.read('src/a.js'), project.read('src/b.js')]).toEqual(
    ['a', 'b'].map((name) => nestedFunction(name)),
  );
});

test('a killed run is resumed with its paths, and added to the history', async () => {
  const { root } = released('killed');
  const [earlier] = readHistory(root);
  expect((await cliJson(root, 'resume')).refactorings_applied).toMatchObject([
    { files_modified: ['src/b.js'] },
  ]);
  expect(earlier).toMatchObject({ smells_before: 1, fixed: 1 });
  expect(readHistory(root)).toEqual([earlier, expect.objectContaining({ fixed: 1 })]);
});

test('a request goes on from its saved plan', async () => {
  const { result, model } = await request(released('request'), [extracts(), reports()], { resume: true });
  expect([result.status, result.final_status, model.requests.length]).toEqual(['completed', 'success', 2]);
});

test('a request goes on from its saved draft and verification', async () => {
  const script = [rules('implementation'), extracts(), reports()];
  const { result } = await request(released('request-ruling'), script, { resume: true });
  expect(result).toMatchObject({
    final_status: 'success',
    feedback_loops: [{ kind: 'bug', resolved: true }],
  });
});
