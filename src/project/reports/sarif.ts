import { isRecord } from '../config/decode.js';
import { UserError } from '../user-error.js';
import { dig, listAt, textAt } from './json.js';

/** A problem that another tool has found, at one place. */
export interface SarifResult {
  readonly tool: string;
  readonly rule: string;
  /** "error", "warning", "note" or "none". */
  readonly level: string;
  readonly message: string;
  /** Absolute, or relative to a folder that the report does not name. `locateReported` finds the file. */
  readonly path: string;
  readonly line: number | undefined;
}

/** A rule's descriptor, and the driver or extension that defines it. */
interface Rule {
  readonly descriptor: unknown;
  readonly component: unknown;
}

const ABSOLUTE_URI = /^([a-z][a-z\d+.-]*:|[\\/])/i;
/** A scheme has two letters or more; one is a Windows drive. */
const SCHEME_AND_HOST = /^[a-z][a-z\d+.-]+:(\/\/[^/]*)?/i;

function findBy(list: readonly unknown[], key: string, wanted: string | undefined): unknown {
  return wanted === undefined ? undefined : list.find((item) => dig(item, key) === wanted);
}

/** Where a reference names no component, the driver is meant; some tools mean an extension all the same. */
function componentsFor(run: unknown, reference: unknown): unknown[] {
  const extensions = listAt(run, 'tool', 'extensions');
  const all = [dig(run, 'tool', 'driver'), ...extensions];
  const named =
    dig(extensions, dig(reference, 'index')) ??
    findBy(all, 'guid', textAt(reference, 'guid')) ??
    findBy(all, 'name', textAt(reference, 'name'));
  return named ? [named] : all;
}

/** By index (-1 is none), guid or id. An id may be narrower than its rule's, as `CA5350/md5` is. */
function findRule(run: unknown, reference: unknown): Rule | undefined {
  const id = textAt(reference, 'id');
  const components = componentsFor(run, dig(reference, 'toolComponent'));
  const ways = [
    (rules: unknown[]): unknown => dig(rules, dig(reference, 'index')),
    (rules: unknown[]): unknown => findBy(rules, 'guid', textAt(reference, 'guid')),
    (rules: unknown[]): unknown => findBy(rules, 'id', id),
    (rules: unknown[]): unknown => findBy(rules, 'id', id?.replace(/\/[^/]*$/, '')),
  ];
  return ways
    .flatMap((find) =>
      components.map((component) => ({ component, descriptor: find(listAt(component, 'rules')) })),
    )
    .find(({ descriptor }) => descriptor !== undefined);
}

/** The result's own, else its rule's as that run had set it, else the rule's default. */
function levelOf(run: unknown, result: unknown, rule: Rule | undefined): string {
  const invocations = listAt(run, 'invocations');
  const invocation =
    invocations.length === 1
      ? invocations[0]
      : dig(invocations, dig(result, 'provenance', 'invocationIndex'));
  const override = listAt(invocation, 'ruleConfigurationOverrides').find(
    (entry) => rule && findRule(run, dig(entry, 'descriptor'))?.descriptor === rule.descriptor,
  );
  const level =
    textAt(result, 'level') ??
    textAt(override, 'configuration', 'level') ??
    textAt(rule?.descriptor, 'defaultConfiguration', 'level');
  return level?.toLowerCase() ?? 'warning';
}

function messageOf(message: unknown, rule: Rule | undefined): string {
  const id = textAt(message, 'id');
  const template =
    textAt(message, 'text') ??
    textAt(rule?.descriptor, 'messageStrings', id, 'text') ??
    textAt(rule?.component, 'globalMessageStrings', id, 'text');
  if (listAt(message, 'arguments').length === 0) return template ?? '';
  return (template ?? '').replace(/([{}])\1|\{(\d+)\}/g, (written, brace?: string, index?: string) => {
    return brace ?? textAt(message, 'arguments', index) ?? written;
  });
}

/** A suppression that is under review or rejected leaves a result open, whatever others it has. */
function isOpen(result: unknown): boolean {
  const statuses = listAt(result, 'suppressions').map((entry) => textAt(entry, 'status') ?? 'accepted');
  const isSuppressed = statuses.length > 0 && statuses.every((status) => status === 'accepted');
  const isFailure = (textAt(result, 'kind') ?? 'fail') === 'fail';
  return isFailure && !isSuppressed && dig(result, 'baselineState') !== 'absent';
}

/** A base may rest on another base. One that the report leaves undefined leaves the URI relative. */
function uriOf(run: unknown, location: unknown, seen: readonly string[] = []): string | undefined {
  const [uri, baseId] = [textAt(location, 'uri'), textAt(location, 'uriBaseId')];
  if (uri === undefined || baseId === undefined || ABSOLUTE_URI.test(uri) || seen.includes(baseId))
    return uri;
  const base = uriOf(run, dig(run, 'originalUriBaseIds', baseId), [...seen, baseId]);
  return base ? `${base.replace(/\/$/, '')}/${uri}` : uri;
}

function pathOf(run: unknown, location: unknown): string | undefined {
  const uri = uriOf(run, location) ?? uriOf(run, dig(run, 'artifacts', dig(location, 'index'), 'location'));
  const path = uri?.replace(SCHEME_AND_HOST, '');
  try {
    return path && decodeURIComponent(path);
  } catch {
    // Some tools write a path as it is, with its % signs.
    return path;
  }
}

function resultsOf(run: unknown, result: unknown): SarifResult[] {
  const written = dig(result, 'rule');
  const reference = {
    id: dig(result, 'ruleId'),
    index: dig(result, 'ruleIndex'),
    ...(isRecord(written) && written),
  };
  const rule = findRule(run, reference);
  const problem = {
    tool: textAt(run, 'tool', 'driver', 'name') ?? '',
    rule: textAt(reference, 'id') ?? textAt(rule?.descriptor, 'id') ?? 'an unnamed rule',
    level: levelOf(run, result, rule),
    message: messageOf(dig(result, 'message'), rule),
  };
  return listAt(result, 'locations').flatMap((location) => {
    const path = pathOf(run, dig(location, 'physicalLocation', 'artifactLocation'));
    const line = Number(dig(location, 'physicalLocation', 'region', 'startLine')) || undefined;
    return path ? [{ ...problem, path, line }] : [];
  });
}

/** The open results of a parsed SARIF 2.1.0 log. `name` is what an error calls the file. */
export function readSarif(log: unknown, name: string): SarifResult[] {
  const runs = dig(log, 'runs');
  if (!Array.isArray(runs))
    throw new UserError(`${name} is not a SARIF report: it has no "runs".`, 'Give a SARIF 2.1.0 file.');
  // The first version spells its locations otherwise, and would pass for a report with no result.
  if (textAt(log, 'version')?.startsWith('1.'))
    throw new UserError(`${name} is SARIF 1, which cannot be read.`, 'Have its tool write SARIF 2.1.0.');
  return runs.flatMap((run) =>
    listAt(run, 'results')
      .filter(isOpen)
      .flatMap((result) => resultsOf(run, result)),
  );
}
