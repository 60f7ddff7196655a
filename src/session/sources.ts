import type { Ranked } from './triage/index.js';
import type { Job } from './job.js';
import { orderSources } from './plan/planner.js';
import { lowestRisk } from './run-context.js';

/** Lets the user's transforms and the model in. Without tests a model's own code could never be kept, so it writes none. */
export async function enlistSources(job: Job, smells: readonly Ranked[], hasTests: boolean): Promise<void> {
  const { settings, options, signal, progress, warn, maxRisk } = job.run;
  const configured = await options.loadSources?.(hasTests ? maxRisk : lowestRisk(maxRisk, 'medium'));
  const sources = [...(options.sources ?? []), ...(configured?.sources ?? [])];
  job.usage = configured?.usage;
  job.policy = { ...job.policy, sources: orderSources(sources) };
  const limit = settings.refactorable_smells.max_smells_per_invocation;
  const findings = smells.map(({ finding }) => finding);
  const note = (line: string): void => progress.note(line);
  for (const finding of sources.length > 0 ? findings.slice(0, limit) : [])
    await job.planner.prepare(finding);
  for (const source of sources)
    await source.begin?.({ findings, limit, context: job.planner.context, signal, note, warn });
}
