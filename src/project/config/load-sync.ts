import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { findProject, type Project } from './load.js';
import { readSettings } from './read.js';
import type { Settings } from './settings.js';

const known = new Map<string, { readonly stamp: string; readonly settings: Settings }>();

/** For ESLint rules, which cannot await. A file is read again only once it has changed, as in an editor. */
export function loadSettingsSync(cwd: string): Project {
  const project = findProject(cwd);
  const file = project.settingsFile;
  if (file === undefined) return project;
  const { mtimeMs, size } = statSync(file);
  const stamp = `${mtimeMs}:${size}`;
  let entry = known.get(file);
  if (entry?.stamp !== stamp) {
    entry = { stamp, settings: readSettings(file, relative(process.cwd(), file)) };
    known.set(file, entry);
  }
  return { ...project, settings: entry.settings };
}
