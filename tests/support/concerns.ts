import { qualityOf } from '../../codemods/engine/quality.js';
import { linesOf } from '../../codemods/engine/search/outcome.js';
import { candidatesIn } from './candidates.js';
import { parsed } from './codemod.js';

export const program = (body) =>
  `export function run(order, mode, a, b) {\n${body.replaceAll(' | ', '\n')}\n}\n`;
export const steps = (count, name = 'step') =>
  Array.from({ length: count }, (_, n) => `${name}${n}(order);`).join(' | ');

export const messagesOf = (fix) => fix.concerns.map(({ message }) => message).join();

/** Those of the first candidate that starts on this line of the body, or that has this first and last line. */
export function concernsAt(refactoring, body, lines) {
  const text = program(body);
  const source = parsed('a.js', text);
  const { candidates } = candidatesIn(refactoring, text, { typed: false });
  const candidate = candidates.find(({ ranges }) =>
    [lines].flat().every((line, index) => linesOf(source, ranges[0])[index] === line + 1),
  );
  return messagesOf(qualityOf(candidate));
}

export const LOOP = 'for (const line of order.lines) { | if (line.gift) wrap(line); | ship(line); | }';
