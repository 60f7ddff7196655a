import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { quote } from '../shell.js';
import type { Suite } from '../suite.js';

export const V8_FOLDER = 'v8';
export const REPORT_FOLDER = 'reports';
/** Holds the version of a vitest that ran without a coverage provider. */
export const NO_PROVIDER = 'no-provider';

const METRICS = ['lines', 'functions', 'branches', 'statements'];

/** The last flag of each takes the report's folder. A project's own thresholds are no verdict on a change. */
const FLAGS = {
  jest: ['--coverage', '--coverageReporters=json', '--coverageThreshold={}', '--coverageDirectory='],
  vitest: [
    '--coverage.enabled',
    '--coverage.reporter=json',
    '--coverage.thresholds.autoUpdate=false',
    ...METRICS.map((metric) => `--coverage.thresholds.${metric}=0`),
    '--coverage.reportsDirectory=',
  ],
};
const PROVIDERS = ['v8', 'istanbul'];

// Loaded into every Node process of the test command, so it reaches jest and vitest behind any script or wrapper.
// Both transform code on the way in, which makes V8's own offsets worthless; they must measure for themselves.
const PRELOAD = String.raw`
const { realpathSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const FLAGS = ${JSON.stringify(FLAGS)};
const attempt = (action) => { try { return action(); } catch {} };
const main = (attempt(() => realpathSync(process.argv[1])) ?? '').replaceAll('\\', '/');
const isJest = /\/(jest(-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/.test(main);
const runner = isJest ? 'jest' : /\/vitest\/vitest\.mjs$/.test(main) && 'vitest';
if (runner && require('node:worker_threads').isMainThread && !process.env.REFACTOR_TRIGGER_MEASURING) {
  process.env.REFACTOR_TRIGGER_MEASURING = '1';
  const flags = [...FLAGS[runner]];
  flags.push(flags.pop() + join(__dirname, '${REPORT_FOLDER}', String(process.pid)));
  const places = [main, join(process.cwd(), 'package.json')].map((path) => createRequire(path));
  const installed = (name) => places.some((place) => attempt(() => place.resolve('@vitest/coverage-' + name)));
  const provider = isJest || ${JSON.stringify(PROVIDERS)}.find(installed);
  if (provider) {
    if (!isJest) flags.push('--coverage.provider=' + provider);
    const ours = /^--(no-)?(coverage|collect-?coverage)(=|$|\.(enabled|provider|report)|-?(dir|report|thresh))/i;
    const takesValue = /^--coverage(\.(provider|report(er|sDirectory))|-?(directory|reporters|threshold))$/i;
    const theirs = process.argv.slice(2).filter((arg, at, all) => !ours.test(arg) && !takesValue.test(all[at - 1]));
    const end = theirs.includes('--') ? theirs.indexOf('--') : theirs.length;
    process.argv.splice(2, Infinity, ...theirs.slice(0, end), ...flags, ...theirs.slice(end));
  } else {
    writeFileSync(join(__dirname, '${NO_PROVIDER}'), attempt(() => places[0]('./package.json').version) ?? '');
  }
}
`;

function providerIn(cwd: string): string | undefined {
  const { resolve } = createRequire(join(cwd, 'package.json'));
  return PROVIDERS.find((name) => {
    try {
      return resolve(`@vitest/coverage-${name}`);
    } catch {
      return false;
    }
  });
}

/** A script that sets NODE_OPTIONS itself shuts the preload out. If it ends in the runner, flags can follow it. */
function withFlags({ command, script }: Suite, cwd: string, scratch: string): string {
  const runner = /\b(jest|vitest)\b[^&|;]*$/.exec(script)?.[1] as keyof typeof FLAGS | undefined;
  if (!runner || !/\bNODE_OPTIONS=(?!["']?\$\{?NODE_OPTIONS)/.test(script)) return command;
  const provider = runner === 'vitest' && providerIn(cwd);
  if (provider === undefined) return command;
  const flags = [...FLAGS[runner]];
  flags.push(`${flags.pop()}${join(scratch, REPORT_FOLDER, runner)}`);
  if (provider) flags.push(`--coverage.provider=${provider}`);
  const separator = /^npm /.test(command) && !command.includes(' -- ') ? ['--'] : [];
  return [command, ...separator, ...flags.map(quote)].join(' ');
}

function measuresItself({ script }: Suite): boolean {
  return /\b(jest|vitest|react-scripts)\b/.test(script) && !/--test\b|\b(mocha|tape|ava)\b/.test(script);
}

/** The command and variables that make a suite leave its coverage in `scratch`. */
export function instrument(
  suite: Suite,
  cwd: string,
  scratch: string,
): { command: string; env: NodeJS.ProcessEnv } {
  const preload = join(scratch, 'preload.cjs');
  writeFileSync(preload, PRELOAD);
  const env = {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(preload)}`.trim(),
    ...(measuresItself(suite) ? {} : { NODE_V8_COVERAGE: join(scratch, V8_FOLDER) }),
  };
  return { command: withFlags(suite, cwd, scratch), env };
}
