/** Safest first. */
export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

export function withinRisk(risk: Risk, maximum: Risk): boolean {
  return RISKS.indexOf(risk) <= RISKS.indexOf(maximum);
}
