import type { Eligibility, Key } from '@sluice/contracts/public';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../../api/client.ts';

export type KeyEligibility = Eligibility & { key: Key };

/** Each of the reader's live keys, and whether it may apply for the API. */
export function useEligibility(apiId: string): UseQueryResult<KeyEligibility[]> {
  return useQuery({
    queryKey: ['eligibility', apiId],
    async queryFn({ signal }) {
      const { keys } = await api.listKeys({ query: { status: 'live', limit: 100 } }, { signal });
      if (keys.length === 0) return [];
      const query = { keyIds: keys.map(({ id }) => id).join(',') };
      const answer = await api.getEligibility({ params: { id: apiId }, query }, { signal });
      return keys.flatMap((key) =>
        answer.keys.filter(({ keyId }) => keyId === key.id).map((one) => ({ ...one, key })),
      );
    },
  });
}
