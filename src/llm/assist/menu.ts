import { isRefusal, type Snapshot } from '../../../codemods/engine/contract.js';
import type { ListedRegion } from '../../../codemods/refactorings/extract-function/regions.js';
import type { Finding, Span } from '../../../codemods/smells/finding.js';
import { isFunction, type FunctionNode } from '../../../codemods/syntax/ast.js';
import { nameFunction } from '../../../codemods/syntax/function-name.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { textOf, type Source } from '../../../codemods/syntax/source.js';
import { ancestorsOf, walk } from '../../../codemods/syntax/walk.js';
import { pathsOf, spansOf } from '../../project/snapshot/lineage.js';
import { linesOf } from '../../project/workspace/changed-lines.js';
import { makePatch } from '../../project/workspace/patch.js';
import {
  MAX_OPTIONS,
  nameEntriesOf,
  optionId,
  proposeOptions,
  regionsOf,
  type Option,
} from '../../session/choosing/options.js';
import type { FixRequest } from '../../session/fix-source.js';
import { numbered, section } from '../prompt.js';

/** What the model may choose from for one smell: the same that a person or an agent is shown. */
export interface Menu {
  readonly options: readonly Option[];
  readonly regions: readonly ListedRegion[];
}

const MAX_FUNCTIONS_NAMED = 60;
const LONGEST_SIGNATURE = 160;
/** Above and below a smell, for its comment and the head of its function. */
const LINES_AROUND = 4;

/** Without the options that the checks have turned down. */
export function menuFor({ finding, context, failures }: FixRequest): Menu {
  const failed = new Set(failures.map(({ fix }) => optionId(finding, fix, context.read)));
  const options = new Map<string, Option>();
  for (const option of proposeOptions(finding, context)) {
    if (!isRefusal(option) && !failed.has(option.id) && !options.has(option.id))
      options.set(option.id, option);
    if (options.size === MAX_OPTIONS) break;
  }
  return { options: [...options.values()], regions: regionsOf(finding, context) };
}

function signatureOf(source: Source, fn: FunctionNode): string | undefined {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  if (name.includes(' ')) return undefined;
  const parameters = fn.params.map((parameter) => textOf(source, parameter)).join(', ');
  const result = fn.returnType ? textOf(source, fn.returnType) : '';
  return `${name}(${parameters})${result}`.replace(/\s+/g, ' ').slice(0, LONGEST_SIGNATURE);
}

/** Their signatures show the file's words and patterns, and their names are taken. */
function functionsIn(path: string, { read }: Snapshot): string[] {
  const source = parseSource(path, read(path) ?? '');
  if (isParseFailure(source)) return [];
  const signatures = new Set<string | undefined>();
  scopesOf(source);
  walk(source.program, (node) => {
    if (isFunction(node)) signatures.add(signatureOf(source, node));
  });
  return [...signatures].filter((signature) => signature !== undefined).slice(0, MAX_FUNCTIONS_NAMED);
}

function codeAt({ path, startLine, endLine }: Span, { read }: Snapshot): string {
  const first = Math.max(1, startLine - LINES_AROUND);
  const lines = linesOf(read(path)).slice(first - 1, endLine + LINES_AROUND);
  return `In ${path}:\n${section('code', numbered(lines.join('\n'), first))}`;
}

function describeOption({ fix }: Option, index: number, { read }: Snapshot): string {
  const facts = {
    option: index + 1,
    does: fix.summary ?? fix.pattern,
    concerns: fix.concerns?.map(({ message }) => message) ?? [],
    names: nameEntriesOf(fix).map(({ suggested, lines, kind }) => ({ kind, lines, suggested })),
  };
  const patch = makePatch(fix.changes.map(({ path, text }) => ({ path, before: read(path), after: text })));
  return section('option', `${JSON.stringify(facts)}\n${patch}`);
}

function describeRegion({ lines, ...facts }: ListedRegion, index: number): string {
  return JSON.stringify({ region: index + 1, lines: lines.join('-'), ...facts });
}

export function describeMenu({ options, regions }: Menu, finding: Finding, context: Snapshot): string {
  return [
    `Smell: ${finding.description}. Limits: ${JSON.stringify(context.thresholds[finding.type])}`,
    ...spansOf(finding).map((span) => codeAt(span, context)),
    section(
      'functions_in_file',
      pathsOf(finding)
        .flatMap((path) => functionsIn(path, context))
        .join('\n'),
    ),
    ...options.map((option, index) => describeOption(option, index, context)),
    ...(regions.length > 0 ? [section('regions', regions.map(describeRegion).join('\n'))] : []),
  ].join('\n\n');
}

/** What an answer depends on. It holds no position in the file, so that edits elsewhere keep the answer. */
export function contentOf({ options, regions }: Menu, finding: Finding, { read }: Snapshot): unknown {
  const code = spansOf(finding).map(({ path, range }) => read(path)?.slice(...range));
  const cuts = regions.map(({ lines }) => lines.map((line) => line - finding.span.startLine));
  return [code, options.map(({ id }) => id), cuts];
}
