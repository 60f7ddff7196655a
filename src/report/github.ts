import { SMELLS, ruleNameOf } from '../../codemods/smells/descriptors.js';
import type { Severity } from '../../codemods/smells/finding.js';
import { printable } from './printable.js';
import { openEntries, type Entry, type Report } from './report.js';
import * as words from './wording.js';

type Level = 'error' | 'warning' | 'notice';

export interface Annotation {
  readonly level: Level;
  readonly properties: Readonly<Record<string, string | number>>;
  readonly message: string;
}

const LEVELS: Record<Severity, Level> = { critical: 'error', important: 'warning', suggestion: 'notice' };
/** What GitHub keeps of a step; it drops the rest without a word. One notice is saved for saying so. */
const MAX_PER_STEP: Record<Level, number> = { error: 10, warning: 10, notice: 9 };
const MAX_MESSAGE = 4096;
const MAX_TITLE = 255;

export function annotation(level: Level, properties: Annotation['properties'], message: string): Annotation {
  return { level, properties, message };
}

function workflowText(text: string): string {
  return printable(text).replaceAll('%', '%25').replaceAll('\n', '%0A');
}

function commandOf({ level, properties, message }: Annotation): string {
  const pairs = Object.entries(properties).map(([key, value]) => {
    const text = key === 'title' ? words.clipped(String(value), MAX_TITLE) : String(value);
    return `${key}=${workflowText(text).replaceAll(':', '%3A').replaceAll(',', '%2C')}`;
  });
  return `::${level} ${pairs.join(',')}::${workflowText(words.clipped(message, MAX_MESSAGE))}\n`;
}

/** The runner takes `##[` for the start of a command anywhere in a line. */
function logLine(text: string): string {
  return `${workflowText(text).replaceAll('##[', '## [')}\n`;
}

/** As many as GitHub shows, from the first; the others become lines of the log. */
export function renderAnnotations(all: readonly Annotation[], title: string, summary: string): string {
  const room = { ...MAX_PER_STEP };
  const shown = new Set(all.filter(({ level }) => room[level]-- > 0));
  const rest = all
    .filter((each) => !shown.has(each))
    .map(({ level, properties: { file, line }, message }) =>
      logLine(`${level}${file ? ` at ${file}:${line}` : ''}: ${message.split('\n', 1)[0]}`),
    );
  const leftOut = `${words.plural(rest.length, 'more annotation')} left out: GitHub shows 10 of each level for a step. The step's log lists them.`;
  if (rest.length > 0) shown.add(annotation('notice', { title }, leftOut));
  return [...[...shown].map(commandOf), ...rest, logLine(`${title}: ${summary}`)].join('');
}

/** A pull request shows annotations only in the files that it changes, so every copy of a clone gets one. */
function annotate(entry: Entry, report: Report, prefix: string): Annotation[] {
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
    return annotation(LEVELS[entry.severity], { file: prefix + path, line, endLine, title }, message);
  });
}

/** Workflow commands for GitHub Actions. `prefix` leads from the repository's top to the project root. */
export function renderGithub(report: Report, prefix: string): string {
  const title = 'refactor-trigger';
  const annotations = [
    ...report.blockers.map(({ problem, remedy }) => annotation('error', { title }, `${problem} ${remedy}`)),
    ...openEntries(report).flatMap((entry) => annotate(entry, report, prefix)),
    ...report.warnings.map((warning) => annotation('warning', { title }, warning)),
  ];
  // With nothing to annotate, the next step is all that tells of the smells which a baseline hides.
  const closing = [report.summary, report.clean && report.nextStep].filter(Boolean).join(' ');
  return renderAnnotations(annotations, title, closing);
}
