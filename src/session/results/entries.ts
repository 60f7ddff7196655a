import { locationOf, type Finding } from '../../../codemods/smells/finding.js';
import type { AppliedRefactoring, SmellEntry } from '../result.js';
import type { Ranked } from '../triage/index.js';
import { NO_TESTS } from '../../checks/evidence.js';
import type { Job } from '../job.js';
import { comparisonOf, pathsChanged, patternOf, riskOf, type Change } from '../plan/change.js';
import { pathsOf, traceFindings } from '../../project/snapshot/lineage.js';
import type { ProjectSnapshot } from '../../project/snapshot/snapshot.js';
import { effectOf } from '../plan/measure.js';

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

/**
 * For each smell that the run leaves, the one in the first scan that it comes from. A smell can vanish with one change
 * and return with the next, as a clone does whose copies each move into a helper, so the two ends are compared too.
 */
export function originsAtEnd({
  planner: { start },
  finalSnapshot: end,
}: Job): Map<Finding, Finding | undefined> {
  const isTraced = end.findings.every((finding) => end.originOf(finding));
  const direct = isTraced ? undefined : traceFindings(start, end, new Set(end.texts.keys()));
  return new Map(end.findings.map((finding) => [finding, end.originOf(finding) ?? direct?.get(finding)]));
}

function survivorsIn(snapshot: ProjectSnapshot): Set<Finding | undefined> {
  return new Set(snapshot.findings.map((finding) => snapshot.originOf(finding)));
}

/** The smells with no change of their own that each kept change did away with for good. */
function sideEffects({ kept, survey }: Job, left: ReadonlySet<Finding | undefined>): Map<Change, Ranked[]> {
  const own = new Set(kept.map(({ smell }) => smell));
  let waiting = survey.smells.filter((smell) => !own.has(smell) && !left.has(smell.finding));
  return new Map(
    kept.map((change) => {
      // Looking into a snapshot means scanning it again.
      const edited = pathsChanged([change]);
      const isTouched = ({ finding }: Ranked): boolean =>
        pathsOf(finding).some((path) => edited.includes(path));
      if (!waiting.some(isTouched) && change !== kept.at(-1)) return [change, []];
      const survivors = survivorsIn(change.after);
      const gone = waiting.filter(({ finding }) => !survivors.has(finding));
      waiting = waiting.filter(({ finding }) => survivors.has(finding));
      return [change, gone];
    }),
  );
}

export function appliedOf(job: Job): AppliedRefactoring[] {
  const survivors = new Set(originsAtEnd(job).values());
  const alsoFixed = sideEffects(job, survivors);
  return job.kept.map((change, index) => {
    const { smell, steps, edits, after } = change;
    const { evidence, run, total } = job.proofs.get(change) ?? NO_TESTS;
    return {
      ...entryOf(smell),
      pattern: patternOf(change),
      risk: riskOf(change),
      source: (steps.findLast(({ source }) => source.isModel) ?? steps[0]).source.name,
      files_modified: edits.map(({ path }) => path),
      evidence,
      comparison: comparisonOf(change),
      changed_lines: evidence === 'tested' || evidence === 'untested' ? { run, total } : null,
      methods_extracted: namesOf(change),
      shared_method_created: steps.find(({ fix }) => fix.sharedMethod)?.fix.sharedMethod,
      guard_clauses_added: steps.reduce((sum, { fix }) => sum + (fix.guardClauses ?? 0), 0),
      metrics_after: effectOf(smell.finding, edits, after).metrics,
      resolved: !survivors.has(smell.finding),
      also_fixed: (alsoFixed.get(change) ?? []).map(entryOf),
      diff: job.originals.patch(edits),
      commit: job.commits[index],
    };
  });
}
