import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pushHeaders } from '@sluice/contracts/signing';
import { Pool } from 'undici';
import { serveProgram } from '../../harness/program.ts';
import { subscriptionCount } from './receiver.ts';

// The limit: it is handed a ready body, and only signs it for each subscription and posts it.

const connections = 16;
const pool = new Pool(process.env['RECEIVER_URL'] ?? '', { connections });

async function postToAll(body: Buffer): Promise<void> {
  const round = randomUUID();
  let next = 0;
  async function postInTurn(): Promise<void> {
    for (let index = next++; index < subscriptionCount; index = next++) {
      const push = {
        signingKey: `synthetic-${index}`,
        eventId: `evt_${round}_${index}`,
        event: 'data.updated',
      };
      const headers = pushHeaders({ ...push, timestampSeconds: Math.floor(Date.now() / 1000), body });
      await (await pool.request({ method: 'POST', path: `/${index}`, headers, body })).body.dump();
    }
  }
  await Promise.all(Array.from({ length: connections }, postInTurn));
}

await serveProgram(
  createServer(
    (request, response) =>
      void buffer(request)
        .then(postToAll)
        .then(() => response.end()),
  ),
);
