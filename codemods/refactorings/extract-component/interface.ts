import { isUsable } from '../../engine/naming/fresh.js';
import { isWithin, referencesIn } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { usesThemeUi } from '../../engine/react/project.js';
import type { Node, Range } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { walk } from '../../syntax/walk.js';
import type { Site } from './sites.js';

// What a new component takes, and the names that are free for it.

/** What one call passes: an expression, the text of a string, or markup between its tags. */
export type Argument =
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'expression' | 'children'; readonly range: Range }
  | { readonly kind: 'string'; readonly quoted: string };

export interface Prop {
  readonly name: string;
  /** The same for every call, or one for each; undefined where a call leaves it out. */
  readonly passed: Argument | readonly (Argument | undefined)[];
  /** Its type is this node's, the one that is expected there, the one written there, or is known. */
  readonly type:
    | { readonly of: Node }
    | { readonly expected: Node }
    | { readonly written: Node }
    | 'string'
    | '() => void'
    | 'ReactNode';
  /** What makes the moved code use it. */
  readonly edits: readonly Edit[];
  readonly variable?: Variable;
  readonly optional?: boolean;
}

/** The code that a component is made of. */
export interface Moved {
  readonly site: Site;
  /** Declarations that go into it. */
  readonly along: readonly Node[];
  /** Parts of the site that stay at the calls. */
  readonly left: readonly Range[];
}

/** React or a styling library takes a prop of such a name for itself. */
const RESERVED = new Map([
  ['key', 'itemKey'],
  ['ref', 'elementRef'],
  ['css', 'cssStyles'],
  ['tw', 'twStyles'],
]);
const RESERVED_BY_THEME_UI = new Map([...RESERVED, ['sx', 'sxStyles']]);

export function rangesOf({ site, along }: Moved): Range[] {
  return [...along.map(({ range }) => range), site.range];
}

/** Hands out names that nothing in the moved code or the module has. */
export class PropNames {
  private readonly taken = new Set<string>();
  /** What stands in for each name that a prop cannot have. */
  readonly reserved: ReadonlyMap<string, string>;

  constructor({ source, home, snapshot }: Origin, moved: Moved) {
    this.reserved = usesThemeUi(source, snapshot) ? RESERVED_BY_THEME_UI : RESERVED;
    for (const name of home.scope.set.keys()) this.taken.add(name);
    for (const root of [...moved.along, ...moved.site.nodes]) {
      walk(root, (node) => {
        if (node.type === 'Identifier' && scopesOf(source).variableOf(node)) this.taken.add(node.name);
        return !isWithin(moved.left, node);
      });
    }
    for (const { identifier } of rangesOf(moved).flatMap((range) => referencesIn(source, range)))
      if (!isWithin(moved.left, identifier)) this.taken.add(identifier.name);
  }

  take(wishes: readonly (string | undefined)[]): string | undefined {
    const name = wishes.find(
      (wish) => wish && isUsable(wish) && !this.taken.has(wish) && !this.reserved.has(wish),
    );
    if (name) this.taken.add(name);
    return name;
  }
}
