import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { readJsonFile, readTextFile } from '../../../src/project/config/decode.js';
import { settingsJsonSchema } from '../../../src/project/config/schema.js';
import { DEFAULT_SETTINGS } from '../../../src/project/config/settings.js';
import { parseSettings } from '../../../src/project/config/validate.js';
import { REPOSITORY } from '../../support/project.js';

const published = readJsonFile(join(REPOSITORY, 'refactorrc.schema.json'));
const example = readJsonFile(join(REPOSITORY, '.refactorrc.example.json'));

function leaves(value, path = []) {
  const isSection = value?.constructor === Object;
  return isSection
    ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]))
    : [[path, value]];
}

test('the JSON Schema is the zod schema (`npm run schema` writes it)', () => {
  expect(published).toEqual(settingsJsonSchema());
});

test('the example holds every key at its default', () => {
  expect(example).toEqual({
    $schema: expect.stringMatching(/refactorrc\.schema\.json$/),
    ...DEFAULT_SETTINGS,
  });
  expect(parseSettings(example, 'example')).toEqual(DEFAULT_SETTINGS);
});

test('an editor accepts the example and an empty file, and refuses a typo', () => {
  const isValid = new Ajv().compile(published);
  const files = [example, {}, { llm: { enabled: true } }, { llm: { enable: true } }, { ignore: 'dist' }];
  expect(files.map((file) => isValid(file))).toEqual([true, true, true, false, false]);
});

test('the manual lists every key with its default', () => {
  const rows = readTextFile(join(REPOSITORY, 'docs/settings.md')).replace(/ +/g, ' ');
  for (const [path, value] of leaves(DEFAULT_SETTINGS)) {
    const key = path.length > 1 ? path.slice(1).join('.') : path[0];
    expect(rows).toContain(`| \`${key}\` | \`${JSON.stringify(value).replaceAll(',', ', ')}\` |`);
  }
});
