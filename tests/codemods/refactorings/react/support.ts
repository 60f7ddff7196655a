import { expect } from 'vitest';
import { isRefusal } from '../../../../codemods/engine/contract.js';
import { qualityOf } from '../../../../codemods/engine/quality.js';
import { extractComponents } from '../../../../codemods/refactorings/extract-component/index.js';
import { extractHooks } from '../../../../codemods/refactorings/extract-hook/index.js';
import { hoistConstants } from '../../../../codemods/refactorings/hoist-constant/index.js';
import { applyEdits } from '../../../../codemods/syntax/edit/edits.js';
import { lineAt } from '../../../../codemods/syntax/lines.js';
import { scopesOf } from '../../../../codemods/syntax/scopes.js';
import { walk } from '../../../../codemods/syntax/walk.js';
import { isFunction } from '../../../../codemods/syntax/ast.js';
import { applyFix, contextFor, parsed } from '../../../support/codemod.js';

export const REFACTORINGS = { component: extractComponents, hook: extractHooks, constant: hoistConstants };

/** The last function at the top of the file, with a snapshot of it and of `files`. */
function targetIn(text, { path = 'app.jsx', files = {}, types, conventions } = {}) {
  const source = parsed(path, text);
  scopesOf(source);
  const functions = [];
  walk(source.program, (node) => !(isFunction(node) && functions.push(node)));
  const holder = functions.at(-1);
  const all = { 'package.json': '{"dependencies":{"react":"19"}}', ...files, [path]: text };
  const snapshot = { ...contextFor(all, undefined, types), conventions: conventions && (() => conventions) };
  return { target: { source, holder, range: holder.range, made: [] }, snapshot };
}

/** What a refactoring offers for the last function, each with its first line and a way to apply it. */
export function offers(kind, text, options) {
  const { target, snapshot } = targetIn(text, options);
  const { source } = target;
  return [...REFACTORINGS[kind].candidates(target, snapshot)].map((each) => {
    const range = each.kind === 'blocked' ? each.range : each.slots[0].range;
    const start = text.split(/\r?\n/)[lineAt(source, range[0]) - 1];
    if (each.kind === 'blocked') return { start, reason: each.refusal.reason };
    const [{ suggested: name, confidence }] = each.slots;
    const apply = () => {
      const rendering = each.render([name], { checkTypes: false, after: [] });
      if (isRefusal(rendering)) throw new Error(rendering.reason);
      const changes = [{ path: source.path, text: applyEdits(text, rendering.edits) }];
      return applyFix({ [source.path]: text }, { kind: 'fix', changes })[source.path];
    };
    return {
      start,
      name,
      confidence,
      isReady: qualityOf(each).concerns.length === 0,
      traits: each.features.traits,
      twins: each.twins,
      apply,
    };
  });
}

/** The first offer for the code whose first line holds `marker`. */
export function offerAt(kind, text, marker, options) {
  expect(text).toContain(marker);
  return offers(kind, text, options).find(({ start }) => start.includes(marker));
}
