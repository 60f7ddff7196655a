import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { applyFix } from '../../support/codemod.js';
import { REPOSITORY } from '../../support/project.js';
import { clonesIn, outputOf, propose } from './support.js';

const CASES = join(REPOSITORY, 'fixtures/duplicates');

it.each(readdirSync(CASES))('%s', (name) => {
  const read = (path) => readFileSync(join(CASES, name, path), 'utf8');
  const paths = readdirSync(join(CASES, name, 'src'), { recursive: true }).map((path) => `src/${path}`);
  const sources = paths.filter((path) => statSync(join(CASES, name, path)).isFile());
  const files = Object.fromEntries(sources.map((path) => [path, read(path)]));
  const { expect: expected, marker } = JSON.parse(read('case.json'));
  const outcome = propose(files);
  if (expected === 'safe' && outcome.kind === 'refusal')
    return expect(outcome.reason).toBe('shared-variable');

  const after = applyFix(files, outcome);
  const driver = read('drive.mjs').replaceAll(/\.ts'/g, ".js'");
  expect(outputOf(after, driver)).toBe(outputOf(files, driver));
  expect(Object.values(after).join('').split(marker)).toHaveLength(2);
  expect(clonesIn(after)).toEqual([]);
});
