import { z } from 'zod';
import type { Fix, Snapshot } from '../../../codemods/engine/contract.js';
import { extractChosen } from '../../../codemods/refactorings/extract-function/chosen.js';
import { giveNames, isBadChoice, type BadChoice } from '../../../codemods/refactorings/give-names.js';
import { pathsOf } from '../../project/snapshot/lineage.js';
import type { Option } from '../../session/choosing/options.js';
import type { FailedFix, FixRequest } from '../../session/fix-source.js';
import { STATE_KEYS } from '../counters.js';
import { DATA_RULE, section } from '../prompt.js';
import { defineTool, done, ToolError, type Tool } from '../tool.js';
import type { Assistant, Question } from './assistant.js';
import { contentOf, describeMenu, menuFor, type Menu } from './menu.js';
import { checkSaysSomething, NAMING_RULES } from './names.js';

export const CHOOSER = 'model-choice';

/** Each costs a request, and the static checks. */
const MAX_CHOICES = 2;

const CHOOSING = `You decide how one code smell is fixed. Each listed option and region is proved safe; you choose and name, and a tool makes the edit.
Take an option if its cuts are those that the maintainer would make. Its concerns say what a reviewer may object to: weigh each. Otherwise take regions that each do one thing, such as a pure computation, a whole loop or a commented block; one may lie inside another. Take alike siblings all or none, and aim well under the limits.
Leave the code if no choice makes it easier to read.
${NAMING_RULES}
${DATA_RULE}`;

const NAMING = `A refactoring tool has one way to fix a code smell, and could not name all that it adds. Name it.
${NAMING_RULES}
${DATA_RULE}`;

/** Undefined where the model would leave the code as it is. */
type Answer = Fix | undefined;

/** The model has weighed the concerns, so its choice is ready. */
function settled(outcome: Fix | BadChoice): Fix {
  if (isBadChoice(outcome)) throw new ToolError(outcome.problems.join('\n'));
  return { ...outcome, concerns: [] };
}

function named(fix: Fix, names: readonly string[], context: Snapshot): Fix {
  if (names.length !== fix.names.length) throw new ToolError(`Give exactly ${fix.names.length} in "names".`);
  names.forEach(checkSaysSomething);
  return settled(giveNames(fix, names, context));
}

function choosingTools({ options, regions }: Menu, { finding, context }: FixRequest): Tool<Answer>[] {
  const option = defineTool({
    name: 'choose_option',
    description:
      'Applies this option, with one name for each of its names, in order. Repeat one that is already the best.',
    input: z.object({ option: z.int(), names: z.array(z.string()) }),
    run({ option: number, names }) {
      const chosen = options[number - 1];
      if (!chosen) throw new ToolError(`There is no option ${number}.`);
      return done(named(chosen.fix, names, context));
    },
  });
  const extraction = defineTool({
    name: 'choose_regions',
    description: 'Extracts these regions under these names.',
    input: z.object({ extractions: z.array(z.object({ region: z.int(), name: z.string() })) }),
    run({ extractions }) {
      const chosen = extractions.map(({ region, name }) => {
        const lines = regions[region - 1]?.lines;
        if (!lines) throw new ToolError(`There is no region ${region}.`);
        checkSaysSomething(name);
        return { lines, name };
      });
      return done(chosen.length > 0 ? settled(extractChosen(finding.span.path, chosen, context)) : undefined);
    },
  });
  const leave = defineTool({
    name: 'leave_as_it_is',
    description: 'Chooses nothing.',
    input: z.object({}),
    run: () => done(undefined),
  });
  return [...(options.length > 0 ? [option] : []), ...(regions.length > 0 ? [extraction] : []), leave];
}

/** With one reply and no second chance, a name that is taken must not spoil it: so each comes with spares. */
function namingTool(fix: Fix, context: Snapshot): Tool<Answer> {
  return defineTool({
    name: 'give_names',
    description: 'For each of the names of the option, in order, up to three candidates, best first.',
    input: z.object({ names: z.array(z.array(z.string())) }),
    run({ names }) {
      const isUsable = (name: string, index: number): boolean => {
        const alone = { ...fix, names: fix.names.slice(index, index + 1) };
        return !isBadChoice(giveNames(alone, [name], context));
      };
      const best = names.map(
        (wishes, index) => wishes.find((name) => isUsable(name, index)) ?? wishes[0] ?? '',
      );
      return done(named(fix, best, context));
    },
  });
}

/** The best option, where it lacks only names. Where there are regions, the cut is worth a second opinion. */
function onlyToName({ options: [best], regions }: Menu): Option | undefined {
  const concerns = best?.fix.concerns ?? [];
  return regions.length === 0 && concerns.length > 0 && concerns.every(({ name }) => name) ? best : undefined;
}

function about(
  menu: Menu,
  { finding, context }: FixRequest,
  failures: readonly FailedFix[],
): Pick<Question<Answer>, 'prompt' | 'files' | 'content'> {
  const earlier = failures.map(({ fix: { summary }, message }) =>
    section('turned_down', `${summary}\n${message}`),
  );
  const edited = menu.options.flatMap((option) => option.fix.changes.map(({ path }) => path));
  return {
    prompt: [describeMenu(menu, finding, context), ...earlier].join('\n\n'),
    files: [...pathsOf(finding), ...edited.filter((path) => context.read(path) !== undefined)],
    content: [contentOf(menu, finding, context), failures.map(({ stage }) => stage)],
  };
}

/** Names alone take one short reply. If that gives none, the model sees all the choices, and why an answer is wrong. */
async function choose(
  assistant: Assistant,
  request: FixRequest,
  failures: readonly FailedFix[],
): Promise<Answer> {
  const { finding, context } = request;
  const menu = menuFor(request);
  if (menu.options.length + menu.regions.length === 0) return undefined;
  const smell = `${finding.subject} (${finding.id})`;
  const option = onlyToName(menu);
  const naming =
    option &&
    (await assistant.ask({
      ...about({ options: [option], regions: [] }, request, failures),
      key: `${STATE_KEYS.rename} ${smell}`,
      system: NAMING,
      tools: [namingTool(option.fix, context)],
      singleTurn: true,
    }));
  if (naming?.kind === 'done') return naming.value;
  const result = await assistant.ask({
    ...about(menu, request, failures),
    key: `${STATE_KEYS.choose} ${smell}`,
    system: CHOOSING,
    tools: choosingTools(menu, request),
  });
  return result.kind === 'done' ? result.value : undefined;
}

/** Fixes that the engine writes and has proved safe, where the model only chooses and names. */
export async function* proposeChoices(assistant: Assistant, request: FixRequest): AsyncGenerator<Fix> {
  const ownFailures = (): FailedFix[] => request.failures.filter(({ source }) => source === CHOOSER);
  for (let failures = ownFailures(); failures.length < MAX_CHOICES; failures = ownFailures()) {
    const fix = await choose(assistant, request, failures);
    if (!fix) return;
    yield fix;
    if (ownFailures().length === failures.length) return;
  }
}
