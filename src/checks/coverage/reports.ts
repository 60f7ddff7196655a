import istanbul, { type FileCoverageData } from 'istanbul-lib-coverage';
import { z } from 'zod';
import { isRecord, parseJson } from '../../project/config/decode.js';
import { UserError } from '../../project/user-error.js';
import { markLine } from './model.js';

export interface ReportedFile {
  /** As the report spells it, but with forward slashes. */
  readonly path: string;
  readonly lines: Map<number, boolean>;
  readonly shape?: string;
}

const EXPECTED = 'Point verification.coverage_file at an lcov.info or an Istanbul coverage-final.json.';

function withSlashes(path: string): string {
  return path.trim().replaceAll('\\', '/');
}

/** lcov-parse drops a record that is cut off, and a line that it cannot read, in silence. */
function parseLcov(text: string, name: string): ReportedFile[] {
  const files: ReportedFile[] = [];
  let current: ReportedFile | undefined;
  for (const [index, row] of text.split(/\r\n|[\r\n]/).entries()) {
    const line = row.trim();
    if (/^SF:/i.test(line)) files.push((current = { path: withSlashes(line.slice(3)), lines: new Map() }));
    else if (/^end_of_record$/i.test(line)) current = undefined;
    if (!/^DA:/i.test(line)) continue;
    const hit = /^DA: *(\d+) *, *(-?\d+(?:\.\d+)?(?:e\+?\d+)?) *(?:,|$)/i.exec(line);
    if (!hit || !current) {
      throw new UserError(`${name} is not valid lcov at line ${index + 1}: ${line.slice(0, 60)}`, EXPECTED);
    }
    markLine(current.lines, Number(hit[1]), Number(hit[2]) > 0);
  }
  if (files.length === 0) throw new UserError(`${name} is neither lcov nor Istanbul JSON.`, EXPECTED);
  // The lines that were cut off could be the ones that never ran.
  if (current) throw new UserError(`${name} is cut off inside ${current.path}.`, 'Write it again.');
  return files;
}

const figure = z.union([z.number(), z.string()]).pipe(z.coerce.number());
const statements = z
  .object({
    statementMap: z.record(
      z.string(),
      z.object({ start: z.object({ line: figure.pipe(z.int()), column: z.unknown().optional() }) }),
    ),
    s: z.record(z.string(), figure),
  })
  .refine(
    ({ statementMap, s }) => Object.keys(statementMap).every((id) => id in s),
    'a statement has no count',
  );

function parseIstanbulFile(key: string, entry: unknown, name: string): ReportedFile {
  const { data, error } = statements.safeParse(isRecord(entry) && isRecord(entry.data) ? entry.data : entry);
  if (!data) {
    const [issue] = error.issues;
    const fault = `not Istanbul coverage: ${[key, ...(issue?.path ?? [])].join('.')}: ${issue?.message}`;
    const kind = key === 'total' ? 'a summary, with no data for single lines' : fault;
    throw new UserError(`${name} is ${kind}.`, EXPECTED);
  }
  const whole = { path: key, fnMap: {}, branchMap: {}, f: {}, b: {}, ...data } as FileCoverageData;
  const counts = Object.entries(istanbul.createFileCoverage(whole).getLineCoverage());
  const starts = Object.values(data.statementMap).map(({ start }) => start);
  // A tool that takes each line for a statement gives the same shape for any text of that length.
  const isByLine = starts.every(({ column }) => column === 0);
  return {
    path: withSlashes(key),
    lines: new Map(counts.map(([line, count]) => [Number(line), count > 0])),
    shape: isByLine ? undefined : starts.map(({ line, column }) => `${line},${String(column)}`).join(),
  };
}

/** Reads lcov or Istanbul JSON. `name` is what an error calls it. */
export function parseReport(text: string, name: string): ReportedFile[] {
  if (!/^\s*([{[]|\/[/*]|$)/.test(text)) return parseLcov(text, name);
  const report = parseJson(text, name);
  if (!isRecord(report)) throw new UserError(`${name} is not Istanbul coverage.`, EXPECTED);
  const files = isRecord(report.coverageMap) ? report.coverageMap : report;
  return Object.entries(files).map(([key, entry]) => parseIstanbulFile(key, entry, name));
}
