import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, hang, lastTold, say, startModel, together, toolNames } from '../llm/support/model-server.js';
import { cli } from '../support/in-process.js';
import { BIN, createProject } from '../support/project.js';
import {
  change,
  CHANGES,
  extracts,
  issue,
  plans,
  PRICE,
  priceWith,
  reports,
  rules,
  shop,
  submits,
  testOf,
  withTools,
  writes,
} from './support.js';

const ASK = ['request', 'Extract lineTotal', 'src'];
const artifact = (project, name) => JSON.parse(project.read(`.artifacts/${name}.json`));

async function run(project, script, args = [...ASK, '--yes']) {
  const model = await startModel(script);
  const { code, stdout, stderr } = await cli(project.root, ...args, '--format', 'json');
  expect(stdout, stderr).not.toBe('');
  expect(model.steps, stdout).toEqual([]);
  return { code, stderr, model, result: JSON.parse(stdout) };
}

/** Runs the CLI on a real terminal, typing each answer when a question shows. */
function runOnTerminal(project, args, answers) {
  const words = [process.execPath, BIN, ...args];
  const line = words.map((word) => `'${word}'`).join(' ');
  const flags = process.platform === 'darwin' ? ['-q', '/dev/null', ...words] : ['-qec', line, '/dev/null'];
  const child = spawn('script', flags, { cwd: project.root, env: { ...process.env, NO_COLOR: '1' } });
  let [screen, answered] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
    const asked = screen.match(/ \/ \w+\) |What should change\? /g)?.length ?? 0;
    while (answered < asked) child.stdin.write(`${answers[answered++]}\n`);
  });
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, screen })));
}

test('a clean two-file TypeScript change', async () => {
  const handler = 'export function handle(id: number): string {\n  return `user-${id}`.toUpperCase();\n}\n';
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    lib: ['es5'],
    types: [],
    rootDir: 'src',
    outDir: 'dist',
    sourceMap: true,
    skipLibCheck: true,
  };
  const project = withTools(
    createProject({
      '.gitignore': 'node_modules\ndist\n',
      'package.json': { name: 'api', type: 'module', scripts: { test: 'tsc && node --test' } },
      'tsconfig.json': { compilerOptions, include: ['src'] },
      'src/handler.ts': handler,
      'test/handler.test.js': `import assert from 'node:assert';\nimport { handle } from '../dist/handler.js';\nassert.equal(handle(1), 'USER-1');\n`,
    }),
  );
  const load = 'export function load(id: number): string {\n  return `user-${id}`;\n}\n';
  const edit = (old_text, new_text) => call('edit_file', { path: 'src/handler.ts', old_text, new_text });
  const { code, result, model, stderr } = await run(
    project,
    [
      together(call('search', { text: 'handle(' }), call('smell_metrics', { path: 'src/handler.ts' })),
      plans([change('ADD', 'src/load.ts', 'load'), change('MODIFY', 'src/handler.ts', 'handle')]),
      together(
        call('write_file', { path: 'src/load.ts', content: load }),
        edit('`user-${id}`', 'load(id)'),
        edit('export function', "import { load } from './load.js';\n\nexport function"),
        submits,
      ),
      reports(),
    ],
    ['request', 'Split the loading out of handle', 'src/handler.ts', '--yes'],
  );

  expect(result).toMatchObject({
    status: 'completed',
    final_status: 'success',
    alignment: 'aligned',
    phases_completed: ['analysis', 'implementation', 'verification', 'summary'],
    agent_outputs: {
      analyzer: { requirements: 1, plan_approved: true },
      implementer: {
        files_modified: ['src/handler.ts', 'src/load.ts'],
        validation_attempts: 1,
        parse: 'passed',
        typecheck: 'passed',
      },
      verifier: { tests: { total: 1, passed: 1 }, checks: [], critical_issues: 0 },
    },
    feedback_loops: [],
    llm: { requests: 4 },
  });
  expect(code).toBe(0);
  expect(stderr).toContain('Sending to claude-sonnet-5-6: src/handler.ts');
  expect(lastTold(model.requests[1])).toContain('test/handler.test.js:3:');
  expect(toolNames(model.requests[0])).toEqual([
    'list_files',
    'read_file',
    'search',
    'smell_metrics',
    'submit_plan',
  ]);
  expect(artifact(project, 'refactor-plan').approval).toMatchObject({
    through: '--yes',
    approved_at: expect.any(String),
  });
  expect(result.artifacts.filter((path) => !existsSync(join(project.root, path)))).toEqual([]);
  expect(readdirSync(join(project.root, '.artifacts/scratch'))).toEqual([]);
  expect(project.git('status', '--porcelain')).toBe('?? refactored/\n');
  project.git('apply', 'refactored/refactor.patch');
  expect(project.read('src/load.ts')).toBe(load);
  expect(project.read('src/handler.ts')).toBe(project.read('refactored/src/handler.ts'));
});

test('modify, then approve, on a terminal; a role that fails is retried there', async () => {
  const project = shop();
  const chat = say('Hm.');
  const model = await startModel([
    plans([change('ADD', 'src/price.js', 'lt')]),
    plans(),
    chat,
    chat,
    chat,
    extracts(),
    reports(),
  ]);
  const { code, screen } = await runOnTerminal(project, ASK, [
    'what?',
    'modify',
    'Call it lineTotal',
    'y',
    'retry',
  ]);
  expect(screen).toMatch(
    /ADD lt in src\/price.js.*ADD lineTotal in.*left no valid.*Request completed: success, aligned/s,
  );
  expect(code).toBe(0);
  expect(lastTold(model.requests[1])).toContain('Call it lineTotal');
  expect(artifact(project, 'refactor-plan').approval.through).toBe('terminal');
});

const CHECKED = {
  'tsconfig.json': {
    compilerOptions: {
      allowJs: true,
      checkJs: true,
      noEmit: true,
      strict: false,
      module: 'nodenext',
      lib: ['es2015'],
      types: [],
    },
    include: ['src'],
  },
  'src/cart.js': "import { total } from './price.js';\nexport const empty = total([]);\n",
};

test('a type error that is ruled a fault of the plan', async () => {
  const assertion =
    "import assert from 'node:assert';\nimport { empty } from '../src/cart.js';\nassert.equal(empty, 0);\n";
  const project = shop({
    ...CHECKED,
    'src/price.js': 'export const total = (items) => items.length;\n',
    'test/price.test.js': assertion,
  });
  const rename = [change('REMOVE', 'src/price.js', 'total'), change('ADD', 'src/price.js', 'count')];
  const { result, model } = await run(project, [
    plans(rename),
    writes({ 'src/price.js': 'export const count = (items) => items.length;\n' }),
    rules('plan', [...rename, change('MODIFY', 'src/cart.js')]),
    writes({ 'src/cart.js': CHECKED['src/cart.js'].replaceAll('total', 'count') }),
    reports(),
  ]);
  expect(lastTold(model.requests[2])).toMatch(/src\/cart.js:1: .*no exported member 'total'/);
  expect(result).toMatchObject({
    final_status: 'success',
    agent_outputs: {
      implementer: { files_modified: ['src/cart.js', 'src/price.js'], validation_attempts: 2 },
    },
    feedback_loops: [{ from: 'implementer', to: 'analyzer', fault: 'plan', resolved: true }],
  });
  expect(artifact(project, 'refactor-plan').changes).toHaveLength(3);
});

test('a type error that is ruled a fault of the implementation', async () => {
  const project = shop(CHECKED);
  const script = [
    plans(),
    extracts("return item.price * 'count';"),
    rules('implementation'),
    extracts(),
    reports(),
  ];
  const { result, model } = await run(project, script);
  expect(lastTold(model.requests[3])).toMatch(/src\/price.js:8: .*arithmetic.*Guidance: Look again/s);
  expect(result).toMatchObject({
    final_status: 'success',
    feedback_loops: [{ fault: 'implementation', resolved: true }],
  });
  expect(artifact(project, 'pipeline-state').cross_reflections).toHaveLength(1);
});

test('a bug that the verifier finds and the implementer mends', async () => {
  const project = shop();
  const path = 'test/line.test.js';
  const content = testOf('assert.equal(lineTotal({ price: 2, count: 3 }), 6)', 'lineTotal');
  const { code, result, model } = await run(project, [
    plans(),
    extracts('return item.price + item.count;'),
    together(call('add_test', { path, content }), call('run_checks')),
    reports([issue('bug', 'lineTotal adds')], 'needs changes'),
    rules('implementation'),
    call('delete_file', { path }),
    extracts(),
    call('add_test', { path, content: '// nothing' }),
    reports(),
  ]);
  expect(lastTold(model.requests[3])).toContain('`node --test` failed');
  expect(lastTold(model.requests[6])).toContain('is not in the approved plan');
  expect(lastTold(model.requests[8])).toContain('is never changed');
  expect(result.feedback_loops).toMatchObject([
    { from: 'verifier', to: 'implementer', reason: 'lineTotal adds', resolved: true },
  ]);
  expect(result.agent_outputs.verifier).toMatchObject({
    tests: { total: 2, passed: 2 },
    tests_added: [path],
  });
  expect(code).toBe(0);
  // Under its own name the user's test runner would pick it up.
  expect(readdirSync(join(project.root, 'refactored/test'))).toEqual(['line.test.js.new']);
});

test('a coverage gap gets a new test', async () => {
  const project = shop();
  const content = testOf('assert.equal(lineTotal({ free: true }), 0)', 'lineTotal');
  const { result, model } = await run(project, [
    plans(),
    extracts('if (item.free) {\n    return 0;\n  }\n  return item.price * item.count;'),
    reports(),
    together(call('add_test', { path: 'test/free.test.js', content }), reports()),
  ]);
  expect(lastTold(model.requests[3])).toMatch(/coverage_gap: The tests do not run 1 of .*\nsrc\/price.js:9/);
  expect(result).toMatchObject({
    final_status: 'success',
    issues: [],
    feedback_loops: [{ kind: 'coverage_gap', resolved: true }],
  });
  expect(project.read('refactored/refactor.patch')).toContain('+++ b/test/free.test.js');
});

test('a stuck loop fails the run when there is no terminal', async () => {
  const project = shop();
  const [broken, again] = [extracts('return (;'), rules('implementation')];
  const { code, result } = await run(project, [plans(), broken, again, broken, again, broken]);
  expect(result).toMatchObject({
    status: 'failed',
    phase: 'implementation',
    error: expect.stringMatching(/same failure came three times running: src\/price.js does not parse/),
    iterations_attempted: { implementer_validation: 3, verifier_iteration: 0 },
    partial_results: { files_modified: ['src/price.js'] },
    recovery_steps: [expect.any(String), expect.stringContaining('resume')],
  });
  expect(code).toBe(1);
  expect(artifact(project, 'pipeline-state')).toMatchObject({
    status: 'failed',
    phases_completed: ['analysis'],
  });
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a role that leaves no artifact fails the run', async () => {
  const project = shop();
  const chat = say('The plan is simple.');
  const { result } = await run(project, [chat, chat, chat]);
  expect(result).toMatchObject({
    status: 'failed',
    phase: 'analysis',
    error: expect.stringContaining('no valid refactor-plan.json'),
  });
  expect(result.artifacts).toEqual(['.artifacts/pipeline-state.json']);
});

test('a run that is interrupted, then killed, is resumed without paying twice', async () => {
  const project = shop();
  let running;
  const signalling = (signal) => () => (running.child.kill(signal), hang());
  const model = await startModel([
    plans(),
    signalling('SIGINT'),
    extracts(),
    signalling('SIGKILL'),
    reports(),
  ]);

  running = project.start([...ASK, '--yes', '--format', 'json']);
  const first = await running.done;
  expect(first.code).toBe(130);
  expect(JSON.parse(first.stdout)).toMatchObject({ status: 'cancelled_by_user', phase: 'implementation' });

  running = project.start(['resume']);
  expect((await running.done).signal).toBe('SIGKILL');
  expect(project.read('src/price.js')).toBe(PRICE);

  const last = await project.run(['resume', '--format', 'markdown']);
  expect(last.stdout).toMatch(
    /^# Request completed: success, aligned.*## Plan against delivery.*3 requests/s,
  );
  expect(last.code).toBe(0);
  expect(model.requests.map((request) => toolNames(request).at(-1).slice(7))).toEqual([
    'plan',
    'implementation',
    'implementation',
    'verification',
    'verification',
  ]);
  expect(project.read('refactored/src/price.js')).toBe(priceWith());
  expect(artifact(project, 'refactor-plan').changes).toEqual(CHANGES);
});
