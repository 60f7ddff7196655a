import { createProject } from './project.js';

/** Too long under a limit of 15 lines. Lines 2-8 and 10-15 are the two things that it does. */
export const INVOICE = `export function invoice(order, refunds) {
  let net = 0;
  for (const item of order.items) {
    if (item.taxed) {
      net += item.price / 5;
    }
    net += item.price;
  }

  let returned = 0;
  for (const refund of refunds) {
    if (refund.settled) {
      returned += refund.amount;
    }
  }

  const due = net - returned;
  return { id: order.id, due };
}
`;

const TEST = `import assert from 'node:assert';
import fs from 'node:fs';
import { invoice } from './src/invoice.js';
fs.mkdirSync('node_modules', { recursive: true });
fs.appendFileSync('node_modules/runs', '.');
const text = fs.readFileSync('src/invoice.js', 'utf8');
if (text.includes('hangForever')) {
  fs.writeFileSync('node_modules/hanging', '');
  await new Promise(() => setInterval(() => {}, 1000));
}
assert(!text.includes('failTheTests'));
const order = { id: 7, items: [{ price: 10, taxed: true }] };
assert.deepEqual(invoice(order, [{ amount: 2, settled: true }]), { id: 7, due: 10 });
`;

/** A repository with that function under a passing test, which a name can make fail or hang. */
export function invoicing(files = {}, settings = {}) {
  return createProject({
    'package.json': { type: 'module' },
    '.gitignore': 'node_modules\n',
    '.refactorrc.json': {
      thresholds: { long_method: { lines: 15 } },
      verification: { test_command: 'node test.js' },
      prerequisites: { min_test_coverage: 0 },
      ...settings,
    },
    'src/invoice.js': INVOICE,
    'test.js': TEST,
    ...files,
  });
}
