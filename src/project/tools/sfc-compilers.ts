import { createRequire } from 'node:module';
import { join } from 'node:path';
import { frameworkOf, scriptsOf, type FileText } from '../../../codemods/syntax/sfc/scripts.js';
import { surplus } from '../compiler/diagnostics.js';

/** What a framework's compiler makes of an SFC. */
interface Compiled {
  /** The text of each script that it found; undefined if it could not parse the file. */
  readonly scripts?: readonly string[];
  readonly complaints: readonly string[];
}

interface Block {
  readonly content: string;
}

interface Descriptor {
  readonly script: Block | null;
  readonly scriptSetup: Block | null;
  readonly errors?: readonly unknown[];
}

interface VueCompiler {
  readonly version?: string;
  /** From 2.7 to 3, it changed from one object in and a descriptor out. */
  parse(
    source: unknown,
    options: object,
  ): Descriptor | { descriptor: Descriptor; errors: readonly unknown[] };
  compileScript(descriptor: Descriptor, options: object): unknown;
}

type SvelteScript = { readonly content: { readonly start: number; readonly end: number } } | null | undefined;

interface SvelteCompiler {
  parse(source: string): { readonly module?: SvelteScript; readonly instance?: SvelteScript };
  compile(source: string, options: object): { readonly warnings: readonly { readonly code: string }[] };
}

function firstLine(error: unknown): string {
  const message = error instanceof Object && 'message' in error ? error.message : error;
  return String(message).replace(/ \(\d+:\d+\)$|\n[^]*/gm, '');
}

function withVue(vue: VueCompiler, { path: filename, text }: FileText): Compiled {
  const options = { filename, sourceMap: false };
  const parsed = vue.parse(vue.version?.startsWith('3') ? text : { ...options, source: text }, options);
  const descriptor = 'descriptor' in parsed ? parsed.descriptor : parsed;
  const scripts = [descriptor.script, descriptor.scriptSetup].flatMap((block) => block?.content ?? []);
  const complaints = (parsed.errors ?? []).map(firstLine);
  try {
    if (scripts.length > 0) vue.compileScript(descriptor, { id: 'check', sourceMap: false });
  } catch (error) {
    complaints.push(firstLine(error));
  }
  return { scripts, complaints };
}

function withSvelte(svelte: SvelteCompiler, { path: filename, text: whole }: FileText): Compiled {
  // Styles may need a preprocessor, and no change touches them.
  const text = whole.replace(/^<style\b[^]*?<\/style>/gm, '');
  let scripts: string[] | undefined;
  try {
    const { module, instance } = svelte.parse(text);
    scripts = [module, instance].flatMap((each) =>
      each ? text.slice(each.content.start, each.content.end) : [],
    );
    const { warnings } = svelte.compile(text, { filename, generate: false });
    return { scripts, complaints: warnings.map(({ code }) => `warning ${code}`) };
  } catch (error) {
    return { scripts, complaints: [firstLine(error)] };
  }
}

/** Undefined where the framework is not installed. */
function compilerFor(file: string): ((text: string) => Compiled) | undefined {
  const load = createRequire(file);
  try {
    if (frameworkOf(file) === 'svelte') {
      const svelte = load('svelte/compiler') as SvelteCompiler;
      return (text) => withSvelte(svelte, { path: file, text });
    }
    const vue = load('vue/compiler-sfc') as VueCompiler;
    return (text) => withVue(vue, { path: file, text });
  } catch {
    return undefined;
  }
}

/** Without their white space, since Vue 2 takes the indentation off. */
function outline(scripts: readonly string[]): string {
  return scripts
    .map((script) => script.replace(/\s+/g, ''))
    .sort()
    .join('');
}

/** What the project's own Vue or Svelte has against a change: it finds other scripts than we did, or complains anew. */
export function newComplaints(
  root: string,
  path: string,
  before: string | undefined,
  after: string,
): string[] {
  const compile = frameworkOf(path) && compilerFor(join(root, path));
  if (!compile) return [];
  const { scripts, complaints } = compile(after);
  const ours = scriptsOf({ path, text: after }).map(({ range }) => after.slice(...range));
  if (scripts && outline(scripts) !== outline(ours)) return ['its compiler finds other scripts in it'];
  const old = complaints.length > 0 && before !== undefined ? compile(before) : undefined;
  // It needs a preprocessor, as TypeScript does in Svelte 4, and the compiler stops at whatever it meets first.
  if (old && !old.scripts) return [];
  return surplus(complaints, old?.complaints ?? [], (complaint) => complaint);
}
