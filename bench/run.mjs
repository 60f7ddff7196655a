import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fixesTable } from './fixes.mjs';
import { CACHE } from './install.mjs';
import { PEERS } from './peers.mjs';
import { PROJECTS } from './projects.mjs';
import { ROWS, speedTable } from './speed.mjs';

const USAGE = `Usage:
  npm run bench -- [--runs N] [row…]    speed; rows: ${Object.keys(ROWS).join(', ')}
  npm run bench -- --fixes [package…]   share of smells fixed; packages: ${Object.keys(PROJECTS).join(', ')}

It measures dist/, so build first. Inputs and peers are kept in ${CACHE}.`;

function readArguments() {
  try {
    const options = {
      runs: { type: 'string', default: '3' },
      fixes: { type: 'boolean' },
      help: { type: 'boolean' },
    };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const known = Object.keys(values.fixes ? PROJECTS : ROWS);
    const unknown = positionals.find((name) => !known.includes(name));
    if (unknown) throw new Error(`There is nothing called ${unknown}.`);
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number from 1.');
    return { ...values, runs: Number(values.runs), names: positionals.length > 0 ? positionals : known };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    return process.exit(2);
  }
}

const { help, fixes, names, runs } = readArguments();
if (help) {
  console.log(USAGE);
} else {
  console.log(fixes ? fixesTable(names) : speedTable(names, runs));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform} ${process.arch}`;
  console.log(`\nMeasured on ${machine}, Node ${process.versions.node}. Peers: ${PEERS.join(', ')}.`);
}
