import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { outlineResult } from '../../src/request/report/outline.js';
import { renderMarkdown, renderText } from '../../src/request/report/render.js';
import { hasUnfinishedRequest } from '../../src/request/state.js';
import { call, hang, KEY, lastTold, say, startModel, status, together } from '../llm/support/model-server.js';
import { cli, cliJson } from '../support/in-process.js';
import { nestedFunction } from '../support/samples.js';
import {
  change,
  CHANGES,
  extracts,
  issue,
  plans,
  PRICE,
  priceWith,
  reports,
  request,
  rules,
  shop,
  submits,
  writes,
} from './support.js';

// Where the test runner itself is not the subject, a shell command judges the file for a fraction of the cost.
const QUICK = { verification: { test_command: "grep -q 'price \\* item.count' src/price.js" } };
const quick = (files = {}, settings = {}) => shop(files, { ...QUICK, ...settings });
const chat = say('Hm.');
const wrong = extracts('return item.price + item.count;');
const toldAfter = (model, index) => lastTold(model.requests[index + 1]);

describe('before anything is sent', () => {
  test('failing tests, and having no tests or checks, stop the run', async () => {
    const failing = await request(shop({}, { verification: { test_command: 'echo boom; exit 1' } }), []);
    expect(failing.result.error).toMatch(/failed before any change.\nboom/);
    const none = await request(shop({}, { verification: { test_command: null } }), []);
    expect(none.result).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('no tests or checks'),
    });
  });

  test.each([
    [{ text: ' ' }, 'The request is empty'],
    [{ paths: ['nope'] }, 'No file matches nope'],
    [{ paths: ['.env'] }, 'holds no file that may be sent'],
  ])('%j is refused', async (options, message) => {
    const project = quick({ '.env': 'TOKEN=1' });
    await expect(request(project, [], options)).rejects.toThrow(message);
    expect(hasUnfinishedRequest(project.root)).toBe(false);
  });

  test('an output folder that holds the sources is refused', async () => {
    const project = quick();
    await expect(request(project, [], { outputDir: join(project.root, 'src') })).rejects.toThrow(
      'project itself',
    );
  });
});

describe('what a role may do', () => {
  test('it reads only the files of the project that are neither secret nor ignored', async () => {
    const project = quick({
      '.env': 'TOKEN=hush',
      '.gitignore': 'notes.txt',
      'notes.txt': 'hush',
      'README.md': 'a\nshop',
    });
    symlinkSync('../notes.txt', join(project.root, 'src/link.js'));
    const denied = ['.env', 'notes.txt', 'src/link.js', '../elsewhere', '.git/config'].map((path) =>
      call('read_file', { path }),
    );
    const allowed = together(
      call('search', { text: 'hush' }),
      call('list_files', { folder: 'src' }),
      call('read_file', { path: './README.md', first_line: 2 }),
    );
    const { model, notes } = await request(project, [...denied, allowed, plans()], { yes: false });
    for (const index of denied.keys())
      expect(toldAfter(model, index)).toMatch(/you may read|outside the project/);
    expect(toldAfter(model, 5)).toBe('Nothing was found.\nsrc/price.js\n2\tshop');
    expect(notes).toContain('Sending to claude-sonnet-5-6: README.md');
  });

  test.each([
    [change('MODIFY', 'test/price.test.js'), 'an existing test'],
    [change('MODIFY', 'package.json'), 'configures the project'],
    [change('ADD', 'vitest.config.js'), 'configures the project'],
    [change('ADD', '.github/workflows/ci.yml'), 'configures the project'],
    [change('MODIFY', 'src/legacy/old.js'), 'protected_paths'],
    [change('ADD', '../out.js'), 'outside the project'],
    [change('ADD', 'node_modules/x/index.js'), "project's own files"],
    [change('ADD', 'src/price.js/inner.js'), 'inside the file'],
    [change('MODIFY', 'src/price.js', 'absent'), 'no such symbol'],
    [{ ...change('ADD', 'src/new.js'), requirements: ['R9'] }, 'no requirement R9'],
  ])('a plan with %j is sent back', async (planned, message) => {
    const project = quick(
      { 'src/legacy/old.js': '' },
      { prerequisites: { protected_paths: ['src/legacy'] } },
    );
    const { model } = await request(project, [plans([planned]), plans()], { yes: false, paths: ['.'] });
    expect(toldAfter(model, 0)).toContain(message);
  });

  test('a plan stays within the paths of the request', async () => {
    const project = quick({ 'src/other.js': '' });
    const script = [plans([change('MODIFY', 'src/other.js')]), plans([change('ADD', 'bin/new.js')]), plans()];
    const { model } = await request(project, script, { yes: false, paths: ['src/price.js'] });
    expect(toldAfter(model, 0)).toContain('not among the paths');
    expect(toldAfter(model, 1)).toContain('not in or beside the paths');
  });

  test('the verifier can only add tests', async () => {
    const adding = (path) => call('add_test', { path, content: '// gone' });
    const { model, result } = await request(quick(), [
      plans(),
      extracts(),
      adding('test/price.test.js'),
      adding('src/extra.js'),
      reports(),
    ]);
    expect(toldAfter(model, 2)).toContain('is never changed');
    expect(toldAfter(model, 3)).toContain('not named like a test');
    expect(result.agent_outputs.verifier.tests_added).toEqual([]);
  });

  test('edits keep a byte order mark and CRLF, and a removed file is in the patch', async () => {
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const project = quick({ 'src/price.js': windows(PRICE), 'src/old.js': 'export {};\n' });
    const edit = (old_text, new_text = '') =>
      call('edit_file', { path: 'src\\price.js', old_text, new_text });
    const good = together(edit(PRICE, priceWith()), call('delete_file', { path: 'src/old.js' }), submits);
    const { model } = await request(project, [
      plans([...CHANGES, change('REMOVE', 'src/old.js')]),
      edit('sum'),
      edit('absent'),
      good,
      reports(),
    ]);
    expect(toldAfter(model, 1)).toContain('3 times');
    expect(toldAfter(model, 2)).toContain('does not hold');
    project.git('apply', 'refactored/refactor.patch');
    expect(project.read('src/price.js')).toBe(windows(priceWith()));
    expect(existsSync(join(project.root, 'src/old.js'))).toBe(false);
  });
});

test('the implementer can call a codemod on a smell that it was shown', async () => {
  const project = quick({ 'src/ship.js': nestedFunction('ship') });
  const applying = (id) => call('apply_codemod', { path: 'src/ship.js', smell_id: id });
  const { model } = await request(
    project,
    [
      plans([change('MODIFY', 'src/ship.js', 'ship')]),
      applying('made-up'),
      call('smell_metrics', { path: 'src/ship.js' }),
      (asked) => together(applying(lastTold(asked).split(' ')[0]), submits),
      reports(),
    ],
    { maxVerificationIterations: 1 },
  );
  expect(toldAfter(model, 1)).toContain('has no smell made-up');
  expect(toldAfter(model, 2)).toContain('"nesting_depth":4');
  expect(project.read('refactored/src/ship.js')).toContain('order.paid && order.packed');
});

test('the key is in no result or artifact, even where a command prints it', async () => {
  const project = quick(
    { '.env': KEY },
    { verification: { test_command: 'cat .env; ! grep -q lineTotal src/price.js' } },
  );
  const { result, model, notes } = await request(project, [plans(), extracts(), reports()], {
    maxVerificationIterations: 1,
  });
  expect(result.issues[0].evidence).toBe('[hidden]');
  expect(JSON.stringify([result, notes, model.requests, result.artifacts.map(project.read)])).not.toContain(
    KEY,
  );
});

test('with no key the run fails before the tests are run', async () => {
  const project = quick({}, { verification: { test_command: 'exit 1' } });
  await startModel([]);
  vi.stubEnv('ANTHROPIC_API_KEY', '');
  const { code, stdout } = await cli(project.root, 'request', 'Anything', 'src');
  expect([code, stdout]).toEqual([1, expect.stringContaining('ANTHROPIC_API_KEY is not set')]);
});

test('a target becomes its file, and its lines join the words', async () => {
  const project = quick({ 'src/status.js': nestedFunction('status') });
  await startModel([]);
  vi.stubEnv('ANTHROPIC_API_KEY', '');
  const [{ id, location }] = (await cliJson(project.root, 'check', 'src/status.js')).detected_smells;
  await cli(project.root, 'request', 'Flatten', id, 'src/price.js:2');
  expect(JSON.parse(project.read('.artifacts/pipeline-state.json')).request).toMatchObject({
    text: `Flatten (at ${location}, src/price.js:2-2)`,
    paths: ['src/status.js', 'src/price.js'],
  });
});

describe('the verdict', () => {
  test.each([
    [
      'REMOVE',
      together(call('delete_file', { path: 'src/old.js' }), submits),
      'imports ./old.js, which is removed',
    ],
    [
      'MODIFY',
      writes({ 'src/old.js': 'export const y = 1;\n' }),
      'imports x, which ./old.js no longer exports',
    ],
  ])('a %s fails if JavaScript that no test loads imports what is gone', async (action, edit, problem) => {
    const project = quick({
      'src/old.js': 'export const x = 1;\n',
      'src/main.js': "import { x } from './old.js';\n",
    });
    const script = [plans([change(action, 'src/old.js')]), edit, status(401)];
    const { result } = await request(project, script);
    expect(result.partial_results.last_failure).toBe(`src/main.js: It ${problem}.`);
  });

  test('a removal from code that the tests do not run is a gap', async () => {
    const withDrop = (guard) => `${PRICE}export function drop(user) {\n${guard}  return 1;\n}\n`;
    const project = shop({ 'src/price.js': withDrop('  if (!user.admin) return 0;\n') });
    const script = [
      plans([change('MODIFY', 'src/price.js', 'drop')]),
      writes({ 'src/price.js': withDrop('') }),
      reports(),
    ];
    const { result } = await request(project, script, { maxVerificationIterations: 1 });
    expect(result.issues).toMatchObject([{ type: 'coverage_gap', evidence: 'src/price.js:7' }]);
  });

  test('a dialect that never parsed is left to the tests, and its parse is not called passed', async () => {
    const flow = (text) => text.replace('(items)', '(items: Array<Item>)');
    const project = quick({ 'src/price.js': flow(PRICE) });
    const { result } = await request(project, [
      plans(),
      writes({ 'src/price.js': flow(priceWith()) }),
      reports(),
    ]);
    expect(result).toMatchObject({
      final_status: 'success',
      agent_outputs: { implementer: { parse: null } },
    });
  });

  test('a goal that is only mentioned in a comment is not met, and attempts are limited', async () => {
    const script = [plans(), writes({ 'src/price.js': `// lineTotal\n${PRICE}` })];
    const { result } = await request(quick(), script, { maxImplementationAttempts: 1 });
    expect(result.error).toContain('--max-implementation-attempts (1)');
    expect(result.partial_results.last_failure).toMatch(/ADD lineTotal.*not there.*MODIFY total.*unchanged/s);
  });

  test('a command that reproduces an issue is for the folder that the request was made in', async () => {
    const project = quick();
    const options = { maxVerificationIterations: 1, cwd: `${project.root}/src` };
    const { result } = await request(project, [plans(), wrong, reports()], options);
    expect(result.issues[0].reproduce).toBe(
      `(cd .. && git apply .artifacts/request.patch && ${QUICK.verification.test_command})`,
    );
  });

  test('approval by the verifier does not clear a failing test', async () => {
    const { result } = await request(quick(), [plans(), wrong, reports()], { maxVerificationIterations: 1 });
    expect(result).toMatchObject({
      final_status: 'issues_found',
      agent_outputs: { verifier: { critical_issues: 1 } },
      issues: [
        {
          type: 'bug',
          reproduce: `git apply .artifacts/request.patch && ${QUICK.verification.test_command}`,
        },
      ],
      feedback_loops: [{ resolved: false }],
    });
    const outline = outlineResult(result);
    expect(renderText(outline, { width: Infinity, color: false })).toMatch(
      /issues found.*Not resolved.*do not use it as it is/s,
    );
  });

  test('a bug that no command shows is a suspect, and stays text in Markdown', async () => {
    const { result } = await request(quick(), [
      plans(),
      extracts(),
      reports([issue('bug', '<img src=x> is slow')]),
    ]);
    expect(result).toMatchObject({ final_status: 'success', issues: [{ type: 'suspect' }] });
    expect(renderMarkdown(outlineResult(result))).toContain('suspect: &lt;img src=x&gt; is slow');
  });

  test.each([
    ['looks fine to me', 'partially_aligned'],
    ['Rejected', 'diverged'],
  ])('the verdict %j makes the result %s', async (verdict, alignment) => {
    const { result } = await request(quick(), [plans(), extracts(), reports([], verdict)]);
    expect(result).toMatchObject({ alignment, final_status: 'partial' });
  });

  test('a wrong test of the verifier is dropped on a ruling', async () => {
    const project = quick(
      {},
      { verification: { test_command: `${QUICK.verification.test_command} && ! test -e test/bad.js` } },
    );
    const adding = together(call('add_test', { path: 'test/bad.js', content: 'x' }), reports());
    const { result } = await request(project, [plans(), extracts(), adding, rules('test'), reports()]);
    expect(result).toMatchObject({
      final_status: 'success',
      feedback_loops: [{ to: 'verifier', fault: 'test' }],
    });
    expect(project.read('refactored/refactor.patch')).not.toContain('bad.js');
  });

  test('an existing test cannot be ruled at fault, and the same bug three times is a stuck loop', async () => {
    const round = [wrong, reports([issue('bug', 'one wording')]), rules('implementation')];
    const script = [
      plans(),
      wrong,
      reports(),
      rules('test'),
      rules('implementation'),
      ...round,
      wrong,
      reports(),
    ];
    const { result, model } = await request(quick(), script);
    expect(toldAfter(model, 3)).toContain('no other test can be at fault');
    expect(result).toMatchObject({
      status: 'failed',
      phase: 'verification',
      error: expect.stringContaining('three times'),
    });
  });

  test.each([
    ['coverage', (root) => `node ${root}/test/price.test.js`],
    ['a spoilt copy', (root) => `grep -q total ${root}/src/price.js`],
  ])('tests that reach the originals are found out by %s', async (_, commandFor) => {
    const project = shop();
    project.write('.refactorrc.json', { verification: { test_command: commandFor(project.root) } });
    const { result } = await request(project, [plans(), wrong, reports()], { maxVerificationIterations: 1 });
    expect(result).toMatchObject({
      final_status: 'issues_found',
      issues: [
        { type: 'coverage_gap', description: 'No test or check runs the changed copy of src/price.js.' },
      ],
    });
  });
});

describe('a plan that claims a pure refactoring', () => {
  const pure = plans(CHANGES, { pure_refactoring: true });
  const slip = extracts('return item.price * item.count || 1;');

  test('gets a difference that the tests miss back as a bug, with its counterexample', async () => {
    const script = [pure, slip, reports(), rules('implementation'), extracts(), reports()];
    const { result, model } = await request(quick(), script);
    expect(lastTold(model.requests[4])).toMatch(
      /pure refactoring, but total .*on total\(.* the old version returns/s,
    );
    expect(result).toMatchObject({
      final_status: 'success',
      agent_outputs: { verifier: { comparison: { verdict: 'same' } } },
      feedback_loops: [{ kind: 'bug', to: 'implementer', resolved: true }],
    });
  });

  test('needs approval to withdraw the claim, and the report still shows the difference', async () => {
    const approve = vi.fn(() => 'yes');
    const script = [pure, slip, reports(), rules('plan', CHANGES), submits, reports()];
    const { result } = await request(quick(), script, { yes: false, dialog: { approve } });
    expect(approve).toHaveBeenCalledTimes(2);
    expect(result.issues).toMatchObject([
      { type: 'suspect', reproduce: expect.stringContaining('verify --no-tests src/price.js') },
    ]);
    expect(renderMarkdown(outlineResult(result))).toContain('✗ old against new: total behaves differently');
  });
});

describe('approval and escalation', () => {
  test('without a terminal the plan waits, and resume --yes goes on from it', async () => {
    const project = quick();
    const waiting = await request(project, [plans()], { yes: false });
    expect(waiting.result).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('needs approval'),
    });
    rmSync(join(project.root, '.artifacts/refactor-plan.json'));
    const { result } = await request(project, [extracts(), reports()], { resume: true });
    expect(result).toMatchObject({ final_status: 'success', llm: { requests: 3 } });
    expect(project.read('.artifacts/refactor-plan.json')).toContain('approved_at');
    expect(hasUnfinishedRequest(project.root)).toBe(false);
  });

  test('"no" ends the request', async () => {
    const project = quick();
    const { result } = await request(project, [plans()], { yes: false, dialog: { approve: () => 'no' } });
    expect(result).toMatchObject({ status: 'cancelled_by_user', phase: 'analysis' });
    expect(hasUnfinishedRequest(project.root)).toBe(false);
  });

  test('a corrected plan is put to the user again only when it reaches further', async () => {
    const approve = vi.fn().mockReturnValueOnce('yes').mockReturnValueOnce('no');
    const wider = [...CHANGES, change('ADD', 'src/line.js')];
    const script = [
      plans(),
      submits,
      rules('plan'),
      rules('plan', CHANGES.slice(1)),
      submits,
      rules('plan', wider),
    ];
    const { result, model } = await request(quick(), script, { yes: false, dialog: { approve } });
    expect(toldAfter(model, 2)).toContain('needs its corrected_plan');
    expect(result.partial_results.plan.changes).toEqual(wider);
    expect(approve).toHaveBeenCalledTimes(2);
  });

  test('"continue" goes on without the report of a verifier that failed, and says so', async () => {
    const escalate = vi.fn(() => 'continue');
    const { result } = await request(quick(), [plans(), extracts(), chat, chat, chat], {
      dialog: { escalate },
    });
    expect(escalate.mock.calls).toEqual([
      [expect.stringContaining('verification-report.json'), ['retry', 'continue', 'abort']],
    ]);
    expect(result).toMatchObject({
      status: 'completed',
      final_status: 'partial',
      alignment: 'partially_aligned',
    });
  });

  test('at the hard limit the user is asked once, and "retry" keeps the conversation', async () => {
    const escalate = vi.fn().mockReturnValueOnce('retry').mockReturnValueOnce('abort');
    const project = quick({}, { llm: { soft_limit: 1, hard_limit: 2 } });
    const { result, model } = await request(project, () => call('search', { text: 'x' }), {
      dialog: { escalate },
    });
    expect(escalate.mock.calls.map(([, choices]) => choices)).toEqual([
      ['retry', 'abort'],
      ['retry', 'abort'],
    ]);
    expect(model.requests.map(({ messages }) => messages.length)).toEqual([1, 3, 5, 7]);
    expect(result.status).toBe('failed');
  });

  test('a refused key and the timeout of the run are failures that can be resumed', async () => {
    const project = quick();
    expect((await request(project, [plans(), status(401)])).result.error).toContain('the key was refused');
    project.write('.refactorrc.json', { ...QUICK, refactoring_trigger: { timeout_seconds: 1 } });
    const { result } = await request(project, hang, { resume: true });
    expect(result).toMatchObject({
      status: 'failed',
      phase: 'implementation',
      error: expect.stringContaining('longer than 1'),
    });
  });

  test('a draft is not delivered over a file that the user has changed since', async () => {
    const project = quick();
    const saving = () => (project.write('src/price.js', `${PRICE}// mine\n`), reports());
    const { result } = await request(project, [plans(), extracts(), saving]);
    expect(result.error).toContain('you have changed src/price.js');
    expect(project.read('.artifacts/request.patch')).toContain('lineTotal');
    expect(existsSync(join(project.root, 'refactored'))).toBe(false);
  });

  test.each(['src/price.js', 'src/notes.md'])(
    'nor over %s, saved while the model was writing it',
    async (path) => {
      const project = quick();
      const written = writes({ 'src/price.js': priceWith(), 'src/notes.md': 'notes' });
      const saving = () => (project.write(path, `${PRICE}// mine\n`), written);
      const { result } = await request(project, [plans([...CHANGES, change('ADD', 'src/notes.md')]), saving]);
      expect(result.error).toContain(`you have changed ${path}`);
    },
  );

  test('a new request sets an unfinished one aside, and a damaged state is named', async () => {
    const project = quick();
    await request(project, [plans()], { yes: false });
    await request(project, [plans()], { yes: false, text: 'Something else' });
    expect(project.read('.artifacts/pipeline-state.previous.json')).toContain('"text": "Extract lineTotal"');
    project.write('.artifacts/pipeline-state.json', '{"format_version": 1');
    await expect(request(project, [], { resume: true })).rejects.toThrow('is damaged');
  });
});
