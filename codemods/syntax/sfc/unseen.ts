import { parseSync } from 'oxc-parser';
import type { Scope, Variable } from '@typescript-eslint/scope-manager';
import type { Node, TSESTree } from '../ast.js';
import { walk } from '../walk.js';
import { frameworkOf, markupOf, scriptsOf, type FileText } from './scripts.js';

// What an SFC's markup and compiler do with the variables of its scripts.

const RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)$/;
/** What these give changes with no assignment. Vue compiles a destructured prop to a read of `props`. */
const GIVES_LIVE_VALUE = /^\$(state|derived|props|ref|shallowRef|computed)\b/;
const GIVES_PROPS = /^(defineProps|withDefaults)\b/;
const SNIPPET_NAME = /(?<=#snippet\s+)[\p{ID_Continue}$]+/gu;

/** Whether the markup can name the top-level variables of the scripts. */
export function exposesVariables(file: FileText): boolean {
  return frameworkOf(file.path) === 'svelte' || scriptsOf(file).some(({ isInstance }) => isInstance);
}

/** Every name that the markup may stand for: `<date-picker>` is `DatePicker`, and `$cart` anywhere is `cart`. */
export function namesInMarkup(file: FileText): Set<string> {
  if (!exposesVariables(file)) return new Set();
  const markup = markupOf(file).join(' ');
  // A template in a file of its own may name anything.
  const text = /<template\s[^>]*\bsrc\s*=/.test(markup) ? file.text : markup;
  const words = (text.match(/[\p{ID_Continue}$-]+/gu) ?? []).flatMap((word) => {
    const camel = word.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return [...word.split('-'), camel, camel.charAt(0).toUpperCase() + camel.slice(1)];
  });
  const stores = frameworkOf(file.path) === 'svelte' ? file.text.match(/(?<=\$)[\p{ID_Continue}$]+/gu) : [];
  return new Set([...words, ...(stores ?? [])]);
}

export function isReactiveStatement(node: Node): node is TSESTree.LabeledStatement {
  return node.type === 'LabeledStatement' && node.label.name === '$';
}

/** The names that Svelte declares by itself: `$store`, the markup's snippets, and what a `$:` statement assigns. */
function implicitNames(file: FileText, top: Scope, program: TSESTree.Program): string[] {
  const snippets = new Set(markupOf(file).join(' ').match(SNIPPET_NAME));
  const reactive = program.body.filter(isReactiveStatement);
  const implicit = top.through.filter((reference) => {
    const { name, range } = reference.identifier;
    const isAssigned =
      reference.isWrite() && reactive.some((each) => each.range[0] < range[0] && range[1] < each.range[1]);
    return isAssigned || snippets.has(name) || (/^\$./.test(name) && !RUNE.test(name));
  });
  return [...new Set(implicit.map(({ identifier }) => identifier.name))];
}

function changesUnseen({ path, text }: FileText, { defs, name }: Variable, named: Set<string>): boolean {
  const [definition] = defs;
  if (definition?.type !== 'Variable') return false;
  const { id, init } = definition.node;
  const value = init ? text.slice(...init.range) : '';
  const isMutable = definition.parent.kind !== 'const';
  if (GIVES_LIVE_VALUE.test(value)) return true;
  if (frameworkOf(path) === 'svelte') return isMutable;
  return (isMutable && named.has(name)) || (id.type === 'ObjectPattern' && GIVES_PROPS.test(value));
}

/** Then it makes no difference whether each instance has a function of its own. */
function isOnlyCalled(file: FileText, name: string): boolean {
  const mentions = markupOf(file).join(' ').split(name).slice(1);
  return mentions.length > 0 && mentions.every((rest) => rest.startsWith('('));
}

/**
 * Statements that do what the markup may: a function, free to run at any time, that reads each variable that it names
 * and writes each that can change. Analysed with the scripts, they show those uses to every rule about variables.
 * They stand at the end of the text and have no length.
 */
export function unseenUses(
  file: FileText,
  program: TSESTree.Program,
  top: Scope,
): TSESTree.ProgramStatement[] {
  const named = namesInMarkup(file);
  const implicit = frameworkOf(file.path) === 'svelte' ? implicitNames(file, top, program) : [];
  const read = top.variables.map(({ name }) => name).filter((name) => named.has(name));
  const changing = top.variables.filter((each) => changesUnseen(file, each, named)).map(({ name }) => name);
  const uses = [
    ...read.map((name) => (isOnlyCalled(file, name) ? `${name}()` : name)),
    ...[...changing, ...implicit].map((name) => `${name} = ${name}`),
  ];
  const code = `${implicit.map((name) => `declare var ${name};`).join('')} () => { ${uses.join(';')} };`;
  const made = parseSync('unseen.ts', code, { range: true }).program as unknown as TSESTree.Program;
  walk(made, (node) => (node.range = [file.text.length, file.text.length]));
  return made.body;
}

export function isUnseen({ range }: Node): boolean {
  return range[0] === range[1];
}
