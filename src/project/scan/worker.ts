import { parentPort, workerData } from 'node:worker_threads';
import { drain, type Queue } from './pool.js';

parentPort?.postMessage(drain(workerData as Queue));
