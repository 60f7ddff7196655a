import { expect, test } from 'vitest';
import { CommitStyle } from '../../../src/project/workspace/commit-style.js';
import { createProject } from '../../support/project.js';

/** The first subject is that of a commit to lib/a.js, and the others are of commits to other files. */
function styleAfter(subjects, files = {}) {
  const project = createProject(files);
  project.git('switch', '-q', '-c', 'fix/shop-12-totals');
  for (const [index, subject] of subjects.entries()) {
    project.write(index === 0 ? 'lib/a.js' : 'other.js', `// ${index}\n`);
    project.git('add', '-A');
    project.git('commit', '-q', '-m', subject);
  }
  return new CommitStyle(project.root, project.root);
}

test.each([
  [['Add a', 'fix: b', 'Drop c'], 'Split parse'],
  [['add a', 'mend b', 'drop c'], 'split parse'],
  [['feat(cart): add a', 'fix(api)!: b', 'chore: c'], 'refactor(cart): split parse'],
  [['feat: Add a', 'fix(api): Mend b', 'chore: Drop c'], 'refactor: Split parse'],
  [['net/http: add a', 'os: mend b', 'os: drop c'], 'net/http: split parse'],
  [['[core] Add a', '[docs] Mend b', '[docs] Drop c'], '[core] Split parse'],
  [['[SHOP-1] Add a', '[SHOP-2] Mend b', '[SHOP-3] Drop c'], '[SHOP-12] Split parse'],
  [['OPS-1: Add a', 'OPS-2: Mend b', 'OPS-3: Drop c'], 'Split parse'],
  [['✨ Add a', '🐛 Mend b', '🔥 Drop c'], '♻️ Split parse'],
])('after %j', (subjects, subject) => {
  expect(styleAfter(subjects).message('Split parse', [], 'lib/new.js')).toBe(`${subject}\n`);
});

test('a commitlint config outranks a plain history, and the body is wrapped', () => {
  const style = styleAfter(['Add a', 'Mend b', 'Drop c'], { '.commitlintrc.json': {} });
  expect(style.message('Split parse', ['word '.repeat(20).trim(), 'Tested.'], 'lib/a.js')).toBe(
    `refactor: split parse\n\n${'word '.repeat(14).trim()}\n${'word '.repeat(6).trim()}\n\nTested.\n`,
  );
});
