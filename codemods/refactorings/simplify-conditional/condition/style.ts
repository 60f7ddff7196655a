import type { Source } from '../../../syntax/source.js';
import type { Style } from '../../../syntax/edit/style.js';
import { camelCase } from '../../../engine/naming/words.js';

/** The file's style, and its habits in writing conditions. */
export interface ConditionStyle extends Style {
  /** `&& b` at the start of a line, rather than `a &&` at the end of one. */
  readonly operatorFirst: boolean;
  /** The first operand stays on the line of `if (`. */
  readonly hanging: boolean;
  /** A space or nothing: in `if (`, in `) {`, inside `( a )`, and in `! a`. */
  readonly afterKeyword: string;
  readonly beforeBrace: string;
  readonly pad: string;
  readonly afterNot: string;
  readonly snakeCase: boolean;
}

export function conditionStyle({ text }: Source, style: Style): ConditionStyle {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return {
    ...style,
    afterKeyword: count(/\bif\(/g) > count(/\bif \(/g) ? '' : ' ',
    beforeBrace: count(/\)\{\r?$/gm) > count(/\) \{\r?$/gm) ? '' : ' ',
    pad: count(/\bif ?\( \S/g) > count(/\bif ?\(\S/g) ? ' ' : '',
    afterNot: count(/[( ]! [\w(]/g) > count(/[( ]![\w(]/g) ? ' ' : '',
    snakeCase:
      count(/\b(function|const|let|var) [a-z]+_[a-z]/g) > count(/\b(function|const|let|var) [a-z]+[A-Z]/g),
    operatorFirst: count(/^[ \t]*(&&|\|\|)/gm) > count(/(&&|\|\|)[ \t]*\r?$/gm),
    hanging: count(/\bif \(.+((&&|\|\|)\r?$|\r?\n[ \t]*(&&|\|\|))/gm) > count(/\bif \(\r?$/gm),
  };
}

/** The words as the file would write a name. */
export function spell({ snakeCase }: ConditionStyle, words: readonly string[]): string {
  return snakeCase ? words.join('_') : camelCase(words);
}
