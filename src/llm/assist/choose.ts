import { isRefusal, type Fix } from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import type { FixRequest } from '../../session/fix-source.js';
import type { Assistant } from './assistant.js';
import { improveNames, weakNames } from './rename.js';

export const CHOOSER = 'model-choice';

/** A fix that a codemod held back for want of a name, once the model has replaced every placeholder. */
async function rescue(assistant: Assistant, request: FixRequest): Promise<Fix | undefined> {
  if (request.refusals.length === 0) return undefined;
  const [outcome] = proposeFixes(request.finding, { ...request.context, nameLater: true });
  if (!outcome || isRefusal(outcome)) return undefined;
  const named = await improveNames(assistant, outcome, request, { mayKeep: false });
  return weakNames(named).length === 0 ? named : undefined;
}

/** Fixes that the engine writes and has proved safe, where the model only chooses and names. */
export async function* proposeChoices(assistant: Assistant, request: FixRequest): AsyncGenerator<Fix> {
  if (request.failures.some(({ source }) => source === CHOOSER)) return;
  const fix = await rescue(assistant, request);
  if (fix) yield fix;
}
