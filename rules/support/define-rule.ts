import type { Rule } from 'eslint';
import { descriptorOf, forEachLimit } from '../../codemods/smells/descriptors.js';
import { SEVERITIES, type Severity, type SmellType, type Span } from '../../codemods/smells/finding.js';
import { TooDeepError } from '../../codemods/syntax/nesting/limit.js';
import type { Criteria } from '../../src/project/scan/analyse.js';
import { UserError } from '../../src/project/user-error.js';
import type { Report } from './findings.js';
import { FIX_LEVELS, MAX_SUGGESTIONS, Planner, type Effort } from './fixes.js';
import { lintedFile, type LintedFile } from './linted-file.js';

export interface SmellRule {
  readonly type: SmellType;
  readonly description: string;
  find(file: LintedFile, criteria: Criteria): Report[];
}

interface Options extends Effort {
  readonly min_severity?: Severity;
}

function schemaOf({ type }: SmellRule): Rule.RuleMetaData['schema'] {
  const smell = descriptorOf(type);
  const properties = {
    ...forEachLimit(smell, ({ minimum, maximum, description }) => ({
      type: 'integer',
      minimum,
      ...(maximum && { maximum }),
      description,
    })),
    min_severity: { enum: [...SEVERITIES], description: 'The mildest finding to report.' },
    fix: { enum: [...FIX_LEVELS], description: 'What --fix applies.' },
    suggestions: {
      type: 'integer',
      minimum: 0,
      maximum: MAX_SUGGESTIONS,
      description: 'How many ways to fix each smell are suggested.',
    },
  };
  return [{ type: 'object', properties, additionalProperties: false }];
}

/** The first line only, so that an editor does not underline a whole function. */
function headOf(
  { sourceCode }: Rule.RuleContext,
  { range }: Span,
): Extract<Rule.ReportDescriptorLocation, { loc: unknown }>['loc'] {
  const [start, end] = [sourceCode.getLocFromIndex(range[0]), sourceCode.getLocFromIndex(range[1])];
  const endOfLine = { line: start.line, column: sourceCode.lines[start.line - 1]?.length ?? 0 };
  return { start, end: end.line === start.line ? end : endOfLine };
}

function send(context: Rule.RuleContext, { finding, at, description }: Report, planner: Planner): void {
  // A clone is reported at each copy, and fixed at the first.
  const isFirst = at === finding.span;
  const fix = isFirst ? planner.fixFor(finding) : undefined;
  const suggestions = isFirst ? planner.suggestionsFor(finding, fix !== undefined) : [];
  context.report({
    loc: headOf(context, at),
    messageId: 'smell',
    data: { description },
    fix: fix && (() => fix),
    suggest: suggestions.map((each) => ({
      messageId: 'refactor',
      data: { label: each.label },
      fix: () => each.fix,
    })),
  });
}

function lint(rule: SmellRule, context: Rule.RuleContext): void {
  const file = lintedFile(context);
  if (!file || file.settings.refactorable_smells.exclude_smells.includes(rule.type)) return;
  const { thresholds, refactorable_smells } = file.settings;
  const { fix, suggestions, min_severity, ...limits } = (context.options[0] ?? {}) as Options;
  // Turning on the rule for a smell that is never more than a suggestion shows it.
  const usual = descriptorOf(rule.type).isSuggestion ? 'suggestion' : refactorable_smells.min_severity;
  const criteria: Criteria = {
    thresholds: { ...thresholds, [rule.type]: { ...thresholds[rule.type], ...limits } },
    minSeverity: min_severity ?? usual,
    smells: [rule.type],
  };
  const planner = new Planner(file, criteria, { fix, suggestions });
  for (const report of rule.find(file, criteria)) send(context, report, planner);
}

export function defineRule(rule: SmellRule): Rule.RuleModule {
  return {
    meta: {
      type: 'suggestion',
      docs: { description: rule.description, recommended: !descriptorOf(rule.type).isSuggestion },
      fixable: 'code',
      hasSuggestions: true,
      schema: schemaOf(rule),
      messages: {
        smell: '{{description}}.',
        refactor: '{{label}}.',
        badSettings: '{{problem}} {{nextStep}}',
      },
    },
    create: (context) => ({
      Program(): void {
        try {
          lint(rule, context);
        } catch (error) {
          if (error instanceof TooDeepError) return;
          if (!(error instanceof UserError)) throw error;
          const data = { problem: error.message, nextStep: error.nextStep };
          context.report({ loc: { line: 1, column: 0 }, messageId: 'badSettings', data });
        }
      },
    }),
  };
}
