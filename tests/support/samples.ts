const OPERATORS = ['+', '-', '*', '%', '|', '&', '^'];

/** A function of exactly `lines` code lines, whose statements repeat no pattern that would make a clone. */
export function longFunction(name, lines, seed = name.length + name.charCodeAt(0)) {
  let state = seed;
  const random = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const term = (depth) => {
    if (depth === 0) return ['value', String(1 + random(90)), 'Math.abs(value)', '~value'][random(4)];
    return `(${term(random(depth))} ${OPERATORS[random(OPERATORS.length)]} ${term(random(depth))})`;
  };
  const body = Array.from({ length: lines - 3 }, () => `  value = ${term(3)};\n`);
  return `export function ${name}(value) {\n${body.join('')}  return value;\n}\n`;
}

/** Ifs nested `depth` deep, which a codemod can flatten. */
export function nestedFunction(name, depth = 4) {
  const keys = ['paid', 'packed', 'labelled', 'insured', 'weighed', 'signed', 'sealed'].slice(0, depth);
  const pad = (level) => '  '.repeat(level + 1);
  return [
    `export function ${name}(order) {`,
    ...keys.map((key, level) => `${pad(level)}if (order.${key}) {`),
    `${pad(depth)}return 'ready';`,
    ...keys.map((_, level) => `${pad(depth - level - 1)}}`),
    "  return 'waiting';",
    '}',
    '',
  ].join('\n');
}

/** Two of these are a clone. */
export function totalFunction(name) {
  return `export function ${name}(items, rate) {
  let sum = 0;
  let count = 0;
  for (const item of items) {
    if (item.price < 0) throw new RangeError('negative price');
    sum += item.price * item.quantity;
    count += item.quantity;
  }
  const tax = Math.round(sum * rate) / 100;
  const average = count === 0 ? 0 : sum / count;
  return { sum, tax, average, total: sum + tax };
}
`;
}

export const CLEAN = 'export const answer = 42;\n';

/** Settings under which a run needs no test suite. */
export const UNGATED = { prerequisites: { require_tests_passing: false, min_test_coverage: 0 } };
