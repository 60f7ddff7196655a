import { parseSettings } from '../../../src/project/config/validate.js';
import { scanProject } from '../../../src/project/scan/index.js';

export function scan(project, { settings = {}, ...options } = {}) {
  return scanProject({
    root: project.root,
    settings: parseSettings(settings, 'test'),
    cache: false,
    ...options,
  });
}

export const reasonsOf = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));

export const filesNamed = (...paths) => Object.fromEntries(paths.map((path) => [path, 'go();\n']));
