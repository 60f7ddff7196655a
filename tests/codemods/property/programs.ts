import type { SmellType } from '../../../codemods/smells/finding.js';
import { STATUSES, value } from './expressions.js';
import { indent, type Place } from './place.js';
import { Random } from './random.js';
import { block } from './statements.js';

const SHAPES = {
  long_method: { length: [9, 14], maxDepth: 2, nesting: 0.35, tangle: 0 },
  complex_conditional: { length: [1, 2], maxDepth: 4, nesting: 0.66, tangle: 0.1 },
  duplicate_code: { length: [5, 8], maxDepth: 2, nesting: 0.3, tangle: 0 },
  magic_string: { length: [4, 7], maxDepth: 2, nesting: 0.4, tangle: 0.1 },
} as const;

interface Dialect extends Pick<Place, 'rareStatement'> {
  es5: boolean;
  hasThis: boolean;
  isAsync: boolean;
  isGenerator: boolean;
}

function placeFor(smell: SmellType, dialect: Dialect, seed: number, detailSeed: number): Place {
  const random = new Random(seed);
  return {
    ...SHAPES[smell],
    ...dialect,
    random,
    details: new Random(detailSeed),
    visible: ['limit', 'total'].map((name) => ({ name, kind: 'let' as const })),
    taken: new Set(),
    hoisted: [],
    depth: 0,
    inLoop: false,
    inSwitch: false,
    labels: [],
    hasArguments: random.chance(0.2),
    counter: { next: 1 },
  };
}

function bodyOf(smell: SmellType, place: Place, before: string[]): string[] {
  const [shortest, longest] = SHAPES[smell].length;
  const lines = block(place, place.random.between(shortest, longest));
  const ending = place.random.weighted([
    [smell === 'complex_conditional' ? 3 : 1, () => []],
    [1, () => ['return total;']],
    [2, () => [`return ${value(place)};`]],
  ]);
  return [`${place.es5 ? 'var' : 'let'} total = 0;`, ...before, ...lines, ...ending];
}

/** The declarations of the functions, and the expressions by which a driver calls them. */
function declare(bodies: Map<string, string[]>, dialect: Dialect): { lines: string[]; calls: string[] } {
  const [async, star] = [dialect.isAsync ? 'async ' : '', dialect.isGenerator ? '*' : ''];
  const each = (head: (name: string) => string, foot: string) =>
    [...bodies].flatMap(([name, body]) => ['', `${head(name)}(order, limit) {`, ...indent(body), foot]);
  const names = [...bodies.keys()];
  if (!dialect.hasThis)
    return { lines: each((name) => `${async}function${star} ${name}`, '}'), calls: names };
  const fields = ['  this.balance = 1;', '  this.enabled = true;'];
  const lines = dialect.es5
    ? ['', 'function Till() {', ...fields, '}', ...each((name) => `Till.prototype.${name} = function `, '};')]
    : [
        '',
        'class Till {',
        ...indent(['constructor() {', ...fields, '}', ...each((name) => async + star + name, '}')]),
        '}',
      ];
  return { lines, calls: names.map((name) => `Till.prototype.${name}.bind(new Till())`) };
}

function withoutSemicolons(text: string): string {
  return text.replace(/;$/gm, '').replace(/^( *)([[(])/gm, '$1;$2');
}

/** A CommonJS program that is likely to have the smell. It exports the functions to call. */
export function generateProgram(
  smell: SmellType,
  seed: number,
  rareStatement?: Place['rareStatement'],
): string {
  const random = new Random(seed);
  const es5 = random.chance(0.2) && !rareStatement;
  const dialect = {
    es5,
    rareStatement,
    hasThis: random.chance(0.3),
    isAsync: !es5 && random.chance(0.2),
    isGenerator: !es5 && random.chance(0.15),
  };
  const shapeSeed = random.between(0, 2 ** 30);
  const names = smell === 'duplicate_code' ? ['processOrder', 'processRefund'] : ['processOrder'];
  const [sameDetails, samePrelude] = [random.chance(0.5), random.chance(0.4)];
  const bodies = new Map(
    names.map((name, copy) => {
      const place = placeFor(smell, dialect, shapeSeed, shapeSeed + (sameDetails ? 1 : copy + 1));
      const marks =
        smell === 'magic_string' ? [1, 2, 3].map(() => `service.setStatus('${STATUSES[0]}');`) : [];
      const prelude =
        copy > 0 && !samePrelude ? ['service.defer(function () { return total; });', 'limit++;'] : [];
      return [name, bodyOf(smell, place, [...marks, ...prelude])];
    }),
  );
  const { lines, calls } = declare(bodies, dialect);
  const keyword = es5 ? 'var' : 'const';
  const text = [
    ...(random.chance(0.6) ? ["'use strict';", ''] : []),
    `${keyword} service = require('./service');`,
    `${keyword} rate = 2;`,
    `${keyword} margin = 3;`,
    ...lines,
    '',
    `module.exports = [${calls.join(', ')}];`,
    '',
  ].join('\n');
  return random.chance(0.25) ? withoutSemicolons(text) : text;
}
