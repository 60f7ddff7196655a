import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import plugin from '../../rules/plugin.js';
import { DEFAULT_THRESHOLDS } from '../../codemods/smells/finding.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { eslintIn } from './support.js';

const EXAMPLE = /^(Reported|Not reported|After `--fix`)(?: with `(.*)`)?:\n\n```js\n([^]*?)```/gm;

describe.each(Object.entries(plugin.rules))('the page of %s', (name, rule) => {
  const page = readFileSync(join(REPOSITORY, `docs/rules/${name}.md`), 'utf8');
  const examples = [...page.matchAll(EXAMPLE)].map(([, kind, options = '{}', text]) => ({
    kind,
    options: JSON.parse(options),
    text,
  }));

  async function lint({ options, text }, fix = false) {
    const eslint = eslintIn(createProject({}, { git: false }), { [name]: ['error', options] }, { fix });
    return (await eslint.lintText(text, { filePath: 'example.js' }))[0];
  }

  it('lists the options of the schema, with their defaults', () => {
    const table = page.split('## Options')[1].split('##')[0];
    const rows = [...table.matchAll(/^\| `(\w+)` +\| (\d+) +\| (.*?) +\|$/gm)].map(([, ...cells]) => cells);
    const defaults = DEFAULT_THRESHOLDS[name.replace('-', '_')];
    const { properties } = rule.meta.schema[0];
    expect(Object.keys(properties)).toEqual([...Object.keys(defaults), 'min_severity', 'fix', 'suggestions']);
    expect(rows).toEqual(
      Object.entries(defaults).map(([key, value]) => [key, String(value), properties[key].description]),
    );
  });

  it('labels every example', () => {
    expect(examples).toHaveLength(page.match(/^```js/gm).length);
  });

  it.each(examples.map((example, index) => [example.kind, example, examples[index - 1]]))(
    '%s',
    async (kind, example, previous) => {
      const reporting = new Set((await lint(example)).messages.map(({ ruleId }) => ruleId));
      expect([...reporting]).toEqual(kind === 'Reported' ? [`refactor-trigger/${name}`] : []);
      if (kind.startsWith('After')) expect((await lint(previous, true)).output).toBe(example.text);
    },
  );
});
