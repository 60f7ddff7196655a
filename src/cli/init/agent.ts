import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { INSTRUCTIONS } from '../../mcp/instructions.js';
import { decodeText, isRecord, parseJson } from '../../project/config/decode.js';
import { UserError } from '../../project/user-error.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { writeProjectFile } from '../project-file.js';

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

function readIfThere(path: string, name: string): string {
  return existsSync(path) ? decodeText(readFileSync(path), name) : '';
}

const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Edits the text in place, so that other servers, comments and layout stay. */
function withServer(root: string, name: string, key: string): Update {
  const path = join(root, name);
  const old = readIfThere(path, name);
  const text = old.trim() === '' ? '{}\n' : old;
  const content = parseJson(text, name);
  const servers = isRecord(content) ? (content[key] ?? {}) : undefined;
  if (!isRecord(servers))
    throw new UserError(
      `${name} has no object under "${key}", so nothing was changed.`,
      'Correct it, and run this again.',
    );
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: !indent.includes('\t'),
    tabSize: indent.length,
    eol: lineEndOf(text),
  };
  const edited = applyEdits(text, modify(text, [key, NAME], SERVER, { formattingOptions }));
  return { path, text: NAME in servers ? undefined : edited, what: 'the MCP server' };
}

function withInstructions(root: string, name: string): Update {
  const path = join(root, name);
  const old = readIfThere(path, name);
  const section = `${old.trim() === '' ? '' : old.endsWith('\n') ? '\n' : '\n\n'}${SECTION}`;
  const text = old.includes(MARKER) ? undefined : old + section.replaceAll('\n', lineEndOf(old));
  return { path, text, what: 'the instructions for agents' };
}

/** CLAUDE.md is often a link to AGENTS.md, or imports it. */
function instructionFiles(root: string): string[] {
  const [shared, own] = [join(root, 'AGENTS.md'), join(root, 'CLAUDE.md')];
  const isSame = existsSync(shared) && existsSync(own) && realpathSync(shared) === realpathSync(own);
  const needsOwn = existsSync(own) && !isSame && !readIfThere(own, 'CLAUDE.md').includes('@AGENTS.md');
  return needsOwn ? ['AGENTS.md', 'CLAUDE.md'] : ['AGENTS.md'];
}

function write(root: string, { path, text, what }: Update): string {
  const name = relative(process.cwd(), path);
  if (text === undefined) return `Kept ${name}, which already has ${what}.`;
  const real = existsSync(path) ? realpathSync(path) : path;
  if (pathWithin(realpathSync(root), real) === undefined)
    return `Left ${name} without ${what}: it links out of the project.`;
  writeProjectFile(real, text);
  return `Added ${what} to ${name}.`;
}

/** Gives what to tell the user. Every file is read before any is written. */
export function initAgent(root: string): string[] {
  const clients = CLIENTS.filter(([name]) => existsSync(dirname(join(root, name))));
  const updates = [
    ...clients.map(([name, key]) => withServer(root, name, key)),
    ...instructionFiles(root).map((name) => withInstructions(root, name)),
  ];
  return updates.map((update) => write(root, update));
}
