// Refactorings as coding agents write them, each with slips. They are model-written and model-labelled.
//   ==== name                    starts a pair
//   ---- FILE [before|after]     starts a file; with no side, both have it
//   ---- slip OLD => NEW         the new version with one replacement; `\n` stands for a line break
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareEdits } from '../../dist/src/checks/comparison/index.js';

const FOLDER = new URL('./pairs/', import.meta.url);
const COMPILER_OPTIONS = {
  strict: true,
  target: 'es2022',
  lib: ['esnext', 'dom'],
  types: [],
  module: 'preserve',
};

/** The text may hold arrows itself: the one that parts it is the last with a left side that the code has. */
function slipped(edits, slip) {
  const text = slip.replaceAll('\\n', '\n');
  const cuts = [...text.matchAll(/ =>( |$)/g)].map(({ index }) => [
    text.slice(0, index),
    text.slice(index + 4),
  ]);
  const [old, now] = cuts.findLast(([part]) => edits.some(({ after }) => after?.includes(part))) ?? [];
  if (old === undefined) throw new Error(`The slip "${slip}" matches nothing.`);
  return edits.map((edit) => ({ ...edit, after: edit.after?.replace(old, () => now) }));
}

function pairOf(block) {
  const [name, ...parts] = block.split(/^---- /m);
  const files = {};
  const slips = parts.filter((part) => part.startsWith('slip ')).map((part) => part.slice(5, -1));
  for (const part of parts.filter((each) => !each.startsWith('slip '))) {
    const [path, side] = part.slice(0, part.indexOf('\n')).split(' ');
    files[path] ??= { path: `src/${path}` };
    for (const each of side ? [side] : ['before', 'after'])
      files[path][each] = part.slice(part.indexOf('\n') + 1);
  }
  return { name: name.trim(), edits: Object.values(files), slips };
}

export function readPairs() {
  const text = readdirSync(FOLDER).map((name) => readFileSync(new URL(name, FOLDER), 'utf8'));
  return text
    .join('')
    .split(/^==== /m)
    .slice(1)
    .map(pairOf);
}

/** Gives the comparison of each sound refactoring, and then that of each of its slips. */
export async function* comparePairs(pairs) {
  const root = mkdtempSync(join(tmpdir(), 'pairs-'));
  mkdirSync(join(root, 'src'));
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
  try {
    for (const { name, edits, slips } of pairs) {
      for (const { path, before = '' } of edits) writeFileSync(join(root, path), before);
      yield { name, ...(await compareEdits({ root, edits })) };
      for (const slip of slips)
        yield { name, slip, ...(await compareEdits({ root, edits: slipped(edits, slip) })) };
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
