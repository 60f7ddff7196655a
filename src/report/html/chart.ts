import { html, type Markup } from './markup.js';

const SIZE = { width: 520, height: 320 };
export const PLOT = { left: 56, right: 496, top: 20, bottom: 274 };

export interface Axis {
  readonly title: string;
  readonly ticks: readonly (readonly [value: number, label: string])[];
  /** From 0 at the start of the axis to 1 at its end. */
  share(value: number): number;
}

/** From zero, in round whole steps, with room above the largest value. */
export function countAxis(title: string, values: readonly number[]): Axis {
  const largest = values.reduce((a, b) => Math.max(a, b), 1);
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(largest / 5)));
  const step = magnitude * ([1, 2, 5].find((factor) => largest / (factor * magnitude) < 6) ?? 10);
  const steps = Math.floor(largest / step) + 1;
  const ticks = Array.from(
    { length: steps + 1 },
    (_, index) => [index * step, String(index * step)] as const,
  );
  return { title, ticks, share: (value) => value / (steps * step) };
}

export function xOf(axis: Axis, value: number): number {
  return Math.round(PLOT.left + axis.share(value) * (PLOT.right - PLOT.left));
}

export function yOf(axis: Axis, value: number): number {
  return Math.round(PLOT.bottom - axis.share(value) * (PLOT.bottom - PLOT.top));
}

export function chart(label: string, across: Axis, up: Axis, marks: Markup): Markup {
  const rows = up.ticks.map(([value, text]) => {
    const y = yOf(up, value);
    return html`<line class="grid" x1="${PLOT.left}" x2="${PLOT.right}" y1="${y}" y2="${y}" />
      <text x="${PLOT.left - 8}" y="${y + 4}" text-anchor="end">${text}</text>`;
  });
  const columns = across.ticks.map(
    ([value, text]) =>
      html`<text x="${xOf(across, value)}" y="${PLOT.bottom + 18}" text-anchor="middle">${text}</text>`,
  );
  return html`<svg viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="group" aria-label="${label}">
    ${rows}${columns}
    <text x="${(PLOT.left + PLOT.right) / 2}" y="${SIZE.height - 6}" text-anchor="middle">
      ${across.title}
    </text>
    <text transform="translate(12 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)" text-anchor="middle">
      ${up.title}
    </text>
    ${marks}
  </svg>`;
}
