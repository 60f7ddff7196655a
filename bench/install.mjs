// Inputs and peers come from npm at fixed versions, and are kept outside the repository.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'refactor-trigger-bench');

export function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}

export function writeJson(path, value) {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** A folder that `build` fills once for each recipe. One that was left half built is built again. */
export function cached(name, recipe, build) {
  const key = createHash('sha1').update(JSON.stringify(recipe)).digest('hex').slice(0, 8);
  const folder = join(CACHE, `${name}-${key}`);
  if (!existsSync(`${folder}.ready`)) {
    console.error(`Preparing ${name}…`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    build(folder);
    writeFileSync(`${folder}.ready`, '');
  }
  return folder;
}

export function unpack(spec, folder) {
  run(folder, 'npm', 'pack', '--silent', spec);
  const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'));
  run(folder, 'tar', '-xzf', tarball, '--strip-components=1');
  rmSync(join(folder, tarball));
}

export function install(folder, specs) {
  run(
    folder,
    'npm',
    'install',
    '--ignore-scripts',
    '--legacy-peer-deps',
    '--no-audit',
    '--no-fund',
    ...specs,
  );
}

export function commitAll(folder) {
  writeFileSync(join(folder, '.gitignore'), 'node_modules\n');
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '--all');
  const author = [
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@example.invalid',
    '-c',
    'commit.gpgSign=false',
  ];
  run(folder, 'git', ...author, 'commit', '--quiet', '--no-verify', '--message', 'start');
}

/** Takes a prepared repository back to its one commit, and empties our cache there. */
export function restore(folder) {
  run(folder, 'git', 'reset', '--quiet', '--hard');
  run(folder, 'git', 'clean', '-qfdx', '--exclude=node_modules');
  rmSync(join(folder, '.git/refactor-trigger'), { recursive: true, force: true });
}
