import { contains } from '../../../codemods/syntax/ast.js';
import { lineAt } from '../../../codemods/syntax/lines.js';
import { isSourcePath } from '../../project/scan/paths.js';
import type { FileEdit } from '../../project/workspace/patch.js';
import { holdsFunction, type Declaration } from './changes/declarations.js';
import { Pairing, type Subject } from './changes/pairing.js';
import { isScript, versionsOf, type Version } from './changes/versions.js';
import { Host } from './host.js';
import { examplesFor, type Example, type Recorder } from './inputs/examples.js';
import { hiddenMembers, Routes, type Approach, type Goal } from './jobs.js';
import type { FunctionComparison } from './result.js';
import { Sandbox } from './sandbox-process.js';
import type { JobResult, Sides } from './sandbox/protocol.js';

export interface CompareOptions {
  /** Absolute. */
  readonly root: string;
  readonly edits: readonly FileEdit[];
  /** The changed files that have no text to compare, with the reason. */
  readonly unread?: ReadonlyMap<string, string>;
  /** Gives the text of any other file of the project. */
  readonly read: (path: string) => string | undefined;
  /** Which functions get a verdict, by their file and lines. Edits to the others still take effect. */
  readonly isWanted?: ((path: string, first: number, last: number) => boolean) | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called once, before anything is compared. */
  readonly record?: Recorder | undefined;
  /** Told of each function as its turn comes. */
  readonly onFunction?: ((name: string, done: number, total: number) => void) | undefined;
}

/** The share of its changed lines, in percent, that must run for a function to count as the same. */
const ENOUGH_RUN = 90;
const LINES_NAMED = 6;
const NOTHING_RUN = { inputs_tried: 0, changed_lines: 0, changed_lines_run: 0 };

function linesOf({ source, nodes }: Declaration): [first: number, last: number] {
  return [lineAt(source, nodes[0]?.range[0] ?? 0), lineAt(source, nodes.at(-1)?.range[1] ?? 0)];
}

function locationOf(declaration: Declaration): string {
  return `${declaration.source.path}:${linesOf(declaration).join('-')}`;
}

/** What the jobs for one function have shown so far. */
class Findings {
  private readonly reached = new Set<number>();
  private tried = 0;
  private doubt: string | undefined;
  private obstacle: string | undefined;
  counterexample: JobResult['counterexample'];

  constructor(private readonly goals: readonly Goal[]) {}

  get missed(): Goal[] {
    return this.goals.filter(({ probe }) => !this.reached.has(probe));
  }

  add(
    { tried, reached, counterexample, doubt, obstacle }: JobResult,
    approach: Approach,
    isFirst: boolean,
  ): void {
    this.tried += tried;
    if (isFirst) this.doubt = doubt;
    this.obstacle ??= doubt ?? obstacle;
    if (counterexample && !approach.isConclusive) {
      const { call, before, after } = counterexample;
      this.obstacle = `the code around it changed too, so it proves nothing that on ${call} the old version ${before}, and the new one ${after}`;
      return;
    }
    this.counterexample = counterexample;
    if (!doubt || isFirst) for (const probe of reached) this.reached.add(probe);
  }

  verdictOn({ after }: Subject): FunctionComparison {
    const { counterexample, goals, missed } = this;
    const head = { name: after.name, location: locationOf(after) };
    const counts = {
      inputs_tried: this.tried,
      changed_lines: goals.length,
      changed_lines_run: goals.length - missed.length,
    };
    if (counterexample) return { ...head, verdict: 'different', ...counts, counterexample };
    const reason = this.whyUnknown(after.source.path);
    return reason
      ? { ...head, verdict: 'unknown', reason, ...counts }
      : { ...head, verdict: 'same', ...counts };
  }

  private whyUnknown(path: string): string | undefined {
    const { goals, missed, obstacle } = this;
    if (this.doubt) return this.doubt;
    if (this.tried === 0) return obstacle ?? 'no input could be made for it';
    if (100 * (goals.length - missed.length) >= ENOUGH_RUN * goals.length) return undefined;
    const lines = missed
      .slice(0, LINES_NAMED)
      .map((goal) => (goal.path === path ? goal.line : `${goal.path}:${goal.line}`));
    const list = `line${missed.length > 1 ? 's' : ''} ${lines.join(', ')}${missed.length > LINES_NAMED ? ' and more' : ''}`;
    return `no input reached ${list}${obstacle ? `; ${obstacle}` : ''}`;
  }
}

async function compareOne(
  plan: Routes,
  host: Host,
  sandbox: Sandbox,
  { hidden, examples }: { hidden: string[]; examples: readonly Example[] },
): Promise<FunctionComparison> {
  const { probes } = host;
  const [removed, added] = [plan.goals('before', probes), plan.goals('after', probes)];
  const findings = new Findings(added.length > 0 ? added : removed);
  const setting = plan.setting(probes, [...removed, ...added], examples);
  for (const [index, approach] of plan.approaches().entries()) {
    const { name, mode, entries, within } = approach;
    const isInReach = ({ probe }: Goal): boolean =>
      !within || Object.values(within).some(({ range }) => contains(range, probes.placeOf(probe).node.range));
    if (index > 0 && !findings.missed.some(isInReach)) continue;
    findings.add(await sandbox.run({ ...setting, name, mode, entries, hidden }), approach, index === 0);
    if (findings.counterexample) break;
  }
  return findings.verdictOn(plan.subject);
}

/** Files that cannot be read or parsed, and public functions that only one version has. */
function incomparable(
  { edits, unread }: CompareOptions,
  versions: Sides<Version>,
  pairing: Pairing,
  subjects: readonly Subject[],
): FunctionComparison[] {
  const unknown = (name: string, location: string, reason: string): FunctionComparison => ({
    name,
    location,
    verdict: 'unknown',
    reason,
    ...NOTHING_RUN,
  });
  const broken = edits.flatMap((edit) => {
    const whyUnread = unread?.get(edit.path);
    if (whyUnread) return [unknown(edit.path, `${edit.path}:1-1`, whyUnread)];
    const side = (['after', 'before'] as const).find(
      (each) => edit[each] !== undefined && !versions[each].source(edit.path),
    );
    const unparsed = `its ${side === 'before' ? 'old' : 'new'} version does not parse`;
    const reason = isScript(edit.path) ? unparsed : 'it runs only after its framework has compiled it';
    const isCode = isSourcePath(edit.path) && !/\.d\.[cm]?ts$/.test(edit.path);
    return side && isCode ? [unknown(edit.path, `${edit.path}:1-1`, reason)] : [];
  });
  const judged = new Set(subjects.flatMap(({ helpers }) => [...helpers.before, ...helpers.after]));
  const isAlone = (each: Declaration): boolean =>
    each.isPublic &&
    holdsFunction(each) &&
    !pairing.partnerOf(each) &&
    !judged.has(each) &&
    !broken.some(({ name }) => name === each.source.path);
  return [
    ...broken,
    ...pairing.all.before.filter(isAlone).map((old) => unknown(old.name, locationOf(old), 'it was removed')),
    ...pairing.all.after
      .filter(isAlone)
      .map((now) => unknown(now.name, locationOf(now), 'it is new, and no changed function calls it')),
  ];
}

export async function compareFunctions(options: CompareOptions): Promise<FunctionComparison[]> {
  const { root, edits, read, isWanted = () => true, signal, onFunction, record } = options;
  const versions = versionsOf(edits, read);
  const pairing = new Pairing(versions);
  const all = pairing.subjects();
  const subjects = all.filter(({ after, helpers }) =>
    [after, ...helpers.after].some((part) => isWanted(part.source.path, ...linesOf(part))),
  );
  const others = incomparable(options, versions, pairing, all).filter(({ location }) => {
    const [, path = '', first, last] = /^(.*):(\d+)-(\d+)$/s.exec(location) ?? [];
    return isWanted(path, Number(first), Number(last));
  });
  const examples = record && (await examplesFor(subjects, record));
  if (subjects.length === 0) return others;
  const plans = subjects.map((subject) => new Routes(subject, pairing));
  const host = new Host(
    root,
    versions,
    subjects,
    plans.flatMap(({ closures }) => closures),
  );
  const sandbox = new Sandbox(host.questions, signal);
  const hidden = hiddenMembers(pairing);
  const results: FunctionComparison[] = [];
  try {
    for (const plan of plans) {
      onFunction?.(plan.subject.after.name, results.length, plans.length);
      results.push(
        await compareOne(plan, host, sandbox, { hidden, examples: examples?.get(plan.subject) ?? [] }),
      );
    }
  } finally {
    sandbox.close();
  }
  return [...results, ...others];
}
