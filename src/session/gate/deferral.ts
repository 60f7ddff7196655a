import { relative } from 'node:path';
import picomatch from 'picomatch';
import { readJsonFile } from '../../project/config/decode.js';
import { locateReported } from '../../project/reports/locate.js';
import { readSarif, type SarifResult } from '../../project/reports/sarif.js';
import { OWN_RULE } from '../../project/tools/lint.js';
import type { Job } from '../job.js';
import { peerOf } from '../../../codemods/smells/peers.js';

type Problem = Pick<SarifResult, 'rule' | 'message' | 'line'>;

/** The first error in each file, by the report of `--findings`. Our own smells are no reason to leave them unfixed. */
function reportedErrors({ root, repository, options }: Job['run']): Map<string | undefined, Problem> {
  if (!options.findingsFile) return new Map();
  const name = relative(root, options.findingsFile);
  const errors = readSarif(readJsonFile(options.findingsFile, name), name).filter(
    ({ level, tool, rule }) =>
      level === 'error' &&
      tool !== 'refactor-trigger' &&
      !OWN_RULE.test(rule) &&
      !(options.backlog && peerOf(rule)),
  );
  return new Map(
    errors.reverse().map((error) => [locateReported(error.path, root, repository?.prefix ?? ''), error]),
  );
}

/** Bars each file with a critical problem of another kind: moving such code about would only hide it. */
export async function deferCriticalFiles(job: Job, paths: readonly string[]): Promise<void> {
  const { settings, signal, progress } = job.run;
  const { blocking_rules: blocking } = settings.prerequisites;
  const isBlocking = blocking.length > 0 ? picomatch([...blocking], { bash: true }) : undefined;
  const reported = reportedErrors(job.run);
  const linted = async (path: string): Promise<Problem | undefined> => {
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
    const error = reported.get(path) ?? (await linted(path));
    if (!error) continue;
    const place = error.line ? `${path}:${error.line}` : path;
    job.files.bar(path, {
      code: 'deferred',
      reason: `Deferred, fix this first: ${error.rule} at ${place}. ${error.message}`.trim(),
      remedy: `Fix ${error.rule} at ${place} first.`,
    });
  }
}
