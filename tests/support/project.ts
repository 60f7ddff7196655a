import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPOSITORY, 'dist/src/cli/main.js');

/** Starts the built CLI. `done` gives its exit code and output. */
export function startCli(cwd, args, { env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise((resolve) =>
    child.on('close', (code, signal) => resolve({ code, signal, ...output })),
  );
  return { child, done };
}

/** A scratch folder with these files, by default committed to a new git repository. Removed after the test. */
export function createProject(files, { git = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'refactor-trigger-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const project = {
    root,
    read: (path) => readFileSync(join(root, path), 'utf8'),
    write(path, content) {
      const isData = typeof content !== 'string' && !Buffer.isBuffer(content);
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), isData ? JSON.stringify(content, null, 2) : content);
    },
    git: (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }),
    commit(message = 'change') {
      project.git('add', '--all');
      project.git('commit', '--quiet', '--allow-empty', '--message', message);
    },
    start: (args, options) => startCli(root, args, options),
    run: (args, options) => startCli(root, args, options).done,
  };
  for (const [path, content] of Object.entries(files)) project.write(path, content);
  if (git) {
    project.git('init', '--quiet', '--initial-branch=main');
    project.commit('start');
  }
  return project;
}
