import { locationOf } from '../../../codemods/smells/finding.js';
import { surveyProject, type SurveyOptions } from '../triage/survey.js';
import { noSmellAt, requireTarget, smellsAt, type Target } from '../triage/targets.js';
import { parseLines, parsePayload, type Payload, type WrittenChoice } from './schema.js';

/** A smell by its id or `FILE:LINE`, and what was chosen for it. With no choice it gets a ready fix. */
export interface TargetedFix extends WrittenChoice {
  readonly id: string;
}

/** Where there is no smell, the lines themselves say what is meant. */
function aroundLines(path: string, { extractions }: WrittenChoice): string {
  const ends = (extractions ?? []).flatMap(({ lines }) => parseLines(lines));
  return `${path}:${Math.min(...ends)}-${Math.max(...ends)}`;
}

/** The request that another tool would send for these fixes, which is also what `resume` goes on from. */
export async function payloadOf(options: SurveyOptions, fixes: readonly TargetedFix[]): Promise<Payload> {
  const { root } = options;
  const wanted = fixes.map(({ id, ...choice }) => ({ target: requireTarget(root, id), choice }));
  const { scan, smells } = await surveyProject({ ...options, paths: fixes.map(({ id }) => id) });
  const findings = smells.map(({ finding }) => finding);
  const missing: Target[] = [];
  const requested = wanted.map(({ target, choice }) => {
    // Lines can be extracted where there is no smell, and cutting up a clone is no fix for it.
    const isFree = Boolean(choice.extractions?.length) && 'location' in target;
    const finding = smellsAt(findings, target).find(({ type }) => !isFree || type !== 'duplicate_code');
    if (finding) return { ...choice, id: finding.id, type: finding.type, location: locationOf(finding.span) };
    if (!isFree) missing.push(target);
    return {
      ...choice,
      type: 'long_method',
      location: isFree ? aroundLines(target.location.path, choice) : target.written,
    };
  });
  if (missing.length > 0) throw noSmellAt(missing, scan.findings);
  return parsePayload(root, { detected_smells: requested }, 'the choice');
}
