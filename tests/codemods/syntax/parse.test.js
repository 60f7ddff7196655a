import { describe, expect, it } from 'vitest';
import { detectSmells } from '../../../codemods/smells/detect.js';
import { estimateNesting } from '../../../codemods/syntax/nesting/estimate.js';
import { TOO_DEEP } from '../../../codemods/syntax/nesting/limit.js';
import { parseSource } from '../../../codemods/syntax/parse.js';
import { scopesOf } from '../../../codemods/syntax/scopes.js';
import { limits, parsed } from '../../support/codemod.js';

/** Each gives valid code that nests `n` times. */
const SHAPES = {
  arrays: (n) => `x = ${'['.repeat(n)}${']'.repeat(n)}`,
  objects: (n) => `x = ${'{a:1,b:'.repeat(n)}1${'}'.repeat(n)}`,
  blocks: (n) => `${'if (a) { b();\n'.repeat(n)}${'}'.repeat(n)}`,
  'bare ifs': (n) => `${'if (a)\n'.repeat(n)}b();`,
  'else ladders': (n) => `${'if (a) b(); else '.repeat(n)}c();`,
  sums: (n) => `x = ${'"a;" /* ; */ + '.repeat(n)}1`,
  'sums of regular expressions': (n) => `x = ${"/[;'`]/ + ".repeat(n)}1`,
  chains: (n) => `x${'.a(1, 2)'.repeat(n)}`,
  arrows: (n) => `x = ${'(a, b) => '.repeat(n)}1`,
  ternaries: (n) => `x = ${'a ? b : '.repeat(n)}1`,
  keywords: (n) => `x = ${'typeof void '.repeat(n)}1`,
  templates: (n) => `x = ${'`);${'.repeat(n)}1${'}`'.repeat(n)}`,
  tags: (n) => `x = ${'<a>b, c;'.repeat(n)}${'</a>'.repeat(n)}`,
  'tags around prose': (n) => `x = ${"<a>it's // 1) ".repeat(n)}${'</a>'.repeat(n)}`,
  'arrays after prose': (n) => `x = <a>image/*</a>; y = ${'['.repeat(n)}${']'.repeat(n)} /* end */`,
  'type arguments': (n) => `let x: ${'Map<a, '.repeat(n)}a${'>'.repeat(n)}`,
};

describe.each(Object.entries(SHAPES))('nested %s', (_, shape) => {
  it('are refused far past the limit, where the native parser would crash', () => {
    expect(parseSource('a.tsx', shape(60_000))).toEqual({ path: 'a.tsx', error: TOO_DEEP });
  });

  it('are refused just past the limit', () => {
    expect(parseSource('a.tsx', shape(1100)).error).toBe(TOO_DEEP);
  });

  it('can be analysed below it', () => {
    const source = parsed('a.tsx', shape(480));
    expect(() => [detectSmells(source, limits()), scopesOf(source)]).not.toThrow();
  });
});

it('takes a flat file that merely looks deep', () => {
  const text = `x = <svg>\n${'<path d="M0 0" fill={color} />\n'.repeat(3000)}</svg>`;
  expect(estimateNesting(text)).toBeGreaterThan(3000);
  expect(parsed('a.jsx', text).program.body).toHaveLength(1);
});

it('gives the same tree before and after it switches to the faster transfer', () => {
  const text =
    '#!/bin/node\n// é😀\nclass A { #a = /b/u; c = `😀${1n}`; m(d?: string) { return <i>{d ?? "\\ud800"}</i> } }';
  const first = parsed('a.tsx', text);
  parsed('filler.js', 'a();\n'.repeat(30_000));
  expect(parsed('a.tsx', text)).toEqual(first);
});

it('names the line of a syntax error', () => {
  expect(parseSource('a.js', 'return;\n\nlet = = 1;').error).toMatch(/\(line 3\)$/);
});
