import { printable } from '../printable.js';

/** Markup that `html` made. Anything else that goes into a page is text, and is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (part === false || part === undefined) return '';
  if (typeof part === 'object') return part.map(sourceOf).join('');
  return printable(String(part)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  const compact = strings.map((text) => text.replace(/\n\s*/g, '\n'));
  return new Markup(compact.map((text, index) => text + sourceOf(parts[index])).join(''));
}

/** A sentence of ours, in which backticks mark code. */
export function prose(text: string): Markup {
  const parts = text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
  return html`${parts}`;
}
