import { parentPort, workerData } from 'node:worker_threads';
import { toJson } from './to-json.ts';

const { text, maxBytes }: { text: string; maxBytes: number } = workerData;
parentPort?.postMessage(toJson(text, maxBytes));
