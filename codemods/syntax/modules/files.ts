import { posix } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { isParseFailure, parseSource } from '../parse.js';
import type { Source } from '../source.js';

export type Json = Readonly<Record<string, unknown>>;

export function asRecord(value: unknown): Json {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

/** The project file on disk that a specifier in the file `from` names. Undefined for a package, and for what is not there. */
export type Resolve = (from: string, specifier: string) => string | undefined;

/** An example for Storybook or the like. */
export function isStory(path: string): boolean {
  return /\.stor(y|ies)\.\w+$|(^|\/)(__)?stories(__)?\/.*x$/.test(path);
}

/** Code that is there to be read: a story, or a file in a folder of examples. */
export function isExample(path: string): boolean {
  return isStory(path) || /(^|\/)(examples?|demos)\//.test(path);
}

/** The project's files, each parsed at most once. */
export class Files {
  private readonly sources = new Map<string, Source | undefined>();
  private readonly parsed = new Map<string, Json>();

  constructor(
    readonly read: (path: string) => string | undefined,
    readonly resolve?: Resolve,
  ) {}

  source(path: string): Source | undefined {
    if (!this.sources.has(path)) {
      const text = this.read(path);
      const parsed = text === undefined ? undefined : parseSource(path, text);
      this.sources.set(path, parsed && !isParseFailure(parsed) ? parsed : undefined);
    }
    return this.sources.get(path);
  }

  /** What the nearest `tsconfig.json` and `jsconfig.json` say of an option, or the project's files that they extend. */
  compilerOption(path: string, option: string): unknown[] {
    return ['tsconfig.json', 'jsconfig.json'].map((name) => {
      const config = this.nearest(path, name);
      return config && this.optionIn(posix.join(config.folder, name), option, []);
    });
  }

  private jsonIn(text: string): Json {
    const json = this.parsed.get(text) ?? asRecord(parseJsonc(text));
    this.parsed.set(text, json);
    return json;
  }

  private optionIn(path: string, option: string, heirs: readonly string[]): unknown {
    const text = heirs.includes(path) ? undefined : (this.read(path) ?? this.read(`${path}.json`));
    const json = this.jsonIn(text ?? '{}');
    const inherited = [json.extends]
      .flat()
      .filter((base): base is string => typeof base === 'string' && base.startsWith('.'))
      .map((base) => this.optionIn(posix.join(posix.dirname(path), base), option, [...heirs, path]));
    return [...inherited, asRecord(json.compilerOptions)[option]].findLast((value) => value !== undefined);
  }

  /** The JSON file of this name in the folder of `path`, or in the nearest one above it. */
  nearest(path: string, name: string): { folder: string; json: Json } | undefined {
    for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
      const text = this.read(posix.join(folder, name));
      if (text !== undefined) return { folder, json: this.jsonIn(text) };
      if (folder === posix.dirname(folder)) return undefined;
    }
  }
}
