import type { Source } from '../../../syntax/source.js';
import { isFreeName } from '../../../engine/naming/fresh.js';
import { unionOf } from '../../../syntax/type-text.js';
import { agree, at, each, type Each } from '../copy.js';
import type { ModuleGraph } from '../../../syntax/modules/graph.js';
import { exportedName, originOf, topLevel } from '../../../syntax/modules/origins.js';
import { importsOf } from '../../../syntax/modules/imports.js';

const TOKEN = /(['"`])(?:\\.|(?!\1).)*\1|(?:typeof )?[\w$]+(?:\.[\w$]+)*|\s+|./g;
const LETTERS = ['T', 'U', 'V', 'TItem', 'TValue', 'TResult'];

export interface TypeParameter {
  readonly name: string;
  /** What it stands for in each copy. */
  readonly types: Each<string>;
  uses: number;
}

/** Finds one type for what the copies have in the same place: with a type parameter, or a union, where they differ. */
export class Generaliser {
  readonly parameters: TypeParameter[] = [];
  /** Set when there were more differences than names for them. */
  isOverrun = false;

  constructor(
    private readonly sources: Each<Source>,
    private readonly graph: ModuleGraph,
    private readonly usesUnions: boolean,
  ) {}

  /** The same name can mean another type in another file, and one that a file keeps to itself is of no use. */
  private areSame(tokens: Each<string>): boolean {
    if (agree(this.sources)) return agree(tokens);
    return agree(tokens, (token, index) => {
      const source = at(this.sources, index);
      const [root = '', ...members] = token.replace('typeof ', '').split('.');
      const variable = /^[A-Za-z]/.test(root) ? topLevel(source, root) : undefined;
      const isPrivate = variable && !importsOf(source).has(variable) && !exportedName(variable);
      const origin = variable ? originOf(source, variable, this.graph) : root;
      return [origin, isPrivate && index, ...members].join();
    });
  }

  private standIn(types: Each<string>, isWhole: boolean): string {
    if (this.usesUnions) return isWhole ? unionOf(types) : `(${unionOf(types)})`;
    // Two functions that do like things mostly have one signature.
    if (types.every((type) => /^typeof [\w$]+$/.test(type)) && agree(this.sources)) return types[0];
    let parameter = this.parameters.find((known) => known.types.join('\0') === types.join('\0'));
    if (!parameter) {
      const isFree = (name: string): boolean =>
        this.sources.every((source) => isFreeName(source, name)) &&
        !this.parameters.some((known) => known.name === name);
      const name = LETTERS.find(isFree);
      this.isOverrun ||= name === undefined || this.parameters.length >= 3;
      this.parameters.push((parameter = { name: name ?? 'T', types, uses: 0 }));
    }
    parameter.uses++;
    return parameter.name;
  }

  common(types: Each<string>): string {
    const lists = each(types, (type): readonly string[] => type.match(TOKEN) ?? []);
    const columns = lists[0].map((_, position) => each(lists, (list) => list[position] ?? ''));
    const isType = (column: Each<string>, position: number): boolean =>
      column.every((token) => /^[\w$'"`]/.test(token)) && !/^[<:?]$/.test(lists[0][position + 1] ?? '');
    const isAligned =
      agree(lists, ({ length }) => length) &&
      columns.every((column, position) => agree(column) || isType(column, position));
    if (!isAligned) return this.unaligned(types);
    const parts = columns.map((column, position) =>
      this.areSame(column) || !isType(column, position)
        ? column[0]
        : this.standIn(column, columns.length === 1),
    );
    return parts.join('').replace(/([<,:>[] ?)\(([^()]*)\)(?=[>,)\]]|$)/g, '$1$2');
  }

  private unaligned(types: Each<string>): string {
    // One copy's type is often the other's, narrowed.
    const members = types.map((type) => type.split(' | '));
    const widest = types.find((_, index) =>
      members.flat().every((member) => members[index]?.includes(member)),
    );
    return widest ?? this.standIn(types, true);
  }
}
