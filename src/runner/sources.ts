import type { Risk } from '../../codemods/contract.js';
import type { Ranked } from '../triage/index.js';
import type { FixSource } from './fix-source.js';
import type { Job } from './job.js';
import { orderSources } from './plan/planner.js';
import { lowestRisk } from './session.js';

async function configuredSources(job: Job, modelRisk: Risk): Promise<FixSource[]> {
  const { root, settings, options } = job.session;
  const sources = [...(options.sources ?? [])];
  if (settings.codemods.length > 0) {
    const { createTransformSource } = await import('../jscodeshift/source.js');
    sources.push(await createTransformSource(root, settings.codemods));
  }
  if (settings.llm.enabled) {
    const { createModelSources } = await import('../llm/assist/source.js');
    const model = createModelSources({ root, settings, maxRisk: modelRisk, cache: options.cache !== false });
    job.usage = () => ({ ...model.usage() });
    sources.push(...model.sources);
  }
  return sources;
}

/** Lets the user's transforms and the model in. Without tests a model's own code could never be kept, so it writes none. */
export async function enlistSources(job: Job, smells: readonly Ranked[], hasTests: boolean): Promise<void> {
  const { settings, signal, progress, warn, maxRisk } = job.session;
  const sources = await configuredSources(job, hasTests ? maxRisk : lowestRisk(maxRisk, 'medium'));
  job.policy = { sources: orderSources(sources), maxRisk };
  const limit = settings.refactorable_smells.max_smells_per_invocation;
  const findings = smells.map(({ finding }) => finding);
  const note = (line: string): void => progress.note(line);
  for (const source of sources)
    await source.begin?.({ findings, limit, context: job.planner.context, signal, note, warn });
}
