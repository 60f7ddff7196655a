import { describe, expect, test } from 'vitest';
import { READY } from '../../../../codemods/engine/weights.js';
import { CONFIDENCE } from '../../../../codemods/engine/naming/confidence.js';
import { freeLocalName } from '../../../../codemods/engine/naming/fresh.js';
import { sharedIdeas } from '../../../../codemods/engine/naming/from-copies.js';
import { bestName } from '../../../../codemods/engine/naming/index.js';
import { idea } from '../../../../codemods/engine/naming/words.js';
import { contextFor } from '../../../support/codemod.js';
import { regionIn } from '../extraction/support.js';

/** `body` has a `|` for each line break. */
function chosen(body, { head = 'function run(order, items, event)', rest = '', reserved = [] } = {}) {
  const region = regionIn(`export ${head} {\n${body.replaceAll(' | ', '\n')}\n}\n${rest}`);
  return bestName(region, contextFor({}), reserved);
}

/** Put together from the words around the code, and so left for a person to confirm. */
const BY_CUSTOM = `assertNoCycle buildUpgradeHeaders compareParcels computeDeliveryRange createPriceTable
  createTaxRateGetter handleRemoveEvent handleSocketClose initReadyQueue`.split(/\s+/);

function expectNamed(name, body, head) {
  const { name: actual, quality } = chosen(body, { head });
  expect(actual).toBe(name);
  if (BY_CUSTOM.includes(name)) expect(quality).toBe(CONFIDENCE.customary);
  else expect(quality).toBeGreaterThanOrEqual(READY.confidence);
}

const SUM = '«let total = 0; | for (const item of items) total += item.price;» | use(total);';

describe('a good name comes', () => {
  test.each([
    ['bootTree', '// Boot the tree for this method if it is missing | «order.tree.x(items);» | end();'],
    ['dropStaleLeases', '// If the pool is full, drop stale leases | «order.leases.x(items);» | end();'],
    ['convertCentsToEuros', '// Converts cents to euros | «order.cents /= 100;» | end();'],
    ['stampGifts', '// Stamp the gifts | if (order.gifts) { | «a(order.gifts);» | } | end();'],
    ['stampParcelLabels', '// Stamp the parcel labels | «a(order.labels);» | end();'],
    ['clearCartTotals', "// Now clear the cart's totals | «a(order.totals);» | end();"],
  ])('from the comment: %s', (name, body) => expectNamed(name, body));

  test.each([
    ['computeTotal', SUM],
    [
      'collectLabels',
      '«const labels = []; | for (const item of items) labels.push(item.name);» | use(labels);',
    ],
    [
      'resolveParcelCarrier',
      '«let finalParcelCarrier; | if (event) finalParcelCarrier = event.by; | else finalParcelCarrier = order.by;» | use(finalParcelCarrier);',
    ],
    [
      'sortParcels',
      '«const sortedParcels = items.slice(); | sortedParcels.sort(byWeight);» | use(sortedParcels);',
    ],
    [
      'countGifts',
      '«let giftCount = 0; | for (const item of items) if (item.gift) giftCount++;» | use(giftCount);',
    ],
    [
      'groupParcelsByZone',
      '«const parcelsByZone = {}; | for (const item of items) parcelsByZone[item.zone] = item;» | use(parcelsByZone);',
    ],
    [
      'readManifest',
      '«const text = readFileSync(order.path); | const manifest = JSON.parse(text);» | use(manifest);',
    ],
    ['createPriceTable', '«const result = new PriceTable(order, items);» | use(result);'],
    [
      'computeDeliveryRange',
      '«const deliveryStart = order.day + 1; | const deliveryEnd = order.day + 3;» | use(deliveryStart, deliveryEnd);',
    ],
    ['shouldSkipDispatch', '«const skipDispatch = order.quiet && !event.forced;» | use(skipDispatch);'],
    [
      'createMouseHandlers',
      '«const onMouseUp = () => order.up(); | const onMouseDown = () => order.down();» | use(onMouseUp, onMouseDown);',
    ],
    ['createTaxRateGetter', '«const getTaxRate = () => order.rate;» | use(getTaxRate);'],
    ['skipSpaces', 'let pos = order.start; | «while (isSpace(items[pos])) pos++;» | use(pos);'],
  ])('from the result: %s', (name, body) => expectNamed(name, body));

  test.each([
    [
      'validateOrder',
      '«if (!order) throw new Error("a"); | if (order.id < 0) throw new Error("b");» | end();',
    ],
    [
      'validateCurrency',
      '«if (!known(order.c, event)) throw new Error("Unknown currency: " + order.c);» | end();',
    ],
    ['assertNoCycle', '«if (order.cycle) { | throw new Error("a"); | }» | end();'],
    [
      'warnAboutDeprecatedCoupon',
      '«if (order.coupon !== undefined) console.warn("This field is deprecated");» | end();',
    ],
    [
      'saveReceipt',
      '«try { | a(order.receipt); | } catch { | throw new Error("Could not save the receipt"); | }» | end();',
    ],
  ])('from checks and messages: %s', (name, body) => expectNamed(name, body));

  test.each([
    ['applyOrderDefaults', '«order.zone ??= 1; | order.speed = order.speed || 2;» | end();'],
    [
      'startRetryTimer',
      '«clearTimeout(order.retryTimer); | order.retryTimer = setTimeout(event, 9);» | end();',
    ],

    ['closeSockets', '«for (const socket of order.sockets) socket.close();» | end();'],
    ['notifyObservers', '«order.observers.forEach((observer) => observer.onChange(event));» | end();'],
    ['emitOrderShipped', '«event.emit("order-shipped", { id: order.id });» | end();'],
    ['addOrderListeners', '«order.on("paid", a); | order.on("lost", b);» | end();'],
    [
      'sendNotFoundResponse',
      'const res = event.res; | «res.setHeader("a", "b"); | res.writeHead(404).end();» | end();',
    ],
  ])('from the effects: %s', (name, body) => expectNamed(name, body));

  const ARMS =
    'switch (event.type) { | case "add": a(); break; | case "remove": | «a(order); | b(items);» | break; | }';

  test.each([
    ['handleRemoveEvent', ARMS],
    ['printRemoveEvent', ARMS, 'function print(order, items, event)'],
    [
      'encodeDate',
      'if (event instanceof Date) { | «a(order); | b(event);» | } else if (event instanceof Map) c();',
      'function encode(order, event)',
    ],
    [
      'handleCheckoutError',
      'try { | a(); | } catch (error) { | «b(error); | c(error);» | }',
      'function startCheckout()',
    ],
    [
      'handleSocketClose',
      'socket.on("close", () => { | «a(socket); | b(socket);» | });',
      'function run(socket)',
    ],
    [
      'installPlugin',
      'for (const plugin of plugins) { | «a(plugin); | b(plugin);» | }',
      'function installPlugins(plugins)',
    ],
    [
      'initReadyQueue',
      '«this.readyQ = queue(items); | this.readyQ.drain = null;» | end();',
      'function Boot(items)',
    ],
  ])('from the setting: %s', (name, body, head) => expectNamed(name, body, head));
});

test.each([
  [
    'an output that most of the code has nothing to do with',
    '«const deadline = order.day; | order.version = null; | order.tags = {}; | event.reset(order);» | use(deadline);',
  ],
  [
    'an output that only stands among the guards',
    '«const nextLine = order.line + 1; | if (!items.length) return false; | if (event.done) return false;» | use(nextLine);',
  ],
  [
    'two unrelated outputs',
    '«const carrier = a(order); | const deadline = b(event);» | use(carrier, deadline);',
  ],
  ['a verb that says little', '«order.lines = []; | order.coupon = null;» | end();'],
  [
    'a value of one word with no verb of its own',
    '«const zone = a(order); | const rate = b(zone);» | use(rate);',
  ],
  [
    'some of the checks on a thing',
    '«if (!order.id) throw new Error("a"); | if (!order.zone) throw new Error("b");» | a(); | if (!order.due) throw new Error("c");',
  ],
  ['a noun that fits anything', '«const data = a(order); | const result = b(data);» | use(result);'],
  [
    'a comment on the first block only',
    '// fix port number | «if (!order.port) order.port = event.port; | if (order.host) { | order.host = a(order.host); | order.ip = b(order.host); | }» | end();',
  ],
  [
    'a comment with two commands',
    '// Copy the labels and notify the courier | «a(order.labels); | b(event.courier);» | end();',
  ],
  ['a comment that is a statement', '// Cache entries are small | «a(order.entries); | b(event);» | end();'],
  [
    'a switch that says how, not what',
    'const silent = event.x; | «if (!silent) { | a(order); | b(items); | }» | end();',
  ],
  [
    'one of many reasons',
    '«if (order.user && order.host && order.port) { | a(order); | b(items); | }» | end();',
  ],
  [
    'code that always throws',
    'if (event) { | «if (order.code) throw new TypeError(order.code); | throw event;» | }',
  ],
  [
    'an arm for a character',
    'switch (event) { | case "@": | «a(order); | b(items);» | break; | case "#": c(); | }',
  ],
  [
    'one of the cases that share an arm',
    'switch (event) { | case "paid": | case "refunded": | «a(order); | b(items);» | break; | case "lost": c(); | }',
  ],
  ['an `if` that dispatches nothing', 'if (event.kind === "express") { | «a(order); | b(items);» | }'],
  [
    'text that is appended under a mere guard',
    'let out = event.text; | «if (order.giftNotes) { | out += "a"; | out += order.id; | }» | use(out);',
  ],
  ['a call whose name breaks off', '«for (const item of items) a(item).replaceWith(order);» | end();'],
  [
    'a message that only one of the checks has',
    'const why = event.why; | «if (a(order)) throw new Error("Invalid zone code"); | if (b(event)) throw new Error(why);» | end();',
  ],
  [
    'a comment on the first variable only',
    '// Track the gift state | «let giftState = 0; | for (const item of items) giftState += item.a; | return a(giftState, order) ? 1 : 2;»',
  ],
  [
    'the key under which something is stored',
    '«const id = a(order); | event.cache.set(order.trackingCode, id);» | end();',
  ],
  [
    'an arm whose `return` does the real work',
    'switch (event.type) { | case "gift_card": | «const a1 = a(order); | const b1 = b(order);» | return c(a1, b1); | case "cash": d(); | }',
    'function print(order, event)',
  ],
  [
    'a variable that only one of the returns gives',
    '«const carrier = a(order); | if (event) return b(carrier); | return carrier;»',
  ],
  [
    'the function that one branch of several makes',
    'let wrapper; | if (event) { | «wrapper = () => a(order);» | } else wrapper = b; | use(wrapper);',
  ],
  ['an object that is merely updated', '«order.zone = a(event); | order.speed = b(event);» | end();'],
  [
    'a new value that says nothing',
    '«const newdata = []; | for (const c of items) newdata.push(c.id);» | use(newdata);',
  ],
  ['one call among others', '«sendReceipt(order); | a(items); | b(event);» | end();'],
])('there is no confidence in %s', (_, body, head) => {
  expect(chosen(body, { head })?.quality ?? 0).toBeLessThan(READY.confidence);
});

test.each([
  [
    'its result',
    '«let total = 0; | for (const item of items) { | total += item.price; | order.seen.push(item); | }» | use(total);',
  ],
  [
    'a comment',
    '// Validate the order weight | «if (order.weight < 0) throw new Error("a"); | order.weight *= 2;» | end();',
  ],
  [
    'a comment that says "check"',
    '// Check the order weight | «if (order.weight < 0) throw new Error("a"); | order.weight *= 2;» | end();',
  ],
  [
    'a guard',
    'for (const parcel of items) { | «const timer = order.cancelTimer(parcel); | if (timer) continue;» | use(parcel); | }',
  ],
])('code that writes is not called a query after %s', (_, body) => {
  expect(chosen(body).name).not.toMatch(/^(get|check|compute|resolve|validate|should|is)[A-Z]/);
});

test('code with nothing to go by gets a plain description, and no filler', () => {
  const { name, quality } = chosen('for (const item of items) { | «weigh(item); | wrapGift(item);» | }');
  expect(name).toMatch(/^wrapGift/);
  expect(quality).toBeLessThan(READY.confidence);
});

test('a field keeps the word that negates it', () => {
  const body = '«if (event) order.noCacheFlag = 1; | else order.noCacheFlag = 2;» | end();';
  expect(chosen(body).name).toBe('updateNoCacheFlag');
});

test('a name that is taken gives way to a synonym, which needs a look', () => {
  for (const options of [{ rest: 'function computeTotal() {}' }, { reserved: ['computeTotal'] }]) {
    expect(chosen(SUM, options).name).toBe('calculateTotal');
    expect(chosen(SUM, options).quality).toBeLessThan(READY.confidence);
  }
});

test("the verb is the one that the file's own functions use", () => {
  const rest = 'function calculateTax() {}\nfunction calculateFee() {}';
  expect(chosen(SUM, { rest })).toMatchObject({ name: 'calculateTotal', quality: chosen(SUM).quality });
});

test('a snake_case file gets a snake_case name', () => {
  expect(chosen(SUM, { head: 'function run_order(items)' }).name).toBe('compute_total');
});

test('one snake_case function among camelCase variables sets no style', () => {
  const rest = 'const firstLine = 1, lastLine = 2;';
  expect(chosen(SUM, { head: 'function html_block(items)', rest }).name).toBe('computeTotal');
});

test.each([
  [
    'buildTreeBars',
    '«let treeBars = order.bars; | if (event) treeBars += "x"; | treeBars += " ";» | use(treeBars);',
  ],
  [
    'computeWidestLabel',
    '«let widestLabel = 0; | for (const { n } of items) widestLabel = n > widestLabel ? n : widestLabel;» | use(widestLabel);',
  ],
  ['getErrorText', '«let errorText = "Unknown"; | if (event) errorText = event.text;» | use(errorText);'],
])('the verb says how the value comes about: %s', (name, body) => {
  expect(chosen(body).name).toBe(name);
});

test('checks are not named for the word that all their messages share', () => {
  const check = (key) => `if (!order.${key}) throw new Error('Missing parameter: ${key}');`;
  expect(chosen(`«${check('id')} | ${check('day')}» | end();`).name).toBe('validateOrder');
});

test('a method does not take a name that another file uses', () => {
  const body = SUM.replaceAll(' | ', '\n').replace('items', 'this.items');
  const region = regionIn(`export class A {\nrun() {\n${body}\n}\n}\n`);
  expect(bestName(region, contextFor({}))?.name).toBe('_computeTotal');
  const mentions = (word) => word === '_computeTotal';
  expect(bestName(region, { ...contextFor({}), mentions })?.name).not.toBe('_computeTotal');
});

test.each([
  ['useResetTree', '«useEffect(function resetTree() { order.reset(); }, [order, items]);» | end();'],
  ['useQuery', '«const query = useMemo(() => order.query, [order]);» | use(query);'],
])('a hook is called %s', (name, body) => {
  expect(chosen(body).name).toBe(name);
});

describe('one noun', () => {
  const HEADERS = '«const headers = { id: order.id }; | if (event) headers.event = event;» | use(headers);';

  test('takes the subject of its function', () =>
    expectNamed('buildUpgradeHeaders', HEADERS, 'function completeUpgrade(order, event)'));

  test('stands alone where it is that subject', () =>
    expectNamed('buildHeaders', HEADERS, 'function sendHeaders(order, event)'));

  test('is in doubt where nothing says which', () =>
    expect(chosen(HEADERS)).toEqual({
      name: 'buildHeaders',
      quality: expect.toSatisfy((q) => q < READY.confidence),
    }));
});

test.each([
  [
    'toMenuItem',
    'const menuItems = items.map((page) => { | «const id = page.id; | return { id };» | }); | use(menuItems);',
  ],
  [
    'filterRows',
    'const filteredRows = useMemo(() => { | «const q = event.q; | return items.filter(q);» | }); | use(filteredRows);',
  ],
  ['compareParcels', 'order.parcels.sort((a, b) => { | «if (a.x) return 1; | return a.y - b.y;» | });'],
])('the body of a callback is called %s, after what becomes of its result', (name, body) =>
  expectNamed(name, body),
);

test('a name for a value is in doubt where the code also exits', () => {
  const body = '«const specFiles = find(order); | if (!specFiles) process.exit(1);» | use(specFiles);';
  expect(chosen(body).quality).toBeLessThan(READY.confidence);
});

test.each([
  [
    'shouldSkipParcel',
    'says what its caller does',
    'for (const parcel of items) { | «if (!parcel) continue; | if (parcel.x) continue;» | use(parcel); | }',
  ],
  [
    'removeLastParcel',
    'is cut from a long comment',
    '// Remove the last parcel, so that no empty pallet is left on the dock | «a(order.parcels);» | end();',
  ],
  [
    'shipPallet',
    'is cut from a remark on the outcome',
    '// Ship the pallet instead | «a(order.pallet);» | end();',
  ],
  [
    'collectGrid',
    'does not say what is collected',
    '«const grid = []; | for (const item of items) grid.push(item.x);» | use(grid);',
  ],
  ['buildPalMap', 'holds a clipped word', '«const palMap = { a: order.a };» | use(palMap);'],
  [
    'computeNextAttempt',
    'hides that most of the code throws',
    '«const nextAttempt = order.n + 1; | if (nextAttempt > 3) { | throw new Error( | "Too many", | { cause: event }, | ); | }» | use(nextAttempt);',
  ],
  [
    'buildTrackedParcel',
    'has its deed in the second word',
    '«const trackedParcel = { ...order }; | trackedParcel.id = 0;» | use(trackedParcel);',
  ],
  [
    'collectParcelLabels',
    'does not say which case it is for',
    'if (event.test(order)) { | «const parcelLabels = []; | for (const item of items) parcelLabels.push(item.name); | return parcelLabels;» | } | return [];',
  ],
  [
    'addEventListeners',
    'says how, and not what for',
    "«order.on('paid', ship); | event.on('lost', refund);» | end();",
  ],
])('%s is in doubt, since it %s', (name, _, body) => {
  expect(chosen(body)).toEqual({ name, quality: expect.toSatisfy((q) => q < READY.confidence) });
});

test('a name is in doubt where the whole file is about its noun', () => {
  const body = '«const labels = []; | for (const item of items) labels.push(item.name);» | use(labels);';
  const confidenceBeside = (line) => chosen(body, { rest: line.repeat(12) }).quality;
  expect(confidenceBeside('printLabel();\n')).toBeLessThan(READY.confidence);
  expect(confidenceBeside('printReceipt();\n')).toBeGreaterThanOrEqual(READY.confidence);
});

test('a local gets a name where its only wish is taken, and would be a placeholder with a number', () => {
  const { source, first } = regionIn('function run(secondStep) {\n«use(secondStep);»\n}\n');
  expect(freeLocalName(source, first, ['secondStep'])).toBe('value2');
});

test('a name for listeners that are written out is left for a person to confirm', () => {
  const { name, quality } = chosen(
    '«order.on("paid", () => ship(items)); | order.on("lost", event);» | end();',
  );
  expect([name, quality]).toEqual(['addOrderListeners', CONFIDENCE.customary]);
});

test('a function starts with an underscore where the file marks its own so', () => {
  const rest = (mark) => ['load', 'save', 'drop'].map((name) => `function ${mark}${name}() {}\n`).join('');
  expect(['_', ''].map((mark) => chosen(SUM, { rest: rest(mark) }).name)).toEqual([
    '_computeTotal',
    'computeTotal',
  ]);
});

describe('code that only works a new variable out', () => {
  const QUERY =
    '«const table = order.table.trim(); | const baseQuery = order.db.from(table).where(event);» | use(baseQuery);';
  const rest = '// The base query\n'.repeat(12);

  test('is named after it, though the file is full of those words', () =>
    expect(chosen(QUERY, { rest })).toEqual({ name: 'getBaseQuery', quality: CONFIDENCE.evident }));

  test.each([
    ['throws', QUERY.replace('const baseQuery', 'if (!table) throw event; | $&')],
    ['logs', QUERY.replace('const baseQuery', 'console.log(table); | $&')],
    [
      'assigns an old one',
      `let baseQuery = items; | use(baseQuery); | ${QUERY.replace('const baseQuery', 'baseQuery')}`,
    ],
  ])('but not if it also %s', (_, body) =>
    expect(chosen(body, { rest }).quality).toBeLessThan(READY.confidence),
  );
});

test('what a call creates and a loop fills is built, and not found', () => {
  const body =
    "«const badgeRow = order.createElement('div'); | badgeRow.id = 1; | for (const item of items) badgeRow.append(item);» | use(badgeRow);";
  expect(chosen(body).name).toBe('buildBadgeRow');
});

test('a comment that says "validate" gives no confident name to code that hands a value back', () => {
  const body =
    '// Validate required fields | «const requiredFields = order.a.b; | if (!requiredFields) throw event;» | use(requiredFields);';
  expect(chosen(body).quality).toBeLessThan(READY.confidence);
});

test('a name does not stutter', () => {
  const [{ words }] = idea('build', ['tag', 'mappings', 'mapping', 'promises'], CONFIDENCE.customary);
  expect(words.join(' ')).toBe('build tag mapping promises');
  const holders = ['createTagMappings', 'updateTagMappings'];
  const regions = holders.map((name) =>
    regionIn(`export function ${name}(tags) {\n«const promises = tags.map(send);»\nuse(promises);\n}`),
  );
  const [best] = sharedIdeas({ regions, holders, inputs: [], variables: [], arguments: [] }).filter(
    (each) => each.words.includes('mappings') && each.words.includes('promises'),
  );
  expect(best.words.join(' ')).toBe('build tag mappings promises');
});

test('a word is written as in the file’s own names', () => {
  const body = '// Stamp the apikey url | «a(order.apikey, order.url);» | end();';
  expect(chosen(body).name).toBe('stampApikeyUrl');
  expect(chosen(body, { rest: 'use(myApiKey, baseURL);' }).name).toBe('stampApiKeyURL');
});

test('a variable that starts as `false` and comes to hold an index gets no question for a name', () => {
  const body = (value) =>
    `«let matchStart = false; | for (const index of items) if (order[index]) matchStart = ${value};» | use(matchStart);`;
  expect(chosen(body('true')).name).toMatch(/^should/);
  expect(chosen(body('index')).name).toBe('findMatchStart');
});

test('a comment’s `check` is no name for code that does other work', () => {
  const isKept = (call) => {
    const { name, quality } = chosen(
      `// Check open drafts | «if (order.drafts) ${call}(order.drafts);» | end();`,
    );
    return name === 'checkOpenDrafts' && quality >= READY.confidence;
  };
  expect(['console.warn', 'reportDrafts', 'scheduleSave'].map(isKept)).toEqual([true, true, false]);
});

test.each([
  ['deliveryWindow', true],
  ['checkExist', false],
  ['newUpdateSigner', false],
  ['inputValue', false],
  ['oldContent', false],
])('the variable `%s` makes a ready name: %s', (name, isReady) => {
  const body = `«let ${name}; | if (order.isRush) ${name} = order.today; | else ${name} = items.later;» | use(${name});`;
  expect(chosen(body).quality >= READY.confidence).toBe(isReady);
});

test('code that only checks is not called after its holder’s work', () => {
  const body = 'for (const detail of details) { | «if (!detail.type) throw new Error();» | }';
  const { name, quality } = chosen(body, { head: 'function normalizeOrderDetails(details)' });
  expect(name.startsWith('normalize') && quality >= READY.confidence).toBe(false);
});

test('a list that the caller goes on filling is no name for the code that begins it', () => {
  const qualityBefore = (next) =>
    chosen(`«const giftIds = []; | for (const item of items) giftIds.push(item.id);» | ${next}`).quality;
  expect(qualityBefore('use(giftIds);')).toBe(CONFIDENCE.evident);
  expect(qualityBefore('giftIds.push(order.id); | use(giftIds);')).toBeLessThan(READY.confidence);
});

test('a new method of a JavaScript class is marked as private, unless the class is a component', () => {
  const nameBeside = (method) =>
    bestName(
      regionIn(`class A {\n${method}() {}\nrun() {\n// Stamp the gifts\n«a(this.gifts);»\nend();\n}\n}`),
      contextFor({}),
    ).name;
  expect(['close', 'render'].map(nameBeside)).toEqual(['_stampGifts', 'stampGifts']);
});

test('a comment’s `remove` is no name for code that gives a new value', () => {
  const isReady = (verb) =>
    chosen(`// ${verb} angle override | «const angle = order.a ? items.b : null;» | use(angle);`).quality >=
    READY.confidence;
  expect(['Derive', 'Remove'].map(isReady)).toEqual([true, false]);
});

test('a row of tests that ends in a flag is no value to get', () => {
  const body =
    '«const isNext = order.turn === event.turn; | const sameRoute = order.from === event.from && order.to === event.to && isNext;» | use(sameRoute);';
  expect(chosen(body).name).toBe('isSameRoute');
});

test.each([
  ['return paint();', true],
  ['return <ul />;', false],
])('a loop without markup renders its item, in a `render` that ends in `%s`: %s', (last, renders) => {
  const body = `for (const challenge of items) { | «a(challenge); | b(challenge);» | } | ${last}`;
  const { name, quality } = chosen(body, { head: 'function render(items)' });
  expect(name === 'renderChallenge' && quality >= READY.confidence).toBe(renders);
});
