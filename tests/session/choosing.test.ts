import { describe, expect, it } from 'vitest';
import { openSession } from '../../src/api/run.js';
import { loadSettings } from '../../src/project/config/load.js';
import { code } from '../support/codemod.js';
import { cli, cliJson } from '../support/in-process.js';
import { INVOICE, invoicing } from '../support/invoice.js';
import { nestedFunction } from '../support/samples.js';

const FILE = 'src/invoice.js';
const BOTH = { [FILE]: `${INVOICE}\n${nestedFunction('status')}` };
const subjects = async (project, ...args) =>
  (await cliJson(project.root, 'check', ...args)).detected_smells.map(({ subject }) => subject).sort();

function apply(project, smells, ...args) {
  const detected_smells = smells.map((smell) => ({
    type: 'long_method',
    location: `${FILE}:1-19`,
    ...smell,
  }));
  project.write('node_modules/request.json', { detected_smells });
  return cli(project.root, 'apply', 'node_modules/request.json', ...args);
}

describe('which smells', () => {
  it('are picked by line, by id and by kind', async () => {
    const project = invoicing(BOTH);
    const [{ id }] = (await cliJson(project.root, 'check', `${FILE}:24`)).detected_smells;
    expect(await subjects(project, id)).toEqual(['status']);
    expect(await subjects({ root: `${project.root}/src` }, 'invoice.js:5', id)).toEqual([
      'invoice',
      'status',
    ]);
    expect(await subjects(project, '--only', 'lines')).toEqual(['invoice']);
    expect(await subjects(project, '--only', 'complexity,complex-conditional')).toEqual(['status']);
    expect((await cli(project.root, 'check', `${FILE}:20`)).stdout).toContain(
      'has some at lines 1-19, 22-30',
    );
    expect(await cli(project.root, 'check', '--only', 'size')).toMatchObject({ code: 2 });
  });

  it('are named where there are none, since the files have others', async () => {
    const { root } = invoicing();
    expect((await cli(root, 'check', `${FILE}:20`)).stdout).toContain(`No smells at ${FILE}:20 in 1 file.`);
    expect((await cli(root, '--only', 'magic_string')).stdout).toMatch(
      /takes --min-severity suggestion[^]*No smells found for --only magic_string/,
    );
  });

  it('go into the baseline one at a time', async () => {
    const project = invoicing(BOTH);
    const [{ id }] = (await cliJson(project.root, 'check', `${FILE}:1`)).detected_smells;
    await cli(project.root, 'baseline', `${FILE}:24`);
    expect(await subjects(project)).toEqual(['invoice']);
    expect(await cliJson(project.root, 'baseline', id, `${FILE}:24`)).toMatchObject({ smells: 2 });
    expect(await cli(project.root, 'baseline', `${FILE}:21`)).toMatchObject({ code: 2 });
    expect(await subjects(project)).toEqual([]);
  });

  it('are verified by id, whether the edit has fixed them or not', async () => {
    const project = invoicing(BOTH);
    const [{ id }] = (await cliJson(project.root, 'check', `${FILE}:24`)).detected_smells;
    const verified = async (target) =>
      (await cliJson(project.root, 'verify', target, '--no-tests')).functions.map(({ name }) => name);
    project.write(FILE, BOTH[FILE].replace('/ 5', '/ 4').replace('ready', 'done'));
    expect(await verified(id)).toEqual(['status']);
    project.write(FILE, `${INVOICE}\nexport function status(order) {\n  return 'ready';\n}\n`);
    expect(await verified(id)).toEqual(['status']);
    await expect(verified('long_method-00000000-00000000')).rejects.toThrow('No smell has the id');
  });

  it('are hidden by a baseline, which says how to pay them down', async () => {
    const project = invoicing(BOTH);
    await cli(project.root, 'baseline');
    const hint = 'The baseline hides 2 smells; `npx refactor-trigger src --all` pays that debt down.';
    for (const args of [['check'], ['plan'], ['--yes']])
      expect((await cli(project.root, ...args, 'src')).stdout).toContain(hint);
    expect((await cli(project.root, '--only', 'lines')).stdout).toContain(
      'refactor-trigger --only lines --all`',
    );
    expect(await subjects(project, '--all')).toEqual(['invoice', 'status']);
    expect(await subjects(project, 'src', `${FILE}:1`)).toEqual(['invoice']);
    const { refactorings_applied } = await cliJson(project.root, `${FILE}:24`, '--dry-run');
    expect(refactorings_applied).toMatchObject([{ subject: 'status' }]);
  });
});

describe('options', () => {
  it('are applied by id under given names, after the function has moved', async () => {
    const project = invoicing();
    const { smell, options, regions } = await cliJson(project.root, 'options', `${FILE}:5`);
    expect(regions).toContainEqual(
      expect.objectContaining({ lines: '10-15', inputs: ['refunds'], outputs: ['returned'] }),
    );
    expect(new Set(options.map(({ patch }) => patch)).size).toBeGreaterThan(1);
    const { id, names, patch, metrics_after } = options.at(-1);
    project.write('node_modules/option.patch', patch);
    project.git('apply', '--check', 'node_modules/option.patch');

    project.write(FILE, `export const VAT = 20;\n\n${INVOICE}`);
    const choice = { id: smell.id, option: id, names: { [names[0].key]: 'tallyUp' } };
    const result = JSON.parse((await apply(project, [choice], '--yes', '--format', 'json')).stdout);
    expect(result.refactorings_applied).toMatchObject([{ evidence: 'tested', metrics_after }]);
    expect(project.read(FILE)).toContain('function tallyUp(');
  });

  it('include a split whose alike arms are clones afterwards', async () => {
    const removes = (kind) => code`
      case '${kind}':
        log('${kind}', event.id);
        state.rows = state.rows
          .filter((row) => row.id !== event.id)
          .map((row) => ({ ...row, seen: true }))
          .sort((a, b) => a.time - b.time)
          .slice(0, state.limit);
        state.changed = Date.now();
        return state.rows.length;
    `;
    const sends = (kind) => code`
      case '${kind}':
        if (!state.socket) throw new Error('${kind}');
        state.socket.send({
          id: event.id,
          body: JSON.stringify(event.body),
          tries: event.tries + 1,
        });
        state.pending.add(event.id);
        return state.pending.size;
    `;
    const arms = `${removes('a')}case 'x': return 0;\n${sends('b')}case 'y': throw event;\n${sends('c')}case 'z': break;\n${removes('d')}`;
    const text = `export function reduce(state, event) {\nswitch (event.type) {\n${arms}}\n}\n`;
    const project = invoicing({ [FILE]: text }, { thresholds: { long_method: { lines: 25 } } });
    const [best] = (await cliJson(project.root, 'options', `${FILE}:1`)).options;
    expect(best.names).toHaveLength(4);
    expect(best.concerns).toContain('the new code has smells of its own, to be fixed next');
  });

  it('each come with the command that carries them out', async () => {
    const project = invoicing();
    const { stdout } = await cli(project.root, 'options', `${FILE}:1`);
    const args = /npx refactor-trigger (apply .*)/.exec(stdout)[1].split(' ');
    const { code, stdout: patch } = await cli(project.root, ...args, '--name', 'n1=tallyUp', '--dry-run');
    expect([code, patch]).toEqual([0, expect.stringContaining('+function tallyUp(')]);
  });

  it('are not carried out under the NAME that stands for a missing one', async () => {
    const step = (at) =>
      `  a[${at}] += b[${at}];\n  b[a[${at}]] = ${at};\n  a[b[${at}]]++;\n  b[${at}] ^= a[9];\n  a[9] *= b[7];\n\n`;
    const project = invoicing({ [FILE]: `export function f(a, b) {\n${[0, 1, 2].map(step).join('')}}\n` });
    const { stdout } = await cli(project.root, 'options', `${FILE}:1`);
    const args = /npx refactor-trigger (apply .*=NAME)/.exec(stdout)[1].split(' ');
    expect((await cli(project.root, ...args, '--dry-run')).stderr).toContain('NAME stands for');
  });

  it('pass on the settings file that they were found with', async () => {
    const project = invoicing(
      { 'strict.json': { thresholds: { long_method: { lines: 15 } } } },
      { thresholds: {} },
    );
    const { stdout } = await cli(project.root, 'options', `${FILE}:1`, '--config', 'strict.json');
    const args = /npx refactor-trigger (apply .*)/.exec(stdout)[1].split(' ');
    expect(await cli(project.root, ...args, '--dry-run')).toMatchObject({ code: 0 });
    expect(stdout).toMatch(/ extract \S+ --config \S*strict.json /);
  });

  it('name their file from the folder that they were asked for in', async () => {
    const project = invoicing({ [`lib/${FILE}`]: nestedFunction('status') });
    const printed = async (...args) =>
      Object.values(await cli(`${project.root}/lib`, ...args))
        .join()
        .match(/(?<=npx refactor-trigger (\w+ )?)[\w./]+\.js/g);
    const target = `../${FILE}:1`;
    expect(new Set(await printed('options', target))).toEqual(new Set([`../${FILE}`]));
    expect(await printed('apply', target, '--option', 'gone')).toEqual([`../${FILE}`]);
    await cli(project.root, 'baseline');
    expect(await printed(FILE, '--dry-run')).toEqual([FILE]);
  });

  it('are refused once stale, with every other fault, before any test runs', async () => {
    const project = invoicing(BOTH);
    const [{ id }] = (await cliJson(project.root, 'options', `${FILE}:1`)).options;
    project.write(FILE, BOTH[FILE].replace('/ 5', '/ 4'));
    const extractions = [{ lines: '23-24', name: 'invoice' }];
    const nest = { type: 'complex_conditional', location: `${FILE}:22-30`, extractions };
    const { code, stderr } = await apply(project, [{ option: id }, nest, { location: FILE }], '--yes');
    expect(stderr).toContain('has no line number');
    expect(stderr).toMatch(
      /is stale[^]*cut through a statement[^]*"invoice" is already in use[^]*options src/,
    );
    expect([code, project.git('status', '--porcelain', '--ignored')]).toEqual([
      2,
      expect.stringContaining(FILE),
    ]);
    expect(() => project.read('node_modules/runs')).toThrow();
  });
});

it.each([
  [['apply', FILE], /is a source file[^]*options/],
  [['apply', `${FILE}:1`, '--name', 'tallyUp'], /needs --option[^]*options src.invoice.js:1/],
  [['apply', `${FILE}:1`, '--option', '1'], /by its id[^]*options src.invoice.js:1/],
  [['extract', `${FILE}:10-15`, '--name', 'NAME'], /NAME stands for/],
  [['extract', `${FILE}:10-15`, '--name', 'a', '--type', 'Refund'], /--type Refund[^]*NAME=TYPE/],
  [['options', FILE], /check --all/],
])('%j is refused with what to write instead', async (args, advice) => {
  expect(await cli(invoicing().root, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(advice),
  });
});

it('a bad target hides no other fault of its batch', async () => {
  const { root } = invoicing();
  const fixes = [
    { id: 'nonsense' },
    { id: 'src/gone.js:1' },
    { id: 'test.js:1' },
    { id: `${FILE}:1`, extractions: [{ lines: '10-15', name: 'invoice' }] },
  ];
  const { settings } = await loadSettings(root);
  await expect(openSession(root).apply({ paths: ['.'], settings, dryRun: true }, fixes)).rejects.toThrow(
    /nonsense does not name[^]*no file or folder src.gone.js[^]*no smell at test.js:1[^]*already in use/,
  );
});

describe('chosen lines', () => {
  it('follow their code when an earlier choice moves it, and outlive its revert', async () => {
    const project = invoicing(BOTH);
    const nest = {
      type: 'complex_conditional',
      location: `${FILE}:22-30`,
      extractions: [{ lines: '24-28', name: 'labelledStatus' }],
    };
    const extractions = [{ lines: '10-15', name: 'failTheTests' }];
    const { stdout } = await apply(project, [{ extractions }, nest], '--yes', '--format', 'json');
    expect(JSON.parse(stdout)).toMatchObject({
      refactorings_applied: [{ methods_extracted: ['labelledStatus'] }],
      refactorings_reverted: [{ subject: 'invoice' }],
    });
    expect(project.read(FILE)).toContain(INVOICE);
  });

  it('say so when they leave the smell', async () => {
    const project = invoicing({}, { thresholds: { long_method: { lines: 10 } } });
    const extractions = [{ lines: '10-15', name: 'sumRefunds' }];
    const { stdout } = await apply(project, [{ extractions }], '--yes', '--eager', '--format', 'json');
    const { recommendations } = JSON.parse(stdout);
    expect(recommendations).toMatchObject([{ reason: 'The chosen fix left it over its limit.' }]);
  });

  it('are extracted where there is no smell, and count as no smell fixed', async () => {
    const project = invoicing({}, { thresholds: {} });
    const { code, stdout } = await cli(project.root, 'extract', `${FILE}:10-15`, '--name', 'sumRefunds');
    expect([code, stdout]).toEqual([0, expect.stringContaining('Made 1 refactoring.')]);
    expect(project.read(FILE)).toContain('const returned = sumRefunds(refunds);');
  });

  it('are one refactoring where several are in one function without a smell', async () => {
    const project = invoicing({}, { thresholds: {} });
    const at = (lines, name) => ({ location: `${FILE}:${lines}`, extractions: [{ lines, name }] });
    const { stdout } = await apply(
      project,
      [at('10-15', 'sumRefunds'), at('17', 'taxOn')],
      '--yes',
      '--format',
      'json',
    );
    expect(JSON.parse(stdout)).toMatchObject({
      smells_found: 0,
      refactorings_applied: [{ methods_extracted: ['sumRefunds', 'taxOn'] }],
    });
  });

  it('must be in the function that holds their nest', async () => {
    const nest = {
      type: 'complex_conditional',
      location: `${FILE}:22-30`,
      extractions: [{ lines: '10-15', name: 'sumRefunds' }],
    };
    expect((await apply(invoicing(BOTH), [nest], '--dry-run')).stderr).toContain('outside the function');
  });

  it('do not leave the comment that declined their smell behind', async () => {
    const text = `// refactor-ignore complex-conditional: as in the spec\n${nestedFunction('status')}`;
    const project = invoicing({ 'src/status.js': text });
    const { code, stderr } = await cli(
      project.root,
      'extract',
      'src/status.js:3-11',
      '--name',
      'stageOf',
      '--dry-run',
    );
    expect([code, stderr]).toEqual([1, expect.stringMatching(/a\s+comment\s+accepts/)]);
  });

  it('become one function where they have one name and differ in values', async () => {
    const count = (kind) =>
      `  const ${kind}s = rows\n    .filter((row) => row.kind === '${kind}')\n    .filter((row) => row.amount > 0)\n    .map((row) => row.amount)\n    .sort();\n`;
    const text = `export function tally(rows) {\n${count('sale')}  log(sales);\n${count('refund')}  return [sales, refunds];\n}\n`;
    const project = invoicing({ [FILE]: INVOICE, 'src/tally.js': text });
    const merge = (...ranges) =>
      apply(
        project,
        [
          {
            location: 'src/tally.js:1-14',
            extractions: ranges.map((lines) => ({ lines, name: 'amountsOf' })),
          },
        ],
        '--dry-run',
      );
    const { stdout } = await merge('2-6', '8-12');
    expect(stdout).toMatch(
      /\+ {2}const sales = amountsOf\(rows, 'sale'\);[^]*\+ {2}const refunds = amountsOf\(rows, 'refund'\);/,
    );
    expect(await merge('2-6', '13-13')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('given twice'),
    });
    const extractions = [
      { lines: '2-6', name: 'amountsOf' },
      { lines: '8-12', name: 'amountsOf' },
      { lines: '7', name: 'show' },
    ];
    const mixed = await apply(project, [{ location: 'src/tally.js:1-14', extractions }], '--dry-run');
    expect(mixed.stderr).toContain('only in a fix of their own');
    const stray = [{ lines: '2-6', name: 'amountsOf', module: '../amounts.js' }];
    const outside = await apply(
      project,
      [{ location: 'src/tally.js:1-14', extractions: stray }],
      '--dry-run',
    );
    expect(outside).toMatchObject({ code: 2, stderr: expect.stringMatching(/inside\s+the\s+project/) });
  });

  it('may lie outside the function only as copies of some inside', async () => {
    const copy = INVOICE.replace('function invoice', 'function quote');
    const project = invoicing({ [FILE]: INVOICE + copy });
    const shift = INVOICE.split('\n').length - 1;
    const extract = (name) => {
      const extractions = [
        { lines: '10-15', name: 'sumRefunds' },
        { lines: `${10 + shift}-${15 + shift}`, name },
      ];
      return apply(project, [{ extractions }], '--dry-run');
    };
    expect((await extract('sumRefunds')).stdout.match(/= sumRefunds\(refunds\)/g)).toHaveLength(2);
    expect((await extract('sumOthers')).stderr).toContain('are outside the function');
  });

  it('go through the gate', async () => {
    const project = invoicing({}, { thresholds: {}, prerequisites: { protected_paths: ['src'] } });
    const { code, stdout } = await cli(project.root, 'extract', `${FILE}:10-15`, '--name', 'sumRefunds');
    expect([code, stdout, project.read(FILE)]).toEqual([
      1,
      expect.stringContaining('protected path'),
      INVOICE,
    ]);
  });
});

it('a mistyped refactor-ignore gets a warning, and changes no exit code', async () => {
  const text = '/**\n * refactor-ignore long-methd: why\n */\nexport const a = 1;\n';
  const { code, stdout, stderr } = await cli(invoicing({ 'src/a.js': text }).root, 'check', 'src/a.js');
  expect(code).toBe(0);
  expect(stdout + stderr).toMatch(/src\/a\.js:2 names "long-methd"[^]*long-method,\s+duplicate-code/);
});

it('annotations say what a baseline hides', async () => {
  const { root } = invoicing();
  await cli(root, 'baseline');
  expect((await cli(root, 'check', '--format', 'github')).stdout).toContain('The baseline hides 1 smell');
});

it('with no option for want of packages, the next step is to install them', async () => {
  const rows = Array.from(
    { length: 16 },
    (_, at) => `        <td data-n${at}={t('a')}>{form.cell${at}}</td>`,
  );
  const text = `import { useForm, useText } from 'forms';
import { log } from 'some-alias';
import React from 'react';

export function Sheet() {
  const form = useForm(log);
  const t = useText(form);
  return (
    <table onClick={() => t(form)}>
      <tr>
${rows.slice(0, 8).join('\n')}
      </tr>
      <tr>
${rows.slice(8).join('\n').replaceAll('td', 'th')}
      </tr>
    </table>
  );
}
`;
  const { root } = invoicing({
    'package.json': { type: 'module', dependencies: { forms: '1', react: '19' } },
    'node_modules/react/package.json': {},
    'tsconfig.json': { compilerOptions: { jsx: 'preserve', lib: ['es5'], types: [] } },
    'src/sheet.tsx': text,
  });
  expect(await cliJson(root, 'options', 'src/sheet.tsx:5')).toMatchObject({
    options: [],
    obstacles: [expect.stringContaining('do not resolve: forms is not installed.')],
    steps: [expect.stringMatching(/^Install/), expect.stringContaining('refactor-ignore long-method')],
  });
  const { stderr } = await cli(root, 'extract', 'src/sheet.tsx:10-19', '--name', 'Cells', '--dry-run');
  expect(stderr).toMatch(/forms is not installed[^]*"Cells" would look like a component/);
});
