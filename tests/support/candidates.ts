import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isRefusal } from '../../codemods/engine/contract.js';
import { isFunction } from '../../codemods/syntax/ast.js';
import { applyEdits } from '../../codemods/syntax/edit/edits.js';
import { scopesOf } from '../../codemods/syntax/scopes.js';
import { walk } from '../../codemods/syntax/walk.js';
import { typesFor } from './cases.js';
import { applyFix, contextFor, limits, parsed } from './codemod.js';
import { REPOSITORY } from './project.js';

/** What one refactoring lists for the longest function of a file, most lines gained first. */
export function candidatesIn(
  refactoring,
  text,
  { path = 'a.js', conventions = {}, typed = true, others = {} } = {},
) {
  const source = parsed(path, text);
  scopesOf(source);
  const functions = [];
  walk(source.program, (node) => void (isFunction(node) && functions.push(node)));
  const [holder] = functions.sort((a, b) => b.range[1] - b.range[0] - (a.range[1] - a.range[0]));
  const files = { ...others, [path]: text };
  const snapshot = {
    ...contextFor(files, limits(), typed ? typesFor(files) : undefined),
    conventions: () => conventions,
  };
  const target = { finding: { type: 'long_method' }, source, holder, range: holder.range, made: [] };
  const all = [...refactoring.candidates(target, snapshot)];
  return {
    candidates: all
      .filter(({ kind }) => kind === 'candidate')
      .sort((a, b) => b.features.lines - a.features.lines),
    reasons: all.filter(({ kind }) => kind === 'blocked').map(({ refusal }) => refusal.reason),
  };
}

/** The text with a candidate taken under its suggested names, and type-checked; or the refusal. */
export function take(text, { render, slots }, path = 'a.js') {
  const rendering = render(
    slots.map(({ suggested }) => suggested),
    { checkTypes: true, after: [] },
  );
  if (isRefusal(rendering)) return rendering;
  return applyFix({ [path]: text }, { changes: [{ path, text: applyEdits(text, rendering.edits) }] })[path];
}

/** The text with the candidate that gains most lines. */
export function refactor(refactoring, text, options = {}) {
  const { candidates, reasons } = candidatesIn(refactoring, text, options);
  expect(candidates, `refused: ${reasons}`).not.toEqual([]);
  return take(text, candidates[0], options.path);
}

/** A doc page's examples: its code blocks, taken in pairs of before and after. */
export function examplesOf(page) {
  const text = readFileSync(join(REPOSITORY, 'docs/refactorings', page), 'utf8').replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(/^```([jt]sx?)\n(.*?)^```$/gms)];
  expect(blocks.length).toBeGreaterThan(1);
  return blocks.flatMap(([, language, before], index) =>
    index % 2 === 0 ? [{ path: `a.${language}`, before, after: blocks[index + 1][2] }] : [],
  );
}
