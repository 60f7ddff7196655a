import { lineAt } from '../../syntax/lines.js';
import type { Source } from '../../syntax/source.js';
import type { Region } from '../region/region.js';
import { setOf, SHORT_WORDS } from './vocabulary.js';
import { singular, spelledOut, wordsOf, type Words } from './words.js';

/** A word on this many other lines is what the file is about. Model-labelled reviews kept few names of such words alone. */
const COMMON_FROM = 12;
/** So many nouns together are particular, however common each is. */
const PARTICULAR_FROM = 3;

const THREE_LETTERS = setOf(`
  add age all and any api app arc arg ast bad bar bin bit bot box cap cdn cli col cpu day dev dir doc dom dot due end env eof eol
  fee fix for gap geo get git hex hit ids job key lib log low map max mcp min nav net new non not off old one out own pad pan pid pin pre put
  raw red ref row run set sha sku sub sum tab tag tar tax tip top try ttl two udp uid uri url use utc utf vat via web zip
`);

const linesByWord = new WeakMap<Source, Map<string, number[]>>();

function stemsOf(words: Words): string[] {
  return spelledOut(words).map((word) => singular([word]).join());
}

/** For each word of the file, the lines that hold it. */
function indexOf(source: Source): Map<string, number[]> {
  const known = linesByWord.get(source);
  if (known) return known;
  const [index, stems] = [new Map<string, number[]>(), new Map<string, string[]>()];
  for (const { 0: name, index: offset } of source.text.matchAll(/[A-Za-z]+/g)) {
    const line = lineAt(source, offset);
    const own = stems.get(name) ?? stemsOf(wordsOf(name));
    stems.set(name, own);
    for (const stem of own) {
      const lines = index.get(stem) ?? [];
      if (lines.at(-1) !== line) lines.push(line);
      index.set(stem, lines);
    }
  }
  linesByWord.set(source, index);
  return index;
}

/** Whether the noun fits much of the file as well as it fits the region: `validateQuery`, in a file about queries. */
export function isCommonplace(noun: Words, { source, range }: Region): boolean {
  const [first, last] = [lineAt(source, range[0]), lineAt(source, range[1])];
  const isCommon = (stem: string): boolean =>
    (indexOf(source).get(stem) ?? []).filter((line) => line < first - 1 || line > last).length >= COMMON_FROM;
  return noun.length < PARTICULAR_FROM && stemsOf(noun).every(isCommon);
}

/** `con` and `del` are the author's shorthand, which will do for a local variable only. */
export function isShorthand(noun: Words): boolean {
  return noun.some((word) => /^[a-z]{3}$/.test(word) && !SHORT_WORDS.has(word) && !THREE_LETTERS.has(word));
}
