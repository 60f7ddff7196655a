import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../user-error.js';
import { artifactPath, artifactsDir } from './artifacts.js';
import { findRepository } from './git.js';

const TICKET = /^refactor-trigger\.(\d+)\.(\d*)\.\d+\.run$/;
const TRIES = 4;
let ticketsTaken = 0;

export class LockedError extends UserError {
  constructor(pid: number, ticket: string) {
    // Only Linux says when a process began, so elsewhere a dead run's id may have passed to another program.
    const ifReused = process.platform === 'linux' ? '' : ` If that is some other program, delete ${ticket}.`;
    super(
      `Another run (process ${pid}) is at work in this tree.`,
      `Wait for it to end, then try again.${ifReused}`,
    );
  }
}

/** Tells a process from a later one with the same id. Empty where the system does not say; undefined for a dead one. */
function birthOf(pid: number): string | undefined {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : (fields[19] ?? '');
  } catch {
    return exists(pid) ? '' : undefined;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function ticketsIn(folder: string): { name: string; pid: number; alive: boolean }[] {
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).flatMap((name) => {
    const [, pid, birth] = TICKET.exec(name) ?? [];
    return pid ? [{ name, pid: Number(pid), alive: [birth, ''].includes(birthOf(Number(pid))) }] : [];
  });
}

/** The process of the run that is at work in this tree, if there is one. */
export function lockHolder(root: string): number | undefined {
  return ticketsIn(findRepository(root)?.gitDir ?? artifactPath(root)).find(({ alive }) => alive)?.pid;
}

/**
 * One run at a time in a worktree. Each run puts down a ticket and then looks for others, so there is no shared
 * file to fight over, and a dead run's ticket simply does not count. Gives the function that unlocks.
 * proper-lockfile goes by a timer: it would honour a dead run's lock, and break that of a run busy with planning.
 */
export async function acquireLock(root: string): Promise<() => void> {
  const folder = findRepository(root)?.gitDir ?? artifactsDir(root);
  const own = `refactor-trigger.${process.pid}.${birthOf(process.pid) ?? ''}.${++ticketsTaken}.run`;
  const remove = (name: string): void => fs.rmSync(join(folder, name), { force: true });
  for (let attempt = 1; ; attempt++) {
    fs.writeFileSync(join(folder, own), '');
    const others = ticketsIn(folder).filter(({ name }) => name !== own);
    for (const { name, alive } of others) if (!alive) remove(name);
    const rival = others.find(({ alive }) => alive);
    if (!rival) return () => remove(own);
    remove(own);
    if (attempt === TRIES) throw new LockedError(rival.pid, join(folder, rival.name));
    // Two that started together both step back, and one of them comes first next time.
    await sleep(10 + Math.random() * 60);
  }
}
