import { codeBlock, documentOf, prose } from '../../report/markdown-syntax.js';
import { Page, type Screen } from '../../report/terminal.js';
import type { Item, Outline } from './outline.js';

const MARKS = { good: '✓', bad: '✗' } as const;

export function renderText({ headline, sections }: Outline, screen: Screen): string {
  const page = new Page(screen);
  const { bold, dim, green, red } = page.colors;
  const paintOf = ({ tone }: Item): ((text: string) => string) =>
    tone ? { good: green, bad: red }[tone] : String;
  page.paragraph('', headline.text, (text) => bold(paintOf(headline)(text)));
  for (const { title, items } of sections) {
    page.gap();
    page.paragraph('', title, bold);
    for (const item of items) {
      page.paragraph(
        `  ${item.tone ? MARKS[item.tone] : '-'} `,
        item.text,
        item.tone === 'bad' ? red : String,
      );
      if (item.output) page.verbatim('      ', item.output.split('\n'), dim);
    }
  }
  return page.toString();
}

function bullet({ text, tone, output }: Item): string {
  const line = `- ${tone ? `${MARKS[tone]} ` : ''}${prose(text)}`;
  return output ? `${line}\n\n${codeBlock(output).replace(/^/gm, '  ')}\n` : line;
}

export function renderMarkdown({ headline, sections }: Outline): string {
  const blocks = sections.flatMap(({ title, items }) => [
    `## ${title}`,
    items.map(bullet).join('\n').trimEnd(),
  ]);
  return documentOf([`# ${prose(headline.text)}`, ...blocks]);
}
