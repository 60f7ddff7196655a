import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadSettings } from '../../src/project/config/load.js';
import { resumeState, runRequest, startState } from '../../src/request/run.js';
import { call, startModel, together } from '../llm/support/model-server.js';
import { createProject, REPOSITORY } from '../support/project.js';

export const PRICE = `export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.price * item.count;
  return sum;
}
`;
export const testOf = (assertion, names = 'total') => `import assert from 'node:assert';
import test from 'node:test';
import { ${names} } from '../src/price.js';
test('price', () => ${assertion});
`;

/** A small JavaScript package. The request in most tests is to extract `lineTotal` from `total`. */
export function shop(files = {}, settings = {}) {
  return createProject({
    'package.json': { name: 'shop', type: 'module' },
    '.refactorrc.json': {
      ...settings,
      verification: { test_command: 'node --test', ...settings.verification },
    },
    'src/price.js': PRICE,
    'test/price.test.js': testOf('assert.equal(total([{ price: 2, count: 2 }]), 4)'),
    ...files,
  });
}

export function withTools(project) {
  symlinkSync(join(REPOSITORY, 'node_modules'), join(project.root, 'node_modules'), 'junction');
  return project;
}

export const change = (action, file, symbol = null) => ({
  action,
  file,
  symbol,
  goal: 'as asked',
  requirements: ['R1'],
});
export const CHANGES = [
  change('ADD', 'src/price.js', 'lineTotal'),
  change('MODIFY', 'src/price.js', 'total'),
];
export const planOf = (changes, more = {}) => ({
  modules: changes.map(({ file }) => ({ file, purpose: 'prices' })),
  changes,
  dependencies: [],
  risk: { level: 'low', reason: 'a small change' },
  ...more,
});

// What the roles say.
export const plans = (changes = CHANGES, more?) =>
  call('submit_plan', {
    analysis: {
      summary: 'Extract a function',
      requirements: [{ id: 'R1', description: 'Do it' }],
      assumptions: [],
    },
    plan: planOf(changes, more),
  });
export const submits = call('submit_implementation', { summary: 'Done' });
export const writes = (files) =>
  together(...Object.entries(files).map(([path, content]) => call('write_file', { path, content })), submits);
export const priceWith = (body = 'return item.price * item.count;') =>
  `${PRICE.replace('item.price * item.count', 'lineTotal(item)')}\nexport function lineTotal(item) {\n  ${body}\n}\n`;
export const extracts = (body?) => writes({ 'src/price.js': priceWith(body) });
export const rules = (fault, changes?, more?) =>
  call('submit_ruling', {
    fault,
    reasoning: `The ${fault} is wrong.`,
    guidance: 'Look again.',
    corrected_plan: changes ? planOf(changes, more) : null,
  });
export const reports = (issues = [], verdict = 'approved') =>
  call('submit_verification', { verdict, summary: 'Looked at it.', issues });
export const issue = (type, description = 'Something is off') => ({ type, description, evidence: 'line 3' });

/** Runs a request in this process. `dialog` stands in for the terminal. */
export async function request(project, script, { dialog, resume = false, cwd, ...options } = {}) {
  const model = await startModel(script);
  const { root } = project;
  const { settings } = await loadSettings(root);
  const asked = { text: 'Extract lineTotal', paths: ['src'], yes: true, ...options };
  const state = resume ? resumeState(root, asked.yes) : startState(root, asked);
  const notes = [];
  const result = await runRequest({
    root,
    cwd,
    settings,
    state,
    signal: new AbortController().signal,
    note: (line) => notes.push(line),
    openDialog: () => dialog && { close() {}, ...dialog },
  });
  return { result, model, notes, state };
}
