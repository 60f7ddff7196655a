import { assignable, condition, STATUSES, value, variable } from './expressions.js';
import { indent, inner, type Place } from './place.js';

const LEXICAL_NAMES = [
  'subtotal',
  'discount',
  'shipping',
  'tax',
  'rate',
  'margin',
  'fee',
  'refund',
  'credit',
];
const VAR_NAMES = ['surcharge', 'deposit', 'bonus', 'penalty', 'rebate'];
const CLOSURE_NAMES = ['applyRate', 'addCharge', 'roundAmount', 'adjustTotal'];
const ACTIONS = ['saveOrder', 'sendReceipt', 'reserveStock', 'notifyCustomer', 'recordPayment'];
const COMMENTS = ['Apply the discount', 'Update the totals', 'Notify the customer', 'Check the stock'];

function declare(place: Place): string[] {
  const { random } = place;
  const initial = value(place);
  if (place.es5 || random.chance(0.15)) {
    const name = random.pick(VAR_NAMES);
    place.hoisted.push({ name, kind: 'var' });
    return [random.chance(0.15) ? `var ${name};` : `var ${name} = ${initial};`];
  }
  const name = random.pick(LEXICAL_NAMES);
  // A name in its own initialiser always throws, and would leave the rest of the block untried.
  if (place.taken.has(name) || initial.includes(name)) return act(place);
  const kind = random.pick(['const', 'const', 'let'] as const);
  place.taken.add(name);
  place.visible.push({ name, kind });
  return [kind === 'let' && random.chance(0.3) ? `let ${name};` : `${kind} ${name} = ${initial};`];
}

function closure(place: Place): string[] {
  const name = `${place.random.pick(CLOSURE_NAMES)}${place.counter.next++}`;
  const form = place.random.pick(place.es5 ? ['var', 'declaration'] : ['arrow', 'arrow', 'declaration']);
  const fresh = { inLoop: false, inSwitch: false, labels: [], isAsync: false, isGenerator: false };
  const within = inner(place, {
    ...fresh,
    hoisted: [...place.hoisted],
    hasThis: place.hasThis && form === 'arrow',
  });
  within.visible.push({ name: 'amount', kind: 'let' });
  const body = indent([...block(within, place.random.between(1, 2)), `return ${value(within)};`]);
  place.visible.push({ name, kind: 'closure' });
  if (form === 'declaration') return [`function ${name}(amount) {`, ...body, '}'];
  return [
    form === 'var' ? `var ${name} = function (amount) {` : `const ${name} = (amount) => {`,
    ...body,
    '};',
  ];
}

function act(place: Place): string[] {
  const { random, details } = place;
  const later = () => (place.es5 ? `function () { return ${variable(place)}; }` : `() => ${variable(place)}`);
  return [
    random.weighted([
      [5, () => `service.${details.pick(ACTIONS)}(${value(place)});`],
      [1, () => `service.setStatus('${details.pick(STATUSES)}');`],
      [4, () => `${assignable(place)} ${random.pick(['=', '+=', '+='])} ${value(place)};`],
      [1, () => `${assignable(place)}++;`],
      [1, () => `order.total = ${value(place)};`],
      [1.2, () => `service.defer(${later()});`],
      [0.5, () => `service.flush();`],
      [0.3, () => `[${value(place, 0)}, 1].forEach(service.recordPayment);`],
      [place.es5 ? 0 : 0.3, () => `[${assignable(place)}] = [${value(place)}];`],
      [place.es5 ? 0 : 0.3, () => `service.sendReceipt(\`total:\n    \${${value(place, 0)}}\`);`],
      [place.hasThis, () => `this.balance += ${value(place)};`],
      [place.isAsync, () => `await service.request(${value(place)});`],
      [place.isGenerator, () => `yield ${value(place)};`],
    ]),
  ];
}

function jump(place: Place): string {
  const { random, labels } = place;
  return random.weighted([
    [2, () => `return ${value(place, 1)};`],
    [1, () => random.pick(['return;', 'return null;', 'return false;'])],
    [1, () => `throw new Error('order ' + ${value(place, 0)});`],
    [place.inLoop ? 3 : 0, () => 'continue;'],
    [place.inLoop || place.inSwitch ? 2 : 0, () => 'break;'],
    [labels.length > 0 ? 2 : 0, () => `${random.pick(['break', 'continue'])} ${random.pick(labels)};`],
  ]);
}

export function body(place: Place, jumpChance: number): string[] {
  const jumps = place.random.chance(jumpChance);
  const lines = block(place, place.random.pick(jumps ? [0, 0, 1, 2] : [1, 1, 1, 2, 3]));
  return indent(jumps ? [...lines, jump(place)] : lines);
}

function branch(place: Place): string[] {
  const { random } = place;
  if (random.chance(0.08))
    return [`if (${condition(place)}) ${random.chance(0.5) ? jump(place) : act(place)[0]}`];
  const lines = [`if (${condition(place)}) {`, ...body(inner(place), 0.25)];
  while (random.chance(0.15)) lines.push(`} else if (${condition(place)}) {`, ...body(inner(place), 0.35));
  if (random.chance(0.3)) lines.push('} else {', ...body(inner(place), 0.35));
  return [...lines, '}'];
}

function loop(place: Place): string[] {
  const { random } = place;
  const id = place.counter.next++;
  const label = random.chance(0.2) ? [`orders${id}`] : [];
  const within = inner(place, { inLoop: true, labels: [...place.labels, ...label] });
  const keyword = place.es5 || random.chance(0.2) ? 'var' : 'let';
  const [name, head, foot] = random.weighted([
    [3, () => [`index${id}`, `for (${keyword} index${id} = 0; index${id} < 3; index${id}++) {`, '}']],
    [place.es5 ? 0 : 3, () => ['item', 'for (const item of order.items) {', '}']],
    [1, () => ['', `while (service.hasMore() && (${condition(place)})) {`, '}']],
    [0.5, () => ['', 'do {', `} while (service.hasMore() && (${condition(place)}));`]],
  ]);
  if (name) within.visible.push({ name, kind: 'const' });
  return [label.map((text) => `${text}: `).join('') + head, ...body(within, 0.03), foot];
}

function attempt(place: Place): string[] {
  const lines = ['try {', ...body(inner(place), 0.25)];
  const catches = place.random.chance(0.7);
  if (catches)
    lines.push('} catch (error) {', '  service.reportFailure(error);', ...body(inner(place), 0.15));
  if (!catches || place.random.chance(0.3)) lines.push('} finally {', ...body(inner(place), 0.08));
  return [...lines, '}'];
}

function select(place: Place): string[] {
  const { random } = place;
  const labels = [
    ...STATUSES.slice(0, random.between(1, 3)).map((status) => `case '${status}':`),
    'default:',
  ];
  const cases = labels.flatMap((label) => {
    const within = inner(place, { inSwitch: true });
    const braced = random.chance(0.5);
    if (!braced) within.taken = new Set(LEXICAL_NAMES);
    const lines = [...body(within, 0.1), ...(random.chance(0.75) ? ['  break;'] : [])];
    return braced ? [`${label} {`, ...lines, '}'] : [label, ...lines];
  });
  return ['switch (order.status) {', ...indent(cases), '}'];
}

function statement(place: Place): string[] {
  const rare = place.rareStatement?.(place);
  if (rare) return rare;
  const nests = place.depth < place.maxDepth && place.random.chance(place.nesting);
  return place.random.weighted(
    nests
      ? [
          [7, () => branch(place)],
          [2, () => loop(place)],
          [1, () => attempt(place)],
          [0.6, () => select(place)],
          [0.7, () => closure(place)],
        ]
      : [
          [3, () => act(place)],
          [2, () => declare(place)],
        ],
  );
}

export function block(place: Place, length: number): string[] {
  return Array.from({ length }, (_, index) => {
    const comment = place.random.chance(0.12) ? [`// ${place.random.pick(COMMENTS)}`] : [];
    return [...(comment.length > 0 && index > 0 ? [''] : []), ...comment, ...statement(place)];
  }).flat();
}
