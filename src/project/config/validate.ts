import { z } from 'zod';
import { UserError } from '../user-error.js';
import { isRecord } from './decode.js';
import { matchChoice, nearest } from './nearest.js';
import { settingsSchema } from './schema.js';
import type { Settings } from './settings.js';

const MAX_PROBLEMS = 10;
const PATH_KEYS = new Set(['ignore', 'protected_paths', 'coverage_file', 'transform', 'files']);
const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object',
  string: 'a string',
};

function unwrap(schema: unknown): unknown {
  const inner = schema instanceof z.ZodType && 'innerType' in schema.def ? schema.def.innerType : undefined;
  return inner ? unwrap(inner) : schema;
}

/** A backslash before a bracket, brace or parenthesis is a glob's escape; any other is a Windows separator. */
function tidyPath(path: string): string {
  return path.replace(/\\(?![[\]{}()])/g, '/').replace(/^(!?)\.\//, '$1');
}

function tidyString(value: string, schema: unknown, key: string): unknown {
  const word = value.trim().toLowerCase();
  if (schema instanceof z.ZodEnum) return matchChoice(value, schema.options.map(String)) ?? value;
  if (schema instanceof z.ZodNumber) return /^\d+(\.\d+)?$/.test(word) ? Number(word) : value;
  if (schema instanceof z.ZodBoolean) return word === 'true' || (word === 'false' ? false : value);
  return PATH_KEYS.has(key) ? tidyPath(value) : value;
}

/** Takes the spellings that can mean only one thing: "CRITICAL", "50", `src\legacy`, an empty YAML section. */
function tidy(value: unknown, wrapped: unknown, key: string): unknown {
  const schema = unwrap(wrapped);
  if (typeof value === 'string') return tidyString(value, schema, key);
  if (schema instanceof z.ZodArray) {
    return Array.isArray(value) ? value.map((item) => tidy(item, schema.element, key)) : (value ?? undefined);
  }
  if (!(schema instanceof z.ZodObject)) return value;
  if (!isRecord(value)) return value ?? undefined;
  const entries = Object.entries(value);
  return Object.fromEntries(entries.map(([name, item]) => [name, tidy(item, schema.shape[name], name)]));
}

function childOf(wrapped: unknown, key: PropertyKey): unknown {
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodArray) return schema.element;
  return schema instanceof z.ZodObject ? schema.shape[String(key)] : undefined;
}

function keysOf(wrapped: unknown): string[] {
  const schema = unwrap(wrapped);
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

function allKeys(schema: unknown): string[][] {
  return keysOf(schema).flatMap((key) => [
    [key],
    ...allKeys(childOf(schema, key)).map((rest) => [key, ...rest]),
  ]);
}

function unknownKey(path: readonly PropertyKey[], key: string): string {
  const siblings = keysOf(path.reduce(childOf, settingsSchema));
  const misplaced = allKeys(settingsSchema).filter((other) => other.at(-1) === key);
  const hints = misplaced.map((other) => other.join('.'));
  if (hints.length === 0) hints.push(z.core.toDotPath([...path, nearest(key, siblings) ?? '']));
  return `unknown key "${[z.core.toDotPath(path), key].filter(Boolean).join('.')}". Did you mean "${hints.join('" or "')}"?`;
}

function requirementOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map((value) => JSON.stringify(value)).join(', ')}`;
    case 'too_small':
      if (issue.origin === 'string') return 'must be some text';
      return `must be ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}

function shown(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'an object';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function describeIssue(issue: z.core.$ZodIssue): string[] {
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(issue.path, key));
  const subject = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'the top level';
  return [`${subject} ${requirementOf(issue)}, but is ${shown(issue.input)}.`];
}

/** Checks what a settings file holds and fills in the defaults. `name` is what an error calls the file. */
export function parseSettings(content: unknown, name: string): Settings {
  const given = tidy(content, settingsSchema, '') ?? {};
  if (isRecord(given)) delete given.$schema;
  const result = settingsSchema.safeParse(given, { reportInput: true });
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(describeIssue).slice(0, MAX_PROBLEMS);
  const message = problems.length === 1 ? ` ${problems.join('')}` : ['', ...problems].join('\n  ');
  throw new UserError(`${name}:${message}`, 'Correct it, or remove the key to get its default.');
}
