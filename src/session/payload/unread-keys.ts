import { isRecord } from '../../project/config/decode.js';
import { closeTo } from '../../project/config/nearest.js';

/** By the key of the object that holds them; '' is the top level. */
export type KeysRead = Readonly<
  Record<'' | 'context' | 'request_parameters' | 'detected_smells', readonly string[]>
>;
type Section = keyof KeysRead;

/** What `check --format json` prints for its readers, and `apply` has no use for. */
const INFORMATIVE: Partial<KeysRead> = {
  '': ['$schema', 'format_version', 'source_agent', 'timestamp', 'warnings'],
  detected_smells: [
    'other_locations',
    'subject',
    'description',
    'suggested_refactoring',
    'metrics',
    'worst',
    'roi',
    'change',
  ],
};
const MAX_WARNINGS = 10;

function hintFor(key: string, section: Section, read: KeysRead): string {
  const home = Object.entries(read).find(([, keys]) => keys.includes(key))?.[0];
  if (home !== undefined) return ` It belongs ${home ? `in "${home}"` : 'at the top level'}.`;
  const meant = closeTo(key, read[section]);
  return meant ? ` Did you mean "${meant}"?` : '';
}

function objectsOf(raw: Readonly<Record<string, unknown>>): [Section, string, unknown][] {
  const smells: unknown[] = Array.isArray(raw.detected_smells) ? raw.detected_smells : [];
  return [
    ['', '', raw],
    ['context', 'context.', raw.context],
    ['request_parameters', 'request_parameters.', raw.request_parameters],
    ...smells.map((smell, index): [Section, string, unknown] => [
      'detected_smells',
      `detected_smells[${index}].`,
      smell,
    ]),
  ];
}

/** A warning for each key that has no effect. They are no errors, since other tools add keys of their own. */
export function unreadKeys(raw: unknown, read: KeysRead, name: string): string[] {
  const warnings = new Map<string, string>();
  for (const [section, path, object] of isRecord(raw) ? objectsOf(raw) : []) {
    const known = [...read[section], ...(INFORMATIVE[section] ?? [])];
    for (const key of Object.keys(isRecord(object) ? object : {}).filter((each) => !known.includes(each))) {
      if (warnings.size === MAX_WARNINGS || warnings.has(`${section}.${key}`)) continue;
      const hint = hintFor(key, section, read);
      // The context is the sender's to describe as it likes.
      if (hint || section !== 'context')
        warnings.set(`${section}.${key}`, `In ${name}, ${path}${key} is not read.${hint}`);
    }
  }
  return [...warnings.values()];
}
