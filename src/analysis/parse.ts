import { parseSync, type ParserOptions } from 'oxc-parser';
import type { TSESTree } from './ast.js';
import { isTypeScript, type Source } from './source.js';

export interface ParseFailure {
  readonly path: string;
  readonly error: string;
}

function dialectsOf(path: string): ParserOptions[] {
  const scriptLang = isTypeScript(path) ? undefined : 'jsx';
  const lang = scriptLang ?? (path.endsWith('x') ? 'tsx' : 'ts');
  if (/\.m[jt]s$/.test(path)) return [{ lang, sourceType: 'module' }];
  const sourceTypes = ['unambiguous', 'commonjs', 'module'] as const;
  return sourceTypes.map((sourceType) => ({ lang, sourceType }));
}

/** `program.sourceType` is "module" only for an ES module, which is what makes a file strict. */
export function parseSource(path: string, text: string): Source | ParseFailure {
  let error: string | undefined;
  for (const dialect of dialectsOf(path)) {
    const result = parseSync(path, text, { ...dialect, range: true, astType: 'ts', preserveParens: false });
    if (result.errors.length === 0) {
      const comments = result.comments.map(({ type, value, start, end }) => ({
        type,
        value,
        range: [start, end] as const,
      }));
      return { path, text, program: result.program as unknown as TSESTree.Program, comments };
    }
    error ??= result.errors[0]?.message;
  }
  return { path, error: error ?? 'syntax error' };
}

export function isParseFailure(result: Source | ParseFailure): result is ParseFailure {
  return 'error' in result;
}
