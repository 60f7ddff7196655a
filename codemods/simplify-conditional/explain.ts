import type { Node } from '../../src/analysis/ast.js';
import { spanOf } from '../../src/analysis/finding.js';
import type { Source } from '../../src/analysis/source.js';
import { ancestorsOf } from '../../src/analysis/walk.js';
import type { Refusal } from '../contract.js';
import { camelCase } from '../naming/words.js';
import { partsOf } from './parts.js';
import type { Obstacle } from './refusals.js';
import type { Draft } from './step.js';
import { over, type Survey } from './survey.js';
import { tangleOf } from './tangle.js';

const MOST_STEPS = 4;

function linesOf(source: Source, node: Node): string {
  const { startLine, endLine } = spanOf(source, node.range);
  return startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
}

function stepsForDepth({ source, context }: Draft, { blocks }: Survey): string[] {
  const limit = context.thresholds.complex_conditional.nesting_depth;
  const tooDeep = blocks.filter(({ value }) => value === limit + 1).map(({ node }) => node);
  const parents = tooDeep.map(
    (node) => [...ancestorsOf(node)].find((outer) => blocks.some((block) => block.node === outer)) ?? node,
  );
  return [...new Set(parents)].map(
    (node) =>
      `Move ${linesOf(source, node)} into a function named after what they do, and flatten it with guard clauses.`,
  );
}

function stepsForOperators({ source, context }: Draft, { tests }: Survey): string[] {
  return over(tests, context.thresholds.complex_conditional.boolean_operators).flatMap(({ node }) => {
    const tangle = tangleOf(source, node);
    if (!tangle) return [];
    const [best] = partsOf(tangle.condition, node, false).sort((a, b) => a.penalty - b.penalty);
    const example = best ? `, such as \`${camelCase(best.words)}\`` : '';
    return [
      `Give the parts of the condition on ${linesOf(source, tangle.test)} names that say what they mean${example}.`,
    ];
  });
}

/** `hindrance` must be about the file as it stands, so that its lines are the user's. */
export function explain(draft: Draft, survey: Survey, hindrance: Obstacle): Refusal {
  const steps = [...stepsForDepth(draft, survey), ...stepsForOperators(draft, survey)].slice(0, MOST_STEPS);
  return {
    kind: 'refusal',
    reason: hindrance.reason,
    message: `Left as it is: ${hindrance.cause}.`,
    steps: [`${hindrance.remedy} (${linesOf(draft.source, hindrance.node)}).`, ...steps],
  };
}
