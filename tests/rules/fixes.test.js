import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { code } from '../support/codemod.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { nestedFunction } from '../support/samples.js';
import { copy } from '../support/smelly-code.js';
import { eslintIn } from './support.js';

const SETTINGS = { thresholds: { long_method: { lines: 14 } } };

const nested = (name) => code`
  function ${name}(users, send) {
    for (const user of users) {
      if (user.active) {
        for (const address of user.addresses) {
          if (address.verified) {
            send(address.to);
          }
        }
      }
    }
  }
`;

const LONG = code`
  function printInvoice(invoice, print) {
    // Sum the lines
    let total = 0;
    for (const line of invoice.lines) {
      const gross = line.price * line.quantity;
      total += gross - gross * line.discount;
    }
    total = Math.round(total * 100) / 100;

    print('Invoice', invoice.number);
    print('Customer', invoice.customer);
    print('Issued', invoice.date);
    print('Terms', invoice.terms);
    print('Currency', invoice.currency);
    print('Reference', invoice.reference);
    print('Total', total);
  }
`;

const COPIES = (copy('orderTotal') + '\n' + copy('quoteTotal')).replaceAll('export ', '');

const CASES = {
  nest: [
    nested('notify'),
    "notify([{ active: true, addresses: [{ verified: true, to: 'a' }, {}] }, {}], log)",
  ],
  long: [LONG, 'printInvoice({ number: 7, lines: [{ price: 3, quantity: 2, discount: 0.5 }] }, log)'],
  copies: [
    COPIES,
    'for (const f of [orderTotal, quoteTotal]) log(f({ items: [{ price: 3, quantity: 2 }] }, { shipping: 1 }))',
  ],
};

function trace(text, call) {
  const calls = [];
  runInNewContext(`${text}\n${call}`, { log: (...args) => calls.push(args.join()) });
  expect(calls).not.toEqual([]);
  return calls;
}

async function lint(files, config, options) {
  const project = createProject({ '.refactorrc.json': SETTINGS, ...files }, { git: false });
  return eslintIn(project, config, options).lintFiles(
    Object.keys(files).filter((path) => /\.[jt]s$/.test(path)),
  );
}

describe('--fix', () => {
  it.each([
    ['recommended', 'nest'],
    ['fix', 'nest'],
    ['fix', 'long'],
    ['fix', 'copies'],
  ])('under %s removes the smell in "%s" and keeps its behaviour', async (config, name) => {
    const [text, call] = CASES[name];
    const [{ output, messages }] = await lint({ 'a.js': text }, config, { fix: true });
    expect([typeof output, messages]).toEqual(['string', []]);
    expect(trace(output, call)).toEqual(trace(text, call));
  });

  it('on the command line reaches every file of a long run', () => {
    const built = JSON.stringify(pathToFileURL(join(REPOSITORY, 'dist/rules/plugin.js')).href);
    const names = Array.from({ length: 35 }, (_, n) => `f${n}.js`);
    const project = createProject({
      '.refactorrc.json': { refactorable_smells: { exclude_smells: ['duplicate_code'] } },
      'eslint.config.mjs': `import plugin from ${built};\nexport default [plugin.configs.recommended];`,
      ...Object.fromEntries(names.map((name) => [name, nested('notify')])),
    });
    const eslint = (...args) =>
      execFileSync(process.execPath, [join(REPOSITORY, 'node_modules/eslint/bin/eslint.js'), ...args], {
        cwd: project.root,
        encoding: 'utf8',
      });
    expect(eslint()).toMatch(/35 problems[^]*potentially fixable/);
    expect(eslint('--fix')).toBe('');
  });

  it('flattens no nest whose depth a comment accepts', async () => {
    const text =
      '/* eslint max-depth: [1, 3] */\n' +
      nested('notify').replace('        if (address', '        // eslint-disable-next-line max-depth\n$&');
    const [{ output = text }] = await lint({ 'a.js': text }, 'recommended', { fix: true });
    expect(output).toContain('    if (user.active) {\n');
  });

  it('leaves what `refactor-ignore` declines, for that rule alone', async () => {
    const text = `// refactor-ignore long-method: as the form\n${LONG}\n// refactor-ignore long-method: no matter\n${nested('notify')}`;
    const [{ output, messages }] = await lint({ 'a.js': text }, 'fix', { fix: true });
    expect([output.includes(LONG), output.includes(nested('notify')), messages]).toEqual([true, false, []]);
  });

  it('keeps a BOM and CRLF', async () => {
    const [{ output }] = await lint(
      { 'a.js': `\uFEFF${nested('notify').replaceAll('\n', '\r\n')}` },
      'recommended',
      { fix: true },
    );
    expect(output).toMatch(/^\uFEFFfunction/);
    expect(output).not.toMatch(/(?<!\r)\n/);
  });

  it('does not let two fixes of one pass take the same name', async () => {
    const text = `${LONG}\n${LONG.replace('printInvoice', 'printQuote').replace('gross - gross', 'gross + gross')}`;
    const call = `${CASES.long[1]}; ${CASES.long[1].replace('printInvoice', 'printQuote')}`;
    const [{ output }] = await lint(
      { 'a.js': text },
      { 'long-method': ['warn', { fix: 'all' }] },
      { fix: true },
    );
    const names = output.match(/^function \w+/gm);
    // The second function is left if no other name for its helper is as good.
    expect([names.length > 2, new Set(names).size]).toEqual([true, names.length]);
    expect(trace(output, call)).toEqual(trace(text, call));
  });

  it('writes real types into a helper in TypeScript', async () => {
    const types =
      'interface Invoice { [key: string]: unknown; lines: { price: number; quantity: number; discount: number }[] }\n';
    const text = `${types}export ${LONG.replace('(invoice, print)', '(invoice: Invoice, print: (a: string, b: unknown) => void)')}`;
    const files = { 'a.ts': text, 'tsconfig.json': { compilerOptions: { strict: true, types: [] } } };
    const [{ output }] = await lint(files, 'fix', { fix: true });
    expect(output.match(/function \w+\(\s*invoice: Invoice/g)).toHaveLength(2);
  });

  it('leaves copies in several files to the CLI', async () => {
    const results = await lint({ 'a.js': copy('a'), 'b.js': copy('b') }, 'fix', { fix: true });
    expect(results.map(({ output, messages }) => [output, messages.length, messages[0].suggestions])).toEqual(
      [
        [undefined, 1, undefined],
        [undefined, 1, undefined],
      ],
    );
  });
});

describe('suggestions', () => {
  it.each([
    ['long', 'recommended'],
    ['copies', 'recommended'],
    ['nest', { 'complex-conditional': ['warn', { fix: 'none' }] }],
  ])('offer for "%s" what --fix leaves alone', async (name, config) => {
    const [text, call] = CASES[name];
    const [{ output, messages }] = await lint({ 'a.js': text }, config, { fix: true });
    expect(output).toBeUndefined();
    const [{ desc, fix }] = messages[0].suggestions;
    const changed = text.slice(0, fix.range[0]) + fix.text + text.slice(fix.range[1]);
    expect(desc).toMatch(/^(Extract|Share|Simplify) /);
    expect(trace(changed, call)).toEqual(trace(text, call));
    expect((await lint({ 'a.js': changed }, config))[0].messages).toEqual([]);
  });

  it('offer a constant for a magic string', async () => {
    const [{ messages }] = await lint(
      { 'a.js': "emit('cart:updated');\n".repeat(4) },
      { 'magic-string': 'warn' },
    );
    expect(messages[0].suggestions).toMatchObject([
      { desc: expect.stringMatching(/^Extract \w*CART_UPDATED/) },
    ]);
  });

  it('offer the best few ways, ready or not, while --fix takes none that is not ready', async () => {
    const text =
      'export const pick = (a, b, c, d, e) => {\n  return g((a && b) || (c && d) || e ? 1 : 2);\n};\n';
    const [{ output, messages }] = await lint({ 'a.js': text }, 'fix', { fix: true });
    const texts = messages[0].suggestions.map(({ fix }) => fix.text);
    expect([output, new Set(texts).size > 1]).toEqual([undefined, true]);
  });

  it('in a long file, as its fixes, are planned only where the options ask', async () => {
    const files = { 'a.js': `${nested('notify')}${LONG}/*${' long\n'.repeat(2500)}*/\n` };
    const remedies = async (config) =>
      (await lint(files, config))[0].messages.map(({ fix, suggestions }) => [
        Boolean(fix),
        Boolean(suggestions),
      ]);
    expect(await remedies('recommended')).toEqual([
      [false, false],
      [false, false],
    ]);
    expect(await remedies('editor')).toEqual([
      [true, true],
      [false, true],
    ]);
  });
});

it('reports a protected path, and does not fix it', async () => {
  const settings = { prerequisites: { protected_paths: ['pay'] } };
  const files = {
    '.refactorrc.json': settings,
    'a.js': nestedFunction('a'),
    'pay/a.js': nestedFunction('a'),
  };
  const results = await eslintIn(createProject(files, { git: false }), 'recommended', {
    fix: true,
  }).lintFiles('.');
  expect(results.map(({ output, warningCount }) => [output !== undefined, warningCount])).toEqual([
    [true, 0],
    [false, 1],
  ]);
});
