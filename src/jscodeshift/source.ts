import { Console } from 'node:console';
import { existsSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import jscodeshift, { type Parser, type Transform } from 'jscodeshift';
import type { FileChange, Fix, Refusal } from '../../codemods/engine/contract.js';
import { locationOf } from '../../codemods/smells/finding.js';
import { isTypeScript } from '../../codemods/syntax/source.js';
import { defaultExportOf, loadModule } from '../project/config/load-module.js';
import type { UserCodemod } from '../project/config/settings.js';
import type { FixRequest, FixSource } from '../session/fix-source.js';
import { filesOf } from '../session/triage/known.js';
import { UserError } from '../project/user-error.js';

interface Loaded extends UserCodemod {
  readonly run: Transform;
  readonly parser: string | Parser | undefined;
}

function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '';
}

/** What a transform logs must not end up in a result on stdout. */
async function withLogsOnStderr<T>(action: () => T | Promise<T>): Promise<T> {
  const original = globalThis.console;
  globalThis.console = new Console(process.stderr);
  try {
    return await action();
  } finally {
    globalThis.console = original;
  }
}

function load(root: string, codemod: UserCodemod): Loaded {
  const path = resolve(root, codemod.transform);
  try {
    if (!existsSync(path)) throw new Error('there is no such file');
    const exported = loadModule(path);
    const run = defaultExportOf(exported);
    if (typeof run !== 'function') throw new Error('it does not export a function');
    return { ...codemod, run: run as Transform, parser: (exported as Pick<Loaded, 'parser'>).parser };
  } catch (error) {
    throw new UserError(
      `Cannot load the transform ${codemod.transform}: ${messageOf(error)}.`,
      'Correct it, or take it out of the "codemods" setting. Its path starts at the project root.',
    );
  }
}

function parserFor(path: string, text: string): string {
  if (!isTypeScript({ path, text })) return 'babel';
  return path.endsWith('x') ? 'tsx' : 'ts';
}

/** jscodeshift prints with the system's line ends, whatever the file had. */
function withLineEndsOf(original: string, text: string): string {
  if (!original.includes('\r\n')) return text.replaceAll('\r\n', '\n');
  return /(?<!\r)\n/.test(original) ? text : text.replace(/\r?\n/g, '\r\n');
}

async function changesOf(
  root: string,
  codemod: Loaded,
  { finding, context }: FixRequest,
): Promise<FileChange[]> {
  const { id, type, subject, metrics, span, others } = finding;
  const smell = {
    id,
    type,
    subject,
    metrics,
    location: locationOf(span),
    other_locations: others.map(locationOf),
  };
  const changes: FileChange[] = [];
  for (const path of new Set(filesOf(finding))) {
    const source = context.read(path) ?? '';
    const j = jscodeshift.withParser(codemod.parser ?? parserFor(path, source));
    const api = { j, jscodeshift: j, stats: () => {}, report: () => {} };
    const output: unknown = await codemod.run({ path: join(root, path), source }, api, { smell });
    const text = typeof output === 'string' && output !== '' ? withLineEndsOf(source, output) : source;
    if (text !== source) changes.push({ path, text });
  }
  return changes;
}

async function attempt(root: string, codemod: Loaded, request: FixRequest): Promise<Fix | Refusal> {
  const { transform, risk } = codemod;
  const refusal = (reason: string, message: string): Refusal => ({
    kind: 'refusal',
    reason,
    message,
    steps: [],
  });
  try {
    const changes = await withLogsOnStderr(() => changesOf(root, codemod, request));
    if (changes.length === 0) return refusal('transform-unchanged', `${transform} changed nothing.`);
    return { kind: 'fix', pattern: basename(transform, extname(transform)), risk, changes, names: [] };
  } catch (error) {
    return refusal('transform-failed', `${transform} threw: ${messageOf(error)}`);
  }
}

/** The user's own jscodeshift transforms, asked before the built-in codemods and held to the same checks. */
export function createTransformSource(root: string, codemods: readonly UserCodemod[]): FixSource {
  let loaded: Promise<Loaded[]> | undefined;
  const loadAll = (): Promise<Loaded[]> =>
    (loaded ??= withLogsOnStderr(() => codemods.map((codemod) => load(root, codemod))));
  let warn: (line: string) => void = () => {};
  return {
    name: 'transform',
    order: 'before',
    async begin(start) {
      warn = start.warn;
      await loadAll();
    },
    async *propose(request) {
      for (const codemod of await loadAll()) {
        if (codemod.smell !== request.finding.type) continue;
        const outcome = await attempt(root, codemod, request);
        if (outcome.kind === 'refusal' && outcome.reason === 'transform-failed') warn(outcome.message);
        yield outcome;
      }
    },
  };
}
