import { isFunction, unexported, type Node } from '../../syntax/ast.js';
import { statementsOf } from '../../syntax/flow/jumps.js';
import { block, fits, inline, layOut, onePerLine } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf, type Style } from '../../syntax/edit/style.js';
import type { Source } from '../../syntax/source.js';
import { nodesOf } from '../../syntax/walk.js';
import { topLevelParts } from '../../syntax/type-text.js';
import { constantKeyword } from '../top-level.js';
import { isBundled, type Helper, type Parameter } from './helper.js';
import { headingOf, renderBody } from './render-body.js';
import { copiedParameters } from './render-locals.js';
import { tidied } from './tidy/index.js';
import { languageOf } from '../../syntax/sfc/scripts.js';

type Form = 'method' | 'declaration' | 'arrow' | 'expression' | 'named-expression';

/** `export default () => …` and `module.exports = () => …` show a taste for arrows. With `function` they show none for variables. */
function exportedArrowOf(statement: Node): Node | undefined {
  const value = statement.type === 'ExpressionStatement' ? statement.expression : statement;
  const exported = value.type === 'AssignmentExpression' ? value.right : value;
  return exported.type === 'ArrowFunctionExpression' ? exported : undefined;
}

function functionValueOf(statement: Node): Node | undefined {
  const init = statement.type === 'VariableDeclaration' ? statement.declarations[0].init : null;
  return init && isFunction(init) ? init : exportedArrowOf(statement);
}

/**
 * A declaration is hoisted, so it is always safe. Where the neighbours are all variables, so is the helper:
 * it stands before a statement that is not hoisted either, and so exists by the time that one can run.
 */
export function formOf({ region, receiver, conventions }: Helper): Form {
  if (receiver === 'method') return 'method';
  if (conventions.functionStyle === 'declaration') return 'declaration';
  const neighbours = (statementsOf(region.home.anchor.parent) ?? []).map(unexported);
  const values = neighbours.flatMap((statement) => functionValueOf(statement) ?? []);
  const isAskedFor = conventions.functionStyle === 'expression';
  if (values.length === 0 && !isAskedFor) return 'declaration';
  if (neighbours.some(({ type }) => type === 'FunctionDeclaration')) return 'declaration';
  const expressions = values.filter((value) => value.type === 'FunctionExpression');
  if (expressions.length > 0) return expressions.some(({ id }) => id) ? 'named-expression' : 'expression';
  const canBeArrow =
    styleOf(region.source).modern && receiver !== 'call' && region.traits.yields.length === 0;
  if (canBeArrow) return 'arrow';
  return isAskedFor ? 'named-expression' : 'declaration';
}

/** A module of its own has no neighbours to follow. */
export function formInNewModule(helper: Helper): Form {
  return helper.conventions.functionStyle === 'expression' ? formOf(helper) : 'declaration';
}

function methodModifiers({ region: { home }, name, typing }: Helper): string {
  const isStatic = home.kind === 'method' && home.anchor.static;
  return `${typing === 'typescript' && !name.startsWith('#') ? 'private ' : ''}${isStatic ? 'static ' : ''}`;
}

/** What stands before the parameters' opening bracket. */
function opening(helper: Helper, form: Form, style: Style): string {
  const { name, typing, typeParameters, region } = helper;
  const async = region.traits.awaits.length > 0 ? 'async ' : '';
  const star = region.traits.yields.length > 0 ? '*' : '';
  const isAmbiguous =
    form === 'arrow' &&
    /^(tsx|[cm]ts)$/.test(languageOf(region.source)) &&
    /^\w+$/.test(typeParameters.join());
  const generics =
    typing === 'typescript' && typeParameters.length > 0
      ? `<${typeParameters.join(', ')}${isAmbiguous ? ',' : ''}>`
      : '';
  const named = `${name}${generics}${style.spaceBeforeParen ? ' ' : ''}`;
  const variable = `${constantKeyword(region.source, region.home.anchor.parent)} ${name} = `;
  switch (form) {
    case 'method':
      return `${methodModifiers(helper)}${async}${star}${named}`;
    case 'arrow':
      return `${variable}${async}${generics}`;
    case 'declaration':
      return `${async}function${star} ${named}`;
    case 'expression':
      return `${variable}${async}function${star} ${generics}`;
    case 'named-expression':
      return `${variable}${async}function${star} ${named}`;
  }
}

/** What follows the closing brace. */
export function endOf(form: Form, { semi }: Style): string {
  return form === 'method' || form === 'declaration' ? '' : semi;
}

function typed({ name, type }: Parameter): string {
  return type === undefined ? name : `${name}: ${type}`;
}

/** `name: Type<…>` with one type argument a line, where the parameter is too long for a line of its own. */
function wrapped(style: Style, indent: string, parameter: string): string {
  const match = /^([\w$]+: [\w$.]+<)(.*)(>(?:\[\])?(?: \| undefined)?)$/.exec(parameter);
  const [, open = '', inner = '', close = ''] = match ?? [];
  const isOneType =
    topLevelParts(parameter.replace(/ \| undefined$/, ''), '|').length === 1 && !parameter.includes('> & ');
  if (!match || !isOneType || fits(style, indent, `${parameter},`)) return parameter;
  return onePerLine(style, indent, { open, items: topLevelParts(inner, ','), close });
}

function bundledHead(helper: Helper, indent: string, open: string, close: string): string {
  const style = styleOf(helper.region.source);
  const copies = copiedParameters(helper);
  const names = helper.parameters.map(({ name }) =>
    copies.has(name) ? `${name}: ${copies.get(name)}` : name,
  );
  if (helper.typing !== 'typescript')
    return layOut(style, indent, { open: `${open}{`, items: names, close: `}${close}` });
  if (helper.bundleType)
    return layOut(style, indent, {
      open: `${open}{`,
      items: names,
      close: `}: ${helper.bundleType}${close}`,
    });
  const members = onePerLine(style, indent, {
    open: '}: {',
    items: helper.parameters.map((parameter) => wrapped(style, indent + style.indent, typed(parameter))),
    close: `}${close}`,
    separator: ';',
  });
  return onePerLine(style, indent, { open: `${open}{`, items: names, close: members });
}

/** Type parameters go one a line when they would not fit before the bracket. */
function wrapGenerics(helper: Helper, indent: string, open: string): string {
  const style = styleOf(helper.region.source);
  const generics = `<${helper.typeParameters.join(', ')}>`;
  const [before, after] = open.split(generics);
  if (after === undefined || fits(style, indent, open)) return open;
  return onePerLine(style, indent, { open: `${before}<`, items: helper.typeParameters, close: `>${after}` });
}

/** With the parameters one by one, unless `bundled`. */
export function renderHead(helper: Helper, form: Form, indent: string, bundled = false): string {
  const style = styleOf(helper.region.source);
  const isTyped = helper.typing === 'typescript';
  const open = wrapGenerics(helper, indent, `${opening(helper, form, style)}(`);
  const close = `)${isTyped && helper.returnType ? `: ${helper.returnType}` : ''}${form === 'arrow' ? ' =>' : ''}`;
  if (bundled) return bundledHead(helper, indent, open, close);
  const list = {
    open,
    items: helper.parameters.map((parameter) => (isTyped ? typed(parameter) : parameter.name)),
    close,
  };
  const line = inline(style, list);
  // A pattern over several lines that was indented for a line of its own must get one.
  const isSetIn = list.items.some(
    (item) => item.includes('\n') && item.slice(item.lastIndexOf('\n') + 1).startsWith(indent + style.indent),
  );
  return list.items.length === 0 || (!isSetIn && fits(style, indent, `${line} {`))
    ? line
    : onePerLine(style, indent, {
        ...list,
        items: list.items.map((item) => wrapped(style, indent + style.indent, item)),
      });
}

/** Such a file is likely under `noImplicitAny`, where even an `any` must be written. */
function typesEveryParameter(source: Source): boolean {
  const named = nodesOf(source).filter(
    (node) =>
      (node.type === 'FunctionDeclaration' && node.params.length > 0) ||
      (node.type === 'MethodDefinition' && node.value.params.length > 0),
  );
  const documented = source.comments.filter(({ value }) => /@param +\{/.test(value));
  return documented.length >= Math.max(1, named.length);
}

/** Where the compiler lets parameters go untyped and the code does so, tags that mostly say `any` are noise. */
function isUndocumented({ region: { source }, parameters }: Helper): boolean {
  const isUntyped = parameters.some(({ type }) => type === 'any' || type === 'any[]');
  if (!isUntyped || source.comments.some(({ value }) => /@(param|type) +\{(any|\*)\}/.test(value)))
    return false;
  return !typesEveryParameter(source);
}

export function jsDoc(helper: Helper, bundled = false): string[] {
  const bundle = bundled
    ? ['options', 'params', 'args'].find((word) => !helper.parameters.some(({ name }) => name === word))
    : undefined;
  const prefix = bundle ? `${bundle}.` : '';
  const tags = [
    ...helper.typeParameters.map((name) => `@template ${name}`),
    ...(bundle ? [`@param {object} ${bundle}`] : []),
    ...helper.parameters.map(({ name, type }) => `@param {${type}} ${prefix}${name}`),
    ...(helper.returnType ? [`@returns {${helper.returnType}}`] : []),
  ];
  return helper.typing === 'jsdoc' && tags.length > 0 && !isUndocumented(helper)
    ? ['/**', ...tags.map((tag) => ` * ${tag}`), ' */']
    : [];
}

/** The helper with its comments, to stand at `indent`, which the first line does not include. */
export function renderHelper(helper: Helper, indent: string, form: Form = formOf(helper)): string {
  const { source } = helper.region;
  const style = styleOf(source);
  const heading = headingOf(helper).map(({ range }) => movedText(source, range, indent));
  const [bundled, copies] = [isBundled(helper), copiedParameters(helper)];
  const parameters = helper.parameters.map((each) => ({ ...each, name: copies.get(each.name) ?? each.name }));
  const signed = bundled ? helper : { ...helper, parameters };
  const head = renderHead(signed, form, indent, bundled);
  const body = tidied(helper, indent, renderBody(helper, indent + style.indent));
  const definition = block(style, indent, head, body);
  return [...heading, ...jsDoc(signed, bundled), definition + endOf(form, style)].join(style.eol + indent);
}
