import { resolve } from 'node:path';
import { decodeText, parseJson, readJsonFile } from '../../project/config/decode.js';
import { optionsCommand } from '../../session/choosing/commands.js';
import { fileOfTarget, isSmellId } from '../../session/triage/targets.js';
import { MAX_PAYLOAD_BYTES, parsePayload } from '../../session/payload/schema.js';
import { UserError } from '../../project/user-error.js';
import { fromRoot, type Invocation } from '../invocation.js';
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

export async function applyCommand(invocation: Invocation, file: string): Promise<number> {
  const { root, cwd, flags } = invocation;
  if (flags.option !== undefined || flags.name) return applyOption(invocation, file);
  if (fileOfTarget(file) !== undefined || isSmellId(file))
    throw new UserError(
      `${file} is a target, and needs --option.`,
      `\`${optionsCommand({ ...invocation, configFile: flags.config }, fromRoot(root, cwd, file))}\` shows the options.`,
    );
  const raw = file === '-' ? await readStdin() : readJsonFile(resolve(cwd, file), file, MAX_PAYLOAD_BYTES);
  return runCommand(invocation, parsePayload(root, raw, file === '-' ? STDIN : file));
}
