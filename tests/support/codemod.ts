import { expect } from 'vitest';
import { isRefusal } from '../../codemods/engine/contract.js';
import { DEFAULT_THRESHOLDS } from '../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../codemods/syntax/parse.js';

/** A tagged template for sample code: drops the common indentation, and keeps backslashes as written. */
export function code(strings, ...values) {
  const text = String.raw(strings, ...values)
    .replace(/\\(`|\$)/g, '$1')
    .replace(/^\n/, '')
    .trimEnd();
  const indent = /^ */.exec(text)[0];
  return `${text.replace(new RegExp(`^${indent}`, 'gm'), '')}\n`;
}

export function parsed(path, text) {
  const source = parseSource(path, text);
  if (isParseFailure(source)) throw new Error(`${path}: ${source.error}\n${text}`);
  return source;
}

/** The default limits, with some replaced: `limits({ long_method: { lines: 10 } })`. */
export function limits(overrides = {}) {
  const entries = Object.entries(DEFAULT_THRESHOLDS);
  return Object.fromEntries(entries.map(([smell, values]) => [smell, { ...values, ...overrides[smell] }]));
}

export function contextFor(files, thresholds = DEFAULT_THRESHOLDS, types = undefined) {
  return { thresholds, read: (path) => files[path], types };
}

const commentsOf = (files) =>
  Object.entries(files)
    .filter(([path]) => /\.[cm]?[jt]sx?$/.test(path))
    .flatMap(([path, text]) =>
      parsed(path, text).comments.map(({ value }) => value.replace(/\s+/g, ' ').trim()),
    );

/** The files after a fix, once the checks that hold for every fix have passed. */
export function applyFix(files, fix) {
  expect(isRefusal(fix) ? `${fix.reason}: ${fix.message}` : 'fix').toBe('fix');
  const after = { ...files, ...Object.fromEntries(fix.changes.map(({ path, text }) => [path, text])) };
  expect(commentsOf(after)).toEqual(expect.arrayContaining(commentsOf(files)));
  return after;
}

export function expectRefusal(outcome, reason) {
  expect(outcome).toMatchObject({ kind: 'refusal', reason });
  expect(outcome.message).toMatch(/\w+ \w+/);
  expect(outcome.steps.length).toBeGreaterThan(0);
}
