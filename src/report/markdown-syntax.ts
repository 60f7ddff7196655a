import { printable } from './printable.js';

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

export function bullets(items: readonly (string | false | undefined)[]): string {
  return items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join('\n');
}

export function documentOf(blocks: readonly (string | false | undefined)[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
