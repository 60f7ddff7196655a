import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseLocation } from '../../src/project/workspace/location.js';
import { parsePayload } from '../../src/session/payload/schema.js';
import { UserError } from '../../src/project/user-error.js';
import { placeReports } from '../../src/checks/coverage/match.js';
import { parseReport } from '../../src/checks/coverage/reports.js';
import { countTests } from '../../src/checks/test-counts.js';
import { parseJournal } from '../../src/project/journal/format.js';

const ROOT = '/no/such/project';
const RUNS = { seed: 5, numRuns: 600 };

/** The result, or undefined after a clear error. Anything else is a crash, and fails the test. */
function orClearError(parse) {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expect(error.nextStep).toMatch(/\w+ \w+/);
    return undefined;
  }
}

const soupOf = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 })), {
      maxLength: 14,
    })
    .map((parts) => parts.join(''));

/** The text with one stretch cut out or overwritten. */
const damaged = (text) =>
  fc
    .tuple(
      fc.nat(text.length),
      fc.nat(12),
      soupOf('null', '-1', '"', '{}', '[]', '../', ',', '\n').map((soup) => soup.slice(0, 6)),
    )
    .map(([at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length));

function leavesOf(value, path = []) {
  const inner = value && typeof value === 'object' ? Object.entries(value) : [];
  return inner.flatMap(([key, child]) => [[...path, key], ...leavesOf(child, [...path, key])]);
}

/** The value as JSON, with one of its parts replaced by any other JSON. */
const reshaped = (value) =>
  fc.tuple(fc.constantFrom(...leavesOf(value)), fc.jsonValue({ maxDepth: 2 })).map(([path, replacement]) => {
    const copy = structuredClone(value);
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = replacement;
    return JSON.stringify(copy);
  });

const variantsOf = (value) => fc.oneof(damaged(JSON.stringify(value)), reshaped(value));
const staysInside = (path) => expect(path).not.toMatch(/^\/|^$|(^|\/)\.\.(\/|$)|\0/);

describe('a payload', () => {
  const folder = fc.stringMatching(/^[a-zé$[\]() -]{0,6}[a-z]$/).filter((name) => name === name.trim());

  it('location is read right in each way of writing it', () => {
    const form = fc.constantFrom(
      (a, b) => `:${a}-${b}`,
      (a, b) => `:${a}:7-${b}:2`,
      (a, b) => `#L${a}-L${b}`,
      (a, b) => `: ${a} – ${b} `,
    );
    const written = [
      fc.array(folder, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('/', '\\'),
      fc.constantFrom('', './', `${ROOT}/`),
      form,
    ];
    const property = fc.property(
      ...written,
      fc.integer({ min: 1, max: 9999 }),
      fc.nat(500),
      (parts, slash, start, lines, first, length) => {
        const location = parseLocation(
          ROOT,
          `${start}${parts.join(slash)}.js${lines(first, first + length)}`,
          'it',
        );
        expect(location).toEqual({
          path: `${parts.join('/')}.js`,
          startLine: first,
          endLine: first + length,
        });
      },
    );
    fc.assert(property, RUNS);
  });

  it('location never leads out of the project', () => {
    const property = fc.property(
      soupOf('..', '/', '\\', 'C:', 'file://', 'a.js', ROOT, '\0', ':'),
      fc.constantFrom(':3', ':3-1', ''),
      (path, lines) => {
        const location = orClearError(() => parseLocation(ROOT, path + lines, 'it'));
        if (location) staysInside(location.path);
      },
    );
    fc.assert(property, RUNS);
  });

  it('of any shape gives a result or a clear error', () => {
    const smell = {
      id: 'x',
      type: 'duplicate_code',
      severity: 'important',
      location: 'a.js:1-9',
      duplicate_location: 'b.js:2-10',
    };
    const payload = {
      detected_smells: [smell],
      context: { criticality: 'low' },
      request_parameters: { user_approved: false },
    };
    const property = fc.property(reshaped(payload), (text) => {
      const parsed = orClearError(() => parsePayload(ROOT, JSON.parse(text), 'it'));
      expect(parsed?.approved ?? false).toBe(parsed !== undefined && text.includes('"user_approved":true'));
    });
    fc.assert(property, RUNS);
  });
});

describe('a coverage report', () => {
  const lcovOf = (hits) =>
    `TN:\nSF:src/a.js\n${hits.map((count, index) => `DA:${index + 1},${count}\n`).join('')}end_of_record\n`;
  const istanbulOf = (hits) => ({
    'src/a.js': {
      statementMap: { ...hits.map((_, index) => ({ start: { line: index + 1, column: 2 } })) },
      s: { ...hits },
    },
  });

  it('says the same as lcov and as Istanbul JSON, with any line ends', () => {
    const property = fc.property(
      fc.array(fc.nat(3)),
      fc.constantFrom('\n', '\r\n', '\r', ' \n\n'),
      (hits, lineEnd) => {
        const expected = [
          { path: 'src/a.js', lines: new Map(hits.map((count, index) => [index + 1, count > 0])) },
        ];
        for (const text of [lcovOf(hits), JSON.stringify(istanbulOf(hits), null, 1)]) {
          expect(
            parseReport(text.replaceAll('\n', lineEnd), 'it').map(({ path, lines }) => ({ path, lines })),
          ).toEqual(expected);
        }
      },
    );
    fc.assert(property, { ...RUNS, numRuns: 150 });
  });

  it('that is damaged gives whole line numbers inside the project, or a clear error', () => {
    const property = fc.property(
      fc.oneof(damaged(lcovOf([1, 0, 2])), variantsOf(istanbulOf([1, 0]))),
      (text) => {
        const files = orClearError(() => parseReport(text, 'it')) ?? [];
        expect(files.flatMap(({ lines }) => [...lines.keys()]).every(Number.isInteger)).toBe(true);
        for (const path of placeReports(files, { root: ROOT, folder: '', foreign: true }).keys())
          staysInside(path);
      },
    );
    fc.assert(property, RUNS);
  });

  it.each([
    [lcovOf([1, 0]).slice(0, -22), /cut off/],
    ['{"total": {"lines": {"pct": 90}}}', /a summary/],
    ['<coverage line-rate="0.9"/>', /neither lcov nor Istanbul/],
  ])('that could be misread names the cause (%#)', (text, cause) => {
    expect(() => parseReport(text, 'it')).toThrow(cause);
  });
});

describe('a journal', () => {
  it('that is damaged never names a path outside the project', () => {
    const flags = { max: 1, minSeverity: 'important', minRoi: 1, minCoverage: 0, llm: false };
    const files = [{ path: 'src/a.js', original: 'a'.repeat(64), written: [] }];
    const journal = {
      format_version: 1,
      id: 'run',
      started_at: 'now',
      intent: { paths: ['.'], flags },
      files,
      tied: [],
      folders_made: ['src'],
      commits: [],
      keep_backups: false,
      restored: false,
    };
    expect(parseJournal(JSON.stringify(journal), 'it')).toEqual(journal);
    const property = fc.property(variantsOf(journal), (text) => {
      const parsed = orClearError(() => parseJournal(text, 'it'));
      if (parsed)
        [parsed.id, ...parsed.folders_made, ...parsed.files.map(({ path }) => path)].forEach(staysInside);
    });
    fc.assert(property, RUNS);
  });
});

describe("a runner's summary", () => {
  it.each([
    ['ℹ tests 4\nℹ pass 3\nℹ fail 1\n', 3, 1],
    ['1..7\n# tests 7\n# pass  7\n\n# ok\n', 7, 0],
    ['  12 passing (8ms)\n  1 pending\n  2 failing\n', 12, 2],
    ['Test Suites: 1 failed, 1 total\nTests:       3 failed, 1 skipped, 5 passed, 9 total\n', 5, 3],
    [' Test Files  2 passed (2)\n      Tests  1 failed | 8 passed | 2 skipped (11)\n', 8, 1],
    ['No tests found, exiting with code 0\n', 0, 0],
    ['  0 passing (1ms)\n', 0, 0],
  ])('is counted: %j', (output, passed, failed) => {
    expect(countTests(output)).toEqual({ passed, failed });
  });
});
