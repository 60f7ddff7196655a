import {
  isFunction,
  isLoop,
  type FunctionNode,
  type Node,
  type TSESTree,
} from '../../../codemods/syntax/ast.js';
import { applyEdits, insertAt, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { lastName } from '../../../codemods/syntax/function-name.js';
import { lineStart } from '../../../codemods/syntax/lines.js';
import { isDirective } from '../../../codemods/syntax/modules/imports.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { ancestorsOf, forEachChild, pathTo } from '../../../codemods/syntax/walk.js';
import type { Closure } from './changes/closures.js';
import { isErased } from './changes/declarations.js';

const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!=', '===', '!==']);
const LOOKUPS = new Set(['has', 'get', 'includes', 'indexOf', 'hasOwn']);
const STATEMENT_LISTS = new Set(['Program', 'BlockStatement', 'SwitchCase', 'StaticBlock']);
const NOT_RUN = new Set([
  'ImportDeclaration',
  'ExportAllDeclaration',
  'TSImportEqualsDeclaration',
  'Decorator',
]);

/** Numbers the places in the compared code that report to the sandbox, or that it may ask about. */
export class Probes {
  private readonly ids = new Map<Node, number>();
  private readonly places: { readonly source: Source; readonly node: Node }[] = [];

  idOf(source: Source, node: Node): number {
    const id = this.ids.get(node) ?? this.places.push({ source, node }) - 1;
    this.ids.set(node, id);
    return id;
  }

  placeOf(id: number): { readonly source: Source; readonly node: Node } {
    const place = this.places[id];
    if (!place) throw new Error(`there is no probe ${id}`);
    return place;
  }
}

function isClass(node: Node): node is TSESTree.ClassDeclaration | TSESTree.ClassExpression {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

/** Whether it is a key that is looked up in an object, or an item that is looked for in a collection. */
function isSought(node: Node): boolean {
  const { parent } = node;
  if (node.type === 'SpreadElement' || isFunction(node)) return false;
  if (parent?.type === 'MemberExpression')
    return parent.computed && parent.property === node && node.type !== 'Literal';
  const isArgument = parent?.type === 'CallExpression' && parent.arguments.at(-1) === node;
  return isArgument && LOOKUPS.has(lastName(parent.callee) ?? '');
}

function doesNotRun(node: Node): boolean {
  const exported = node.type === 'ExportNamedDeclaration' ? node.declaration : node;
  return !exported || isErased(exported) || NOT_RUN.has(node.type) || isDirective(node);
}

function isBodyOf(parent: Node, node: Node): boolean {
  if (parent.type === 'IfStatement') return parent.test !== node;
  return isLoop(parent) && parent.body === node;
}

/** How the sandbox learns that a node ran, if it does. */
function roleOf(node: Node): 'statement' | 'body' | 'branch' | undefined {
  const { parent } = node;
  if (!parent || isFunction(node) || isClass(node)) return undefined;
  if (isBodyOf(parent, node)) return node.type === 'BlockStatement' ? undefined : 'body';
  if (parent.type === 'ConditionalExpression') return parent.test === node ? undefined : 'branch';
  if (parent.type === 'LogicalExpression') return parent.right === node ? 'branch' : undefined;
  const isListed =
    STATEMENT_LISTS.has(parent.type) && !(parent.type === 'SwitchCase' && parent.test === node);
  return isListed && !doesNotRun(node) ? 'statement' : undefined;
}

/** The node whose running shows that a line ran; undefined for a line with no code that runs. */
export function probedNodeAt(source: Source, line: number): Node | undefined {
  scopesOf(source);
  const start = lineStart(source, line);
  const words = [...source.text.slice(start, lineStart(source, line + 1)).matchAll(/[\w$'"`]+/g)];
  const isCode = (offset: number): boolean =>
    !source.comments.some(({ range }) => range[0] <= offset && offset < range[1]);
  const offset = words.map(({ index }) => start + index).find(isCode);
  const path = offset === undefined ? [] : pathTo(source.program, [offset, offset + 1]);
  if (path.some((node) => node.type !== 'Program' && doesNotRun(node))) return undefined;
  const last = path.findLast(
    (node) => isFunction(node) || isClass(node) || node.type === 'MethodDefinition' || roleOf(node),
  );
  const inner =
    last?.type === 'ExportNamedDeclaration' || last?.type === 'ExportDefaultDeclaration'
      ? last.declaration
      : last;
  if (inner?.type === 'MethodDefinition') return inner.value;
  return inner && isFunction(inner) ? inner : last;
}

class Instrumenter {
  readonly edits: Edit[] = [];

  constructor(
    private readonly source: Source,
    private readonly probes: Probes,
    /** Whether calls say where they are, so that a stand-in can answer by the type there. */
    private readonly marksCalls: boolean,
  ) {}

  visit(node: Node): void {
    if (node.type === 'Decorator') return void this.edits.push({ range: node.range, text: '' });
    if (isErased(node) || node.type === 'TSEnumDeclaration') return this.visitUnentered(node);
    const role = roleOf(node);
    const hit = role && `$rt.hit(${this.id(node)})`;
    const [open, close] = {
      statement: [` ${hit};`, ''],
      body: [`{${hit};`, '}'],
      branch: [`(${hit}, `, ')'],
      none: ['', ''],
    }[role ?? 'none'];
    const [innerOpen, innerClose] = this.wrapperOf(node);
    this.insert(node.range[0], `${open}${innerOpen}`);
    this.rewrite(node);
    this.insert(node.range[1], `${innerClose}${close}`);
  }

  /** Everything but what goes around the node. */
  rewrite(node: Node): void {
    if (node.type === 'BinaryExpression') return this.binary(node);
    if (node.type === 'BlockStatement') this.enterBlock(node);
    else if (node.type === 'ClassBody') this.enterClass(node);
    else if (node.type === 'CatchClause' && !node.param) this.insert(node.body.range[0], '($error) ');
    else if (node.type === 'ImportExpression') this.insert(node.range[0], ' $rt.');
    const text = this.replacementOf(node);
    if (text !== undefined) return void this.edits.push({ range: node.range, text });
    forEachChild(node, (child) => this.visit(child));
    if (node.type === 'CallExpression' && this.marksCalls) this.markCall(node);
  }

  private visitUnentered(node: Node): void {
    if (roleOf(node) === 'statement') this.insert(node.range[0], ` $rt.hit(${this.id(node)});`);
  }

  private id(node: Node): number {
    return this.probes.idOf(this.source, node);
  }

  private insert(offset: number, text: string): void {
    if (text !== '') this.edits.push(insertAt(offset, text));
  }

  /** A function is known by the first `enter` in its text, so one among its parameters must not have any. */
  private entry(fn: FunctionNode): string {
    const isInParameters = [fn, ...ancestorsOf(fn)].some(
      (node) => node.parent && isFunction(node.parent) && node.parent.body !== node,
    );
    return `$rt.${isInParameters ? 'hit' : 'enter'}(${this.id(fn)})`;
  }

  private wrapperOf(node: Node): [string, string] {
    const { parent } = node;
    if (parent?.type === 'ArrowFunctionExpression' && parent.body === node && node.type !== 'BlockStatement')
      return [`(${this.entry(parent)}, `, ')'];
    if (parent?.type === 'SwitchStatement' && parent.discriminant === node) return ['$rt.switch((', '))'];
    if (parent?.type === 'SwitchCase' && parent.test === node) return [` $rt.case(${this.id(parent)}, `, ')'];
    return isSought(node) ? ['$rt.sought((', '))'] : ['', ''];
  }

  private replacementOf(node: Node): string | undefined {
    // A private name becomes a plain one, so that a method can run on a made-up object.
    if (node.type === 'PrivateIdentifier')
      return node.parent?.type === 'BinaryExpression' ? `'$_${node.name}'` : ` $_${node.name}`;
    if (node.type === 'MetaProperty' && node.meta.name === 'import') return '$rt.meta';
    // A module's own `require` would shadow the one that its imports are turned into.
    const isOwnRequire =
      node.type === 'Identifier' && node.name === 'require' && this.source.program.sourceType === 'module';
    return isOwnRequire && scopesOf(this.source).variableOf(node) ? '$require' : undefined;
  }

  private enterBlock(block: TSESTree.BlockStatement): void {
    const { parent } = block;
    const offset = block.body.findLast((_, at) => block.body.slice(0, at + 1).every(isDirective))?.range[1];
    if (isFunction(parent)) return this.insert(offset ?? block.range[0] + 1, `;${this.entry(parent)};`);
    const caught =
      parent.type === 'CatchClause' ? (parent.param ? lastName(parent.param) : '$error') : undefined;
    if (caught) this.insert(block.range[0] + 1, `$rt.caught(${caught});`);
    if (block.body.length === 0) this.insert(block.range[0] + 1, `$rt.hit(${this.id(block)});`);
  }

  private enterClass({ parent, range }: TSESTree.ClassBody): void {
    const name = parent.id?.name ?? ('id' in parent.parent ? lastName(parent.parent.id) : undefined) ?? '';
    const id = this.id(parent);
    this.insert(range[0] + 1, `static { $rt.hit(${id}); $rt.class(this, ${id}, '${name}'); }`);
  }

  /** Where a token stands between two offsets, comments apart. */
  private offsetOf(token: string, from: number, to: number): number | undefined {
    const gap = this.source.text
      .slice(from, to)
      .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, (comment) => ' '.repeat(comment.length));
    return gap.includes(token) ? from + gap.indexOf(token) : undefined;
  }

  private binary(node: TSESTree.BinaryExpression): void {
    const { left, right, operator } = node;
    const at = COMPARISONS.has(operator) ? this.offsetOf(operator, left.range[1], right.range[0]) : undefined;
    if (at !== undefined) this.insert(node.range[0], ` $rt.compare(${this.id(left)}, '${operator}', `);
    this.visit(left);
    if (at !== undefined) this.edits.push({ range: [at, at + operator.length], text: ',' });
    this.visit(right);
    if (at !== undefined) this.insert(node.range[1], ')');
  }

  private markCall(node: TSESTree.CallExpression): void {
    const { callee, arguments: args, range } = node;
    const variable = scopesOf(this.source).referenceOf(callee)?.resolved;
    const definition = variable?.defs[0]?.node;
    const name = definition?.type === 'ImportSpecifier' ? lastName(definition.imported) : lastName(callee);
    if (
      name === undefined ||
      name === 'require' ||
      name === 'eval' ||
      definition?.type === 'FunctionDeclaration'
    )
      return;
    const last = args.at(-1);
    const comma = last && this.offsetOf(',', last.range[1], range[1]) === undefined ? ',' : '';
    const expected =
      definition?.type === 'ImportDefaultSpecifier' || callee.type === 'CallExpression' ? '' : name;
    this.insert(range[1] - 1, `${comma} ...$rt.site(${this.id(node)}, ${JSON.stringify(expected)})`);
  }
}

export interface Instrumenting {
  readonly probes: Probes;
  readonly marksCalls: boolean;
  /** Expressions of the module's scope that the sandbox may ask for. */
  readonly expressions: readonly string[];
  /** By the key that each is asked for, with the version whose variables give the types. */
  readonly closures: ReadonlyMap<string, { readonly closure: Closure; readonly typedIn: Source }>;
}

function functionText(source: Source, fn: FunctionNode, { probes, marksCalls }: Instrumenting): string {
  const instrumenter = new Instrumenter(source, probes, marksCalls);
  instrumenter.rewrite(fn);
  const text = applyEdits(source.text, instrumenter.edits, fn.range);
  const isMethod = fn.type === 'FunctionExpression' && /^[(<]/.test(text);
  return isMethod ? `${fn.async ? 'async ' : ''}function${fn.generator ? '*' : ''} ${text}` : text;
}

/** A function that makes the closure anew, given a source for the variables around it. */
function factoryText(
  { source, fn, variables, siblings }: Closure,
  typedIn: Source,
  options: Instrumenting,
): string {
  const inputs = [...variables].map(
    ([name, id]) => `let ${name} = $variable('${name}', ${options.probes.idOf(typedIn, id)});`,
  );
  const functions = [...siblings].map(
    ([name, sibling]) => `const ${name} = ${functionText(source, sibling, options)};`,
  );
  const getters = [...variables.keys()].map((name) => `get ${name}() { return ${name}; }`);
  const result = `return [${functionText(source, fn, options)}, { ${getters.join(', ')} }];`;
  return `function ($variable) { ${[...inputs, ...functions, result].join('\n')} }`;
}

/** The file's text with probes. It still has its types, markup and imports. */
export function instrument(source: Source, options: Instrumenting): string {
  scopesOf(source);
  const instrumenter = new Instrumenter(source, options.probes, options.marksCalls);
  instrumenter.rewrite(source.program);
  const exposed = [
    ...options.expressions.map((expression) => [
      expression,
      expression === 'require' ? 'undefined' : expression,
    ]),
    ...[...options.closures].map(([key, { closure, typedIn }]) => [
      key,
      factoryText(closure, typedIn, options),
    ]),
  ].map(([key, text]) => `case ${JSON.stringify(key)}: return (${text});`);
  const text = applyEdits(source.text, instrumenter.edits).replace(/^#!/, '//');
  return `${text}\n;$rt.scope = ($key) => { switch ($key) { ${exposed.join('\n')} } };`;
}
