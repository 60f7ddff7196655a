import { z } from 'zod';
import { RISKS } from '../../codemods/engine/risk.js';
import { isRecord } from '../project/config/decode.js';
import { nearest } from '../project/config/nearest.js';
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

/** An option that is passed over, such as `dryrun` or `path`, would have files edited that were to be left. */
export function checkOptions(options: unknown): void {
  if (!isRecord(options))
    throw new UserError('The options are not an object.', "Write them as { paths: ['src'] }.");
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(SHAPE, key));
  if (unknown !== undefined)
    throw new UserError(
      `There is no option "${unknown}".`,
      `Did you mean "${nearest(unknown, Object.keys(SHAPE))}"?`,
    );
  const [issue] = z.object(SHAPE).safeParse(options).error?.issues ?? [];
  if (issue)
    throw new UserError(`The option "${issue.path.join('.')}" is wrong. ${issue.message}.`, 'Correct it.');
}
