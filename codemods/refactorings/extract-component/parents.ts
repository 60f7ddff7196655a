import { setOf } from '../../engine/naming/vocabulary.js';
import type { Snapshot } from '../../engine/contract.js';
import { usesOf } from '../../engine/react/captures.js';
import { unexported } from '../../engine/react/declare.js';
import { isComponent } from '../../engine/react/hooks.js';
import { filesOf } from '../../engine/react/project.js';
import { isFunction, type FunctionNode, type Node, type TSESTree } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import type { Files } from '../../syntax/modules/files.js';
import { ModuleGraph } from '../../syntax/modules/graph.js';
import { unwrap } from '../../syntax/paths.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import {
  attributeOf,
  carrierOf,
  isHost,
  isMarkup,
  markupAround,
  returnerOf,
  rowMakerOf,
  tagOf,
  type Markup,
} from './markup.js';
import { variableAssigned, variableHolding } from './rivals.js';

// A parent may look at the elements that it is given: for their type or props, or to clone them with a ref.
// So an element is only wrapped where its parent is seen, or known, to do no more than render it.

type Definition =
  | { readonly kind: 'function'; readonly source: Source; readonly fn: FunctionNode }
  | { readonly kind: 'library'; readonly from: string; readonly name: string }
  | { readonly kind: 'host' };

const TEXT_ONLY = setOf('option script style textarea title noscript');
/** With one of these, a parent that is otherwise plain hands itself over to its children or counts them. */
const INSPECTING_PROPS = ['asChild', 'stickyHeaderIndices', 'legacyBehavior', 'divider', 'separator'];
/** Containers that only render their children, in every library that has one of that name. */
const PLAIN_CONTAINERS = setOf(`
  AccordionContent AccordionDetails AlertDescription AlertDialogContent AppBar Box Card CardActions CardBody CardContent
  CardFooter CardHeader Center Col Container Dialog DialogActions DialogBody DialogContent DialogFooter DialogHeader
  DrawerBody DrawerContent Flex FloatingPortal KeyboardAvoidingView ModalBody ModalContent ModalFooter ModalHeader Paper
  PopoverContent Pressable SafeAreaView ScrollArea ScrollView SheetContent StrictMode Suspense Table TableBody TableCell
  TableContainer TableHead TableHeader TableRow TabsContent Toolbar TouchableOpacity Typography View`);
/** Some of these wrap each of their children, so one element may only stand in for one. */
const STACKS = setOf('HStack Stack VStack');
/** In these, containers of the usual names collect their children as data. */
const COLLECTING_PACKAGES =
  /^(antd|react-aria-components|react-stately|@(adobe|heroui|nextui-org|react-spectrum))(\/|$)/;
const RADIX_INSPECTORS = /(Portal|Slot|Slottable|Presence)$/i;
/** They read the whole tree of their children, as text, as routes or as the parts of a drawing. */
const READS_DEEPLY = /^(Trans|Translate|Plural|FormattedMessage|T|Head|Helmet|Routes|Switch)$|Chart$/;
const READING_PACKAGES = setOf('react-tabs @lingui/macro @lingui/react/macro fbt fbtee');
/** The props whose function's result goes straight into the tree. */
const RENDER_PROPS = new Map([
  ['FlatList', 'renderItem'],
  ['SectionList', 'renderItem'],
  ['FlashList', 'renderItem'],
  ['Controller', 'render'],
  ['FormField', 'render'],
]);
const MAX_DEPTH = 24;

function exportedBy(statement: Node, name: string): { local: Node; from?: string } | undefined {
  if (statement.type === 'ExportDefaultDeclaration')
    return name === 'default' ? { local: statement.declaration } : undefined;
  if (statement.type !== 'ExportNamedDeclaration') return undefined;
  const specifier = statement.specifiers.find(({ exported }) => lastName(exported) === name);
  if (specifier) return { local: specifier.local, from: statement.source?.value };
  const declaration = unexported(statement);
  const declared = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
  const id = declared.map((each) => ('id' in each ? each.id : null)).find((each) => lastName(each) === name);
  return id ? { local: id } : undefined;
}

/** Finds what a tag stands for, through imports, aliases and wrappers. */
class Definitions {
  private steps = 0;

  constructor(private readonly files: Files) {}

  of(source: Source, written: Node): Definition | undefined {
    const node = unwrap(written);
    if (++this.steps > MAX_DEPTH) return undefined;
    if (isFunction(node)) return { kind: 'function', source, fn: node };
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return this.ofVariable(source, scopesOf(source).variableOf(node));
      case 'MemberExpression':
      case 'JSXMemberExpression': {
        const owner = this.of(source, node.object);
        return owner?.kind === 'library' ? { ...owner, name: lastName(node.property) ?? '' } : undefined;
      }
      case 'Literal':
        return { kind: 'host' };
      case 'ConditionalExpression':
        // An element that sets `asChild` has been turned down before it gets here.
        return lastName(node.test) === 'asChild' ? this.of(source, node.alternate) : undefined;
      default:
        return this.ofWrapped(source, node);
    }
  }

  private ofWrapped(source: Source, node: Node): Definition | undefined {
    if (/^styled(\.[a-z]|\(['"])/.test(textOf(source, node))) return { kind: 'host' };
    if (node.type === 'TaggedTemplateExpression') return this.ofWrapped(source, node.tag);
    if (node.type !== 'CallExpression') return undefined;
    if (node.callee.type === 'CallExpression') return this.ofWrapped(source, node.callee);
    const [wrapped] = node.arguments;
    const isThin = ['memo', 'forwardRef', 'observer', 'styled'].includes(lastName(node.callee) ?? '');
    return wrapped && isThin ? this.of(source, wrapped) : undefined;
  }

  private ofVariable(source: Source, variable: Variable | undefined): Definition | undefined {
    const definition = variable?.defs.find(({ isVariableDefinition }) => isVariableDefinition);
    if (definition?.type === 'FunctionName') return this.of(source, definition.node);
    if (definition?.type === 'Variable') {
      const { id, init } = definition.node;
      return init && id === definition.name ? this.of(source, init) : undefined;
    }
    if (definition?.parent?.type !== 'ImportDeclaration') return undefined;
    const { node } = definition;
    const imported = node.type === 'ImportSpecifier' ? lastName(node.imported) : 'default';
    const found = this.imported(source, definition.parent.source.value, imported ?? '');
    return found?.kind === 'library' && found.name === 'default'
      ? { ...found, name: variable?.name ?? '' }
      : found;
  }

  private imported(importer: Source, from: string, name: string): Definition | undefined {
    const path = new ModuleGraph(this.files).resolve(importer.path, from);
    if (path === undefined) return from.startsWith('.') ? undefined : { kind: 'library', from, name };
    const source = this.files.source(path);
    if (!source || ++this.steps > MAX_DEPTH) return undefined;
    scopesOf(source);
    const { body } = source.program;
    const found = body.map((statement) => exportedBy(statement, name)).find(Boolean);
    if (found?.from) return this.imported(source, found.from, lastName(found.local) ?? '');
    if (found) return this.of(source, found.local);
    return body
      .filter((statement) => statement.type === 'ExportAllDeclaration')
      .map((statement) => this.imported(source, statement.source.value, name))
      .find((each) => each?.kind === 'function');
  }
}

function definitionOf(files: Files, source: Source, element: Markup): Definition | undefined {
  if (element.type === 'JSXFragment' || isHost(element)) return { kind: 'host' };
  return new Definitions(files).of(source, element.openingElement.name);
}

/** The text of the project's file that defines a tag; empty for any other. */
export function definingTextOf(snapshot: Snapshot, source: Source, element: Markup): string {
  const definition = definitionOf(filesOf(snapshot), source, element);
  return definition?.kind === 'function' ? definition.source.text : '';
}

function isTested(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'LogicalExpression') return parent.left === node;
  return (
    parent?.type === 'UnaryExpression' || (parent !== undefined && 'test' in parent && parent.test === node)
  );
}

function isPlainInLibrary({ from, name }: { from: string; name: string }, tag: string): boolean {
  if (/^(@radix-ui\/|radix-ui$)/.test(from)) return ![name, from].some((each) => RADIX_INSPECTORS.test(each));
  if (/^(framer-motion|motion\/react)$/.test(from)) return /^[a-z]/.test(name);
  const isCompound = tag.includes('.') && PLAIN_CONTAINERS.has(tag.replaceAll('.', ''));
  return !COLLECTING_PACKAGES.test(from) && (isCompound || PLAIN_CONTAINERS.has(name));
}

/** Follows a value to wherever it ends up. */
class Flow {
  private readonly seen = new Set<Node>();

  constructor(
    private readonly files: Files,
    /** A value that may be null is told from an element by a mere test. */
    private readonly mayBeEmpty: boolean,
  ) {}

  isOnlyRendered(source: Source, node: Node): boolean {
    if (this.seen.has(node)) return true;
    this.seen.add(node);
    const { parent } = node;
    const [carrier, fn] = [carrierOf(node), returnerOf(node)];
    if (isTested(node) && this.mayBeEmpty) return false;
    if (carrier) return this.isOnlyRendered(source, carrier);
    if (isTested(node)) return true;
    if (fn) return this.isResultOnlyRendered(source, fn);
    if (isMarkup(parent)) return this.rendersProp(source, parent, 'children');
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
    return isPlainInLibrary(definition, tag) || (!this.mayBeEmpty && STACKS.has(definition.name));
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

function readsDeeply(files: Files, source: Source, element: Markup): boolean {
  const definition = definitionOf(files, source, element);
  if (definition?.kind === 'function')
    return /\.props\??\.children/.test(definition.source.text.replaceAll('this.props', ''));
  if (definition?.kind === 'host') return false;
  return (
    READING_PACKAGES.has(definition?.from ?? '') || READS_DEEPLY.test(tagOf(element).split('.').at(-1) ?? '')
  );
}

/** Whether anything but React may look at what stands at `place`, and so notice another element there. */
export function mayBeInspected(
  snapshot: Snapshot,
  source: Source,
  place: Node,
  mayBeEmpty: boolean,
): boolean {
  const files = filesOf(snapshot);
  if (markupAround(place).some((element) => readsDeeply(files, source, element))) return true;
  return !new Flow(files, mayBeEmpty).isOnlyRendered(source, place);
}
