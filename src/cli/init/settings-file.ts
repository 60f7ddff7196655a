import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isRecord, readJsonFile } from '../../project/config/decode.js';
import { renderJson } from '../../report/json.js';
import { findSuite } from '../../checks/suite.js';
import type { Invocation } from '../invocation.js';
import { writeProjectFile } from '../project-file.js';
import { Monorepo } from '../../project/monorepo.js';
import { foldersUpFrom } from '../../project/config/locate.js';

const SCHEMA = 'node_modules/refactor-trigger/refactorrc.schema.json';
const RUNNERS = { vitest: 'npx vitest run', jest: 'npx jest', mocha: 'npx mocha', ava: 'npx ava' };

interface Detected {
  readonly command: string | null;
  readonly remark: string;
}

async function detectTestCommand(root: string): Promise<Detected> {
  const path = join(root, 'package.json');
  const content = existsSync(path) ? readJsonFile(path, 'package.json') : undefined;
  const manifest = isRecord(content) ? content : {};
  // A fixed command would keep the tests of a package's dependents from running.
  const workspace = Monorepo.around(root);
  if (workspace?.top === root || workspace?.memberAt(root)) {
    return { command: null, remark: 'Each workspace package is tested by its own test script.' };
  }
  const installed = isRecord(manifest.devDependencies) ? manifest.devDependencies : {};
  const runner = Object.entries(RUNNERS).find(([name]) => name in installed)?.[1];
  const command = (await findSuite(root, null))?.command ?? runner ?? null;
  const missing = 'No test command was found: add a test script, or set verification.test_command.';
  return { command, remark: command ? `The test command is \`${command}\`.` : missing };
}

/** A workspace may have it installed further up. */
function schemaFrom(root: string): string {
  const levels = foldersUpFrom(root).findIndex((folder) => existsSync(join(folder, SCHEMA)));
  return (levels > 0 ? '../'.repeat(levels) : './') + SCHEMA;
}

/** Gives what to tell the user. Settings that exist are never overwritten. */
export async function initSettings({ cwd, root, settings, settingsFile }: Invocation): Promise<string[]> {
  if (settingsFile) return [`Kept ${relative(cwd, settingsFile)}, which already holds the settings.`];
  const { command, remark } = await detectTestCommand(root);
  const path = join(root, '.refactorrc.json');
  const { ignore, thresholds, prerequisites } = settings;
  const content = {
    $schema: schemaFrom(root),
    ignore,
    verification: { test_command: command },
    prerequisites: { min_test_coverage: prerequisites.min_test_coverage },
    thresholds,
  };
  writeProjectFile(path, renderJson(content));
  return [`Wrote ${relative(cwd, path)}. ${remark}`];
}
