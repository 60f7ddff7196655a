import { isFunction } from '../../syntax/ast.js';
import { lastName } from '../../syntax/function-name.js';
import { exportedName } from '../../syntax/modules/origins.js';
import type { Source } from '../../syntax/source.js';
import type { Region } from '../region/region.js';
import { SHARE } from './confidence.js';
import { SYNONYMS } from './vocabulary.js';
import { wordsOf, type Words } from './words.js';

/** How a file names its own functions. */
export interface Habits {
  readonly isSnakeCase: boolean;
  /** Nearly all of those at its top start with an underscore. */
  readonly marksPrivate: boolean;
  /** How many of them start with each word. */
  readonly verbs: ReadonlyMap<string, number>;
}

/** One function may be chance. */
const HABIT_FROM = 2;

const bySource = new WeakMap<Source, Habits>();

/** How many more of these names are in snake case than in camel case. */
function snakeLead(names: readonly string[]): number {
  const count = (pattern: RegExp): number => [...new Set(names)].filter((name) => pattern.test(name)).length;
  return count(/^[a-z]+_[a-z]/) - count(/^[a-z]+[A-Z]/);
}

function marksPrivate({ source, scopes }: Region): boolean {
  const names = (scopes.manager.acquire(source.program, true)?.variables ?? [])
    .filter(({ defs: [definition] }) => {
      const value = definition?.node.type === 'VariableDeclarator' ? definition.node.init : definition?.node;
      return !!value && isFunction(value);
    })
    .filter((variable) => exportedName(variable) === undefined)
    .map(({ name }) => name);
  const marked = names.filter((name) => name.startsWith('_')).length;
  return marked > HABIT_FROM && marked >= SHARE.nearlyAll * names.length;
}

function observe(region: Region): Habits {
  const { manager } = region.scopes;
  const functions = manager.scopes.flatMap(({ block, type }) => {
    if (type !== 'function' || !isFunction(block)) return [];
    const { parent } = block;
    const holder =
      parent.type === 'VariableDeclarator'
        ? parent.id
        : parent.type === 'MethodDefinition'
          ? parent.key
          : undefined;
    return lastName(block.id ?? holder) ?? [];
  });
  const variables = manager.scopes
    .flatMap((scope) => scope.variables)
    .filter(({ defs }) => defs[0]?.type === 'Variable');
  const verbs = new Map<string, number>();
  for (const [verb = ''] of functions.map(wordsOf)) verbs.set(verb, (verbs.get(verb) ?? 0) + 1);
  const lead = snakeLead(functions);
  return {
    verbs,
    marksPrivate: marksPrivate(region),
    isSnakeCase: lead > 0 && lead + snakeLead(variables.map(({ name }) => name)) > 0,
  };
}

export function habitsOf(region: Region): Habits {
  let habits = bySource.get(region.source);
  if (!habits) bySource.set(region.source, (habits = observe(region)));
  return habits;
}

export function synonymsOf(verb: string): readonly string[] {
  return SYNONYMS.find((group) => group.includes(verb))?.filter((other) => other !== verb) ?? [];
}

/** With the file's own word for the verb, where it keeps to another. */
export function inOwnWords({ verbs }: Habits, [verb = '', ...noun]: Words): Words {
  const usual = verbs.has(verb)
    ? undefined
    : synonymsOf(verb).find((other) => (verbs.get(other) ?? 0) >= HABIT_FROM);
  return [usual ?? verb, ...noun];
}
