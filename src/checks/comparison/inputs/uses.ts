import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../../../codemods/syntax/ast.js';
import { lastName, nameFunction } from '../../../../codemods/syntax/function-name.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';
import { textOf, type Source } from '../../../../codemods/syntax/source.js';
import { ancestorsOf } from '../../../../codemods/syntax/walk.js';
import { walkCode, withoutCasts } from '../changes/declarations.js';
import type { Entry, Primitive } from '../sandbox/protocol.js';

/** What code does with a value, as far as that tells its type. */
export type Clue =
  | 'string'
  | 'number'
  | 'boolean'
  | 'bigint'
  | 'symbol'
  | 'function'
  | 'object'
  | 'array'
  | 'promise'
  | 'undefined'
  | 'null'
  | 'record'
  | 'indexed'
  | 'tested'
  | 'inspected'
  | 'added'
  | 'printed'
  | 'passed';

/** A variable, a field of a given name, or a part of one of those. */
export class Use {
  readonly clues = new Set<Clue>();
  readonly fields = new Set<string>();
  readonly methods = new Set<string>();
  readonly classes = new Set<string>();
  readonly literals = new Set<Primitive>();
  /** Named values that it is compared with. */
  readonly constants: Entry[] = [];
  /** Where its value goes: what is done with it there counts too. */
  readonly flows = new Set<Use>();
  readonly parts = new Map<'item' | 'result' | 'awaited', Use>();

  part(name: 'item' | 'result' | 'awaited'): Use {
    const part = this.parts.get(name) ?? new Use();
    this.parts.set(name, part);
    return part;
  }
}

const TYPE_NAMES = new Set([
  'string',
  'number',
  'boolean',
  'bigint',
  'symbol',
  'function',
  'object',
  'undefined',
]);
const EQUALITIES = new Set(['==', '!=', '===', '!==']);
const VISITS_ITEMS = new Set([
  'map',
  'filter',
  'forEach',
  'find',
  'findIndex',
  'some',
  'every',
  'flatMap',
  'sort',
]);
const KEEPS_ITEMS = new Set(['filter', 'slice', 'sort', 'reverse', 'concat', 'toSorted']);
const GIVES_ITEM = new Set(['find', 'pop', 'shift', 'at', 'get']);
const ARGUMENT_CLUES: readonly (readonly [RegExp, Clue])[] = [
  [/^Math\.|^(Number\.)?is(NaN|Finite|Integer|SafeInteger)$|fromCharCode$/, 'number'],
  [/^(Number\.)?parse(Int|Float)$|^JSON\.parse$|codeURI(Component)?$|\.(test|exec)$|^path\./, 'string'],
  [/isArray$/, 'array'],
  [/^Object\.(keys|values|entries|assign|hasOwn)$/, 'record'],
];
const MADE_BY: Partial<Record<Node['type'], Clue>> = {
  TemplateLiteral: 'string',
  ArrayExpression: 'array',
  ObjectExpression: 'object',
  FunctionExpression: 'function',
  ArrowFunctionExpression: 'function',
};

/**
 * How values are used in some files. All fields of one name count as one, and so do all functions: that is
 * crude, but needs no types, and a wrong guess mostly makes the old version fail, which voids the input.
 */
export class Uses {
  private readonly all = new Map<unknown, Use>();

  constructor(sources: readonly Source[]) {
    for (const source of sources) {
      const reader = new Reader(this, source);
      walkCode(source.program, (node) => reader.read(node));
    }
  }

  at(key: unknown): Use {
    const use = this.all.get(key) ?? new Use();
    this.all.set(key, use);
    return use;
  }

  field(name: string): Use | undefined {
    return this.all.get(`.${name}`);
  }

  of(source: Source, given: Node): Use {
    const node = withoutCasts(given);
    switch (node.type) {
      case 'Identifier':
        return this.at(scopesOf(source).variableOf(node) ?? `global ${node.name}`);
      case 'MemberExpression':
        return node.computed && node.property.type !== 'Literal'
          ? this.of(source, node.object).part('item')
          : this.member(source, node);
      case 'CallExpression':
        return this.of(source, node.callee).part('result');
      case 'AwaitExpression':
        return this.of(source, node.argument).part('awaited');
      case 'ChainExpression':
        return this.of(source, node.expression);
      case 'AssignmentPattern':
      case 'AssignmentExpression':
        return this.of(source, node.left);
      case 'RestElement':
        return this.of(source, node.argument);
      case 'ThisExpression':
        return this.at(`this ${source.path}`);
      default:
        return this.at(node);
    }
  }

  private member(source: Source, { object, property }: TSESTree.MemberExpression): Use {
    if (property.type === 'Literal' && typeof property.value === 'number')
      return this.of(source, object).part('item');
    return this.at(`.${lastName(property)}`);
  }
}

class Reader {
  constructor(
    private readonly uses: Uses,
    private readonly source: Source,
  ) {}

  read(node: Node): void {
    if (isFunction(node)) return this.function(node);
    switch (node.type) {
      case 'MemberExpression':
        return this.member(node);
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node);
      case 'BinaryExpression':
        return this.binary(node.operator, node.left, node.right);
      case 'SwitchStatement':
        return node.cases.forEach(({ test }) => test && this.equality(node.discriminant, test));
      case 'VariableDeclarator':
        return node.init ? this.flow(node.init, this.of(node.id)) : undefined;
      case 'AssignmentExpression':
      case 'AssignmentPattern':
        return this.assignment(node);
      case 'Property':
      case 'PropertyDefinition':
        return this.property(node);
      case 'ArrayPattern':
        this.note(node, 'array');
        return node.elements.forEach((item) => item && this.of(node).part('item').flows.add(this.of(item)));
      default:
        return this.control(node);
    }
  }

  private control(node: Node): void {
    switch (node.type) {
      case 'ConditionalExpression':
        [node.consequent, node.alternate].forEach((branch) => this.flow(branch, this.of(node)));
        return this.note(node.test, 'tested');
      case 'IfStatement':
      case 'WhileStatement':
        return this.note(node.test, 'tested');
      case 'LogicalExpression':
        if (node.operator !== '&&') this.flow(node.left, this.of(node));
        this.flow(node.right, this.of(node));
        return this.note(node.left, node.operator === '??' ? 'undefined' : 'tested');
      case 'UnaryExpression':
        return ['!', '-', '~'].includes(node.operator)
          ? this.note(node.argument, node.operator === '!' ? 'tested' : 'number')
          : undefined;
      case 'UpdateExpression':
        return this.note(node.argument, 'number');
      case 'AwaitExpression':
        return this.note(node.argument, 'promise');
      case 'TemplateLiteral':
        return node.expressions.forEach((part) => this.note(part, 'printed'));
      case 'SpreadElement':
        return this.note(node.argument, node.parent.type === 'ObjectExpression' ? 'object' : 'array');
      case 'ForInStatement':
        return this.note(node.right, 'record');
      case 'ForOfStatement':
        this.note(node.right, 'array');
        return this.bindItem(
          node.right,
          node.left.type === 'VariableDeclaration' ? node.left.declarations[0].id : node.left,
        );
      default:
    }
  }

  private of(node: Node): Use {
    return this.uses.of(this.source, node);
  }

  private note(node: Node, clue: Clue): void {
    this.of(node).clues.add(clue);
  }

  private bindItem(list: Node, pattern: Node | undefined): void {
    if (pattern) this.of(list).part('item').flows.add(this.of(pattern));
  }

  private flow(given: Node, to: Use): void {
    const node = withoutCasts(given);
    const clue = node.type === 'Literal' ? clueOfLiteral(node) : MADE_BY[node.type];
    if (clue) to.clues.add(clue);
    if (node.type === 'NewExpression') to.classes.add(lastName(node.callee) ?? '');
    this.of(node).flows.add(to);
  }

  private function(fn: FunctionNode): void {
    scopesOf(this.source);
    const named = nameFunction(fn, [...ancestorsOf(fn)].reverse());
    const name = named.name === 'constructor' ? named.qualifier.trim() : named.name;
    if (name.includes(' ')) return;
    fn.params.forEach((parameter, index) => {
      const [slot, own] = [this.uses.at(`${name}#${index}`), this.of(parameter)];
      slot.flows.add(own);
      own.flows.add(slot);
    });
  }

  private member(node: TSESTree.MemberExpression): void {
    const use = this.of(node.object);
    if (node.optional) use.clues.add('undefined');
    const { property, parent } = node;
    if (node.computed && !(property.type === 'Literal' && typeof property.value === 'string')) {
      const isPosition =
        property.type !== 'Identifier'
          ? property.type !== 'MemberExpression'
          : /^[i-n]$|index|idx|pos|offset/i.test(property.name);
      return void use.clues.add(isPosition ? 'indexed' : 'record');
    }
    const isCalled = parent.type === 'CallExpression' && parent.callee === node;
    (isCalled ? use.methods : use.fields).add(lastName(property) ?? '');
    this.of(node);
  }

  private call(node: TSESTree.CallExpression | TSESTree.NewExpression): void {
    const { callee, arguments: args } = node;
    const name = lastName(callee) ?? '';
    const path = callee.type === 'CallExpression' ? '' : textOf(this.source, callee);
    const clue = ARGUMENT_CLUES.find(([pattern]) => pattern.test(path))?.[1];
    this.note(callee, 'function');
    args.forEach((arg, index) => {
      this.note(arg, index === 0 || clue === 'number' ? (clue ?? 'passed') : 'passed');
      if (clue === 'array') this.note(arg, 'inspected');
      if (!(name in Array.prototype || name in String.prototype))
        this.flow(arg, this.uses.at(`${name}#${index}`));
    });
    if (callee.type === 'MemberExpression') this.listMethod(name, callee.object, node);
  }

  private listMethod(name: string, list: Node, call: TSESTree.CallExpression | TSESTree.NewExpression): void {
    const [callback] = call.arguments;
    const parameters = callback && isFunction(callback) ? callback.params : [];
    const { parent } = call;
    const receiver = parent.type === 'VariableDeclarator' ? parent.id : undefined;
    if (VISITS_ITEMS.has(name)) this.bindItem(list, parameters[0]);
    if (name === 'reduce') this.bindItem(list, parameters[1]);
    if (name === 'then' && parameters[0]) this.of(list).part('awaited').flows.add(this.of(parameters[0]));
    if (GIVES_ITEM.has(name)) this.bindItem(list, receiver);
    if (KEEPS_ITEMS.has(name)) this.of(list).part('item').flows.add(this.of(call).part('item'));
  }

  private assignment(node: TSESTree.AssignmentExpression | TSESTree.AssignmentPattern): void {
    const operator = node.type === 'AssignmentPattern' ? '??' : node.operator.slice(0, -1);
    if (!['', '??', '||', '&&'].includes(operator)) return this.binary(operator, node.left, node.right);
    if (operator !== '') this.note(node.left, 'undefined');
    this.flow(node.right, this.of(node.left));
  }

  private property({ key, value, computed, parent }: TSESTree.Property | TSESTree.PropertyDefinition): void {
    const name = computed ? undefined : lastName(key);
    if (name === undefined || !value) return;
    const field = this.uses.at(`.${name}`);
    if (parent.type !== 'ObjectPattern') return this.flow(value, field);
    this.of(parent).fields.add(name);
    field.flows.add(this.of(value));
  }

  private binary(operator: string, left: Node, right: Node): void {
    if (operator === 'instanceof') {
      this.note(left, 'inspected');
      return void this.of(left).classes.add(lastName(right) ?? '');
    }
    if (operator === 'in')
      return left.type === 'Literal'
        ? void this.of(right).fields.add(String(left.value))
        : this.note(right, 'record');
    for (const [one, other] of [
      [left, right],
      [right, left],
    ] as const) {
      if (EQUALITIES.has(operator)) this.equality(one, other);
      else this.note(one, arithmeticClue(operator, this.firstValueOf(other)));
    }
  }

  /** What a variable starts as tells whether `+` adds to it or joins. */
  private firstValueOf(node: Node): Node {
    const declarator = scopesOf(this.source).referenceOf(node)?.resolved?.defs[0]?.node;
    return (declarator?.type === 'VariableDeclarator' && declarator.init) || node;
  }

  private equality(node: Node, other: Node): void {
    const value = other.type === 'Literal' ? other.value : undefined;
    if (node.type === 'UnaryExpression' && node.operator === 'typeof') {
      this.note(node.argument, 'inspected');
      return TYPE_NAMES.has(String(value)) ? this.note(node.argument, value as Clue) : undefined;
    }
    const use = this.of(node);
    const text = textOf(this.source, other);
    const clue = other.type === 'Literal' ? clueOfLiteral(other) : undefined;
    if (clue || text === 'undefined') use.clues.add(clue ?? 'undefined');
    if (typeof value === 'string' || typeof value === 'number') use.literals.add(value);
    if (/^[\w$.]+$/.test(text) && this.isTopLevel(other))
      use.constants.push({ path: this.source.path, expression: text });
  }

  private isTopLevel(node: Node): boolean {
    if (node.type === 'MemberExpression') return this.isTopLevel(node.object);
    return scopesOf(this.source).referenceOf(node)?.resolved?.scope.block.type === 'Program';
  }
}

function clueOfLiteral({ value }: TSESTree.Literal): Clue | undefined {
  if (value === null) return 'null';
  return typeof value === 'object' ? undefined : (typeof value as Clue);
}

function isText(node: Node): boolean {
  if (node.type === 'BinaryExpression')
    return node.operator === '+' && (isText(node.left) || isText(node.right));
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

function arithmeticClue(operator: string, other: Node): Clue {
  const isNumber = other.type === 'Literal' && typeof other.value === 'number';
  if (operator === '+' && !isNumber) return isText(other) ? 'printed' : 'added';
  return isText(other) ? 'string' : 'number';
}
