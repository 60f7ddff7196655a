import { parseArgs } from 'node:util';
import { markdownTable, median } from '../measure.mjs';
import { sampleFaults } from './faults.mjs';
import { compareFault, compareTimed, editsIn, recorderFor, refactored, testsCatch } from './packages.mjs';
import { comparePairs, readPairs } from './pairs.mjs';

/** The faults planted in each package. */
const FAULTS = { qs: 15, cborg: 15, 'find-my-way': 6, 'query-core': 8, 'react-calendar': 8 };
/** Their tests take seconds, and so can run once for each fault. */
const QUICK = ['qs', 'cborg', 'find-my-way'];
const USAGE = `Usage: node bench/comparison/run.mjs [--fresh] [pairs|${Object.keys(FAULTS).join('|')}…]

--fresh makes the packages' fixes again. It measures dist/, so build first. It needs the timeout command of coreutils.`;

const count = (items, test) => items.filter(test).length;
const is = (wanted) => (each) => each.verdict === wanted;
const share = (items, test) =>
  `${count(items, test)} (${Math.round((100 * count(items, test)) / items.length)}%)`;

async function pairsTable() {
  const [sound, slips] = [[], []];
  for await (const result of comparePairs(readPairs())) (result.slip ? slips : sound).push(result);
  const row = (label, all) => [
    label,
    all.length,
    ...['same', 'unknown', 'different'].map((verdict) => share(all, is(verdict))),
  ];
  return markdownTable(
    ['Pairs', 'Count', '`same`', '`unknown`', '`different`'],
    [row('Sound', sound), row('With a slip', slips)],
  );
}

async function measurePackage(name, isFresh) {
  console.error(`Comparing ${name}…`);
  const root = refactored(name, isFresh);
  const edits = editsIn(root);
  const record = QUICK.includes(name) ? recorderFor(root) : undefined;
  const functions = await compareTimed(root, edits, record);
  const faults = [];
  for (const fault of sampleFaults(edits, FAULTS[name]))
    faults.push({
      ...(await compareFault(root, edits, fault, record)),
      failsTests: QUICK.includes(name) && (await testsCatch(root, fault)),
    });
  return { name, functions, faults };
}

function totalOf(name, results) {
  const [functions, faults] = ['functions', 'faults'].map((key) => results.flatMap((result) => result[key]));
  return { name, functions, faults };
}

function packagesTable(results) {
  const quick = totalOf(
    'Those whose tests ran',
    results.filter(({ name }) => QUICK.includes(name)),
  );
  const totals = [quick, totalOf('All', results)].filter(({ faults }) => faults.length > 0);
  const rows = [...results, ...totals].map(({ name, functions, faults }) => [
    name,
    functions.length,
    share(functions, is('same')),
    count(functions, is('different')),
    `${median(functions.map(({ seconds }) => seconds)).toFixed(2)} s`,
    faults.length,
    share(faults, is('different')),
    [...QUICK, quick.name].includes(name) ? share(faults, ({ failsTests }) => failsTests) : 'not run',
  ]);
  const head = [
    'Package',
    'Functions',
    '`same`',
    '`different`',
    'Median time',
    'Faults',
    'Caught',
    'Caught by its tests',
  ];
  return markdownTable(head, rows);
}

const { values, positionals } = parseArgs({
  options: { fresh: { type: 'boolean' } },
  allowPositionals: true,
});
const known = ['pairs', ...Object.keys(FAULTS)];
if (positionals.some((name) => !known.includes(name))) {
  console.error(USAGE);
  process.exit(2);
}
const names = positionals.length > 0 ? positionals : known;
if (names.includes('pairs')) console.log(`${await pairsTable()}\n`);
const results = [];
for (const name of names.filter((each) => each in FAULTS))
  results.push(await measurePackage(name, values.fresh));
if (results.length > 0) console.log(packagesTable(results));
