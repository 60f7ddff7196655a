import { expect, it } from 'vitest';
import { makePatch, MAX_DIFF_LINES } from '../../../src/project/workspace/patch.js';
import { createProject } from '../../support/project.js';

it('a change too long for a shortest diff still gives a patch that git applies', () => {
  const textOf = (word) =>
    Array.from({ length: MAX_DIFF_LINES + 1 }, (_, line) => `${word} ${line}`).join('\n');
  const project = createProject({ 'a.js': textOf('old') });
  const edits = [
    { path: 'a.js', before: textOf('old'), after: textOf('new') },
    { path: 'b.js', before: undefined, after: textOf('added') },
  ];
  project.write('change.patch', makePatch(edits));
  project.git('apply', 'change.patch');
  expect([project.read('a.js'), project.read('b.js')]).toEqual(edits.map(({ after }) => after));
});
