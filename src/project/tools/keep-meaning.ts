import { loadsQuietly } from '../../../codemods/refactorings/merge-duplicates/modules/load-order.js';
import type { Range } from '../../../codemods/syntax/ast.js';
import { applyEdits } from '../../../codemods/syntax/edit/edits.js';
import { Files } from '../../../codemods/syntax/modules/files.js';
import { ModuleGraph, specifiersIn } from '../../../codemods/syntax/modules/graph.js';
import { leadingImports } from '../../../codemods/syntax/modules/imports.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { nodesOf } from '../../../codemods/syntax/walk.js';
import { createResolver } from '../resolver.js';
import type { ProjectState } from '../snapshot/project-state.js';

// Formatters and linters also sort imports and lay out templates. What of that could change behaviour is taken back.

function parsed(path: string, text = ''): Source | undefined {
  const source = parseSource(path, text);
  return isParseFailure(source) ? undefined : source;
}

/** Sorting may move an import only if it is the new one, and it makes no difference when that loads. */
export function keepsLoadOrder(
  root: string,
  path: string,
  fixed: string,
  [before, after]: readonly [ProjectState, ProjectState],
): boolean {
  const loads = (text: string | undefined): string[] => {
    const source = parsed(path, text);
    return source ? [...new Set(specifiersIn(source))] : [];
  };
  const [planned, sorted] = [loads(after.read(path)), loads(fixed)];
  if (planned.join() === sorted.join()) return true;
  const old = loads(before.read(path));
  const files = new Files(after.read, createResolver(root));
  const graph = new ModuleGraph(files);
  const isFree = (specifier: string): boolean => {
    const target = old.includes(specifier) ? undefined : graph.resolve(path, specifier);
    return target !== undefined && loadsQuietly(target, { files, graph });
  };
  const hasBarrier =
    /^import\s*['"]/m.test(fixed) || old.some((specifier) => graph.leadsTo(path, specifier, [path]));
  const fixedOrder = (all: readonly string[]): string =>
    all.filter((specifier) => sorted.includes(specifier) && (hasBarrier || !isFree(specifier))).join();
  return fixedOrder(planned) === fixedOrder(sorted);
}

/** `formatted`, with the imports as `after` has them if their new order could make a difference. */
export function withLoadOrder(
  root: string,
  path: string,
  formatted: string,
  states: readonly [before: ProjectState, after: ProjectState],
): string {
  const planned = states[1].read(path) ?? '';
  if (formatted === planned || keepsLoadOrder(root, path, formatted, states)) return formatted;
  const endOfImports = (text: string): number => {
    const source = parsed(path, text);
    return (source && leadingImports(source).at(-1)?.range[1]) ?? 0;
  };
  const unsorted = planned.slice(0, endOfImports(planned)) + formatted.slice(endOfImports(formatted));
  return parsed(path, unsorted) && keepsLoadOrder(root, path, unsorted, states) ? unsorted : planned;
}

/** The fixed parts of its templates, each with its delimiters. */
function templatePartsOf(path: string, text: string): Range[] {
  const source = text.includes('`') ? parsed(path, text) : undefined;
  const parts = (source ? nodesOf(source) : []).flatMap((node) => {
    if (node.type !== 'TemplateLiteral') return [];
    return node.quasis.map(({ range }): Range => range);
  });
  return parts.sort((a, b) => a[0] - b[0]);
}

/** `formatted`, with the text that the templates have in `planned`. With `mayIndent`, their indentation may differ. */
export function withTemplates(path: string, planned: string, formatted: string, mayIndent: boolean): string {
  if (formatted === planned) return formatted;
  const [old, now] = [templatePartsOf(path, planned), templatePartsOf(path, formatted)];
  if (old.length !== now.length) return formatted;
  const outline = (text: string): string => (mayIndent ? text.replace(/\r?\n[ \t]*/g, '\n') : text);
  const edits = now.map((range, index) => ({ range, text: planned.slice(...(old[index] ?? range)) }));
  const isRewritten = edits.some(({ range, text }) => outline(formatted.slice(...range)) !== outline(text));
  return isRewritten ? applyEdits(formatted, edits) : formatted;
}
