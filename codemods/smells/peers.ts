import { descriptorOf, SMELL_TYPES, type SmellType, type Thresholds } from './descriptors.js';

/** What another tool's rule measures, in our terms. */
export interface Peer {
  readonly type: SmellType;
  readonly metric: string;
}

/** A rule whose limit is on the same scale as ours. */
export interface LimitPeer extends Peer {
  /** Its limit when it is given no option. */
  readonly byDefault: number;
}

export interface PeerLimit extends Peer {
  readonly limit: number;
}

/** Sonar's servers know the rules of SonarJS by these keys. */
const SONAR_KEYS = new Map([
  ['S3776', 'cognitive-complexity'],
  ['S138', 'max-lines-per-function'],
  ['S134', 'nested-control-flow'],
  ['S1067', 'expression-complexity'],
  ['S1541', 'cyclomatic-complexity'],
  ['S4144', 'no-identical-functions'],
  ['S1192', 'no-duplicate-string'],
]);

const DEFAULT_LIMITS = new Map([
  ['cognitive-complexity', 15],
  ['noExcessiveCognitiveComplexity', 15],
  ['max-lines-per-function', 50],
  ['sonarjs/max-lines-per-function', 200],
  ['noExcessiveLinesPerFunction', 50],
  ['max-depth', 4],
  ['nested-control-flow', 3],
  ['expression-complexity', 3],
]);

/** Without its plugin, group or language: `cognitive-complexity` for `sonarjs/cognitive-complexity` and `typescript:S3776`. */
export function peerNameOf(rule: string): string {
  const name = rule.replace(/^.*[/:]/, '');
  return SONAR_KEYS.get(name) ?? name;
}

export function peerOf(rule: string): Peer | undefined {
  const name = peerNameOf(rule);
  return SMELL_TYPES.flatMap((type) =>
    Object.entries(descriptorOf(type).peers ?? {}).flatMap(([peer, metric]) =>
      peer === name ? [{ type, metric }] : [],
    ),
  )[0];
}

export function limitPeerOf(rule: string): LimitPeer | undefined {
  const [peer, byDefault] = [peerOf(rule), DEFAULT_LIMITS.get(rule) ?? DEFAULT_LIMITS.get(peerNameOf(rule))];
  return peer && byDefault ? { ...peer, byDefault } : undefined;
}

/** The thresholds with these limits in their place. Of several for one metric, the strictest counts. */
export function withLimits(thresholds: Thresholds, limits: readonly PeerLimit[]): Thresholds {
  return limits
    .toSorted((a, b) => b.limit - a.limit)
    .reduce(
      (all, { type, metric, limit }) => ({ ...all, [type]: { ...all[type], [metric]: limit } }),
      thresholds,
    );
}
