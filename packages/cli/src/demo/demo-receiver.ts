import { createServer } from 'node:http';
import { receivePushes, type VerifiedPush } from '@sluice/client/pushes';
import { listen, type Listening } from '@sluice/service-kit';

export interface DemoReceiver extends Listening {
  /** Accepts pushes signed with this key from now on, and resolves to the first. */
  firstPush(signingKey: string): Promise<VerifiedPush>;
}

/** A subscriber's callback. Until it has a key, and always on `/down`, it answers 503. */
export async function startDemoReceiver(): Promise<DemoReceiver> {
  let receive: ReturnType<typeof receivePushes> | undefined;
  const server = createServer((request, response) => {
    const refuse = (): void => void response.writeHead(503).end('This synthetic receiver is down.');
    if (receive && request.url !== '/down') receive(request, response, refuse);
    else refuse();
  });
  return {
    ...(await listen(server, { host: '127.0.0.1', port: 0, setting: 'the demo' })),
    firstPush: (signingKey) => new Promise((onPush) => (receive = receivePushes({ signingKey, onPush }))),
  };
}
