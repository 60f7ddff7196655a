import { join } from 'node:path';
import { expect, test } from 'vitest';
import { locateReported } from '../../src/project/reports/locate.js';
import { readSarif } from '../../src/project/reports/sarif.js';
import { createProject } from '../support/project.js';

const ERROR = { defaultConfiguration: { level: 'error' } };
const RUN = {
  tool: {
    driver: {
      name: 'scanner',
      rules: [
        { id: 'style' },
        { id: 'sqli', guid: 'g', ...ERROR, messageStrings: { m: { text: '{{{0}}} leaks' } } },
      ],
    },
    extensions: [{ name: 'pack', rules: [{ id: 'xss', ...ERROR }] }],
  },
  originalUriBaseIds: {
    TOP: { uri: 'file:///ci/my%20app/' },
    SRC: { uri: 'src/', uriBaseId: 'TOP' },
    RING: { uri: 'a/', uriBaseId: 'RING' },
    UNSAID: {},
  },
  artifacts: [{ location: { uri: 'b.js', uriBaseId: 'SRC' } }],
};

function read(result, artifactLocation = { uri: 'a.js' }, run = {}) {
  const results = [{ locations: [{ physicalLocation: { artifactLocation } }], ...result }];
  return readSarif({ runs: [{ ...RUN, ...run, results }] }, 'f.sarif')[0];
}

test.each([
  [{ ruleId: 'style' }, 'style warning'],
  [{ ruleId: 'sqli', ruleIndex: -1 }, 'sqli error'],
  [{ ruleIndex: 1 }, 'sqli error'],
  [{ ruleIndex: 1, level: 'note' }, 'sqli note'],
  [{ ruleId: 'sqli/union' }, 'sqli/union error'],
  [{ rule: { guid: 'g' } }, 'sqli error'],
  [{ rule: { index: 0, toolComponent: { index: 0 } } }, 'xss error'],
  [{ ruleIndex: 0, rule: { toolComponent: { name: 'pack' } } }, 'xss error'],
  [{ ruleId: 'xss' }, 'xss error'],
])('the rule and level of %j', (result, expected) => {
  const { rule, level } = read(result);
  expect(`${rule} ${level}`).toBe(expected);
});

test('a run may override the level of a rule, and a message may be a template', () => {
  const ruleConfigurationOverrides = [{ descriptor: { index: 0 }, configuration: { level: 'error' } }];
  const invocations = [{}, { ruleConfigurationOverrides }];
  const levelIn = (invocationIndex) =>
    read({ ruleId: 'style', provenance: { invocationIndex } }, undefined, { invocations }).level;
  expect([0, 1].map(levelIn)).toEqual(['warning', 'error']);
  expect(read({ ruleId: 'sqli', message: { id: 'm', arguments: ['id'] } }).message).toBe('{id} leaks');
});

test.each([
  [{ kind: 'pass' }, false],
  [{ baselineState: 'absent' }, false],
  [{ suppressions: [{ kind: 'inSource' }] }, false],
  [{ suppressions: [] }, true],
  [{ suppressions: [{ status: 'accepted' }, { status: 'rejected' }] }, true],
  [{ suppressions: [{ status: 'underReview' }] }, true],
])('whether %j is open', (result, isOpen) => {
  expect(read(result) !== undefined).toBe(isOpen);
});

test.each([
  [{ uri: 'a.js', uriBaseId: 'SRC' }, '/ci/my app/src/a.js'],
  [{ index: 0 }, '/ci/my app/src/b.js'],
  [{ uri: 'src/a.js', uriBaseId: 'UNSAID' }, 'src/a.js'],
  [{ uri: 'b.js', uriBaseId: 'RING' }, 'a/b.js'],
  [{ uri: 'file://host/share/a.js', uriBaseId: 'SRC' }, '/share/a.js'],
  [{ uri: 'C:\\100%\\a.js' }, 'C:\\100%\\a.js'],
])('the path of %j', (location, path) => {
  expect(read({}, location).path).toBe(path);
});

test('a reported path means one file, and never its namesake in another package', () => {
  const { root: top } = createProject(
    { 'app/src/a.js': '', 'app/a.js': '', 'lib/src/a.js': '' },
    { git: false },
  );
  const locate = (path) => locateReported(path, join(top, 'app'), 'app/');
  const ours = [
    './src/a.js',
    'app/src/a.js',
    join(top, 'app/src/a.js'),
    '/ci/app/src/a.js',
    'D:\\w\\src\\a.js',
  ];
  expect(ours.map(locate)).toEqual(ours.map(() => 'src/a.js'));
  const others = ['lib/src/a.js', '/ci/lib/src/a.js', join(top, 'gone/src/a.js'), 'gone/a.js'];
  expect(others.map(locate)).toEqual(others.map(() => undefined));
});
