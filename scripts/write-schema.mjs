// Writes the JSON Schema and the example settings file from the built zod schema and its defaults.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { settingsJsonSchema } from '../dist/src/project/config/schema.js';
import { DEFAULT_SETTINGS } from '../dist/src/project/config/settings.js';

const files = {
  'refactorrc.schema.json': settingsJsonSchema(),
  '.refactorrc.example.json': {
    $schema: './node_modules/refactor-trigger/refactorrc.schema.json',
    ...DEFAULT_SETTINGS,
  },
};
for (const [filepath, content] of Object.entries(files)) {
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(content, null, 2), options));
}
