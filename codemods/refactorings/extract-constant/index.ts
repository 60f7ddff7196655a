import type { Node } from '../../syntax/ast.js';
import type { Finding } from '../../smells/finding.js';
import { scopesOf } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import { pathTo } from '../../syntax/walk.js';
import type { Candidate, Refactoring, Target } from '../../engine/candidate.js';
import { isRefusal, type Refusal, type Snapshot } from '../../engine/contract.js';
import { CONFIDENCE } from '../../engine/naming/confidence.js';
import { applyEdits, type Edit } from '../../syntax/edit/edits.js';
import { mayRunBeforeModule } from '../../engine/top-level.js';
import { wordsOf } from '../../engine/naming/words.js';
import { declareConstant, moduleBody } from './declare.js';
import { nameConstant } from './name.js';
import { definitionOf, isReplaceable } from './places.js';
import { refuse } from './refusals.js';
import { isGlobalScope } from '../../syntax/modules/imports.js';

function literalsOf(source: Source, { span, others, subject }: Finding): Node[] {
  const nodes = [span, ...others].flatMap(({ range }) => pathTo(source.program, range).at(-1) ?? []);
  return nodes.filter((node) => node.type === 'Literal' && node.value === subject);
}

/** A constant that the file has for this string already, is named after it, and holds it before any use can run. */
function existingConstant(
  source: Source,
  all: readonly Node[],
  { subject }: Finding,
  at: Edit,
): string | undefined {
  const { variableOf, manager } = scopesOf(source);
  const declarator = all
    .map(definitionOf)
    .find((found) => found && found.range[1] <= at.range[0] && !found.id.typeAnnotation);
  const variable = declarator && variableOf(declarator.id);
  if (!variable || declarator.parent.declare || variable.scope.type === 'tsModule') return undefined;
  if (variable.references.some((use) => use.isWrite() && use.identifier !== declarator.id)) return undefined;
  const isShadowed = manager.scopes.some((scope) => scope !== variable.scope && scope.set.has(variable.name));
  const isNamedAfterIt =
    wordsOf(variable.name).join(' ').includes(wordsOf(subject).join(' ')) &&
    !/default|initial/i.test(variable.name);
  return isNamedAfterIt && !isShadowed ? variable.name : undefined;
}

function replace({ text }: Source, { range }: Node, name: string): Edit {
  const pad = (offset: number): string => (/[\w$]/.test(text[offset] ?? '') ? ' ' : '');
  return { range, text: pad(range[0] - 1) + name + pad(range[1]) };
}

function candidateFor({ source, finding }: Target, snapshot: Snapshot): Candidate | Refusal {
  const all = literalsOf(source, finding);
  const uses = all.filter((literal) => isReplaceable(source, literal));
  const [first, second] = uses;
  if (!first || !second) return refuse('must-stay-literal', finding);
  const block = moduleBody(source, uses);
  const isShared = isGlobalScope(source, block[0]?.parent);
  const fresh = nameConstant(
    source,
    finding.subject,
    uses,
    (name) => isShared && snapshot.mentions?.(name) === true,
  );
  if (mayRunBeforeModule(source, uses, snapshot)) return refuse('import-cycle', finding, fresh);
  const declare = (name: string | undefined): Edit =>
    declareConstant(source, block, uses, `${name} = ${textOf(source, first)}`);
  const existing = existingConstant(source, all, finding, declare(fresh));
  const suggested = existing ?? fresh;
  if (suggested === undefined) return refuse('name-taken', finding);
  return {
    kind: 'candidate',
    pattern: 'extract_constant',
    ranges: [first.range, ...uses.slice(1).map(({ range }) => range)],
    risk: 'low',
    features: { lines: 0, complexity: 0, parts: [], traits: {} },
    slots: existing
      ? []
      : [{ kind: 'variable', suggested, confidence: CONFIDENCE.stated, range: first.range }],
    render([name = suggested], { checkTypes }) {
      const edits = [...(existing ? [] : [declare(name)]), ...uses.map((use) => replace(source, use, name))];
      const { types } = snapshot;
      const changes = [{ path: source.path, text: applyEdits(source.text, edits) }];
      const isIllTyped = checkTypes && types?.checks(source.path) && types.newErrors(changes).length > 0;
      return isIllTyped ? refuse('type-error', finding, name) : { kind: 'rendering', edits };
    },
  };
}

/** Gives a repeated string one name, at the top of its module. */
export const extractConstant: Refactoring = {
  smells: ['magic_string'],
  candidates(target, snapshot) {
    const found = candidateFor(target, snapshot);
    return [isRefusal(found) ? { kind: 'blocked', range: target.range, refusal: found } : found];
  },
};
