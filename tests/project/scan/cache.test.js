import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findClones } from '../../../codemods/smells/clones/index.js';
import { DEFAULT_THRESHOLDS, SMELL_TYPES } from '../../../codemods/smells/finding.js';
import { analyseFile } from '../../../src/project/scan/analyse.js';
import { Batch } from '../../../src/project/scan/batch.js';
import { clonesAmong } from '../../../src/project/scan/clones.js';
import { limits } from '../../support/codemod.js';
import { createProject, REPOSITORY } from '../../support/project.js';
import { copy, longFunction, nest } from '../../support/smelly-code.js';
import { scan } from './support.js';

const FILES = { 'a.js': copy('a'), 'b.js': copy('b') + nest(4), 'c.ts': longFunction('load'), 'bad.js': '(' };
const CRITERIA = { thresholds: DEFAULT_THRESHOLDS, minSeverity: 'important', smells: [...SMELL_TYPES] };
const FOLDER = '.git/refactor-trigger/scan-cache';

async function expectCachedToEqualCold(project, options = {}) {
  const [cached, cold] = [await scan(project, { ...options, cache: true }), await scan(project, options)];
  expect(cold.findings).not.toEqual([]);
  expect([cached.findings, cached.skipped]).toEqual([cold.findings, cold.skipped]);
}

it('gives what a cold scan gives, through edits, renames and new settings', async () => {
  const project = createProject(FILES);
  await expectCachedToEqualCold(project);
  await expectCachedToEqualCold(project);

  // The same size and the same time: only the content tells.
  const { atime, mtime } = statSync(join(project.root, 'c.ts'));
  project.write('c.ts', longFunction('save'));
  utimesSync(join(project.root, 'c.ts'), atime, mtime);
  await expectCachedToEqualCold(project);

  project.git('mv', 'a.js', 'z.js');
  await expectCachedToEqualCold(project);
  await expectCachedToEqualCold(project, { settings: { thresholds: { long_method: { lines: 10 } } } });
  await expectCachedToEqualCold(project, { overlay: new Map([['b.js', nest(6)]]) });
  await expectCachedToEqualCold(project);
});

it.each([true, false])('parses only what has changed (git: %s)', async (git) => {
  const project = createProject(FILES, { git });
  await scan(project, { cache: true });
  project.write('a.js', '');
  const { jobs } = new Batch(Object.keys(FILES), { root: project.root, criteria: CRITERIA, cache: true });
  expect(jobs.map(({ path }) => path)).toEqual(['a.js']);
});

it('leaves the working tree alone, and writes nothing when it is off', async () => {
  const project = createProject(FILES);
  await scan(project);
  expect(existsSync(join(project.root, FOLDER))).toBe(false);
  await scan(project, { cache: true });
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
});

it('survives a cache that is damaged or cannot be written', async () => {
  const project = createProject(FILES);
  await scan(project, { cache: true });
  const file = join(project.root, FOLDER, readdirSync(join(project.root, FOLDER))[0]);
  const bytes = readFileSync(file);
  for (const damaged of [
    bytes.subarray(0, 200),
    Buffer.from(bytes.toString('latin1').replace('load has', 'lost has'), 'latin1'),
  ]) {
    writeFileSync(file, damaged);
    await expectCachedToEqualCold(project);
  }
  const blocked = createProject(FILES);
  blocked.write('.git/refactor-trigger', 'a file in the way');
  await expectCachedToEqualCold(blocked);
});

it('gives the same results on several threads as on one', async () => {
  // Only the built code has a worker that Node can start.
  const { analyseAll } = await import(join(REPOSITORY, 'dist/src/project/scan/pool.js'));
  const jobs = Array.from({ length: 1500 }, (_, index) => ({
    path: `f${index}.js`,
    content: copy(`é${index}`) + nest(4),
  }));
  const inOrder = (results) => JSON.stringify(results.toSorted((a, b) => a.path.localeCompare(b.path)));
  expect(inOrder(await analyseAll(jobs, CRITERIA, 3))).toBe(inOrder(await analyseAll(jobs, CRITERIA, 1)));
});

it('replays the last clone search only where that gives what a fresh search gives', () => {
  const lines = [
    'total += a.price * rate(b, 1);',
    'if (a.skip) { log(a, "skip"); count++; }',
    'for (const c of a.parts) { sum(c.x, c.y); }',
    'b = [...b, { id: a.id, at: now() }];',
  ];
  const body = fc.array(fc.constantFrom(...lines), { minLength: 4, maxLength: 14 });
  const text = fc
    .array(body, { maxLength: 3 })
    .map((bodies) => bodies.map((list, n) => `function f${n}(a, b) {\n${list.join('\n')}\n}\n`).join(''));
  const edits = fc.array(fc.tuple(fc.constantFrom('a.js', 'b.js', 'c.js', 'd.js', 'e.js'), text), {
    minLength: 12,
    maxLength: 12,
  });
  const criteria = { ...CRITERIA, thresholds: limits({ duplicate_code: { lines: 5, tokens: 30 } }) };
  let found = 0;
  const property = fc.property(edits, (steps) => {
    const files = new Map();
    for (const [path, content] of steps) {
      files.set(path, analyseFile(path, content, criteria));
      const fresh = findClones(
        [...files.values()].map((file) => file.fingerprint),
        criteria.thresholds,
      );
      expect(clonesAmong([...files.values()], { ...criteria, minSeverity: 'suggestion' })).toEqual(fresh);
      found += fresh.length;
    }
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
  expect(found).toBeGreaterThan(500);
});
