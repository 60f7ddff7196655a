import { lastName } from '../../syntax/function-name.js';
import { isTypeScript } from '../../syntax/source.js';
import type { Snapshot } from '../contract.js';
import { bodyOf } from '../region/home.js';
import type { Region } from '../region/region.js';
import { traitsOf } from '../region/traits.js';
import { isFreeName } from './fresh.js';
import { fromComment } from './from-comment.js';
import { fromEffects } from './from-effects.js';
import { fromOutputs } from './from-outputs.js';
import { fromResult } from './from-result.js';
import { fromScanning } from './from-scanning.js';
import { fromSetting } from './from-setting.js';
import { hookIdeas } from './hooks.js';
import { lastResorts } from './last-resort.js';
import { camelCase, wordsOf, type Idea } from './words.js';

/** Below this, a name would mislead more often than it helps. */
const HONEST = 0.4;

export interface ChosenName {
  readonly name: string;
  readonly quality: number;
}

/** Possible names for a region's helper, best first, whether or not they are free. */
export function nameIdeas(region: Region): Idea[] {
  const ideas = [fromComment, fromOutputs, fromEffects, fromResult, fromScanning, fromSetting].flatMap(
    (source) => source(region),
  );
  const fitting = region.traits.hooks.length > 0 ? hookIdeas(region, ideas) : ideas;
  return fitting.filter(({ quality }) => quality >= HONEST).sort((a, b) => b.quality - a.quality);
}

function usesSnakeCase({ scopes }: Region): boolean {
  const variables = scopes.manager.scopes.flatMap((scope) => scope.variables);
  const lead = (type: string): number => {
    const names = [
      ...new Set(variables.filter(({ defs }) => defs[0]?.type === type).map(({ name }) => name)),
    ];
    const count = (pattern: RegExp): number => names.filter((name) => pattern.test(name)).length;
    return count(/^[a-z]+_[a-z]/) - count(/^[a-z]+[A-Z]/);
  };
  return lead('FunctionName') > 0 && lead('FunctionName') + lead('Variable') > 0;
}

/** `#name` only where the method uses such names already: a proxy or a borrowed `this` has none. */
export function spellName({ home, source }: Region, name: string): string {
  const bare = name.replace(/^[#_]/, '');
  if (home.kind !== 'method') return name.replace(/^#/, '');
  const body = bodyOf(home.anchor);
  const ownPrivate =
    body &&
    traitsOf([body]).classBound.some(
      ({ type, parent }) =>
        type === 'PrivateIdentifier' &&
        parent.type === 'MemberExpression' &&
        parent.object.type === 'ThisExpression',
    );
  if (ownPrivate && !home.anchor.static) return `#${bare}`;
  const hasUnderscores = home.anchor.parent.body.some(
    (member) => member.type === 'MethodDefinition' && lastName(member.key)?.startsWith('_'),
  );
  return hasUnderscores || !isTypeScript(source.path) ? `_${bare}` : bare;
}

export function isAvailable(region: Region, name: string, { mentions }: Snapshot): boolean {
  const mayOverride = region.home.kind === 'method' && !name.startsWith('#');
  return isFreeName(region.source, name) && !(mayOverride && mentions?.(name));
}

const snakeCased = new WeakMap<object, boolean>();

/** The best name that is free and not `reserved`, in the file's own spelling. */
export function bestName(
  region: Region,
  context: Snapshot,
  reserved: readonly string[] = [],
): ChosenName | undefined {
  if (!snakeCased.has(region.source)) snakeCased.set(region.source, usesSnakeCase(region));
  const isSnake = snakeCased.get(region.source) && region.traits.hooks.length === 0;
  const placeholders = context.nameLater ? placeholdersFor(region) : [];
  for (const { words, quality } of [
    ...nameIdeas(region),
    ...lastResorts(region, context.thresholds),
    ...placeholders,
  ]) {
    const name = spellName(region, isSnake ? words.join('_') : camelCase(words));
    if (!reserved.includes(name) && isAvailable(region, name, context)) return { name, quality };
  }
  return undefined;
}

export function placeholdersFor({ traits, range }: Region): Idea[] {
  return [
    {
      words: wordsOf(`${traits.hooks.length > 0 ? 'use' : ''} unnamed at ${range[0]} to ${range[1]}`),
      quality: 0,
    },
  ];
}
