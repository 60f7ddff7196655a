import { z } from 'zod';
import { isRefusal, type Fix } from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import {
  applyExtractions,
  listExtractions,
  type Choice,
} from '../../../codemods/refactorings/split-long-method/choices.js';
import type { FixRequest } from '../../session/fix-source.js';
import { STATE_KEYS } from '../counters.js';
import { DATA_RULE, numbered, section } from '../prompt.js';
import { defineTool, done, ToolError, type Tool } from '../tool.js';
import type { Assistant } from './assistant.js';
import { namesIn, whyNotUsable } from './names.js';
import { improveNames, NAMING_RULES, weakNames } from './rename.js';

export const CHOOSER = 'model-choice';

const SYSTEM = `A function is too long or too complex. Each listed region of it is proved safe to extract into a helper; you choose, and a tool makes the edit.
Choose the fewest regions that bring the function within the limits and that each do one thing a maintainer would recognise. They must not overlap.
Choose none if no split would make the code easier to read.
${NAMING_RULES} A region that calls hooks needs a name that starts with "use".
${DATA_RULE}`;

/** Regions are numbered, and their lines counted from the function's first, so that a cached answer survives a move. */
function describeChoice(choice: Choice, index: number, firstLine: number): string {
  const { startLine, endLine, inputs, outputs, isHook, linesSaved, complexitySaved, suggestedName } = choice;
  const lines = `${startLine - firstLine + 1}-${endLine - firstLine + 1}`;
  const saves = { lines: linesSaved, complexity: complexitySaved };
  return JSON.stringify({
    region: index + 1,
    lines,
    inputs,
    outputs,
    callsHooks: isHook,
    saves,
    suggestedName,
  });
}

function choosingTool(
  { finding, context }: FixRequest,
  choices: readonly Choice[],
  text: string,
): Tool<Fix | undefined> {
  return defineTool({
    name: 'choose_regions',
    description: 'Extracts these regions under these names. An empty list leaves the function as it is.',
    input: z.object({ extractions: z.array(z.object({ region: z.int(), name: z.string() })) }),
    run({ extractions }) {
      if (extractions.length === 0) return done(undefined);
      const taken = namesIn([{ path: finding.span.path, text }]);
      const chosen = extractions.map(({ region, name }) => {
        const choice = choices[region - 1];
        if (!choice) throw new ToolError(`There is no region ${region}.`);
        const problem = whyNotUsable(name, choice.isHook ? 'useRegion' : 'region', taken);
        if (problem) throw new ToolError(`"${name}" ${problem}.`);
        return { id: choice.id, name };
      });
      const outcome = applyExtractions(finding, context, chosen);
      if (isRefusal(outcome)) throw new ToolError(outcome.message);
      return done(outcome);
    },
  });
}

async function chooseRegions(assistant: Assistant, request: FixRequest): Promise<Fix | undefined> {
  const { finding, context } = request;
  const { path, range, startLine } = finding.span;
  const choices = listExtractions(finding, context);
  if (choices.length === 0) return undefined;
  const text = context.read(path) ?? '';
  const code = section('function', numbered(text.slice(...range)));
  const regions = section(
    'regions',
    choices.map((choice, index) => describeChoice(choice, index, startLine)).join('\n'),
  );
  const sizes = `It has ${JSON.stringify(finding.metrics)}; the limits are ${JSON.stringify(context.thresholds.long_method)}.`;
  const result = await assistant.ask({
    key: `${STATE_KEYS.choose} ${finding.subject} (${finding.id})`,
    system: SYSTEM,
    prompt: [`In ${path}:`, code, sizes, regions].join('\n'),
    tools: [choosingTool(request, choices, text)],
    files: [path],
    content: [code, regions],
  });
  return result.kind === 'done' ? result.value : undefined;
}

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
  const fix = await (request.finding.type === 'long_method' ? chooseRegions : rescue)(assistant, request);
  if (fix) yield fix;
}
