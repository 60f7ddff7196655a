import { expect, test } from 'vitest';
import { bestName } from '../../../../codemods/engine/naming/index.js';
import { contextFor, limits } from '../../../support/codemod.js';
import { regionIn } from '../extraction/support.js';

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
  ['skipSpaces', ['let pos = order.start;', '«while (isSpace(items[pos])) pos++;»', 'use(pos);']],
  ['shouldSkipDispatch', ['«const skipDispatch = order.quiet && !event.forced;»', 'use(skipDispatch);']],
  [
    'createMouseHandlers',
    [
      '«const onMouseUp = () => order.up();',
      'const onMouseDown = () => order.down();»',
      'use(onMouseUp, onMouseDown);',
    ],
  ],
  ['useResetTree', ['«useEffect(function resetTree() { order.reset(); }, [order, items]);»', 'end();']],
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

test.each([
  [
    'an output that most of the code has nothing to do with',
    [
      '«const start = order.position;',
      'order.version = null;',
      'order.tags = {};',
      'event.reset(order);',
      'items.clear();»',
      'use(start);',
    ],
    /start/i,
  ],
  [
    'an output that only stands among the guards',
    [
      '«const next = order.line + 1;',
      'if (!items.length) return false;',
      'if (event.done) return false;',
      'if (order.closed) return false;»',
      'use(next);',
    ],
    /next/i,
  ],
  [
    'a comment that speaks of the first block only',
    [
      '// fix port number',
      '«if (!order.port) order.port = event.port;',
      'if (order.host) {',
      'order.host = a(order.host);',
      'order.ip = b(order.host);',
      'order.zone = c(order.host);',
      '}»',
      'end();',
    ],
    /port/i,
  ],
  [
    'a switch that says how, not what',
    ['const silent = event.x;', '«if (!silent) {', 'a(order);', 'b(items);', '}»', 'end();'],
    /silent/i,
  ],
  [
    'one of many reasons',
    ['«if (order.user && order.host && order.port) {', 'a(order);', 'b(items);', '}»', 'end();'],
    /user|host|port/i,
  ],
  [
    'a check, where the code always throws',
    [
      'try { a(); } catch (error) {',
      '«if (error.code) throw new TypeError(error.code);',
      'throw error;»',
      '}',
    ],
    /^validate/,
  ],
])('no name is taken from %s', (_, body, misleading) => {
  expect(nameOf(body) ?? '').not.toMatch(misleading);
});

test('one snake_case function among camelCase variables sets no style', () => {
  const rest = 'const firstLine = 1, lastLine = 2;';
  expect(nameOf(SUM, { head: 'function html_block(items)', rest })).toBe('computeTotal');
});

test('a vague name serves only where the limits are far below the defaults', () => {
  const body = ['«a(order);', 'b(order.id, order.total);»', 'end();'];
  expect(nameOf(body)).toBeUndefined();
  expect(nameOf(body, { context: { thresholds: limits({ long_method: { lines: 15 } }) } })).toBe(
    'processOrder',
  );
});

test('a constructor sets its fields up, and does not update them', () => {
  const body = ['«this.readyQ = queue(items);', 'this.readyQ.drain = null;»', 'end();'];
  expect(nameOf(body, { head: 'function Boot(items)' })).toBe('initReadyQueue');
});
