import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ProjectCompiler } from '../../../src/project/compiler/oracle.js';
import { createProject } from '../../support/project.js';

const ORIGINAL = "import { rate } from './rate';\nexport const price = (net: number) => net * rate;\n";
const TEXTS = {
  sound: ORIGINAL.replace('net * rate', 'rate * net'),
  faulty: ORIGINAL.replace('net * rate', 'net * rate.value'),
  reshaped: ORIGINAL.replace('net * rate', '`${net * rate}`'),
};

describe('rival changes that the compiler has foreseen', () => {
  const files = { 'price.ts': ORIGINAL, 'rate.ts': 'export const rate: number = 2;\n' };
  const tsconfig = { compilerOptions: { strict: true, lib: ['es5'], types: [] } };

  it('get the verdicts that they get one by one, and a linter sees each in its place', () => {
    const { root } = createProject({ 'tsconfig.json': tsconfig, ...files }, { git: false });
    const [compiler, read] = [new ProjectCompiler(root), (path) => files[path]];
    const changes = Object.values(TEXTS).map((text) => ({ path: 'price.ts', text }));
    compiler.foresee(read, changes);
    const types = compiler.typesOf(read);
    expect(changes.map((change) => types.newErrors([change]).length)).toEqual([0, 1, 0]);
    expect(changes.map((change) => types.keepsExportedTypes(change))).toEqual([true, true, false]);

    const seenIn = (more) => {
      const revision = { ...files, 'price.ts': TEXTS.sound, ...more };
      const { program } = compiler.programOf((path) => revision[path], 'price.ts', ['price.ts']);
      return ['price.ts', 'rate.ts'].map((path) => program.getSourceFile(join(root, path)));
    };
    const [shown] = seenIn({});
    expect([shown.text, shown.fileName]).toEqual([TEXTS.sound, expect.stringContaining('.version-')]);

    // Nothing is taken over into another state of the project.
    const rate = "export const rate = 'high';\n";
    expect(seenIn({ 'rate.ts': rate }).map(({ text }) => text)).toEqual([TEXTS.sound, rate]);
    const together = [changes[0], { path: 'rate.ts', text: rate }];
    expect(types.newErrors(together)).toHaveLength(1);
  });
});
