import { posix } from 'node:path';
import type { Severity } from '../../../codemods/smells/finding.js';
import { plural } from '../wording.js';
import { chart, countAxis, PLOT, xOf, yOf } from './chart.js';
import { html, type Markup } from './markup.js';

export interface Hotspot {
  readonly path: string;
  readonly commits: number;
  /** Cognitive complexity, summed over the file's functions. */
  readonly complexity: number;
  readonly smells: number;
  readonly severity: Severity;
  /** The id in the page of the file's first smell. */
  readonly anchor: string;
}

interface Spot extends Hotspot {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

const MAX_LABELS = 6;
const LABEL = { height: 14, characterWidth: 7, characters: 28 };

/** Names the hottest files, leaving out a name that would run into another. */
function labelsOf(spots: readonly Spot[]): Markup[] {
  const taken: { left: number; right: number; y: number }[] = [];
  return spots.slice(0, MAX_LABELS).flatMap(({ path, x, y, radius }) => {
    const name = posix.basename(path).slice(0, LABEL.characters);
    const width = name.length * LABEL.characterWidth;
    const toTheLeft = x + radius + width > PLOT.right;
    const edge = toTheLeft ? x - radius - 4 : x + radius + 4;
    const box = { left: toTheLeft ? edge - width : edge, right: toTheLeft ? edge : edge + width, y };
    if (
      taken.some(
        (other) => Math.abs(other.y - y) < LABEL.height && other.left < box.right && box.left < other.right,
      )
    )
      return [];
    taken.push(box);
    return html`<text class="name" x="${edge}" y="${y + 4}" text-anchor="${toTheLeft ? 'end' : 'start'}"
      >${name}</text
    >`;
  });
}

function markOf(spot: Spot): Markup {
  const facts = `${plural(spot.commits, 'commit')}, complexity ${spot.complexity}, ${plural(spot.smells, 'smell')}`;
  return html`<a href="#${spot.anchor}">
    <circle class="spot ${spot.severity}" cx="${spot.x}" cy="${spot.y}" r="${spot.radius}">
      <title>${`${spot.path}: ${facts}`}</title>
    </circle>
  </a>`;
}

export function hotspotFigure(hotspots: readonly Hotspot[]): Markup {
  if (hotspots.length === 0)
    return html`<figure id="hotspots">
      <h2>Hotspots</h2>
      <p class="soft">No file has a smell.</p>
    </figure>`;
  const across = countAxis(
    'Commits in the last year',
    hotspots.map(({ commits }) => commits),
  );
  const up = countAxis(
    'Cognitive complexity of the file',
    hotspots.map(({ complexity }) => complexity),
  );
  const heat = ({ commits, complexity }: Hotspot): number => Math.max(commits, 1) * complexity;
  const spots = hotspots
    .toSorted((a, b) => heat(b) - heat(a))
    .map((spot) => {
      const radius = Math.min(Math.round(3 + 2 * Math.sqrt(spot.smells)), 16);
      return { ...spot, x: xOf(across, spot.commits), y: yOf(up, spot.complexity), radius };
    });
  const marks = html`${spots.toSorted((a, b) => b.radius - a.radius).map(markOf)}${labelsOf(spots)}`;
  return html`<figure id="hotspots">
    <h2>Hotspots</h2>
    ${chart('Files by churn and complexity', across, up, marks)}
    <figcaption>
      Start at the top right. Each circle is a file, sized by its smells and coloured by the worst:
      <span class="key critical">● critical</span> <span class="key important">● important</span>
      <span class="key suggestion">● suggestion</span>
    </figcaption>
  </figure>`;
}
