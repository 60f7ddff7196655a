import { parse } from 'shell-quote';
import { choicesDocument } from '../report/choices.js';
import { detectedSmell } from '../report/json.js';
import type { Choices } from '../session/preview.js';
import type { RunResult } from '../session/result.js';
import type { Ranked } from '../session/triage/index.js';
import type { Survey } from '../session/triage/survey.js';

/** An agent pays for every line, and has the files: so what it can read for itself is cut first. */
const MAX_LINES = { firstPatch: 120, laterPatch: 40, source: 500 };

export type Answer = Readonly<Record<string, unknown>>;

function without<Value extends object>(value: Value, ...keys: (keyof Value)[]): Answer {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key as keyof Value)));
}

function cutShort(text: string, most: number, where: string): string {
  const lines = text.trimEnd().split('\n');
  return lines.length <= most
    ? text
    : `${lines.slice(0, most).join('\n')}\n… ${lines.length - most} more lines: ${where}\n`;
}

const SERVER_FLAG = /--(?:min-coverage \d+|min-severity \w+|allow-untested)/g;

/** The first of a command's arguments, without the shell's quotes. */
function targetIn(words: string): string {
  const [first] = parse(words, (name) => `$${name}`);
  return typeof first === 'string' ? first : words;
}

/** What a command line says, in the words of the tools. */
export function inToolWords(text: string): string {
  return text
    .replace(
      /`npx refactor-trigger options ([^`]+)`/g,
      (_, words: string) => `get_options for ${targetIn(words)}`,
    )
    .replace(/To carry out this one: `.* --option (\w+).*`/, 'This one is option $1.')
    .replace(/`npx refactor-trigger check[^`]*`/g, 'find_smells')
    .replace(/`npx refactor-trigger undo`/g, 'the undo tool')
    .replace(/; --eager takes them as they are/, '')
    .replace(/Run it without --dry-run/, 'Call this again without dry_run')
    .replace(/^--since/, 'since')
    .replace(SERVER_FLAG, '$& (a flag of the server, which only the user can change)');
}

export function smellsAnswer(
  { smells, scan, warnings }: Survey,
  ready: ReadonlySet<Ranked>,
  limit: number,
): Answer {
  return {
    detected_smells: smells.slice(0, limit).map((smell) => ({
      ...without(detectedSmell(smell), 'roi', 'worst', 'suggested_refactoring', 'duplicate_location'),
      ready: ready.has(smell),
    })),
    total: smells.length,
    files_scanned: scan.files.length,
    warnings: warnings.map(inToolWords),
  };
}

export function optionsAnswer(choices: Choices): Answer {
  const document = choicesDocument(choices);
  const copies = [...choices.code].map(([location, { firstLine, lines }]) =>
    [location, ...lines.map((line, index) => `${firstLine + index}\t${line}`)].join('\n'),
  );
  return {
    ...document,
    smell: without(document.smell, 'roi', 'worst', 'suggested_refactoring'),
    options: document.options.map((option, index) => ({
      ...option,
      patch: cutShort(
        option.patch,
        index === 0 ? MAX_LINES.firstPatch : MAX_LINES.laterPatch,
        'dry_run gives them',
      ),
    })),
    source: cutShort(copies.join('\n\n'), MAX_LINES.source, 'read the file'),
  };
}

export function resultAnswer(result: RunResult): Answer {
  const {
    recommendation,
    refactorings_applied: applied,
    refactorings_reverted: reverted,
    recommendations,
  } = result;
  return {
    ...without(result, 'roi'),
    recommendation: recommendation && inToolWords(recommendation),
    refactorings_applied: applied.map((entry) => ({
      ...without(entry, 'diff', 'roi', 'worst', 'description', 'severity'),
      also_fixed: entry.also_fixed.map(({ id }) => id),
    })),
    refactorings_reverted: reverted.map((entry) => without(entry, 'diff', 'roi', 'worst')),
    recommendations: recommendations.map((entry) => ({
      ...without(entry, 'fix', 'roi', 'worst'),
      steps: entry.steps.map(inToolWords),
    })),
  };
}
