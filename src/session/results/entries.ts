import { locationOf, type Finding } from '../../../codemods/smells/finding.js';
import type { AppliedRefactoring, SmellEntry } from '../result.js';
import type { Ranked } from '../triage/index.js';
import { NO_TESTS } from '../../checks/evidence.js';
import type { Job } from '../job.js';
import { patternOf, riskOf, type Change } from '../plan/change.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { effectOf, type Effect } from '../plan/measure.js';

export function entryOf({ finding, roi, change }: Ranked): SmellEntry {
  const { id, type, span, others, subject, severity, description, metrics, worst } = finding;
  const place = { location: locationOf(span), other_locations: others.map(locationOf) };
  return {
    id,
    smell: type,
    ...place,
    subject,
    severity,
    description,
    metrics_before: metrics,
    worst,
    roi,
    ...(change && { change }),
  };
}

/** The functions that a change made, and did not itself do away with again. */
export function namesOf({ steps, edits }: Change): string[] {
  const names = steps.flatMap(({ fix }) => fix.names).filter(({ kind }) => kind === 'function');
  return names.map(({ name }) => name).filter((name) => edits.some(({ after }) => after?.includes(name)));
}

function survivorsIn(snapshot: ProjectSnapshot): Set<Finding | undefined> {
  return new Set(snapshot.findings.map((finding) => snapshot.originOf(finding)));
}

export interface Applied {
  readonly entry: AppliedRefactoring;
  readonly effect: Effect;
}

/** The smells with no change of their own that each kept change did away with. */
function sideEffects({ kept, survey }: Job): Map<Change, Ranked[]> {
  const own = new Set(kept.map(({ smell }) => smell));
  let waiting = survey.smells.filter((smell) => !own.has(smell));
  return new Map(
    kept.map((change) => {
      const survivors = survivorsIn(change.after);
      const gone = waiting.filter(({ finding }) => !survivors.has(finding));
      waiting = waiting.filter(({ finding }) => survivors.has(finding));
      return [change, gone];
    }),
  );
}

export function appliedOf(job: Job): Applied[] {
  const alsoFixed = sideEffects(job);
  const survivors = survivorsIn(job.finalSnapshot);
  return job.kept.map((change, index) => {
    const { smell, steps, edits, after } = change;
    const { evidence, run, total } = job.proofs.get(change) ?? NO_TESTS;
    const effect = effectOf(smell.finding, edits, after);
    const entry: AppliedRefactoring = {
      ...entryOf(smell),
      pattern: patternOf(change),
      risk: riskOf(change),
      source: (steps.findLast(({ source }) => source.isModel) ?? steps[0]).source.name,
      files_modified: edits.map(({ path }) => path),
      evidence,
      changed_lines: evidence === 'tested' || evidence === 'untested' ? { run, total } : null,
      methods_extracted: namesOf(change),
      shared_method_created: steps.find(({ fix }) => fix.sharedMethod)?.fix.sharedMethod,
      guard_clauses_added: steps.reduce((sum, { fix }) => sum + (fix.guardClauses ?? 0), 0),
      metrics_after: effect.metrics,
      resolved: !survivors.has(smell.finding),
      also_fixed: (alsoFixed.get(change) ?? []).map(entryOf),
      diff: job.originals.patch(edits),
      commit: job.commits[index],
    };
    return { entry, effect };
  });
}
