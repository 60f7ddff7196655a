import { beforeEach, expect, test, vi } from 'vitest';
import { cliJson } from '../support/in-process.js';
import { codesOf, FLAT, gateCodes, keptFiles, scripted, shop, smelly } from './support.js';

/** Passes the shop's tests, which never try an order that is packed and not paid. */
const SLIP = FLAT('status0').replace('!order.paid || ', '');
/** As good as the original, but no input reaches its last lines. */
const UNREACHED = FLAT('status0').replace(
  /\{\n/,
  "{\n  if (String(order).repeat(2).length % 2) {\n    console.log('odd');\n    return 'never';\n  }\n",
);
const LLM = { settings: { llm: { enabled: true } } };
const MODEL = { isModel: true, risk: 'high' };

beforeEach(() => void vi.stubEnv('ANTHROPIC_BASE_URL', 'http://127.0.0.1:9'));

test("a model's slip that passes the tests goes back to it with a counterexample, and its next try is kept", async () => {
  let heard;
  function* tries({ failures }) {
    yield SLIP;
    heard = failures.at(-1);
    yield FLAT('status0');
  }
  const project = shop(LLM);
  const result = await project.refactor({ sources: [scripted(tries, MODEL)] });
  expect(heard.stage).toBe('comparison');
  expect(heard.message).toMatch(
    /on status0\(\{ .*packed: true.* the old version returns 'waiting', and the new one returns 'ready'/,
  );
  expect(result.refactorings_applied).toMatchObject([{ evidence: 'tested', comparison: 'same' }]);
  expect([result.verification.behavior_preserved, project.read('src/a.js')]).toEqual([true, FLAT('status0')]);
});

test('code that compares as unknown is kept from a transform, with no claim on behaviour, and not from a model', async () => {
  const run = (traits) => shop(LLM).refactor({ sources: [scripted(() => [UNREACHED], traits)] });
  const [transformed, modelled] = [await run(), await run(MODEL)];
  expect(transformed.refactorings_applied).toMatchObject([{ source: 'script', comparison: 'unknown' }]);
  expect(transformed.verification.behavior_preserved).not.toBe(true);
  expect(modelled.refactorings_applied).toMatchObject([{ source: 'codemod', comparison: null }]);
});

test('--allow-untested takes the fixes in uncovered files that compare as the same, and no others', async () => {
  const unloadable = `${smelly('other')}\nthrow new Error('not on this machine');\n`;
  const project = shop({ files: { 'src/b.js': smelly('bare'), 'src/c.js': unloadable } });
  const paths = ['src/b.js', 'src/c.js'];
  expect(gateCodes(await cliJson(project.root, ...paths, '--yes'))).toContain('low-coverage');
  const result = await cliJson(project.root, ...paths, '--yes', '--allow-untested');
  expect([keptFiles(result), codesOf(result)]).toEqual([['src/b.js'], ['failed-comparison']]);
  expect(result.refactorings_applied).toMatchObject([{ evidence: 'untested', comparison: 'same' }]);
  expect(result.verification.behavior_preserved).not.toBe(true);
  expect(project.read('src/c.js')).toBe(unloadable);
});
