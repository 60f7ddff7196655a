import { SMELLS } from '../../codemods/smells/descriptors.js';
import { locationOf } from '../../codemods/smells/finding.js';
import { applyCommand, commandLine } from '../session/choosing/commands.js';
import type { NameEntry } from '../session/choosing/options.js';
import type { Choices, OptionEntry, RegionEntry } from '../session/preview.js';
import { detectedSmell, type DetectedSmell } from './json.js';
import { Page, type Screen } from './terminal.js';
import { shiftText } from './wording.js';

/** What `options --format json` prints. */
export interface ChoicesDocument {
  readonly format_version: 1;
  readonly smell: DetectedSmell;
  readonly options: readonly OptionEntry[];
  readonly regions: readonly RegionEntry[];
  /** Why there are no options, or no more. */
  readonly obstacles: readonly string[];
  /** What to do instead; empty where there is an option. */
  readonly steps: readonly string[];
  /** The other smells at the target. */
  readonly other_smells: readonly Pick<DetectedSmell, 'id' | 'type' | 'location'>[];
  readonly warnings: readonly string[];
}

export function choicesDocument({
  smell,
  options,
  regions,
  obstacles,
  steps,
  others,
  warnings,
}: Choices): ChoicesDocument {
  return {
    format_version: 1,
    smell: detectedSmell(smell),
    options,
    regions,
    obstacles,
    steps,
    other_smells: others.map(({ id, type, span }) => ({ id, type, location: locationOf(span) })),
    warnings,
  };
}

/** "lines 2-8", or "line 2". */
export function linesText(lines: string): string {
  const [first, last] = lines.split('-');
  return first === last ? `line ${first}` : `lines ${lines}`;
}

function nameText({ key, suggested, lines }: NameEntry): string {
  return `${key}: ${suggested ?? 'no name yet'}${lines ? ` (${linesText(lines)})` : ''}`;
}

/** One a line, so that no key is parted from its name. */
export function writeNames(page: Page, indent: string, names: readonly NameEntry[]): void {
  page.paragraph(`${indent}Names: `, names.map(nameText).join('\n'));
}

function writeOption(
  page: Page,
  { smell, target, caller }: Choices,
  option: OptionEntry,
  index: number,
): void {
  const { bold, green, yellow, cyan } = page.colors;
  const shift = shiftText(smell.finding.metrics, option.metrics_after);
  page.row('', [
    [`Option ${index + 1}`, bold],
    option.ready ? ['ready', green] : ['not ready', yellow],
    [`${option.risk} risk`, String],
  ]);
  page.paragraph('  ', option.summary);
  page.paragraph('  ', option.resolves ? shift : `${shift}; still over its limit`, green);
  for (const concern of option.concerns) page.paragraph('  ! ', concern, yellow);
  writeNames(page, '  ', option.names);
  page.gap();
  page.diff('  ', option.patch);
  page.gap();
  page.verbatim('  ', [applyCommand(caller, target, option.id, option.names)], cyan);
  page.gap();
}

function writeRegions(page: Page, { smell, regions, caller }: Choices): void {
  const [first] = regions;
  if (!first) return;
  const { bold, cyan } = page.colors;
  const width = Math.max(...regions.map(({ lines }) => lines.length));
  page.paragraph('', 'Lines that can move into a function', bold);
  for (const { lines, inputs, outputs, calls_hooks: isHook } of regions) {
    const flow = `(${inputs.join(', ')})${outputs.length > 0 ? ` -> ${outputs.join(', ')}` : ''}`;
    page.paragraph(`  ${lines.padEnd(width)}  `, isHook ? `${flow}, as a hook` : flow);
  }
  page.gap();
  const range = `${smell.finding.span.path}:${first.lines}`;
  page.verbatim('  ', [`${commandLine(caller, 'extract', [range])} --name NAME`], cyan);
  page.gap();
}

export function renderChoices(choices: Choices, screen: Screen): string {
  const page = new Page(screen);
  const { bold, cyan, yellow } = page.colors;
  const { smell, options, obstacles, steps, others, warnings } = choices;
  const { type, span, description } = smell.finding;
  page.row('', [
    [locationOf(span), cyan],
    [SMELLS[type].title, bold],
  ]);
  page.paragraph('', description);
  page.gap();
  options.forEach((option, index) => writeOption(page, choices, option, index));
  if (options.length === 0) page.paragraph('No option: ', obstacles.join(' ') || 'no codemod applies to it.');
  for (const step of steps) page.paragraph('- ', step);
  page.gap();
  writeRegions(page, choices);
  for (const other of others)
    page.paragraph(
      'Also here: ',
      `${SMELLS[other.type].title.toLowerCase()} at ${locationOf(other.span)}, with the id ${other.id}`,
    );
  for (const warning of warnings) page.paragraph('warning: ', warning, yellow);
  return page.toString();
}
