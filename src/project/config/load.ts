import { basename, relative, resolve } from 'node:path';
import { locateProject } from './locate.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';
import { lintConfigsOf } from './lint-configs.js';

export interface Project {
  /** Absolute. Every path in settings, findings and reports is relative to it. */
  readonly root: string;
  readonly settings: Settings;
  /** Absolute; undefined when the defaults apply. */
  readonly settingsFile: string | undefined;
  readonly warnings: readonly string[];
}

/** The project around `cwd`, before its settings file is read. */
export function findProject(cwd: string, configFile?: string): Project {
  const { root, files } = locateProject(resolve(cwd));
  const [first, ...shadowed] = configFile === undefined ? files : [resolve(cwd, configFile)];
  const warnings = shadowed.map(
    (file) => `${relative(cwd, file)} is not read, because ${basename(first ?? '')} comes first.`,
  );
  return { root, settings: DEFAULT_SETTINGS, settingsFile: first, warnings };
}

/** Loads cosmiconfig and zod only if there is a file to read. */
export async function loadSettings(cwd: string, configFile?: string): Promise<Project> {
  const project = findProject(cwd, configFile);
  const { root, settingsFile: file } = project;
  const configs = lintConfigsOf(root);
  const defaults =
    configs.length > 0 ? (await import('./lint-limits.js')).defaultsUnder(root, configs) : project.settings;
  if (file === undefined) return { ...project, settings: defaults };
  const { readSettings } = await import('./read.js');
  return { ...project, settings: readSettings(file, relative(cwd, file), defaults) };
}
