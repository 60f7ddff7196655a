const [, script = '', ...args] = process.argv;

/** True in the `eslint` command, which lints once and ends. False in an editor, a worker or a user of the API. */
export const IS_ESLINT_COMMAND = /(^|[\\/])eslint(\.js)?$/.test(script) && !args.includes('--mcp');

/** Only the command's flags can be seen; any other host may have asked for anything. */
export function mayHaveFlag(flag: RegExp): boolean {
  return !IS_ESLINT_COMMAND || args.some((argument) => flag.test(argument));
}
