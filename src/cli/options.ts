import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { RISKS } from '../../codemods/engine/risk.js';
import { SEVERITIES } from '../../codemods/smells/finding.js';
import { matchChoice } from '../project/config/nearest.js';
import { isSourcePath } from '../project/scan/paths.js';
import { KINDS } from '../session/triage/targets.js';
import type { Format } from '../report/formats.js';

function numeric(flags: string, help: string, rule: string, holds: (value: number) => boolean): Option {
  return new Option(flags, help).argParser((text) => {
    const value = /^\d+(\.\d+)?[%x]?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
    if (holds(value)) return value;
    throw new InvalidArgumentError(`It must be ${rule}.`);
  });
}

function count(flags: string, help: string): Option {
  return numeric(flags, help, 'a whole number, at least 1', (value) => Number.isInteger(value) && value > 0);
}

function oneOf(text: string, choices: readonly string[]): string {
  const value = matchChoice(text, choices);
  if (value) return value;
  throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
}

function choice(flags: string, help: string, choices: readonly string[]): Option {
  return new Option(flags, help).choices(choices).argParser((text) => oneOf(text, choices));
}

/** A flag that may be given several times. */
function list(flags: string, help: string, parse = (text: string): string[] => [text]): Option {
  return new Option(flags, help).argParser((text, earlier: string[] = []) => [...earlier, ...parse(text)]);
}

function absolutePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('It must be a path.');
  return resolve(text);
}

function path(flags: string, help: string): Option {
  return new Option(flags, help).argParser(absolutePath);
}

export const STDOUT = '-';
const SETTINGS_FILE =
  /^(package(-lock)?\.json|[tj]sconfig.*\.json|\.refactorrc.*|\.refactor-baseline\.json)$/;

function outputPath(text: string): string {
  const kind = isSourcePath(text) ? 'source' : SETTINGS_FILE.test(basename(text)) && 'settings';
  if (kind && existsSync(text)) throw new InvalidArgumentError(`It would overwrite that ${kind} file.`);
  return text === STDOUT ? text : absolutePath(text);
}

export function formatOption(formats: readonly Format[]): Option {
  return choice('--format <format>', 'how to print the result', formats).default('text');
}

export const OPTIONS = {
  yes: new Option('-y, --yes', 'approve without asking'),
  /** Scripts pass it out of habit to commands that never ask. */
  needlessYes: new Option('-y, --yes').hideHelp(),
  fix: new Option('--fix', 'the same as --yes').implies({ yes: true }),
  dryRun: new Option('--dry-run', 'print a patch for git apply; run no tests, edit nothing').conflicts([
    'commit',
    'outputDir',
  ]),
  eager: new Option('--eager', 'also take fixes that are safe but wait for a name or a decision'),
  all: new Option('--all', 'ignore the baseline'),
  /** No baseline hides a target. */
  needlessAll: new Option('--all').hideHelp(),
  only: list('--only <kind>', `one of ${KINDS.join(', ')}`, (text) =>
    text.split(',').map((kind) => oneOf(kind, KINDS)),
  ),
  option: new Option(
    '--option <id>',
    'carry out this option for the smell at a target, in place of a request',
  ),
  names: list('--name <key=name>', 'with --option: give one of its names'),
  type: list('--type <name=type>', "the TypeScript type of an input or output, in place of the compiler's"),
  name: list('--name <name>', 'what to call the new function'),
  max: count('--max <n>', 'fix at most this many smells'),
  minSeverity: choice('--min-severity <level>', 'leave out milder smells', SEVERITIES),
  minRoi: numeric(
    '--min-roi <n>',
    'fix only smells with this estimated ROI',
    'a number',
    (value) => value >= 0,
  ),
  maxRisk: choice('--max-risk <risk>', 'take no more risk than this', RISKS),
  minCoverage: numeric(
    '--min-coverage <percent>',
    'line coverage that a file needs; 0 turns this off',
    'from 0 to 100',
    (value) => value <= 100,
  ),
  allowUntested: new Option(
    '--allow-untested',
    'with too little coverage, take the fixes that compare as the same',
  ),
  staged: new Option('--staged', 'only what the staged changes add or worsen').conflicts(['since', 'commit']),
  since: new Option('--since <ref>', 'only what is new or worse since this git ref'),
  editsSince: new Option('--since <ref>', 'judge the edits made since this git ref').default('HEAD'),
  noTests: new Option('--no-tests', "leave out the project's tests and checks"),
  strict: new Option('--strict', 'fail also when a function could not be compared'),
  llm: new Option('--llm', 'let a model choose and name where no fix is ready'),
  commit: new Option('--commit', 'make one commit per refactoring').conflicts('outputDir'),
  outputDir: path('--output-dir <dir>', 'write changed files here; leave the originals'),
  issues: path(
    '--issues <file>',
    "take only the issues in this report: Sonar's export, SARIF or ESLint's JSON",
  ),
  findings: path('--findings <file.sarif>', 'defer files that have an error in this report'),
  hook: new Option('--hook', 'also install the pre-commit hook'),
  agent: new Option('--agent', 'also set up the MCP server and instructions for coding agents'),
  attempts: count('--max-implementation-attempts <n>', 'tries at the implementation').default(5),
  iterations: count('--max-verification-iterations <n>', 'rounds of verification').default(3),
  output: new Option('-o, --output <file>', 'write the result to a file ("-" is stdout)').argParser(
    outputPath,
  ),
  config: path('-c, --config <file>', 'use this settings file'),
  noCache: new Option('--no-cache', 'neither read nor write the cache'),
  verbose: new Option('--verbose', 'say what was skipped, and show every detail'),
};
