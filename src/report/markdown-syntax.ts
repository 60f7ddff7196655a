import { printable } from './printable.js';

type Block = string | false | undefined;

/** GitHub refuses a pull request body or a comment of over 65,536 characters. A job summary may be longer. */
const MAX_CHARACTERS = 65_000;

function oneLine(text: string): string {
  return printable(text).replace(/\s*\n\s*/g, ' ');
}

function fenceFor(content: string, least: number): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** Plain text: no markup, link, mention or issue reference can come out of it. */
export function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]|~$]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/[&<]|(?<!\s-)>/g, (character) => ({ '&': '&amp;', '<': '&lt;' })[character] ?? '&gt;')
    .replace(/[@#]/g, '$&&#8203;');
}

export function code(text: string): string {
  const content = oneLine(text);
  const fence = fenceFor(content, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + content + padding + fence;
}

/** A sentence of ours, in which backticks mark code. */
export function prose(text: string): string {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? code(part) : escaped(part)))
    .join('');
}

export function codeBlock(content: string, language = 'text'): string {
  const fence = fenceFor(content, 3);
  return `${fence}${language}\n${printable(content.replaceAll('\r\n', '\n')).trimEnd()}\n${fence}`;
}

/** `summary` must be our own words. */
export function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function bullets(items: readonly Block[]): string {
  return items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join('\n');
}

/** Each cell is Markdown of one line. Inside a code span too, a bar would end it. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const cell = (text: string): string => text.replace(/\\?\|/g, '\\|');
  return [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

export function documentOf(blocks: readonly Block[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** The blocks that fit a pull request, earlier ones first, and a note on the others. */
export function pullRequestText(blocks: readonly Block[]): string {
  const all = blocks.filter((block): block is string => Boolean(block));
  let room = MAX_CHARACTERS;
  const fitting = all.filter((block) => block.length + 2 <= room && (room -= block.length + 2) >= 0);
  const count = all.length - fitting.length;
  const note = `Left out, to fit a pull request: ${count} of this report's sections. \`--format json\` has everything.`;
  return documentOf([...fitting, count > 0 && note]);
}
