import { condition, STATUSES, value } from './expressions.js';
import { indent, inner, type Place } from './place.js';
import { Random } from './random.js';
import { block } from './statements.js';

// Programs built around the shapes that the general generator seldom hits.

function placeFor(random: Random): Place {
  return {
    random,
    details: random,
    es5: false,
    visible: ['limit', 'total'].map((name) => ({ name, kind: 'let' as const })),
    taken: new Set(),
    hoisted: [],
    depth: 0,
    maxDepth: 2,
    nesting: 0.2,
    tangle: 0,
    inLoop: false,
    inSwitch: false,
    labels: [],
    isAsync: false,
    isGenerator: false,
    hasThis: false,
    hasArguments: false,
    counter: { next: 1 },
  };
}

function closureBody(place: Place): string[] {
  const within = inner(place, { hoisted: [] });
  // Most closures leave the parameters alone, or none could move.
  const kept = place.random.chance(0.7) ? ['limit', 'total'] : [];
  within.visible = within.visible.map((each) =>
    kept.includes(each.name) ? { ...each, kind: 'const' } : each,
  );
  within.visible.push({ name: 'amount', kind: 'let' });
  // A deferred closure that flushed would run itself without end.
  const lines = block(within, place.random.between(3, 6)).map((line) => line.replace('flush', 'saveOrder'));
  return indent([...lines, `return ${value(within)};`]);
}

function closure(place: Place, name: string): string[] {
  const { random } = place;
  const body = closureBody(place);
  if (random.chance(0.25)) return ['service.defer((amount = 2) => {', ...body, '});'];
  if (random.chance(0.15)) return ['service.saveOrder((() => {', '  let amount = 3;', ...body, '})());'];
  if (random.chance(0.15)) return ['service.saveOrder([1, 2].map((amount) => {', ...body, '}));'];
  place.visible.push({ name, kind: 'closure' });
  const use = random.pick([
    `service.defer(${name});`,
    `[3, 4].forEach(${name});`,
    `service.defer(() => ${name}(${value(place, 0)}));`,
    `total += ${name}(${value(place)});`,
    `service.saveOrder(${name}(1));`,
  ]);
  return random.chance(0.4)
    ? [`function ${name}(amount) {`, ...body, '}', use]
    : [`const ${name} = (amount) => {`, ...body, '};', use];
}

function factory(place: Place): string[] {
  const { random } = place;
  return ['applyRate', 'addCharge', 'roundAmount'].flatMap((name, index) => {
    const [variable, kind] = [['count', 'weight', 'size'][index], random.pick(['let', 'const'] as const)];
    const declaration = `${kind} ${variable} = ${random.chance(0.6) ? index : value(place, 1)};`;
    place.visible.push({ name: variable, kind });
    return [declaration, ...closure(place, name), ...block(place, random.between(0, 1))];
  });
}

/** Closures with a variable of their own, among statements that call them and change what they capture. */
function cluster(place: Place): string[] {
  const { random } = place;
  const declare = (name: string, statement: string) =>
    random.chance(0.5)
      ? [`function ${name}(amount) {`, `  ${statement}`, '}']
      : [`const ${name} = (amount) => {`, `  ${statement}`, '};'];
  const use = (name: string) =>
    random.pick([[], [`service.defer(${name});`], [`total += ${name}(2);`], ['limit = 4;'], block(place, 1)]);
  return [
    `let charged = ${random.pick(['0', '1', 'limit'])};`,
    ...block(place, random.between(0, 1)),
    ...declare('addCharge', `return (charged += amount + ${random.pick(['limit', 'rate', 'total', '1'])});`),
    ...use('addCharge'),
    ...declare('readCharge', 'return charged * amount;'),
    ...use('readCharge'),
    ...use('addCharge'),
    'service.saveOrder(addCharge(1), readCharge(3));',
  ];
}

function dispatcher(place: Place): string[] {
  const { random } = place;
  const isSwitch = random.chance(0.6);
  const arm = () => indent(block(inner(place, { inSwitch: isSwitch }), random.between(2, 4)));
  if (!isSwitch) {
    const tests = STATUSES.map(
      (status, index) => `${index > 0 ? '} else ' : ''}if (order.status === '${status}') {`,
    );
    return [...tests.flatMap((test) => [test, ...arm()]), '}'];
  }
  const end = () => random.pick([[], ['  break;'], ['  break;'], [`  return ${value(place)};`]]);
  const labels = [...STATUSES.slice(1).map((status) => `case '${status}': {`), 'default: {'];
  return [
    'switch (order.status) {',
    ...indent(labels.flatMap((label) => [label, ...arm(), ...end(), '}'])),
    '}',
  ];
}

function table(place: Place): string[] {
  const { random } = place;
  const keys = [0, 1, 2, "'3'", -1, 'null', 8].filter(() => random.chance(0.85));
  const pick = () => random.pick(["'low'", "'high'", '0', "''", 'false', '7', '-2', '5', '4']);
  const returns = random.chance(0.5);
  const arm = (result: string) => indent(returns ? [`return ${result};`] : [`total = ${result};`, 'break;']);
  const cases = keys.flatMap((key) => [`case ${key}:`, ...(random.chance(0.1) ? [] : arm(pick()))]);
  const otherwise = random.pick([
    [],
    ['default:', ...arm(value(place))],
    ['default:', "  throw new Error('unknown');"],
  ]);
  return [`switch (${random.pick(['limit', 'order.stock'])}) {`, ...indent([...cases, ...otherwise]), '}'];
}

function accumulator(place: Place): string[] {
  const { random } = place;
  const isText = random.chance(0.5);
  const append = () => (isText ? `lines += ${value(place)};` : `lines.push(${value(place)});`);
  const step = () =>
    random.weighted([
      [3, () => [append()]],
      [3, () => [`if (${condition(place)}) {`, `  ${append()}`, '}']],
      [1, () => ['for (const item of order.items) {', `  ${append()}`, '}']],
      [0.3, () => [random.pick(['service.defer(() => String(lines));', 'service.saveOrder(lines);'])]],
      [1, () => block(place, 1)],
    ]);
  const steps = Array.from({ length: 6 }, step).flat();
  const guarded = ['try {', ...indent(steps), '} catch (error) {', '  service.reportFailure(error);', '}'];
  return [
    isText ? "let lines = '';" : 'const lines = [];',
    ...(random.chance(0.2) ? guarded : steps),
    'service.sendReceipt(lines);',
  ];
}

function checks(place: Place): string[] {
  const { random } = place;
  const [withCode, returnsAnswer] = [random.chance(0.5), random.chance(0.5)];
  return ['price', 'stock', 'weight', 'status'].flatMap((field) => {
    const message = random.chance(0.3) ? `\`bad ${field} \${${value(place, 0)}}\`` : `'no ${field}'`;
    const answer = `service.reject(${withCode ? random.pick([0, 400, 409]) : 'total'}, ${message});`;
    const lines = returnsAnswer ? [`return ${answer}`] : [answer, 'return;'];
    return [`if (${condition(place)}) {`, ...indent(lines), '}'];
  });
}

/** One statement, written again for each field with another value, which may change on the way. */
function rows(place: Place): string[] {
  const { random } = place;
  const cells = [
    '1',
    "'low'",
    'null',
    'rate',
    '[2]',
    ...(random.chance(0.3) ? ['total', 'limit', 'order.stock'] : []),
  ];
  const uses = [
    'service.saveOrder(«cell», order.«field»);',
    'service.defer(() => «cell»);',
    'order.«field» = «cell»;',
  ];
  const body = [random.pick(uses), ...block(inner(place, { inLoop: true }), random.between(1, 2))];
  const row = [`if (order.«field» ${random.pick(['>', '!=='])} 1) {`, ...indent(body), '}'];
  const all = ['price', 'stock', 'weight', 'status'].flatMap((field) => {
    const cell = random.pick(cells);
    return row.map((line) => line.replace('«field»', field).replace('«cell»', cell));
  });
  return ['for (let round = 0; round < 2; round++) {', ...indent(all), '}'];
}

/** An endless loop that assigns more variables than a helper may hand back. */
function scanner(place: Place): string[] {
  const { random } = place;
  const names = ['position', 'line', 'column', 'start'];
  const [within, last] = [inner(place, { inLoop: random.chance(0.2) }), inner(place, {})];
  const steps = [
    ...block(last, random.between(0, 1)),
    `start = ${random.pick(['position', 'position + line', 'start + 1', 'step'])};`,
    ...random.pick([
      [],
      [`if (${condition(place)}) {`, '  return start;', '}'],
      ['service.defer(() => line);'],
    ]),
    'break;',
  ];
  const exit = ['if (position > 3) {', ...indent(steps), '}'];
  const guarded = ['try {', ...indent(exit), '} finally {', '  service.saveOrder(start);', '}'];
  return [
    ...names.map((name) => `let ${name} = 0;`),
    `${random.pick(['for (;;)', 'while (true)'])} {`,
    ...indent([
      'const step = position++;',
      'if (step > 9) throw new Error("too long");',
      'line += step;',
      `column += ${value(place, 1)};`,
      ...block(within, random.between(0, 1)),
      ...(random.chance(0.15) ? guarded : exit),
    ]),
    '}',
    `service.sendReceipt(${names.join(', ')});`,
  ];
}

export const SHAPES = { factory, cluster, dispatcher, table, accumulator, checks, rows, scanner };

export function generateShape(shape: keyof typeof SHAPES, seed: number): string {
  const random = new Random(seed);
  const place = placeFor(random);
  const text = [
    ...(random.chance(0.6) ? ["'use strict';", ''] : []),
    "const service = require('./service');",
    'const rate = 2;',
    'const margin = 3;',
    '',
    'function priceOrder(order, limit) {',
    ...indent(['let total = 0;', ...SHAPES[shape](place), 'return total;']),
    '}',
    '',
    'module.exports = [priceOrder];',
    '',
  ].join('\n');
  return random.chance(0.25) ? text.replace(/;$/gm, '').replace(/^( *)([[(])/gm, '$1;$2') : text;
}
