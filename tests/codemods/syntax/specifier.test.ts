import { expect, test } from 'vitest';
import { Files } from '../../../codemods/syntax/modules/files.js';
import { specifierFor } from '../../../codemods/syntax/modules/specifier.js';
import { parsed } from '../../support/codemod.js';

const BUNDLED = { noEmit: true, moduleResolution: 'Bundler' };

test.each([
  ['no sign of a bundler', "import 'zod';", {}, './shared.js'],
  ['an alias without an ending', "import '@/lib/auth';", {}, './shared'],
  ['an alias with one', "import '~/lib/auth.js';", BUNDLED, './shared.js'],
  ['a relative import, which counts first', "import '@/lib/auth';\nimport './a.js';", {}, './shared.js'],
  ['a compiler that leaves the files to a bundler', "import 'zod';", BUNDLED, './shared'],
])('the ending of a new import in an ES package, given %s', (_, imports, compilerOptions, specifier) => {
  const texts = { 'package.json': '{"type":"module"}', 'tsconfig.json': JSON.stringify({ compilerOptions }) };
  const files = new Files((path) => texts[path]);
  expect(specifierFor(parsed('src/page.ts', imports), 'src/shared.ts', [], files)).toBe(specifier);
});
