import type { Refactoring } from '../engine/candidate.js';
import type { Codemod } from '../engine/contract.js';
import { keepingLineEnds } from '../engine/line-ends.js';
import { mindingOtherFiles } from '../engine/other-files.js';
import { search } from '../engine/search/index.js';
import { extractChecks } from './extract-checks/index.js';
import { extractComponents } from './extract-component/index.js';
import { extractConstant } from './extract-constant/index.js';
import { extractFactory } from './extract-factory/index.js';
import { extractFunctions } from './extract-function/index.js';
import { extractHooks } from './extract-hook/index.js';
import { extractLoop } from './extract-loop/index.js';
import { hoistConstants } from './hoist-constant/index.js';
import { hoistFunction } from './hoist-function/index.js';
import { lookupTable } from './lookup-table/index.js';
import { loopOverData } from './loop-over-data/index.js';
import { mergeDuplicates } from './merge-duplicates/index.js';
import { returnFragment } from './return-fragment/index.js';
import { simplifyConditionals } from './simplify-conditional/index.js';
import { splitDispatcher } from './split-dispatcher/index.js';
import { sparingMarkup } from '../engine/sfc.js';

const REFACTORINGS: readonly Refactoring[] = [
  mergeDuplicates,
  extractFunctions,
  extractComponents,
  extractHooks,
  hoistConstants,
  hoistFunction,
  extractFactory,
  splitDispatcher,
  lookupTable,
  loopOverData,
  returnFragment,
  extractChecks,
  extractLoop,
  simplifyConditionals,
  extractConstant,
];

/** How many of the ways to fix a finding a choice is made among. Each costs a search. */
export const MAX_PROPOSALS = 8;

/** Lazily yields the ways to fix a finding, ready ones first, or else one refusal. */
export const proposeFixes: Codemod = keepingLineEnds(
  sparingMarkup(mindingOtherFiles((finding, snapshot) => search(finding, snapshot, REFACTORINGS))),
);
