import type { Node } from '../../syntax/ast.js';
import { isElseIf, statementsOf } from '../../syntax/flow/jumps.js';
import type { Scope } from '../../syntax/scopes.js';
import { textOf } from '../../syntax/source.js';
import { fits, guard, inline, layOut, objectEntries, onePerLine, quoted } from '../../syntax/edit/layout.js';
import { styleOf, type Style } from '../../syntax/edit/style.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import { freeLocalName } from '../naming/fresh.js';
import { camelCase, wordsOf } from '../naming/words.js';
import { continuesLine } from '../region/declarations.js';
import { cleanUpAround } from '../../syntax/flow/clean-up.js';
import { isBundled, type Helper, type Result } from './helper.js';
import { endsTruthy, wrapsResults } from './protocol.js';
import type { SoleUse } from './sole-use.js';
import type { Shape } from '../region/shape.js';

function isAwaited({ region, conventions }: Helper): boolean {
  const isNeedless =
    conventions.noNeedlessAwait && region.shape.kind === 'tail' && !cleanUpAround(region.first);
  return region.traits.awaits.length > 0 && !isNeedless;
}

class CallSite {
  readonly style: Style;
  readonly indent: string;

  constructor(readonly helper: Helper) {
    const { source, textRange, first } = helper.region;
    this.style = styleOf(source);
    this.indent = indentAt(source, textRange[0]) + (isElseIf(first) ? this.style.indent : '');
  }

  /** The call with text before and after it, wrapped if the line would be too long. */
  call(before: string, after: string, column = ''): string {
    const { style, indent } = this;
    const list = this.argumentList(before, after);
    return fits(style, indent, column + inline(style, list)) || list.items.length === 0
      ? inline(style, list)
      : onePerLine(style, indent, list);
  }

  argumentList(before: string, after: string): Parameters<typeof inline>[1] {
    const { helper } = this;
    const { yields } = helper.region.traits;
    const operator = `${isAwaited(helper) ? 'await ' : ''}${yields.length > 0 ? 'yield* ' : ''}`;
    const [open, close] =
      operator && before.trimEnd().endsWith('!') ? [`${before}(`, `)${after}`] : [before, after];
    const typeArguments = helper.typeArguments.length > 0 ? `<${helper.typeArguments.join(', ')}>` : '';
    const callee = `${open}${operator}${helper.receiver === 'method' ? 'this.' : ''}${helper.name}${typeArguments}`;
    const values = helper.parameters.map(({ argument }) => argument);
    const entries = helper.parameters.map(({ name, argument }) =>
      name === argument ? name : `${name}: ${argument}`,
    );
    const positional =
      helper.receiver === 'call'
        ? { open: `${callee}.call(`, items: ['this', ...values] }
        : { open: `${callee}(`, items: values };
    return isBundled(helper)
      ? { open: `${callee}({`, items: entries, close: `})${close}` }
      : { ...positional, close: `)${close}` };
  }

  statement(before: string, after = ''): string {
    return this.call(before, after + this.style.semi);
  }

  jumpIf(test: string, jump: string): string {
    return guard(this.style, this.indent, test, jump + this.style.semi);
  }

  /** `const outcome = helper()`, and the name that it got. */
  keep(wishes: readonly string[]): [name: string, statement: string] {
    const { source, first, scopes } = this.helper.region;
    const shadows = (wish: string): boolean => {
      for (let scope: Scope | null = scopes.scopeAround(first); scope; scope = scope.upper)
        if (scope.set.has(wish)) return true;
      return false;
    };
    const choices = this.helper.conventions.noShadowing ? [...wishes, 'result', 'returned'] : [];
    const unused = choices.filter((wish) => !shadows(wish));
    const name = freeLocalName(source, first, unused.length > 0 ? unused : wishes);
    return [name, this.statement(`${this.style.modern ? 'const' : 'var'} ${name} = `)];
  }

  /** A name for an object of results, after what the helper says it gives. */
  keepResults(): [name: string, statement: string] {
    const noun = wordsOf(this.helper.name).slice(1);
    const isPlain = noun.length > 0 && noun.length < 4 && !noun.includes('and');
    return this.keep([
      ...(isPlain ? [camelCase(noun)] : []),
      'result',
      'outcome',
      camelCase([...noun, 'result']),
    ]);
  }

  pattern(results: readonly Result[]): string {
    const items = results.map(({ key, name }) => (key === name ? name : `${key}: ${name}`));
    return inline(this.style, { open: '{', items: objectEntries(this.style, items), close: '}' });
  }

  /** Statements that take the results out of the object `holder`. */
  unpack(holder: string): string[] {
    const { style, indent, helper } = this;
    const declared = (['const', 'let', 'var'] as const).flatMap((keyword) => {
      const group = helper.results.filter(({ declare }) => declare === keyword);
      if (!style.modern)
        return group.map(({ key, name }) => `${keyword} ${name} = ${holder}.${key}${style.semi}`);
      const items = group.map(({ key, name }) => (key === name ? name : `${key}: ${name}`));
      return group.length > 0
        ? [layOut(style, indent, { open: `${keyword} {`, items, close: `} = ${holder}${style.semi}` })]
        : [];
    });
    const assigned = helper.results.filter(({ declare }) => !declare);
    return [...declared, ...assigned.map(({ key, name }) => `${name} = ${holder}.${key}${style.semi}`)];
  }
}

/** A `let` keeps its annotation, which later assignments rely on, unless the helper's return type says the same. */
function bindingOf({ name, declare }: Result, { region, returnType }: Helper): string {
  if (!declare) return `${name} = `;
  const written = region.outputs.find((output) => output.name === name)?.identifiers[0]?.typeAnnotation;
  const type = written && declare !== 'const' ? textOf(region.source, written.typeAnnotation) : returnType;
  return `${declare} ${name}${type === returnType ? '' : `: ${type}`} = `;
}

function plainCall(site: CallSite): string[] {
  const { helper, style } = site;
  const [first] = helper.results;
  if (!first) return [site.statement('')];
  if (first.appended === 'text') return [site.statement(`${first.name} += `)];
  if (first.appended === 'items') return [site.statement(`${first.name}.push(...`, ')')];
  if (!wrapsResults(helper)) return [site.statement(bindingOf(first, helper))];
  if (style.modern && helper.results.every(({ declare }) => declare === first.declare)) {
    const pattern = site.pattern(helper.results);
    return [
      first.declare
        ? site.statement(`${first.declare} ${pattern} = `)
        : site.statement(`(${pattern} = `, ')'),
    ];
  }
  const [holder, statement] = site.keepResults();
  return [statement, ...site.unpack(holder)];
}

function tailCall(site: CallSite): string[] {
  const { region, conventions } = site.helper;
  // Lint rules take `return await` in a loop for needless, though the iterator would close too soon without it.
  const wouldLoseAwait = conventions.noNeedlessAwait && cleanUpAround(region.first) === 'iterator';
  if (!wouldLoseAwait || region.traits.awaits.length === 0) return [site.statement('return ')];
  const [name, statement] = site.keep(['result']);
  return [statement, `return ${name}${site.style.semi}`];
}

function optionalCall(site: CallSite, jump: string): string[] {
  const { helper } = site;
  const [[first], [output]] = [helper.results, helper.region.outputs];
  if (first && output && !wrapsResults(helper)) {
    const test = endsTruthy(output, helper.region) ? `!${first.name}` : `${first.name} === null`;
    return [site.statement(bindingOf(first, helper)), site.jumpIf(test, jump)];
  }
  const [holder, statement] = site.keepResults();
  return [statement, site.jumpIf(`!${holder}`, jump), ...site.unpack(holder)];
}

function flagCall(site: CallSite, { jump, jumpsOn }: Extract<Shape, { kind: 'flag' }>): string[] {
  const test = site.call(`if (${jumpsOn ? '' : '!'}`, ') {').slice('if ('.length, -') {'.length);
  return [site.jumpIf(test, jump)];
}

function outcomeCall(
  site: CallSite,
  shape: Extract<Shape, { kind: 'early-value' | 'boxed' | 'signal' | 'tagged' }>,
): string[] {
  const isValue = shape.kind === 'early-value' || shape.kind === 'boxed';
  const noun = wordsOf(site.helper.name).slice(1, 3);
  const [name, statement] = site.keep([
    ...(isValue ? ['earlyResult'] : ['outcome']),
    camelCase([...noun, isValue ? 'result' : 'outcome']),
  ]);
  switch (shape.kind) {
    case 'early-value':
      return [statement, site.jumpIf(shape.truthy ? name : `${name} !== undefined`, `return ${name}`)];
    case 'boxed':
      return [statement, site.jumpIf(name, `return ${name}.value`)];
    case 'tagged':
      return [statement, site.jumpIf(`${name}.done`, `return ${name}.value`), ...site.unpack(name)];
    case 'signal':
      return [
        statement,
        ...[...shape.words].map(([jump, word]) =>
          site.jumpIf(`${name} === ${quoted(site.style, word)}`, jump),
        ),
      ];
  }
}

function statementsFor(site: CallSite): string[] {
  const { shape, source, textRange, first } = site.helper.region;
  switch (shape.kind) {
    case 'plain':
      return plainCall(site);
    case 'tail':
      return tailCall(site);
    case 'flag':
      return flagCall(site, shape);
    case 'optional':
      return optionalCall(site, shape.jump);
    case 'expression': {
      const column = source.text
        .slice(source.text.lastIndexOf('\n', textRange[0]) + 1, textRange[0])
        .trimStart();
      const isChild = first.parent?.type === 'JSXElement' || first.parent?.type === 'JSXFragment';
      return [isChild ? site.call('{', '}', column) : site.call('', '', column)];
    }
    default:
      return outcomeCall(site, shape);
  }
}

function followsOpenStatement({ region: { source, first, textRange } }: Helper): boolean {
  const siblings: readonly Node[] = statementsOf(first.parent) ?? [];
  const previous = siblings[siblings.indexOf(first) - 1];
  const isClosed =
    previous && previous.range[1] <= textRange[0] && source.text[previous.range[1] - 1] === ';';
  return (
    !styleOf(source).semi ||
    (previous !== undefined &&
      !isClosed &&
      (previous.type === 'ExpressionStatement' || !previous.type.endsWith('Statement')))
  );
}

/** The call alone, on one line, for a caller that lays out the code around it. */
export function inlineCall(helper: Helper): string {
  const site = new CallSite(helper);
  return inline(site.style, site.argumentList('', ''));
}

/** The text that takes the place of the moved code. Its first line is not indented. */
export function renderCall(helper: Helper, use?: SoleUse): string {
  const site = new CallSite(helper);
  const { style, indent } = site;
  const { roles, source, textRange, shape, first } = helper.region;
  // A `var` that moves may still be assigned further down.
  const stayDeclared = roles.filter(
    (role) =>
      role.declaredInside && !role.declaredOutside && !role.output && (role.usedOutside || role.input),
  );
  const lines = [
    ...stayDeclared.map(({ variable }) => `var ${variable.name}${style.semi}`),
    ...(use ? [use.isOpen ? site.call(use.head, '') : site.statement(use.head)] : statementsFor(site)),
  ];
  const text = lines.join(style.eol + indent);
  if (shape.kind === 'expression' || use?.isOpen) return text;
  if (isElseIf(first)) return `{${style.eol}${indent}${text}${style.eol}${indentAt(source, textRange[0])}}`;
  const end = use?.end ?? textRange[1];
  const following = source.text.slice(end, end + 2000).replace(/^(\s|\/\/.*|\/\*[^]*?\*\/)*/, '');
  const start = continuesLine(text) && followsOpenStatement(helper) ? ';' : '';
  return start + text + (!style.semi && continuesLine(following) ? ';' : '');
}
