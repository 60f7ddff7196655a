import { SMELLS } from '../../../codemods/smells/descriptors.js';
import type { Fix } from '../../../codemods/engine/contract.js';
import { locationOf, type Finding } from '../../../codemods/smells/finding.js';
import { changedLines } from '../../project/workspace/changed-lines.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';

/** Changed lines this close together are spoken of as one range. */
const GAP = 3;
/** As in `lines 3-9` and `a.ts:3-9, 12`. */
const LINE_NUMBERS = /(?<=:|\blines? )\d+(?:(?:-|, )\d+)*/g;

function rangesOf(lines: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && line - last[1] <= GAP) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
}

/** For a smell that no codemod has looked at. */
export function generalSteps(finding: Finding): string[] {
  const places = spansOf(finding).map(locationOf).join(', ');
  return SMELLS[finding.type].steps(finding.subject, places);
}

/** How to make a fix by hand that is at hand but was not applied. */
export function stepsOfFix(fix: Fix, finding: Finding, read: (path: string) => string | undefined): string[] {
  const named = (kind: string): string =>
    fix.names
      .filter((name) => name.kind === kind)
      .map(({ name }) => `\`${name}\``)
      .join(', ');
  const [functions, variables] = [named('function') || (fix.sharedMethod ?? ''), named('variable')];
  const naming = variables && `, naming ${variables}`;
  const action = functions
    ? `move the work into ${functions}`
    : `apply ${fix.pattern.replaceAll('_', ' ')}${naming}`;
  const steps = fix.changes.flatMap(({ path, text }) => {
    const spans = spansOf(finding).filter((span) => span.path === path);
    if (finding.type === 'duplicate_code') return spans.map((span) => `At ${locationOf(span)}, ${action}.`);
    const { removed } = changedLines(read(path), text);
    return removed.length > 0 ? [`At ${path}:${rangesOf(removed)}, ${action}.`] : [];
  });
  return steps.length > 0 ? steps : generalSteps(finding);
}

/** What was said of a smell where it stood `then`, with the lines on which the same code stands `now`. */
export function renumbered(text: string, then: Finding, now: Finding): string {
  const moved = (path: string, line: number): number => {
    const copy = spansOf(then).findIndex(
      (span) => span.path === path && span.startLine <= line && line <= span.endLine,
    );
    return line + (spansOf(now)[copy]?.startLine ?? 0) - (spansOf(then)[copy]?.startLine ?? 0);
  };
  return text.replace(LINE_NUMBERS, (numbers, offset: number) => {
    const lead = text.slice(0, offset);
    const path = lead.endsWith(':') ? pathsOf(then).find((own) => lead.endsWith(`${own}:`)) : then.span.path;
    return path === undefined
      ? numbers
      : numbers.replace(/\d+/g, (line) => String(moved(path, Number(line))));
  });
}
