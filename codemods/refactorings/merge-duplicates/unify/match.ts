import { visitorKeys } from 'oxc-parser';
import type { Node, Range } from '../../../syntax/ast.js';
import { isOneOf, isStatement } from '../../../syntax/kinds.js';
import { scopesOf } from '../../../syntax/scopes.js';
import { textOf } from '../../../syntax/source.js';
import { traitsOf } from '../../../engine/region/traits.js';
import { agree, allOf, at, each, type Copy, type Each } from '../copy.js';
import { pinAgainstReplacing, pinsOn } from '../../../syntax/pinned/index.js';
import { Bindings, type Outlook } from './bindings.js';
import { canDefer } from './deferred.js';
import { opensHiddenMember } from '../../../engine/region/receiver.js';
import { isKey, isPassableKey, isPlainText, isReplaceable, showsName } from './positions.js';
import { isStable, waitsForCycle } from './stability.js';
import { wordingOf } from './text.js';
import { readsLiveImport } from '../../../syntax/modules/origins.js';
import { walk } from '../../../syntax/walk.js';

/**
 * A place in which the copies differ.
 * - value: an expression that can be worked out before the call.
 * - callback: an expression that must run where it stands.
 * - key: the name of a property.
 * - text: part of a template literal.
 * - type: a type.
 */
export interface Difference {
  readonly kind: 'value' | 'callback' | 'key' | 'text' | 'type';
  readonly nodes: Each<Node>;
}

const MODIFIERS = [
  'operator',
  'computed',
  'optional',
  'kind',
  'async',
  'generator',
  'prefix',
  'delegate',
  'await',
];
const MEMBER_MODIFIERS = [
  'static',
  'method',
  'selfClosing',
  'readonly',
  'accessibility',
  'declare',
  'abstract',
];
const TYPE =
  /^TS(\w+Keyword|TypeReference|TypeLiteral|TypeQuery|(Literal|Union|Array|Tuple|Function|IndexedAccess)Type)$/;

type Fields = Readonly<Record<string, unknown>>;

function fieldOf(node: Node, name: string): unknown {
  return (node as unknown as Fields)[name];
}

function childrenAt(node: Node, key: string): readonly (Node | null)[] {
  const value = fieldOf(node, key) as Node | (Node | null)[] | null | undefined;
  return Array.isArray(value) ? value : [value ?? null];
}

function signatureOf(node: Node): string {
  return [node.type, ...[...MODIFIERS, ...MEMBER_MODIFIERS].map((name) => fieldOf(node, name) || '')].join();
}

function spellingOf(node: Node): unknown {
  if (node.type === 'Literal') return typeof node.value === 'string' ? `'${node.value}` : node.raw;
  if (node.type === 'TemplateElement') return node.value.raw.replaceAll('\r\n', '\n');
  if (node.type === 'JSXText') return node.raw.replace(/[ \t]*\r?\n\s*/g, '\n');
  return fieldOf(node, 'name');
}

/** `if (a) b;` and `if (a) { b; }` are the same. */
function unbraced(node: Node): Node {
  const isBody =
    node.type === 'BlockStatement' &&
    isOneOf(node.parent.type, [
      'ForInStatement',
      'ForOfStatement',
      'ForStatement',
      'IfStatement',
      'WhileStatement',
    ]);
  return (isBody && node.body.length === 1 && node.body[0]) || node;
}

/** Walks all the copies in step, and notes what answers to what and where they differ. */
export class Matcher {
  readonly differences: Difference[] = [];
  readonly bindings: Bindings;
  /** Statements that answer to each other, nested ones too. */
  readonly statements: Each<Node>[] = [];
  private readonly classBound: ReadonlySet<Node>;

  constructor(
    private readonly copies: Each<Copy>,
    private readonly outlook: Outlook,
  ) {
    this.bindings = new Bindings(copies, outlook);
    const traits = outlook.sharesThis ? [] : copies.map((copy) => traitsOf(copy.nodes));
    this.classBound = new Set(traits.flatMap((found) => [...found.this, ...found.classBound]));
  }

  match(given: Each<Node>): boolean {
    const nodes = agree(given, ({ type }) => type) ? given : each(given, unbraced);
    const marks = [this.differences.length, this.bindings.slots.length, this.statements.length] as const;
    const isAlike = !this.isFieldOfOwnClass(nodes) && this.matchParts(nodes);
    const found = this.differences.slice(marks[0]);
    if (isAlike && !this.isPlainerWhole(nodes, found)) return true;
    this.differences.length = marks[0];
    this.bindings.truncate(marks[1]);
    this.statements.length = marks[2];
    const kind = this.differenceKind(nodes);
    if (kind) this.differences.push({ kind, nodes });
    return kind !== undefined;
  }

  private allStable(nodes: Each<Node>): boolean {
    return nodes.every((node, index) => {
      const copy = at(this.copies, index);
      return isReplaceable(node) && isStable(node, copy) && !this.mayChange(node, copy);
    });
  }

  /** An imported `let` is live, and so is a rune, though neither is assigned here. */
  private mayChange(root: Node, copy: Copy): boolean {
    const { source } = copy;
    let found = false;
    walk(root, (node) => {
      found ||=
        readsLiveImport(source, node, this.outlook.graph) ||
        waitsForCycle(node, copy, this.outlook.graph) ||
        pinsOn(source, node.range).some(({ reason }) => reason === 'rune');
    });
    return found;
  }

  private isPinned(ranges: readonly Range[]): boolean {
    return ranges.some((range, index) => pinAgainstReplacing(at(this.copies, index).source, range));
  }

  /** A helper outside the class is better given `this.limit` than `this`. */
  private isFieldOfOwnClass(nodes: Each<Node>): boolean {
    return (
      nodes.every((node) => node.type === 'MemberExpression' && this.classBound.has(node.object)) &&
      this.allStable(nodes)
    );
  }

  /** `Math.max` says more than `Math[method]`, and one callback more than two on a line. */
  private isPlainerWhole(nodes: Each<Node>, found: readonly Difference[]): boolean {
    if (found.length === 0 || this.isPinned(nodes.map(({ range }) => range))) return false;
    const isCollection = isOneOf(nodes[0].type, ['ArrayExpression', 'ObjectExpression']);
    if (this.allStable(nodes)) return !isCollection || found.length > 1;
    const isOneLine = nodes.every(
      (node, index) => !textOf(at(this.copies, index).source, node).includes('\n'),
    );
    const isTangled = found.filter(({ kind }) => kind === 'callback').length > 1;
    return isOneLine && isTangled && this.differenceKind(nodes) === 'callback';
  }

  private differenceKind(nodes: Each<Node>): Difference['kind'] | undefined {
    if (nodes.every(({ type }) => TYPE.test(type))) return 'type';
    if (nodes.every(isPlainText)) {
      const wording = wordingOf(nodes, this.copies);
      return wording && !this.isPinned([wording.range]) ? 'text' : undefined;
    }
    if (this.isPinned(nodes.map(({ range }) => range))) return undefined;
    if (!this.outlook.defersKeys && nodes.every(isPassableKey)) return 'key';
    if (nodes.every((node) => this.classBound.has(node) && node.type === 'ThisExpression')) {
      return nodes.some(opensHiddenMember) ? undefined : 'value';
    }
    if (this.allStable(nodes)) return 'value';
    const deferrable = nodes.every(
      (node, index) => isReplaceable(node) && canDefer(node, at(this.copies, index)),
    );
    return deferrable ? 'callback' : undefined;
  }

  private matchParts(nodes: Each<Node>): boolean {
    const [first] = nodes;
    if (!agree(nodes, signatureOf) || nodes.some((node, index) => this.isTiedToPlace(node, index)))
      return false;
    if (isStatement(first)) this.statements.push(nodes);
    const keys = visitorKeys[first.type] ?? [];
    return (
      this.matchSpelling(nodes) &&
      keys.every((key) => this.matchChildren(each(nodes, (node) => childrenAt(node, key))))
    );
  }

  private isTiedToPlace(node: Node, index: number): boolean {
    const { sharesFile, sharesFolder } = this.outlook;
    if (this.classBound.has(node) || sharesFile) return this.classBound.has(node);
    const pins = pinsOn(at(this.copies, index).source, node.range);
    return pins.some(({ kind }) => kind === 'file' || (kind === 'folder' && !sharesFolder));
  }

  private matchSpelling(nodes: Each<Node>): boolean {
    const isVariable = (node: Node, index: number): boolean => {
      const scopes = scopesOf(at(this.copies, index).source);
      return !isKey(node) && (scopes.referenceOf(node) ?? scopes.variableOf(node)) !== undefined;
    };
    // A message takes the names of its placeholders from the variables.
    const mayBeRenamed = (): boolean =>
      agree(nodes, spellingOf) || !(showsName(nodes[0]) || this.isPinned(nodes.map(({ range }) => range)));
    if (nodes.some(isVariable)) return mayBeRenamed() && this.bindings.unite(nodes);
    return typeof spellingOf(nodes[0]) !== 'string' || agree(nodes, spellingOf);
  }

  private matchChildren(lists: Each<readonly (Node | null)[]>): boolean {
    if (!agree(lists, ({ length }) => length)) return false;
    return lists[0].every((_, index) => {
      const children = lists.map((list) => list[index]);
      const present = allOf(children);
      return present ? this.match(present) : children.every((child) => !child);
    });
  }
}
