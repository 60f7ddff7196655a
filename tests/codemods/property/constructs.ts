import { assignable, condition, value, variable } from './expressions.js';
import { indent, inner, type Binding, type Place } from './place.js';
import { block, body } from './statements.js';

// What the everyday statements leave out: the many ways to bind a variable, and to reach it from other code.

const APART = { inLoop: false, inSwitch: false, labels: [], isAsync: false, isGenerator: false };

function fresh(place: Place, stem: string): string {
  return `${stem}${place.counter.next++}`;
}

function bind(place: Place, kind: Binding['kind'], ...names: string[]): void {
  (kind === 'var' ? place.hoisted : place.visible).push(...names.map((name) => ({ name, kind })));
}

/** Inside a function that has a parameter `amount`. */
function within(place: Place, changes: Partial<Place> = {}): Place {
  const inside = inner(place, { ...APART, hoisted: [...place.hoisted], ...changes });
  bind(inside, 'let', 'amount');
  return inside;
}

/** The variables of the innermost loop or block come up more often than their share. */
function recent(place: Place): string {
  const latest = place.visible.findLast(({ kind }) => kind !== 'closure');
  return latest?.kind === 'let' && place.random.chance(0.6) ? latest.name : assignable(place);
}

/** Reads or changes a variable, and calls nothing that could call it again. */
function touch(place: Place): string {
  const { random } = place;
  return random.pick([variable(place), recent(place), `++${recent(place)}`, `(${recent(place)} += 2)`]);
}

function declaration(place: Place): string[] {
  const { random } = place;
  const [first, second] = [fresh(place, 'share'), fresh(place, 'rest')];
  const kind = random.pick(['const', 'let', 'let', 'var'] as const);
  const declarators = random.weighted([
    [1, () => `${first} = ${value(place, 1)}, ${second} = ${first} + 1`],
    [kind !== 'const', () => `${first}, ${second}${random.pick(['', ' = 0'])}`],
    [1, () => `{ price: ${first} = ${value(place, 1)}, stock: ${second} } = order`],
    [1, () => `[${first}, ${second} = ${value(place, 0)}] = [${value(place, 1)}]`],
  ]);
  bind(place, kind, first, second);
  return [`${kind} ${declarators};`];
}

function assignment(place: Place): string[] {
  const { random } = place;
  const [target, other] = [recent(place), assignable(place)];
  return [
    random.weighted([
      [2, () => `${target} = ${value(place, 1)};`],
      [1, () => `${target} ${random.pick(['||=', '&&=', '??='])} ${value(place, 1)};`],
      [1, () => `[${target}, ${other}] = [${other}, ${target}];`],
      [1, () => `({ price: ${target} = ${value(place, 0)} } = order);`],
      [1, () => `order.customer?.[(${target} = ${value(place, 0)})];`],
      [1, () => `order.paid && (${target} = ${value(place, 0)});`],
      [1, () => `${target} = ${other} = ${value(place, 1)};`],
      [2, () => `service.defer(() => ${touch(place)});`],
      [1, () => 'service.flush();'],
    ]),
  ];
}

/** A way to a variable, under a name that later code may call. */
function accessor(place: Place): string[] {
  const { random } = place;
  const [name, step] = [fresh(place, 'advance'), touch(place)];
  const [line, callee] = random.pick([
    [`const ${name} = () => ${step};`, name],
    [`const ${name} = () => ${step};`, name],
    [`function ${name}() { return ${step}; }`, name],
    [`const ${name} = (amount, seen = ${step}) => seen;`, name],
    [`const ${name} = { get now() { return ${step}; }, read() { return this.now; } };`, `${name}.read`],
    [`class ${name} { now = ${step}; static read() { return new this().now; } }`, `${name}.read`],
    [`const ${name} = (function* () { for (;;) yield ${step}; })();`, `${name}.next`],
    [`const ${name} = [1, 2].map(() => () => ${step});`, `${name}[1]`],
  ]);
  bind(place, 'closure', callee);
  return [line, ...(random.chance(0.5) ? [...block(place, 1), `service.saveOrder(${callee}());`] : [])];
}

/** A function declaration that is used above where it stands. */
function hoisted(place: Place): string[] {
  const name = fresh(place, 'settle');
  bind(place, 'closure', name);
  const use = place.random.pick([`service.saveOrder(${name}());`, `service.defer(${name});`]);
  return [use, ...block(place, place.random.between(0, 2)), `function ${name}() { return ${touch(place)}; }`];
}

function callback(place: Place): string[] {
  const { random } = place;
  const isAsync = place.isAsync && random.chance(0.4);
  const lines = body(within(place, { isAsync }), 0.3);
  const [head, foot] = isAsync
    ? ['await (async (amount) => {', '})(1);']
    : random.pick([
        ['[1, 2].forEach((amount) => {', '});'],
        ['order.items.forEach((amount) => {', '});'],
        [`${assignable(place)} = [1, 2].some((amount) => {`, '});'],
        ['((amount) => {', '})(1);'],
      ]);
  return [head, ...lines, foot];
}

function loop(place: Place): string[] {
  const { random } = place;
  const [name, outer] = [fresh(place, 'cursor'), assignable(place)];
  const labels = random.chance(0.15) ? [fresh(place, 'rounds')] : [];
  const inside = inner(place, { inLoop: true, labels: [...place.labels, ...labels] });
  const keyword = random.pick(['let', 'let', 'var'] as const);
  const counted = `for (${keyword} ${name} = 0; service.hasMore(${name}); ${name}++) {`;
  const head = random.weighted([
    [4, () => counted],
    [1, () => `for (${keyword} ${name} = 0; service.hasMore(${name}); ) {`],
    [1, () => `for (${keyword} ${name} = 0; service.hasMore(); service.defer(() => ${name}++)) {`],
    [1, () => `for (${keyword} ${name} ${random.pick(['in', 'of'])} order.items) {`],
    [1, () => `for (${outer} of order.items) {`],
    [1, () => `for (${keyword} ${name} of [1, 2]) {`],
    [1, () => `while (service.hasMore((${outer} = ${value(place, 0)}))) {`],
    [1, () => 'while (true) {'],
    [place.isAsync, () => `for await (${keyword} ${name} of order.items) {`],
  ]);
  if (head.includes(name)) bind(inside, keyword, name);
  const exit = head === 'while (true) {' ? ['  if (!service.hasMore()) break;'] : [];
  const lines = indent(block(inside, random.between(1, 2)));
  return [labels.map((label) => `${label}: `).join('') + head, ...exit, ...lines, ...body(inside, 0.03), '}'];
}

function labelledBlock(place: Place): string[] {
  const [label, inside] = [fresh(place, 'checks'), inner(place)];
  const exit = (): string[] => [
    `if (${condition(inside)}) {`,
    ...body(inner(inside), 0),
    `  break ${label};`,
    '}',
  ];
  return [`${label}: {`, ...indent([...block(inside, 1), ...exit(), ...block(inside, 1)]), '}'];
}

/** Its `default` may stand anywhere, and its cases share their declarations. */
function select(place: Place): string[] {
  const { random } = place;
  const inside = inner(place, { inSwitch: true });
  const labels = ['case 1:', `case ${value(place, 1)}:`];
  labels.splice(random.between(0, 2), 0, 'default:');
  const end = (): string[] => (random.chance(0.5) ? ['  break;'] : []);
  const cases = labels.flatMap((label) => [label, ...body(inside, 0.1), ...end()]);
  return [`switch (${value(place, 1)}) {`, ...indent(cases), '}'];
}

export function rareStatement(place: Place): string[] | undefined {
  if (!place.random.chance(0.5)) return undefined;
  const nests = Number(place.depth < place.maxDepth);
  return place.random.weighted([
    [2, () => declaration(place)],
    [4, () => assignment(place)],
    [2, () => accessor(place)],
    [0.7, () => hoisted(place)],
    [1.5 * nests, () => callback(place)],
    [2 * nests, () => loop(place)],
    [0.4 * nests, () => labelledBlock(place)],
    [0.4 * nests, () => select(place)],
  ]);
}
