import { ruleNameOf } from './descriptors.js';
import { SMELL_TYPES, type SmellType } from './finding.js';
import { declinedIn } from './ignore-comments.js';
import { lineAt, lineStart } from '../syntax/lines.js';
import type { Comment, Source } from '../syntax/source.js';

/** Findings of `type` that start in [from, to) are switched off by a comment. */
export interface Suppression {
  readonly type: SmellType;
  readonly from: number;
  readonly to: number;
}

const DIRECTIVE = /^\s*eslint-(disable-next-line|disable-line|disable|enable)(?:\s+([^]*))?$/;
const RULE_OFF = /\/([\w-]+)["']?\s*:\s*\[?\s*["']?(?:off|0)\b/g;

/** The plugin may be registered under any prefix. */
function typesNamed(names: readonly (string | undefined)[]): SmellType[] {
  return SMELL_TYPES.filter((type) => names.some((name) => name?.split('/').at(-1) === ruleNameOf(type)));
}

function directiveOf({ type, value }: Comment): { kind: string; types: readonly SmellType[] } | undefined {
  const [body = ''] = value.split(/\s-{2,}\s/);
  if (type === 'Block' && /^\s*eslint\s/.test(body)) {
    return { kind: 'off', types: typesNamed([...body.matchAll(RULE_OFF)].map((match) => match[1])) };
  }
  const [, kind, list = ''] = DIRECTIVE.exec(body) ?? [];
  if (!kind || (type === 'Line' && !kind.endsWith('line'))) return undefined;
  const enablesAll = kind === 'enable' && list.trim() === '';
  return { kind, types: enablesAll ? SMELL_TYPES : typesNamed(list.split(/[\s,"']+/)) };
}

function reachOf(source: Source, kind: string, [start, end]: Comment['range']): Omit<Suppression, 'type'> {
  if (kind === 'off') return { from: 0, to: source.text.length };
  const line = kind === 'disable-line' ? lineAt(source, start) : lineAt(source, end - 1) + 1;
  return { from: lineStart(source, line), to: lineStart(source, line + 1) };
}

/** From the ESLint comments that name one of our rules. A bare `eslint-disable` is about other rules. */
function disabledIn(source: Source): Suppression[] {
  const found: Suppression[] = [];
  const open = new Map<SmellType, number>();
  const take = (kind: string, type: SmellType, range: Comment['range']): void => {
    const from = open.get(type);
    if (kind === 'disable') open.set(type, from ?? range[0]);
    else if (kind !== 'enable') found.push({ type, ...reachOf(source, kind, range) });
    else if (from !== undefined && open.delete(type)) found.push({ type, from, to: range[0] });
  };
  for (const comment of source.comments) {
    const directive = comment.value.includes('eslint') ? directiveOf(comment) : undefined;
    for (const type of directive?.types ?? []) take(directive?.kind ?? '', type, comment.range);
  }
  return [...found, ...[...open].map(([type, from]) => ({ type, from, to: source.text.length }))];
}

/** From the `refactor-ignore` comments alone, which ESLint knows nothing of. */
export function ignoresOf(source: Source): Suppression[] {
  return declinedIn(source).map(({ type, range: [from, to] }) => ({ type, from, to }));
}

export function suppressionsOf(source: Source): Suppression[] {
  return [...disabledIn(source), ...ignoresOf(source)];
}

export function isSuppressed(suppressions: readonly Suppression[], type: SmellType, offset: number): boolean {
  return suppressions.some((entry) => entry.type === type && entry.from <= offset && offset < entry.to);
}
