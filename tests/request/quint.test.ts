import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runChecks } from '../../src/checks/checks.js';
import { REPOSITORY } from '../support/project.js';

const folder = join(REPOSITORY, 'fixtures/request/quint');
const fixture = (name) => readFileSync(join(folder, name), 'utf8');

test('the documented recipe is the one that is tested', () => {
  const page = readFileSync(join(REPOSITORY, 'docs/quint.md'), 'utf8');
  expect(JSON.parse(/```json\n(.*?)```/s.exec(page)[1])).toEqual(JSON.parse(fixture('.refactorrc.json')));
  expect(page).toContain(fixture('bank_test.qnt'));
});

test('a crash of the checker does not count as a violated witness', async () => {
  const witness = JSON.parse(fixture('.refactorrc.json')).verification.checks.at(-1);
  const misspelt = { ...witness, command: witness.command.replace('nobodyIsEverBroke', 'missing') };
  const [result] = await runChecks([misspelt], ['bank.qnt'], { cwd: folder, timeoutSeconds: 100 });
  expect(result).toMatchObject({ passed: false, output: expect.stringContaining("'missing' not found") });
});
