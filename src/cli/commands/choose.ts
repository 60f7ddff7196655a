import { UserError } from '../../project/user-error.js';
import { parseLocation } from '../../project/workspace/location.js';
import type { TargetedFix } from '../../session/payload/of-targets.js';
import { fromRoot, type Invocation } from '../invocation.js';
import { EXIT } from '../output.js';
import { runAndPrint } from './run.js';

const EXTRACT_FORM = 'Write it as `extract src/a.ts:60-71 --name sumRefunds`.';

/** The command spells out one change, which is its approval. It has done its job once that is made. */
async function carryOut(invocation: Invocation, fix: TargetedFix): Promise<number> {
  const flags = { ...invocation.flags, yes: true };
  const result = await runAndPrint({ ...invocation, flags }, { fixes: [fix] });
  if (result.interrupted) return EXIT.interrupted;
  return result.status !== 'error' && result.refactorings_applied.length > 0 ? EXIT.clean : EXIT.smells;
}

function pairOf(written: string): [string, string] {
  const [key = '', value = ''] = written.split(/=(.*)/s, 2);
  return [key, value];
}

function typePairOf(written: string): [string, string] {
  const pair = pairOf(written);
  if (pair.every(Boolean)) return pair;
  throw new UserError(
    `--type ${written} lacks a name or a type.`,
    'Write it as NAME=TYPE, as in `--type opts=InitOptions`.',
  );
}

export function extractCommand(invocation: Invocation, written: string): Promise<number> {
  const { root, cwd, flags } = invocation;
  const [name, ...more] = flags.name ?? [];
  if (name === undefined || more.length > 0) throw new UserError('extract needs one --name.', EXTRACT_FORM);
  // `options` prints it so, and a pasted command would edit at once.
  if (name === 'NAME') throw new UserError('NAME stands for the name that you choose.', EXTRACT_FORM);
  const { path, startLine, endLine } = parseLocation(root, fromRoot(root, cwd, written), 'The range');
  const lines = `${startLine}-${endLine}`;
  const types = Object.fromEntries((flags.type ?? []).map(typePairOf));
  return carryOut(invocation, { id: `${path}:${lines}`, extractions: [{ lines, name, types }] });
}

export function applyOption(invocation: Invocation, target: string): Promise<number> {
  const { root, cwd, flags } = invocation;
  // A name with no key goes to the key of its position.
  const names = (flags.name ?? []).map((written, index) =>
    written.includes('=') ? pairOf(written) : [`n${index + 1}`, written],
  );
  return carryOut(invocation, {
    id: fromRoot(root, cwd, target),
    option: flags.option,
    names: Object.fromEntries(names),
  });
}
