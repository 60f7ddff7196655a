import { SMELLS } from '../../codemods/smells/descriptors.js';
import type { Severity } from '../../codemods/smells/finding.js';
import type { Entry, Outcome, Report } from './report.js';
import { Page, type Screen } from './terminal.js';
import * as words from './wording.js';
import { issueRows } from './issues.js';

/** On a terminal the best entries come first, so a longer list of open smells would push them off the screen. */
const MAX_ON_SCREEN = { alone: 15, afterChanges: 5 };
const OUTPUT_LINES = { brief: 8, verbose: 60 };
const SEVERITY_COLORS = {
  critical: 'red',
  important: 'yellow',
  suggestion: 'blue',
} as const satisfies Record<Severity, string>;
const OUTCOME_COLORS = {
  kept: 'green',
  proposed: 'green',
  reverted: 'red',
  left: 'yellow',
  found: 'yellow',
} as const satisfies Record<Outcome, string>;

function writeOutput(page: Page, indent: string, output: string | undefined): void {
  if (!output?.trim()) return;
  const lines = words.gistOf(output, page.screen.verbose ? OUTPUT_LINES.verbose : OUTPUT_LINES.brief);
  page.verbatim(
    indent,
    lines.map((line) => `| ${line}`.trimEnd()),
    page.colors.dim,
  );
}

function writeOutcome(page: Page, indent: string, entry: Entry): void {
  const { green, yellow, red, cyan } = page.colors;
  const { outcome, fix, applied } = entry;
  const label = applied ? 'Fix' : outcome === 'reverted' ? 'Tried' : 'Ready';
  page.paragraph(`${indent}${label}: `, words.fixText(entry));
  page.paragraph(indent, fix?.metrics && words.shiftText(entry.metrics, fix.metrics), green);
  page.paragraph(indent, words.alsoFixedText(entry), green);
  if (applied && outcome === 'kept') {
    page.paragraph(indent, words.evidenceText(applied), applied.evidence === 'tested' ? green : yellow);
  }
  page.paragraph(
    indent,
    entry.reason && `${words.reasonLabel(entry)}: ${entry.reason}`,
    outcome === 'reverted' ? red : String,
  );
  writeOutput(page, indent, entry.output);
  if (entry.reproduce) page.verbatim(`${indent}Reproduce: `, [entry.reproduce], cyan);
  for (const step of entry.steps ?? []) page.paragraph(`${indent}- `, step);
  if (page.screen.verbose && fix?.diff) page.diff(indent, fix.diff);
}

function writeEntry(page: Page, number: string, entry: Entry, report: Report): void {
  const { bold, cyan, dim } = page.colors;
  const indent = ' '.repeat(number.length);
  page.row(number, [
    [words.placeText(entry.place), cyan],
    [SMELLS[entry.type].title, bold],
    [entry.severity, page.colors[SEVERITY_COLORS[entry.severity]]],
    [entry.change ? words.changeText(entry.change) : '', page.colors.red],
  ]);
  page.paragraph(indent, entry.description);
  writeOutcome(page, indent, entry);
  page.paragraph(indent, words.roiText(entry, report), dim);
  page.gap();
}

function entriesShown({ outcome, entries }: words.Section, report: Report, screen: Screen): readonly Entry[] {
  const isOpenList = outcome === 'found' || outcome === 'left';
  if (!isOpenList || screen.verbose || !Number.isFinite(screen.width)) return entries;
  return entries.slice(
    0,
    entries.length === report.entries.length ? MAX_ON_SCREEN.alone : MAX_ON_SCREEN.afterChanges,
  );
}

/** Says once what most of the entries would repeat, such as that the gate was shut, and takes it out of them. */
function writeSharedReason(page: Page, entries: readonly Entry[]): readonly Entry[] {
  const sharing = (reason?: string): Entry[] => entries.filter((entry) => entry.reason === reason);
  const group = entries
    .slice(0, MAX_ON_SCREEN.alone)
    .map(({ reason }) => sharing(reason))
    .find((same) => same.length > Math.max(1, entries.length / 2));
  const { reason, steps = [] } = group?.[0] ?? {};
  if (!group || !reason) return entries;
  const common = steps.filter((step) => group.every((entry) => entry.steps?.includes(step)));
  page.paragraph(
    '',
    `Why, ${group.length === entries.length ? 'for each' : 'where no other reason is given'}: ${reason}`,
  );
  for (const step of common) page.paragraph('- ', step);
  const trimmed = (entry: Entry): Entry => ({
    ...entry,
    reason: undefined,
    steps: entry.steps?.filter((step) => !common.includes(step)),
  });
  return entries.map((entry) => (entry.reason === reason ? trimmed(entry) : entry));
}

function writeSection(page: Page, section: words.Section, report: Report): void {
  const { outcome, heading, entries } = section;
  const paint = (text: string): string => page.colors.bold(page.colors[OUTCOME_COLORS[outcome]](text));
  if (outcome !== 'found') page.paragraph('', `${heading} (${entries.length})`, paint);
  const chosen = entriesShown(section, report, page.screen);
  const shown = outcome === 'left' ? writeSharedReason(page, chosen) : chosen;
  page.gap();
  const digits = String(shown.length).length;
  shown.forEach((entry, index) => writeEntry(page, `${String(index + 1).padStart(digits)}. `, entry, report));
  const hidden = entries.length - shown.length;
  if (hidden > 0) page.paragraph('', `… and ${hidden} more with a lower ROI; --verbose lists them all.`);
  page.gap();
}

function writeIssues(page: Page, { issues }: Report): void {
  const rows = issueRows(issues);
  if (rows.length > 0) page.paragraph('', `Issues (${rows.length})`, page.colors.bold);
  for (const { location, rule, word, reason } of rows)
    page.paragraph('- ', `${location} ${rule}: ${word}. ${reason ?? ''}`.trim());
  page.gap();
}

function writeBlockers(page: Page, { blockers, testOutput }: Report): void {
  const { bold, red } = page.colors;
  if (blockers.length > 0) page.paragraph('', 'In the way', (text) => bold(red(text)));
  for (const { problem, remedy } of blockers) {
    page.paragraph('- ', problem);
    page.paragraph('  ', remedy, page.colors.cyan);
  }
  writeOutput(page, '  ', testOutput);
  page.gap();
}

/** The verdict and the next step come last, where a terminal leaves them in view. */
export function renderText(report: Report, screen: Screen): string {
  const page = new Page(screen);
  const { bold, green, yellow, dim, cyan } = page.colors;
  for (const section of words.sectionsOf(report)) writeSection(page, section, report);
  writeIssues(page, report);
  for (const warning of report.warnings) page.paragraph('warning: ', warning, yellow);
  page.gap();
  writeBlockers(page, report);
  page.paragraph('', report.summary, (text) => bold(report.clean ? green(text) : text));
  for (const fact of report.facts) page.paragraph('', fact);
  if (report.entries.length > 0) page.paragraph('', words.ROI_FORMULA, dim);
  page.gap();
  page.paragraph('Next: ', report.nextStep, cyan);
  return page.toString();
}
