import {
  analyze,
  type Reference,
  type Scope,
  type ScopeManager,
  type Variable,
} from '@typescript-eslint/scope-manager';
import { visitorKeys } from 'oxc-parser';
import type { Node } from './ast.js';
import { isWritten, unwrap } from './paths.js';
import type { Source } from './source.js';
import { ancestorsOf, linkParents } from './walk.js';
import { exposesVariables, unseenUses } from './sfc/unseen.js';

export type { Reference, Scope, Variable };

export interface Scopes {
  readonly manager: ScopeManager;
  /** Every reference in the file, in the order of the text. */
  readonly references: readonly Reference[];
  referenceOf(identifier: Node): Reference | undefined;
  /** The variable that an identifier declares or refers to; undefined for a global. */
  variableOf(identifier: Node): Variable | undefined;
  /** The innermost scope around a node. */
  scopeAround(node: Node): Scope;
}

const scopesBySource = new WeakMap<Source, Scopes>();

function managerFor(program: Source['program']): ScopeManager {
  linkParents(program);
  const isModule = program.sourceType === 'module';
  // A script is given a function's scope, as CommonJS does, so that its top-level names resolve.
  return analyze(program, {
    sourceType: isModule ? 'module' : 'script',
    globalReturn: !isModule,
    childVisitorKeys: visitorKeys,
    lib: [],
  });
}

/** The scopes of an SFC's scripts, with the uses that its markup makes of them. The tree is left as it was. */
function managerWithMarkup(source: Source): ScopeManager {
  const { program } = source;
  const { body } = program;
  const top = managerFor(program).acquire(program, true);
  const unseen = top ? unseenUses(source, program, top) : [];
  program.body = [...body, ...unseen];
  // The tree itself has its links already, so these need theirs.
  linkParents({ ...program, body: unseen });
  for (const statement of unseen) statement.parent = program;
  const manager = managerFor(program);
  program.body = body;
  return manager;
}

/** Solid's compiler assigns a variable that stands in `ref={element}`. */
function isAssignedByRef({ identifier: { parent }, resolved }: Reference): boolean {
  const attribute = parent.type === 'JSXExpressionContainer' ? parent.parent : undefined;
  if (attribute?.type !== 'JSXAttribute' || attribute.name.name !== 'ref') return false;
  return resolved?.defs[0]?.type === 'Variable' && !resolved.references.some((use) => use.isWrite());
}

/** The scope manager takes these for reads, as it does `(a as B as C) = 1`. */
function markHiddenWrites(references: readonly Reference[]): void {
  const isHidden = (use: Reference): boolean =>
    !use.isWrite() &&
    ((unwrap(use.identifier.parent) !== use.identifier.parent && isWritten(use.identifier)) ||
      isAssignedByRef(use));
  for (const use of references.filter(isHidden))
    Object.assign(use, { isWrite: () => true, isReadWrite: () => true, isReadOnly: () => false });
}

function analyse(source: Source): Scopes {
  const { program } = source;
  const manager = exposesVariables(source) ? managerWithMarkup(source) : managerFor(program);
  const references = manager.scopes.flatMap((scope) => scope.references);
  references.sort((a, b) => a.identifier.range[0] - b.identifier.range[0]);
  markHiddenWrites(references);
  const byIdentifier = new Map<Node, Reference>(
    references.map((reference) => [reference.identifier, reference]),
  );
  const declared = new Map<Node, Variable>();
  for (const variable of manager.scopes.flatMap((scope) => scope.variables)) {
    for (const identifier of variable.identifiers)
      if (!declared.has(identifier)) declared.set(identifier, variable);
  }
  return {
    manager,
    references,
    referenceOf: (identifier) => byIdentifier.get(identifier),
    variableOf: (identifier) => byIdentifier.get(identifier)?.resolved ?? declared.get(identifier),
    scopeAround(node) {
      for (const ancestor of [...ancestorsOf(node), program]) {
        const scope = manager.acquire(ancestor, true);
        if (scope) return scope;
      }
      throw new Error('a program always has a scope');
    },
  };
}

/** Worked out on first use, which also gives every node its `parent`. */
export function scopesOf(source: Source): Scopes {
  let scopes = scopesBySource.get(source);
  if (!scopes) scopesBySource.set(source, (scopes = analyse(source)));
  return scopes;
}

/** Whether it is only declared, with `declare`: the environment may give it any value, or none. */
export function isAmbient({ defs }: Variable): boolean {
  return defs
    .flatMap(({ node, parent }) => [node, parent])
    .some((node) => node && 'declare' in node && node.declare);
}
