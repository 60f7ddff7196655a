// Compares our cognitive complexity with SonarJS's, function by function, in both ways of counting.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { measureComplexity } from '../dist/codemods/smells/metrics/index.js';
import { isFunction } from '../dist/codemods/syntax/ast.js';
import { isParseFailure, parseSource } from '../dist/codemods/syntax/parse.js';
import { walk } from '../dist/codemods/syntax/walk.js';
import { cached, install, unpack, writeJson } from './install.mjs';
import { markdownTable } from './measure.mjs';
import { PEERS, requirePeer } from './peers.mjs';
import { PROJECTS } from './projects.mjs';
import { sourcesIn } from './trees.mjs';

/** The last release that counts a function with those in it. */
const LEGACY = ['eslint-plugin-sonarjs@0.23.0', 'eslint@8.57.1'];
const DIFFERENCES_SHOWN = 10;

function legacyPlugin() {
  const folder = cached('sonar-legacy', LEGACY, (target) => {
    writeJson(join(target, 'package.json'), { private: true });
    install(target, LEGACY);
  });
  const { create, ...rule } = createRequire(join(folder, 'package.json'))('eslint-plugin-sonarjs').rules[
    'cognitive-complexity'
  ];
  const withOldApi = (context) =>
    Object.create(context, { getSourceCode: { value: () => context.sourceCode } });
  return { rules: { 'cognitive-complexity': { ...rule, create: (context) => create(withOldApi(context)) } } };
}

/** The offset of each function's name or arrow, with its score. At a limit of 0 it reports all that score at all. */
function theirScores(sonarjs, path, text) {
  const linter = new (requirePeer('eslint').Linter)();
  const config = {
    files: ['**/*.{js,cjs,mjs,jsx,ts,tsx}'],
    languageOptions: { parser: requirePeer('@typescript-eslint/parser') },
    linterOptions: { noInlineConfig: true },
    plugins: { sonarjs },
    rules: { 'sonarjs/cognitive-complexity': ['error', 0] },
  };
  const messages = linter.verify(text, config, path.replace(/.*[\\/]/, ''));
  return messages
    .filter(({ ruleId }) => ruleId)
    .map(({ line, column, message }) => ({
      offset: linter.getSourceCode().getIndexFromLoc({ line, column: column - 1 }),
      score: Number(/from (\d+)/.exec(message)[1]),
    }));
}

/** Both scores of each function of a file. */
function scoresIn(path, counting, sonarjs) {
  const text = readFileSync(path, 'utf8');
  const source = parseSource(path, text);
  if (isParseFailure(source)) return [];
  const functions = [];
  walk(source.program, (node) => {
    const isMember =
      /^(MethodDefinition|Property)$/.test(node.type) && node.value.type === 'FunctionExpression';
    const fn = isMember ? node.value : node;
    if (isFunction(fn) && !functions.some((each) => each.fn === fn))
      functions.push({
        fn,
        path,
        head: [node.range[0], fn.body.range[0]],
        ours: measureComplexity(source, fn, counting),
        theirs: 0,
      });
  });
  for (const { offset, score } of theirScores(sonarjs, path, text))
    functions.findLast(({ head }) => head[0] <= offset && offset < head[1]).theirs = score;
  return functions;
}

const files = Object.entries(PROJECTS).flatMap(([name, { spec, sources }]) => {
  const root = cached(`${name}-source`, spec, (folder) => unpack(spec, folder));
  const paths = sources.map((path) => join(root, path));
  return paths.flatMap((path) =>
    statSync(path).isFile() ? path : sourcesIn(path).map((each) => join(path, each)),
  );
});
const peers = [
  ['sonar', PEERS.find((name) => name.includes('sonarjs')), requirePeer('eslint-plugin-sonarjs')],
  ['sonar-legacy', LEGACY[0], legacyPlugin()],
];
const rows = peers.map(([counting, name, plugin]) => {
  const all = files.flatMap((path) => scoresIn(path, counting, plugin));
  const differing = all.filter(({ ours, theirs }) => ours !== theirs);
  for (const { path, head, ours, theirs } of differing.slice(0, DIFFERENCES_SHOWN))
    console.error(`${counting}: ${path} at offset ${head[0]}: ${ours} here, ${theirs} there`);
  const count = (test) => all.filter(test).length;
  return [
    counting,
    name,
    all.length,
    count(({ theirs }) => theirs > 0),
    count(({ theirs }) => theirs > 15),
    differing.length,
  ];
});
console.log(
  markdownTable(['Counting', 'Peer', 'Functions', 'Above 0', 'Above 15', 'Scored differently'], rows),
);
