import type { FunctionNode, Node, TSESTree } from '../syntax/ast.js';
import type { Finding, Thresholds } from './finding.js';
import { functionLines, metricsFrom } from './metrics/index.js';
import { Tally, type Observer } from './metrics/tally.js';
import { complexConditionals, recordBranch, type Nest } from './complex-conditional.js';
import { nameFunction } from '../syntax/function-name.js';
import { distinctKey } from './identity.js';
import { isModuleWrapper, isSuiteCallback, longMethod } from './long-method.js';
import { magicStrings, recordString } from './magic-string.js';
import type { Source } from '../syntax/source.js';
import { legacyScoreOf } from './metrics/legacy.js';

/** A function, or the top level of the file. */
interface Holder {
  readonly name: string;
  readonly key: string;
  readonly isModuleLevel: boolean;
  readonly nests: Nest[];
  readonly innerKeys: Map<string, number>;
}

function holderOf(name: string, key: string, isModuleLevel: boolean): Holder {
  return { name, key, isModuleLevel, nests: [], innerKeys: new Map() };
}

class Detector implements Observer {
  readonly ancestors: Node[] = [];
  private readonly findings: Finding[][] = [];
  private readonly strings = new Map<string, Node[]>();
  private holder = holderOf('top-level code', '', true);

  constructor(
    private readonly source: Source,
    private readonly thresholds: Thresholds,
  ) {}

  run(): Finding[] {
    this.measure(this.source.program, this.holder);
    this.findings.push(magicStrings(this.source, this.strings, this.thresholds.magic_string));
    return this.findings.flat().sort((a, b) => a.span.range[0] - b.span.range[0]);
  }

  function(node: FunctionNode): void {
    const { source, ancestors, holder: outer } = this;
    const { name, qualifier } = nameFunction(node, ancestors);
    const key = `${outer.key}/${distinctKey(outer.innerKeys, `${qualifier} ${name}`)}`;
    const isWrapper = outer.isModuleLevel && isModuleWrapper(node, ancestors);
    const tally = this.measure(node, holderOf(name, key, isWrapper));
    if (isWrapper) return;
    const parent = ancestors.at(-1);
    const own = metricsFrom(node, functionLines(source, node, parent), tally);
    const isLegacy = this.thresholds.counting === 'sonar-legacy';
    const metrics = isLegacy ? { ...own, complexity: legacyScoreOf(source, node).complexity } : own;
    const found = longMethod(source, { node, name, key, metrics }, this.thresholds.long_method);
    if (found.length > 0 && !isSuiteCallback(parent)) this.findings.push(found);
  }

  branch(node: Node, depth: number): void {
    recordBranch(this.holder.nests, node, depth);
  }

  string(node: TSESTree.StringLiteral): void {
    recordString(this.strings, node, this.ancestors.at(-1));
  }

  private measure(node: Node, holder: Holder): Tally {
    const outer = this.holder;
    const tally = new Tally(this);
    this.holder = holder;
    tally.addChildren(node, 0);
    this.holder = outer;
    if (holder.nests.length > 0) {
      this.findings.push(complexConditionals(this.source, holder, this.thresholds.complex_conditional));
    }
    return tally;
  }
}

/** The smells that one file shows by itself, at every severity and in the order of the text, suppressed or not. */
export function detectSmells(source: Source, thresholds: Thresholds): Finding[] {
  return new Detector(source, thresholds).run();
}
