import { setOf } from '../../engine/naming/vocabulary.js';
import type { Snapshot } from '../../engine/contract.js';
import { usesOf } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { filesOf } from '../../engine/react/project.js';
import type { FunctionNode, Node, TSESTree } from '../../syntax/ast.js';
import { isComponent, lastName } from '../../syntax/function-name.js';
import type { Files } from '../../syntax/modules/files.js';
import { specifiersIn } from '../../syntax/modules/graph.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { remembered } from '../../syntax/remembered.js';
import { definitionOf } from '../../engine/react/definitions.js';
import {
  attributeOf,
  carrierOf,
  COLUMN_PARTS,
  elementsIn,
  isMarkup,
  markupAround,
  returnerOf,
  rowMakerOf,
  tagOf,
  TEXT_ONLY,
  type Markup,
} from './markup.js';
import { variableAssigned, variableHolding } from './rivals.js';

// A parent may look at the elements that it is given: for their type or props, or to clone them with a ref.
// So an element is only wrapped where its parent is seen, or known, to do no more than render it.

/** With one of these, a parent that is otherwise plain hands itself over to its children or counts them. */
const INSPECTING_PROPS = ['asChild', 'stickyHeaderIndices', 'legacyBehavior', 'divider', 'separator'];
/** Containers that only render their children, in every library that has one of that name. */
const PLAIN_CONTAINERS = setOf(`
  AccordionDetails Alert AlertDescription AppBar Box Card Center Col Collapse Container Dialog DndContext Flex
  FloatingPortal KeyboardAvoidingView Label Paper Pressable SafeAreaView ScrollArea ScrollView StrictMode Suspense Table
  TableCell TableContainer TableHead TableRow Text Toolbar TouchableOpacity Typography View`);
const PLAIN_PARTS =
  /(Accordion|Card|Collapsible|Dialog|Drawer|Modal|Popover|Sheet|Table|Tabs)(Actions|Body|Content|Footer|Header)$/;
/** Some of these wrap each of their children, so one element may only stand in for one. */
const STACKS = setOf('HStack Stack VStack');
/** In these, containers of the usual names collect their children as data. */
const COLLECTING_PACKAGES =
  /^(antd|react-aria-components|react-stately|@(adobe|heroui|nextui-org|react-spectrum))(\/|$)/;
/** By package, the few containers that clone their children or read them as data, unlike their namesakes. */
const INSPECTING_NAMESAKES = [
  [/^(react-bootstrap|antd-mobile)/, /^Collapse$/],
  [/^react-native-paper/, /^(Card|Dialog)(Actions)?$/],
  [/^(react-virtualized|rsuite|fixed-data-table|@blueprintjs\/table|@douyinfe\/semi-ui)/, /^Table$/],
] as const;
const RADIX_INSPECTORS = /portal|slot|presence|accessible-?icon/i;
/** They read the whole tree of their children, as text, as routes or as the parts of a drawing. */
const READS_DEEPLY =
  /^(Trans|Translate|Plural|FormattedMessage|T|Head|Helmet|Routes|Switch|Linkify|Twemoji|Emojify|Typist|Highlight|Truncate\w*)$|Chart$/;
const DESCRIPTIONS = /(^|\.)(Route|Column)$|\.Screen$/;
const READS_ONE_LEVEL = setOf(
  'Boolean cloneElement count createPortal forEach if isArray isValidElement map only toArray',
);
const READING_PACKAGES = setOf('react-tabs @lingui/macro @lingui/react/macro fbt fbtee');
/** The props whose function's result goes straight into the tree. */
const RENDER_PROPS = new Map([
  ['FlatList', 'renderItem'],
  ['SectionList', 'renderItem'],
  ['FlashList', 'renderItem'],
  ['Controller', 'render'],
  ['FormField', 'render'],
]);

function isTested(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'LogicalExpression') return parent.left === node;
  return (
    parent?.type === 'UnaryExpression' || (parent !== undefined && 'test' in parent && parent.test === node)
  );
}

function isPlainInLibrary({ from, name }: { from: string; name: string }): boolean {
  // Radix Themes sets `asChild` itself, in its triggers, tooltips and more.
  if (/^(@radix-ui\/(?!themes)|radix-ui$)/.test(from)) return !RADIX_INSPECTORS.test(`${from} ${name}`);
  if (/^(framer-motion|motion\/react)$/.test(from)) return /^[a-z]/.test(name);
  if (INSPECTING_NAMESAKES.some(([packages, names]) => packages.test(from) && names.test(name))) return false;
  const isPlain = PLAIN_CONTAINERS.has(name.replace(/^(React|Animated)/, '')) || PLAIN_PARTS.test(name);
  return isPlain && !COLLECTING_PACKAGES.test(from);
}

/** A router's `Stack` reads its screens. */
function isStack({ from, name }: { from: string; name: string }): boolean {
  return STACKS.has(name) && !/rout|navigat/.test(from);
}

/** TanStack Table renders such a function as a component. */
function isColumnPart(source: Source, { key }: TSESTree.Property): boolean {
  return COLUMN_PARTS.has(lastName(key) ?? '') && specifiersIn(source).includes('@tanstack/react-table');
}

/** Follows a value to wherever it ends up. */
class Flow {
  private readonly seen = new Set<Node>();
  private readonly readers = new Map<Markup, boolean>();

  constructor(
    private readonly files: Files,
    /** A value that may be null is told from an element by a mere test. */
    private readonly mayBeEmpty: boolean,
  ) {}

  isUnderReader(source: Source, node: Node): boolean {
    return markupAround(node).some((element) => {
      const reads = this.readers.get(element) ?? readsDeeply(this.files, source, element);
      this.readers.set(element, reads);
      return reads;
    });
  }

  isOnlyRendered(source: Source, node: Node): boolean {
    if (this.seen.has(node)) return true;
    this.seen.add(node);
    const { parent } = node;
    const [carrier, fn] = [carrierOf(node), returnerOf(node)];
    if (isTested(node) && this.mayBeEmpty) return false;
    if (carrier) return this.isOnlyRendered(source, carrier);
    if (isTested(node)) return true;
    if (fn) return this.isResultOnlyRendered(source, fn);
    if (isMarkup(parent))
      return !this.isUnderReader(source, node) && this.rendersProp(source, parent, 'children');
    if (parent?.type === 'JSXAttribute')
      return this.rendersProp(source, parent.parent.parent, lastName(parent.name) ?? '');
    return this.isVariableOnlyRendered(source, variableAssigned(source, node));
  }

  private isVariableOnlyRendered(source: Source, variable: Variable | undefined): boolean {
    const reads = variable?.references.filter((reference) => reference.isRead());
    return reads?.every(({ identifier }) => this.isOnlyRendered(source, identifier)) ?? false;
  }

  private isResultOnlyRendered(source: Source, fn: FunctionNode): boolean {
    const { parent } = fn;
    const isRun =
      parent.type === 'CallExpression' && (parent.callee === fn || lastName(parent.callee) === 'useMemo');
    if (isRun || rowMakerOf(parent) === fn) return this.isOnlyRendered(source, parent);
    if (parent.type === 'MethodDefinition') return lastName(parent.key) === 'render';
    if (parent.type === 'Property') return isColumnPart(source, parent);
    const attribute = parent.type === 'JSXExpressionContainer' ? parent.parent : undefined;
    if (attribute?.type === 'JSXAttribute')
      return RENDER_PROPS.get(tagOf(attribute.parent.parent)) === lastName(attribute.name);
    const variable = variableHolding(source, fn);
    const uses = variable ? usesOf(variable) : [];
    const calls = uses.flatMap((use) =>
      use.parent?.type === 'CallExpression' && use.parent.callee === use ? [use.parent] : [],
    );
    const isExported = variable?.defs.some(({ node, parent: holder }) =>
      (holder ?? node).parent?.type.startsWith('Export'),
    );
    const isAllSeen = calls.length > 0 && calls.length === uses.length && !isExported;
    return (isComponent(fn) || isAllSeen) && calls.every((call) => this.isOnlyRendered(source, call));
  }

  private rendersProp(source: Source, element: Markup, prop: string): boolean {
    const tag = tagOf(element);
    if (tag === '') return this.isOnlyRendered(source, element);
    if (INSPECTING_PROPS.some((name) => attributeOf(element, name))) return false;
    const definition = definitionOf(this.files, source, element);
    if (definition?.kind === 'function')
      return this.usesPropPlainly(definition.source, definition.fn.params[0], prop);
    if (prop !== 'children') return tag.endsWith('Suspense') && prop === 'fallback';
    if (definition?.kind === 'host') return !TEXT_ONLY.has(tag);
    if (/(Provider|Context)$/.test(tag)) return true;
    if (!definition) return false;
    return isPlainInLibrary(definition) || (!this.mayBeEmpty && isStack(definition));
  }

  /** `props` is the name or the pattern that a component has for its props. */
  private usesPropPlainly(source: Source, props: Node | undefined, prop: string): boolean {
    if (props?.type === 'AssignmentPattern') return this.usesPropPlainly(source, props.left, prop);
    if (props?.type === 'ObjectPattern') return this.patternUsesPlainly(source, props, prop);
    const variable = props && scopesOf(source).variableOf(props);
    return (variable ? usesOf(variable) : []).every(({ parent }) => {
      if (parent?.type === 'JSXSpreadAttribute') return this.spreadsPlainly(source, parent, prop);
      if (parent?.type === 'VariableDeclarator') return this.usesPropPlainly(source, parent.id, prop);
      if (parent?.type !== 'MemberExpression' || parent.computed) return false;
      return lastName(parent) !== prop || this.isOnlyRendered(source, parent);
    });
  }

  private spreadsPlainly(source: Source, spread: TSESTree.JSXSpreadAttribute, prop: string): boolean {
    if (this.seen.has(spread)) return true;
    this.seen.add(spread);
    return this.rendersProp(source, spread.parent.parent, prop);
  }

  private patternUsesPlainly(source: Source, { properties }: TSESTree.ObjectPattern, prop: string): boolean {
    const own = properties.find((each) => each.type === 'Property' && lastName(each.key) === prop);
    if (own?.type === 'Property') {
      const name = own.value.type === 'AssignmentPattern' ? own.value.left : own.value;
      return this.isVariableOnlyRendered(source, scopesOf(source).variableOf(name));
    }
    const rest = properties.find((each) => each.type === 'RestElement');
    return this.usesPropPlainly(source, rest?.argument, prop);
  }
}

const fileReadsChildren = new WeakMap<Source, boolean>();

/** Whether the file reads the children of an element. */
function readsChildren(source: Source): boolean {
  const reads =
    fileReadsChildren.get(source) ??
    /\.props\??\.children|\bchildren\b[\w\s,.]*\}\s*=\s*\w+\.props\b/.test(
      source.text.replaceAll('this.props', ''),
    );
  fileReadsChildren.set(source, reads);
  return reads;
}

/** Whether its file reads the children of an element, or it hands its own to a function that may. */
function looksDeep(source: Source, component: Node): boolean {
  const callees = textOf(source, component).matchAll(/([\w$]+)\(\s*(?:(?:this\.)?props\.)?children\s*[,)]/g);
  return readsChildren(source) || [...callees].some(([, callee = '']) => !READS_ONE_LEVEL.has(callee));
}

function readsDeeply(files: Files, source: Source, element: Markup): boolean {
  const definition = definitionOf(files, source, element);
  if (definition?.kind === 'function') return looksDeep(definition.source, definition.fn);
  if (definition?.kind === 'host') return false;
  const name = element.type === 'JSXElement' ? element.openingElement.name : undefined;
  const [own] = (name && scopesOf(source).variableOf(name)?.defs) ?? [];
  if (own?.type === 'ClassName' && looksDeep(source, own.node)) return true;
  return (
    READING_PACKAGES.has(definition?.from ?? '') || READS_DEEPLY.test(tagOf(element).split('.').at(-1) ?? '')
  );
}

/** Such an element describes something to whatever it ends up in, however far away that is. */
export function isDescription(node: Node): boolean {
  if (!isMarkup(node)) return false;
  return tagOf(node) === '' ? node.children.some(isDescription) : DESCRIPTIONS.test(tagOf(node));
}

/** Whether anything but React may look at what stands at `place`, and so notice another element there. */
export function mayBeInspected(
  snapshot: Snapshot,
  source: Source,
  place: Node,
  mayBeEmpty: boolean,
): boolean {
  const flow = new Flow(filesOf(snapshot), mayBeEmpty);
  return flow.isUnderReader(source, place) || !flow.isOnlyRendered(source, place);
}

const PROVIDER = /(I18n|Intl|Locale|Language|Translation)\w*(Provider|Context)/;

/** Each candidate in a holder asks the same. */
const providingIn = remembered<Snapshot, WeakMap<Node, boolean>>(() => new WeakMap());

/** Whether a component inside the holder's markup might be given other translations than the holder. */
function mayProvideTranslations({ source, snapshot, home }: Origin): boolean {
  const provides = (element: Markup): boolean => {
    const definition =
      element.children.length > 0 ? definitionOf(filesOf(snapshot), source, element) : undefined;
    return definition?.kind === 'function' && PROVIDER.test(definition.source.text);
  };
  const known = providingIn(snapshot);
  const answer =
    known.get(home.anchor) ??
    (PROVIDER.test(textOf(source, home.anchor)) || elementsIn([home.anchor]).some(provides));
  known.set(home.anchor, answer);
  return answer;
}

/** A tree that is handed to a function, such as `renderToStaticMarkup`, is rendered outside the holder's providers. */
export function hasSameTranslations(origin: Origin, places: readonly Node[]): boolean {
  const roots = places.map((place) => markupAround(place).at(-1) ?? place);
  const staysInTree = (root: Node): boolean => !mayBeInspected(origin.snapshot, origin.source, root, false);
  return roots.every(staysInTree) && !mayProvideTranslations(origin);
}
