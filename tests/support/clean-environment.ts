// Run from a git hook, the suite would otherwise commit into the developer's own repository.
// A real key or model endpoint must never reach a test either.
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|ANTHROPIC_|GITHUB_)/.test(name)) Reflect.deleteProperty(process.env, name);
}
// Reading them doubles the start-up time of every Node child. Only an install needs them, and npm has its own setting.
if (process.env.NODE_EXTRA_CA_CERTS) process.env.npm_config_cafile ??= process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_EXTRA_CA_CERTS;
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
});
