import { isFunction, overlaps, type Range } from '../syntax/ast.js';
import { lineAt, lineStart } from '../syntax/lines.js';
import type { Comment, Source } from '../syntax/source.js';
import { walk } from '../syntax/walk.js';
import { descriptorOf, ruleNameOf } from './descriptors.js';
import { SMELL_TYPES, type Finding, type SmellType } from './finding.js';
import { declinedIn } from './ignore-comments.js';

/** Findings of `type` that start in [from, to) are switched off by a comment. */
export interface Suppression {
  readonly type: SmellType;
  readonly from: number;
  readonly to: number;
  /** The comment is meant for another tool's rule, which reports a nest at its deepest block and not at its start. */
  readonly isBorrowed?: boolean;
  /** Only those findings whose worst metric is this one. */
  readonly metric?: string;
}

/** What a rule's name in a comment stands for. */
type Subject = Omit<Suppression, 'from' | 'to'>;

interface Directive {
  readonly kind: 'disable-next-line' | 'disable-line' | 'disable' | 'enable' | 'off';
  /** None for a comment about all rules. */
  readonly rules: readonly string[];
}

const MAY_SUPPRESS = /[sx]lint|biome-ignore|NOSONAR/;
const DIRECTIVE = /^\s*(?:es|ox)lint-(disable-next-line|disable-line|disable|enable)(?:\s+([^]*))?$/;
const RULE_OFF = /([\w/@-]+)["']?\s*:\s*\[?\s*["']?(?:off|0)\b/g;
const BIOME_DIRECTIVE = /^\s*biome-ignore(-all|-start|-end)?\s+([^:]+)/;
const BIOME_KINDS: Readonly<Record<string, Directive['kind']>> = {
  '-all': 'off',
  '-start': 'disable',
  '-end': 'enable',
};
/** Sonar reports a nest, or a long condition, on such a line. */
const OPENS_BRANCH = /^[\s}]*(?:else\s+)?(?:if|for|while|do|switch|try)\b|&&|\|\|/;

/** A plugin may be registered under any prefix. */
function subjectsOf(rule: string): Subject[] {
  const name = rule.slice(rule.lastIndexOf('/') + 1);
  return SMELL_TYPES.flatMap((type): Subject[] => {
    if (name === ruleNameOf(type)) return [{ type }];
    const [, metric] = Object.entries(descriptorOf(type).peers ?? {}).find(([peer]) => peer === name) ?? [];
    return metric ? [{ type, metric, isBorrowed: true }] : [];
  });
}

function directiveOf({ type, value }: Comment): Directive | undefined {
  const [, scope = '', names] = BIOME_DIRECTIVE.exec(value) ?? [];
  if (names) return { kind: BIOME_KINDS[scope] ?? 'disable-next-line', rules: names.split(/\s+/) };
  const [body = ''] = value.split(/\s-{2,}\s/);
  if (type === 'Block' && /^\s*eslint\s/.test(body))
    return { kind: 'off', rules: [...body.matchAll(RULE_OFF)].map(([, rule = '']) => rule) };
  const [, kind, list = ''] = DIRECTIVE.exec(body) ?? [];
  // ESLint takes a stretch from block comments alone; oxlint from any.
  if (!kind || (type === 'Line' && !kind.endsWith('line') && body.includes('eslint-'))) return undefined;
  return { kind: kind as Directive['kind'], rules: list.split(/[\s,"']+/).filter(Boolean) };
}

function lineRange(source: Source, line: number): Range {
  return [lineStart(source, line), lineStart(source, line + 1)];
}

/** Other tools report a function at its name or its arrow, which may stand lines below its start. */
function startOfHeadOn({ program }: Source, line: Range): number {
  let start = line[0];
  walk(program, (node) => {
    if (isFunction(node) && overlaps([node.range[0], node.body.range[0]], line))
      start = Math.min(start, node.range[0]);
    return node === program || overlaps(node.range, line);
  });
  return start;
}

/** A comment on one line is about the very code there, whichever metric is its worst. */
function onLine(source: Source, line: Range, { type, isBorrowed }: Subject): Suppression {
  const from = isBorrowed && type === 'long_method' ? startOfHeadOn(source, line) : line[0];
  return { type, isBorrowed, from, to: line[1] };
}

function bySonar(source: Source, { range }: Comment): Suppression[] {
  const line = lineRange(source, lineAt(source, range[0]));
  const opensBranch = OPENS_BRANCH.test(source.text.slice(line[0], range[0]));
  const types = SMELL_TYPES.filter((type) => type !== 'complex_conditional' || opensBranch);
  return types.map((type) => onLine(source, line, { type, isBorrowed: true }));
}

/** Reads the comments of a file in order. A bare `eslint-disable` is about other rules. */
class Directives {
  private readonly found: Suppression[] = [];
  /** By rule, where a stretch without it began. */
  private readonly open = new Map<string, number>();

  constructor(private readonly source: Source) {}

  read(comment: Comment): void {
    const { source, open } = this;
    const [start, end] = comment.range;
    if (/\bNOSONAR\b/.test(comment.value)) this.found.push(...bySonar(source, comment));
    const { kind, rules = [] } = directiveOf(comment) ?? {};
    if (kind === 'enable') return this.close(rules.length > 0 ? rules : [...open.keys()], start);
    const line = kind === 'disable-line' ? lineAt(source, start) : lineAt(source, end - 1) + 1;
    for (const rule of rules) {
      if (kind === 'disable') open.set(rule, open.get(rule) ?? start);
      else if (kind === 'off') this.add(rule, 0, source.text.length);
      else
        this.found.push(
          ...subjectsOf(rule).map((subject) => onLine(source, lineRange(source, line), subject)),
        );
    }
  }

  finish(): Suppression[] {
    this.close([...this.open.keys()], this.source.text.length);
    return this.found;
  }

  private close(rules: readonly string[], to: number): void {
    for (const rule of rules) {
      const from = this.open.get(rule);
      if (from !== undefined && this.open.delete(rule)) this.add(rule, from, to);
    }
  }

  private add(rule: string, from: number, to: number): void {
    this.found.push(...subjectsOf(rule).map((subject) => ({ ...subject, from, to })));
  }
}

/** From the `refactor-ignore` comments alone, which ESLint knows nothing of. */
export function ignoresOf(source: Source): Suppression[] {
  return declinedIn(source).map(({ type, range: [from, to] }) => ({ type, from, to }));
}

/** From the comments that name one of our rules or another tool's that measures the same, and from `NOSONAR`. */
export function suppressionsOf(source: Source): Suppression[] {
  const directives = new Directives(source);
  for (const comment of source.comments) if (MAY_SUPPRESS.test(comment.value)) directives.read(comment);
  return [...directives.finish(), ...ignoresOf(source)];
}

export function isSuppressed(suppressions: readonly Suppression[], type: SmellType, offset: number): boolean {
  return suppressions.some((entry) => entry.type === type && entry.from <= offset && offset < entry.to);
}

/** For a finding that stands in one place. */
export function suppresses(entry: Suppression, { type, span, worst }: Finding): boolean {
  if (entry.type !== type || (entry.metric ?? worst.metric) !== worst.metric) return false;
  if (entry.isBorrowed && type === 'complex_conditional') return overlaps(span.range, [entry.from, entry.to]);
  return isSuppressed([entry], type, span.range[0]);
}
