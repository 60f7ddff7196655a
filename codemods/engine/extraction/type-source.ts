import { contains, type Node } from '../../syntax/ast.js';
import { isOneOf } from '../../syntax/kinds.js';
import { scopesOf, type Variable } from '../../syntax/scopes.js';
import { isTypeScript, textOf, type Source } from '../../syntax/source.js';
import { ancestorsOf } from '../../syntax/walk.js';
import { onOneLine, unionOf } from '../../syntax/type-text.js';
import { styleOf } from '../../syntax/edit/style.js';
import type { TypeImport, TypeOracle, TypeQuery, WrittenType } from '../type-oracle.js';

/** Longer than this, a type makes a signature that nobody wants to read. */
const MAX_TYPE_LENGTH = 100;
/** Up to this length it can still be declared under a name of its own. */
const MAX_NAMED_TYPE_LENGTH = 240;
const HAS_ANY = /\bany\b/;
/** A function that takes anything is as well said to take `unknown`, as a promise's `reject` does. */
const TAKES_ANY = /^(\(\w+\??: )any(\) => void)$/;

/** Candidate regions ask about the same identifiers over and over. */
const answers = new WeakMap<TypeOracle, WeakMap<Source, Map<string, WrittenType | undefined>>>();

function isReadable(type: string): boolean {
  return type.length <= MAX_TYPE_LENGTH;
}

function annotationOf(source: Source, variable: Variable): string | undefined {
  const [name] = variable.identifiers;
  const annotation = name?.typeAnnotation?.typeAnnotation;
  if (!name || !annotation) return undefined;
  const text = textOf(source, annotation);
  if (/\{[^}]*\n|\/[/*]/.test(text)) return undefined;
  return name.optional && !/\b(undefined|any|unknown)$/.test(text)
    ? unionOf([onOneLine(text), 'undefined'])
    : onOneLine(text);
}

function literalTypeOf(variable: Variable): string | undefined {
  const declarator = variable.identifiers[0]?.parent;
  const init = declarator?.type === 'VariableDeclarator' ? declarator.init : null;
  if (init?.type === 'TemplateLiteral') return 'string';
  const isWidened =
    init?.type === 'Literal' &&
    declarator?.parent?.type === 'VariableDeclaration' &&
    declarator.parent.kind !== 'const';
  return isWidened && /^(string|number|boolean)$/.test(typeof init.value) ? typeof init.value : undefined;
}

/** Whether a test or an assignment before `offset` may have narrowed the variable, or a property of it. */
function mayBeNarrowed(variable: Variable, offset: number, type: string): boolean {
  if (/^(string|number|boolean)(\[\])*$/.test(type)) return false;
  return variable.references.some(({ identifier }) => {
    const tests = [identifier, ...ancestorsOf(identifier)].filter(
      (node) =>
        node.parent &&
        (('test' in node.parent && node.parent.test === node) ||
          isOneOf(node.parent.type, [
            'AssignmentExpression',
            'ExpressionStatement',
            'LogicalExpression',
            'SwitchStatement',
          ])),
    );
    return (
      identifier.range[0] < offset &&
      (type.includes('|') || tests.some((node) => contains(node.range, identifier.range)))
    );
  });
}

/** Answers questions about types from the compiler, or failing that from annotations, and notes the imports needed. */
export class TypeSource {
  readonly imports: TypeImport[] = [];

  constructor(
    private readonly source: Source,
    private readonly oracle: TypeOracle | undefined,
    /** Rewrites a type for the place where it will stand. */
    private readonly spell = (type: string): string => type,
  ) {}

  get hasCompiler(): boolean {
    return this.oracle !== undefined;
  }

  /** The type of an expression or name, narrowed as it is there. `start` is where the moved code begins. */
  at(node: Node, start: number): string | undefined {
    if (this.oracle) return this.ask({ range: node.range });
    const variable = scopesOf(this.source).variableOf(node);
    const type = variable && this.declared(variable);
    return variable && type && !mayBeNarrowed(variable, start, type) ? type : undefined;
  }

  /** Whether its type may come from a .vue or .svelte file, which the project's checker reads and our compiler does not. */
  mayBeUnseen(node: Node): boolean {
    if (!this.oracle || !/\.(vue|svelte)['"]/.test(this.source.text)) return false;
    return this.oracle.typeAt({ file: this.source, range: node.range })?.text === 'any';
  }

  declared(variable: Variable): string | undefined {
    const annotation = annotationOf(this.source, variable);
    const written = annotation && isReadable(annotation) ? this.spell(annotation) : literalTypeOf(variable);
    const range = variable.identifiers[0]?.range;
    return written ?? (range && this.ask({ range, declared: true }));
  }

  /** As `at`, for a type that is too long for a signature and will be given a name. */
  toBeNamed(node: Node): string | undefined {
    const type = this.ask({ range: node.range }, MAX_NAMED_TYPE_LENGTH);
    return type?.includes('import(') ? undefined : type;
  }

  expected(node: Node): string | undefined {
    return this.ask({ range: node.range, expected: true });
  }

  private ask(query: Omit<TypeQuery, 'file'>, longest = MAX_TYPE_LENGTH): string | undefined {
    if (!this.oracle) return undefined;
    const bySource = answers.get(this.oracle) ?? new WeakMap();
    answers.set(this.oracle, bySource);
    const known = bySource.get(this.source) ?? new Map<string, WrittenType | undefined>();
    const key = JSON.stringify(query);
    if (!known.has(key))
      bySource.set(this.source, known.set(key, this.oracle.typeAt({ ...query, file: this.source })));
    const type = known.get(key);
    if (!type || type.text.length > longest) return undefined;
    const text = this.spell(type.text).replace(TAKES_ANY, '$1unknown$2');
    const addsAny = HAS_ANY.test(text) && !/[:<,|={]\s*any\b|\bas any\b/.test(this.source.text);
    if (addsAny && isTypeScript(this.source)) return undefined;
    this.imports.push(...type.imports);
    return styleOf(this.source).quote === "'" ? text.replace(/"([^"'\\]*)"/g, "'$1'") : text;
  }
}
