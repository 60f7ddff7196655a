import { SMELLS } from '../../codemods/smells/descriptors.js';
import { bullets, code, codeBlock, documentOf, escaped, folded, prose } from './markdown-syntax.js';
import type { Entry, Report } from './report.js';
import * as words from './wording.js';

/** GitHub refuses a pull request body or a comment of over 65,536 characters. */
const ENTRY_BUDGET = 55_000;
const DIFF_BUDGET = 35_000;
const MAX_WARNINGS = 10;
const OUTPUT_LINES = 30;
const OUTPUT_CHARACTERS = 3000;

function outputBlock(output: string | undefined): string | false {
  const tail = words
    .tailOf(output ?? '', OUTPUT_LINES)
    .join('\n')
    .slice(-OUTPUT_CHARACTERS);
  return tail !== '' && folded('Output', codeBlock(tail));
}

function entryText(entry: Entry, number: number, report: Report): string {
  const { fix, applied, change, reason, reproduce, steps = [] } = entry;
  const remedy = words.fixText(entry);
  const shift = fix?.metrics && words.shiftText(entry.metrics, fix.metrics);
  const facts = bullets([
    escaped(entry.description),
    change && `**${words.changeText(change)}**`,
    remedy && `${entry.outcome === 'reverted' ? 'Tried' : 'Fix'}: ${escaped(remedy)}`,
    shift && `**${shift}**`,
    escaped(words.alsoFixedText(entry) ?? ''),
    entry.outcome === 'kept' && applied && `Evidence: ${words.evidenceText(applied)}`,
    reason && `${words.reasonLabel(entry)}: ${prose(reason)}`,
    reproduce && `Reproduce: ${code(reproduce)}`,
    steps.length > 0 &&
      ['By hand:', ...steps.map((step, index) => `  ${index + 1}. ${prose(step)}`)].join('\n'),
    escaped(words.roiText(entry, report)),
  ]);
  const title = `${SMELLS[entry.type].title} in ${code(words.placeText(entry.place))}`;
  return documentOf([
    `#### ${number}. ${title} (${entry.severity})`,
    facts,
    outputBlock(entry.output),
  ]).trimEnd();
}

function entryBlocks(report: Report): string[] {
  const blocks: string[] = [];
  let used = 0;
  const fits = (block: string, budget: number): boolean => {
    if (used + block.length > budget) return false;
    used += block.length + 2;
    return blocks.push(block) > 0;
  };
  for (const { heading, entries } of words.sectionsOf(report)) {
    blocks.push(`### ${heading} (${entries.length})`);
    const cut = entries.findIndex((entry, index) => {
      if (!fits(entryText(entry, index + 1, report), ENTRY_BUDGET)) return true;
      if (entry.fix?.diff) fits(folded('Diff', codeBlock(entry.fix.diff, 'diff')), DIFF_BUDGET);
      return false;
    });
    if (cut >= 0) blocks.push(`… and ${entries.length - cut} more. The JSON and HTML reports list them all.`);
  }
  return blocks;
}

export function renderMarkdown(report: Report): string {
  const { blockers, warnings, nextStep } = report;
  const unlisted = warnings.length - MAX_WARNINGS;
  return documentOf([
    '## Refactoring report',
    `**${prose(report.summary)}**`,
    bullets(report.facts.map(prose)),
    blockers.length > 0 && '### In the way',
    bullets(blockers.map(({ problem, remedy }) => `${prose(problem)} ${prose(remedy)}`)),
    outputBlock(report.testOutput),
    nextStep && `**Next:** ${prose(nextStep)}`,
    ...entryBlocks(report),
    warnings.length > 0 && '### Warnings',
    bullets([...warnings.slice(0, MAX_WARNINGS).map(prose), unlisted > 0 && `… and ${unlisted} more.`]),
    report.entries.length > 0 && `<sub>${words.ROI_FORMULA}</sub>`,
  ]);
}
