import { contains, type Node, type Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { commentsIn, withComments } from '../../syntax/edit/trivia.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { onOneLine } from '../../syntax/type-text.js';
import { canLiftOut } from '../region/declarations.js';
import { isVisibleAt, type Home } from '../region/home.js';
import { lookUp } from '../region/mentions.js';
import { TYPE_NAME } from './generics.js';

// `type Row = Entry<T>` in a function cannot leave it without its `T`. Code that leaves says `Entry<T>`.

/** Past this many characters, the alias is worth more than the cut. */
const LONGEST_MEANING = 60;

interface Alias {
  readonly declaration: Node;
  readonly meaning: string;
  /** The variables that the meaning names. */
  readonly named: readonly Variable[];
}

const aliasesBySource = new WeakMap<Source, ReadonlyMap<Variable, Alias>>();

function isTypeParameter({ defs }: Variable): boolean {
  return defs[0]?.node.type === 'TSTypeParameter';
}

/** One whose meaning needs no brackets, and means the same wherever the alias is in scope. */
function aliasOf(source: Source, variable: Variable): Alias | undefined {
  const declaration = variable.defs.length === 1 ? variable.defs[0]?.node : undefined;
  if (declaration?.type !== 'TSTypeAliasDeclaration' || declaration.typeParameters) return undefined;
  const { typeAnnotation: type } = declaration;
  const meaning = onOneLine(textOf(source, type));
  const isShort =
    isOneOf(type.type, ['TSArrayType', 'TSIndexedAccessType', 'TSTypeReference']) &&
    meaning.length <= LONGEST_MEANING;
  if (!isShort || commentsIn(source, withComments(source, declaration.range)).length > 0) return undefined;
  const { references, manager } = scopesOf(source);
  const named = references
    .filter(({ identifier }) => contains(type.range, identifier.range))
    .flatMap(({ resolved }) => resolved ?? []);
  const words: readonly string[] = meaning.match(/[\w$]+/g) ?? [];
  const isShadowed = manager.scopes.some(
    (scope) =>
      contains(variable.scope.block.range, scope.block.range) &&
      scope.variables.some(
        (other) =>
          (other.isTypeVariable || words.includes('typeof')) &&
          words.includes(other.name) &&
          !named.includes(other),
      ),
  );
  // `extends` and `implements` take only a name.
  const isNamedOnly = variable.references.some(({ identifier }) =>
    isOneOf(identifier.parent.type, ['TSClassImplements', 'TSInterfaceHeritage']),
  );
  const isBound = isShadowed || isNamedOnly || words.includes('this');
  return named.some(isTypeParameter) && !isBound && canLiftOut(source, declaration)
    ? { declaration, meaning, named }
    : undefined;
}

/** The short aliases in the functions of a file that depend on type parameters. */
export function localAliasesOf(source: Source): ReadonlyMap<Variable, Alias> {
  const known = aliasesBySource.get(source);
  if (known) return known;
  const aliases = new Map<Variable, Alias>();
  const scopes = isTypeScript(source) ? scopesOf(source).manager.scopes : [];
  for (const variable of scopes.flatMap(({ block, variables }) => (block.parent ? variables : []))) {
    const alias = aliasOf(source, variable);
    if (alias) aliases.set(variable, alias);
  }
  aliasesBySource.set(source, aliases);
  return aliases;
}

/** The aliases that some code leaves behind on its way to a new home. */
export class LeftAliases {
  private readonly aliases: ReadonlyMap<Variable, Alias>;

  constructor(
    private readonly source: Source,
    home: Home,
    private readonly moved: readonly Range[],
  ) {
    const isLeft = ([variable, { declaration, named }]: [Variable, Alias]): boolean =>
      !isVisibleAt(home, variable) &&
      !this.moves(declaration) &&
      named.every((each) => isTypeParameter(each) || isVisibleAt(home, each));
    this.aliases = new Map([...localAliasesOf(source)].filter(isLeft));
  }

  /** A type as it was written for the code at `first`, without them. */
  spell(type: string, first: Node): string {
    if (this.aliases.size === 0) return type;
    const site = { scopes: scopesOf(this.source), first };
    return type.replace(new RegExp(`(['"]).*?\\1|${TYPE_NAME.source}`, 'g'), (name) => {
      const variable = lookUp(site, name);
      return (variable && this.aliases.get(variable)?.meaning) ?? name;
    });
  }

  /** The types that code needs which named these. */
  resolve(types: readonly Variable[]): Variable[] {
    return types.flatMap((type) => this.aliases.get(type)?.named.filter(isTypeParameter) ?? type);
  }

  /** For the code that moves. */
  get edits(): Edit[] {
    return [...this.aliases].flatMap(([{ references }, { meaning }]) =>
      references
        .filter(({ identifier }) => this.moves(identifier))
        .map(({ identifier }) => ({ range: identifier.range, text: meaning })),
    );
  }

  /** The declarations that nothing is left to use. */
  get unused(): Node[] {
    return [...this.aliases]
      .filter(
        ([{ references }]) =>
          references.length > 0 && references.every(({ identifier }) => this.moves(identifier)),
      )
      .map(([, { declaration }]) => declaration);
  }

  private moves({ range }: Node): boolean {
    return this.moved.some((each) => contains(each, range));
  }
}
