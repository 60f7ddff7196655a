import { describe, expect, it } from 'vitest';
import { cli, cliJson } from '../support/in-process.js';
import { codesOf, differences, gateCodes, keptFiles, shop, smelly, stateOf } from './support.js';

const smell = (location, more = {}) => ({ type: 'complex_conditional', location, ...more });
const request = (smells, parameters = {}, more = {}) => ({
  detected_smells: smells,
  request_parameters: { user_approved: true, ...parameters },
  ...more,
});

function apply(project, payload, ...args) {
  project.write('node_modules/request.json', payload);
  return cli(project.root, 'apply', 'node_modules/request.json', '--format', 'json', ...args);
}

const resultOf = async (...args) => JSON.parse((await apply(...args)).stdout);

describe('apply', () => {
  it('takes what check prints on stdin, after the lines have moved', async () => {
    const project = shop({ names: ['a', 'b'] });
    const input = JSON.stringify(await cliJson(project.root, 'check', 'src/b.js'));
    project.write('src/b.js', '\n'.repeat(40) + project.read('src/b.js'));
    const { code, stdout } = await project.run(['apply', '-', '--yes', '--format', 'json'], { input });
    expect([code, keptFiles(JSON.parse(stdout))]).toEqual([0, ['src/b.js']]);
    expect(JSON.parse(stdout).warnings.join()).not.toContain('is not read');
  });

  it('warns of each key that it does not read, once, with the one that may be meant', async () => {
    const smells = [1, 2].map(() => smell('src/a.js:2', { extraction: [] }));
    const more = { risk_tolerance: 'low', dry_run: true, context: { criticalty: 'critical', team: 'web' } };
    const result = await resultOf(shop(), request(smells, { user_aproved: true }, more), '--dry-run');
    expect(keptFiles(result)).toEqual(['src/a.js']);
    expect(result.warnings.map((text) => text.replace(/^In \S+ /, ''))).toEqual([
      'risk_tolerance is not read. It belongs in "request_parameters".',
      'dry_run is not read.',
      'context.criticalty is not read. Did you mean "criticality"?',
      'request_parameters.user_aproved is not read. Did you mean "user_approved"?',
      'detected_smells[0].extraction is not read. Did you mean "extractions"?',
    ]);
  });

  it('needs only type and location, and fixes nothing else in the file', async () => {
    const project = shop({ files: { 'src/a.js': smelly('first') + smelly('second') } });
    const result = await resultOf(project, request([smell('src/a.js:14-22')]));
    expect(result).toMatchObject({
      status: 'success',
      smells_left: 0,
      refactorings_applied: [{ subject: 'second' }],
    });
  });

  it('only reports without approval, whatever the payload says of the tests', async () => {
    const project = shop({ extra: 'fail();' });
    const claims = { context: { tests_passing: true, test_coverage: 100 } };
    expect(
      (await resultOf(project, request([smell('src/a.js:2')], { user_approved: false }, claims))).status,
    ).toBe('not_invoked');
    expect(gateCodes(await resultOf(project, request([smell('src/a.js:2')], {}, claims)))).toEqual([
      'tests-failing',
    ]);
  });

  it('reports stale smells, and fixes the rest', async () => {
    const stale = [
      smell('src/a.js:40-50'),
      smell('src/gone.js:1-9'),
      smell('src/a.js:2-10', { type: 'long_method' }),
    ];
    const result = await resultOf(shop(), request([...stale, smell('src/a.js:2-10')]));
    expect([result.smells_fixed, codesOf(result)]).toEqual([1, ['stale', 'stale', 'stale']]);
  });

  it('gives a stale smell no ROI', async () => {
    const { stdout } = await apply(shop(), request([smell('src/gone.js:1')]), '--format', 'text');
    expect(stdout).toContain('stale');
    expect(stdout).not.toContain('ROI ~');
  });

  it('shuts the gate on critical code', async () => {
    const payload = request([smell('src/a.js:2')], {}, { context: { criticality: 'CRITICAL' } });
    expect(gateCodes(await resultOf(shop(), payload))).toEqual(['critical-code']);
  });

  it('tests each change on its own for comprehensive verification', async () => {
    const project = shop({ names: ['a', 'b', 'c'] });
    const smells = ['a', 'b', 'c'].map((name) => smell(`src/${name}.js:2`));
    expect(
      (await resultOf(project, request(smells, { comprehensive_verification: true }))).smells_fixed,
    ).toBe(3);
    expect(project.testRuns()).toBe(4);
  });

  it('caps the risk at risk_tolerance', async () => {
    const body =
      "{ return order.paid && order.packed && order.labelled && order.insured ? 'ready' : 'waiting'; }";
    const transform = `module.exports = ({ source }) => source.replace(/\\{[^]*\\}/, "${body}");\n`;
    const codemods = [{ smell: 'complex_conditional', transform: 'transform.cjs', risk: 'medium' }];
    const project = shop({ files: { 'transform.cjs': transform }, settings: { codemods } });
    const riskAt = async (risk_tolerance) =>
      (await resultOf(project, request([smell('src/a.js:2')], { risk_tolerance }), '--dry-run'))
        .refactorings_applied[0].risk;
    expect([await riskAt('low'), await riskAt('medium')]).toEqual(['low', 'medium']);
  });

  const clean = JSON.stringify(request([smell('src/a.js:2-10', { severity: 'important' })]), null, 2);
  it.each([
    ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['comments and trailing commas', `// by hand\n${clean.replace('true', 'true, /* sure */')}`],
    [
      'upper case',
      clean.replace('important', 'IMPORTANT').replace('complex_conditional', 'COMPLEX-CONDITIONAL'),
    ],
    ['a relative Windows path', clean.replace('src/a.js', '.\\\\src\\\\a.js')],
    ['an absolute Windows path', clean.replace('src/a.js', 'C:\\\\work\\\\shop\\\\src\\\\a.js')],
  ])('reads a payload with %s', async (_, payload) => {
    expect(keptFiles(await resultOf(shop(), payload, '--dry-run'))).toEqual(['src/a.js']);
  });

  it.each([
    ['', /is empty/],
    ['{"detected_smells": [', /not valid JSON/],
    [{}, /At detected_smells/],
    [
      request([{ type: 'god_class', location: 'src/a.js:1' }]),
      /detected_smells\[0\]\.type: expected one of long_method/,
    ],
    [request([smell('src/a.js')]), /has no line number/],
    [request([{ type: 'long_method', locaton: 'src/a.js:1' }]), /Did you mean "location"/],
    [
      request([smell('src/a.js:2', { extractions: [{ lines: '3', name: 'a', typs: {} }] })]),
      /extractions\[0\].typs is not read. Did you mean "types"/,
    ],
    [request([{ location: 'src/a.js:1' }, smell('src/a.js')]), /\[0\]\.type[^]*\[1\]\.location/],
    [request([smell('src/a.js:9-2')]), /no valid range/],
    [request([smell('../outside.js:1-9')]), /no file inside the project/],
    [request([smell('src/a.js:2')], { user_approved: 'false' }), /user_approved/],
    [' '.repeat(17 * 2 ** 20), /over the limit of 16 MB/],
  ])('refuses a bad payload with its cause (%#)', async (payload, cause) => {
    const project = shop();
    const before = stateOf(project);
    const { code, stderr } = await apply(project, payload);
    expect(stderr).toMatch(cause);
    expect([code, differences(project, before)]).toEqual([2, []]);
  });
});
