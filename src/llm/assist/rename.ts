import { structuredPatch } from 'diff';
import { z } from 'zod';
import type { Snapshot, Fix } from '../../../codemods/engine/contract.js';
import type { FixRequest } from '../../session/fix-source.js';
import { STATE_KEYS } from '../counters.js';
import { DATA_RULE, section } from '../prompt.js';
import { defineTool, done, ToolError, type Tool } from '../tool.js';
import type { Assistant } from './assistant.js';
import { bare, namesIn, whyNotUsable, withNames } from './names.js';
import { withModuleName } from './rename-module.js';

export const NAMING_RULES =
  'A name says what the code does, in the words of the file: a verb phrase for a function, is/has/can for a ' +
  'condition. Keep the case, a leading underscore and a "use" prefix where the present name has them.';

const SYSTEM = `A refactoring tool has made the change below, and could not name some of what it added. Name them.
${NAMING_RULES}
${DATA_RULE}`;

export function weakNames(fix: Fix): string[] {
  return fix.names.filter(({ weak }) => weak).map(({ name }) => bare(name));
}

function diffLines(fix: Fix, { read }: Snapshot, context: number): string[] {
  return fix.changes.flatMap(({ path, text }) => {
    const { hunks } = structuredPatch(path, path, read(path) ?? '', text, '', '', { context });
    return [`--- ${path}`, ...hunks.flatMap(({ lines }) => ['@@', ...lines])];
  });
}

function checkName(fix: Fix, context: Snapshot, old: string, name: string): void {
  const isMember = fix.changes.some(({ text }) => text.includes(`.${old}`));
  // A method of that name in a subclass, in any file, would override the new one.
  const isShared = isMember && context.mentions?.(name);
  const problem =
    whyNotUsable(name, old, namesIn(fix.changes)) ?? (isShared && 'is used elsewhere in the project');
  if (problem) throw new ToolError(`"${name}" ${problem}.`);
}

/** Renaming by spelling is safe only for a word that the files did not hold before; this does not take that on trust. */
function renamable(fix: Fix, { read }: Snapshot): string[] {
  const weak = weakNames(fix);
  const before = fix.changes.map(({ path }) => ({ path, text: read(path) ?? '' }));
  const known = namesIn(weak.length > 0 ? before : []);
  return weak.filter((name) => !known.has(name));
}

function namingTool(fix: Fix, weak: readonly string[], context: Snapshot, mayKeep: boolean): Tool<Fix> {
  return defineTool({
    name: 'give_names',
    description: `Gives one name for each listed name, in order.${mayKeep ? ' Repeat one that is already the best.' : ''}`,
    input: z.object({ names: z.array(z.string()) }),
    run({ names }) {
      let renamed = fix;
      for (const [index, old] of weak.entries()) {
        const name = names[index];
        if (name === old && mayKeep) continue;
        if (name === undefined || name === old) throw new ToolError(`"${old}" still needs a name.`);
        checkName(renamed, context, old, name);
        renamed = withModuleName(withNames(renamed, new Map([[old, name]])), context, old, name);
      }
      return done(renamed);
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
  const weak = renamable(fix, context);
  if (weak.length === 0) return fix;
  // Where a diff cuts its hunks, and the number in a placeholder, depend on the code around them.
  const changed = diffLines(fix, context, 0)
    .filter((line) => /\w/.test(line))
    .sort();
  const result = await assistant.ask({
    key: `${STATE_KEYS.rename} ${finding.subject} (${finding.id})`,
    system: SYSTEM,
    prompt: `${section('diff', diffLines(fix, context, 6).join('\n'))}\nNames to replace: ${weak.join(', ')}`,
    tools: [namingTool(fix, weak, context, mayKeep)],
    files: fix.changes.map(({ path }) => path),
    content: JSON.stringify([weak, mayKeep, changed]).replace(/(unnamed[-_]?at[-_]?)\d+/gi, '$1'),
  });
  return result.kind === 'done' ? result.value : fix;
}
