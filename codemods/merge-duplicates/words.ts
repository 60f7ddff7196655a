import { wordsOf } from '../naming/words.js';

const RESERVED =
  /^(arguments|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|eval|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|while|with|yield)$/;
const PLACEHOLDER =
  /^(helper|shared|common|condition|cond|block|part|step|section|logic|flag|te?mp|fn|func)\d*$/;

/** The words that all the names have, in the order of the first. */
export function commonWords(names: readonly (string | undefined)[]): string[] {
  const [first = [], ...others] = names.map(wordsOf);
  const stem = (word: string): string => word.replace(/\d+$/, '');
  return first.flatMap((word) => {
    if (others.every((words) => words.includes(word))) return [word];
    return stem(word) && others.every((words) => words.map(stem).includes(stem(word))) ? [stem(word)] : [];
  });
}

export function isUsableName(name: string): boolean {
  return /^[A-Za-z][\w$]+$/.test(name) && !RESERVED.test(name) && !PLACEHOLDER.test(name);
}
