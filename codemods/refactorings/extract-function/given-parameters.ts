import type { Snapshot } from '../../engine/contract.js';
import { canDestructure, type Group, type Helper } from '../../engine/extraction/helper.js';
import { isTypeScript, type Source } from '../../syntax/source.js';
import type { GivenSignature } from '../merge-duplicates/signature.js';
import {
  declarationsOf,
  isDeclaration,
  problemsWithType,
  problemsWithTypes,
  writtenType,
  type GivenTypes,
} from './given-types.js';

const GROUP = /^\s*\{([^{}]+)\}\s*(?::\s*([^]+))?$/;

interface GivenGroup {
  readonly inputs: readonly string[];
  readonly type: string | undefined;
}

/** `{ a, b }: Type` makes one parameter of several inputs. */
function groupIn(parameter: string): GivenGroup | undefined {
  const [, members, type] = GROUP.exec(parameter) ?? [];
  return members ? { inputs: members.split(',').map((name) => name.trim()), type } : undefined;
}

function givenGroups(parameters: readonly string[]): GivenGroup[] {
  return parameters.flatMap((parameter) => groupIn(parameter) ?? []);
}

export function inputsIn(parameters: readonly string[]): string[] {
  return parameters.flatMap((parameter) => groupIn(parameter)?.inputs ?? parameter);
}

export function typesIn(parameters: readonly string[]): string[] {
  return givenGroups(parameters).flatMap(({ type }) => type ?? []);
}

export function groupsIn(parameters: readonly string[]): Group[] {
  return givenGroups(parameters).map(({ inputs, type }) => ({
    inputs,
    type: type ? writtenType(type) : undefined,
  }));
}

/** What a user asks of a function's signature, by the names of its inputs. */
export interface GivenParameters {
  readonly types?: GivenTypes;
  /** The inputs that come first, in this order. `{ a, b }: Type` takes several as one object. */
  readonly parameters?: readonly string[];
  /** What the function calls its inputs. */
  readonly names?: Readonly<Record<string, string>>;
}

function problemsWithGroups(
  { parameters = [], names = {} }: GivenParameters,
  helper: Helper,
  { types }: Snapshot,
): string[] {
  const groups = givenGroups(parameters);
  if (groups.length === 0) return [];
  const { source } = helper.region;
  const isTyped = isTypeScript(source);
  if (!canDestructure(helper.region) || (!isTyped && types?.checks(source.path)))
    return ['The function cannot take a destructured object here.'];
  const members = groups.flatMap(({ inputs }) => inputs);
  const count = helper.parameters.length - members.length + groups.length;
  const keepsKeys = ({ inputs, type }: GivenGroup): boolean =>
    inputs.some((name) => Object.hasOwn(names, name)) && type !== undefined && !isDeclaration(type);
  const problems = [
    new Set(members).size < members.length && 'An input is grouped twice.',
    groups.some(keepsKeys) &&
      'An input that is grouped cannot be renamed, unless its group declares its type.',
    count > helper.maxParameters &&
      `That leaves ${count} parameters, and ${helper.maxParameters} are the most.`,
    groups.some(({ type }) => isTyped !== (type !== undefined)) &&
      'A group has a type in TypeScript, as in `{ a, b }: Type`, and nowhere else.',
  ];
  return [
    ...problems.filter((problem) => problem !== false),
    ...typesIn(parameters).flatMap((type) => problemsWithType(type, source)),
  ];
}

/** `inputs` are the names that may be given. */
export function problemsWithParameters(
  given: GivenParameters,
  helper: Helper,
  inputs: readonly string[],
  snapshot: Snapshot,
): string[] {
  const { parameters = [], names = {} } = given;
  if (Object.keys(names).length > 0 && helper.region.home.kind === 'method')
    return ['The parameters of a method cannot be renamed.'];
  const strays = [...new Set([...inputsIn(parameters), ...Object.keys(names)])]
    .filter((name) => !inputs.includes(name))
    .map(
      (name) =>
        `${JSON.stringify(name)} is no parameter; the function takes: ${inputs.join(', ') || 'nothing'}.`,
    );
  return [...strays, ...problemsWithGroups(given, helper, snapshot)];
}

/** For the function of a merge. `isFixed` if it calls itself or is a component, and so must keep its parameters. */
export function problemsWithShared(
  given: GivenParameters,
  helper: Helper,
  isFixed: boolean,
  snapshot: Snapshot,
): string[] {
  const { parameters = [], types = {} } = given;
  if (isFixed && parameters.length + Object.keys(types).length > 0)
    return ['A component, or a function that calls itself, takes no "parameters" or "types".'];
  const inputs = helper.parameters.map(({ name }) => name);
  return [
    ...problemsWithParameters(given, helper, inputs, snapshot),
    ...problemsWithTypes(types, helper.region, snapshot, [...inputs, 'return']),
  ];
}

export function givenSignature(
  { parameters = [], types = {} }: GivenParameters,
  source: Source,
): GivenSignature {
  const declared = declarationsOf(source, [...new Set([...typesIn(parameters), ...Object.values(types)])]);
  return {
    order: inputsIn(parameters),
    groups: groupsIn(parameters),
    types: new Map(Object.entries(types).map(([name, type]) => [name, writtenType(type)])),
    declarations: declared.map(({ text }) => text),
    imports: declared.flatMap(({ imports }) => imports),
  };
}

/** A merge names its parameters itself, and a user may also call each by what the first range passes for it. */
export function inHelpersWords<Given extends GivenParameters>(given: Given, { parameters }: Helper): Given {
  const nameOf = (key: string): string =>
    (parameters.find(({ name }) => name === key) ?? parameters.find(({ argument }) => argument === key))
      ?.name ?? key;
  const rekeyed = (entries: Readonly<Record<string, string>> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(entries).map(([key, value]) => [nameOf(key), value]));
  return {
    ...given,
    parameters: given.parameters?.map(nameOf),
    names: rekeyed(given.names),
    types: rekeyed(given.types),
  };
}
