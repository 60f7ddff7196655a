import { lineAt } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Failure, Problem } from '../../checks/static/check.js';
import { wordsIn } from '../../project/snapshot/original-files.js';
import { changedLines } from '../../project/workspace/changed-lines.js';
import type { CheckedFix } from './change.js';

/** Who did what to one file. */
class Authors {
  /** By line of the last text, the fixes that wrote it or removed the lines above it, the latest last. */
  private lines = new Map<number, CheckedFix[]>();
  readonly all: readonly CheckedFix[];

  constructor(
    private readonly path: string,
    steps: readonly CheckedFix[],
  ) {
    this.all = steps.filter(({ before, after }) => before.read(path) !== after.read(path));
    for (const step of this.all) this.follow(step);
  }

  /** Those that may have caused a problem, as few as its place allows. */
  suspects({ line = 0, message }: Problem): readonly CheckedFix[] {
    const [first, last] = this.statementAt(line);
    const around = [...this.lines].flatMap(([at, steps]) => (first <= at && at <= last ? steps : []));
    const candidates = [this.lines.get(line) ?? [], around, this.removers(message)];
    return [...new Set(candidates.find((steps) => steps.length > 0) ?? this.all)];
  }

  private follow(step: CheckedFix): void {
    const { kept, added, removed, afterGaps } = changedLines(
      step.before.read(this.path),
      step.after.read(this.path),
    );
    // It may only have moved what an earlier fix wrote.
    const earlier = [...new Set(removed.flatMap((line) => this.lines.get(line) ?? []))];
    const moved = [...this.lines].flatMap(([line, steps]) =>
      kept.has(line) ? [[kept.get(line) ?? 0, steps] as const] : [],
    );
    this.lines = new Map(moved);
    for (const line of [...added, ...afterGaps]) this.lines.set(line, [...earlier, step]);
  }

  private statementAt(line: number): [number, number] {
    const source = parseSource(this.path, this.all.at(-1)?.after.read(this.path) ?? '');
    if (isParseFailure(source)) return [line, line];
    const spans = source.program.body.map(({ range }): [number, number] => [
      lineAt(source, range[0]),
      lineAt(source, range[1]),
    ]);
    const index = spans.findIndex(([first, last]) => first <= line && line <= last);
    // A rule about the order of imports may report any of them.
    const imports = spans.filter((_, at) => source.program.body[at]?.type === 'ImportDeclaration');
    const span = spans[index] ?? [line, line];
    return imports.includes(span) ? [imports[0]?.[0] ?? line, imports.at(-1)?.[1] ?? line] : span;
  }

  /** The last fix to take away a use of a name that the message quotes, as one about an unused name does. */
  private removers(message: string): CheckedFix[] {
    const names: string[] = message.match(/(?<=['"`])[\w$]+(?=['"`])/g) ?? [];
    const uses = (text = ''): number => wordsIn(text).filter((word) => names.includes(word)).length;
    return this.all
      .filter(({ before, after }) => uses(after.read(this.path)) < uses(before.read(this.path)))
      .slice(-1);
  }
}

/** What a check of many fixes at once says of one. */
export type Verdict =
  | { readonly kind: 'guilty'; readonly failure: Failure }
  /** One of several that may be at fault, which takes a check of its own to tell. */
  | { readonly kind: 'suspect' };

/** Traces problems, by file and line, to the fixes that caused them. One that passed a check alone is cleared. */
export function blame(steps: readonly CheckedFix[], failures: readonly Failure[]): Map<CheckedFix, Verdict> {
  const authors = new Map<string, Authors>();
  const verdicts = new Map<CheckedFix, Verdict>();
  const convict = (step: CheckedFix, check: Failure['check'], problem: Problem): void => {
    const known = verdicts.get(step);
    const failure = known?.kind === 'guilty' ? known.failure : { check, problems: [] };
    if (failure.check === check)
      verdicts.set(step, { kind: 'guilty', failure: { check, problems: [...failure.problems, problem] } });
  };
  for (const [check, problem] of failures.flatMap((each) =>
    each.problems.map((own) => [each.check, own] as const),
  )) {
    const { path = '' } = problem;
    if (!authors.has(path)) authors.set(path, new Authors(path, steps));
    const suspects =
      authors
        .get(path)
        ?.suspects(problem)
        .filter(({ isChecked }) => !isChecked) ?? [];
    for (const step of suspects) {
      if (suspects.length === 1) convict(step, check, problem);
      else if (!verdicts.has(step)) verdicts.set(step, { kind: 'suspect' });
    }
  }
  return verdicts;
}
