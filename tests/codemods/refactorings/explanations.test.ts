import { expect, test } from 'vitest';
import { proposeFixes } from '../../../codemods/refactorings/index.js';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { contextFor, limits, parsed } from '../../support/codemod.js';

function outcomesFor(path, text, lines, types) {
  const thresholds = limits({ long_method: { lines } });
  const [finding] = detectSmells(parsed(path, text), thresholds);
  return [...proposeFixes(finding, contextFor({ [path]: text }, thresholds, types))];
}

test('the summary of a step with several names gives the lines of each', () => {
  const arm = (kind) =>
    `    case '${kind}':\n${[1, 2, 3, 4, 5, 6].map((at) => `      node.${kind}${at}(${at});\n`).join('')}      break;\n`;
  const text = `export function parseNode(node) {\n  switch (node.type) {\n${['list', 'quote', 'table'].map(arm).join('')}  }\n}\n`;
  expect(outcomesFor('a.js', text, 15).map(({ summary }) => summary)).toContainEqual(
    expect.stringMatching(
      /parseListNode \(lines 4-9\), parseQuoteNode \(lines 12-17\), parseTableNode \(lines 20-25\)$/,
    ),
  );
});

test('manual steps name no lines whose function cannot be written', () => {
  const sum = (name) =>
    `  let ${name}Total = 0;\n  for (const row of ${name}s) {\n    if (row.open) continue;\n    ${name}Total += row.amount;\n  }\n  log(${name}Total, rate);\n\n`;
  const text = `export function report() {\n  const { sales, refunds, fees, rate } = load();\n\n${['sale', 'refund', 'fee'].map(sum).join('')}  return [sales, refunds, fees];\n}\n`;
  const unknowing = {
    checks: () => true,
    typeAt: () => undefined,
    newErrors: () => [],
    keepsExportedTypes: () => true,
  };
  const [refusal] = outcomesFor('a.ts', text, 25, unknowing);
  expect(refusal.reason).toBe('unwritable-type');
  expect(refusal.steps.join()).not.toContain('a name, such as');
});
