import { ToolError } from '../tool.js';

export const NAMING_RULES = `A name says the purpose of all the code that it covers, in the words and the pattern of the file's other functions: a verb phrase for a function, with a verb that admits it if the code changes something; is/has/can for a condition; a capital for a component; "use" for code that calls hooks. "handle" is for events and the arms of a dispatcher.`;

const EMPTY_NAME =
  /^[#_]*((new|unnamed|extracted|helper|temp|tmp|shared|my)(Function|Method|Helper|Fn|Block|_?At)?|foo|bar|doStuff)[_\d]*$/i;

/** A person may call a function what they like. A model that has no name must say so. */
export function checkSaysSomething(name: string): void {
  if (EMPTY_NAME.test(name)) throw new ToolError(`The name "${name}" does not say what the code does.`);
}
