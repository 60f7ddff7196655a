/** UTF-16 offsets into a file's text, the end exclusive. */
export type Range = readonly [start: number, end: number];
