import { SMELLS } from '../../codemods/smells/descriptors.js';
import type { Phase, PhasedPlan, PlanItem } from './phases.js';
import { rounded } from '../session/triage/roi.js';
import { bullets, code, documentOf, escaped, prose } from './markdown-syntax.js';
import { Page, type Screen } from './terminal.js';
import * as words from './wording.js';

const EMPTY_PHASE = 'Nothing here.';

function remedyText({ remedy }: PlanItem): string {
  const names = remedy.names.length > 0 ? ` (${remedy.names.join(', ')})` : '';
  const how = remedy.automatic
    ? 'automatic'
    : `${remedy.names.length > 0 ? 'then ' : ''}by hand. ${remedy.reason ?? ''}`;
  return `${words.patternText(remedy.pattern)}${names}, ${how}`.trim();
}

function fieldsOf(item: PlanItem): [label: string, text: string][] {
  const { impact, depends_on: earlier } = item;
  const saving = `about ${rounded(impact.hours_saved_per_year)} h a year`;
  const basis = `ROI ~${words.multiplierText(impact.multiplier)}, from ${words.plural(impact.commits_last_year, 'commit')}`;
  return [
    ['Files', item.files.join(', ')],
    ['Problem', item.problem],
    ['Remedy', remedyText(item)],
    ['Target', words.shiftText(item.metrics_before, item.metrics_target) || 'stay within the limits'],
    ['Impact', `${saving} (${basis})`],
    ['Effort', words.minutesText(item.effort_minutes)],
    ['Risk', item.risk],
    ['Depends on', earlier.map((number) => `item ${number}`).join(', ') || 'nothing'],
  ];
}

function totalsText({ totals }: Phase): string {
  const saving = `saves about ${totals.hours_saved_per_year} h a year (ROI ~${words.multiplierText(totals.multiplier)})`;
  const items = `${words.plural(totals.items, 'item')}, ${totals.automatic} automatic`;
  return `Total: ${items}; takes ${words.minutesText(totals.minutes_invested)}, ${saving}.`;
}

function metricRows({ metrics }: PhasedPlan): [name: string, before: number, target: number][] {
  return Object.entries(metrics.before).map(([name, value]) => [
    words.patternText(name),
    value,
    metrics.target[name] ?? 0,
  ]);
}

function writeItem(page: Page, item: PlanItem): void {
  const lead = `${item.number}. `;
  const indent = ' '.repeat(lead.length);
  page.row(lead, [
    [item.location, page.colors.cyan],
    [SMELLS[item.smell].title, page.colors.bold],
    [item.severity, String],
  ]);
  for (const [label, text] of fieldsOf(item)) page.paragraph(indent + `${label}:`.padEnd(12), text);
  for (const step of item.remedy.steps) page.paragraph(`${indent}- `, step);
  page.gap();
}

export function renderPlanText(plan: PhasedPlan, nextStep: string | undefined, screen: Screen): string {
  const page = new Page(screen);
  const { bold, dim, yellow, cyan } = page.colors;
  for (const phase of plan.phases) {
    page.paragraph('', phase.title, bold);
    page.paragraph('', phase.items.length > 0 ? phase.description : EMPTY_PHASE, dim);
    page.gap();
    for (const item of phase.items) writeItem(page, item);
    if (phase.items.length > 0) page.paragraph('', totalsText(phase));
    page.gap();
  }
  page.paragraph('', 'Before -> target', bold);
  for (const [name, before, target] of metricRows(plan))
    page.paragraph('  ', `${name} ${before} -> ${target}`);
  page.gap();
  for (const warning of plan.warnings) page.paragraph('warning: ', warning, yellow);
  page.paragraph('', words.ROI_FORMULA, dim);
  page.gap();
  page.paragraph('Next: ', nextStep, cyan);
  return page.toString();
}

function itemBlocks(item: PlanItem): string[] {
  return [
    `### ${item.number}. ${SMELLS[item.smell].title} in ${code(item.location)} (${item.severity})`,
    bullets(
      fieldsOf(item).map(
        ([label, text]) => `**${label}:** ${label === 'Remedy' ? prose(text) : escaped(text)}`,
      ),
    ),
    item.remedy.steps.map((step, index) => `${index + 1}. ${prose(step)}`).join('\n'),
  ];
}

function phaseBlocks(phase: Phase): string[] {
  if (phase.items.length === 0) return [`## ${phase.title}`, EMPTY_PHASE];
  return [
    `## ${phase.title}`,
    phase.description,
    ...phase.items.flatMap(itemBlocks),
    `**${escaped(totalsText(phase))}**`,
  ];
}

export function renderPlanMarkdown(plan: PhasedPlan, nextStep: string | undefined): string {
  const rows = metricRows(plan).map((row) => `| ${row.join(' | ')} |`);
  return documentOf([
    '# Refactoring plan',
    ...plan.phases.flatMap(phaseBlocks),
    '## Before and target',
    ['| Metric | Before | Target |', '| --- | ---: | ---: |', ...rows].join('\n'),
    bullets(plan.warnings.map((warning) => `Warning: ${prose(warning)}`)),
    nextStep && `**Next:** ${prose(nextStep)}`,
    `<sub>${words.ROI_FORMULA}</sub>`,
  ]);
}
