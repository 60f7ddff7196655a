import { z } from 'zod';
import { RISKS } from '../../codemods/engine/risk.js';
import { isRecord } from '../project/config/decode.js';
import { UserError } from '../project/user-error.js';

/** Those of `scan` and `refactor` together, so that one object can serve both. */
const SHAPE = {
  cwd: z.string().optional(),
  paths: z.array(z.string()).optional(),
  settings: z.unknown().optional(),
  since: z.string().optional(),
  all: z.boolean().nullish(),
  only: z.array(z.string()).nullish(),
  cache: z.boolean().nullish(),
  dryRun: z.boolean().nullish(),
  eager: z.boolean().nullish(),
  maxRisk: z.enum(RISKS).nullish(),
  signal: z.instanceof(AbortSignal).nullish(),
};

function stemOf(key: string): string {
  return key.toLowerCase().replace(/[-_]|s$/g, '');
}

/** To pass over a misspelt option, such as `dryrun` or `path`, would edit files that were to be left. Other keys are ignored. */
export function checkOptions(options: unknown): void {
  if (!isRecord(options))
    throw new UserError('The options are not an object.', "Write them as { paths: ['src'] }.");
  for (const key of Object.keys(options)) {
    const meant = Object.keys(SHAPE).find((known) => known !== key && stemOf(known) === stemOf(key));
    if (meant && !(meant in options))
      throw new UserError(`There is no option "${key}".`, `Did you mean "${meant}"?`);
  }
  const [issue] = z.object(SHAPE).safeParse(options).error?.issues ?? [];
  if (issue)
    throw new UserError(`The option "${issue.path.join('.')}" is wrong. ${issue.message}.`, 'Correct it.');
}
