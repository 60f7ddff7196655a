import { SMELLS } from '../../codemods/smells/descriptors.js';
import {
  bullets,
  code,
  codeBlock,
  documentOf,
  escaped,
  folded,
  prose,
  pullRequestText,
  table,
} from './markdown-syntax.js';
import type { Entry, Outcome, Report } from './report.js';
import * as words from './wording.js';
import { issueRows } from './issues.js';

const MAX_ROWS = 50;
const MAX_ISSUE_ROWS = 100;
const MAX_WARNINGS = 10;
const MAX_DIFF_CHARACTERS = 20_000;
const OUTPUT_LINES = 30;
const OUTPUT_CHARACTERS = 3000;

const HEADINGS: Record<Outcome, string> = {
  kept: 'What changed, and why',
  proposed: 'What would change, and why',
  reverted: 'Tried and reverted',
  left: 'Left as it is',
  found: 'Found',
};

/** An entry, with the number that leads from its row to its details. */
interface Numbered extends Entry {
  readonly number: number;
}

function isChange({ outcome }: Pick<Entry, 'outcome'>): boolean {
  return outcome === 'kept' || outcome === 'proposed';
}

function outputBlock(output: string | undefined): string | false {
  const tail = words
    .gistOf(output ?? '', OUTPUT_LINES)
    .join('\n')
    .slice(-OUTPUT_CHARACTERS);
  return tail !== '' && folded('Output', codeBlock(tail));
}

/** "extract method: `parseHeader`, `readBody`" */
function remedyText({ fix }: Entry): string {
  const names = fix?.names?.map(code).join(', ');
  return fix ? escaped(words.patternText(fix.pattern)) + (names ? `: ${names}` : '') : '';
}

function rowOf(entry: Numbered): string[] {
  const { number, place, metrics, fix, reason } = entry;
  const problem = [String(number), code(words.placeText(place)), escaped(words.problemText(entry))];
  if (entry.outcome === 'found') return [...problem, entry.severity, remedyText(entry)];
  if (!isChange(entry)) return [...problem, prose(reason ?? '')];
  const shift = words.shiftText(metrics, fix?.metrics ?? {});
  return [...problem, remedyText(entry), reason ? `${shift}; still over its limit` : shift];
}

function overviewOf(outcome: Outcome, entries: readonly Numbered[]): string {
  const last = isChange({ outcome })
    ? ['Change', 'Result']
    : outcome === 'found'
      ? ['Severity', 'Fix']
      : ['Why'];
  const unlisted = entries.length - MAX_ROWS;
  return documentOf([
    table(['', 'Where', 'Problem', ...last], entries.slice(0, MAX_ROWS).map(rowOf)),
    unlisted > 0 && `… and ${unlisted} more. The JSON and HTML reports list them all.`,
  ]).trimEnd();
}

/** The totals, then each change that deserves a closer look than the others. */
function evidenceOf({ facts }: Report, entries: readonly Numbered[]): string {
  const doubts = entries.map(({ outcome, number, applied }) => {
    const isDoubted = outcome === 'kept' && applied && /^(untested|unknown)$/.test(applied.evidence);
    return isDoubted && `Read change ${number} with care. It is ${words.evidenceText(applied)}.`;
  });
  return bullets([...facts.map(prose), ...doubts.slice(0, MAX_ROWS)]);
}

function issuesOf({ issues }: Report): string | false {
  const rows = issueRows(issues).map(({ location, rule, word, reason = '' }) => [
    code(location),
    code(rule),
    word,
    prose(reason),
  ]);
  return (
    rows.length > 0 &&
    folded(
      `Issues (${rows.length})`,
      table(['Where', 'Rule', 'Status', 'Why'], rows.slice(0, MAX_ISSUE_ROWS)),
    )
  );
}

function diffBlock(diff: string | undefined): string | false {
  if (!diff) return false;
  return diff.length > MAX_DIFF_CHARACTERS ? 'The diff is left out for its length.' : codeBlock(diff, 'diff');
}

function detailsOf(entry: Numbered, report: Report): string {
  const { fix, applied, reason, reproduce, steps = [] } = entry;
  const remedy = words.fixText(entry);
  const facts = bullets([
    `${code(words.placeText(entry.place))}: ${escaped(words.problemText(entry))}`,
    remedy && `${entry.outcome === 'reverted' ? 'Tried' : 'Fix'}: ${escaped(remedy)}`,
    fix?.metrics && words.shiftText(entry.metrics, fix.metrics),
    escaped(words.alsoFixedText(entry) ?? ''),
    entry.outcome === 'kept' && applied && `Evidence: ${words.evidenceText(applied)}`,
    reason && `${words.reasonLabel(entry)}: ${prose(reason)}`,
    reproduce && `Reproduce: ${code(reproduce)}`,
    steps.length > 0 &&
      ['By hand:', ...steps.map((step, index) => `  ${index + 1}. ${prose(step)}`)].join('\n'),
    escaped(words.roiText(entry, report)),
  ]);
  const body = documentOf([facts, outputBlock(entry.output), diffBlock(fix?.diff)]).trimEnd();
  return folded(`${entry.number}. ${SMELLS[entry.type].title} (${entry.severity})`, body);
}

/** In the order in which a reviewer asks: what changed and why, the evidence, what did not change, the details. */
export function renderMarkdown(report: Report): string {
  const { blockers, warnings, nextStep } = report;
  const entries = report.entries.map((entry, index): Numbered => ({ ...entry, number: index + 1 }));
  const group = (outcome: Outcome): Numbered[] => entries.filter((entry) => entry.outcome === outcome);
  const section = (outcome: Outcome): string | false =>
    group(outcome).length > 0 && `### ${HEADINGS[outcome]}\n\n${overviewOf(outcome, group(outcome))}`;
  const left = group('left');
  const unlisted = warnings.length - MAX_WARNINGS;
  const listed = words.sectionsOf(report).flatMap(({ outcome }) => group(outcome).slice(0, MAX_ROWS));
  return pullRequestText([
    '## Refactoring report',
    `**${prose(report.summary)}**`,
    blockers.length > 0 && '### In the way',
    bullets(blockers.map(({ problem, remedy }) => `${prose(problem)} ${prose(remedy)}`)),
    outputBlock(report.testOutput),
    ...(['kept', 'proposed', 'found'] as const).map(section),
    entries.some(isChange) && '### Evidence',
    evidenceOf(report, entries),
    issuesOf(report),
    section('reverted'),
    entries.some(isChange) && left.length > 0
      ? folded(`${HEADINGS.left} (${left.length})`, overviewOf('left', left))
      : section('left'),
    warnings.length > 0 && '### Warnings',
    bullets([...warnings.slice(0, MAX_WARNINGS).map(prose), unlisted > 0 && `… and ${unlisted} more.`]),
    // Whoever reviews a change that is made has no run to go on with.
    group('kept').length === 0 && nextStep && `**Next:** ${prose(nextStep)}`,
    entries.length > 0 && `### Details\n\n<sub>${words.ROI_FORMULA}</sub>`,
    ...listed.map((entry) => detailsOf(entry, report)),
  ]);
}
