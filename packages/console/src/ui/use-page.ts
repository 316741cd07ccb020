import { useLocation, useSearchParams } from 'react-router';

const pageSize = 25;

/** The `limit` and `cursor` of the page in the address. */
export function usePageQuery(limit = pageSize): { limit: number; cursor: string | undefined } {
  const [params] = useSearchParams();
  return { limit, cursor: params.get('cursor') ?? undefined };
}

interface Paging {
  /** Unknown for a later page that was opened from a pasted address. */
  number: number | undefined;
  back(): void;
  forward(cursor: string): void;
}

/** Cursors only lead forward, so the ones passed on the way are kept in the history entry. */
export function usePaging(): Paging {
  const [params, setParams] = useSearchParams();
  const state: unknown = useLocation().state;
  const cursor = params.get('cursor');
  const passed = cursor === null ? [] : Array.isArray(state) ? state.map(String) : undefined;

  function open(next: string | undefined, trail: string[] | undefined): void {
    const nextParams = new URLSearchParams(params);
    if (next) nextParams.set('cursor', next);
    else nextParams.delete('cursor');
    setParams(nextParams, { state: trail });
  }

  return {
    number: passed && passed.length + 1,
    back: () => open(passed?.at(-1), passed?.slice(0, -1)),
    forward: (next) => open(next, passed && [...passed, cursor ?? '']),
  };
}
