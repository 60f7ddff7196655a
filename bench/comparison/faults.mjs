// Small faults, planted one at a time in the lines that a refactoring wrote.
import { createHash } from 'node:crypto';
import { lineAt } from '../../dist/codemods/syntax/lines.js';
import { parseSource } from '../../dist/codemods/syntax/parse.js';
import { walk } from '../../dist/codemods/syntax/walk.js';
import { changedLines } from '../../dist/src/project/workspace/changed-lines.js';

const FLIPPED = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};
const DROPPABLE = new Set(['ExpressionStatement', 'ThrowStatement', 'ContinueStatement', 'BreakStatement']);

/** The kind of fault that a node can take, and its text with that fault. */
function faultAt(node, text) {
  const textOf = ({ range }) => text.slice(...range);
  if (node.type === 'BinaryExpression' && node.operator in FLIPPED) {
    const gap = text.slice(node.left.range[1], node.right.range[0]);
    const range = [node.left.range[1], node.right.range[0]];
    return { kind: 'flipped comparison', range, text: gap.replace(node.operator, FLIPPED[node.operator]) };
  }
  if (DROPPABLE.has(node.type) && !node.directive)
    return { kind: 'dropped statement', range: node.range, text: '{}' };
  if (node.type === 'AwaitExpression')
    return { kind: 'dropped await', range: [node.range[0], node.range[0] + 'await'.length], text: '' };
  const [first, second] = node.type === 'CallExpression' ? node.arguments : [];
  if (!second || textOf(first) === textOf(second)) return undefined;
  const range = [first.range[0], second.range[1]];
  return { kind: 'swapped arguments', range, text: `${textOf(second)}, ${textOf(first)}` };
}

function faultsIn({ path, before, after }) {
  const source = parseSource(path, after);
  const added = new Set(changedLines(before, after).added);
  const faults = [];
  walk(source.program, (node) => {
    const fault = faultAt(node, after);
    const line = fault && lineAt(source, fault.range[0]);
    if (!added.has(line)) return;
    const text = after.slice(0, fault.range[0]) + fault.text + after.slice(fault.range[1]);
    faults.push({ id: createHash('sha1').update(text).digest('hex'), kind: fault.kind, path, line, text });
  });
  return faults;
}

/** A sample that depends on the code alone. A fault that changes nothing is not weeded out. */
export function sampleFaults(edits, count) {
  const faults = edits.flatMap(faultsIn).filter(({ path, text }) => parseSource(path, text).program);
  return faults.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, count);
}
