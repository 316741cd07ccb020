import type { CallOptions, InputOf, OutputOf, RouteName } from '@sluice/client';
import { useIsMutating, useQuery, type UseQueryResult } from '@tanstack/react-query';

import { api } from './client.ts';

type Calls = { [Name in RouteName]: (input: InputOf<Name>, options: CallOptions) => Promise<OutputOf<Name>> };

const calls: Calls = api;

interface ReadOptions<Data> {
  enabled?: boolean;
  /** Reads again after this long, while the page is in view. */
  refreshMs?: number | ((data: Data) => number | false);
  /** How long an answer serves other components without a new read. */
  freshMs?: number;
}

/** Reads a route. While another page or filter loads, the last answer stays on screen. */
export function useApi<Name extends RouteName>(
  name: Name,
  input: InputOf<Name>,
  { enabled, refreshMs, freshMs }: ReadOptions<OutputOf<Name>> = {},
): UseQueryResult<OutputOf<Name>> {
  // A poll that races a deletion or a sign-out would only be refused.
  const changing = useIsMutating() > 0;
  return useQuery<OutputOf<Name>>({
    queryKey: [name, input],
    queryFn: ({ signal }) => calls[name](input, { signal }),
    placeholderData: (previous) => previous,
    enabled,
    staleTime: freshMs,
    refetchInterval: ({ state }) =>
      !changing &&
      (typeof refreshMs === 'function' ? state.data !== undefined && refreshMs(state.data) : refreshMs),
  });
}
