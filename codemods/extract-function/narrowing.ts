import { contains, isFunction, type Node } from '../../src/analysis/ast.js';
import { statementsOf } from '../../src/analysis/flow/jumps.js';
import { conditionOf } from '../../src/analysis/metrics/index.js';
import { textOf } from '../../src/analysis/source.js';
import { ancestorsOf, walk } from '../../src/analysis/walk.js';
import type { Region } from './region.js';
import type { TypeSource } from './type-source.js';

/** The tests that have been made by the time the region runs. */
function testsBefore({ first, container }: Region): Node[] {
  const path = [first, ...ancestorsOf(first)].filter(
    (node) => node !== container && contains(container.range, node.range),
  );
  const earlier = path.flatMap((node) =>
    (statementsOf(node.parent) ?? []).filter(({ range }) => range[1] <= node.range[0]),
  );
  return [...path.slice(1), ...earlier].flatMap((node) => conditionOf(node) ?? []);
}

/** The properties that a test asks about: `a.b` in `!a.b || a.b.c === undefined`, and `a.b.c`. */
function testedProperties(test: Node): Node[] {
  if (test.type === 'UnaryExpression') return testedProperties(test.argument);
  if (test.type === 'ChainExpression') return testedProperties(test.expression);
  if (test.type === 'LogicalExpression' || test.type === 'BinaryExpression')
    return [test.left, test.right].flatMap(testedProperties);
  return test.type === 'MemberExpression' ? [test] : [];
}

function isDereferenced(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'MemberExpression') return parent.object === node && !parent.optional;
  return parent?.type === 'CallExpression' && parent.callee === node && !parent.optional;
}

/**
 * Whether the region starts by reaching through a property that only an earlier test has shown to be there.
 * A helper would lose that knowledge, and seeing so here spares a run of the compiler.
 */
export function reliesOnNarrowing(region: Region, types: TypeSource): boolean {
  const { source, nodes, range } = region;
  const tested = testsBefore(region)
    .filter((test) => !contains(test.range, range))
    .flatMap(testedProperties);
  if (tested.length === 0) return false;
  const firstUses = new Map<string, Node>();
  for (const root of nodes) {
    walk(root, (node) => {
      const path = node.type === 'MemberExpression' ? textOf(source, node) : undefined;
      if (path !== undefined && !firstUses.has(path)) firstUses.set(path, node);
      return !isFunction(node);
    });
  }
  return tested.some((property) => {
    const use = firstUses.get(textOf(source, property));
    return (
      use !== undefined &&
      isDereferenced(use) &&
      /\| (undefined|null)$/.test(types.at(property, range[0]) ?? '')
    );
  });
}
