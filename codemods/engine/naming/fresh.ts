import { isFunction, type Node } from '../../syntax/ast.js';
import { textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { namesInMarkup } from '../../syntax/sfc/unseen.js';

const RESERVED =
  /^(arguments|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|eval|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|while|with|yield)$/;
/** Names that read as a placeholder, whatever they were derived from. */
const PLACEHOLDER =
  /^(extracted|helper|shared|common|condition|cond|block|part|step|section|logic|flag|te?mp|fn|func)\d*$|[a-z](Part|Step|Block|Section|Helper|Condition)\d+$|^extracted[A-Z]/;

const wordsBySource = new WeakMap<Source, Set<string>>();

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g));
}

export function isLegal(name: string): boolean {
  return /^[#_]?[A-Za-z][\w$]*$/.test(name) && !RESERVED.test(name);
}

export function isUsable(name: string): boolean {
  return isLegal(name) && !PLACEHOLDER.test(name);
}

/** Every word of the file that could be a name. */
export function namesOf(source: Source): ReadonlySet<string> {
  let names = wordsBySource.get(source);
  if (!names)
    wordsBySource.set(source, (names = new Set([...wordsIn(source.text), ...namesInMarkup(source)])));
  return names;
}

/** `getJobs` beside `getJob`: a reader must look twice to tell the two apart. */
export function hasLookalike(source: Source, name: string): boolean {
  return [`${name}s`, name.replace(/s$/, '')].some((other) => other !== name && namesOf(source).has(other));
}

/** True for a valid name that stands nowhere in the file, and hides no global. */
export function isFreeName(source: Source, name: string): boolean {
  const bare = name.replace(/^[#_]/, '');
  const taken = namesOf(source);
  return isUsable(name) && !taken.has(bare) && !taken.has(`_${bare}`) && !(name in globalThis);
}

/** The first wish that nothing in the function around `node` uses. */
export function freeLocalName(source: Source, node: Node, wishes: readonly string[]): string {
  const around = [...ancestorsOf(node)].find(isFunction) ?? source.program;
  const taken = wordsIn(textOf(source, around).replace(/(?<!\.\.)\.[\w$]+|^\s*\/\/.*|[\w$]+: this\b/gm, ''));
  const isFree = (name: string): boolean => isUsable(name) && !taken.has(name);
  const wished = wishes.find(isFree);
  const stem = wishes.find((wish) => isUsable(`${wish}2`)) ?? 'value';
  for (let count = 2; ; count++) {
    const name = wished ?? `${stem}${count}`;
    if (isFree(name)) return name;
  }
}
