import { execFileSync } from 'node:child_process';
import { describe, expect, it, vi } from 'vitest';
import { resultAnswer } from '../../src/mcp/answers.js';
import { cli } from '../support/in-process.js';
import { nestedFunction } from '../support/samples.js';
import { codesOf, shop } from './support.js';

// Where the engine draws the line is tested with its weights. Here every fix has a concern, but that of `plain`.
vi.mock('../../codemods/refactorings/index.js', async (original) => {
  const engine = await original();
  const proposeFixes = (finding, context) => {
    const { startLine, endLine } = finding.span;
    const many = [
      ...['a', 'b', 'c'].map((name) => ({ message: `no name for ${name}`, name })),
      ...['one', 'two', 'three', 'four'].map((message) => ({ message })),
    ];
    const one = [{ message: `no name for lines ${startLine}-${endLine}` }];
    const concerns = { plain: [], knotty: many }[finding.subject] ?? one;
    return [...engine.proposeFixes(finding, context)].map((fix) => ({ ...fix, concerns }));
  };
  return { ...engine, proposeFixes };
});

describe('a fix that is not ready', () => {
  it('waits, with the reason and the command that shows the choices', async () => {
    const result = await shop().refactor({ dryRun: true });
    expect(codesOf(result)).toEqual(['not-ready']);
    expect(result).toMatchObject({ smells_waiting: 1, patch: '' });
    expect(result.message).toContain('1 fix is safe but waits for a name or a decision.');
    expect(result.recommendation).toContain('`npx refactor-trigger options src/a.js:');
    expect(result.recommendations[0].reason).toMatch(/no name for lines \d+-\d+/);
  });

  it('has many concerns summed up in its reason', async () => {
    const result = await shop({ files: { 'src/a.js': nestedFunction('knotty') } }).refactor({ dryRun: true });
    expect(result.recommendations[0].reason).toMatch(/: 3 names need a look; one; two; and 2 more\.$/);
  });

  it('is described as a fresh run would describe it, when another fix has moved its lines', async () => {
    const other = nestedFunction('ship');
    const project = shop({ files: { 'src/a.js': `${nestedFunction('plain')}\n${other}` } });
    const first = await project.refactor({ dryRun: true });
    expect(first.refactorings_applied).toHaveLength(1);
    execFileSync('git', ['apply'], { cwd: project.root, input: first.patch });
    project.git('commit', '-am', 'Flatten');
    const second = await project.refactor({ dryRun: true });
    const advice = ({ recommendations }) => recommendations.map(({ reason, steps }) => ({ reason, steps }));
    expect(codesOf(first)).toEqual(['not-ready']);
    expect(advice(first)).toEqual(advice(second));
  });

  it.each([['--dry-run'], ['plan'], ['check', '--format', 'markdown']])(
    'has steps that end with a command that carries it out, in %s',
    async (...args) => {
      const { root } = shop();
      const { stdout, stderr } = await cli(root, ...args);
      const [, command] = /this one: `npx refactor-trigger ([^`]+)`/.exec(stdout + stderr);
      expect(await cli(root, ...command.split(' '), '--dry-run')).toMatchObject({ code: 0 });
    },
  );

  it('is named to an agent by its option, with no command', async () => {
    const project = shop({ names: ["it's a"] });
    const [{ steps }] = resultAnswer(await project.refactor({ dryRun: true })).recommendations;
    expect(steps.at(-1)).toMatch(
      /^get_options for src.it's a.js:\d+ shows other ways. This one is option \w+.$/,
    );
  });

  it('is taken by an eager run', async () => {
    const result = await shop().refactor({ dryRun: true, eager: true });
    expect(result).toMatchObject({ smells_waiting: 0, refactorings_applied: [{ resolved: true }] });
  });
});
