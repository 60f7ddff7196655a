import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test, vi } from 'vitest';
import { INVOICE, invoicing } from '../support/invoice.js';
import { BIN } from '../support/project.js';

const FILE = 'src/invoice.js';

async function connect({ root }) {
  const client = new Client({ name: 'test', version: '1' });
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  const server = {
    command: process.execPath,
    args: [BIN, 'mcp'],
    cwd: root,
    env: process.env,
    stderr: 'pipe',
  };
  const transport = new StdioClientTransport(server);
  let stderr = '';
  transport.stderr.on('data', (text) => (stderr += text));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, input = {}, options = {}) => {
    const { isError, content, structuredContent } = await client.callTool(
      { name, arguments: input },
      options,
    );
    return isError ? { error: content[0].text } : structuredContent;
  };
  return { client, call, faults, stderr: () => stderr };
}

// One server for all of it, since each costs a process.
test('an agent finds, chooses, names, applies, cancels and takes back', async () => {
  const project = invoicing({ 'eslint.config.js': "console.log('noise');\nexport default [];\n" });
  const { client, call, faults, stderr } = await connect(project);
  const { tools } = await client.listTools();
  expect(
    tools.map(({ name, annotations, outputSchema }) => [name, annotations.readOnlyHint, outputSchema.type]),
  ).toEqual([
    ['find_smells', true, 'object'],
    ['get_options', true, 'object'],
    ['apply_fixes', false, 'object'],
    ['verify_changes', true, 'object'],
    ['undo', false, 'object'],
  ]);

  const [{ id, ready }] = (await call('find_smells')).detected_smells;
  const { options, source } = await call('get_options', { target: id });
  expect(options[0].ready).toBe(ready);
  expect(source).toContain('10\t  let returned = 0;');

  const moved = `export const VAT = 20;\n${INVOICE}`;
  project.write(FILE, moved);
  expect((await call('get_options', { target: id })).source).toContain('11\t  let returned = 0;');

  const extract = (name, lines = '11-16') => ({ fixes: [{ id, extractions: [{ lines, name }] }] });
  expect((await call('apply_fixes', extract('sumRefunds', '11-13'))).error).toMatch(
    /can move: .*\n.*get_options/,
  );
  expect((await call('get_options', { target: '../other.js:1' })).error).toContain(
    'no file inside the project',
  );
  expect((await call('find_smells', { paths: ['..'] })).error).toContain('outside the project');
  expect((await call('find_smells', { path: FILE })).error).toContain('"path"');
  expect((await call('find_smells', { only: 'long' })).error).toContain('one of long_method');
  expect((await call('apply_fixes', { ...extract('sumRefunds'), dryRun: true })).error).toContain('dryRun');
  expect((await call('apply_fixes', { ...extract('sumRefunds'), dry_run: true })).patch).toContain(
    '+function sumRefunds',
  );

  const free = { id: `${FILE}:1`, extractions: [{ lines: '11-16', name: 'sumRefunds' }] };
  expect((await call('apply_fixes', { fixes: [free], dry_run: true })).patch).toContain(
    '+function sumRefunds',
  );

  const cancel = new AbortController();
  const hanging = call('apply_fixes', extract('hangForever'), { signal: cancel.signal });
  await vi.waitUntil(() => existsSync(join(project.root, 'node_modules/hanging')), { timeout: 100_000 });
  cancel.abort();
  await expect(hanging).rejects.toThrow();
  expect([(await call('find_smells')).total, project.read(FILE)]).toEqual([1, moved]);

  const told = [];
  const result = await call('apply_fixes', extract('sumRefunds'), {
    onprogress: ({ message }) => told.push(message),
  });
  expect(result).toMatchObject({ status: 'success', smells_fixed: 1, verification: { test_runs: 2 } });
  expect(told).toContainEqual(expect.stringContaining('Running'));
  expect((await call('get_options', { target: id })).error).toMatch(/stale[^]*find_smells/);

  expect(await call('verify_changes')).toMatchObject({
    passed: true,
    functions: [{ verdict: 'same' }],
    tests: [{ outcome: 'passed' }],
  });

  project.write('.refactorrc.json', '{ broken');
  expect([(await call('undo')).files_restored, project.read(FILE)]).toEqual([[FILE], moved]);
  expect([faults, stderr()]).toEqual([[], expect.stringContaining('noise')]);
});
