import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { renderGithub } from '../../src/report/github.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { renderSarif } from '../../src/report/sarif.js';
import { code, codeBlock, escaped } from '../../src/report/markdown-syntax.js';
import { cli, cliJson } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { CLEAN, nestedFunction, totalFunction, UNGATED } from '../support/samples.js';

const SARIF_SCHEMA = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
);
const NEST = nestedFunction('ship');
const AWKWARD = 'src/é <b>`x`, [a](b) 100%:|#1 @me.js';

async function sarifOf(cwd, ...args) {
  const log = JSON.parse((await cli(cwd, ...args, '--format', 'sarif')).stdout);
  const ajv = new Ajv({ schemaId: 'auto', format: 'full' });
  ajv.addMetaSchema(createRequire(import.meta.url)('ajv/lib/refs/json-schema-draft-04.json'));
  ajv.validate(SARIF_SCHEMA, log);
  expect(ajv.errors).toBeNull();
  return log.runs[0];
}

/** As a SARIF viewer does it: by line and column, in the text without its byte order mark. */
function applyReplacements(original, replacements) {
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  const text = original.slice(mark.length);
  const offset = (line, column) => text.split(/(?<=\n)/, line - 1).join('').length + column - 1;
  return (
    mark +
    replacements.reduceRight((result, { deletedRegion: region, insertedContent }) => {
      const [start, end] = [
        offset(region.startLine, region.startColumn),
        offset(region.endLine, region.endColumn),
      ];
      return result.slice(0, start) + insertedContent.text + result.slice(end);
    }, text)
  );
}

describe('SARIF', () => {
  test.each([
    ['a plain file', 'a.js', `${CLEAN}\n\n\n\n${NEST}`],
    ['a BOM, CRLF and no last line end', 'a.js', `\uFEFF${NEST.trimEnd().replaceAll('\n', '\r\n')}`],
    ['an awkward name', AWKWARD, NEST],
    ['a name that git quotes', 'é "q".js', NEST],
  ])('is valid, and its fix is that of a dry run: %s', async (_, path, text) => {
    const project = createProject({ [path]: text });
    const [result] = (await sarifOf(project.root, 'check')).results;
    expect(result).toMatchObject({ ruleId: 'complex-conditional', level: 'warning' });
    const [{ artifactLocation, replacements }] = result.fixes[0].artifactChanges;
    expect(decodeURIComponent(artifactLocation.uri)).toBe(path);
    execFileSync('git', ['apply', '-'], {
      cwd: project.root,
      input: (await cli(project.root, '--dry-run')).stdout,
      stdio: 'pipe',
    });
    expect(applyReplacements(text, replacements)).toBe(project.read(path));
  });

  test('relates the copies of a clone, by paths from the top of the repository', async () => {
    const { root } = createProject({
      'app/package.json': {},
      'app/a.js': totalFunction('cart'),
      'app/b.js': totalFunction('bill'),
    });
    const [{ locations, relatedLocations }] = (await sarifOf(join(root, 'app'), 'check')).results;
    expect(
      [...locations, ...relatedLocations].map(({ physicalLocation: place }) => [
        place.artifactLocation.uri,
        place.region,
      ]),
    ).toEqual([
      ['app/a.js', { startLine: 1, endLine: 12 }],
      ['app/b.js', { startLine: 1, endLine: 12 }],
    ]);
  });

  test('of a run holds what is left, and why the gate was shut', async () => {
    const project = createProject({ 'a.js': NEST });
    const shut = await sarifOf(project.root, '--yes');
    expect(shut.results).toHaveLength(1);
    expect(shut.invocations[0].toolExecutionNotifications).toContainEqual({
      level: 'error',
      message: { text: expect.stringMatching(/test/) },
    });
    project.write('.refactorrc.json', UNGATED);
    expect((await sarifOf(project.root, '--yes')).results).toEqual([]);
  });

  test('of a dry run in a subfolder has the fix of check', async () => {
    const cwd = join(createProject({ 'app/package.json': {}, 'app/a.js': NEST }).root, 'app');
    const changes = async (command) => (await sarifOf(cwd, command)).results[0].fixes[0].artifactChanges;
    expect(await changes('--dry-run')).toEqual(await changes('check'));
  });
});

describe('GitHub annotations', () => {
  test('mark every copy of a clone', async () => {
    const { root } = createProject({
      'app/package.json': {},
      'app/a.js': totalFunction('cart'),
      'app/b.js': totalFunction('bill'),
    });
    const lines = (await cli(join(root, 'app'), 'check', '--format', 'github')).stdout.split('\n');
    expect(lines.slice(0, 2).map((line) => line.split(',title=')[0])).toEqual([
      '::warning file=app/a.js,line=1,endLine=12',
      '::warning file=app/b.js,line=1,endLine=12',
    ]);
  });

  test('a file name cannot start another command', async () => {
    const { root } = createProject({ 'a,b%\n::error::x.js': NEST, 'bad\n::error::y.js': 'function (' });
    const lines = (await cli(root, 'check', '--format', 'github')).stdout.trimEnd().split('\n');
    expect(lines).toEqual([
      expect.stringMatching(/^::warning file=a%2Cb%25%0A%3A%3Aerror%3A%3Ax\.js,line=2,/),
      expect.stringMatching(/^::warning title=refactor-trigger::Skipped bad%0A/),
      expect.stringMatching(/^refactor-trigger: 1 smell/),
    ]);
  });
});

describe("GitHub's limits", () => {
  const place = (index) => ({ path: `src/${index}.js`, startLine: 1, endLine: 9 });
  const entry = (index, more) => ({
    outcome: 'found',
    id: `id${index}`,
    type: 'long_method',
    severity: 'important',
    description: 'too long',
    place: place(index),
    others: [],
    metrics: {},
    roi: { multiplier: 1, commits_last_year: 1, hours_saved_per_year: 1, minutes_invested: 1 },
    ...more,
  });
  const report = (count, last, each) => ({
    summary: 'Smells.',
    entries: Array.from({ length: count }, (_, index) => entry(index, index === count - 1 ? last : each)),
    facts: [],
    blockers: [],
    warnings: [],
  });

  test('SARIF keeps the most severe results and 100 places of each, and says so', () => {
    const others = Array.from({ length: 150 }, (_, index) => place(index));
    const { text, leftOut } = renderSarif(report(5002, { severity: 'critical', others }), '');
    const [{ results, invocations }] = JSON.parse(text).runs;
    expect(results).toHaveLength(5000);
    expect(results.at(-1).relatedLocations).toHaveLength(99);
    expect(results.at(-1).message.text).toContain('51 more places left out');
    expect(leftOut).toEqual([expect.stringContaining('5000 most severe of 5002')]);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toBe(leftOut[0]);
  });

  test('annotations stop at 10 of a level, and the log has the rest', () => {
    const lines = renderGithub(report(13, { severity: 'critical', description: 'x'.repeat(5000) }), '').split(
      '\n',
    );
    expect(lines.filter((line) => line.startsWith('::warning'))).toHaveLength(10);
    expect(lines[10].split('::')[2]).toHaveLength(4096);
    expect(lines.slice(11, 13)).toEqual([
      expect.stringMatching(/^::notice .*2 more annotations left out/),
      'warning at src/10.js:1: too long',
    ]);
  });

  test('Markdown fits a pull request', () => {
    const text = renderMarkdown(report(60, {}, { fix: { pattern: 'a', diff: '+a\n'.repeat(3000) } }));
    expect(text.length).toBeLessThan(65_536);
    expect(text).toMatch(/… and 10 more[^]*Left out, to fit a pull request: \d+/);
  });
});

describe('Markdown', () => {
  test('of a run says what changed and why, then the evidence, and folds the diff away', async () => {
    const { root } = createProject({ 'a|b.js': NEST, '.refactorrc.json': UNGATED });
    const html = marked.parse((await cli(root, '--yes', '--format', 'markdown')).stdout);
    expect(html).toMatch(
      /What changed, and why[^]*<td><code>a\|b.js:2-10<[^]*nesting depth 4 -&gt; \d[^]*Evidence[^]*No tests were run[^]*<details>[^]*language-diff/,
    );
  });

  const tagsOf = (markdown) => [...new Set(marked.parse(markdown).match(/(?<=<)[a-z]\w*/g))];

  test.each([
    '<img src=x>',
    '[a](b) ![c](d)',
    '**a** _b_ ~c~',
    '`a` ``b',
    '# a',
    '- a',
    '1. a',
    '> a',
    'a\n===\n```',
    'http://a.example www.a.example',
    '&lt; a | b \\',
  ])('%j stays text', (text) => {
    expect([escaped(text), code(text), codeBlock(text)].map(tagsOf)).toEqual([
      ['p'],
      ['p', 'code'],
      ['pre', 'code'],
    ]);
  });

  test('nobody is mentioned, and no issue is linked', () => {
    expect(escaped('@me #12')).not.toMatch(/@me|#12/);
  });

  test.each(['check', 'plan', '--yes'])('%s keeps names and code as text', async (command) => {
    const source = NEST.replace("'ready'", "'```</details><script>'").replace(
      'export function ship',
      "exports['<i>*x*'] = function",
    );
    const { root } = createProject({ [AWKWARD]: source, '.refactorrc.json': UNGATED });
    const { stdout } = await cli(root, command, '--format', 'markdown');
    expect(tagsOf(stdout).filter((tag) => /^(a|b|i|em|script)$/.test(tag))).toEqual([]);
    expect(marked.parse(stdout)).toContain('&lt;b&gt;`x`, [a](b) 100%:|#1 @me.js:2-10</code>');
  });
});

describe('plan', () => {
  const FILES = {
    'quick.js': nestedFunction('ship', 6),
    'a.js': totalFunction('cart'),
    'b.js': totalFunction('bill'),
    'near.js': nestedFunction('near', 3),
  };

  test('puts each smell in its phase, with what it depends on, totals and targets', async () => {
    const { phases, metrics } = await cliJson(
      createProject(FILES).root,
      'plan',
      '--min-severity',
      'suggestion',
    );
    expect(
      phases.map(({ title, items }) => [
        title,
        items.map((item) => [item.smell, item.files, item.risk, item.depends_on]),
      ]),
    ).toEqual([
      [
        'Phase 1: Quick wins',
        [
          ['complex_conditional', ['quick.js'], 'low', []],
          ['long_method', ['quick.js'], 'low', [1]],
        ],
      ],
      ['Phase 2: Structural changes', [['duplicate_code', ['a.js', 'b.js'], 'medium', []]]],
      ['Phase 3: Optional', [['complex_conditional', ['near.js'], expect.any(String), []]]],
    ]);
    expect(phases[0].totals).toEqual({
      items: 2,
      automatic: 2,
      minutes_invested: 20,
      hours_saved_per_year: 1.7,
      multiplier: 5.1,
    });
    expect(metrics.before).toMatchObject({
      smells: 4,
      deepest_nesting: 6,
      highest_complexity: 21,
      duplicated_lines: 12,
    });
    expect(metrics.target).toMatchObject({ smells: 0, duplicated_lines: 0 });
    expect(metrics.target.deepest_nesting).toBeLessThanOrEqual(3);
  });

  test.each(['text', 'markdown'])('in %s gives every field, and edits nothing', async (format) => {
    const project = createProject(FILES);
    const { stdout } = await cli(project.root, 'plan', '--format', format);
    for (const part of [
      'Phase 1: Quick wins',
      'Files:',
      'Problem:',
      'Remedy:',
      'Impact:',
      'Effort:',
      'Risk:',
      'item 1',
      'Total: 2 items',
      'deepest nesting',
    ]) {
      expect(stdout).toContain(part);
    }
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });
});
