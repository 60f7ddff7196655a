import type { FunctionNode, Node } from '../../../../codemods/syntax/ast.js';
import { lastName } from '../../../../codemods/syntax/function-name.js';
import type { Side, Sides } from '../sandbox/protocol.js';
import { declarationsOf, fingerprintOf, holdsFunction, mentionsOf, walkCode } from './declarations.js';
import type { Declaration } from './declarations.js';
import { exportsOf } from './exports.js';
import type { Origin, Version } from './versions.js';

/** A function to give a verdict on, with the new and reshaped code that can be judged only through it. */
export interface Subject extends Sides<Declaration> {
  readonly helpers: Sides<readonly Declaration[]>;
  /** False when its callers changed with it, so that it may rightly behave otherwise on its own. */
  readonly standsAlone: boolean;
}

/** The share of their words, in percent, that two functions of different names need in common to count as one renamed. */
const RENAMED_FROM = 70;

function wordsOf({ nodes }: Declaration): Set<string> {
  const words = new Set<string>();
  for (const root of nodes) walkCode(root, (node) => void words.add(lastName(node) ?? node.type));
  return words;
}

function likeness(old: Declaration, now: Declaration): number {
  if (!old.fn || old.kind !== now.kind || old.fn.params.length !== now.fn?.params.length) return 0;
  const [first, second] = [wordsOf(old), wordsOf(now)];
  return (100 * [...first].filter((word) => second.has(word)).length) / new Set([...first, ...second]).size;
}

function exportedAs({ source, binds, name, kind }: Declaration): string | undefined {
  if (kind === 'member') return undefined;
  const entries = [...exportsOf(source).byName];
  return entries.find(([key, entry]) =>
    entry.kind === 'local' ? binds.includes(entry.name) : (key || 'module.exports') === name,
  )?.[0];
}

function isOptional(parameter: Node): boolean {
  const isMarked = 'optional' in parameter && parameter.optional === true;
  return isMarked || parameter.type === 'AssignmentPattern' || parameter.type === 'RestElement';
}

/** Whether a call that was right for the old function is wrong for the new one. */
export function takesOtherArguments(old: FunctionNode | undefined, now: FunctionNode | undefined): boolean {
  if (!old || !now) return old !== now;
  const [first = [], second = []] = [old, now].map(({ params }) =>
    params.map((parameter) => lastName(parameter.type === 'AssignmentPattern' ? parameter.left : parameter)),
  );
  const isShuffled = first.some(
    (name, at) => name !== undefined && second[at] !== name && second.includes(name),
  );
  return isShuffled || second.length < first.length || !now.params.slice(first.length).every(isOptional);
}

function classOf({ source, owner }: Declaration): Declaration | undefined {
  return declarationsOf(source).find(({ kind, name }) => kind === 'class' && name === owner);
}

function isConstructor({ kind, name }: Declaration): boolean {
  return kind === 'member' && name.endsWith('.constructor');
}

function isDeclaration(meaning: Declaration | Origin | undefined): meaning is Declaration {
  return meaning !== undefined && 'nodes' in meaning;
}

/** Which declaration of the old version each of the new one is, and which of them changed. */
export class Pairing {
  readonly all: Sides<readonly Declaration[]>;
  private readonly partners = new Map<Declaration, Declaration>();
  private readonly changed = new Set<Declaration>();
  private readonly prints = new Map<Declaration, string>();
  private readonly referents = new Map<Declaration, Declaration[]>();

  constructor(private readonly versions: Sides<Version>) {
    const declared = ({ sources }: Version): Declaration[] =>
      sources.flatMap(declarationsOf).filter(({ kind }) => kind !== 'import');
    this.all = { before: declared(versions.before), after: declared(versions.after) };
    const inOneFile = (old: Declaration, now: Declaration): boolean => old.source.path === now.source.path;
    const isNamesake = (old: Declaration, now: Declaration): boolean =>
      old.name === now.name && (old.kind === 'member') === (now.kind === 'member');
    const isOneFileRenamed = (old: Declaration, now: Declaration): boolean =>
      this.printOf(old) === this.printOf(now);
    this.pairBy((old, now) => inOneFile(old, now) && isNamesake(old, now));
    this.pairBy(
      (old, now) =>
        inOneFile(old, now) && exportedAs(old) !== undefined && exportedAs(old) === exportedAs(now),
    );
    this.pairBy(
      (old, now) => isNamesake(old, now) && (old.kind !== 'statements' || isOneFileRenamed(old, now)),
    );
    this.pairBy((old, now) => old.owner === now.owner && likeness(old, now) >= RENAMED_FROM);
    for (const now of this.all.after) if (this.differs(now)) this.changed.add(now);
    for (const now of this.all.after) if (this.changedWords(now).length > 0) this.changed.add(now);
    // What only one version of a class has can be judged only through that class.
    for (const now of this.all.after.filter(({ kind }) => kind === 'class')) {
      const isReshaped = (side: Side): boolean =>
        this.all[side].some(
          (member) =>
            !this.partners.has(member) &&
            member.fn &&
            this.goesWith(side === 'after' ? now : this.partnerOf(now), member),
        );
      if (isReshaped('before') || isReshaped('after')) this.changed.add(now);
    }
  }

  /** Whether callers may still rely on a member that has no partner: its class is all new or gone, or it moved along the line of inheritance. */
  isStillOffered(member: Declaration): boolean {
    const whole = classOf(member);
    if (!whole || !member.isPublic || this.partners.has(member)) return false;
    const partner = this.partnerOf(whole);
    if (!partner) return true;
    const others = this.all.before.includes(member) ? this.all.after : this.all.before;
    const inherits = whole.nodes.length + partner.nodes.length > 0;
    return (
      inherits && others.some((other) => !this.partners.has(other) && other.binds[0] === member.binds[0])
    );
  }

  partnerOf(declaration: Declaration): Declaration | undefined {
    return this.partners.get(declaration);
  }

  /** The words in a new declaration that stand for something else than they did: another import, or another value. */
  changedWords(now: Declaration): string[] {
    const old = this.partnerOf(now);
    if (!old) return [];
    return [...mentionsOf(now).keys()].filter((word) => {
      const meaning = this.versions.after.resolve(now.source, word);
      const former = this.versions.before.resolve(old.source, word);
      if (isDeclaration(meaning) && !meaning.fn && this.differs(meaning))
        return !meaning.isPublic || !word.startsWith('.');
      if (word.startsWith('.') || !mentionsOf(old).has(word)) return false;
      if (isDeclaration(meaning)) return this.partnerOf(meaning) !== former;
      return isDeclaration(former) || JSON.stringify(meaning) !== JSON.stringify(former);
    });
  }

  subjects(): Subject[] {
    const candidates = this.all.after.filter((now) => this.changed.has(now) && this.partners.has(now));
    const subjects = candidates
      .filter((now) => this.standsAlone(now))
      .map((now) => this.subjectOf(now, true));
    for (const now of candidates.filter(holdsFunction)) {
      const isJudged = subjects.some(({ after, helpers }) => after === now || helpers.after.includes(now));
      if (!isJudged) subjects.push(this.subjectOf(now, false));
    }
    return subjects;
  }

  /** The declarations of the changed files that one refers to. */
  referentsOf(declaration: Declaration, side: Side): Declaration[] {
    const known = this.referents.get(declaration);
    if (known) return known;
    const mentions = mentionsOf(declaration);
    const direct = [...mentions.keys()].map((word) => this.versions[side].resolve(declaration.source, word));
    const modules = new Set(
      direct.map((each) => (isDeclaration(each) ? each.source.path : each?.kind === 'file' && each.path)),
    );
    const isMentioned = ({ binds, name, kind, source, isPublic }: Declaration): boolean => {
      // `x.name` is an export of another file only where `x` can be that module.
      const isInReach =
        source === declaration.source || (isPublic && (kind === 'member' || modules.has(source.path)));
      return isInReach && mentions.has(kind === 'member' ? (binds[0] ?? '') : `.${name}`);
    };
    const classes = direct.filter(isDeclaration).filter(({ kind }) => kind === 'class');
    const isPartOfClass = ({ owner, source, fn }: Declaration): boolean =>
      !fn && classes.some((whole) => whole.name === owner && whole.source === source);
    const indirect = this.all[side].filter(
      (other) => isMentioned(other) || isPartOfClass(other) || this.goesWith(declaration, other),
    );
    const found = [...new Set([...direct.filter(isDeclaration), ...indirect])].filter(
      (other) => other !== declaration,
    );
    this.referents.set(declaration, found);
    return found;
  }

  /** All that a declaration reaches by way of those that pass a test. */
  reachedFrom(start: Declaration, side: Side, passes: (next: Declaration) => boolean): Declaration[] {
    const seen = new Set([start]);
    for (const declaration of seen)
      for (const next of this.referentsOf(declaration, side)) if (passes(next)) seen.add(next);
    return [...seen].slice(1);
  }

  /** Whether a member is judged with its class, and not on its own. */
  private goesWith(whole: Declaration | undefined, member: Declaration): boolean {
    const isOwn = whole?.kind === 'class' && member.owner === whole.name && member.source === whole.source;
    return isOwn && (!member.fn || isConstructor(member) || this.isStillOffered(member));
  }

  private pairBy(matches: (old: Declaration, now: Declaration) => boolean): void {
    const free = new Set(this.all.before.filter((old) => !this.partners.has(old)));
    for (const now of this.all.after.filter((each) => !this.partners.has(each))) {
      const old = [...free].find((each) => matches(each, now));
      if (!old) continue;
      this.partners.set(old, now).set(now, old);
      free.delete(old);
    }
  }

  private printOf(declaration: Declaration): string {
    const print = this.prints.get(declaration) ?? declaration.nodes.map((node) => fingerprintOf(node)).join();
    this.prints.set(declaration, print);
    return print;
  }

  private differs(now: Declaration): boolean {
    const old = this.partnerOf(now);
    return !old || this.printOf(old) !== this.printOf(now);
  }

  private standsAlone(now: Declaration): boolean {
    const old = this.partnerOf(now);
    if (!old || !(now.isPublic || now.kind === 'class' || holdsFunction(now))) return false;
    const callers = this.all.after.filter((other) => this.referentsOf(other, 'after').includes(now));
    if (!callers.some((caller) => this.differs(caller))) return true;
    if (takesOtherArguments(old.fn, now.fn) && old.fn) return false;
    return (
      (now.isPublic && old.isPublic && this.isOwnerPublic(now)) ||
      callers.some((caller) => !this.differs(caller))
    );
  }

  private isOwnerPublic({ owner, source }: Declaration): boolean {
    return (
      owner === undefined || declarationsOf(source).some(({ name, isPublic }) => name === owner && isPublic)
    );
  }

  private subjectOf(after: Declaration, standsAlone: boolean): Subject {
    const before = this.partnerOf(after) ?? after;
    const isHelper = (now: Declaration): boolean =>
      this.changed.has(now) && !(now.fn && this.standsAlone(now));
    const wasHelper = (old: Declaration): boolean => {
      const now = this.partnerOf(old);
      return !now || isHelper(now);
    };
    const helpers = {
      before: this.reachedFrom(before, 'before', wasHelper),
      after: this.reachedFrom(after, 'after', isHelper),
    };
    return { before, after, helpers, standsAlone };
  }
}
