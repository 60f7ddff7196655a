import { contains, type Range } from '../ast.js';

// A single-file component (SFC) is a .vue or .svelte file: markup and styles, with up to two scripts among them.

export type Framework = 'vue' | 'svelte';

export interface FileText {
  readonly path: string;
  readonly text: string;
}

export interface Script {
  /** What stands between its tags. */
  readonly range: Range;
  /** It runs for each instance: `<script setup>`, or Svelte's plain `<script>`. The other kind runs once. */
  readonly isInstance: boolean;
  readonly lang: string;
  /** The type parameters that its tag declares, as written. */
  readonly generics: string;
}

interface Tag {
  readonly name: string;
  readonly isClosing: boolean;
  readonly isEmpty: boolean;
  readonly attributes: ReadonlyMap<string, string>;
  readonly end: number;
}

const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const TAG_NAME = /<(\/?)([a-z][^\s/>]*)/iy;
const ATTRIBUTE = /[\s/]*([^\s/>={]*)(\s*=\s*)?/y;
const PLAIN_VALUE = /"[^"]*"|'[^']*'|[^\s>]*/y;
/** A regular expression is told from a division by what stands before it. */
const IN_EXPRESSION =
  /[{}]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|\/\*[^]*?\*\/|\/\/.*|(?<=[(,=:!&|?{]\s*)\/(?:\\.|\[[^\]\n]*\]|[^/\\\n[<])+\/(?=[a-z]*\s*[.,)}])/g;

export function frameworkOf(path: string): Framework | undefined {
  if (path.endsWith('.vue')) return 'vue';
  return path.endsWith('.svelte') ? 'svelte' : undefined;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function after(text: string, mark: string, from: number): number {
  const index = text.indexOf(mark, from);
  return index < 0 ? text.length : index + mark.length;
}

/** Of one of Svelte's `{…}`. */
function endOfBraces(text: string, start: number): number {
  let depth = 0;
  for (let token = matchAt(IN_EXPRESSION, text, start); token; token = IN_EXPRESSION.exec(text)) {
    depth += Number(token[0] === '{') - Number(token[0] === '}');
    if (depth === 0) return IN_EXPRESSION.lastIndex;
  }
  return text.length;
}

function endOfValue(text: string, start: number, hasBraces: boolean): number {
  if (!hasBraces) return start + (matchAt(PLAIN_VALUE, text, start)?.[0].length ?? 0);
  const quote = /["']/.exec(text.charAt(start))?.[0];
  let at = start + (quote?.length ?? 0);
  while (at < text.length && (quote ? text[at] !== quote : /[^\s>]/.test(text.charAt(at))))
    at = text[at] === '{' ? endOfBraces(text, at) : at + 1;
  return at + (quote?.length ?? 0);
}

function tagAt(text: string, start: number, framework: Framework): Tag | undefined {
  const [head, slash, name] = matchAt(TAG_NAME, text, start) ?? [];
  if (!head || !name) return undefined;
  const hasBraces = framework === 'svelte' && name !== 'script';
  const attributes = new Map<string, string>();
  let at = start + head.length;
  while (at < text.length && text[at] !== '>') {
    const [lead = '', key = '', equals] = matchAt(ATTRIBUTE, text, at) ?? [];
    const from = at + lead.length;
    at = equals || text[from] === '{' ? endOfValue(text, from, hasBraces) : from;
    attributes.set(key, text.slice(from, at).replace(/^(["'])([^]*)\1$/, '$2'));
  }
  const isEmpty = text[at - 1] === '/' || VOID_ELEMENT.test(name);
  return { name, isClosing: slash === '/', isEmpty, attributes, end: at + 1 };
}

function scriptOf({ attributes, end: start }: Tag, end: number, framework: Framework): Script {
  const isModule = attributes.has('module') || attributes.get('context') === 'module';
  const lang = attributes.get('lang') || attributes.get('type')?.replace(/^text\/|^module$/, '') || 'js';
  return {
    range: [start, end],
    isInstance: framework === 'vue' ? attributes.has('setup') : !isModule,
    lang: lang.replace(/^(j)avascript$|^(t)ypescript$/, '$1$2s'),
    generics: attributes.get(framework === 'vue' ? 'generic' : 'generics') ?? '',
  };
}

/** Finds the scripts at the top level. One in a comment, in a string or inside an element is markup. */
class Scanner {
  readonly scripts: Script[] = [];
  /** The elements, and Svelte's `{#…}` blocks, that are open. */
  private readonly open: string[] = [];

  constructor(
    private readonly text: string,
    private readonly framework: Framework,
  ) {
    let mark = matchAt(/[<{]/g, text, 0);
    while (mark) mark = matchAt(/[<{]/g, text, this.pass(mark.index));
  }

  /** Gives the offset behind what starts here. */
  private pass(at: number): number {
    const { text } = this;
    if (text.startsWith('<!--', at)) return after(text, '-->', at);
    if (text[at] === '{') return this.passBraces(at);
    const tag = tagAt(text, at, this.framework);
    if (tag?.isClosing) this.close(tag.name);
    return !tag || tag.isClosing || tag.isEmpty ? (tag?.end ?? at + 1) : this.enter(tag);
  }

  private passBraces(at: number): number {
    const { text, open } = this;
    if (this.framework === 'vue') {
      const isInterpolation = text[at + 1] === '{' && open.length > 0 && !open.includes('v-pre');
      return isInterpolation ? after(text, '}}', at) : at + 1;
    }
    const sign = matchAt(/\{\s*(#|\/(?=\w+\s*\}))/y, text, at)?.[1];
    if (sign === '#') open.push('{');
    if (sign === '/') this.close('{');
    return endOfBraces(text, at);
  }

  /** Whatever was opened since ends too, as an `<li>` does with its list. */
  private close(name: string): void {
    const index = this.open.lastIndexOf(name);
    if (index >= 0) this.open.length = index;
  }

  private enter(tag: Tag): number {
    const { text, open, framework } = this;
    const { name, attributes } = tag;
    const isHtml = name === 'template' && (attributes.get('lang') || 'html') === 'html';
    const isVueBlock = framework === 'vue' && open.length === 0;
    if (isVueBlock ? isHtml : !/^(script|style|textarea)$/.test(name)) {
      open.push(name, ...(attributes.has('v-pre') ? ['v-pre'] : []));
      return tag.end;
    }
    const closing = new RegExp(`</${name.replace(/\W/g, '\\$&')}[\\s>]`, 'g');
    const end = matchAt(closing, text, tag.end)?.index ?? text.length;
    if (name === 'script' && open.length === 0) this.scripts.push(scriptOf(tag, end, framework));
    return end;
  }
}

let latest: (FileText & { readonly scripts: readonly Script[] }) | undefined;

/** In the order of the text. None for a file that is no SFC. */
export function scriptsOf({ path, text }: FileText): readonly Script[] {
  const framework = frameworkOf(path);
  if (!framework) return [];
  if (latest?.path !== path || latest.text !== text)
    latest = { path, text, scripts: new Scanner(text, framework).scripts };
  return latest.scripts;
}

/** The two scripts of a component are one tree, but neither is sure to see what the other declares. */
export function shareScript(file: FileText, a: Range, b: Range): boolean {
  return scriptsOf(file).every(({ range }) => contains(range, a) === contains(range, b));
}

/** The extension that the file's code would have in a file of its own, without the dot. */
export function languageOf(file: FileText): string {
  if (!frameworkOf(file.path)) return file.path.slice(file.path.lastIndexOf('.') + 1);
  const langs = scriptsOf(file).map(({ lang }) => lang);
  return langs.find((lang) => lang !== 'js') ?? 'js';
}

/** The text before, between and behind the scripts, with their tags. */
export function markupOf(file: FileText, scripts = scriptsOf(file)): string[] {
  const starts = [0, ...scripts.map(({ range }) => range[1])];
  return starts.map((start, index) => file.text.slice(start, scripts[index]?.range[0]));
}

/** The text with spaces for all that is not script, so that every offset and line stays true. */
export function codeOf(file: FileText, scripts = scriptsOf(file)): string {
  if (!frameworkOf(file.path)) return file.text;
  const scriptAt = (index: number): string => file.text.slice(...(scripts[index]?.range ?? [0, 0]));
  return markupOf(file, scripts)
    .map(
      (markup, index) => markup.replace(/.+/g, ({ length }: string) => ' '.repeat(length)) + scriptAt(index),
    )
    .join('');
}
