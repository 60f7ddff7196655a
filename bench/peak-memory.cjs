// Loaded into a measured Node process. Worker threads count: they share the process.
const { isMainThread } = process.getBuiltinModule('node:worker_threads');
const file = process.env.BENCH_MEMORY_FILE;

if (isMainThread && file) {
  delete process.env.BENCH_MEMORY_FILE;
  process.on('exit', () => {
    process.getBuiltinModule('node:fs').writeFileSync(file, String(process.resourceUsage().maxRSS));
  });
}
