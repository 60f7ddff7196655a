import type { Range } from '../ast.js';
import type { Source } from '../source.js';

// uni-app, ifdef-loader and their kin cut the lines between two comments out of some builds.

const OPENS = /^[\s/*]*([#@](v-)?if(n?def)?\b|>>(in|ex)cludeStart|\w+block:start)/;
const CLOSES = /^[\s/*]*([#@](v-)?endif\b|>>(in|ex)cludeEnd|\w+block:end)/;

/** From each outermost `// #ifdef` to its `// #endif`. */
export function conditionalBlocks({ comments }: Source): Range[] {
  const blocks: Range[] = [];
  const open: number[] = [];
  for (const { value, range } of comments) {
    if (OPENS.test(value)) open.push(range[0]);
    const start = CLOSES.test(value) ? open.pop() : undefined;
    if (start !== undefined && open.length === 0) blocks.push([start, range[1]]);
  }
  return blocks;
}

export function conditionalAt(source: Source, offset: number): Range | undefined {
  return conditionalBlocks(source).find(([start, end]) => start <= offset && offset < end);
}

/** The offset itself, or the end of the block in which it stands, so that new code there is in every build. */
export function pastConditional(source: Source, offset: number): number {
  return conditionalAt(source, offset - 1)?.[1] ?? offset;
}
