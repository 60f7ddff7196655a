import type { Risk } from '../../codemods/engine/risk.js';
import type { FixSource } from '../session/fix-source.js';
import type { ConfiguredSources, RunOptions } from '../session/options.js';
import { Session } from '../session/session.js';

async function loadSources({ root, settings, cache }: RunOptions, maxRisk: Risk): Promise<ConfiguredSources> {
  const transforms: FixSource[] = [];
  if (settings.codemods.length > 0) {
    const { createTransformSource } = await import('../jscodeshift/source.js');
    transforms.push(await createTransformSource(root, settings.codemods));
  }
  if (!settings.llm.enabled) return { sources: transforms };
  const { createModelSources } = await import('../llm/assist/source.js');
  const model = createModelSources({ root, settings, maxRisk, cache: cache !== false });
  return { sources: [...transforms, ...model.sources], usage: () => ({ ...model.usage() }) };
}

/** A session with the transforms and the model that the settings name. */
export function openSession(root: string): Session {
  return new Session(root, loadSources);
}
