import type { Rendering, RenderOptions } from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { describeHelper, inReadingOrder, type Helper } from '../../engine/extraction/helper.js';
import { helperEdits, removeStatements, replacedRange } from '../../engine/extraction/place.js';
import { renderCall } from '../../engine/extraction/render-call.js';
import { withTypes } from '../../engine/extraction/signature.js';
import { freeLocalName, isUsable } from '../../engine/naming/fresh.js';
import type { Region } from '../../engine/region/region.js';
import { contains, type Node } from '../../syntax/ast.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { inline } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { indentAt, withoutGuardSemicolon } from '../../syntax/edit/trivia.js';
import { lastName } from '../../syntax/function-name.js';
import type { Source } from '../../syntax/source.js';
import { unionOf } from '../../syntax/type-text.js';
import { valuesOf, type Check, type Run } from './checks.js';

function typeOf(literal: Node): string {
  return literal.type === 'Literal' ? typeof literal.value : 'string';
}

function keyOf({ parent }: Node): string | undefined {
  return parent?.type === 'Property' && parent.key.type === 'Identifier' && !parent.computed
    ? parent.key.name
    : undefined;
}

/** What the answer calls each value that differs: its key, or the method that takes a number. */
export function fieldsOf(run: Run): string[] {
  const names = valuesOf(run.checks[0], run).map((literal) => {
    const { parent } = literal;
    const isStatus = ['status', 'writeHead', 'sendStatus'].includes(lastName(parent) ?? '');
    const number = isStatus ? 'status' : 'code';
    return keyOf(literal) ?? (typeOf(literal) === 'string' ? 'message' : number);
  });
  return names.map((name, index) => (names.indexOf(name) === index ? name : `${name}${index + 1}`));
}

function returnEdit(source: Source, check: Check, run: Run, replacements: readonly Edit[]): Edit {
  const style = styleOf(source);
  const answer = check.statement.consequent;
  const fields = fieldsOf(run);
  const values = valuesOf(check, run).map(({ range }) =>
    applyEdits(
      source.text,
      replacements.filter((edit) => contains(range, edit.range)),
      range,
    ),
  );
  const items = values.map((value, index) => `${fields[index]}: ${value}`);
  const text = `return ${values.length === 1 ? values.join() : inline(style, { open: '{', items, close: '}' })}${style.semi}`;
  const steps = answer.type === 'BlockStatement' ? answer.body : [answer];
  const [start, end] = [steps[0]?.range[0] ?? 0, steps.at(-1)?.range[1] ?? 0];
  return { range: withoutGuardSemicolon(source, [start, end]), text };
}

function returnType(run: Run): string {
  const types = fieldsOf(run).map((_, index) =>
    unionOf(
      run.checks.flatMap((check) =>
        valuesOf(check, run)
          .slice(index, index + 1)
          .map(typeOf),
      ),
    ),
  );
  const members = fieldsOf(run).map((field, index) => `${field}: ${types[index]}`);
  return `${types.length === 1 ? types.join() : `{ ${members.join('; ')} }`} | null`;
}

/** The first check, now asking whether there is a problem and answering with it. */
function answerText(source: Source, run: Run, result: string): string {
  const [first] = run.checks;
  const { statement } = first;
  const fields = fieldsOf(run);
  const values = valuesOf(first, run).map((value, index): Edit => {
    if (fields.length > 1) return { range: value.range, text: `${result}.${fields[index]}` };
    const isShorthand = keyOf(value) === result && styleOf(source).modern;
    return { range: isShorthand && value.parent ? value.parent.range : value.range, text: result };
  });
  const head = {
    range: [statement.range[0], statement.consequent.range[0]] as const,
    text: `if (${result}) `,
  };
  return movedText(
    source,
    withoutGuardSemicolon(source, statement.range),
    indentAt(source, statement.range[0]),
    [head, ...values],
  );
}

/** `error`, where the answer is `{ error: … }` and no variable has that name. */
function resultName({ source, scopes, first }: Region, run: Run): string {
  const [field = '', ...others] = fieldsOf(run);
  const isKey = others.length === 0 && valuesOf(run.checks[0], run)[0]?.parent?.type === 'Property';
  const isTaken =
    scopes.manager.scopes.some(({ set }) => set.has(field)) ||
    scopes.references.some(({ identifier }) => identifier.name === field);
  return isKey && isUsable(field) && !isTaken
    ? field
    : freeLocalName(source, first, ['problem', 'validationError']);
}

export function renderChecks(
  region: Region,
  run: Run,
  name: string,
  snapshot: Snapshot,
  { after }: RenderOptions,
): Rendering | Refusal {
  const { source } = region;
  const style = styleOf(source);
  const draft = inReadingOrder(describeHelper(region, name, snapshot.conventions?.(source.path)));
  const typed = withTypes(draft, snapshot.types, { returnType: false, typeArguments: false });
  if (isRefusal(typed)) return typed;
  const returns = run.checks.map((check) => returnEdit(source, check, run, typed.replacements));
  const inTests = typed.replacements.filter(
    (edit) => !returns.some(({ range }) => contains(range, edit.range)),
  );
  const helper: Helper = {
    ...typed,
    returnType: returnType(run),
    replacements: [...inTests, ...returns],
  };
  const result = resultName(region, run);
  const call = renderCall({
    ...helper,
    region: { ...region, shape: { kind: 'plain' } },
    results: [{ key: result, name: result, declare: style.modern ? 'const' : 'var' }],
    wrapped: false,
  });
  const text =
    call.replace(/;$/, style.semi) +
    style.eol +
    indentAt(source, region.range[0]) +
    answerText(source, run, result);
  const isBraced = run.checks[0].statement.consequent.type === 'BlockStatement';
  const isGuarding = style.semi === '' && call.endsWith(';') && !isBraced;
  return {
    kind: 'rendering',
    edits: [
      ...helperEdits(helper, after),
      { range: replacedRange(region), text: isGuarding ? `${text};` : text },
      ...removeStatements(source, helper.hoistedTypes),
    ],
  };
}
