import { capturesOf, isSettledAt, isWithin, renamed } from '../../engine/react/captures.js';
import type { Origin } from '../../engine/react/declare.js';
import { isInReach, type InReach } from '../../engine/react/in-reach.js';
import type { ReactReason } from '../../engine/react/refusals.js';
import { setOf } from '../../engine/naming/vocabulary.js';
import { camelCase, isVerb, wordsOf } from '../../engine/naming/words.js';
import { traitsOf } from '../../engine/region/traits.js';
import type { Node } from '../../syntax/ast.js';
import { pathOf } from '../../syntax/paths.js';
import { isHookName, pinAgainstReplacing } from '../../syntax/pinned/index.js';
import type { Variable } from '../../syntax/scopes.js';
import type { Source } from '../../syntax/source.js';
import { callbackProp } from './callbacks.js';
import { rangesOf, type Argument, type Moved, type Prop, type PropNames } from './interface.js';
import { groupByPath, instanceUse, propertyUses } from './properties.js';
import type { Site } from './sites.js';

/** They mean little without their owner. */
const BARE_FIELDS = setOf(
  'children code count data id index items key kind name size state status type value',
);

function propertyProp(
  source: Source,
  names: PropNames,
  site: Site,
  group: readonly Node[],
): Prop | undefined {
  const first = group.find((node) => isWithin([site.range], node)) ?? group[0];
  if (!first || group.some(({ range }) => pinAgainstReplacing(source, range))) return undefined;
  const path = pathOf(first)?.split('.') ?? [];
  const [own, qualified] = [path.at(-1), camelCase(path.slice(-2).flatMap(wordsOf))];
  const isClear = /^(props|state|this)$/.test(path.at(-2) ?? '') || !BARE_FIELDS.has(own ?? '');
  const name = names.take(isClear ? [own, qualified] : [qualified, own]);
  const edits = group.map(({ range }) => ({ range, text: name ?? '' }));
  return name === undefined
    ? undefined
    : { name, passed: { kind: 'expression', range: first.range }, type: { of: first }, edits };
}

/** A prop is `onSave` by custom where its value is `handleSave` or `saveHandler`, and `children` only if it is the holder's. */
function customaryName({ name, identifiers: [id] }: Variable): string | undefined {
  if (name === 'children' && id?.parent.type === 'VariableDeclarator') return 'childItems';
  const [first, ...rest] = wordsOf(name);
  if (isVerb(first) && rest.at(-1) === 'handler') return camelCase(['on', first, ...rest.slice(0, -1)]);
  return /^handle[A-Z]/.test(name) ? name.replace('handle', 'on') : undefined;
}

function variableProp(
  names: PropNames,
  site: Site,
  variable: Variable,
  uses: readonly Node[],
): Prop | undefined {
  const reserved = names.reserved.get(variable.name);
  const name = reserved ? names.take([reserved]) : (names.take([customaryName(variable)]) ?? variable.name);
  const first = uses.find((use) => isWithin([site.range], use)) ?? uses[0];
  if (!name || !first || isHookName(name)) return undefined;
  const edits = name === variable.name ? [] : uses.map((use) => renamed(use, name));
  return { name, passed: { kind: 'name', name: variable.name }, type: { of: first }, edits, variable };
}

function parameterProps(site: Site, { reserved }: PropNames): (Prop | undefined)[] {
  if (site.kind !== 'function') return [];
  return site.fn.params.map((param, index) => {
    if (param.type !== 'Identifier' || reserved.has(param.name) || param.name === 'this') return undefined;
    const passed = site.places.map((call): Argument | undefined => {
      const argument = call.type === 'CallExpression' ? call.arguments[index] : undefined;
      return argument && { kind: 'expression', range: argument.range };
    });
    const written = param.typeAnnotation?.typeAnnotation;
    return {
      name: param.name,
      passed,
      type: written ? { written } : { of: param },
      edits: [],
      optional: param.optional,
    };
  });
}

/** The props that the moved code needs, without the variables that are `inReach` of it. */
export function propsOf(
  origin: Origin,
  moved: Moved,
  names: PropNames,
  inReach: InReach,
): Prop[] | ReactReason {
  const { source, home } = origin;
  const { site, along, left } = moved;
  const props = parameterProps(site, names);
  for (const [variable, uses] of capturesOf(source, home, rangesOf(moved), left).values) {
    if (isInReach(inReach, variable)) continue;
    if (!site.places.every((place) => isSettledAt(source, variable, place))) return 'unsettled-value';
    const groups = propertyUses(source, site, variable, uses);
    const whole = uses.filter(
      (use) =>
        !isWithin(
          groups.flat().map(({ range }) => range),
          use,
        ),
    );
    if (whole.length > 0)
      props.push(
        callbackProp(source, site, names, variable, whole) ?? variableProp(names, site, variable, whole),
      );
    props.push(...groups.map((group) => propertyProp(source, names, site, group)));
  }
  const selves = traitsOf([...along, ...site.nodes]).this.filter((self) => !isWithin(left, self));
  const fields = selves.flatMap((self) => instanceUse(self, site) ?? []);
  props.push(...groupByPath(fields).map((group) => propertyProp(source, names, site, group)));
  const named = props.filter((prop) => prop !== undefined);
  const isDistinct = new Set(named.map(({ name }) => name)).size === props.length;
  if (!isDistinct || fields.length < selves.length) return 'bound-to-place';
  // Values come before callbacks by custom. A call's own arguments keep their order.
  const rank = ({ name, passed }: Prop): number =>
    Number('kind' in passed && /^(on|set|handle)[A-Z]/.test(name));
  return named.sort((a, b) => rank(a) - rank(b));
}
