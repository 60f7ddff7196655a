import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { INSTRUCTIONS } from '../../mcp/instructions.js';
import { readProjectText, whyLeftAlone, writeProjectText } from '../project-file.js';
import { BIN, findUp, NOT_INSTALLED, PNP } from './installed.js';
import { lineEndOf, withJsonEntry } from './json-entry.js';

const NAME = 'refactor-trigger';
/** `--no` runs the installed package, and never fetches one of that name. */
const SERVER = { type: 'stdio', command: 'npx', args: ['--no', '--', NAME, 'mcp'] };
/** Each client's settings file and the key of its servers. All but the first are written only where their folder is. */
const CLIENTS = [
  ['.mcp.json', 'mcpServers'],
  ['.cursor/mcp.json', 'mcpServers'],
  ['.vscode/mcp.json', 'servers'],
] as const;
const MARKER = `<!-- ${NAME} instructions, format 1 -->`;
const SECTION = `${MARKER}\n\n## Refactoring\n\nThis project has the \`${NAME}\` MCP server. ${INSTRUCTIONS}\n`;

/** What is to become of one file. */
interface Update {
  readonly path: string;
  /** Undefined where it needs no change. */
  readonly text: string | undefined;
  readonly what: string;
}

function withServer(root: string, name: string, key: string): Update {
  const path = join(root, name);
  const text = withJsonEntry(readProjectText(path), name, [key, NAME], SERVER);
  return { path, text, what: 'the MCP server' };
}

function withInstructions(root: string, name: string): Update {
  const path = join(root, name);
  const old = readProjectText(path);
  const section = `${old.trim() === '' ? '' : old.endsWith('\n') ? '\n' : '\n\n'}${SECTION}`;
  const text = old.includes(MARKER) ? undefined : old + section.replaceAll('\n', lineEndOf(old));
  return { path, text, what: 'the instructions for agents' };
}

/** CLAUDE.md is often a link to AGENTS.md, or imports it. */
function instructionFiles(root: string): string[] {
  const [shared, own] = [join(root, 'AGENTS.md'), join(root, 'CLAUDE.md')];
  const isSame = existsSync(shared) && existsSync(own) && realpathSync(shared) === realpathSync(own);
  const needsOwn = existsSync(own) && !isSame && !readProjectText(own).includes('@AGENTS.md');
  return needsOwn ? ['AGENTS.md', 'CLAUDE.md'] : ['AGENTS.md'];
}

function write(root: string, { path, text, what }: Update): string {
  const name = relative(process.cwd(), path);
  if (text === undefined) return `Kept ${name}, which already has ${what}.`;
  const fault = whyLeftAlone(path, root);
  if (fault) return `Left ${name} without ${what}: it ${fault}.`;
  writeProjectText(path, text, root);
  return `Added ${what} to ${name}.`;
}

/** Gives what to tell the user. Every file is read before any is written. */
export function initAgent(root: string): string[] {
  const clients = CLIENTS.filter(([name]) =>
    statSync(dirname(join(root, name)), { throwIfNoEntry: false })?.isDirectory(),
  );
  const updates = [
    ...clients.map(
      ([name, key]) =>
        () =>
          withServer(root, name, key),
    ),
    ...instructionFiles(root).map((name) => () => withInstructions(root, name)),
  ];
  for (const update of updates) update();
  // Each is worked out again at its turn, since it may be a link to one that has just been written.
  const reports = updates.map((update) => write(root, update()));
  const isInstalled = [BIN, PNP].some((name) => findUp(root, name));
  return isInstalled ? reports : [...reports, `${NOT_INSTALLED} The server starts from there.`];
}
