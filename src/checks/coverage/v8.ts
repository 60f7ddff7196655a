import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping';
import type { Range } from '../../../codemods/syntax/ast.js';
import { lineAt, lineStart } from '../../../codemods/syntax/lines.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { pathWithin } from '../../project/workspace/paths.js';
import { markLine, staleBuild, type FileCoverage } from './model.js';
import { stepsOf } from './steps.js';
import { charactersRun, fileOf, lengthOf, type RecordedMap, type Script } from './v8-data.js';

/** Whether one script ran a step of the source; undefined when the step is not in it. */
type Witness = (step: Range) => boolean | undefined;

const TRANSFORMED: FileCoverage = {
  kind: 'unknown',
  reason: 'the tests transform it on loading and leave no source map',
  remedy: 'Turn on inline source maps in the loader, or set verification.coverage_file.',
};

/** On Windows, whatever the case of their letters. */
function isSameFile(path: string | undefined, file: string): boolean {
  return process.platform === 'win32' && path !== undefined ? relative(path, file) === '' : path === file;
}

/** Offsets count only if the script is as long as the file: else they point into transformed code. */
function directWitness(script: Script, { text }: Source, hasMark: boolean): Witness | undefined {
  const extra = lengthOf(script) - text.length;
  // Node's type stripping keeps every offset, and adds this comment.
  const comments = [script.url, script.file].map((name) => `\n\n//# sourceURL=${name}`.length);
  const allowed = [0, ...comments, ...comments.map((length) => length + 1)];
  const shift = [0, ...(hasMark ? [1] : [])].find((mark) => allowed.includes(extra - mark));
  if (shift === undefined) return undefined;
  const run = charactersRun(script);
  return ([start]) => run[start + shift] === 1;
}

function mappedWitness(script: Script, map: RecordedMap, index: number, source: Source): Witness | undefined {
  const starts = [0];
  for (const length of map.lineLengths) starts.push((starts.at(-1) ?? 0) + length + 1);
  if (starts.at(-1) !== lengthOf(script) + 1) return undefined;
  const run = charactersRun(script);
  const atOffset = new Map<number, boolean>();
  const sources = map.data.sources.map((_, at) => String(at));
  eachMapping(new TraceMap({ version: 3, names: [], sources, mappings: map.data.mappings }), (mapping) => {
    if (mapping.source !== String(index)) return;
    const generated = (starts[mapping.generatedLine - 1] ?? 0) + mapping.generatedColumn;
    markLine(
      atOffset,
      lineStart(source, mapping.originalLine) + mapping.originalColumn,
      run[generated] === 1,
    );
  });
  return ([start, end]) => {
    for (let offset = start; offset < end; offset++) if (atOffset.has(offset)) return atOffset.get(offset);
    return undefined;
  };
}

function isStale(script: Script, index: number, file: string, { text }: Source): boolean {
  if (isSameFile(script.file, file)) return false;
  const builtFrom = script.map?.data.sourcesContent?.[index];
  if (typeof builtFrom === 'string') return builtFrom.replace(/^\uFEFF/, '') !== text;
  const built = statSync(script.file, { throwIfNoEntry: false });
  return built !== undefined && built.mtimeMs < statSync(file).mtimeMs;
}

function measure(source: Source, witnesses: readonly Witness[]): FileCoverage {
  const lines = new Map<number, boolean>();
  for (const step of stepsOf(source)) {
    const answers = witnesses.map((witness) => witness(step));
    markLine(lines, lineAt(source, step[0]), answers.includes(true));
  }
  return { kind: 'measured', lines, loaded: true };
}

/**
 * Undefined when no script is this file, or was made from it. `hasMark`: it starts with a byte order mark.
 * Not v8-to-istanbul: it takes a line for run unless told otherwise, ignored lines and transformed code included.
 */
export function coverageFromV8(
  scripts: readonly Script[],
  root: string,
  source: Source,
  hasMark: boolean,
): FileCoverage | undefined {
  const file = join(root, source.path);
  const witnesses: (Witness | undefined)[] = [];
  let stale: FileCoverage | undefined;
  for (const script of scripts) {
    const index = script.map?.data.sources.findIndex((url) => isSameFile(fileOf(url), file)) ?? -1;
    if (script.map && index >= 0) {
      if (isStale(script, index, file, source))
        stale = staleBuild(source.path, pathWithin(root, script.file));
      else witnesses.push(mappedWitness(script, script.map, index, source));
    } else if (isSameFile(script.file, file)) {
      witnesses.push(directWitness(script, source, hasMark));
    }
  }
  const trusted = witnesses.filter((witness) => witness !== undefined);
  if (trusted.length > 0) return measure(source, trusted);
  return witnesses.length > 0 ? TRANSFORMED : stale;
}
