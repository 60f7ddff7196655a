import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import { forEachChild, walk } from '../../syntax/walk.js';
import { hashText, mix, Word } from './layout.js';
import { kindOf } from './syntax.js';

export type Nested = readonly Node[] | { readonly fn: FunctionNode; readonly holder: Node };

const TYPES = new Set([
  'TSTypeAnnotation',
  'TSTypeParameterDeclaration',
  'TSTypeParameterInstantiation',
  'TSClassImplements',
]);
/** What a table of data is made of. */
const DATA = new Set([
  'ArrayExpression',
  'Identifier',
  'Literal',
  'MemberExpression',
  'ObjectExpression',
  'Property',
  'TemplateElement',
  'TemplateLiteral',
  'UnaryExpression',
]);
/** An entry in a table has a few tokens; fewer entries than this are an ordinary argument. */
const TABLE_TOKENS = 16;

/** Reads one head at a time: hashes its shape, appends its words, and sets aside what is nested in it. */
export class HeadReader {
  readonly words: number[] = [];
  shape = 0;
  /** A hash of the property names, callees and operators. */
  names = 0;
  tokens = 0;
  data = 0;
  nested: Nested[] = [];
  private logicNodes = 0;
  private holder: Node | undefined;

  constructor(private readonly standsAlone: (fn: FunctionNode) => boolean) {}

  readStatement(node: Node): void {
    this.reset(node);
    this.visit(node);
    // An entry of a `switch` that maps one value to another.
    if (node.type === 'ReturnStatement' && node.argument?.type === 'Literal') this.data = this.tokens;
  }

  readFunction(fn: FunctionNode): void {
    this.reset(fn);
    this.shape = mix(Number(fn.async) + 1, Number(fn.generator));
    this.tokens = kindOf(fn.type).tokens + Number(fn.id !== null);
    this.children(fn);
  }

  private reset(node: Node): void {
    this.shape = this.names = this.tokens = this.data = 0;
    this.nested = [];
    this.holder = node;
  }

  private word(kind: number, text: string): void {
    const hash = hashText(text);
    this.words.push((hash & 0xfffc) | kind);
    if (kind === Word.name) this.names = mix(this.names, hash);
  }

  private readonly visit = (node: Node): void => {
    const { type } = node;
    if (type.startsWith('TS') && this.skipsTypes(node)) return;
    const kind = kindOf(type);
    this.shape = mix(this.shape, kind.hash);
    this.tokens += kind.tokens;
    if (node.type === 'Identifier') this.identifier(node);
    else if (!this.readsWords(node) && !this.readsNested(node)) this.children(node);
    if (type !== 'Identifier' && !DATA.has(type)) this.logicNodes++;
  };

  private identifier(node: TSESTree.Identifier): void {
    this.word(Word.variable, node.name);
    if (node.typeAnnotation) this.skipsTypes(node.typeAnnotation);
  }

  /** Types count as tokens, but a copy with other types is still a copy. */
  private skipsTypes(node: Node): boolean {
    if ('expression' in node && typeof node.expression === 'object' && node.type !== 'TSClassImplements') {
      this.visit(node.expression);
    } else if (TYPES.has(node.type)) walk(node, this.countType);
    else return false;
    return true;
  }

  private readonly countType = (): void => {
    this.tokens++;
    this.data++;
  };

  private children(node: Node): void {
    const outer = this.holder;
    const id = 'params' in node && 'id' in node ? node.id : undefined;
    this.holder = node;
    if (id) forEachChild(node, (child) => child === id || this.visit(child));
    else forEachChild(node, this.visit);
    this.holder = outer;
    this.shape = mix(this.shape, 1);
  }

  private name(node: Node, computed = false): void {
    if (computed || !('name' in node) || typeof node.name !== 'string') return this.visit(node);
    this.tokens++;
    this.word(Word.name, node.name);
  }

  private readsWords(node: Node): boolean {
    switch (node.type) {
      case 'MemberExpression':
        this.visit(node.object);
        this.name(node.property, node.computed);
        return true;
      case 'Literal':
        this.word(Word.literal, typeof node.value === 'string' ? node.value : node.raw);
        return true;
      case 'CallExpression':
      case 'NewExpression':
        this.call(node);
        return true;
      case 'Property':
        this.property(node);
        return true;
      case 'TemplateElement':
        this.word(Word.literal, node.value.cooked ?? '');
        return true;
      case 'JSXText':
        this.word(Word.literal, node.raw.replace(/\s+/g, ''));
        return true;
      case 'JSXIdentifier':
      case 'PrivateIdentifier':
        this.word(Word.name, node.name);
        return true;
      default:
        if ('operator' in node) this.word(Word.name, node.operator);
        return false;
    }
  }

  private call(node: TSESTree.CallExpression | TSESTree.NewExpression): void {
    const outer = this.holder;
    this.holder = node;
    this.name(node.callee);
    if (node.typeArguments) this.skipsTypes(node.typeArguments);
    for (const argument of node.arguments) this.visit(argument);
    this.tokens += Math.max(0, node.arguments.length - 1);
    this.shape = mix(this.shape, 1);
    this.holder = outer;
  }

  private property(node: TSESTree.Property): void {
    const outer = this.holder;
    this.holder = node;
    this.name(node.key, node.computed);
    this.visit(node.value);
    if (node.shorthand) this.tokens -= 2;
    this.holder = outer;
  }

  private readsNested(node: Node): boolean {
    switch (node.type) {
      case 'BlockStatement':
      case 'StaticBlock':
      case 'TSModuleBlock':
        this.nested.push(node.body);
        return true;
      case 'SwitchCase':
        this.switchCase(node);
        return true;
      case 'ArrowFunctionExpression':
      case 'FunctionDeclaration':
      case 'FunctionExpression':
        if (!this.standsAlone(node)) return false;
        this.tokens -= kindOf(node.type).tokens;
        this.nested.push({ fn: node, holder: this.holder ?? node });
        return true;
      case 'ArrayExpression':
      case 'ObjectExpression':
        this.collection(node);
        return true;
      default:
        return false;
    }
  }

  private switchCase(node: TSESTree.SwitchCase): void {
    const before = this.tokens - kindOf(node.type).tokens;
    if (node.test) this.visit(node.test);
    this.data += this.tokens - before;
    this.nested.push(node.consequent);
  }

  private collection(node: TSESTree.ArrayExpression | TSESTree.ObjectExpression): void {
    const { tokens, data, logicNodes } = this;
    this.children(node);
    if (node.type === 'ArrayExpression') this.tokens += Math.max(0, node.elements.length - 1);
    const size = this.tokens - tokens;
    if (this.logicNodes === logicNodes && size >= TABLE_TOKENS) this.data = data + size;
  }
}
