# Both hooks run the copy in the project's own node_modules, so the hook, ESLint and CI use one version.
- id: refactor-trigger
  name: refactor-trigger
  description: Stops a commit that adds a code smell or makes one worse.
  entry: npx --no -- refactor-trigger check --staged
  language: system
  files: \.([cm]?[jt]s|[jt]sx|vue|svelte)$
  pass_filenames: false
  require_serial: true

- id: refactor-trigger-fix
  name: refactor-trigger (fix)
  description: Also fixes those smells in the working tree, under the project's tests, for you to review.
  entry: npx --no -- refactor-trigger --staged --yes
  language: system
  files: \.([cm]?[jt]s|[jt]sx|vue|svelte)$
  pass_filenames: false
  require_serial: true
