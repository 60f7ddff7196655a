import { vi } from 'vitest';
import { runCli } from '../../src/cli/run-cli.js';

/** Runs a command in this process, for tests that a child process would only make slower. */
export async function cli(cwd, ...args) {
  const output = { stdout: '', stderr: '' };
  const spies = ['stdout', 'stderr'].map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => Boolean((output[stream] += text))),
  );
  const previous = process.cwd();
  process.chdir(cwd);
  try {
    const code = await runCli(args);
    return { code, ...output };
  } finally {
    process.chdir(previous);
    for (const spy of spies) spy.mockRestore();
  }
}

export async function cliJson(cwd, ...args) {
  const { stdout, stderr } = await cli(cwd, ...args, '--format', 'json');
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}
