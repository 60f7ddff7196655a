import { type OxcError, type ParseResult, type ParserOptions } from 'oxc-parser';
import type { TSESTree } from './ast.js';
import { estimateNesting } from './nesting/estimate.js';
import { isTooDeep, MAX_TREE_DEPTH, TOO_DEEP } from './nesting/limit.js';
import { provesTooDeep } from './nesting/probe.js';
import { isTypeScript, type Source } from './source.js';
import { codeOf, frameworkOf, languageOf, scriptsOf, type FileText } from './sfc/scripts.js';
import { parseAs } from './transfer.js';

export interface ParseFailure {
  readonly path: string;
  readonly error: string;
}

interface Parsed {
  readonly path: string;
  readonly text: string;
  readonly result: Source | ParseFailure;
}

/** Below this estimate of nesting, the native parser's stack is safe. */
const SAFE_NESTING = 2000;
/** The characters of text whose trees are kept, at most three for one path. A tree is some 50 times its text. */
const KEPT_LENGTH = 600_000;
/** What an entry counts for besides its text, which bounds their number too. */
const ENTRY_LENGTH = 5000;
/** The last used first. */
let recent: Parsed[] = [];

export function dialectsOf(file: FileText): ParserOptions[] {
  const scriptLang = isTypeScript(file) ? undefined : 'jsx';
  const lang = scriptLang ?? (languageOf(file).endsWith('x') ? 'tsx' : 'ts');
  const sourceTypes =
    /\.m[jt]s$/.test(file.path) || frameworkOf(file.path)
      ? (['module'] as const)
      : (['unambiguous', 'commonjs', 'module'] as const);
  return sourceTypes.map((sourceType) => ({
    lang,
    sourceType,
    range: true,
    astType: 'ts',
    preserveParens: false,
  }));
}

function offsetOf(error: OxcError): number {
  return error.labels[0]?.start ?? 0;
}

/** The dialect that got furthest is the one the author meant. */
function describeErrors(text: string, errors: readonly OxcError[]): string {
  const error = errors.reduce((best, next) => (offsetOf(next) > offsetOf(best) ? next : best));
  return `${error.message} (line ${text.slice(0, offsetOf(error)).split(/\r\n?|\n/).length})`;
}

function sourceFrom(path: string, text: string, result: ParseResult): Source {
  const comments = result.comments.map(({ type, value, start, end }) => ({
    type,
    value,
    range: [start, end] as const,
  }));
  return { path, text, program: result.program as unknown as TSESTree.Program, comments };
}

function parseCode(path: string, text: string, dialects: ParserOptions[]): Source | ParseFailure {
  const nesting = estimateNesting(text);
  if (nesting > SAFE_NESTING && provesTooDeep(text, dialects)) return { path, error: TOO_DEEP };
  const errors: OxcError[] = [];
  for (const dialect of dialects) {
    const result = parseAs(path, text, dialect);
    const [error] = result.errors;
    if (error) {
      errors.push(error);
      continue;
    }
    const source = sourceFrom(path, text, result);
    return nesting * 3 > MAX_TREE_DEPTH && isTooDeep(source.program) ? { path, error: TOO_DEEP } : source;
  }
  return { path, error: describeErrors(text, errors) };
}

/** One tree for the scripts of an SFC. Each is parsed alone, so that no statement runs on into the next. */
function parseScripts(file: FileText): Source | ParseFailure {
  const { path, text } = file;
  const language = languageOf(file);
  if (!/^[jt]sx?$/.test(language)) return { path, error: `its script is written in ${language}` };
  const scripts = scriptsOf(file);
  const sources: Source[] = [];
  for (const script of scripts) {
    const source = parseCode(path, codeOf(file, [script]), dialectsOf(file));
    if (isParseFailure(source)) return source;
    sources.push(source);
  }
  const program = {
    type: 'Program',
    sourceType: 'module',
    range: [scripts[0]?.range[0] ?? 0, scripts.at(-1)?.range[1] ?? 0],
    body: sources.flatMap((source) => source.program.body),
  } as TSESTree.Program;
  return { path, text, program, comments: sources.flatMap((source) => source.comments) };
}

/** As `parseSource`, for a text that is read once: its tree is not kept. */
export function parseOnce(path: string, text: string): Source | ParseFailure {
  return frameworkOf(path) ? parseScripts({ path, text }) : parseCode(path, text, dialectsOf({ path, text }));
}

function remember(entry: Parsed): void {
  const kept = recent.filter((other) => other !== entry);
  const [, , ...stale] = kept.filter(({ path }) => path === entry.path);
  let length = 0;
  recent = [entry, ...kept.filter((other) => !stale.includes(other))].filter(
    ({ text }, index) => (length += text.length + ENTRY_LENGTH) <= KEPT_LENGTH || index === 0,
  );
}

/**
 * `program.sourceType` is "module" only for an ES module, which is what makes a file strict.
 * A tree that is given back is shallow enough to walk by recursion. It may be shared, so it must not be changed.
 */
export function parseSource(path: string, text: string): Source | ParseFailure {
  const known = recent.find((entry) => entry.path === path && entry.text === text);
  const entry = known ?? { path, text, result: parseOnce(path, text) };
  if (entry !== recent[0]) remember(entry);
  return entry.result;
}

export function isParseFailure(result: Source | ParseFailure): result is ParseFailure {
  return 'error' in result;
}
