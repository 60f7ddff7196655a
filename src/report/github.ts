import { SMELLS, ruleNameOf } from '../../codemods/smells/descriptors.js';
import type { Severity } from '../../codemods/smells/finding.js';
import { printable } from './printable.js';
import { openEntries, type Entry, type Report } from './report.js';
import * as words from './wording.js';

const LEVELS: Record<Severity, string> = { critical: 'error', important: 'warning', suggestion: 'notice' };

export function workflowText(text: string): string {
  return printable(text).replaceAll('%', '%25').replaceAll('\n', '%0A');
}

export function workflowCommand(
  level: string,
  properties: Record<string, string | number>,
  message: string,
): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${workflowText(String(value)).replaceAll(':', '%3A').replaceAll(',', '%2C')}`,
  );
  return `::${level} ${pairs.join(',')}::${workflowText(message)}\n`;
}

/** A pull request shows annotations only in the files that it changes, so every copy of a clone gets one. */
function annotate(entry: Entry, report: Report, prefix: string): string[] {
  const title = `${SMELLS[entry.type].title} (refactor-trigger/${ruleNameOf(entry.type)})`;
  const copies = entry.type === 'duplicate_code' ? entry.others : [];
  const lines = [
    words.problemText(entry),
    entry.reason,
    ...(entry.steps ?? []),
    words.roiText(entry, report),
  ];
  return [entry.place, ...copies].map(({ path, startLine: line, endLine }, index) => {
    const message =
      index === 0 ? lines.filter(Boolean).join('\n') : `A copy of ${words.placeText(entry.place)}`;
    return workflowCommand(LEVELS[entry.severity], { file: prefix + path, line, endLine, title }, message);
  });
}

/** Workflow commands for GitHub Actions. `prefix` leads from the repository's top to the project root. */
export function renderGithub(report: Report, prefix: string): string {
  const title = 'refactor-trigger';
  return [
    ...report.blockers.map(({ problem, remedy }) =>
      workflowCommand('error', { title }, `${problem} ${remedy}`),
    ),
    ...openEntries(report).flatMap((entry) => annotate(entry, report, prefix)),
    ...report.warnings.map((warning) => workflowCommand('warning', { title }, warning)),
    `${title}: ${workflowText(report.summary)}\n`,
  ].join('');
}
