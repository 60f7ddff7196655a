import { z } from 'zod';
import { SMELLS } from '../../../codemods/smells/descriptors.js';
import type { Fix } from '../../../codemods/engine/contract.js';
import { applyEdits, insertAt, type Edit } from '../../../codemods/syntax/edit/edits.js';
import { movedText } from '../../../codemods/syntax/edit/move.js';
import { styleOf } from '../../../codemods/syntax/edit/style.js';
import { indentAt, withComments, withoutGuardSemicolon } from '../../../codemods/syntax/edit/trivia.js';
import type { FunctionNode, Range } from '../../../codemods/syntax/ast.js';
import { type SmellType } from '../../../codemods/smells/finding.js';
import { isParseFailure, parseSource } from '../../../codemods/syntax/parse.js';
import type { Source } from '../../../codemods/syntax/source.js';
import { pathTo } from '../../../codemods/syntax/walk.js';
import { ToolError } from '../tool.js';
import { Vocabulary, whyNotUsable } from '../../../codemods/engine/given-names.js';
import { isHookName } from '../../../codemods/syntax/pinned/index.js';
import { checkSaysSomething } from './names.js';
import { checkConfinement } from './rewrite-guards.js';
import type { Target } from './target.js';

/** It has no field for a path or a signature, so neither can be changed. */
export const rewriteSchema = z.object({
  bodies: z
    .array(z.string())
    .describe(
      'The new body of each listed function, in order: from "{" to "}", indented as it stands in the file.',
    ),
  helpers: z
    .array(z.string())
    .describe(
      'New function declarations, one each, starting at column 0. They are placed beside the function.',
    ),
});
export type Rewrite = z.infer<typeof rewriteSchema>;

function parseOrRefuse(path: string, text: string, what: string): Source {
  const source = parseSource(path, text);
  if (isParseFailure(source)) throw new ToolError(`${what} does not parse: ${source.error}`);
  return source;
}

function bodyRange({ text }: Source, { body, range }: FunctionNode): Range {
  if (body.type === 'BlockStatement') return body.range;
  // An arrow's expression may stand in parentheses, which its range leaves out.
  return [text.lastIndexOf('=>', body.range[0]) + '=>'.length, range[1]];
}

/** Without this, a "body" such as `{} other(); {}` would put code outside the function. */
function checkIsOneBlock(source: Source, fn: FunctionNode, body: string): void {
  const [start, end] = bodyRange(source, fn);
  const after = parseOrRefuse(
    source.path,
    applyEdits(source.text, [{ range: [start, end], text: body }]),
    'The new body',
  );
  const range: Range = [start + body.length - body.trimStart().length, start + body.length];
  const block = pathTo(after.program, range).at(-1);
  if (block?.type !== 'BlockStatement' || block.range[0] !== range[0] || block.range[1] !== range[1]) {
    throw new ToolError('A body is one block from "{" to "}", with no signature and nothing after it.');
  }
}

function readHelper({ source, anchor }: Target, text: string): { name: string; text: string } {
  const helper = parseOrRefuse(source.path, text, 'A helper');
  const [declaration, ...rest] = helper.program.body;
  if (declaration?.type !== 'FunctionDeclaration' || !declaration.id || rest.length > 0) {
    throw new ToolError(
      'Each helper is one function declaration: no import, export, variable or other statement.',
    );
  }
  return {
    name: declaration.id.name,
    text: movedText(helper, [0, text.length], indentAt(source, anchor.range[0])),
  };
}

function placeHelpers({ source, anchor }: Target, helpers: readonly string[]): Edit {
  const gap = styleOf(source).eol.repeat(2) + indentAt(source, anchor.range[0]);
  const [start, end] = withComments(source, withoutGuardSemicolon(source, anchor.range));
  return anchor.type === 'ReturnStatement'
    ? insertAt(start, helpers.map((text) => text + gap).join(''))
    : insertAt(end, helpers.map((text) => gap + text).join(''));
}

function checkHelperNames(source: Source, names: readonly string[]): void {
  const taken = new Vocabulary([source]);
  for (const name of names) {
    checkSaysSomething(name);
    const problem = whyNotUsable(
      name,
      { kind: isHookName(name) ? 'hook' : 'plain', isMember: false },
      taken,
      {},
    );
    if (problem) throw new ToolError(`The helper's name "${name}" ${problem}.`);
    taken.variables.add(name);
  }
}

/** Puts a model's answer into the file. Throws a ToolError for one that reaches beyond its functions. */
export function applyRewrite(target: Target, smell: SmellType, rewrite: Rewrite): Fix {
  const { source, functions } = target;
  if (rewrite.bodies.length !== functions.length)
    throw new ToolError(`Give exactly ${functions.length} in "bodies".`);
  const inStyle = (text: string): string => text.trim().replace(/\r?\n/g, styleOf(source).eol);
  const edits = functions.map((fn, index): Edit => {
    const text = (fn.body.type === 'BlockStatement' ? '' : ' ') + inStyle(rewrite.bodies[index] ?? '');
    checkIsOneBlock(source, fn, text);
    return { range: bodyRange(source, fn), text };
  });
  const helpers = rewrite.helpers.map((text) => readHelper(target, inStyle(text)));
  const names = helpers.map(({ name }) => name);
  checkHelperNames(source, names);
  edits.push(
    placeHelpers(
      target,
      helpers.map(({ text }) => text),
    ),
  );
  const after = parseOrRefuse(source.path, applyEdits(source.text, edits), 'The rewritten file');
  checkConfinement(source, after, edits);
  return {
    kind: 'fix',
    pattern: SMELLS[smell].refactoring,
    risk: 'high',
    changes: [{ path: source.path, text: after.text }],
    names: names.map((name) => ({ name, kind: 'function', weak: false })),
    ...(smell === 'duplicate_code' && names[0] && { sharedMethod: names[0] }),
  };
}
