import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS, SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { formatBaseline, parseBaseline } from '../../../src/session/triage/baseline.js';
import { changesSince, toKnown } from '../../../src/session/triage/known.js';
import { UserError } from '../../../src/project/user-error.js';
import { cli, cliJson } from '../../support/in-process.js';
import { createProject } from '../../support/project.js';
import { CLEAN, longFunction } from '../../support/samples.js';

const FILE = '.refactor-baseline.json';
const FILES = { 'src/a.js': longFunction('mix', 60), 'lib/b.js': longFunction('stir', 60) };
const SEEDED = { seed: 11, numRuns: 300 };

async function baselined() {
  const project = createProject(FILES, { git: false });
  expect(await cli(project.root, 'baseline')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('2 smells'),
  });
  return project;
}

test('the file does not change when lines move', async () => {
  const project = await baselined();
  const written = project.read(FILE);
  project.write('src/a.js', CLEAN + FILES['src/a.js']);
  await cli(project.root, 'baseline');
  expect(project.read(FILE)).toBe(written);
});

test('with paths, it keeps what it knew of the rest', async () => {
  const project = await baselined();
  project.write('src/a.js', CLEAN);
  expect(await cliJson(project.root, 'baseline', 'src', '--yes')).toEqual({
    format_version: 1,
    file: FILE,
    smells: 1,
  });
  expect(parseBaseline(project.read(FILE)).map(({ subject }) => subject)).toEqual(['stir']);
});

test("a package with none of its own goes by its part of the workspace's", async () => {
  const project = createProject({ ...FILES, 'src/package.json': { name: 'a' } });
  const folder = `${project.root}/src`;
  await cli(project.root, 'baseline');
  expect((await cliJson(folder, 'check')).context.smells_in_baseline).toBe(1);
  project.write('src/a.js', longFunction('mix', 70));
  project.write('src/b.js', FILES['lib/b.js']);
  const { detected_smells: smells } = await cliJson(folder, 'check');
  expect(smells.map(({ change }) => change.kind)).toEqual(['worse', 'new']);

  expect((await cli(folder, 'baseline', 'b.js')).stderr).toContain(`../${FILE} is left as it is`);
  expect(parseBaseline(project.read(`src/${FILE}`)).map(({ id }) => id)).toEqual(smells.map(({ id }) => id));
});

test('a file that a sparse checkout leaves out keeps its entry, and excuses no other smell', async () => {
  const project = createProject(FILES);
  await cli(project.root, 'baseline');
  const written = project.read(FILE);
  project.git('sparse-checkout', 'set', 'src');
  await cli(project.root, 'baseline');
  expect(project.read(FILE)).toBe(written);
  project.write('src/c.js', FILES['lib/b.js']);
  expect((await cli(project.root, 'check')).code).toBe(1);
});

test('it keeps what it knew of a file that does not parse', async () => {
  const project = await baselined();
  const written = project.read(FILE);
  project.write('src/a.js', 'function (');
  await cli(project.root, 'baseline');
  expect(project.read(FILE)).toBe(written);
});

test('the main command passes too, until a smell grows', async () => {
  const project = await baselined();
  expect((await cli(project.root)).code).toBe(0);
  project.write('src/a.js', longFunction('mix', 61));
  expect(await cli(project.root)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('lines 60 -> 61'),
  });
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['a comment and a trailing comma', (text) => `// accepted\n${text.replace('}\n  ]', '},\n  ]')}`],
  ['Windows paths', (text) => text.replaceAll('/', '\\\\')],
  ['reformatted', (text) => JSON.stringify(JSON.parse(text), null, '\t')],
])('saved with %s', async (_, save) => {
  const project = await baselined();
  project.write(FILE, save(project.read(FILE)));
  expect((await cli(project.root, 'check')).code).toBe(0);
});

test.each([
  ['', 'is empty'],
  ['[]', 'is not a baseline'],
  ['{ "format_version": 2 }', 'format version 2, which is too new'],
  ['{ "format_version": 1, "smells": [{ "id": "x" }] }', 'has no valid "type" in smells[0]'],
  ['{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}', 'unresolved merge conflict'],
])('%j is an error, which `baseline` mends', async (content, message) => {
  const { root } = createProject({ ...FILES, [FILE]: content }, { git: false });
  expect(await cli(root, 'check')).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  await cli(root, 'baseline');
  expect((await cli(root, 'check')).code).toBe(0);
});

const findings = fc.array(
  fc.record({
    id: fc.constantFrom('a', 'b', 'c', 'd'),
    type: fc.constantFrom(...SMELL_TYPES),
    subject: fc.oneof(fc.constantFrom('f', 'g'), fc.string({ unit: 'grapheme' })),
    span: fc.record({ path: fc.constantFrom('a.js', 'é "b".js') }),
    others: fc.array(fc.record({ path: fc.constantFrom('a.js', 'c.js') }), { maxLength: 2 }),
    metrics: fc.record({ lines: fc.integer({ min: 49, max: 53 }), lines_duplicated: fc.nat(3) }),
    worst: fc.constant({ metric: 'lines' }),
  }),
);

function changes(current, smells) {
  return changesSince(current, { smells, isAccountedFor: () => true }, DEFAULT_THRESHOLDS);
}

test('whatever was recorded is not new, in any order and with any of it fixed', () => {
  const property = fc.property(findings, fc.nat(), (all, cut) => {
    const smells = parseBaseline(formatBaseline(all.map(toKnown)));
    expect(changes(all.slice(cut % (all.length + 1)).reverse(), smells).size).toBe(0);
  });
  fc.assert(property, SEEDED);
});

test('more smells than were recorded never pass', () => {
  const property = fc.property(findings, findings, (before, now) => {
    expect(changes(now, before.map(toKnown)).size).toBeGreaterThanOrEqual(now.length - before.length);
  });
  fc.assert(property, SEEDED);
});

test('a damaged file gives a clear error or a baseline that can be used', () => {
  const splice = fc.oneof(fc.json({ maxDepth: 1 }), fc.string({ maxLength: 3 }));
  const property = fc.property(findings, fc.nat(), splice, (all, at, inserted) => {
    const tokens = formatBaseline(all.map(toKnown)).split(/("[^"]*"|\d+)/);
    try {
      const smells = parseBaseline(tokens.with(at % tokens.length, inserted).join(''));
      expect(changes(all, smells).size).toBeLessThanOrEqual(all.length);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});
