import { structuredPatch } from 'diff';
import { z } from 'zod';
import type { CodemodContext, Fix } from '../../../codemods/contract.js';
import type { FixRequest } from '../../runner/fix-source.js';
import { STATE_KEYS } from '../counters.js';
import { DATA_RULE, section } from '../prompt.js';
import { defineTool, done, ToolError, type Tool } from '../tool.js';
import type { Assistant } from './assistant.js';
import { bare, namesIn, whyNotUsable, withNames } from './names.js';

export const NAMING_RULES =
  'A name says what the code does, in the words of the file: a verb phrase for a function, is/has/can for a ' +
  'condition. Keep the case, a leading underscore and a "use" prefix where the present name has them.';

const SYSTEM = `A refactoring tool has made the change below, and could not name some of what it added. Name them.
${NAMING_RULES}
${DATA_RULE}`;

export function weakNames(fix: Fix): string[] {
  return fix.names.filter(({ weak }) => weak).map(({ name }) => bare(name));
}

function diffLines(fix: Fix, { read }: CodemodContext, context: number): string[] {
  return fix.changes.flatMap(({ path, text }) => {
    const { hunks } = structuredPatch(path, path, read(path) ?? '', text, '', '', { context });
    return [`--- ${path}`, ...hunks.flatMap(({ lines }) => ['@@', ...lines])];
  });
}

function checkName(
  fix: Fix,
  context: CodemodContext,
  old: string,
  name: string,
  taken: ReadonlySet<string>,
): void {
  const isMember = fix.changes.some(({ text }) => text.includes(`.${old}`));
  // A method of that name in a subclass, in any file, would override the new one.
  const isShared = isMember && context.mentions?.(name);
  const problem = whyNotUsable(name, old, taken) ?? (isShared && 'is used elsewhere in the project');
  if (problem) throw new ToolError(`"${name}" ${problem}.`);
}

function namingTool(fix: Fix, context: CodemodContext, mayKeep: boolean): Tool<Fix> {
  return defineTool({
    name: 'give_names',
    description: `Gives one name for each listed name.${mayKeep ? ' Repeat one that is already the best.' : ''}`,
    input: z.object({ names: z.array(z.object({ present: z.string(), better: z.string() })) }),
    run({ names }) {
      const taken = namesIn(fix.changes);
      const renames = new Map<string, string>();
      for (const old of weakNames(fix)) {
        const name = names.find(({ present }) => present === old)?.better;
        if (name === old && mayKeep) continue;
        if (name === undefined || name === old) throw new ToolError(`"${old}" still needs a name.`);
        checkName(fix, context, old, name, taken);
        taken.add(name);
        renames.set(old, name);
      }
      return done(withNames(fix, renames));
    },
  });
}

/** The fix with its weak names replaced, or as it was when the model has none better. */
export async function improveNames(
  assistant: Assistant,
  fix: Fix,
  { finding, context }: FixRequest,
  { mayKeep = true } = {},
): Promise<Fix> {
  const weak = weakNames(fix);
  if (weak.length === 0) return fix;
  const result = await assistant.ask({
    key: `${STATE_KEYS.rename} ${finding.subject} (${finding.id})`,
    system: SYSTEM,
    prompt: `${section('diff', diffLines(fix, context, 6).join('\n'))}\nNames to replace: ${weak.join(', ')}`,
    tools: [namingTool(fix, context, mayKeep)],
    files: fix.changes.map(({ path }) => path),
    // Sorted, and without blank lines or braces: where a diff cuts its hunks depends on the code around them.
    content: [
      weak,
      mayKeep,
      diffLines(fix, context, 0)
        .filter((line) => /\w/.test(line))
        .sort(),
    ],
  });
  return result.kind === 'done' ? result.value : fix;
}
