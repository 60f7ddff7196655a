import { basename } from 'node:path';
import { isFunction } from '../../../codemods/syntax/ast.js';
import { reaches } from '../../../codemods/smells/finding.js';
import { cognitiveComplexity, measureFunction } from '../../../codemods/smells/metrics/index.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { walk } from '../../../codemods/syntax/walk.js';
import { readSourceFile } from '../../project/scan/read.js';
import { readChurn } from '../../session/triage/churn.js';
import { readHistory } from '../../project/history.js';
import type { Report } from '../report.js';
import type { Hotspot } from './hotspots.js';
import { anchorOf, renderPage } from './page.js';

function complexityOf(root: string, path: string): number {
  const source = parseSource(path, readSourceFile(root, path)?.text ?? '');
  if (isParseFailure(source)) return 0;
  let total = cognitiveComplexity(source.program.body);
  walk(source.program, (node) => {
    if (isFunction(node)) total += measureFunction(source, node).complexity;
  });
  return total;
}

function hotspotsOf({ entries }: Report, root: string): Hotspot[] {
  const { commits } = readChurn(root);
  const hotspots = new Map<string, Hotspot>();
  for (const entry of entries) {
    for (const path of new Set([entry.place, ...entry.others].map((place) => place.path))) {
      const spot = hotspots.get(path) ?? {
        path,
        commits: commits.get(path) ?? 0,
        complexity: complexityOf(root, path),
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
