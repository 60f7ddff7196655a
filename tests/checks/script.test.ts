import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withoutIgnored } from '../../src/checks/coverage/ignored.js';
import { whyNoData } from '../../src/checks/coverage/no-data.js';
import { droppedExitCodes, updatesSnapshots, writeOut } from '../../src/checks/script.js';
import { quote } from '../../src/checks/shell.js';
import { countTests } from '../../src/checks/test-counts.js';

describe('a test script', () => {
  it.each([
    ['node test.js | tee log', 'last'],
    ['tape test/*.js 2>&1 | tap-spec', 'last'],
    ['node test.js || true', 'last'],
    ['node test.js; echo done', 'last'],
    ['node test.js\nexit 0', 'last'],
    ['node a.js; node b.js', 'earlier'],
    ['node a.js | cat && node b.js', 'earlier'],
    ['tsc && node test.js > log', undefined],
    ['rm -rf tmp; echo x | node test.js;', undefined],
    ['set -o pipefail; node test.js | tee log', undefined],
    ['node test.js || exit 1', undefined],
    ['node test.js; code=$?; rm x; exit $code', undefined],
    ['jest -t "a|b; c"', undefined],
  ])('%j drops exit codes: %s', (script, dropped) => {
    expect(droppedExitCodes(script)).toBe(dropped);
  });

  it('that updates snapshots is known in each spelling, and no other', () => {
    const updating = [
      'jest --ci -u',
      'jest --updateSnapshot',
      'vitest run --update',
      'ava --update-snapshots',
      'node --test --test-update-snapshots',
      'TAP_SNAPSHOT=1 tap',
      'cross-env UPDATE_SNAPSHOTS=true mocha',
    ];
    const comparing = [
      'mocha -u tdd',
      'jest && git add -u',
      'vitest --update=false',
      'UPDATE_SNAPSHOTS=0 mocha',
    ];
    expect([...updating, ...comparing].filter(updatesSnapshots)).toEqual(updating);
  });

  it('is followed through the scripts that it calls', () => {
    const scripts = {
      test: 'run-s lint "test:*"',
      lint: 'node --run tsc',
      tsc: 'tsc',
      'test:a': 'pnpm -s b -- -u',
      b: 'jest',
    };
    expect(writeOut('npm test', scripts).trim()).toBe('tsc && jest -u');
  });

  it.each([
    ['turbo run test', [{ kind: 'node' }], 'a:test: cache hit, replaying logs', /replayed from a cache/],
    ['vitest', [{ kind: 'runner', name: 'vitest' }], '', /wrote no coverage report/],
    ['bun test', [], '', /under bun test/],
    ['NODE_OPTIONS=--x /opt/node jest.js', [], '', /replaces NODE_OPTIONS/],
    ['turbo test --env-mode=strict', [{ kind: 'node' }], '', /hides the variables/],
    ['pytest', [], '', /no Node process/],
  ])('%j that leaves no coverage gets its true cause', (script, notes, output, cause) => {
    expect(whyNoData({ suite: { script }, notes, output }).reason).toMatch(cause);
  });
});

it("summaries are counted behind a task runner's prefixes", () => {
  const output =
    '@w/a:test: # pass 2\npackages/b test:       Tests  3 passed (3)\nc: Tests:  1 failed, 1 total\n';
  expect(countTests(output)).toEqual({ passed: 5, failed: 1 });
});

it.each([
  ['a\n/* c8 ignore start */\nb\n/* c8 ignore stop */\nc', [1, 5]],
  ['/* v8 ignore next 2 */\na\nb\nc\nd', [4, 5]],
  ['a\n  /* node:coverage ignore next */\r\nb\nc /* c8 ignore next */\nd', [1, 5]],
  ['a\nb\n/* node:coverage disable */\nc\nd', [1, 2]],
])('lines that a tool was told to ignore did not run: %j', (text, kept) => {
  const lines = new Map([1, 2, 3, 4, 5].map((line) => [line, true]));
  expect([...withoutIgnored({ kind: 'measured', lines, loaded: true }, text).lines.keys()]).toEqual(kept);
});

describe('a quoted word', () => {
  it('comes through sh as it is', () => {
    const unit = fc.constantFrom(...'a=C:!\'"\\$`~#*?[]{}()<>|&; \n\r\té');
    const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 2000 });
    const command = `printf '%s\\0' ${words.map((word) => quote(word, 'linux')).join(' ')}`;
    expect(execFileSync('sh', ['-c', command]).toString().split('\0').slice(0, -1)).toEqual(words);
  });

  it("follows the rules of cmd.exe and of Microsoft's C runtime", () => {
    expect(['a b&c', '%PATH%', 'my dir\\', 'say "hi"'].map((word) => quote(word, 'win32'))).toEqual([
      '"a b&c"',
      '""^%"PATH"^%""',
      '"my dir\\\\"',
      '"say ""hi"""',
    ]);
  });
});
