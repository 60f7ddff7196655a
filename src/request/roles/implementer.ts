import { z } from 'zod';
import { isRefusal } from '../../../codemods/engine/contract.js';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { STATE_KEYS } from '../../llm/counters.js';
import { DATA_RULE } from '../../llm/prompt.js';
import { answer, defineTool, done, failure, ToolError, type Feedback, type Tool } from '../../llm/tool.js';
import { createTypeOracle } from '../../project/compiler/oracle.js';
import { makePatch } from '../../project/workspace/patch.js';
import { filesOf, implementationSchema } from '../artifacts.js';
import { planOf, runRole, type RequestContext } from '../context.js';
import { briefing, lastRuling } from './briefing.js';
import { readTools, showFiles, smellsIn, smellTool } from './read-tools.js';

const SYSTEM = `You are the implementer of an approved plan. You edit a copy of the project, and only the files that the plan names.
Make every change in the plan and no other. Keep the comments and the style of each file. Add no cast or suppression to get past a check.
Where the plan removes a listed smell, try apply_codemod first: its edits are proved safe. Send several edits in one reply where you can.
After you submit, the files are parsed, type-checked, compared with the plan and tested.
${DATA_RULE}`;

function plannedFile({ scope, state }: RequestContext, written: string): string {
  const path = scope.resolve(written);
  const files = filesOf(planOf(state));
  if (!files.includes(path))
    throw new ToolError(`${path} is not in the approved plan. You may edit: ${files.join(', ')}.`);
  return path;
}

/** A model is shown, and writes, plain line feeds. */
function withLineEndsOf(file: string, text: string): string {
  return file.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
}

function replaceOnce({ draft }: RequestContext, path: string, old: string, replacement: string): Feedback {
  const file = draft.read(path);
  if (file === undefined) return failure(`${path} does not exist. Use write_file.`);
  const [before, after, ...more] = file.split(file.includes(old) ? old : withLineEndsOf(file, old));
  const start = JSON.stringify(old.slice(0, 60));
  if (after === undefined) return failure(`${path} does not hold the text that starts ${start}.`);
  if (more.length > 0)
    return failure(`${path} holds ${start} ${more.length + 1} times. Give more of the text around it.`);
  draft.write(path, before + withLineEndsOf(file, replacement) + after);
  return answer(`Edited ${path}.`);
}

async function applyCodemod(session: RequestContext, path: string, id: string): Promise<Feedback> {
  const { root, draft, settings } = session;
  const finding = (await smellsIn(session, path)).find((smell) => smell.id === id);
  if (!finding) return failure(`${path} has no smell ${id}. Get the ids from smell_metrics.`);
  const context = {
    thresholds: settings.thresholds,
    read: draft.read,
    types: createTypeOracle(root, draft.read),
  };
  const [fix] = proposeFixes(finding, context);
  if (!fix) return failure(`No codemod applies to ${id}.`);
  if (isRefusal(fix)) return failure([`The codemod refused: ${fix.message}`, ...fix.steps].join('\n'));
  const edits = fix.changes.map(({ path: file, text }) => ({
    path: plannedFile(session, file),
    before: draft.read(file),
    after: text,
  }));
  for (const edit of edits) draft.write(edit.path, edit.after);
  return answer(makePatch(edits));
}

function editTools(session: RequestContext): Tool<never>[] {
  const path = z.string();
  return [
    defineTool({
      name: 'edit_file',
      description: 'Replaces text that stands exactly once in a file.',
      input: z.object({ path, old_text: z.string().min(1), new_text: z.string() }),
      run: (edit) => replaceOnce(session, plannedFile(session, edit.path), edit.old_text, edit.new_text),
    }),
    defineTool({
      name: 'write_file',
      description: 'Creates a file, or replaces the whole of one.',
      input: z.object({ path, content: z.string() }),
      run(input) {
        const file = plannedFile(session, input.path);
        session.draft.write(file, withLineEndsOf(session.draft.original(file) ?? '', input.content));
        return answer(`Wrote ${file}.`);
      },
    }),
    defineTool({
      name: 'delete_file',
      description: 'Removes a file.',
      input: z.object({ path }),
      run(input) {
        session.draft.write(plannedFile(session, input.path), null);
        return answer(`Removed ${input.path}.`);
      },
    }),
    defineTool({
      name: 'apply_codemod',
      description:
        'Fixes a smell that smell_metrics listed with the built-in refactoring, and shows the diff.',
      input: z.object({ path, smell_id: z.string() }),
      run: (input) => applyCodemod(session, plannedFile(session, input.path), input.smell_id),
    }),
  ];
}

export function implement(session: RequestContext): Promise<z.infer<typeof implementationSchema>> {
  const submit = defineTool({
    name: 'submit_implementation',
    description: 'Hands over your edits with a short summary, and ends your task.',
    input: implementationSchema,
    run: done,
  });
  const files = showFiles(session, filesOf(planOf(session.state)));
  return runRole(session, 'implementation-report.json', {
    key: STATE_KEYS.implementer,
    system: SYSTEM,
    prompt: [briefing(session), files, ...lastRuling(session), 'Carry out the plan.'].join('\n\n'),
    tools: [...readTools(session), smellTool(session), ...editTools(session), submit],
  });
}
