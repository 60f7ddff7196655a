import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Command, type Option } from 'commander';
import { findProject, loadSettings } from '../project/config/load.js';
import { closeTo } from '../project/config/nearest.js';
import { FORMATS } from '../report/formats.js';
import { UserError } from '../project/user-error.js';
import { VERSION } from '../project/version.js';
import type { Flags } from './flags.js';
import { createInvocation, type Invocation } from './invocation.js';
import { formatOption, OPTIONS as O, STDOUT } from './options.js';

interface Definition {
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly Option[];
  /** Then a fault in the settings does not stop it. */
  readonly needsNoSettings?: true;
  /** Each command is imported only when it is the one that runs. */
  run(invocation: Invocation, subject: string): Promise<number>;
}

const APPROVAL = [O.yes, O.fix];
const FIXING = [
  ...APPROVAL,
  O.dryRun,
  O.eager,
  O.max,
  O.minSeverity,
  O.minRoi,
  O.maxRisk,
  O.minCoverage,
  O.allowUntested,
  O.llm,
];
const DELIVERY = [O.commit, O.outputDir, O.findings];
const CHANGES = [O.staged, O.since, O.all, O.only, O.issues];
const COMMON = [O.config, O.noCache, O.verbose];
const ANY_REPORT = [formatOption(FORMATS), O.output, ...COMMON];
const DOCUMENT = [formatOption(['text', 'json', 'markdown']), O.output, ...COMMON];

const RUN: Definition = {
  usage: '[paths...]',
  summary: 'Find code smells, refactor them, run your tests, and keep only what passes.',
  options: [...FIXING, ...CHANGES, ...DELIVERY, ...ANY_REPORT],
  async run(invocation) {
    refuseMistypedCommand(invocation);
    return (await import('./commands/run.js')).runCommand(invocation);
  },
};

const COMMANDS: Record<string, Definition> = {
  check: {
    usage: '[paths...]',
    summary: 'report smells; run nothing, edit nothing',
    options: [O.max, O.minSeverity, O.minRoi, O.maxRisk, ...CHANGES, ...ANY_REPORT],
    run: async (invocation) => (await import('./commands/check.js')).checkCommand(invocation),
  },
  plan: {
    usage: '[paths...]',
    summary: 'lay the work out in phases',
    options: [O.max, O.minSeverity, O.minRoi, O.maxRisk, ...CHANGES, ...DOCUMENT],
    run: async (invocation) => (await import('./commands/plan.js')).planCommand(invocation),
  },
  options: {
    usage: '<target>',
    summary: 'show the ways to fix one smell, given by its id or as FILE:LINE',
    options: [
      O.only,
      O.minSeverity,
      O.maxRisk,
      O.needlessAll,
      formatOption(['text', 'json']),
      O.output,
      ...COMMON,
    ],
    run: async (invocation, target) =>
      (await import('./commands/options.js')).optionsCommand(invocation, target),
  },
  extract: {
    usage: '<file:start-end>',
    summary: 'move those lines into a function called --name, under your tests',
    options: [
      O.name,
      O.type,
      O.dryRun,
      O.needlessYes,
      O.maxRisk,
      O.minCoverage,
      O.allowUntested,
      ...DELIVERY,
      ...ANY_REPORT,
    ],
    run: async (invocation, range) =>
      (await import('./commands/choose.js')).extractCommand(invocation, range),
  },
  apply: {
    usage: '<file>',
    summary: 'fix the smells in a JSON request ("-" reads stdin), or a target as --option says',
    options: [O.option, O.names, ...FIXING, ...DELIVERY, ...ANY_REPORT],
    run: async (invocation, file) => (await import('./commands/apply.js')).applyCommand(invocation, file),
  },
  mcp: {
    usage: '',
    summary: 'serve the same to a coding agent, over MCP on stdio',
    options: [O.minSeverity, O.minCoverage, O.allowUntested, ...COMMON],
    run: async (invocation) => (await import('./commands/mcp.js')).mcpCommand(invocation),
  },
  verify: {
    usage: '[paths...]',
    summary: 'run the old and new version of edited functions, and say whether they behave alike',
    options: [
      O.editsSince,
      O.noTests,
      O.strict,
      formatOption(['text', 'json', 'markdown', 'github']),
      O.output,
      ...COMMON,
    ],
    run: async (invocation) => (await import('./commands/verify.js')).verifyCommand(invocation),
  },
  request: {
    usage: '<text> <paths...>',
    summary: 'have a model carry out a change described in words',
    options: [...APPROVAL, O.outputDir, O.attempts, O.iterations, O.llm, ...DOCUMENT],
    run: async (invocation, text) => (await import('./commands/request.js')).requestCommand(invocation, text),
  },
  resume: {
    usage: '',
    summary: 'go on with an interrupted run',
    options: [...APPROVAL, ...ANY_REPORT],
    run: async (invocation) => (await import('./commands/resume.js')).resumeCommand(invocation),
  },
  undo: {
    usage: '',
    summary: 'take back the last run',
    needsNoSettings: true,
    options: [formatOption(['text', 'json']), O.output, O.needlessYes, ...COMMON],
    run: async (invocation) => (await import('./commands/undo.js')).undoCommand(invocation),
  },
  baseline: {
    usage: '[paths...]',
    summary: "accept today's smells; fail only on new or worse ones",
    options: [O.minSeverity, formatOption(['text', 'json']), O.needlessYes, ...COMMON],
    run: async (invocation) => (await import('./commands/baseline.js')).baselineCommand(invocation),
  },
  init: {
    usage: '',
    summary: 'write a settings file; --hook adds the pre-commit hook, --agent the MCP server',
    options: [O.hook, O.agent, O.needlessYes],
    run: async (invocation) => (await import('./commands/init.js')).initCommand(invocation),
  },
};

const EPILOGUE = `
Examples:
  refactor-trigger check src             see what there is
  refactor-trigger src --dry-run         see the diff
  refactor-trigger src --yes             make the ready fixes, under your tests
  refactor-trigger options src/a.ts:52   choose the cut and the names
  refactor-trigger verify                compare old and new code after an edit

Exit codes: 0 no smell is left, 1 smells are left or the gate was shut,
2 bad usage, bad settings or an internal error, 130 interrupted.`;

/** The main command takes any word for a path. */
function refuseMistypedCommand({ cwd, root, paths: [first = '.'] }: Invocation): void {
  const word = relative(cwd, join(root, first));
  if (!/^[a-z]+$/i.test(word) || existsSync(join(root, first))) return;
  const command = closeTo(word, Object.keys(COMMANDS));
  if (command)
    throw new UserError(
      `There is no command, file or folder ${word}.`,
      `Did you mean \`refactor-trigger ${command}\`?`,
    );
}

function define(command: Command, definition: Definition, finish: (code: number) => void): void {
  command.description(definition.summary);
  if (definition.usage) command.arguments(definition.usage);
  for (const option of definition.options) command.addOption(option);
  command.action(async () => {
    const operands = command.processedArgs as (string | string[])[];
    const subject = operands.find((operand) => typeof operand === 'string') ?? '';
    const { output, ...given } = command.opts<Partial<Flags>>();
    const flags: Flags = { format: 'text', cache: true, ...given, ...(output !== STDOUT && { output }) };
    const open = definition.needsNoSettings ? findProject : loadSettings;
    const project = await open(process.cwd(), flags.config);
    const invocation = createInvocation(project, operands.find(Array.isArray) ?? [], flags);
    finish(await definition.run(invocation, subject));
  });
}

/** `finish` gets the exit code of the command that ran. */
export function createProgram(finish: (code: number) => void): Command {
  const program = new Command('refactor-trigger')
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .helpCommand(true)
    .version(VERSION, '-v, --version')
    .addHelpText('after', EPILOGUE);
  define(program, RUN, finish);
  for (const [name, definition] of Object.entries(COMMANDS))
    define(program.command(name), definition, finish);
  return program;
}

/** Moves a command to the front, so that flags before it are its flags and not silently the main command's. */
export function commandFirst(args: readonly string[]): string[] {
  const takesValue = (arg?: string): boolean =>
    RUN.options.some((option) => option.required && [option.long, option.short].includes(arg ?? ''));
  const index = args.findIndex(
    (arg, at) => arg === '--' || !(arg.startsWith('-') || takesValue(args[at - 1])),
  );
  const name = args[index] ?? '';
  return Object.hasOwn(COMMANDS, name) ? [name, ...args.toSpliced(index, 1)] : [...args];
}
