import type { FileChange } from '../../../codemods/engine/contract.js';
import type { TypeQuery } from '../../../codemods/engine/type-oracle.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Range } from '../../../codemods/syntax/range.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { pathTo } from '../../../codemods/syntax/walk.js';
import type { Api, ts } from './compiler.js';

/** Where to put a question about a type. */
export interface Place {
  readonly program: ts.Program;
  readonly range: Range;
}

interface Line {
  /** Without the space around it, and the comma or semicolon that ends it. */
  readonly code: string;
  /** The offset of `code`. */
  readonly start: number;
}

/** A line that agrees with another this far in both directions is told apart no better by looking further. */
const CONTEXT_LINES = 40;

function linesOf(text: string): Line[] {
  return [...text.matchAll(/\S(?:.*\S)?/g)].map(({ 0: code, index }) => ({
    code: code.replace(/[,;]$/, ''),
    start: index,
  }));
}

/** A text, ready to be searched for the lines of a later version. */
export class LineIndex {
  readonly lines: readonly Line[];
  private readonly places = new Map<string, number[]>();

  constructor(readonly text: string) {
    this.lines = linesOf(text);
    for (const [at, { code }] of this.lines.entries()) {
      const places = this.places.get(code);
      if (places) places.push(at);
      else this.places.set(code, [at]);
    }
  }

  /** Where code that has at most been moved or indented stood in this text. Undefined unless that is beyond doubt. */
  traceBack(later: LineIndex, [start, end]: Range): Range | undefined {
    if (later.text === this.text) return [start, end];
    const [first, last] = [start, end - 1].map((offset) =>
      later.lines.findLastIndex((line) => line.start <= offset),
    );
    const origin = first === undefined ? undefined : this.originOf(later, first);
    if (first === undefined || last === undefined || origin === undefined) return undefined;
    if (this.agreement(origin, later, first, 1, last - first) < last - first) return undefined;
    const shift = (line: number): number =>
      (this.lines[origin + line - first]?.start ?? 0) - (later.lines[line]?.start ?? 0);
    return [start + shift(first), end + shift(last)];
  }

  private originOf(later: LineIndex, line: number): number | undefined {
    const code = later.lines[line]?.code ?? '';
    const places = this.places.get(code) ?? [];
    if (places.length === 1 && later.places.get(code)?.length === 1) return places[0];
    const [best, next] = places
      .map((place) => ({
        place,
        score: this.agreement(place, later, line, 1) + this.agreement(place, later, line, -1),
      }))
      .sort((a, b) => b.score - a.score);
    // One neighbour in common may be no more than a closing brace.
    return best && best.score > Math.max(1, next?.score ?? 0) ? best.place : undefined;
  }

  /** For how many lines the two texts go on alike. */
  private agreement(
    own: number,
    later: LineIndex,
    theirs: number,
    step: 1 | -1,
    most = CONTEXT_LINES,
  ): number {
    let count = 0;
    while (count < most) {
      const distance = (count + 1) * step;
      const line = this.lines[own + distance];
      if (!line || line.code !== later.lines[theirs + distance]?.code) break;
      count++;
    }
    return count;
  }
}

export function nodeAt(
  api: Api,
  file: ts.SourceFile,
  { range: [start, end], declared }: Omit<TypeQuery, 'file'>,
): ts.Node {
  let node: ts.Node = file;
  for (;;) {
    const child: ts.Node | undefined = api.forEachChild(node, (each) =>
      each.getStart(file) <= start && start < each.end ? each : undefined,
    );
    if (!child) return node;
    node = child;
    const isExact = child.getStart(file) === start && child.end === end;
    const isWrapper = api.isShorthandPropertyAssignment(child) || api.isExpressionStatement(child);
    if (isExact && !isWrapper && !declared) return child;
  }
}

/** A file as a program that is at hand has it. */
interface Earlier {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  program(): ts.Program | undefined;
}

/** Finds, for code in a refactored text, a place in an earlier one that has the same type. */
export class Tracer {
  private readonly old: LineIndex;
  private readonly now: LineIndex;
  private program: ts.Program | undefined;

  constructor(
    private readonly api: Api,
    private readonly earlier: Earlier,
    private readonly file: FileChange,
  ) {
    this.old = new LineIndex(earlier.text);
    this.now = file.text === earlier.text ? this.old : new LineIndex(file.text);
  }

  trace(range: Range): Place | undefined {
    const same = this.old.traceBack(this.now, range);
    const use = same ?? this.otherUse(range);
    const program = use && (this.program ??= this.earlier.program());
    const traced = program && (same ?? this.unnarrowedDeclaration(program, use));
    return traced && { program, range: traced };
  }

  /** Of the variable at `range`, where that stands on a new line, such as the call of a helper. */
  private otherUse(range: Range): Range | undefined {
    const source = parseSource(this.file.path, this.file.text);
    const node = isParseFailure(source) ? undefined : pathTo(source.program, range).at(-1);
    if (isParseFailure(source) || node?.type !== 'Identifier') return undefined;
    const variable = scopesOf(source).variableOf(node);
    const uses = [
      ...(variable?.identifiers ?? []),
      ...(variable?.references ?? []).map((each) => each.identifier),
    ];
    const own = (start: number): Range => [start, start + node.name.length];
    return uses.map((use) => this.old.traceBack(this.now, own(use.range[0]))).find(Boolean);
  }

  /** The name that declares a variable, if its type is not one that differs from use to use. */
  private unnarrowedDeclaration(program: ts.Program, use: Range): Range | undefined {
    const { api } = this;
    const [source, checker] = [program.getSourceFile(this.earlier.path), program.getTypeChecker()];
    const node = source && nodeAt(api, source, { range: use, declared: true });
    if (!node) return undefined;
    const symbol = api.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    const name = api.getNameOfDeclaration(symbol?.valueDeclaration);
    if (name?.getSourceFile() !== source || !name) return undefined;
    const type = checker.getTypeAtLocation(name);
    const { Union, Any, Unknown, Never, Instantiable, Boolean } = api.TypeFlags;
    const isPlain = type.flags & Boolean || !(type.flags & (Union | Any | Unknown | Instantiable));
    const isOpenList = ((type.getNumberIndexType()?.flags ?? 0) & (Any | Never)) !== 0;
    // A class can be narrowed to a subclass, and `[]` takes its type from what is put in it.
    const isSettled = isPlain && !type.isClass() && !isOpenList;
    return isSettled ? [name.getStart(), name.end] : undefined;
  }
}
