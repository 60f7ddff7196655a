import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fixesTable, PACKAGES } from './fixes.mjs';
import { CACHE } from './install.mjs';
import { markdownTable } from './measure.mjs';
import { PEERS } from './peers.mjs';
import { PLANNING } from './planning.mjs';
import { SCANNING } from './scanning.mjs';

const ROWS = { ...SCANNING, ...PLANNING };

const USAGE = `Usage:
  npm run bench -- [--runs N] [row…]              speed; rows: ${Object.keys(ROWS).join(', ')}
  npm run bench -- --fixes [--eager] [package…]   share of smells fixed; packages: ${Object.keys(PACKAGES).join(', ')}

It measures dist/, so build first. Inputs and peers are kept in ${CACHE}.`;

function readArguments() {
  try {
    const options = {
      runs: { type: 'string', default: '3' },
      fixes: { type: 'boolean' },
      eager: { type: 'boolean' },
      help: { type: 'boolean' },
    };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const known = Object.keys(values.fixes ? PACKAGES : ROWS);
    const unknown = positionals.find((name) => !known.includes(name));
    if (unknown) throw new Error(`There is nothing called ${unknown}.`);
    if (values.eager && !values.fixes)
      throw new Error('--eager goes with --fixes; the speed rows say it in their names.');
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number from 1.');
    return { ...values, runs: Number(values.runs), names: positionals.length > 0 ? positionals : known };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    return process.exit(2);
  }
}

async function speedTable(names, runs) {
  const rows = [];
  for (const name of names) {
    console.error(`Measuring ${name}…`);
    const { work, us, peers, result, target, met, remark = '' } = await ROWS[name](runs);
    rows.push([`\`${name}\``, work, us, peers, result, `${target}: ${met ? 'met' : '**missed**'}${remark}`]);
  }
  return markdownTable(['Row', 'Work', 'Time, peak memory', 'Compared with', 'Result', 'Target'], rows);
}

const { help, fixes, eager, names, runs } = readArguments();
if (help) {
  console.log(USAGE);
} else {
  console.log(fixes ? fixesTable(names, eager ? ['--eager'] : []) : await speedTable(names, runs));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform} ${process.arch}`;
  console.log(`\nMeasured on ${machine}, Node ${process.versions.node}. Peers: ${PEERS.join(', ')}.`);
}
