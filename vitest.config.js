import { defineConfig } from 'vitest/config';

// It replaces a module, which the files after it would see.
const MOCKING = ['tests/session/readiness.test.ts'];

export default defineConfig({
  test: {
    setupFiles: ['tests/support/clean-environment.ts'],
    // Most of the time goes to child processes, so every core gets a worker.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 240_000,
    unstubEnvs: true,
    restoreMocks: true,
    projects: [
      // Loading the source anew for each file would take as long as the tests themselves.
      {
        extends: true,
        test: { name: 'shared', include: ['tests/**/*.test.{js,ts}'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
