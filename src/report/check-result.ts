import type { CheckResult } from './from-check.js';
import type { Survey, SurveyOptions } from '../session/triage/survey.js';

export interface Selection {
  readonly max?: number;
  readonly minRoi?: number;
}

/** Only a limit asked for outright hides a smell: those in the settings bound what a run fixes. */
export function checkResultOf(
  survey: Survey,
  settings: SurveyOptions['settings'],
  { max, minRoi = 0 }: Selection,
): CheckResult {
  const smells = survey.smells.filter(({ roi }) => roi.multiplier >= minRoi).slice(0, max);
  const { scan, inBaseline, comparedWith, scope, warnings } = survey;
  const omitted = survey.smells.length - smells.length;
  return {
    smells,
    omitted,
    inBaseline,
    filesScanned: scan.files.length,
    comparedWith,
    scope,
    warnings,
    settings,
  };
}
