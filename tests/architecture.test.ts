import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/project.js';

/** Each may import only from itself and those before it. */
const LAYERS = [
  ['codemods/syntax'],
  ['codemods/smells'],
  ['codemods/engine'],
  ['codemods/refactorings'],
  ['src/project'],
  ['src/checks'],
  ['src/session'],
  ['src/report'],
  ['src/jscodeshift', 'src/llm', 'src/request', 'src/api', 'src/mcp', 'src/cli'],
  ['rules'],
  ['index.ts'],
];

const files = globSync(['index.ts', '{codemods,src,rules}/**/*.ts'], { cwd: REPOSITORY });
const imports = files.flatMap((file) =>
  [...readFileSync(join(REPOSITORY, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)\.js'/g)].map(
    ([, specifier]) => [file, `${posix.join(posix.dirname(file), specifier)}.ts`],
  ),
);
const layerOf = (file) =>
  LAYERS.findIndex((names) => names.some((name) => `${file}/`.startsWith(`${name}/`)));

/** For each cycle, the imports that make it, between the nodes that `ends` gives for an import. */
function cycles(ends) {
  const edges = new Map();
  for (const pair of imports) {
    const [from, to] = ends(pair) ?? [];
    if (from) edges.set(from, new Map(edges.get(from)).set(to, pair.join(' -> ')));
  }
  const [found, done] = [[], new Set()];
  const visit = (node, path, via) => {
    if (path.includes(node)) return void found.push(via.slice(path.indexOf(node)));
    if (done.has(node)) return;
    for (const [next, edge] of edges.get(node) ?? []) visit(next, [...path, node], [...via, edge]);
    done.add(node);
  };
  for (const node of edges.keys()) visit(node, [], []);
  return found;
}

test('every file is in a layer', () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => layerOf(file) === -1)).toEqual([]);
});

test('imports run down the layers', () => {
  expect(imports.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
});

test('no files import each other in a ring', () => {
  expect(cycles((pair) => pair)).toEqual([]);
});

test('no sibling folders import each other in a ring', () => {
  const siblings = (pair) => {
    const [from, to] = pair.map((file) => posix.dirname(file).split('/'));
    const fork = from.findIndex((name, index) => name !== to[index]);
    return fork !== -1 && to[fork] && [from, to].map((names) => names.slice(0, fork + 1).join('/'));
  };
  expect(cycles((pair) => siblings(pair) || undefined)).toEqual([]);
});
