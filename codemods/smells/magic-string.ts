import type { Node, TSESTree } from '../syntax/ast.js';
import { isModuleSyntax, isOneOf, isTypeSyntax } from '../syntax/kinds.js';
import { spanOf, type Finding, type Thresholds } from './finding.js';
import type { Source } from '../syntax/source.js';
import { findingId } from './identity.js';

/** Words joined by `_`, `-`, `.`, `:` or `/`: an event, a status, a storage key. Not prose, a path or a symbol. */
const KEY_LIKE = /^[A-Za-z_$@][\w$]*(?:[-.:/][\w$]+)*$/;
const KEY_LENGTH = { min: 3, max: 80 };

/** What `typeof` gives and the names of encodings explain themselves. */
const SELF_EXPLAINING =
  /^(undefined|object|boolean|number|bigint|string|symbol|function|utf-?8|ascii|base64|latin1|hex)$/;

/** Places where only a literal may stand, or where one is the norm. */
function isFixedPlace(parent: Node): boolean {
  if (isModuleSyntax(parent)) return parent.type !== 'ExportDefaultDeclaration';
  return isTypeSyntax(parent) || isOneOf(parent.type, ['ExpressionStatement', 'JSXAttribute']);
}

function couldBeConstant(node: Node, parent: Node): boolean {
  if (isFixedPlace(parent)) return false;
  if ('key' in parent && parent.key === node) return 'computed' in parent && parent.computed;
  return !(
    parent.type === 'CallExpression' &&
    parent.callee.type === 'Identifier' &&
    parent.callee.name === 'require'
  );
}

export function recordString(
  strings: Map<string, Node[]>,
  node: TSESTree.StringLiteral,
  parent?: Node,
): void {
  const { value } = node;
  if (value.length < KEY_LENGTH.min || value.length > KEY_LENGTH.max) return;
  if (!KEY_LIKE.test(value) || SELF_EXPLAINING.test(value)) return;
  if (!parent || !couldBeConstant(node, parent)) return;
  const occurrences = strings.get(value);
  if (occurrences) occurrences.push(node);
  else strings.set(value, [node]);
}

export function magicStrings(
  source: Source,
  strings: ReadonlyMap<string, readonly Node[]>,
  { occurrences: limit }: Thresholds['magic_string'],
): Finding[] {
  const findings: Finding[] = [];
  for (const [value, nodes] of strings) {
    if (nodes.length < limit) continue;
    const [span, ...others] = nodes
      .map(({ range }) => spanOf(source, range))
      .sort((a, b) => a.range[0] - b.range[0]);
    if (!span) continue;
    findings.push({
      id: findingId('magic_string', source.path, value),
      type: 'magic_string',
      severity: 'suggestion',
      span,
      others,
      subject: value,
      description: `"${value}" is written ${nodes.length} times in this file`,
      metrics: { occurrences: nodes.length },
      worst: { metric: 'occurrences', value: nodes.length, limit },
    });
  }
  return findings;
}
