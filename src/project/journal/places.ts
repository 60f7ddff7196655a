/** The journal of a run that has not ended well, or not yet. */
export const PENDING = 'journal.json';
/** The journal of the last run that kept a change. */
export const LAST = 'last-run.json';
export const BACKUPS = 'backups';

/** The ending keeps test runners and compilers from picking a backup up. */
export function backupName(id: string, path: string): string {
  return `${BACKUPS}/${id}/${path}.orig`;
}
