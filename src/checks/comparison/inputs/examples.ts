import type { FunctionNode, Node } from '../../../../codemods/syntax/ast.js';
import type { Recorded, RecordedCall, Watched } from '../../instrument/recorder.js';
import { declarationsOf, type Declaration } from '../changes/declarations.js';
import { takesOtherArguments, type Subject } from '../changes/pairing.js';
import type { Pool } from '../sandbox/protocol.js';

/** Runs the tests, and gives the calls that they made to these functions. */
export type Recorder = (functions: readonly Watched[]) => Promise<readonly RecordedCall[]>;
export type Example = readonly Recorded[];

const MOST_EXAMPLES = 150;
const MOST_POOLED = 40;

function spread<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, index) => index % Math.ceil(items.length / most) === 0);
}

function engineNameOf({ fn, name }: Declaration): string {
  return fn?.id?.name ?? name.replace(/^.*\./, '');
}

function parameterExpression(fn: FunctionNode, parameter: Node, index: number): string {
  const target = parameter.type === 'AssignmentPattern' ? parameter.left : parameter;
  if (target.type === 'RestElement')
    return target.argument.type === 'Identifier' ? target.argument.name : '() => {}';
  if (fn.type !== 'ArrowFunctionExpression') return `arguments[${index}]`;
  // An arrow keeps no trace of what it took apart. A function is no plain data, so such an argument is generated.
  return target.type === 'Identifier' ? target.name : '() => {}';
}

function watchedOf({ before, after }: Subject): Watched | undefined {
  const { fn, source } = after;
  const name = engineNameOf(after);
  const isAmbiguous = declarationsOf(source).some(
    (other) => other !== after && other.fn && engineNameOf(other) === name,
  );
  if (!fn?.params.length || isAmbiguous || takesOtherArguments(before.fn, fn)) return undefined;
  const parameters = fn.params.filter((each) => each.type !== 'Identifier' || each.name !== 'this');
  return {
    path: source.path,
    name,
    parameters: parameters.map((each, at) => parameterExpression(fn, each, at)),
  };
}

/** The arguments that the tests give to each function. */
export async function examplesFor(
  subjects: readonly Subject[],
  record: Recorder,
): Promise<Map<Subject, Example[]>> {
  const watched = subjects.flatMap((subject) => {
    const target = watchedOf(subject);
    return target ? [{ subject, target }] : [];
  });
  const calls = await record(watched.map(({ target }) => target));
  return new Map(
    watched.map(({ subject }, index) => {
      const own = calls.filter(([at]) => at === index).map(([, ...args]) => args);
      return [subject, spread(own, MOST_EXAMPLES)];
    }),
  );
}

function leavesOf(value: Recorded): unknown[] {
  if (typeof value !== 'object' || value === null) return [value];
  if (value[0] === 'array') return value[1].flatMap(leavesOf);
  return value[0] === 'object' ? value[1].flatMap(([, field]) => leavesOf(field)) : [];
}

/** The strings and numbers of the examples serve wherever one is generated, too. */
export function withExamples(pool: Pool, examples: readonly Example[]): Pool {
  const leaves = [...new Set(examples.flat().flatMap(leavesOf))];
  return {
    ...pool,
    numbers: [
      ...pool.numbers,
      ...spread(
        leaves.filter((leaf) => typeof leaf === 'number'),
        MOST_POOLED,
      ),
    ],
    strings: [
      ...pool.strings,
      ...spread(
        leaves.filter((leaf) => typeof leaf === 'string'),
        MOST_POOLED,
      ),
    ],
  };
}
