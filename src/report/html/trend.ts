import type { HistoryEntry } from '../../project/history.js';
import { plural } from '../wording.js';
import { chart, countAxis, xOf, yOf, type Axis } from './chart.js';
import { html, type Markup } from './markup.js';

interface Point {
  readonly smells: number;
  readonly label: string;
  readonly title: string;
}

const MAX_RUNS = 60;
const MAX_TICKS = 5;

function pointsOf(runs: readonly HistoryEntry[], now: number | undefined): Point[] {
  const points = runs.map(({ timestamp, smells_after: smells, fixed }) => {
    const time = new Date(timestamp).toISOString();
    const title = `${time.slice(0, 10)} ${time.slice(11, 16)} UTC: ${fixed} fixed, ${smells} left`;
    return { smells, label: time.slice(5, 10), title };
  });
  const start = runs[0]?.smells_before ?? 0;
  points.unshift({ smells: start, label: 'start', title: `Before these runs: ${plural(start, 'smell')}` });
  return now === undefined
    ? points
    : [...points, { smells: now, label: 'now', title: `Now: ${plural(now, 'smell')}` }];
}

/** `now` is the count of a check, which is not in the history. */
export function trendFigure(history: readonly HistoryEntry[], now: number | undefined): Markup {
  if (history.length === 0) {
    return html`<figure id="trend">
      <h2>Debt trend</h2>
      <p class="soft">No runs yet. Each run of <code>refactor-trigger</code> adds a point here.</p>
    </figure>`;
  }
  const points = pointsOf(history.slice(-MAX_RUNS), now);
  const last = points.length - 1;
  const every = Math.ceil(last / MAX_TICKS);
  const ticks = points
    .map(({ label }, index) => [index, label] as const)
    .filter(([index]) => (last - index) % every === 0);
  const across: Axis = { title: 'Runs', ticks, share: (index) => index / last };
  const up = countAxis(
    'Smells left',
    points.map(({ smells }) => smells),
  );
  const placed = points.map(({ smells, title }, index) => ({
    title,
    x: xOf(across, index),
    y: yOf(up, smells),
  }));
  const dots = placed.map(
    ({ x, y, title }) =>
      html`<circle class="point" cx="${x}" cy="${y}" r="4"><title>${title}</title></circle>`,
  );
  const line = html`<polyline class="trend" points="${placed.map(({ x, y }) => `${x},${y}`).join(' ')}" />`;
  return html`<figure id="trend">
    <h2>Debt trend</h2>
    ${chart('Smells left after each run', across, up, html`${line}${dots}`)}
    <figcaption>
      From ${points[0]?.smells} to ${plural(points[last]?.smells ?? 0, 'smell')}. Each point counts the paths
      that its run was given.
    </figcaption>
  </figure>`;
}
