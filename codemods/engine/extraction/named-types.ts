import { onePerLine } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt } from '../../syntax/edit/trivia.js';
import { textOf, type Source } from '../../syntax/source.js';
import { objectMembers, onOneLine } from '../../syntax/type-text.js';
import { isFreeName } from '../naming/fresh.js';
import { camelCase, saysSomething, singular, spelledOut, wordsOf, type Words } from '../naming/words.js';
import { functionHomes, type Home } from '../region/home.js';
import { neededTypes, parameterText } from './generics.js';
import { isBundled, type Helper, type Parameter } from './helper.js';

/** Past this many characters a type is in the way of the signature that holds it, and sooner if it lists members. */
const LONGEST_INLINE = { reference: 70, object: 45 };

export interface NamedHelper extends Helper {
  readonly declaredTypes: readonly string[];
}

/** A class body can hold no type, so those of its methods stand before the class. */
export function homeForTypes(source: Source, home: Home): Home {
  return home.kind === 'method' ? (functionHomes(source, home.anchor).at(-1) ?? home) : home;
}

/** Whether the file declares the shapes of objects with `type` more often than with `interface`. */
function prefersAliases({ program }: Source): boolean {
  let lead = 0;
  for (const statement of program.body) {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (node?.type === 'TSInterfaceDeclaration') lead--;
    if (node?.type === 'TSTypeAliasDeclaration' && node.typeAnnotation.type === 'TSTypeLiteral') lead++;
  }
  return lead > 0;
}

/** A named object type, as the file would write it. `head` is its name with any type parameters. */
export function typeDeclaration(
  source: Source,
  indent: string,
  head: string,
  members: readonly string[],
): string {
  const style = styleOf(source);
  const brackets = prefersAliases(source)
    ? { open: `type ${head} = {`, close: `}${style.semi}` }
    : { open: `interface ${head} {`, close: '}' };
  return onePerLine(style, indent, { ...brackets, items: members, separator: ';' });
}

/** As `typeDeclaration`, for a type of any kind. */
export function namedType(source: Source, indent: string, head: string, type: string): string {
  const members = objectMembers(type);
  return members
    ? typeDeclaration(source, indent, head, members)
    : `type ${head} = ${type}${styleOf(source).semi}`;
}

/** The type parameters that a declaration of these types needs, as it declares them and as it is given them. */
export function genericsFor(
  { region, hoistedTypes }: Pick<Helper, 'region' | 'hoistedTypes'>,
  types: readonly string[],
): { declared: string; given: string } | undefined {
  const home = homeForTypes(region.source, region.home);
  const needed = neededTypes({ ...region, home, inputs: [], types: [] }, types);
  const isComplete = needed?.declarations.every((declaration) => hoistedTypes.includes(declaration));
  if (!needed || !isComplete || types.some((type) => /\bthis\b/.test(type))) return undefined;
  const list = (items: readonly string[]): string => (items.length > 0 ? `<${items.join(', ')}>` : '');
  return {
    declared: list(needed.parameters.map((parameter) => parameterText(region, parameter))),
    given: list(needed.parameters.map(({ name }) => name.name)),
  };
}

/** The name under which the file declares just this type, as it does once an earlier helper has needed it. */
function existingName(source: Source, type: string): string | undefined {
  const bare = (text: string): string => onOneLine(text).replace(/[\s;]/g, '');
  for (const node of source.program.body) {
    if (node.type !== 'TSTypeAliasDeclaration' && node.type !== 'TSInterfaceDeclaration') continue;
    const isAlias = node.type === 'TSTypeAliasDeclaration';
    const isPlain = !node.typeParameters && (isAlias || node.extends.length === 0);
    if (isPlain && bare(textOf(source, isAlias ? node.typeAnnotation : node.body)) === bare(type))
      return node.id.name;
  }
  return undefined;
}

/** A type that the author spelled out in an annotation of their own is left as they like it. */
function isUnwieldy(source: Source, type: string): boolean {
  if (objectMembers(type)) return type.length > LONGEST_INLINE.object;
  return (
    type.length > LONGEST_INLINE.reference && !/^[\w.]+<[\w\s,]*>$/.test(type) && !source.text.includes(type)
  );
}

class TypeNamer {
  /** The name of each type that the helpers so far have declared. */
  private readonly names = new Map<string, string>();

  name(helper: Helper): NamedHelper {
    const declaredTypes: string[] = [];
    if (helper.typing !== 'typescript') return { ...helper, declaredTypes };
    const parameters = helper.parameters.map((parameter) => this.shorten(helper, parameter, declaredTypes));
    const named = { ...helper, parameters, returnType: this.result(helper, declaredTypes), declaredTypes };
    if (!isBundled(helper)) return named;
    const type = `{ ${parameters.map(({ name, type: own }) => `${name}: ${own}`).join('; ')} }`;
    const wishes = ['options', 'params'].map((word) => [...wordsOf(helper.name), word]);
    return { ...named, bundleType: this.declare(helper, type, wishes, declaredTypes) };
  }

  private result(helper: Helper, declarations: string[]): string | undefined {
    const { returnType, region } = helper;
    const type = returnType?.replace(/^Promise<(\{.*\}(?: \| \w+)*|[^|&]*)>$/, '$1') ?? '';
    if (type.length <= LONGEST_INLINE.reference || !isUnwieldy(region.source, type)) return returnType;
    const noun = wordsOf(helper.name).slice(1);
    const wishes = [
      ...(noun.length > 1 ? [noun] : []),
      [...new Set([...noun, 'result'])],
      [...wordsOf(helper.name), 'result'],
    ];
    const name = this.declare(helper, type, wishes, declarations);
    return name ? returnType?.replace(type, () => name) : returnType;
  }

  private shorten(helper: Helper, parameter: Parameter, declarations: string[]): Parameter {
    const [, whole = '', suffix = ''] =
      /^(.*?)((?:\[\])?(?: \| (?:undefined|null))*)$/.exec(parameter.type ?? '') ?? [];
    const [type, rest] = objectMembers(whole) ? [whole, suffix] : [parameter.type ?? '', ''];
    if (!parameter.argument || !isUnwieldy(helper.region.source, type)) return parameter;
    const words = spelledOut(wordsOf(parameter.name));
    const noun = rest.startsWith('[]') ? singular(words) : words;
    const qualified = [...new Set([...wordsOf(helper.name).slice(1), ...noun])];
    const wishes = noun.length > 1 && saysSomething(noun) ? [noun, qualified] : [qualified];
    const name = this.declare(helper, type, wishes, declarations);
    return name ? { ...parameter, type: name + rest } : parameter;
  }

  private declare(
    helper: Helper,
    type: string,
    wishes: readonly Words[],
    declarations: string[],
  ): string | undefined {
    const { source, home } = helper.region;
    const generics = genericsFor(helper, [type]);
    const known = this.names.get(type) ?? existingName(source, type);
    if (!generics || known) return generics && known + generics.given;
    const name = wishes
      .map((words) => camelCase(['', ...words]))
      .find((wish) => isFreeName(source, wish) && ![...this.names.values()].includes(wish));
    if (!name) return undefined;
    this.names.set(type, name);
    const indent = indentAt(source, homeForTypes(source, home).anchor.range[0]);
    declarations.push(namedType(source, indent, name + generics.declared, type));
    return name + generics.given;
  }
}

/** Gives a name to the object that bundled parameters travel in, and to each type in a signature that is too long. */
export function withNamedTypes(helpers: readonly Helper[]): NamedHelper[] {
  const namer = new TypeNamer();
  return helpers.map((helper) => namer.name(helper));
}
