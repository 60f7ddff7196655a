import type { Node, TSESTree } from '../ast.js';
import { lastName } from '../function-name.js';
import { pathOf } from '../paths.js';
import { walk } from '../walk.js';
import { alwaysLeaves } from './completion.js';
import { isElseIf, statementsOf, targetOf } from './jumps.js';

export interface Arm {
  /** The `case`, or the body of the branch. */
  readonly node: Node;
  /** The values or classes that lead here. */
  readonly labels: readonly Node[];
  readonly isDefault: boolean;
  /** Without the braces around them, and the `break` that ends a case. */
  readonly statements: readonly Node[];
  readonly fallsThrough: boolean;
}

/** Code that picks one of several arms by one value: a `switch`, an if-else ladder, or a run of `if`s that leave. */
export interface Dispatch {
  /** The statements that it is made of: one, apart from a run. */
  readonly nodes: readonly [Node, ...Node[]];
  readonly subject: Node;
  readonly arms: readonly Arm[];
  /** An arm is taken when the subject is strictly equal to one of its labels, and on no further condition. */
  readonly isExact: boolean;
}

interface Question {
  readonly subject: Node;
  readonly labels: readonly Node[];
  readonly isExact: boolean;
}

const FEWEST_ARMS = 2;

/** Equal for two expressions that ask about the same thing. */
function subjectKey(node: Node): string | undefined {
  if (node.type !== 'UnaryExpression' || node.operator !== 'typeof') return pathOf(node);
  const path = pathOf(node.argument);
  return path && `typeof ${path}`;
}

function isLabel(node: Node): boolean {
  return node.type === 'Literal' || /(^|\.)[A-Z]/.test(pathOf(node) ?? '');
}

function comparison({ operator, left, right }: TSESTree.BinaryExpression): Question | undefined {
  if (operator === 'instanceof') return { subject: left, labels: [right], isExact: false };
  if (operator !== '===' && operator !== '==') return undefined;
  const [subject, label] = isLabel(right) ? [left, right] : [right, left];
  return isLabel(label) ? { subject, labels: [label], isExact: operator === '===' } : undefined;
}

function questionIn(test: Node): Question | undefined {
  if (test.type === 'BinaryExpression') return comparison(test);
  if (test.type !== 'LogicalExpression' || test.operator === '??') return undefined;
  const [left, right] = [questionIn(test.left), questionIn(test.right)];
  if (test.operator === '&&') return left && { ...left, isExact: false };
  if (!left || !right || subjectKey(left.subject) !== subjectKey(right.subject)) return undefined;
  return { ...left, labels: [...left.labels, ...right.labels], isExact: left.isExact && right.isExact };
}

function unbraced(statements: readonly Node[]): readonly Node[] {
  const [first, ...rest] = statements;
  return first?.type === 'BlockStatement' && rest.every(({ type }) => type === 'BreakStatement')
    ? [...first.body, ...rest]
    : statements;
}

function switchDispatch(node: TSESTree.SwitchStatement): Dispatch {
  const arms: Arm[] = [];
  let tests: (Node | null)[] = [];
  for (const clause of node.cases) {
    tests.push(clause.test);
    const isLast = clause === node.cases.at(-1);
    if (clause.consequent.length === 0 && !isLast) continue;
    const all = unbraced(clause.consequent);
    const last = all.at(-1);
    arms.push({
      node: clause,
      labels: tests.filter((test) => test !== null),
      isDefault: tests.includes(null),
      statements: last?.type === 'BreakStatement' && targetOf(last) === node ? all.slice(0, -1) : all,
      fallsThrough: !isLast && !all.some(alwaysLeaves),
    });
    tests = [];
  }
  return { nodes: [node], subject: node.discriminant, arms, isExact: true };
}

function branchArm(node: Node, labels: readonly Node[]): Arm {
  return { node, labels, isDefault: labels.length === 0, statements: unbraced([node]), fallsThrough: false };
}

/** The leading branches that ask about one subject. */
function branchDispatch(branches: readonly TSESTree.IfStatement[]): Omit<Dispatch, 'nodes'> | undefined {
  const first = branches[0] && questionIn(branches[0].test);
  const key = first && subjectKey(first.subject);
  if (!first || key === undefined) return undefined;
  const arms: Arm[] = [];
  let isExact = true;
  for (const { test, consequent } of branches) {
    const question = questionIn(test);
    if (!question || subjectKey(question.subject) !== key) break;
    arms.push(branchArm(consequent, question.labels));
    isExact &&= question.isExact;
  }
  return arms.length >= FEWEST_ARMS ? { subject: first.subject, arms, isExact } : undefined;
}

function ladderDispatch(head: TSESTree.IfStatement): Dispatch | undefined {
  const branches = [head];
  for (const { alternate } of branches) if (alternate?.type === 'IfStatement') branches.push(alternate);
  const found = branchDispatch(branches);
  if (found?.arms.length !== branches.length) return undefined;
  const otherwise = branches.at(-1)?.alternate;
  return { ...found, nodes: [head], arms: [...found.arms, ...(otherwise ? [branchArm(otherwise, [])] : [])] };
}

function isExit(node: Node): node is TSESTree.IfStatement {
  return node.type === 'IfStatement' && !node.alternate && alwaysLeaves(node.consequent);
}

function* runDispatches(statements: readonly Node[]): Generator<Dispatch> {
  let run: TSESTree.IfStatement[] = [];
  for (const statement of [...statements, undefined]) {
    if (statement && isExit(statement)) {
      run.push(statement);
      continue;
    }
    for (let [first] = run; first; [first] = run) {
      const found = branchDispatch(run);
      if (found) yield { ...found, nodes: [first, ...run.slice(1, found.arms.length)] };
      run = run.slice(found?.arms.length ?? 1);
    }
  }
}

/** Every dispatch under `root`, those in inner functions too. Needs parent links. */
export function dispatchesIn(root: Node): Dispatch[] {
  const found: Dispatch[] = [];
  walk(root, (node) => {
    if (node.type === 'SwitchStatement') found.push(switchDispatch(node));
    const ladder = node.type === 'IfStatement' && !isElseIf(node) ? ladderDispatch(node) : undefined;
    found.push(...(ladder ? [ladder] : []), ...runDispatches(statementsOf(node) ?? []));
  });
  return found;
}

/** The name of what is asked about: `action` for `action.type`, `mode` for `this.mode`. */
export function subjectName({ subject }: Dispatch): string | undefined {
  const value = subject.type === 'UnaryExpression' ? subject.argument : subject;
  const isTag =
    value.type === 'MemberExpression' && /^_?(type|kind|tag|name|method)$/.test(lastName(value) ?? '');
  return (isTag ? lastName(value.object) : undefined) ?? lastName(value);
}
