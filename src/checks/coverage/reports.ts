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

function parseIstanbulFile(key: string, entry: unknown, name: string): ReportedFile {
  const data = isRecord(entry) && isRecord(entry.data) ? entry.data : entry;
  if (!isRecord(data) || !isRecord(data.statementMap) || !isRecord(data.s)) {
    const kind = key === 'total' ? 'a summary, with no data for single lines' : 'not Istanbul coverage';
    throw new UserError(`${name} is ${kind}.`, EXPECTED);
  }
  const lines = new Map<number, boolean>();
  const shape: unknown[] = [];
  for (const [id, place] of Object.entries(data.statementMap)) {
    const start = isRecord(place) && isRecord(place.start) ? place.start : {};
    const [line, count] = [start.line, data.s[id]].map((value) =>
      typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN,
    );
    if (line === undefined || !Number.isInteger(line) || Number.isNaN(count)) {
      throw new UserError(`${name} has no line or no count for statement ${id} of ${key}.`, EXPECTED);
    }
    markLine(lines, line, Number(count) > 0);
    shape.push(line, Number.isInteger(start.column) && start.column);
  }
  // A tool that takes each line for a statement gives the same shape for any text of that length.
  const isByLine = shape.every((value, at) => at % 2 === 0 || value === 0);
  return { path: withSlashes(key), lines, shape: isByLine ? undefined : shape.join() };
}

/** Reads lcov or Istanbul JSON. `name` is what an error calls it. */
export function parseReport(text: string, name: string): ReportedFile[] {
  if (!/^\s*([{[]|\/[/*]|$)/.test(text)) return parseLcov(text, name);
  const report = parseJson(text, name);
  if (!isRecord(report)) throw new UserError(`${name} is not Istanbul coverage.`, EXPECTED);
  const files = isRecord(report.coverageMap) ? report.coverageMap : report;
  return Object.entries(files).map(([key, entry]) => parseIstanbulFile(key, entry, name));
}
