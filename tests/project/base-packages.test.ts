import { expect, test } from 'vitest';
import { OriginalFiles } from '../../src/project/snapshot/original-files.js';
import { createProject } from '../support/project.js';

const mentionsIn = (text) => {
  const { root } = createProject({
    '.gitignore': 'node_modules\n',
    'node_modules/@acme/cli/lib/command.js': 'exports.Command = class { _findCommand() {} };\n',
    'src/a.js': text,
  });
  return new OriginalFiles(root).mentions('_findCommand');
};

test.each([
  "import { other, Command } from '@acme/cli';\nexport class Cli extends Command {}\n",
  "const cli = require('@acme/cli/lib/command.js')\nmodule.exports = class extends cli.Command {}\n",
])('the methods of a package count as taken where a class extends one of it: %s', (text) => {
  expect(mentionsIn(text)).toBe(true);
});

test('those of a package that is only used do not', () => {
  expect(mentionsIn("import { Command } from '@acme/cli';\nexport class Cli extends Error {}\n")).toBe(false);
});
