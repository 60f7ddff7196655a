/** The process in which compared code runs. It takes jobs on stdin, one JSON text a line, until that closes. */
import { readSync, writeSync } from 'node:fs';
import { lockDown } from './globals.js';
import type { Ask, Job } from './protocol.js';
import { search } from './search.js';
import { runningWorld } from './trial.js';

// Not imported: that would open `process.stdin`, after which a read no longer waits.
const { process } = globalThis;
const { parse, stringify } = JSON;
const NEWLINE = 10;
const chunk = Buffer.alloc(1 << 16);

function send(message: object): void {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

/** The host sends nothing unasked, so a line ends where the data does. */
function receive(): unknown {
  const parts: Buffer[] = [];
  while (parts.at(-1)?.at(-1) !== NEWLINE) {
    const size = readSync(0, chunk);
    if (size === 0) process.exit(0);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  }
  return parse(Buffer.concat(parts).toString());
}

/** The host's answers, by the question and then by each part of what it is about. */
interface Memo {
  answer?: unknown;
  next?: Map<unknown, Memo>;
}

const memo: Memo = {};

function below(parent: Memo, part: unknown): Memo {
  const known = (parent.next ??= new Map()).get(part);
  if (known) return known;
  const child = {};
  parent.next.set(part, child);
  return child;
}

const ask = ((question: string, about: Record<string, unknown>): unknown => {
  let entry = below(memo, question);
  for (const key in about) if (Object.hasOwn(about, key)) entry = below(entry, about[key]);
  if (entry.answer === undefined) {
    send({ question, about });
    entry.answer = receive();
  }
  return entry.answer;
}) as Ask;

function noteEscape(verb: string, error: unknown): void {
  const world = runningWorld();
  if (!world.trace.ending) world.trace.record(`${verb} ${world.describe(error)}`);
}

async function serve(): Promise<never> {
  for (;;) send({ result: await search(receive() as Job, ask, (trials) => send({ trials })) });
}

process.on('unhandledRejection', (error) => noteEscape('leaves unhandled a rejection with', error));
process.on('rejectionHandled', () => undefined);
process.on('uncaughtException', (error) => noteEscape('leaves uncaught', error));
lockDown(runningWorld);
serve().catch((error: unknown) => {
  writeSync(2, String(error instanceof Error ? error.stack : error));
  process.exit(1);
});
