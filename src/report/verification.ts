import { SMELLS } from '../../codemods/smells/descriptors.js';
import type { FunctionComparison, Verdict } from '../checks/comparison/index.js';
import { describeProblem } from '../checks/static/check.js';
import type { CommandRun, SmellShift, VerifyResult } from '../session/verify.js';
import { annotation, renderAnnotations } from './github.js';
import { bullets, code, codeBlock, pullRequestText, escaped, folded, prose } from './markdown-syntax.js';
import { Page, type Screen } from './terminal.js';
import { plural, shiftText, gistOf } from './wording.js';

const WORST_FIRST: readonly Verdict[] = ['different', 'unknown', 'same'];
const OUTPUT_LINES = 20;
const CAVEAT = '"same" is evidence, not proof: no difference showed on the inputs that were tried.';
const OUTCOMES: Record<CommandRun['outcome'], string> = {
  passed: 'passes',
  failed: 'fails',
  empty: 'runs no test',
  missing: 'was not found',
  timeout: 'timed out',
};

function inOrder({ functions }: VerifyResult): FunctionComparison[] {
  return WORST_FIRST.flatMap((verdict) => functions.filter((each) => each.verdict === verdict));
}

function effortText({
  inputs_tried: tried,
  changed_lines: lines,
  changed_lines_run: run,
}: FunctionComparison): string {
  return `${plural(tried, 'input')}, ${run} of ${plural(lines, 'changed line')} run`;
}

function counterexampleLines({ counterexample }: FunctionComparison): string[] {
  if (!counterexample) return [];
  const { call, given = [], before, after } = counterexample;
  return [
    call,
    ...given.map((answer) => `// given:  ${answer}`),
    `// before: ${before}`,
    `// after:  ${after}`,
  ];
}

function smellText({
  type,
  subject,
  location,
  metrics_before: before,
  metrics_after: after,
}: SmellShift): string {
  const metrics = before && after ? shiftText(before, after) : before ? 'gone' : 'new';
  return `${SMELLS[type].title} in ${subject} (${location}): ${metrics}`;
}

function metricLines({ smells, complexity: { before, after }, files }: VerifyResult): string[] {
  const totals = `Complexity of the changed functions: ${before.total} -> ${after.total} in all, ${before.worst} -> ${after.worst} at most`;
  return files.length > 0 ? [...smells.map(smellText), totals] : [];
}

function errorLists({
  type_errors: types,
  lint_errors: lint,
}: VerifyResult): [title: string, errors: string[]][] {
  const lists: [string, string[]][] = [
    ['New type errors', types.map(describeProblem)],
    ['New lint errors', lint.map(describeProblem)],
  ];
  return lists.filter(([, errors]) => errors.length > 0);
}

function caveatOf({ functions }: VerifyResult): string | undefined {
  return functions.some(({ verdict }) => verdict === 'same') ? CAVEAT : undefined;
}

export function renderVerifyText(result: VerifyResult, screen: Screen): string {
  const page = new Page(screen);
  const { red, yellow, green, dim, bold } = page.colors;
  for (const each of inOrder(result)) {
    const paint = { different: red, unknown: yellow, same: green }[each.verdict];
    page.row('', [
      [each.verdict.padEnd('different'.length), paint],
      [each.name, bold],
      [each.location, String],
      [effortText(each), dim],
    ]);
    page.paragraph('    ', each.reason);
    page.verbatim('    ', counterexampleLines(each));
    if (each.verdict !== 'same') page.gap();
  }
  for (const [title, errors] of errorLists(result)) {
    page.gap();
    page.paragraph('', title, red);
    for (const error of errors) page.paragraph('    ', error);
  }
  page.gap();
  for (const line of metricLines(result)) page.paragraph('', line);
  for (const { command, outcome, output = '' } of result.tests ?? []) {
    page.paragraph('', `\`${command}\` ${OUTCOMES[outcome]}.`, outcome === 'passed' ? green : red);
    if (output) page.verbatim('    ', gistOf(output, OUTPUT_LINES), dim);
  }
  for (const warning of result.warnings) page.paragraph('warning: ', warning, yellow);
  page.gap();
  page.paragraph('', result.message, bold);
  page.paragraph('', caveatOf(result), dim);
  return String(page);
}

export function renderVerifyMarkdown(result: VerifyResult): string {
  const functions = inOrder(result);
  const headline = (each: FunctionComparison): string =>
    `${code(each.name)} in ${code(each.location)} (${effortText(each)})`;
  const lines = functions.map(
    (each) => `**${each.verdict}**: ${headline(each)}${each.reason ? `: ${escaped(each.reason)}` : ''}`,
  );
  const examples = functions.flatMap((each) =>
    each.counterexample
      ? [`### ${code(each.name)} behaves differently`, codeBlock(counterexampleLines(each).join('\n'), 'js')]
      : [],
  );
  const tests = (result.tests ?? []).flatMap(({ command, outcome, output }) => [
    `${code(command)} ${OUTCOMES[outcome]}.`,
    output && folded('Its output', codeBlock(output)),
  ]);
  return pullRequestText([
    `## Verification ${result.passed ? 'passed' : 'failed'}`,
    prose(result.message),
    bullets(lines),
    ...examples,
    ...errorLists(result).flatMap(([title, errors]) => [`### ${title}`, bullets(errors.map(escaped))]),
    ...(result.files.length > 0 ? ['### Metrics', bullets(metricLines(result).map(escaped))] : []),
    ...tests,
    bullets(result.warnings.map((warning) => `Warning: ${prose(warning)}`)),
    caveatOf(result),
  ]);
}

/** `prefix` leads from the repository's top to the project root. */
export function renderVerifyGithub(result: VerifyResult, prefix: string): string {
  const title = 'refactor-trigger verify';
  const functions = inOrder(result)
    .filter(({ verdict }) => verdict !== 'same')
    .map((each) => {
      const [, path = '', line = 1, endLine = line] = /^(.*):(\d+)-(\d+)$/s.exec(each.location) ?? [];
      const place = { file: prefix + path, line, endLine };
      return each.reason === undefined
        ? annotation(
            'error',
            { ...place, title: `${each.name} behaves differently` },
            counterexampleLines(each).join('\n'),
          )
        : annotation('warning', { ...place, title: `${each.name} could not be compared` }, each.reason);
    });
  const errors = [...result.type_errors, ...result.lint_errors].map(
    ({ path = '', line = 1, message, rule }) =>
      annotation('error', { file: prefix + path, line, title: rule ?? title }, message),
  );
  const tests = (result.tests ?? [])
    .filter(({ outcome }) => outcome !== 'passed')
    .map(({ command, outcome, output = '' }) => {
      const text = [`${command} ${OUTCOMES[outcome]}.`, ...gistOf(output, OUTPUT_LINES)].join('\n');
      return annotation(outcome === 'empty' ? 'warning' : 'error', { title }, text);
    });
  const warnings = result.warnings.map((warning) => annotation('warning', { title }, warning));
  return renderAnnotations([...functions, ...errors, ...tests, ...warnings], title, result.message);
}
