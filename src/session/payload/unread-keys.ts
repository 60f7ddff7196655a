import { isRecord } from '../../project/config/decode.js';
import { closeTo } from '../../project/config/nearest.js';

/** By the key of the object that holds them; '' is the top level. */
export type KeysRead = Readonly<
  Record<'' | 'context' | 'request_parameters' | 'detected_smells' | 'extractions', readonly string[]>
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
  const meant = closeTo(key, read[section]);
  if (meant) return ` Did you mean "${meant}"?`;
  return home === undefined ? '' : ` It belongs ${home ? `in "${home}"` : 'at the top level'}.`;
}

/** An object of the payload: its section, the path that leads to it, and its content. */
type Part = [Section, string, unknown];

function itemsOf(section: Section, path: string, holder: unknown): Part[] {
  const list = isRecord(holder) ? holder[section] : undefined;
  return Array.isArray(list)
    ? list.map((item, index) => [section, `${path}${section}[${index}].`, item])
    : [];
}

function objectsOf(raw: Readonly<Record<string, unknown>>): Part[] {
  const smells = itemsOf('detected_smells', '', raw);
  return [
    ['', '', raw],
    ['context', 'context.', raw.context],
    ['request_parameters', 'request_parameters.', raw.request_parameters],
    ...smells,
    ...smells.flatMap(([, path, smell]) => itemsOf('extractions', path, smell)),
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
