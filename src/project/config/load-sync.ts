import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { findProject, type Project } from './load.js';
import { readSettings } from './read.js';
import type { Settings } from './settings.js';
import { lintConfigsOf } from './lint-configs.js';
import { defaultsUnder } from './lint-limits.js';

const known = new Map<string, { readonly stamp: string; readonly settings: Settings }>();

function stampOf(file: string): string {
  const { mtimeMs, size } = statSync(file);
  return `${file}:${mtimeMs}:${size}`;
}

/** For ESLint rules, which cannot await. A file is read again only once it has changed, as in an editor. */
export function loadSettingsSync(cwd: string): Project {
  const project = findProject(cwd);
  const { root, settingsFile: file } = project;
  const configs = lintConfigsOf(root);
  const stamp = (file === undefined ? configs : [file, ...configs]).map(stampOf).join();
  let entry = known.get(root);
  if (entry?.stamp !== stamp) {
    const defaults = defaultsUnder(root, configs);
    entry = {
      stamp,
      settings: file === undefined ? defaults : readSettings(file, relative(process.cwd(), file), defaults),
    };
    known.set(root, entry);
  }
  return { ...project, settings: entry.settings };
}
