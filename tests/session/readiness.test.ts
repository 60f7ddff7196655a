import { describe, expect, it, vi } from 'vitest';
import { codesOf, shop } from './support.js';

// Where the engine draws the line is tested with its weights. Here every fix of its has a concern.
vi.mock('../../codemods/refactorings/index.js', async (original) => {
  const engine = await original();
  const concerns = [{ message: 'no name for lines 2-9' }];
  const proposeFixes = (...args) => [...engine.proposeFixes(...args)].map((fix) => ({ ...fix, concerns }));
  return { ...engine, proposeFixes };
});

describe('a fix that is not ready', () => {
  it('waits, with the reason and the command that shows the choices', async () => {
    const result = await shop().refactor({ dryRun: true });
    expect(codesOf(result)).toEqual(['not-ready']);
    expect(result).toMatchObject({ smells_waiting: 1, patch: '' });
    expect(result.message).toContain('1 fix is safe but waits for a name or a decision.');
    expect(result.recommendation).toContain('`npx refactor-trigger options src/a.js:');
    expect(result.recommendations[0].reason).toContain('no name for lines 2-9');
  });

  it('is taken by an eager run', async () => {
    const result = await shop().refactor({ dryRun: true, eager: true });
    expect(result).toMatchObject({ smells_waiting: 0, refactorings_applied: [{ resolved: true }] });
  });
});
