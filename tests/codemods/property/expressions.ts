import type { Place } from './place.js';

const FIELDS = ['price', 'quantity', 'weight', 'priority', 'stock'];
const FLAGS = ['active', 'paid', 'urgent', 'archived', 'verified'];
const QUESTIONS = ['isAllowed', 'hasStock', 'isExpired', 'canShip'];
const LOOKUPS = ['fetchRate', 'loadBalance', 'computeTax', 'findDiscount'];
export const STATUSES = ['pending', 'shipped', 'cancelled', 'on-hold'];

function values(place: Place): string[] {
  const all = [...place.visible, ...place.hoisted].filter(({ kind }) => kind !== 'closure');
  return all.map(({ name }) => name);
}

export function variable(place: Place): string {
  // Now and then a name that may be in its dead zone, or that means the module's constant.
  if (place.random.chance(0.02)) return place.random.pick(['rate', 'margin']);
  return place.random.pick(values(place));
}

export function assignable(place: Place): string {
  const innermost = new Map([...place.hoisted, ...place.visible].map((binding) => [binding.name, binding]));
  const names = [...innermost.values()].filter(({ kind }) => kind === 'let' || kind === 'var');
  return place.random.pick(names).name;
}

export function value(place: Place, size = 2): string {
  const { random, details } = place;
  const closures = place.visible.filter(({ kind }) => kind === 'closure');
  const compound = size > 0 ? 1 : 0;
  const part = () => value(place, size - 1);
  return random.weighted([
    [6, () => variable(place)],
    [2, () => String(details.between(0, 9))],
    [3, () => `order.${details.pick(FIELDS)}`],
    [3 * compound, () => `${part()} ${random.pick(['+', '-', '*'])} ${part()}`],
    [2 * compound, () => `service.${details.pick(LOOKUPS)}(${part()})`],
    [0.4 * compound, () => `(${condition(place)} ? ${part()} : ${part()})`],
    [0.3 * compound, () => `(${assignable(place)} += ${part()})`],
    [closures.length > 0 ? 1.5 * compound : 0, () => `${random.pick(closures).name}(${part()})`],
    [place.hasThis, () => 'this.balance'],
    [place.hasArguments ? 0.15 : 0, () => random.pick(['arguments.length', 'arguments[1]'])],
    [place.isAsync ? compound : 0, () => `(await service.request(${part()}))`],
    [place.isGenerator ? 0.6 * compound : 0, () => `(yield ${part()})`],
  ]);
}

function question(place: Place): string {
  const { random, details } = place;
  const comparison = () => random.pick(['<', '<=', '>', '>=', '===', '!==']);
  return random.weighted([
    [4, () => `${random.pick(['', '', '!'])}order.${details.pick(FLAGS)}`],
    [3, () => `${random.pick(['', '', '!'])}service.${details.pick(QUESTIONS)}(${value(place, 0)})`],
    [3, () => `${value(place, 0)} ${comparison()} ${value(place, 0)}`],
    [2, () => `order.status ${random.pick(['===', '!=='])} '${details.pick(STATUSES)}'`],
    [2, () => variable(place)],
    [1, () => `typeof ${variable(place)} === 'number'`],
    [1, () => `(order.customer && order.customer.${details.pick(FLAGS)})`],
    [0.2, () => `order.customer.${details.pick(FLAGS)}`],
    [0.4, () => `(${assignable(place)} = ${value(place, 1)})`],
    [place.es5 ? 0 : 0.6, () => `(order.customer?.paid ?? ${variable(place)})`],
    [place.hasThis, () => 'this.enabled'],
    [place.isAsync ? 0.7 : 0, () => `(await service.request(${value(place, 0)}))`],
    [place.isGenerator ? 0.4 : 0, () => `(yield ${value(place, 0)})`],
  ]);
}

function chain(place: Place, operands: number, operator: string): string {
  const parts: string[] = [];
  for (let left = operands; left > 0;) {
    const size = left > 2 && place.random.chance(0.3) ? place.random.between(2, Math.min(3, left - 1)) : 1;
    const group = () => `(${chain(place, size, operator === '&&' ? '||' : '&&')})`;
    parts.push(size === 1 ? question(place) : `${place.random.chance(0.15) ? '!' : ''}${group()}`);
    left -= size;
  }
  return parts.join(` ${operator} `);
}

export function condition(place: Place): string {
  const { random } = place;
  const operands = random.chance(place.tangle) ? random.between(5, 7) : random.pick([1, 1, 1, 2]);
  return chain({ ...place, tangle: 0 }, operands, random.pick(['&&', '||']));
}
