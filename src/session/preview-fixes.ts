import type { Fix } from '../../codemods/engine/contract.js';
import type { Risk } from '../../codemods/engine/risk.js';
import type { Finding } from '../../codemods/smells/finding.js';
import type { Metrics } from './result.js';
import type { Scan } from '../project/scan/index.js';
import { ProjectSnapshot } from '../project/snapshot/snapshot.js';
import { OriginalFiles } from '../project/snapshot/original-files.js';
import { stepToChoose, stepToLook, type Caller } from './choosing/commands.js';
import { targetOf } from './triage/targets.js';
import { generalSteps, stepsOfFix } from './plan/manual-steps.js';
import { effectOf } from './plan/measure.js';
import { Planner } from './plan/planner.js';
import { CODEMODS, isDeadEnd, NO_READY_FIX, NOT_READY, type DeadEnd } from './plan/search.js';

export type Preview = { readonly steps: readonly string[] } & (
  | { readonly kind: 'fix'; readonly fix: Fix; readonly diff: string; readonly metrics_after: Metrics }
  | { readonly kind: 'refusal'; readonly reason: string; readonly message: string }
);

export interface PreviewOptions extends Caller {
  readonly scan: Scan;
  /** The texts in the scan that are not the ones on disk. */
  readonly overlay?: ReadonlyMap<string, Uint8Array | null>;
  readonly maxRisk?: Risk;
}

function commandSteps(
  options: PreviewOptions,
  snapshot: ProjectSnapshot,
  finding: Finding,
  { code, fix }: DeadEnd,
): string[] {
  const target = targetOf(finding, options.scan.findings);
  if (code === NOT_READY && fix) return [stepToChoose(options, target, finding, fix, snapshot.read)];
  return code === NO_READY_FIX.code ? [stepToLook(options, target)] : [];
}

/** For each of the scan's `findings`, on its own, a fix that passes the static checks or the reason for none. Runs none of the project's code. */
export async function previewFixes(
  options: PreviewOptions,
  findings: readonly Finding[],
): Promise<Map<Finding, Preview>> {
  const { root, settings, scan, overlay, maxRisk = 'medium' } = options;
  const originals = new OriginalFiles(root, overlay);
  const snapshot = ProjectSnapshot.of(originals, scan);
  const { signal } = new AbortController();
  const planner = new Planner(snapshot, {
    root,
    thresholds: settings.thresholds,
    linter: undefined,
    obstacleFor: () => undefined,
    signal,
  });
  const previews = new Map<Finding, Preview>();
  for (const finding of findings) {
    const outcome = await planner.attempt(snapshot, finding, { sources: [CODEMODS], maxRisk });
    const ownSteps = isDeadEnd(outcome) ? outcome.steps : undefined;
    const steps =
      ownSteps ?? (outcome.fix ? stepsOfFix(outcome.fix, finding, snapshot.read) : generalSteps(finding));
    if (isDeadEnd(outcome)) {
      previews.set(finding, {
        kind: 'refusal',
        reason: outcome.code,
        message: outcome.reason,
        steps: [...steps, ...commandSteps(options, snapshot, finding, outcome)],
      });
      continue;
    }
    const edits = outcome.after.editsSince(snapshot);
    const { metrics } = effectOf(finding, edits, outcome.after);
    previews.set(finding, {
      kind: 'fix',
      fix: outcome.fix,
      diff: originals.patch(edits),
      metrics_after: metrics,
      steps,
    });
  }
  return previews;
}
