import { locationOf } from '../../../codemods/smells/finding.js';
import { resolveTargets } from '../../project/scan/targets.js';
import { allOf, collecting, UserError } from '../../project/user-error.js';
import { surveyProject, type SurveyOptions } from '../triage/survey.js';
import { noSmellAt, requireTarget, smellsAt, type Target } from '../triage/targets.js';
import { parseLines, parsePayload, type Payload, type WrittenChoice } from './schema.js';

/** A smell by its id or `FILE:LINE`, and what was chosen for it. With no choice it gets a ready fix. */
export interface TargetedFix extends WrittenChoice {
  readonly id: string;
}

/** Where there is no smell, the lines themselves say what is meant. */
function aroundLines(path: string, { extractions }: WrittenChoice): string {
  const own = extractions?.filter(({ file = path }) => file === path) ?? [];
  const ends = (own.length > 0 ? own : (extractions ?? [])).flatMap(({ lines }) => parseLines(lines));
  return `${path}:${Math.min(...ends)}-${Math.max(...ends)}`;
}

/** Throws here what a scan would throw for the whole batch. */
function existingTarget(root: string, written: string): Target {
  const target = requireTarget(root, written);
  if ('location' in target) resolveTargets(root, [target.location.path], () => false);
  return target;
}

/** The request that another tool would send for these fixes, which is also what `resume` goes on from. */
export async function payloadOf(options: SurveyOptions, fixes: readonly TargetedFix[]): Promise<Payload> {
  const { root } = options;
  const faults: UserError[] = [];
  const wanted = fixes.flatMap(({ id, ...choice }) =>
    collecting(faults, () => ({ target: existingTarget(root, id), choice })),
  );
  if (wanted.length === 0) throw allOf(faults);
  const { scan, smells } = await surveyProject({
    ...options,
    paths: wanted.map(({ target }) => target.written),
  }).catch((error: unknown) => {
    throw error instanceof UserError ? allOf([...faults, error]) : error;
  });
  const findings = smells.map(({ finding }) => finding);
  const requested = wanted.flatMap(({ target, choice }): object[] => {
    // Lines can be extracted where there is no smell, and cutting up a clone is no fix for it.
    const isFree = Boolean(choice.extractions?.length) && 'location' in target;
    const finding = smellsAt(findings, target).find(({ type }) => !isFree || type !== 'duplicate_code');
    if (finding)
      return [{ ...choice, id: finding.id, type: finding.type, location: locationOf(finding.span) }];
    if (isFree)
      return [{ ...choice, type: 'long_method', location: aroundLines(target.location.path, choice) }];
    faults.push(noSmellAt([target], scan.findings));
    return [];
  });
  return parsePayload(root, { detected_smells: requested }, 'the choice', faults);
}
