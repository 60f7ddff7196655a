import picomatch from 'picomatch';
import { OWN_RULE } from '../../project/tools/lint.js';
import type { Job } from '../job.js';
import { isAbout, readOutsideErrors, type OutsideError } from './sarif.js';

/** Bars each file with a critical problem of another kind: moving such code about would only hide it. */
export async function deferCriticalFiles(job: Job, paths: readonly string[]): Promise<void> {
  const { root, repository, settings, options, signal, progress } = job.run;
  const { blocking_rules: blocking } = settings.prerequisites;
  const isBlocking = blocking.length > 0 ? picomatch([...blocking], { bash: true }) : undefined;
  const outside = options.findingsFile ? readOutsideErrors(root, options.findingsFile) : [];
  const linted = async (path: string): Promise<Omit<OutsideError, 'path'> | undefined> => {
    if (!isBlocking || !job.linter) return undefined;
    const rules = [...(await job.linter.rulesFor(path)).keys()].filter((rule) => isBlocking(rule));
    // A comment in the file can switch on a rule that the config does not.
    const hasOwnRules = /\/\*\s*eslint\s/.test(job.planner.start.read(path) ?? '');
    if (rules.length === 0 && !hasOwnRules) return undefined;
    const errors = await job.linter.errors(
      [path],
      job.planner.start,
      hasOwnRules ? undefined : new Set(rules),
    );
    return errors.find(({ rule }) => isBlocking(rule));
  };
  progress.status('Looking for critical problems');
  for (const path of paths) {
    signal.throwIfAborted();
    const reported = outside.find(
      (error) => !OWN_RULE.test(error.rule) && isAbout(error, root, repository?.prefix ?? '', path),
    );
    const error = reported ?? (await linted(path));
    if (!error) continue;
    const place = error.line ? `${path}:${error.line}` : path;
    job.files.bar(path, {
      code: 'deferred',
      reason: `Deferred, fix this first: ${error.rule} at ${place}. ${error.message}`.trim(),
      remedy: `Fix ${error.rule} at ${place} first.`,
    });
  }
}
