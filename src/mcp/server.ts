import { McpServer, type CallToolResult, type ServerContext } from '@modelcontextprotocol/server';
import type { Settings } from '../project/config/settings.js';
import { UserError } from '../project/user-error.js';
import { VERSION } from '../project/version.js';
import type { Progress } from '../session/options.js';
import type { Request, Session } from '../session/session.js';
import { undo } from '../session/undo.js';
import { verifyChanges } from '../session/verify.js';
import { inToolWords, optionsAnswer, resultAnswer, smellsAnswer, type Answer } from './answers.js';
import { INSTRUCTIONS } from './instructions.js';
import { INPUTS, OUTPUTS } from './schemas.js';

const DESCRIPTIONS: Record<keyof typeof INPUTS, string> = {
  find_smells: 'Lists code smells, the most costly first, and whether each has a fix that is ready as it is.',
  get_options:
    'For one smell: the ways to fix it, best first, each with its patch, concerns and names; the line ranges that can be extracted; and its numbered source.',
  apply_fixes:
    'Edits files. For each smell give an option with names, or extractions of your own, or only the id to take its ready fix. Runs the tests once for the batch, and reverts each fix that fails. If any choice is wrong, nothing is changed.',
  verify_changes:
    'Judges the edits made since a git ref, by anyone: runs the old and the new version of each changed function on the same inputs, then the type check, the linter and the tests. A function that differs comes with a call that shows it. Edits nothing.',
  undo: 'Takes back the last apply_fixes. A file that was edited since is left as it is.',
};

const READS = { readOnlyHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false };

export interface Host {
  readonly session: Session;
  readonly cache: boolean;
  /** Read for each call, since the file may have changed. */
  loadSettings(): Promise<Settings>;
  /** Aborts when the process is told to stop. */
  readonly signal: AbortSignal;
}

type Common = Pick<Request, 'settings' | 'cache'> & Required<Pick<Request, 'progress' | 'signal'>>;

function progressOf({ mcpReq }: ServerContext): Progress {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  const tell = (message: string | undefined): void => {
    if (message === undefined || progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone will not miss it.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  return { status: tell, note: tell };
}

function failure(error: unknown): CallToolResult {
  const text =
    error instanceof UserError
      ? inToolWords(`${error.message}\n${error.nextStep}`)
      : `Internal error: ${error instanceof Error ? error.message : String(error)}\nTry another smell, or make this edit by hand.`;
  return { isError: true, content: [{ type: 'text', text }] };
}

/** One call at a time: they share a compiler, and none may read files while another has them half changed. */
export class Calls {
  private last: Promise<unknown> = Promise.resolve();

  constructor(readonly host: Host) {}

  /** Settles when every call so far has ended, and has restored what it had to. */
  get idle(): Promise<unknown> {
    return this.last;
  }

  run(context: ServerContext, work: (common: Common) => Promise<Answer>): Promise<CallToolResult> {
    const { host } = this;
    return this.runWithoutSettings(context, async (signal) =>
      work({ settings: await host.loadSettings(), cache: host.cache, progress: progressOf(context), signal }),
    );
  }

  /** A fault in the settings does not stop it. */
  runWithoutSettings(
    context: ServerContext,
    work: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<CallToolResult> {
    const signal = AbortSignal.any([this.host.signal, context.mcpReq.signal]);
    const answer = async (): Promise<CallToolResult> => {
      signal.throwIfAborted();
      const text = JSON.stringify(await work(signal));
      return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) as Answer };
    };
    const result = this.last.then(answer).catch(failure);
    this.last = result;
    return result;
  }
}

/** An agent asks for each fix by name, so neither the ROI nor the limit of a run holds one back. */
function takingAll(settings: Settings, count: number): Settings {
  const limits = { min_roi_multiplier: 0, max_smells_per_invocation: count };
  return { ...settings, refactorable_smells: { ...settings.refactorable_smells, ...limits } };
}

function describe<Name extends keyof typeof INPUTS>(
  name: Name,
  annotations: typeof READS,
): {
  description: string;
  inputSchema: (typeof INPUTS)[Name];
  outputSchema: (typeof OUTPUTS)[Name];
  annotations: typeof READS;
} {
  return {
    description: DESCRIPTIONS[name],
    inputSchema: INPUTS[name],
    outputSchema: OUTPUTS[name],
    annotations,
  };
}

export function createServer(calls: Calls): McpServer {
  const { session } = calls.host;
  const server = new McpServer(
    { name: 'refactor-trigger', version: VERSION },
    { instructions: INSTRUCTIONS },
  );
  server.registerTool(
    'find_smells',
    describe('find_smells', READS),
    ({ paths, since, only, limit }, context) =>
      calls.run(context, async (common) => {
        const request = {
          ...common,
          paths: paths?.length ? paths : ['.'],
          since,
          only: [only ?? []].flat(),
          all: true,
        };
        const { survey, ready } = await session.listWithFixes(request, limit);
        return smellsAnswer(survey, ready, limit);
      }),
  );
  server.registerTool('get_options', describe('get_options', READS), ({ target }, context) =>
    calls.run(context, async (common) => optionsAnswer(await session.preview(target, common))),
  );
  server.registerTool('apply_fixes', describe('apply_fixes', WRITES), ({ fixes, dry_run: dryRun }, context) =>
    calls.run(context, async (common) => {
      const settings = takingAll(common.settings, fixes.length);
      return resultAnswer(
        await session.apply({ ...common, settings, paths: ['.'], approved: true, dryRun }, fixes),
      );
    }),
  );
  server.registerTool('verify_changes', describe('verify_changes', READS), ({ paths, since }, context) =>
    calls.run(context, async (common) => ({
      ...(await verifyChanges({
        ...common,
        root: session.root,
        paths: paths?.length ? paths : ['.'],
        since,
      })),
    })),
  );
  server.registerTool('undo', describe('undo', WRITES), (_, context) =>
    calls.runWithoutSettings(context, async () => ({ ...(await undo(session.root)) })),
  );
  return server;
}
