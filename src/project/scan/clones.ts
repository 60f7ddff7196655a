import { findClones } from '../../../codemods/smells/clones/index.js';
import { locationOf, type Finding, type Span } from '../../../codemods/smells/finding.js';
import { isSuppressed, type Suppression } from '../../../codemods/smells/suppressions.js';
import { meets, type Analysed, type Criteria } from './analyse.js';
import { Replay } from './clone-replay.js';

const PLACES_NAMED = 3;

export function copiesOf(finding: Finding): Span[] {
  return [finding.span, ...finding.others];
}

/** The clone's description as seen from one of its copies, pointing at the others. */
export function describeFrom(clone: Finding, copy: Span): string {
  const others = copiesOf(clone).filter((other) => other !== copy);
  const more = others.length > PLACES_NAMED ? ` and ${others.length - PLACES_NAMED} more` : '';
  const places = others.slice(0, PLACES_NAMED).map(locationOf).join(', ');
  return clone.description.replace(/ at .*/s, () => ` at ${places}${more}`);
}

/** The clone without the copies that `isOff` picks, if two are left. */
export function withoutCopies(clone: Finding, isOff: (copy: Span) => boolean): Finding[] {
  const [span, ...others] = copiesOf(clone).filter((copy) => !isOff(copy));
  if (others.length === clone.others.length) return [clone];
  if (!span || others.length === 0) return [];
  const rest = { ...clone, span, others, metrics: { ...clone.metrics, copies: others.length + 1 } };
  return [{ ...rest, description: describeFrom(rest, span) }];
}

/** The clones among the files of one package, suppressed or not. */
export function clonesAmong(files: readonly Analysed[], criteria: Criteria): Finding[] {
  const fingerprints = files.flatMap((file) => file.fingerprint ?? []);
  let replay: Replay | undefined;
  const clones = findClones(
    fingerprints,
    criteria.thresholds,
    (search, forest) => (replay = new Replay(search, forest)),
  );
  replay?.end();
  return clones.filter((finding) => meets(finding, criteria));
}

export function suppressedCopies(
  files: readonly Analysed[],
  counts: (entry: Suppression) => boolean = () => true,
): (copy: Span) => boolean {
  const suppressions = new Map(files.map((file) => [file.path, file.suppressions]));
  return ({ path, range }) =>
    isSuppressed(suppressions.get(path)?.filter(counts) ?? [], 'duplicate_code', range[0]);
}
