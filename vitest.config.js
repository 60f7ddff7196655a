import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{js,ts}'],
    setupFiles: ['tests/support/clean-environment.ts'],
    // Most of the time goes to child processes, so every core gets a worker.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
