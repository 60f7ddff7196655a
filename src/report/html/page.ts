import { SMELLS } from '../../../codemods/smells/descriptors.js';
import { VERSION } from '../../project/version.js';
import type { HistoryEntry } from '../../project/history.js';
import type { Entry, Report } from '../report.js';
import * as words from '../wording.js';
import { hotspotFigure, type Hotspot } from './hotspots.js';
import { html, prose, type Markup } from './markup.js';
import { STYLES } from './styles.js';
import { trendFigure } from './trend.js';

export interface PageData {
  readonly project: string;
  readonly hotspots: readonly Hotspot[];
  readonly history: readonly HistoryEntry[];
}

const OPEN_ENTRIES = 3;
const OUTPUT_LINES = 60;

export function anchorOf(entry: Entry): string {
  return `${entry.outcome}-${entry.id}`;
}

function diffLine(line: string): Markup {
  if (line.startsWith('+')) return html`<ins>${line}</ins>`;
  if (line.startsWith('-')) return html`<del>${line}</del>`;
  return line.startsWith('@@') ? html`<span class="soft">${line}</span>` : html`<span>${line}</span>`;
}

function diffBlocks(diff: string | undefined): Markup[] {
  return (diff ?? '')
    .split(/^diff --git .*\n/m)
    .filter(Boolean)
    .map((file) => {
      const lines = file.trimEnd().split(/\r?\n/);
      const start = lines.findIndex((line) => line.startsWith('@@'));
      const name = lines[start - 1]?.replace(/^\+\+\+ (b\/)?/, '').trim();
      return html`<pre class="diff"><b>${name}</b>${lines.slice(start).map(diffLine)}</pre>`;
    });
}

function outputBlock(output: string | undefined): Markup | undefined {
  if (!output?.trim()) return undefined;
  return html`<pre>${words.gistOf(output, OUTPUT_LINES).map((line) => html`<span>${line}</span>`)}</pre>`;
}

function paragraph(
  label: string,
  content: Markup | string | false | undefined,
  style = '',
): Markup | undefined {
  return content ? html`<p class="${style}">${label && html`<b>${label}:</b> `}${content}</p>` : undefined;
}

function entryBody(entry: Entry, report: Report): Markup {
  const { fix, applied, reason, reproduce, outcome, steps = [] } = entry;
  return html`${[
    paragraph('', words.problemText(entry)),
    paragraph(outcome === 'reverted' ? 'Tried' : 'Fix', words.fixText(entry)),
    paragraph('', fix?.metrics && words.shiftText(entry.metrics, fix.metrics), 'good'),
    paragraph('', words.alsoFixedText(entry), 'good'),
    paragraph('Evidence', outcome === 'kept' && applied && words.evidenceText(applied)),
    paragraph(words.reasonLabel(entry), reason && prose(reason)),
    paragraph('Reproduce', reproduce && html`<code>${reproduce}</code>`),
    steps.length > 0 &&
      html`<ol>
        ${steps.map((step) => html`<li>${prose(step)}</li>`)}
      </ol>`,
    paragraph('', words.roiText(entry, report), 'soft'),
    outputBlock(entry.output),
    diffBlocks(fix?.diff),
  ]}`;
}

function entryBlock(entry: Entry, index: number, report: Report): Markup {
  return html`<details class="smell" id="${anchorOf(entry)}" ${index < OPEN_ENTRIES && 'open'}>
    <summary>
      <b>${SMELLS[entry.type].title}</b>
      <code>${words.placeText(entry.place)}</code>
      <span class="soft">${entry.subject}</span>
      <span class="tag ${entry.severity}">${entry.severity}</span>
      <span class="roi">ROI ~${words.multiplierText(entry.roi.multiplier)}</span>
    </summary>
    <div>${entryBody(entry, report)}</div>
  </details>`;
}

function header(report: Report, project: string): Markup {
  const blockers = report.blockers.map(
    ({ problem, remedy }) =>
      html`<div class="blocker">
        <p><b>${prose(problem)}</b></p>
        <p>${prose(remedy)}</p>
      </div>`,
  );
  return html`<header>
    <h1>Refactoring report <span class="soft">${project}</span></h1>
    <p class="lead">${prose(report.summary)}</p>
    ${report.facts.map((fact) => paragraph('', prose(fact), 'soft'))} ${blockers}
    ${outputBlock(report.testOutput)} ${paragraph('Next', report.nextStep && prose(report.nextStep))}
  </header>`;
}

/** One file with no script and no link to another, which its own policy holds it to. */
export function renderPage(report: Report, { project, hotspots, history }: PageData): string {
  const sections = words.sectionsOf(report).map(({ heading, entries }) => {
    const blocks = entries.map((entry, index) => entryBlock(entry, index, report));
    return html`<section>
      <h2>${heading} (${entries.length})</h2>
      ${blocks}
    </section>`;
  });
  const warnings = report.warnings.map((warning) => html`<li>${prose(warning)}</li>`);
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="generator" content="refactor-trigger ${VERSION}" />
        <title>Refactoring report: ${project}</title>
        ${STYLES}
      </head>
      <body>
        ${header(report, project)}
        <div class="charts">${hotspotFigure(hotspots)} ${trendFigure(history, report.smellsNow)}</div>
        <main>${sections}</main>
        ${
          warnings.length > 0 &&
          html`<h2>Warnings</h2>
            <ul>
              ${warnings}
            </ul>`
        }
        <footer class="soft">${words.ROI_FORMULA}</footer>
      </body>
    </html>`;
  return `${page.source}\n`;
}
