import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached, commitAll, restore, unpack, writeJson } from './install.mjs';

const WEBPACK = ['webpack@5.101.3', 'lib'];

/** Distinct packages that ship their source. They are taken file by file until there is enough. */
const LARGE_TREE = [
  WEBPACK,
  ['eslint@9.14.0', 'lib'],
  ['effect@3.10.0', 'src'],
  ['three@0.170.0', 'src'],
  ['@cesium/engine@12.0.1', 'Source'],
  ['ol@10.2.1', '.'],
  ['mongoose@8.8.0', 'lib'],
  ['svelte@5.1.9', 'src'],
  ['rxjs@7.8.1', 'src'],
  ['monaco-editor@0.52.0', 'esm/vs'],
  ['phaser@3.86.0', 'src'],
];

const NOT_SOURCE =
  /(^|\/)(node_modules|dist|ThirdParty|Shaders|tests?|__tests__)\/|\.(d|min|worker|test|spec|test-d)\.\w+$/;

/** Paths from `folder`. */
export function sourcesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
  const sources = names.filter((name) => /\.[cm]?[jt]sx?$/.test(name) && !NOT_SOURCE.test(name));
  return sources.filter((name) => statSync(join(folder, name)).isFile()).sort();
}

function linesOf(file) {
  return readFileSync(file, 'utf8').split('\n').length - 1;
}

export function linesIn(folder) {
  return sourcesIn(folder).reduce((sum, name) => sum + linesOf(join(folder, name)), 0);
}

function* filesOf(packages) {
  for (const [spec, sources] of packages) {
    const name = spec.replace(/\W+/g, '-').replace(/^-/, '');
    const folder = join(
      cached(name, spec, (target) => unpack(spec, target)),
      sources,
    );
    for (const path of sourcesIn(folder))
      yield { from: join(folder, path), to: join(packages.length > 1 ? name : '', path) };
  }
}

/** A repository with the sources in lib/. It is one package, so every file is compared with every other. */
function tree(name, packages, wantedLines) {
  const root = cached(name, [packages, wantedLines], (folder) => {
    let lines = 0;
    for (const { from, to } of filesOf(packages)) {
      cpSync(from, join(folder, 'lib', to));
      lines += linesOf(from);
      if (wantedLines && lines >= wantedLines) break;
    }
    writeJson(join(folder, 'package.json'), { name, private: true, main: 'lib/index.js' });
    commitAll(folder);
  });
  restore(root);
  return root;
}

export const webpackTree = () => tree('webpack-lib', [WEBPACK]);
/** One percent over, for the few generated files that the scan leaves out. */
export const tenfoldTree = () => tree('tenfold', LARGE_TREE, 10.1 * linesIn(join(webpackTree(), 'lib')));

/** Functions with one nest too deep each. Their arithmetic differs, so that none is a clone of another. */
function* nests() {
  let state = 1;
  const pick = (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
  const term = (depth) =>
    depth === 0
      ? pick(['item.price', 'item.count', 'item.weight', 'limit', '7'])
      : pick([
          () => `(${term(depth - 1)} ${pick(['+', '-', '*'])} ${term(depth - 1)})`,
          () => `Math.${pick(['abs', 'floor', 'ceil'])}(${term(depth - 1)})`,
          () => `Math.max(${term(depth - 1)}, ${term(0)})`,
        ])();
  for (let index = 0; ; index++) {
    yield `export function collect${index}(items, limit, found) {
  for (const item of items) {
    if (${term(1)} > 1) {
      if (${term(2)} < 50) {
        if (${term(1)} !== 3) {
          found.push(${term(2)});
        }
      }
    }
  }
}
`;
  }
}

/** A repository of generated smells that a codemod fixes. */
export function nestTree(files, nestsPerFile) {
  const root = cached(`nests-${files}-${nestsPerFile}`, String(nests), (folder) => {
    const supply = nests();
    mkdirSync(join(folder, 'src'), { recursive: true });
    for (let file = 0; file < files; file++) {
      const functions = Array.from({ length: nestsPerFile }, () => supply.next().value);
      writeFileSync(join(folder, `src/part${file}.js`), functions.join('\n'));
    }
    writeJson(join(folder, 'package.json'), { private: true, type: 'module' });
    commitAll(folder);
  });
  restore(root);
  return root;
}
