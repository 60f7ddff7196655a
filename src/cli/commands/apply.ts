import { resolve } from 'node:path';
import { quotePath } from '../../checks/shell.js';
import { isSourcePath } from '../../project/scan/paths.js';
import { decodeText, parseJson, readJsonFile } from '../../project/config/decode.js';
import { optionsCommand } from '../../session/choosing/commands.js';
import { fileOfTarget, isSmellId } from '../../session/triage/targets.js';
import { MAX_PAYLOAD_BYTES, parsePayload } from '../../session/payload/schema.js';
import { UserError } from '../../project/user-error.js';
import { callerOf, fromRoot, type Invocation } from '../invocation.js';
import { applyOption } from './choose.js';
import { runCommand } from './run.js';

const STDIN = 'the request on stdin';

async function readStdin(): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= MAX_PAYLOAD_BYTES) continue;
    throw new UserError(
      `${STDIN} is over the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MB.`,
      'Send fewer smells at a time.',
    );
  }
  return parseJson(decodeText(Buffer.concat(chunks), STDIN), STDIN);
}

function checkIsRequest(invocation: Invocation, file: string): void {
  const { root, cwd, flags } = invocation;
  if (fileOfTarget(file) !== undefined || isSmellId(file)) {
    const command = optionsCommand(callerOf(invocation), fromRoot(root, cwd, file));
    throw new UserError(`${file} is a target, and needs --option.`, `\`${command}\` shows the options.`);
  }
  if (isSourcePath(file))
    throw new UserError(
      `${file} is a source file, where a JSON request or a target is needed.`,
      `\`npx refactor-trigger ${quotePath(file)}\` fixes its smells, and \`options FILE:LINE\` shows the ways to fix one.`,
    );
  if (flags.name)
    throw new UserError('--name goes only with --option.', 'In a request, give a smell "names".');
}

export async function applyCommand(invocation: Invocation, file: string): Promise<number> {
  const { root, cwd, flags } = invocation;
  if (flags.option !== undefined) return applyOption(invocation, file);
  checkIsRequest(invocation, file);
  const raw = file === '-' ? await readStdin() : readJsonFile(resolve(cwd, file), file, MAX_PAYLOAD_BYTES);
  return runCommand(invocation, parsePayload(root, raw, file === '-' ? STDIN : file));
}
