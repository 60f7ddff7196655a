import type { Risk } from '../../codemods/engine/risk.js';
import type { CheckResult, Preview } from './from-check.js';
import type { Caller } from '../session/choosing/commands.js';
import { previewFixes } from '../session/preview-fixes.js';
import { targetsOf } from './phases.js';
import type { Survey } from '../session/triage/survey.js';

/** By smell id: the fix that a run would try first, or why there is none and how to do it by hand. */
export async function previewSmells(
  caller: Caller,
  { scan, overlay }: Survey,
  smells: CheckResult['smells'],
  maxRisk: Risk | undefined,
): Promise<Map<string, Preview>> {
  const findings = smells.map(({ finding }) => finding);
  const previews = await previewFixes({ ...caller, scan, overlay, maxRisk }, findings);
  return new Map(
    [...previews].map(([{ id, type }, preview]): [string, Preview] => {
      if (preview.kind === 'refusal') return [id, { reason: preview.message, steps: preview.steps }];
      const { fix, diff, metrics_after: metrics } = preview;
      const names = fix.names.map(({ name }) => name);
      const isPartial = Object.entries(targetsOf(type, caller.settings)).some(
        ([metric, limit]) => (metrics[metric] ?? 0) > limit,
      );
      const reason = isPartial ? 'This fix brings it down, but not within its limits.' : undefined;
      return [id, { fix: { pattern: fix.pattern, risk: fix.risk, diff, names, metrics }, reason }];
    }),
  );
}
