import type { Group, Helper, Parameter } from '../../engine/extraction/helper.js';
import type { TypeImport, WrittenType } from '../../engine/type-oracle.js';
import { inline } from '../../syntax/edit/layout.js';
import { styleOf } from '../../syntax/edit/style.js';
import { each, type Each } from './copy.js';

/** What a user asks of the shared function's signature, by the names that its parameters have. */
export interface GivenSignature {
  /** The parameters that come first, in this order. */
  readonly order: readonly string[];
  readonly groups: readonly Group[];
  /** Also for `return`. */
  readonly types: ReadonlyMap<string, WrittenType>;
  /** New types that stand above the function, and what those need. */
  readonly declarations: readonly string[];
  readonly imports: readonly TypeImport[];
}

/** Whether the user has written the parameter's type, or that of its group, so that the compiler need not. */
export function isTypeGiven(signature: GivenSignature | undefined, name: string): boolean {
  return (
    !!signature && (signature.types.has(name) || signature.groups.some(({ inputs }) => inputs.includes(name)))
  );
}

function grouped(draft: Helper, parameters: readonly Parameter[], { inputs, type }: Group): Parameter[] {
  const braced = (items: readonly string[]): string =>
    inline(styleOf(draft.region.source), { open: '{', items, close: '}' });
  const members = parameters.filter(({ name }) => inputs.includes(name));
  const entries = members.map(({ name, argument }) => (name === argument ? name : `${name}: ${argument}`));
  return parameters.flatMap((parameter) => {
    if (parameter === members[0])
      return { name: braced(inputs), argument: braced(entries), type: type?.text };
    return members.includes(parameter) ? [] : parameter;
  });
}

/** No argument of a merger does anything but give a value, so they can stand in any order. */
export function withSignature(drafts: Each<Helper>, signature: GivenSignature | undefined): Each<Helper> {
  if (!signature) return drafts;
  const { order, groups, types } = signature;
  const rank = ({ name }: Parameter): number => (order.includes(name) ? order.indexOf(name) : order.length);
  const given = [...types.values(), ...groups.flatMap(({ type }) => type ?? [])];
  return each(drafts, (draft) => {
    const ordered = draft.parameters
      .map((parameter) => ({ ...parameter, type: types.get(parameter.name)?.text ?? parameter.type }))
      .sort((a, b) => rank(a) - rank(b));
    return {
      ...draft,
      parameters: groups.reduce<Parameter[]>((known, group) => grouped(draft, known, group), ordered),
      returnType: types.get('return')?.text ?? draft.returnType,
      imports: [...draft.imports, ...signature.imports, ...given.flatMap(({ imports }) => imports)],
    };
  });
}
