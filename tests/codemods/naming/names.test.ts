import { expect, test } from 'vitest';
import { bestName } from '../../../codemods/naming/index.js';
import { contextFor } from '../../support/codemod.js';
import { regionIn } from '../extract-function/support.js';

function nameOf(body, { head = 'function run(order, items, event)', rest = '', context = {} } = {}) {
  const region = regionIn(`export ${head} {\n${body.join('\n')}\n}\n${rest}`);
  return bestName(region, { ...contextFor({}), ...context })?.name;
}

const SUM = ['«let total = 0;', 'for (const item of items) total += item.price;»', 'use(total);'];

test.each([
  ['bootTree', ['// Boot the tree for this method if it is missing', '«order.x(items);»', 'end();']],
  ['computeTotal', SUM],
  [
    'collectNames',
    ['«const names = [];', 'for (const item of items) names.push(item.name);»', 'use(names);'],
  ],
  [
    'buildHeaders',
    ['«const headers = { id: order.id };', 'if (event) headers.event = event;»', 'use(headers);'],
  ],
  [
    'validateOrder',
    ['«if (!order) throw new Error("a");', 'if (order.id < 0) throw new Error("b");»', 'end();'],
  ],
  [
    'shouldSkipItem',
    ['for (const item of items) {', '«if (!item) continue;', 'if (item.x) continue;»', 'use(item);', '}'],
  ],
  [
    'handleRemoveEvent',
    ['switch (event.type) {', 'case "remove":', '«a(order);', 'b(items);»', 'break;', '}'],
  ],
  ['processItem', ['for (const item of items) {', '«a(item);', 'b(item);»', '}']],
  ['updateOrderStatus', ['«if (event) order.status = 1;', 'else order.status = 2;»', 'end();']],
  ['handleRunError', ['try {', 'a();', '} catch (error) {', '«b(error);', 'c(error);»', '}']],
  [
    'runDevelopmentChecks',
    [
      'if (process.env.NODE_ENV !== "production") {',
      '«if (a()) console.warn("a");',
      'if (b()) console.warn("b");»',
      '}',
    ],
  ],
  [
    'handleDevelopmentMode',
    ['if (process.env.NODE_ENV !== "production") {', '«a(order);', 'return b(items);»', '}'],
  ],
  ['definePageMethods', ['«order.setPage = () => 1;', 'order.getPageCount = () => 2;»', 'end();']],
  ['useQuery', ['«const query = useMemo(() => order.query, [order]);»', 'use(query);']],
])('%s', (name, body) => {
  expect(nameOf(body)).toBe(name);
});

test('a statement about the code is not taken for a command', () => {
  expect(nameOf(['// Cache entries are small', ...SUM])).toBe('computeTotal');
});

test('a name that the file uses is passed over', () => {
  expect(nameOf(SUM, { rest: 'function computeTotal() {}' })).toMatch(/^(?!computeTotal$)\w+Total$/);
});

test('a snake_case file gets a snake_case name', () => {
  expect(nameOf(SUM, { head: 'function run_order(items)' })).toBe('compute_total');
});

test('a method does not take a name that another file uses', () => {
  const region = regionIn(
    `export class A {\nrun() {\n${SUM.join('\n').replace('items', 'this.items')}\n}\n}\n`,
  );
  expect(bestName(region, contextFor({}))?.name).toBe('_computeTotal');
  expect(
    bestName(region, { ...contextFor({}), mentions: (word) => word === '_computeTotal' })?.name,
  ).not.toBe('_computeTotal');
});
