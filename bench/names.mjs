// Hides the name of each function in real packages, names its body, and compares the result with the author's name.
import { readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { CONFIDENCE } from '../dist/codemods/engine/naming/confidence.js';
import { READY } from '../dist/codemods/engine/weights.js';
import { synonymsOf } from '../dist/codemods/engine/naming/habits.js';
import { nameIdeas } from '../dist/codemods/engine/naming/index.js';
import { isQuestion, isVerb, singular, spelledOut, wordsOf } from '../dist/codemods/engine/naming/words.js';
import { describeRegion } from '../dist/codemods/engine/region/region.js';
import { isFunction } from '../dist/codemods/syntax/ast.js';
import { nameFunction } from '../dist/codemods/syntax/function-name.js';
import { codeLines } from '../dist/codemods/syntax/lines.js';
import { isParseFailure, parseSource } from '../dist/codemods/syntax/parse.js';
import { scopesOf } from '../dist/codemods/syntax/scopes.js';
import { ancestorsOf, walk } from '../dist/codemods/syntax/walk.js';
import { cached, unpack } from './install.mjs';
import { markdownTable } from './measure.mjs';
import { PROJECTS } from './projects.mjs';
import { sourcesIn } from './trees.mjs';

/** The size of a helper. */
const LINES = { least: 5, most: 50 };

const BANDS = [
  [`${READY.confidence} and above`, (quality) => quality >= READY.confidence],
  ['true but vague', (quality) => quality < READY.confidence && quality >= CONFIDENCE.plausible],
  ['partial, or a guess', (quality) => quality < CONFIDENCE.plausible],
  ['all', () => true],
];

function filesIn(path) {
  return statSync(path).isFile() ? [path] : sourcesIn(path).map((name) => join(path, name));
}

function packagedSources() {
  return Object.entries(PROJECTS).flatMap(([name, { spec, sources }]) => {
    const root = cached(`${name}-source`, spec, (folder) => unpack(spec, folder));
    return sources.map((path) => join(root, path));
  });
}

function functionsOf(source) {
  const functions = [];
  scopesOf(source);
  walk(source.program, (node) => void (isFunction(node) && functions.push(node)));
  return functions;
}

/** The author's name, if it is a verb or a question with a noun, on a body of a helper's size. */
function authorsName(source, fn) {
  const { name } = nameFunction(fn, [...ancestorsOf(fn)].reverse());
  const words = wordsOf(name);
  const lines = fn.body.type === 'BlockStatement' ? codeLines(source, fn.body.range) - 2 : 0;
  const isPhrase = !name.includes(' ') && words.length > 1 && (isVerb(words[0]) || isQuestion(words));
  return isPhrase && lines >= LINES.least && lines <= LINES.most ? name.replace('#', '') : undefined;
}

/** The best idea for a function's body, with its name struck from the whole file, and the file's name too. */
function nameBlind({ path, text }, name, index) {
  const hidden = text.replace(/[\w$]+/g, (word) => (word === name ? '$$' : word));
  const source = parseSource(`_${extname(path)}`, hidden);
  if (isParseFailure(source)) throw new Error(`${path} does not parse without the name ${name}`);
  const region = describeRegion(source, functionsOf(source)[index].body.body);
  return region.kind === 'region' ? (nameIdeas(region)[0] ?? { words: [], quality: 0 }) : undefined;
}

function compare(name, { words, quality }) {
  const stems = (list) => new Set(list.slice(1).map((word) => singular([word]).join()));
  const authors = spelledOut(wordsOf(name));
  const [theirs, ours] = [stems(authors), stems(words)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return {
    quality,
    verb: Number([authors[0], ...synonymsOf(authors[0])].includes(words[0])),
    noun: Number(shared > 0),
    overlap: (2 * shared) / (theirs.size + ours.size),
  };
}

function resultsIn(path) {
  const source = parseSource(path, readFileSync(path, 'utf8'));
  if (isParseFailure(source)) throw new Error(`${path} does not parse: ${source.error}`);
  return functionsOf(source).flatMap((fn, index) => {
    const name = authorsName(source, fn);
    const ours = name && nameBlind(source, name, index);
    return ours ? [compare(name, ours)] : [];
  });
}

const paths = process.argv.length > 2 ? process.argv.slice(2) : packagedSources();
const results = paths.flatMap(filesIn).flatMap(resultsIn);
const rows = BANDS.map(([label, holds]) => {
  const band = results.filter(({ quality }) => holds(quality));
  const mean = (key) => band.reduce((sum, result) => sum + result[key], 0) / Math.max(1, band.length);
  return [label, band.length, ...['verb', 'noun', 'overlap'].map((key) => `${Math.round(100 * mean(key))}%`)];
});
console.log(
  markdownTable(['Confidence', 'Functions', 'Same verb', 'A noun in common', 'Word overlap'], rows),
);
