/** `count` lines, no two alike in shape within a short run, so that they are no clone of anything. */
export function statements(count, seed = 'step') {
  const line = (index) =>
    `  ${seed}${index}(${Array.from({ length: (index * index + seed.length) % 7 }, (_, n) => `${seed}.v${index}_${n}`).join(', ')});`;
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

/** A function of exactly `lines` code lines. */
export function longFunction(name, lines = 60) {
  return `function ${name}() {\n${statements(lines - 2, name)}\n}\n`;
}

export function nest(depth, subject = 'a') {
  const opening = Array.from({ length: depth }, (_, level) => `if (${subject}.level${level}) {`);
  return `${opening.join('\n')}\nvisit(${subject});\n${'}\n'.repeat(depth)}`;
}

/** Any two of these are clones of each other. */
export function copy(name) {
  return `export function ${name}(order, rates) {
  let total = 0;
  for (const item of order.items) {
    const price = item.price * item.quantity;
    total += item.taxable ? price * (1 + rates.tax) : price;
  }
  if (order.coupon) {
    total -= Math.min(total, order.coupon.amount);
  }
  const shipping = total > rates.freeFrom ? 0 : rates.shipping;
  return Math.round((total + shipping) * 100) / 100;
}
`;
}
