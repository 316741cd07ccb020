import { createServer } from 'node:http';
import { serveProgram } from '../../harness/program.ts';
import { upstreamBody } from './scenario.ts';

const headers = ['content-type', 'application/json', 'content-length', `${upstreamBody.length}`];

await serveProgram(createServer((_request, response) => response.writeHead(200, headers).end(upstreamBody)));
