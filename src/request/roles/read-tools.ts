import { z } from 'zod';
import { locationOf, type Finding } from '../../../codemods/smells/finding.js';
import { numbered, section } from '../../llm/prompt.js';
import { answer, defineTool, ToolError, type Tool } from '../../llm/tool.js';
import { scanProject } from '../../project/scan/index.js';
import type { RequestContext } from '../context.js';

const MOST_CHARACTERS = 80_000;
const MOST_ENTRIES = 300;
const MOST_MATCHES = 80;

function visibleFiles({ scope, draft }: RequestContext): string[] {
  const removed = new Set(draft.entries.filter(({ after }) => after === null).map(({ path }) => path));
  return [...new Set([...scope.readable, ...draft.paths])].filter((path) => !removed.has(path));
}

function firstOf(lines: readonly string[], most: number): string {
  const rest = lines.length > most ? [`… and ${lines.length - most} more`] : [];
  return [...lines.slice(0, most), ...rest].join('\n') || 'Nothing was found.';
}

function readVisible(session: RequestContext, path: string): string {
  const text = visibleFiles(session).includes(path) ? session.draft.read(path) : undefined;
  if (text === undefined)
    throw new ToolError(`${path} does not exist, or is not a text file that you may read.`);
  return text;
}

/** The files' text where it is short enough to save the turns that reading it would take; else their names. */
export function showFiles(session: RequestContext, paths: readonly string[]): string {
  const texts = paths.slice(0, MOST_ENTRIES).flatMap((path) => {
    const text = session.draft.read(path);
    return text === undefined ? [] : [{ path, text }];
  });
  const size = texts.reduce((sum, { text }) => sum + text.length, 0);
  if (size > MOST_CHARACTERS || paths.length > MOST_ENTRIES)
    return section('files_to_read', firstOf(paths, MOST_ENTRIES));
  session.announce(texts.map(({ path }) => path));
  return texts.map(({ path, text }) => `${path}:\n${section('file', numbered(text))}`).join('\n');
}

function readFrom(session: RequestContext, path: string, firstLine: number): string {
  const lines = readVisible(session, path).split('\n');
  const text = numbered(lines.slice(firstLine - 1).join('\n'), firstLine);
  session.announce([path]);
  return text.length > MOST_CHARACTERS
    ? `${text.slice(0, MOST_CHARACTERS)}\n… (${lines.length} lines in all)`
    : text;
}

function search(session: RequestContext, wanted: string): string {
  const matches = visibleFiles(session).flatMap((path) => {
    const text = session.draft.read(path) ?? '';
    const lines = text.includes(wanted) ? text.split('\n') : [];
    return lines.flatMap((line, index) =>
      line.includes(wanted) ? [{ path, shown: `${path}:${index + 1}: ${line.trim().slice(0, 200)}` }] : [],
    );
  });
  session.announce(matches.slice(0, MOST_MATCHES).map(({ path }) => path));
  return firstOf(
    matches.map(({ shown }) => shown),
    MOST_MATCHES,
  );
}

/** At every severity, in the draft as it stands. */
export async function smellsIn(session: RequestContext, path: string): Promise<readonly Finding[]> {
  const { root, settings, draft } = session;
  readVisible(session, path);
  const scan = await scanProject({
    root,
    paths: [path],
    settings: {
      ...settings,
      refactorable_smells: { ...settings.refactorable_smells, min_severity: 'suggestion' },
    },
    overlay: new Map(draft.entries.map((entry) => [entry.path, entry.after])),
    excludeFolders: [session.state.request.output_dir],
    compareWithProject: true,
    allowEmpty: true,
    cache: false,
  });
  return scan.findings;
}

function describeSmell({ id, severity, span, others, description, metrics }: Finding): string {
  const places = [span, ...others].map(locationOf).join(', ');
  return `${id} (${severity}) at ${places}: ${description} ${JSON.stringify(metrics)}`;
}

export function smellTool(session: RequestContext): Tool<never> {
  return defineTool({
    name: 'smell_metrics',
    description: 'Lists the code smells of a JavaScript or TypeScript file, with their ids and metrics.',
    input: z.object({ path: z.string() }),
    run: async ({ path }) =>
      answer(
        firstOf((await smellsIn(session, session.scope.resolve(path))).map(describeSmell), MOST_MATCHES),
      ),
  });
}

export function readTools(session: RequestContext): Tool<never>[] {
  const { scope } = session;
  return [
    defineTool({
      name: 'list_files',
      description: 'Lists the files under a folder, at any depth. "." is the project root.',
      input: z.object({ folder: z.string() }),
      run({ folder }) {
        const prefix = `${scope.resolve(folder)}/`.replace(/^\//, '');
        return answer(
          firstOf(
            visibleFiles(session).filter((path) => path.startsWith(prefix)),
            MOST_ENTRIES,
          ),
        );
      },
    }),
    defineTool({
      name: 'read_file',
      description: 'Reads a file as it stands with the changes so far. The line numbers are not part of it.',
      input: z.object({ path: z.string(), first_line: z.int().min(1).optional() }),
      run: ({ path, first_line: firstLine = 1 }) => answer(readFrom(session, scope.resolve(path), firstLine)),
    }),
    defineTool({
      name: 'search',
      description: 'Finds the lines in the project that hold this exact text.',
      input: z.object({ text: z.string().min(1) }),
      run: ({ text }) => answer(search(session, text)),
    }),
  ];
}
