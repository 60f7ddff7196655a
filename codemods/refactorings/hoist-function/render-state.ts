import type { Snapshot } from '../../engine/contract.js';
import { neededTypes, namesIn } from '../../engine/extraction/generics.js';
import { genericsFor, typeDeclaration } from '../../engine/extraction/named-types.js';
import type { TypeNeeds } from '../../engine/extraction/place.js';
import { TypeSource } from '../../engine/extraction/type-source.js';
import { soleDeclaration } from '../../engine/region/declarations.js';
import { refuse, type ExtractionRefusal } from '../../engine/region/refusals.js';
import type { Region } from '../../engine/region/region.js';
import type { Node } from '../../syntax/ast.js';
import type { Edit } from '../../syntax/edit/edits.js';
import { layOut } from '../../syntax/edit/layout.js';
import { movedText } from '../../syntax/edit/move.js';
import { styleOf } from '../../syntax/edit/style.js';
import { commentsIn, indentAt, withComments } from '../../syntax/edit/trivia.js';
import type { Variable } from '../../syntax/scopes.js';
import { textOf, type Source } from '../../syntax/source.js';
import type { State } from './state.js';

export interface StateType extends TypeNeeds {
  /** As a parameter is annotated: `RetryState<T>`. */
  readonly reference: string;
}

/** A constant has the type that it is known to have where it is last read. */
function memberType(variable: Variable, { changing }: State, types: TypeSource): string | undefined {
  const read = variable.references.findLast((reference) => reference.isReadOnly())?.identifier;
  const declared = types.declared(variable);
  if (changing.includes(variable))
    return declared === 'any' && !variable.identifiers[0]?.typeAnnotation ? undefined : declared;
  return declared ?? (read && types.at(read, read.range[0]));
}

/** `region` is any of the functions that take the object. */
export function stateType(
  region: Region,
  state: State,
  name: string,
  snapshot: Snapshot,
): StateType | ExtractionRefusal {
  const { source, home } = region;
  const types = new TypeSource(source, snapshot.types);
  const variables = [...state.constants, ...state.changing];
  const written = variables.flatMap((variable) => memberType(variable, state, types) ?? []);
  if (written.length < variables.length) return refuse('unwritable-type');
  const hoistedTypes = neededTypes({ ...region, types: [] }, written)?.declarations;
  const generics = hoistedTypes && genericsFor({ region, hoistedTypes }, written);
  if (!generics) return refuse('local-type');
  const members = variables.map((variable, index) => `${variable.name}: ${written[index]}`);
  return {
    reference: name + generics.given,
    declaredTypes: [
      typeDeclaration(source, indentAt(source, home.anchor.range[0]), name + generics.declared, members),
    ],
    imports: types.imports.filter((each) => written.flatMap(namesIn).includes(each.name)),
    hoistedTypes,
    conventions: snapshot.conventions?.(source.path) ?? {},
  };
}

function isShorthand(use: Node): boolean {
  const value = use.parent?.type === 'AssignmentPattern' && use.parent.left === use ? use.parent : use;
  return value.parent?.type === 'Property' && value.parent.shorthand;
}

/** Every use of a changing variable becomes a use of its property. */
export function propertyEdits({ changing }: State, name: string): Edit[] {
  const uses = changing.flatMap(({ references }) => references.filter(({ init }) => !init));
  return [...new Set(uses.map(({ identifier }) => identifier))].map((use) => ({
    range: use.range,
    text: `${isShorthand(use) ? `${use.name}: ` : ''}${name}.${use.name}`,
  }));
}

/** The lines of a variable's entry, with the comments of its declaration. */
function entryLines(source: Source, variable: Variable, indent: string, comma: string): string[] {
  const declaration = soleDeclaration(variable);
  const init = declaration?.declarations[0].init;
  const comments = declaration ? commentsIn(source, withComments(source, declaration.range)) : [];
  const above = comments.filter(
    ({ range }) => !init || range[1] <= init.range[0] || range[0] >= init.range[1],
  );
  const [open, close] = init?.type === 'SequenceExpression' ? ['(', ')'] : ['', ''];
  const value = init ? open + movedText(source, init.range, indent) + close : 'undefined';
  return [
    ...above.map((comment) =>
      comment.type === 'Line' ? textOf(source, comment) : movedText(source, comment.range, indent),
    ),
    `${variable.name}: ${value}${comma}`,
  ];
}

export function stateDeclaration(
  source: Source,
  state: State,
  name: string,
  type: string | undefined,
): string {
  const style = styleOf(source);
  const indent = indentAt(source, state.before.range[0]);
  const open = `const ${name}${type ? `: ${type}` : ''} = {`;
  const constants = state.constants.map((constant) => constant.name);
  if (state.changing.length === 0)
    return layOut(style, indent, { open, items: constants, close: `}${style.semi}` });
  const inner = indent + style.indent;
  const lines = [
    ...constants.map((constant) => `${constant},`),
    ...state.changing.flatMap((variable) =>
      entryLines(
        source,
        variable,
        inner,
        variable !== state.changing.at(-1) || style.trailingComma ? ',' : '',
      ),
    ),
  ];
  return `${open}${lines.map((line) => style.eol + inner + line).join('')}${style.eol}${indent}}${style.semi}`;
}
