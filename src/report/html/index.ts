import { basename } from 'node:path';
import { reaches } from '../../../codemods/smells/finding.js';
import { readSourceFile } from '../../project/scan/read.js';
import { scoresOf, summed } from '../../session/plan/measure.js';
import { readChurn } from '../../session/triage/churn.js';
import { readHistory } from '../../project/history.js';
import type { Report } from '../report.js';
import type { Hotspot } from './hotspots.js';
import { anchorOf, renderPage } from './page.js';

function hotspotsOf({ entries }: Report, root: string): Hotspot[] {
  const { commits } = readChurn(root);
  const hotspots = new Map<string, Hotspot>();
  for (const entry of entries) {
    for (const path of new Set([entry.place, ...entry.others].map((place) => place.path))) {
      const spot = hotspots.get(path) ?? {
        path,
        commits: commits.get(path) ?? 0,
        complexity: summed(scoresOf(path, readSourceFile(root, path)?.text)).total,
        smells: 0,
        severity: entry.severity,
        anchor: anchorOf(entry),
      };
      const severity = reaches(entry.severity, spot.severity) ? entry.severity : spot.severity;
      hotspots.set(path, { ...spot, smells: spot.smells + 1, severity });
    }
  }
  return [...hotspots.values()];
}

export function renderHtmlFor(report: Report, root: string): string {
  return renderPage(report, {
    project: basename(root),
    hotspots: hotspotsOf(report, root),
    history: readHistory(root),
  });
}
