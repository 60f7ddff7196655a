import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { ParserOptions } from 'oxc-parser';
import { MAX_TREE_DEPTH } from './limit.js';

const PROBE = `
  import { readFileSync } from 'node:fs';
  const [parser, dialects] = process.argv.slice(1);
  const { parseSync, visitorKeys } = await import(parser);
  const text = readFileSync(0, 'utf8');
  let result;
  JSON.parse(dialects).some((options) => (result = parseSync('probe', text, options)).errors.length === 0);
  let level = [result.program];
  for (let depth = 0; depth <= ${MAX_TREE_DEPTH}; depth++) {
    level = level.flatMap((node) => visitorKeys[node.type].flatMap((key) => node[key] ?? [])).filter(Boolean);
  }
  process.exitCode = level.length > 0 ? 1 : 0;
`;

/** The native parser overflows its stack on extreme nesting, which kills the process. This lets it kill another. */
export function provesTooDeep(text: string, dialects: readonly ParserOptions[]): boolean {
  const parser = pathToFileURL(createRequire(import.meta.url).resolve('oxc-parser')).href;
  const args = ['--input-type=module', '--eval', PROBE, parser, JSON.stringify(dialects)];
  const { status } = spawnSync(process.execPath, args, {
    input: text,
    // A core dump must not land in the project.
    cwd: tmpdir(),
    stdio: ['pipe', 'ignore', 'ignore'],
    // In an editor, the executable is Electron.
    env: { ...process.env, NODE_OPTIONS: '', NODE_V8_COVERAGE: '', ELECTRON_RUN_AS_NODE: '1' },
    timeout: 60_000,
  });
  return status !== 0;
}
