import type { Node, Range, TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import { isStory } from '../modules/files.js';
import type { Variable } from '../scopes.js';
import { enclosingFunction } from '../walk.js';
import {
  deferredConditions,
  end,
  fixedParts,
  hold,
  literalsOf,
  type Call,
  type Hold,
  type Survey,
} from './survey.js';

// What compilers, extractors and test runners read from the text.

const TRANSLATES =
  /^((.+\.)?(\$?t|\$t[cem]|\$localize|translate|formatMessage|[dnp]*gettext)|_{1,2}|__n|_[nx]+|[nN]_|i18n\._|t\.(rich|markup|raw|has)|defineMessages?|useTranslations?|getTranslations|withTranslation|(.+\.)?getFixedT|.+\.i18n\.getMessage|.*[tT]ranslate\w*\.(instant|get|stream))$/;
const MESSAGE_FIELDS = new Set([
  'id',
  'defaultMessage',
  'description',
  'defaultValue',
  'message',
  'comment',
  'context',
  'ns',
  'namespace',
  'keyPrefix',
  'i18nKey',
]);
const MESSAGE_ELEMENTS = new Set(['Trans', 'Plural', 'SelectOrdinal', 'Translate', 'fbt']);
const MESSAGE_TAGS = new Set(['t', 'msg', 'defineMessage', '$localize', 'jt']);
const COMPILED_TAGS = /^(css|keyframes|createGlobalStyle|injectGlobal|gql|graphql|hbs|(styled|tw)\b.*)$/;
const COMPILED_CALLS = /^(graphql|gql|stylex\.(create\w*|define\w+|keyframes)|create(Lazy)?FileRoute)$/;
const MACRO_MODULES = /[./]macro(\.js)?$|^@compiled\/|styled-system\/(css|patterns|recipes)$/;
const CLASS_LISTS = /^(class(Name)?|\w+ClassName|tw|cn|cx|clsx|classnames|classNames|cva|tv|twMerge|twJoin)$/;
const VUE_MACROS = /^(define(Props|Emits|Expose|Options|Slots|Model|Page|PageMeta|RouteRules)|withDefaults)$/;
/** Svelte's, and those of Vue's reactivity transform. */
const RUNES = /^\$(state|derived|effect|props|bindable|inspect|host|ref|shallowRef|computed)(\.\w+)?$/;
/** These work their argument out again when something in it changes. */
const DEFERS = /^\$(derived|inspect)$/;
const HOISTED_MOCKS =
  /^((jest|vi|vitest|rs)\.(mock|unmock|hoisted|deepUnmock|(en|dis)ableAutomock)|mockNuxtImport|mockComponent)$/;
const STORY_FIELDS = new Set(['title', 'id', 'name', 'tags']);
const SETTINGS = new Set([
  'config',
  'dynamic',
  'dynamicParams',
  'revalidate',
  'fetchCache',
  'runtime',
  'preferredRegion',
  'maxDuration',
  'prerender',
]);

export function isHookName(name: string | undefined): boolean {
  return name !== undefined && /^use[A-Z0-9]/.test(name);
}

/** The values that make up a message, as against those that fill its placeholders. */
function messageIn(value: Node): Node[] {
  if (value.type !== 'ObjectExpression') return [value];
  return value.properties.flatMap((property) => {
    if (property.type !== 'Property') return [];
    if (property.value.type === 'ObjectExpression') return messageIn(property.value);
    return MESSAGE_FIELDS.has(lastName(property.key) ?? '') ? [property.value] : [];
  });
}

function messageOfCall(survey: Survey, { node }: Call): Hold[] {
  const holds = literalsOf(node.callee, node.arguments.flatMap(messageIn));
  // Extractors take the namespace of `t` from the `useTranslation('namespace')` in the same file.
  const binding = survey.scopes.variableOf(node.callee)?.defs[0]?.node;
  const from = binding?.type === 'VariableDeclarator' ? binding.init : undefined;
  const call = from?.type === 'AwaitExpression' ? from.argument : from;
  const hasNamespace = call?.type === 'CallExpression' && call.arguments.length > 0;
  return hasNamespace && holds.length > 0 ? [...holds, hold('file', node)] : holds;
}

function messageOfElement(survey: Survey, element: TSESTree.JSXElement): Hold[] {
  const { name, attributes } = element.openingElement;
  const tag = survey.pathOf(name);
  // The children and the names in them are the message.
  if (MESSAGE_ELEMENTS.has(tag)) return [hold('text', element)];
  if (tag !== 'FormattedMessage') return [];
  const values = attributes.flatMap((each) =>
    each.type === 'JSXAttribute' && MESSAGE_FIELDS.has(lastName(each.name) ?? '') ? [each.value] : [],
  );
  return literalsOf(name, values);
}

export function messages(survey: Survey): Hold[] {
  const tagged = survey
    .all('TaggedTemplateExpression')
    .filter(({ tag }) => MESSAGE_TAGS.has(survey.pathOf(tag)));
  return [
    ...survey.calls
      .filter(({ path }) => TRANSLATES.test(path))
      .flatMap((call) => messageOfCall(survey, call)),
    ...survey.all('JSXElement').flatMap((element) => messageOfElement(survey, element)),
    ...tagged.map((node) => hold('text', node)),
  ];
}

function wordsIn({ source }: Survey, { range }: Node): Range[] {
  const words = source.text.slice(...range).matchAll(/[^\s'"`{}$]{2,}/g);
  return Array.from(words, ({ index, 0: word }) => [range[0] + index, range[0] + index + word.length]);
}

export function classNames(survey: Survey): Hold[] {
  const attributes = survey.all('JSXAttribute').filter(({ name }) => CLASS_LISTS.test(lastName(name) ?? ''));
  const calls = survey.calls.filter(({ path }) => CLASS_LISTS.test(path));
  return [...attributes.map(({ value }) => value), ...calls.flatMap(({ node }) => node.arguments)]
    .flatMap(fixedParts)
    .flatMap((text) => wordsIn(survey, text))
    .map((range) => hold('text', { range }));
}

function isMacro(survey: Survey, name: Node): boolean {
  const declaration = survey.importOf(name);
  if (!declaration) return false;
  return (
    MACRO_MODULES.test(declaration.source.value) ||
    declaration.attributes?.some(({ value }) => value.value === 'macro')
  );
}

/** A macro that is a hook, as Lingui's `const { t } = useLingui()` is, rewrites the uses of what it declares. */
function usesOfResult({ scopes }: Survey, { parent }: Node): Node[] {
  const variables = parent?.type === 'VariableDeclarator' ? scopes.manager.getDeclaredVariables(parent) : [];
  return variables.flatMap(({ references }) => references.map(({ identifier }) => identifier));
}

export function macros(survey: Survey): Hold[] {
  const tagged = survey
    .all('TaggedTemplateExpression')
    .filter(({ tag }) => COMPILED_TAGS.test(survey.pathOf(tag)) || isMacro(survey, tag));
  const calls = survey.calls.filter(
    ({ node, path }) => COMPILED_CALLS.test(path) || isMacro(survey, node.callee),
  );
  const anchored = survey.calls.filter(({ node, path }) => {
    const from = survey.moduleOf(node.callee);
    return VUE_MACROS.test(path) ? !enclosingFunction(node) : /^@?next\/font\//.test(from);
  });
  return [
    ...[...tagged, ...calls.map(({ node }) => node)].map((node) => hold('text', node)),
    ...anchored.map(({ node }) => hold('place', node)),
    ...calls
      .filter(({ name }) => isHookName(name))
      .map(({ node }) => hold('text', node, ...usesOfResult(survey, node))),
  ];
}

/** Storybook builds its index from the text of these. */
function storyFields(survey: Survey): Node[] {
  const isIndexed = ({ key, parent }: TSESTree.Property): boolean => {
    const isOfStory = parent.parent.type !== 'Property' && parent.parent.type !== 'ArrayExpression';
    return isOfStory && STORY_FIELDS.has(lastName(key) ?? '') && !enclosingFunction(parent);
  };
  const fields = isStory(survey.source.path) ? survey.all('Property').filter(isIndexed) : [];
  return fields.flatMap(({ value }) => fixedParts(value));
}

export function settings(survey: Survey): Hold[] {
  const exported = survey
    .all('VariableDeclarator')
    .filter(
      ({ id, parent }) => parent.parent.type === 'ExportNamedDeclaration' && SETTINGS.has(lastName(id) ?? ''),
    )
    .flatMap(({ init }) => fixedParts(init));
  return [...exported, ...storyFields(survey)].map((literal) => hold('place', literal));
}

/** The compiler turns each use of such a variable into a read of its latest value. */
function usesOfReactive(variable: Variable, declarator: { range: Range }, isProxy: boolean): Hold[] {
  const uses = variable.references.filter(({ init }) => !init);
  const holdsStill = isProxy && uses.every((use) => !use.isWrite());
  if (variable.scope.block.type === 'Program')
    return uses.map(({ identifier }) => hold(holdsStill ? 'file' : 'binding', identifier));
  // Where it is only declared and handed back, it would come to stand after a `return`.
  if (holdsStill) return [hold('text', declarator, ...uses.slice(-1).map(({ identifier }) => identifier))];
  return [hold('text', declarator, ...uses.map(({ identifier }) => identifier))];
}

function holdsOfRune(survey: Survey, { node, path }: Call): Hold[] {
  const { parent } = node;
  const own = [hold('file', node), hold('text', node.callee, end(node))];
  if (path.startsWith('$effect') || path === '$inspect' || path === '$state.snapshot') return own;
  if (parent.type !== 'VariableDeclarator') return [hold('place', node.callee)];
  const variables = survey.scopes.manager.getDeclaredVariables(parent);
  const head = { range: [parent.range[0], node.callee.range[1]] as const };
  return [
    ...own,
    hold(enclosingFunction(node) ? 'text' : 'place', head),
    ...variables.flatMap((variable) => usesOfReactive(variable, head, path.startsWith('$state'))),
  ];
}

export function runes(survey: Survey): Hold[] {
  const isRune = ({ node, path }: Call): boolean => {
    const name = node.callee.type === 'MemberExpression' ? node.callee.object : node.callee;
    return RUNES.test(path) && !survey.scopes.variableOf(name);
  };
  const calls = survey.calls.filter(isRune);
  // Svelte reruns a `$:` statement when a variable that it names changes.
  const reactive = survey
    .all('LabeledStatement')
    .filter(({ label, parent }) => label.name === '$' && parent.type === 'Program');
  return [
    ...calls.flatMap((call) => holdsOfRune(survey, call)),
    ...calls.filter(({ path }) => DEFERS.test(path)).flatMap(({ node }) => deferredConditions(survey, node)),
    ...reactive.map((statement) => hold('place', statement)),
  ];
}

export function hoistedMocks(survey: Survey): Hold[] {
  return survey.calls.filter(({ path }) => HOISTED_MOCKS.test(path)).map(({ node }) => hold('place', node));
}

export function hookNames(survey: Survey): Hold[] {
  return survey.calls
    .filter(({ node }) => isHookName(lastName(node.callee)))
    .map(({ node }) => hold('text', node.callee, end(node)));
}

/** A test runner finds the snapshot by the place of its call, and writes the next one there. */
export function inlineSnapshots(survey: Survey): Hold[] {
  return survey.calls
    .filter(({ name }) => /^to\w+InlineSnapshot$/.test(name))
    .flatMap(({ node }) => literalsOf(end(node), node.arguments));
}
