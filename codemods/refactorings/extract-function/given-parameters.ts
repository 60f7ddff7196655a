import type { Snapshot } from '../../engine/contract.js';
import { canDestructure, describeHelper, type Group } from '../../engine/extraction/helper.js';
import type { Region } from '../../engine/extraction/index.js';
import { isTypeScript } from '../../syntax/source.js';
import { problemsWithType, writtenType } from './given-types.js';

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

export function problemsWithGroups(
  parameters: readonly string[],
  renamed: readonly string[],
  region: Region,
  { conventions, types }: Snapshot,
): string[] {
  const groups = givenGroups(parameters);
  if (groups.length === 0) return [];
  const { source } = region;
  const isTyped = isTypeScript(source);
  if (!canDestructure(region) || (!isTyped && types?.checks(source.path)))
    return ['The function cannot take a destructured object here.'];
  const members = groups.flatMap(({ inputs }) => inputs);
  const helper = describeHelper(region, '', conventions?.(source.path));
  const count = helper.parameters.length - members.length + groups.length;
  const problems = [
    new Set(members).size < members.length && 'An input is grouped twice.',
    renamed.some((name) => members.includes(name)) && 'An input that is grouped cannot be renamed.',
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
