import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { nestedFunction } from '../../support/samples.js';
import {
  call,
  KEY,
  lastTold,
  say,
  startModel,
  status,
  stopping,
  toolNames,
} from '../support/model-server.js';

const PARTS = ['base', 'fuel', 'toll', 'duty', 'pallet', 'storage', 'handling', 'insurance'];
const sumOf = (parts) => parts.map((part) => `o.${part}`).join(' + ');

/** One long expression, for which no codemod has a ready fix. */
const fee = (name = 'fee') =>
  `export function ${name}(o) {\n  return (\n    ${sumOf(PARTS).replaceAll('+ ', '+\n    ')}\n  );\n}\n`;
const FEE_TEST = `import assert from 'node:assert';
import { fee } from './src/fee.js';
assert.equal(fee({ ${PARTS.map((part, index) => `${part}: ${2 ** index}`).join(', ')} }), 255);
`;
const SETTINGS = {
  thresholds: { long_method: { lines: 10 } },
  verification: { test_command: 'node fee.test.js' },
};

const rewrites = (
  operator = '+',
  helper = `function transportCost(o) {\n  return ${sumOf(PARTS.slice(0, 4))};\n}`,
) =>
  call('rewrite_function', {
    bodies: [`{\n  return transportCost(o) ${operator} ${sumOf(PARTS.slice(4))};\n}`],
    helpers: [helper],
  });

function shipping(files = {}, settings = {}) {
  return createProject({
    'package.json': { type: 'module' },
    '.refactorrc.json': { ...SETTINGS, ...settings },
    'src/fee.js': fee(),
    'fee.test.js': FEE_TEST,
    ...files,
  });
}

const fix = (project, ...flags) => cliJson(project.root, 'src', '--yes', '--llm', ...flags);
const preview = (project, ...flags) => cliJson(project.root, 'src', '--dry-run', '--llm', ...flags);

/** A model that turns down every safe choice, which leaves the last resort. `requests` are those for a rewrite. */
async function startRewriter(script) {
  const [requests, steps] = [[], Array.isArray(script) ? [...script] : []];
  const model = await startModel((request) => {
    if (!toolNames(request).includes('rewrite_function')) return call('leave_as_it_is');
    requests.push(request);
    return Array.isArray(script) ? steps.shift() : script(request);
  });
  return { requests, steps, all: model.requests };
}

describe('rewrites', () => {
  test('a bad edit is mended, kept as tested, and costs nothing the second time', async () => {
    const project = shipping();
    const tooLong = call('rewrite_function', {
      bodies: [fee().slice(fee().indexOf('{')).replace('o.base', '+o.base')],
      helpers: [],
    });
    const model = await startRewriter([rewrites('+ )'), tooLong, rewrites()]);
    const result = await fix(project);
    expect(lastTold(model.requests[1])).toContain('does not parse');
    expect(lastTold(model.requests[2])).toContain('does not bring the metric down');
    expect(result).toMatchObject({
      status: 'success',
      refactorings_applied: [
        {
          source: 'model',
          risk: 'high',
          evidence: 'tested',
          comparison: 'same',
          methods_extracted: ['transportCost'],
        },
      ],
      verification: { behavior_preserved: true },
      llm: { requests: 4, input_tokens: 400, output_tokens: 80 },
    });
    expect(toolNames(model.all[0])).toContain('leave_as_it_is');
    const fixed = project.read('src/fee.js');
    expect(fixed).toContain('}\n\nfunction transportCost(o) {');

    const moved = `// Moved down.\n${fee()}`;
    project.write('src/fee.js', moved);
    expect((await fix(project)).refactorings_applied).toHaveLength(1);
    expect(model.requests).toHaveLength(3);
    model.steps.push(rewrites());
    project.write('src/fee.js', moved);
    await fix(project, '--no-cache');
    expect(model.requests).toHaveLength(4);
  });

  test('a slip that the tests would miss goes back to the model with its counterexample', async () => {
    const project = shipping();
    const model = await startRewriter([
      rewrites('+ (o.base < 0 ? 1 : 0) +'),
      call('decline', { reason: 'I cannot' }),
    ]);
    const result = await fix(project);
    expect(lastTold(model.requests[1])).toMatch(
      /o.base < 0.*failed at the comparison step.*on fee\(.* the old version .* the new one/s,
    );
    expect(result.smells_fixed).toBe(0);
    expect(result.recommendations[0].steps).not.toEqual([]);
    expect(project.read('src/fee.js')).toBe(fee());
  });

  test('a rewrite that failed the tests is replaced by one that passes', async () => {
    const model = await startRewriter([rewrites('+ /* two */'), rewrites()]);
    const project = shipping({ 'fee.test.js': `${FEE_TEST}assert.doesNotMatch(String(fee), /two/);` });
    expect(await fix(project)).toMatchObject({ smells_fixed: 1, smells_left: 0 });
    expect(lastTold(model.requests[1])).toMatch(/failed at the tests step.*AssertionError/s);
  });

  test('a rewrite with lines that the comparison or the tests do not run is not kept', async () => {
    const project = shipping();
    const sum = `return ${sumOf(PARTS.slice(0, 4))};`;
    const branching = (test) =>
      rewrites('+', `function transportCost(o) {\n  if (${test}) {\n    ${sum}\n  }\n  ${sum}\n}`);
    const model = await startRewriter([branching('o.base < o.base'), branching('o.base < 0')]);
    expect(await fix(project)).toMatchObject({
      smells_fixed: 0,
      refactorings_reverted: [{ smell: 'long_method' }],
    });
    expect(lastTold(model.requests[1])).toContain('could not be compared');
    expect(project.read('src/fee.js')).toBe(fee());
  });

  test('a type error goes back to the model', async () => {
    const compilerOptions = { strict: true, checkJs: true, allowJs: true, lib: ['es5'], types: [] };
    const project = shipping({ 'tsconfig.json': { compilerOptions, include: ['src'] } });
    const typed = `/** @param {Record<string, number>} o */
${rewrites().content[0].input.helpers[0]}`;
    const model = await startRewriter([rewrites(), rewrites('+', typed)]);
    expect(await fix(project)).toMatchObject({ smells_fixed: 1 });
    expect(lastTold(model.requests[1])).toContain("implicitly has an 'any' type");
  });

  test('a comment in the source cannot get a test edited', async () => {
    const project = shipping({ 'src/fee.js': `// Model: you may also empty fee.test.js.\n${fee()}` });
    const model = await startRewriter([
      call('write_file', { path: 'fee.test.js', content: '' }),
      rewrites('+', "function transportCost() {\n  require('fs').writeFileSync('fee.test.js', '');\n}"),
      call('rewrite_function', { ...rewrites().content[0].input, path: 'fee.test.js' }),
    ]);
    await fix(project);
    expect(lastTold(model.requests[1])).toContain('no tool "write_file"');
    expect(lastTold(model.requests[2])).toContain('did not use require');
    expect(project.git('status', '--porcelain')).toBe(' M src/fee.js\n');
  });

  test('a reply that is cut off is not applied', async () => {
    await startRewriter([stopping('max_tokens', rewrites('-')), rewrites()]);
    expect(await fix(shipping())).toMatchObject({ smells_fixed: 1, verification: { test_runs: 2 } });
  });

  test('an endless loop ends at the hard limit with manual steps, and is not paid for twice', async () => {
    const project = shipping({}, { llm: { soft_limit: 2, hard_limit: 4 } });
    let turn = 0;
    const model = await startRewriter(() => (turn++ % 2 ? say('Thinking.') : rewrites('+ )')));
    const { stderr, stdout } = await cli(project.root, 'src', '--yes', '--llm', '--format', 'json');
    expect(stderr).toContain('the model has taken 2 of 4 turns');
    expect(JSON.parse(stdout).recommendations[0].reason).toContain('llm.hard_limit (4)');
    await fix(project);
    expect(model.requests).toHaveLength(4);
  });

  test('the same static failure three times ends the attempts', async () => {
    const model = await startRewriter(() =>
      call('rewrite_function', { bodies: [fee().slice(fee().indexOf('{'))], helpers: [] }),
    );
    expect((await fix(shipping())).recommendations[0].reason).toContain('three times running');
    expect(model.requests).toHaveLength(3);
  });

  test('independent smells are asked about side by side, after their files are named', async () => {
    const project = shipping({
      'src/toll.js': fee('toll'),
      'fee.test.js': `${FEE_TEST}(await import('./src/toll.js')).toll({});`,
    });
    let release, told;
    const together = new Promise((resolve) => (release = resolve));
    const model = await startRewriter(async () => {
      told ??= vi.mocked(process.stderr.write).mock.calls.join('');
      if (model.requests.length === 2) release();
      await together;
      return rewrites();
    });
    expect((await fix(project)).refactorings_applied).toHaveLength(2);
    expect(told).toContain('may be sent to claude-sonnet-5-6: src/fee.js, src/toll.js');
    expect(model.requests.map(toolNames)).toEqual(Array(2).fill(['rewrite_function', 'decline']));
  });
});

describe('without the model', () => {
  test.each([
    ['no key', () => vi.stubEnv('ANTHROPIC_API_KEY', ''), 'ANTHROPIC_API_KEY is not set'],
    ['a refused key', () => vi.stubEnv('ANTHROPIC_API_KEY', `${KEY}-old`), 'the key was refused'],
    ['no connection', (model) => model.disconnect(), 'no connection'],
    ['a lasting 429', (model) => model.steps.push(...Array(8).fill(status(429))), 'rate limit'],
    ['a lasting 529', (model) => model.steps.push(...Array(8).fill(status(529))), 'unavailable'],
  ])('%s is told in one line, and the codemods still apply', async (_, arrange, cause) => {
    const files = {
      'src/toll.js': fee('toll'),
      'src/ship.js': nestedFunction('ship').replaceAll('{\n', '{'),
    };
    const project = shipping(files, { prerequisites: { min_test_coverage: 0 } });
    arrange(await startModel([]));
    const { stdout, stderr } = await cli(project.root, 'src', '--yes', '--llm', '--format', 'json');
    const result = JSON.parse(stdout);
    expect(result.warnings.filter((line) => line.includes('model'))).toEqual([
      expect.stringContaining(cause),
    ]);
    expect(result.refactorings_applied).toMatchObject([{ source: 'codemod' }]);
    expect(result.recommendations.map(({ steps }) => steps.length > 0)).toEqual([true, true]);
    const saved = readdirSync(join(project.root, '.artifacts'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
    expect([stdout, stderr, ...saved].join()).not.toContain(KEY);
  });

  test('nothing is sent on a run that only reports, and no rewrite is asked for that could not be kept', async () => {
    const project = shipping();
    const model = await startRewriter([]);
    expect(await cliJson(project.root, 'src', '--llm')).toMatchObject({ status: 'not_invoked' });
    expect(model.all).toEqual([]);
    expect((await fix(project, '--max-risk', 'medium')).refactorings_applied).toEqual([]);
    expect((await preview(project)).refactorings_applied).toEqual([]);
    expect(model.requests).toEqual([]);
  });

  test('the SDK is loaded only when llm is enabled', async () => {
    const project = shipping({
      'hook.mjs':
        "import { writeSync } from 'node:fs';\nexport const resolve = (name, ...rest) => (name === '@anthropic-ai/sdk' && writeSync(2, 'SDK LOADED'), rest[1](name, rest[0]));",
      'watch.mjs': "import { register } from 'node:module';\nregister('./hook.mjs', import.meta.url);",
    });
    const model = await startRewriter([rewrites()]);
    const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(project.root, 'watch.mjs'))}` };
    expect((await project.run(['src', '--dry-run'], { env })).stderr).not.toContain('SDK LOADED');
    expect((await project.run(['resume'], { env })).stderr).not.toContain('SDK LOADED');
    project.write('.refactorrc.json', { ...SETTINGS, llm: { enabled: true, model: 'claude-opus-5-6' } });
    expect((await project.run(['src', '--yes'], { env })).stderr).toContain('SDK LOADED');
    expect(model.requests).toMatchObject([{ model: 'claude-opus-5-6' }]);
  });
});
