import { lineAt } from '../../../codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Check, Failure, Problem } from '../../checks/static/check.js';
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

/** What a check finds wrong in one file with a run of fixes, from the first to the last. */
export type Recheck = (
  check: Check,
  first: CheckedFix,
  last: CheckedFix,
  path: string,
) => Promise<readonly Problem[]>;

/** Of several fixes in their order, the first after which there is such a problem. */
async function culpritAmong(
  suspects: readonly CheckedFix[],
  check: Check,
  { path = '', rule, message }: Problem,
  recheck: Recheck,
): Promise<CheckedFix | undefined> {
  let left = suspects;
  while (left.length > 1) {
    const half = left.slice(0, left.length / 2);
    const [first, last] = [half[0], half.at(-1)];
    const problems = first && last ? await recheck(check, first, last, path) : [];
    const isThere = problems.some((own) => (rule ? own.rule === rule : own.message === message));
    left = isThere ? half : left.slice(half.length);
  }
  return left[0];
}

/** Traces problems to the fixes that caused them: by file and line, and where that leaves several, by bisecting. */
export async function blame(
  steps: readonly CheckedFix[],
  found: ReadonlyMap<Check, readonly Problem[]>,
  recheck: Recheck,
): Promise<Map<CheckedFix, Failure>> {
  const authors = new Map<string, Authors>();
  const verdicts = new Map<CheckedFix, Failure>();
  const all = [...found].flatMap(([check, problems]) => problems.map((problem) => ({ check, problem })));
  for (const { check, problem } of all) {
    const { path = '' } = problem;
    const own = authors.get(path) ?? new Authors(path, steps);
    authors.set(path, own);
    const likely = own.suspects(problem);
    const suspects = own.all.filter((step) => !step.isChecked && likely.includes(step));
    // One fault often gives several problems, and a fix that is taken back may take them all along.
    if (suspects.length > 1 && suspects.some((step) => verdicts.has(step))) continue;
    const culprit = await culpritAmong(suspects, check, problem, recheck);
    const failure = (culprit && verdicts.get(culprit)) ?? { check, problems: [] };
    if (culprit && failure.check === check)
      verdicts.set(culprit, { check, problems: [...failure.problems, problem] });
  }
  return verdicts;
}
