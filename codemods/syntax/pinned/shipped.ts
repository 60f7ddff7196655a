import { contains, isFunction, type FunctionNode, type Node, type Range, type TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import type { Variable } from '../scopes.js';
import { enclosingFunction } from '../walk.js';
import { directivesOf } from './directives.js';
import { end, hold, unwrapped, type Call, Survey, type Hold } from './survey.js';
import { importsOf } from '../modules/imports.js';
import type { Source } from '../source.js';

// Functions that run somewhere else, from their text: in a browser, a worker, a database or a UI thread.

const SHIPS_SOURCE =
  /^(String|evaluate\w*|\$\$?eval|execute(Async)?(Script|JavaScript)?|addInitScript|waitForFunction|mapReduce|serialize\w*|workerize|greenlet|use(Web)?Worker(Fn)?|ClientFunction|createKernel)$/;
/** Those whose last name alone is too common to tell. */
const SHIPS_BY_PATH = /(pool\.exec|(^|\.)(cy\.origin|selectors\.register|t\.eval|Blob))$/i;
/** Tags that only join their parts. */
const PLAIN_TAGS = /^(String\.raw|dedent|outdent|stripIndents?|js|javascript)$/;
/** Under these keys an options object holds a function to send: `executeScript({ func })`, `{ $where }`. */
const SHIPPED_KEYS = ['func', '$where', 'pageFunction', '$function', '$accumulator'];
const SHIPPED_DIRECTIVES = new Set(['use asm', 'use gpu', 'kernel', 'show source']);
const MAKES_WORKLET =
  /^(useAnimated(Style|Props|Reaction|ScrollHandler|GestureHandler)|use(DerivedValue|FrameCallback|WorkletCallback|\w*FrameProcessor)|use(Tap|Pan|Pinch|Rotation|Fling|LongPress|Native|Manual|Hover)Gesture|createAnimatedPropAdapter|createWorkletRuntime|with(Timing|Spring|Decay|Repeat|Callback)|(run|schedule)On(UI|Runtime)\w*|executeOnUIRuntimeSync)$/;
const GESTURE_CALLBACK = /^on(Begin|Start|End|Finalize|Update|Change|Touches(Down|Move|Up|Cancelled))$/;
/** A value is followed through this many expressions and variables. */
const MAX_STEPS = 24;

/** Works out which functions, classes, objects and arrays of the file an expression may stand for. */
class Values {
  private readonly known = new Map<Node | Variable, readonly Node[]>();
  private steps = 0;

  constructor(private readonly survey: Survey) {}

  of(node: Node | null | undefined): readonly Node[] {
    return node ? this.once(node, () => this.follow(unwrapped(node))) : [];
  }

  /** With those that are held in an object or an array. */
  within(node: Node): Node[] {
    return this.of(node).flatMap((value) => [value, ...this.membersOf(value)]);
  }

  /** The text of an array is that of its items. That of an object is not, unless it is the value of an option. */
  inTextOf(node: Node): readonly Node[] {
    const isArray = this.of(node).some(({ type }) => type === 'ArrayExpression');
    return isArray || node.parent?.type === 'Property' ? this.within(node) : this.of(node);
  }

  private once(key: Node | Variable, find: () => readonly Node[]): readonly Node[] {
    let values = this.known.get(key);
    if (values || this.steps > MAX_STEPS) return values ?? [];
    this.known.set(key, []);
    this.steps++;
    this.known.set(key, (values = [...new Set(find())]));
    this.steps--;
    return values;
  }

  private follow(node: Node): readonly Node[] {
    switch (node.type) {
      case 'Identifier': {
        const variable = this.survey.scopes.variableOf(node);
        return variable ? this.once(variable, () => this.ofVariable(variable)) : [];
      }
      case 'ConditionalExpression':
        return [...this.of(node.consequent), ...this.of(node.alternate)];
      case 'LogicalExpression':
        return [...this.of(node.left), ...this.of(node.right)];
      case 'MemberExpression':
        return this.ofMember(node);
      case 'CallExpression':
        return this.ofCall(node);
      default:
        return isFunction(node) ||
          ['ClassExpression', 'ObjectExpression', 'ArrayExpression'].includes(node.type)
          ? [node]
          : [];
    }
  }

  private ofVariable({ defs, references }: Variable): Node[] {
    const declared = defs.flatMap(({ type, node, name }) => {
      if (type === 'Parameter') return this.passedAs(node, name);
      return type === 'FunctionName' || type === 'ClassName' ? [node] : [];
    });
    // In `for (const a of b)` and `const { a } = b`, the variable holds a member of what is written.
    const written = references.flatMap(({ writeExpr, identifier }) => {
      if (!writeExpr) return [];
      const { parent } = identifier;
      if (parent === writeExpr.parent) return this.of(writeExpr);
      const key = parent.type === 'Property' ? lastName(parent.key) : undefined;
      return this.of(writeExpr).flatMap((holder) => this.membersOf(holder, key));
    });
    return [...declared, ...written];
  }

  private passedAs(fn: Node, parameter: Node): Node[] {
    const index = isFunction(fn) ? fn.params.findIndex((each) => each === parameter) : -1;
    const holder = fn.type === 'FunctionDeclaration' ? fn : fn.parent;
    if (index === 0 && holder?.type === 'CallExpression')
      return this.of(iteratedBy(holder)).flatMap((list) => this.membersOf(list));
    const name = holder && lastName('key' in holder ? holder.key : 'id' in holder ? holder.id : undefined);
    if (index === -1 || name === undefined) return [];
    return this.survey.callsNamed(name).flatMap(({ node }) => this.of(node.arguments[index]));
  }

  private ofMember({ object, property, computed }: TSESTree.MemberExpression): Node[] {
    const key = computed && property.type !== 'Literal' ? undefined : lastName(property);
    const holders = this.of(object).filter(
      ({ type }) => type === 'ObjectExpression' || type === 'ArrayExpression',
    );
    const named = key === undefined ? [] : this.survey.membersNamed(key);
    const isOwn = (member: Node): boolean => member.type !== 'Property' || object.type === 'ThisExpression';
    return [
      ...holders.flatMap((holder) => this.membersOf(holder, key)),
      ...named.filter(isOwn).flatMap((member) => this.of(valueOf(member))),
    ];
  }

  private ofCall({ callee, arguments: [first] }: TSESTree.CallExpression): readonly Node[] {
    const name = lastName(callee);
    if (name === 'useCallback' || name === 'freeze' || name === 'values') return this.of(first);
    const returned = (fn: FunctionNode): (Node | null)[] =>
      fn.body.type === 'BlockStatement'
        ? this.survey.returnsOf(fn).map(({ argument }) => argument)
        : [fn.body];
    return this.of(callee)
      .filter(isFunction)
      .flatMap(returned)
      .flatMap((value) => this.of(value));
  }

  private membersOf(holder: Node, key?: string): Node[] {
    if (holder.type === 'ArrayExpression') return holder.elements.flatMap((element) => this.of(element));
    if (holder.type !== 'ObjectExpression') return [];
    return holder.properties
      .filter((member) => member.type === 'Property' && (key === undefined || lastName(member.key) === key))
      .flatMap((member) => this.of(valueOf(member)));
  }
}

/** The list that a call hands to its callback, item by item. */
function iteratedBy({ callee }: Call['node']): Node | undefined {
  const isIteration =
    callee.type === 'MemberExpression' && /^(map|flatMap|forEach)$/.test(lastName(callee) ?? '');
  return isIteration ? callee.object : undefined;
}

function valueOf(member: Node): Node | null {
  if (member.type === 'AssignmentExpression') return member.right;
  if (member.type === 'PropertyDefinition') return member.value;
  const isMember = member.type === 'Property' || member.type === 'MethodDefinition';
  return isMember && member.kind !== 'get' && member.kind !== 'set' ? member.value : null;
}

/** A function is tied to the code that ships it where both are local, so that no parameter comes between them. */
function shipped(use: { readonly range: Range }, values: readonly Node[]): Hold[] {
  return values
    .filter(
      (value) => isFunction(value) || value.type === 'ClassDeclaration' || value.type === 'ClassExpression',
    )
    .map((value) => {
      const isLocal = contains(enclosingFunction(value)?.range ?? [0, 0], use.range);
      return isLocal ? hold('text', value, use) : hold('text', value);
    });
}

function withDirective(survey: Survey, test: (directive: string) => boolean): Hold[] {
  const functions = [
    ...survey.all('FunctionDeclaration'),
    ...survey.all('FunctionExpression'),
    ...survey.all('ArrowFunctionExpression'),
  ];
  const { program } = survey.source;
  const marked = directivesOf(program).some(test)
    ? functions
    : functions.filter((fn) => directivesOf(fn).some(test));
  return marked.map((fn) => hold('text', fn));
}

function turnedIntoText({ node, path, name }: Call): Node[] {
  const { callee, arguments: values } = node;
  if (lastName(values[0]) === 'String') return [iteratedBy(node) ?? []].flat();
  if (path.endsWith('.toString.call')) return values;
  if (callee.type !== 'MemberExpression') return [];
  if (name === 'join')
    return callee.object.type === 'ArrayExpression'
      ? callee.object.elements.filter((element) => element !== null)
      : [];
  return name === 'toString' ? [callee.object] : [];
}

/** The expressions that are turned into text, and the calls that send their arguments as text. */
function sinksIn(survey: Survey): { texts: Node[]; senders: Call['node'][] } {
  const sums = [...survey.all('BinaryExpression'), ...survey.all('AssignmentExpression')].filter(
    ({ operator }) => operator === '+' || operator === '+=',
  );
  const texts = [
    ...survey
      .all('TemplateLiteral')
      .filter(
        ({ parent }) =>
          parent.type !== 'TaggedTemplateExpression' || PLAIN_TAGS.test(survey.pathOf(parent.tag)),
      )
      .flatMap(({ expressions }) => expressions),
    ...sums.flatMap(({ left, right }) => [left, right]),
    ...survey.calls.flatMap(turnedIntoText),
    ...SHIPPED_KEYS.flatMap((key) => survey.membersNamed(key)).flatMap((member) =>
      member.type === 'Property' ? [member.value] : [],
    ),
  ];
  const senders = survey.calls.filter(
    ({ name, path }) => SHIPS_SOURCE.test(name) || SHIPS_BY_PATH.test(path),
  );
  return { texts, senders: senders.map(({ node }) => node) };
}

export function serialised(survey: Survey): Hold[] {
  const values = new Values(survey);
  const { texts, senders } = sinksIn(survey);
  return [
    ...texts.flatMap((text) => shipped(text, values.inTextOf(text))),
    ...senders.flatMap((node) => node.arguments.flatMap((value) => shipped(end(node), values.within(value)))),
    ...withDirective(survey, (directive) => SHIPPED_DIRECTIVES.has(directive)),
  ];
}

export interface ShippedImport {
  /** Its last name. */
  readonly name: string;
  /** Undefined for a member of an object that may come from any module, as a plugin's does. */
  readonly specifier: string | undefined;
  /** It is what the module exports by default, or as `module.exports`, so the importer chose that name. */
  readonly isDefault: boolean;
}

/** The key under which a value was read from an object. */
function keyOf(survey: Survey, value: Node): string | undefined {
  if (value.type === 'MemberExpression') return value.computed ? undefined : lastName(value.property);
  const holder = survey.scopes.variableOf(value)?.identifiers[0]?.parent;
  return holder?.type === 'Property' ? lastName(holder.key) : undefined;
}

/** Only where the call is seldom made on anything but a function, or makes it plain that its text is wanted. */
function shippedMembers(survey: Survey): ShippedImport[] {
  const values = survey.calls.flatMap((call) => {
    if (/^(evaluate\w*|addInitScript|executeScript)$/.test(call.name)) return call.node.arguments.slice(0, 1);
    return call.name === 'toString' ? turnedIntoText(call) : [];
  });
  const names = values.flatMap((value) => keyOf(survey, unwrapped(value)) ?? []);
  return names.map((name) => ({ name, specifier: undefined, isDefault: false }));
}

/** What a file imports and turns into text. */
export function shippedImports(source: Source): ShippedImport[] {
  const survey = new Survey(source);
  const { texts, senders } = sinksIn(survey);
  const sent = senders
    .flatMap((node) => node.arguments)
    .flatMap((value) => (value.type === 'ObjectExpression' ? value.properties.map(valueOf) : [value]));
  const imports = importsOf(source);
  const named = [...texts, ...sent].flatMap((value) => {
    const variable =
      value && survey.scopes.variableOf(value.type === 'MemberExpression' ? value.object : value);
    const entry = variable && imports.get(variable);
    if (!entry) return [];
    const { imported, specifier } = entry;
    const isDefault = value.type === 'Identifier' && (imported === 'default' || imported === '*');
    const name =
      value.type === 'Identifier' && !isDefault ? imported : survey.pathOf(value).replace(/.*\./, '');
    return [{ name, specifier, isDefault }];
  });
  return [...named, ...shippedMembers(survey)];
}

export function worklets(survey: Survey): Hold[] {
  const values = new Values(survey);
  const hasGestures = survey.source.text.includes('Gesture.');
  const calls = survey.calls.filter(({ name, node }) => {
    // Qwik cuts the argument of each function that ends in `$` out into a file of its own.
    if (name.endsWith('$')) return survey.moduleOf(node.callee).includes('qwik');
    return MAKES_WORKLET.test(name) || (hasGestures && GESTURE_CALLBACK.test(name));
  });
  return [
    ...calls.flatMap(({ node }) =>
      node.arguments.flatMap((value) => shipped(end(node), values.within(value))),
    ),
    ...withDirective(survey, (directive) => directive === 'worklet'),
  ];
}
