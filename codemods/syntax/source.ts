import type { Range, TSESTree } from './ast.js';
import { languageOf, type FileText } from './sfc/scripts.js';

export interface Comment {
  readonly type: 'Line' | 'Block';
  readonly value: string;
  readonly range: Range;
}

/** A parsed file. ESLint and the CLI both make one; only `range` is relied on, never `loc` or tokens. */
export interface Source {
  /** Relative to the project root, with forward slashes. */
  readonly path: string;
  /** Without a byte order mark. */
  readonly text: string;
  readonly program: TSESTree.Program;
  readonly comments: readonly Comment[];
}

export function textOf(source: Source, node: { readonly range: Range }): string {
  return source.text.slice(node.range[0], node.range[1]);
}

/** A path alone does not tell the language of a .vue or .svelte file. */
export function isTypeScript(file: FileText): boolean {
  return /^[cm]?tsx?$/.test(languageOf(file));
}
