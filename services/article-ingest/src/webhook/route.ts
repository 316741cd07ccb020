import { sendArticleEvent, type ArticleReceipt } from '@sluice/contracts/public';
import { ApiError, handle, type Call, type RouteHandler } from '@sluice/service-kit';
import type { StoreRequest } from '../store/store-request.ts';
import type { IngestMetrics } from './metrics.ts';
import { parseEvent } from './parse-event.ts';
import { verifySignature, type Verifier } from './verify-signature.ts';

interface Dependencies extends Verifier {
  storeRequest: StoreRequest;
  metrics: IngestMetrics;
}

export function webhookRoute(dependencies: Dependencies): RouteHandler {
  const { storeRequest, metrics } = dependencies;

  async function accept(call: Call<typeof sendArticleEvent>): Promise<ArticleReceipt> {
    const { request, response, body, language, requestId } = call;
    const { keyId, nonce } = await verifySignature(request.headers, body, dependencies);
    const event = parseEvent(body, keyId, language);
    const { eventId, counts, replayed } = await storeRequest({ keyId, nonce, requestId, event });
    metrics.requests.inc({ outcome: replayed ? 'replayed' : 'accepted' });
    if (replayed) response.setHeader('idempotent-replayed', 'true');
    for (const outcome of ['created', 'updated', 'duplicate'] as const) {
      if (!replayed && counts[outcome] > 0) metrics.articles.inc({ outcome }, counts[outcome]);
    }
    return {
      event_id: eventId,
      status: 'accepted',
      counts: { received: counts.created + counts.updated + counts.duplicate, ...counts },
      request_id: requestId,
    };
  }

  return handle(
    sendArticleEvent,
    (call) =>
      accept(call).catch((error: unknown) => {
        if (error instanceof ApiError) metrics.requests.inc({ outcome: error.code });
        throw error;
      }),
    { queuesItself: true },
  );
}
