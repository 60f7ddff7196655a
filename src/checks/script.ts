import picomatch from 'picomatch';
import { parse, type ParseEntry } from 'shell-quote';

type Scripts = Readonly<Record<string, unknown>>;

const SCRIPT_CALL =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: -s| --silent)?(?: run| run-script)?(?: -s| --silent)?|node --run) ([\w:.-]+)(?: --(?= |$))?/g;
const SCRIPT_LIST = /\b(?:run-[sp]|npm-run-all) ([^&|;]+)/g;
const MAX_SCRIPT_DEPTH = 6;

/** The command with the package's scripts in place of the calls to them, as far as they can be followed. */
export function writeOut(command: string, scripts: Scripts, depth = 0): string {
  if (depth === MAX_SCRIPT_DEPTH) return command;
  const textOf = (name: string): string | undefined =>
    typeof scripts[name] === 'string' ? writeOut(scripts[name], scripts, depth + 1) : undefined;
  const listed = (call: string, patterns: string): string => {
    const isNamed = picomatch(patterns.match(/[\w:.*-]+/g) ?? []);
    const names = Object.keys(scripts).filter((name) => isNamed(name));
    return names.length > 0 ? `${names.map(textOf).join(' && ')} ` : call;
  };
  return command
    .replace(SCRIPT_LIST, listed)
    .replace(SCRIPT_CALL, (call, name: string) => textOf(name) ?? call);
}

/** True for a stand-in such as `exit 0` or `echo "no tests yet"`. */
export function runsNothing(script: string): boolean {
  const steps = script.replace(/"[^"$`]*"|'[^']*'/g, '').split(/&&|\|\||[;\n]/);
  return steps.every((step) => /^(exit 0|true|:|echo\b[^|$`>]*|)$/.test(step.trim()));
}

/** True when it only starts the scripts of a workspace's packages. */
export function delegates(script: string): boolean {
  return /\b(turbo|nx|lerna|wsrun)\b|\bpnpm\b.* (-r|--recursive|--filter)\b| (--workspaces?|-ws)\b|\byarn workspaces?\b/.test(
    script,
  );
}

const UPDATES = [
  /\b(jest|vitest|ava|react-scripts|playwright|bun test)\b[^&|;]* (-u|--update)(?![\w-]|[= ](false|none))/,
  /--(test-)?update-?(snapshots?|goldens?)(?![\w-]|=false)|\btap\b[^&|;]* --snapshot\b/i,
  /\b(TAP_SNAPSHOT|UPDATE|\w*UPDATE_?(SNAP|GOLDEN)\w*|\w*SNAPSHOTS?_UPDATE\w*)=(?!["']?(0|false)\b| )/,
];

/** True when it tells its runner to write snapshots where it would compare them. */
export function updatesSnapshots(script: string): boolean {
  return UPDATES.some((pattern) => pattern.test(script));
}

/** One command of a script. */
interface Command {
  /** The operator before it. */
  readonly after: string;
  readonly words: string[];
}

const SEPARATORS = new Set(['&&', '||', '|', '|&', ';', '&']);
/** These test nothing, so their exit codes are no loss. */
const UTILITIES = new Set(
  ': true false exit echo printf cd cat tee sleep wait set export rm rimraf mkdir cp mv kill'.split(' '),
);

function tokensOf(script: string): ParseEntry[] {
  try {
    return parse(script.replace(/(?<![\\&|] *)\n/g, ';'), (name) => `$${name}`);
  } catch {
    // A substitution that the parser does not know. What the tests' processes do is watched all the same.
    return [];
  }
}

function commandsOf(script: string): Command[] {
  const commands: Command[] = [{ after: '', words: [] }];
  for (const token of tokensOf(script)) {
    if (typeof token === 'string') commands.at(-1)?.words.push(token);
    else if ('op' in token && SEPARATORS.has(token.op)) commands.push({ after: token.op, words: [] });
  }
  return commands.filter(({ words }) => words.length > 0);
}

function mayTest({ words }: Command): boolean {
  const program = words.find((word) => !/^\w+=/.test(word));
  return program !== undefined && !UTILITIES.has(program);
}

/** Whose exit codes a script drops, as `| tee log`, `|| true` and `; echo done` do: its last test's, or earlier ones'. */
export function droppedExitCodes(script: string): 'last' | 'earlier' | undefined {
  const commands = commandsOf(script);
  const failsAgain = commands.some(
    ({ words: [program, code] }) => program === 'false' || (program === 'exit' && code !== '0'),
  );
  const dropping = new Set([
    ...(script.includes('pipefail') ? [] : ['|', '|&']),
    ...(failsAgain ? [] : ['||']),
    ...(failsAgain || /\bset -\w*e/.test(script) ? [] : [';']),
  ]);
  const first = commands.findIndex(mayTest);
  const drop = commands.findLastIndex(({ after }, index) => index > first && dropping.has(after));
  if (first < 0 || drop < 0) return undefined;
  const testsLater = commands
    .slice(drop)
    .some((command) => mayTest(command) && !command.after.match(/^\|&?$/));
  return testsLater ? 'earlier' : 'last';
}
