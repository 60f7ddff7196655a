import { gzipSync } from 'node:zlib';
import { parsePatch, type StructuredPatch } from 'diff';
import { descriptorOf, SMELLS, ruleNameOf } from '../../codemods/smells/descriptors.js';
import { SEVERITIES, SMELL_TYPES, type Severity, type SmellType } from '../../codemods/smells/finding.js';
import { VERSION } from '../project/version.js';
import { renderJson } from './json.js';
import { openEntries, type Entry, type Place, type Report } from './report.js';
import * as words from './wording.js';

const LEVELS: Record<Severity, string> = { critical: 'error', important: 'warning', suggestion: 'note' };
/** What GitHub's code scanning takes. */
const MAX_RESULTS = 5000;
const MAX_LOCATIONS = 100;
const MAX_GZIPPED_BYTES = 10_000_000;

function ruleOf(type: SmellType): object {
  return {
    id: ruleNameOf(type),
    name: type,
    shortDescription: { text: SMELLS[type].title },
    fullDescription: { text: SMELLS[type].help },
    help: { text: SMELLS[type].help },
    defaultConfiguration: { level: descriptorOf(type).isSuggestion ? 'note' : 'warning' },
    properties: { tags: ['maintainability'] },
  };
}

/** In a SARIF message, square brackets can make a link. */
function messageOf(text: string): object {
  return { text: text.replace(/\](?=\()/g, '\\]') };
}

function artifactOf(path: string): object {
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

function locationOf({ path, startLine, endLine }: Place, prefix: string): object {
  return {
    physicalLocation: { artifactLocation: artifactOf(prefix + path), region: { startLine, endLine } },
  };
}

/** One side of a hunk. A line that starts with a backslash says that the one before it has no line end. */
function sideOf(lines: readonly string[], sign: string): string {
  const texts = lines.map((line, index) => {
    if (!line.startsWith(' ') && !line.startsWith(sign)) return '';
    return line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n');
  });
  return texts.join('').replace(/^\uFEFF/, '');
}

function replacementOf({ oldStart, lines }: StructuredPatch['hunks'][number]): object {
  const deleted = sideOf(lines, '-').split('\n');
  const startLine = Math.max(oldStart, 1);
  const end = { endLine: startLine + deleted.length - 1, endColumn: (deleted.at(-1) ?? '').length + 1 };
  return {
    deletedRegion: { startLine, startColumn: 1, ...end },
    insertedContent: { text: sideOf(lines, '+') },
  };
}

/** `touched` holds the files of earlier changes: a diff that builds on one does not fit the file on disk. */
function fixesOf(entry: Entry, prefix: string, touched: Set<string>): object[] | undefined {
  if (!entry.fix?.diff || entry.outcome === 'reverted') return undefined;
  const files = parsePatch(entry.fix.diff).map(({ newFileName = '', hunks }) => ({
    path: newFileName.slice(2),
    hunks,
  }));
  if (files.length === 0 || files.some(({ path }) => touched.has(path))) return undefined;
  const artifactChanges = files.map(({ path, hunks }) => ({
    artifactLocation: artifactOf(prefix + path),
    replacements: hunks.map(replacementOf),
  }));
  return [{ description: messageOf(words.fixText(entry) ?? ''), artifactChanges }];
}

function resultOf(entry: Entry, prefix: string, touched: Set<string>): object {
  const { type, change, metrics, roi, severity } = entry;
  const unlisted = entry.others.length - (MAX_LOCATIONS - 1);
  const leftOut = unlisted > 0 && `${words.plural(unlisted, 'more place')} left out.`;
  return {
    ruleId: ruleNameOf(type),
    ruleIndex: SMELL_TYPES.indexOf(type),
    level: LEVELS[severity],
    message: messageOf(
      [words.problemText(entry), leftOut, entry.reason, ...(entry.steps ?? [])].filter(Boolean).join('\n'),
    ),
    locations: [locationOf(entry.place, prefix)],
    relatedLocations: entry.others
      .slice(0, MAX_LOCATIONS - 1)
      .map((place, index) => ({ id: index + 1, ...locationOf(place, prefix) })),
    partialFingerprints: { 'smellId/v1': entry.id },
    baselineState: change && (change.kind === 'new' ? 'new' : 'updated'),
    fixes: fixesOf(entry, prefix, touched),
    properties: { severity, metrics, roi },
  };
}

function logOf(report: Report, entries: readonly Entry[], prefix: string): string {
  const proposed = report.entries.filter((entry) => entry.outcome === 'proposed');
  const results = entries.map((entry) => {
    const others = proposed.filter((other) => other !== entry);
    return resultOf(entry, prefix, new Set(others.flatMap((other) => other.applied?.files_modified ?? [])));
  });
  const toolExecutionNotifications = [
    ...report.blockers.map(({ problem, remedy }) => ({
      level: 'error',
      message: messageOf(`${problem} ${remedy}`),
    })),
    ...report.warnings.map((warning) => ({ level: 'warning', message: messageOf(warning) })),
  ];
  const run = {
    tool: { driver: { name: 'refactor-trigger', semanticVersion: VERSION, rules: SMELL_TYPES.map(ruleOf) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
  };
  return renderJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  });
}

/** The `count` most severe, in their own order. */
function mostSevere(entries: readonly Entry[], count: number): Entry[] {
  const rank = ({ severity }: Entry): number => SEVERITIES.indexOf(severity);
  const taken = new Set(entries.toSorted((a, b) => rank(b) - rank(a)).slice(0, count));
  return entries.filter((entry) => taken.has(entry));
}

/**
 * The smells that are still there, and a sentence on each thing that GitHub has no room for. `prefix` leads from the
 * repository's top to the project root.
 */
export function renderSarif(report: Report, prefix: string): { text: string; leftOut: string[] } {
  const open = openEntries(report);
  const entries = mostSevere(open, MAX_RESULTS);
  const excess = `Only the ${MAX_RESULTS} most severe of ${open.length} smells are listed: GitHub keeps no more.`;
  const leftOut = open.length > entries.length ? [excess] : [];
  const render = (listed: readonly Entry[]): string =>
    logOf({ ...report, warnings: [...report.warnings, ...leftOut] }, listed, prefix);
  const text = render(entries);
  if (gzipSync(text).length <= MAX_GZIPPED_BYTES) return { text, leftOut };
  leftOut.push('The fixes are left out: GitHub takes 10 MB, compressed.');
  return { text: render(entries.map((entry) => ({ ...entry, fix: undefined }))), leftOut };
}
