import type { FunctionNode, Node } from '../../syntax/ast.js';
import type { Thresholds } from '../finding.js';
import { codeLines, lineAt, lineStart } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import { HeadReader, type Nested } from './head.js';
import { Column, Flag, mix, ROW, SUGGESTION_SHARE, type Fingerprint } from './layout.js';
import { isTranslation } from './noise.js';
import { declaresFunction, functionName, isBoilerplate } from './syntax.js';

/**
 * Seeds span these shares of the token limit. The short one holds the names, so that a near-miss is found by a
 * small piece of it. The long one does not, so that a copy with other names throughout is found too.
 */
const NAMED_SEED = 0.35;
const SHAPE_SEED = 0.7;

class UnitWriter {
  readonly rows: number[] = [];
  readonly nameHashes: number[] = [];
  readonly names: Record<number, string> = {};
  readonly head = new HeadReader((fn) => fn.body.type === 'BlockStatement' || this.isLong(fn));
  private wordsWritten = 0;

  constructor(
    private readonly source: Source,
    private readonly minimumLines: number,
  ) {}

  statements(list: readonly Node[], parent: number): void {
    let opens = true;
    for (const node of list) {
      const skipped = isBoilerplate(node);
      const declaration = parent < 0 && declaresFunction(node) && this.isLong(node);
      if (!skipped) {
        this.head.readStatement(node);
        this.unit(
          node,
          parent,
          (opens || declaration ? Flag.opensRun : 0) | (declaration ? Flag.declaration : 0),
        );
      }
      opens = declaration || (skipped && (opens || parent < 0));
    }
  }

  private isLong({ range }: Node): boolean {
    return lineAt(this.source, range[1]) - lineAt(this.source, range[0]) + 1 >= this.minimumLines;
  }

  private function(fn: FunctionNode, holder: Node, parent: number): void {
    const name = this.isLong(fn) && functionName(fn, holder);
    if (name) this.names[this.rows.length / ROW] = name;
    this.head.readFunction(fn);
    this.unit(
      fn,
      parent,
      Flag.opensRun | Flag.function | (fn.body.type === 'BlockStatement' ? Flag.block : 0),
    );
  }

  private unit({ range }: Node, parent: number, flags: number): void {
    const { rows, source } = this;
    const { shape, names, tokens, data, words, nested } = this.head;
    const index = rows.length / ROW;
    rows.push(range[0], range[1], lineAt(source, range[0]), lineAt(source, range[1] - 1));
    rows.push(shape, tokens, tokens - data, words.length - this.wordsWritten);
    rows.push(parent < 0 ? 0 : index - parent, 0, flags, 0, 0);
    this.nameHashes.push(names);
    this.wordsWritten = words.length;
    for (const item of nested) this.nested(item, index);
    rows[index * ROW + Column.size] = rows.length / ROW - index;
  }

  private nested(item: Nested, parent: number): void {
    if ('fn' in item) this.function(item.fn, item.holder, parent);
    else this.statements(item, parent);
  }
}

/** Hashes, for each unit, the heads from it onwards until they make `length` tokens. */
function writeSeeds(units: Int32Array, column: number, length: number, extra: readonly number[] = []): void {
  const count = units.length / ROW;
  for (let first = 0; first < count; first++) {
    if (!units[first * ROW + Column.logic]) continue;
    let [hash, tokens] = [column, 0];
    for (let unit = first; unit < count && tokens < length; unit++) {
      hash = mix(mix(hash, units[unit * ROW + Column.shape] ?? 0), extra[unit] ?? 0);
      tokens += units[unit * ROW + Column.tokens] ?? 0;
    }
    if (tokens >= length) units[first * ROW + column] = hash || 1;
  }
}

function markCodeLines(source: Source): Uint8Array {
  const marks = new Uint8Array(lineAt(source, source.text.length) + 1);
  for (let line = 1; line < marks.length; line++) {
    const start = lineStart(source, line);
    marks[line] = codeLines(source, [start, start]);
  }
  return marks;
}

/** All that `findClones` needs to know of a file. It depends on nothing but the file and the limits. */
export function fingerprint(source: Source, thresholds: Thresholds): Fingerprint {
  const { lines, tokens } = thresholds.duplicate_code;
  const writer = new UnitWriter(source, lines * SUGGESTION_SHARE);
  writer.statements(isTranslation(source.path) ? [] : source.program.body, -1);
  const units = Int32Array.from(writer.rows);
  writeSeeds(units, Column.namedSeed, Math.min(tokens * NAMED_SEED, 30), writer.nameHashes);
  writeSeeds(units, Column.shapeSeed, Math.min(tokens * SHAPE_SEED, 60));
  const words = Uint16Array.from(writer.head.words);
  return { path: source.path, units, words, codeLines: markCodeLines(source), names: writer.names };
}
