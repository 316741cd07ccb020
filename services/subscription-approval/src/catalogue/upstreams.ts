import { z } from 'zod';

const upstreamsSchema = z.array(z.object({ environment: z.string(), url: z.string(), guarded: z.boolean() }));

/** `guarded` addresses must be public, or inside the team's ranges. */
export type Upstream = z.infer<typeof upstreamsSchema>[number];

export function readUpstreams(api: { upstreams: unknown }): Upstream[] {
  return upstreamsSchema.parse(api.upstreams);
}

export function environmentsOf(api: { upstreams: unknown }): string[] {
  return readUpstreams(api).map((upstream) => upstream.environment);
}

/**
 * Whoever wrote an address decides its guard. One sent back unchanged keeps the guard it has, so an admin
 * who saves a member's form does not vouch for the member's address.
 */
export function writeUpstreams(
  before: Upstream[],
  urls: Record<string, string>,
  byAdmin: boolean,
): Upstream[] {
  return Object.entries(urls).map(
    ([environment, url]) =>
      before.find((old) => old.environment === environment && old.url === url) ?? {
        environment,
        url,
        guarded: !byAdmin,
      },
  );
}

const originOf = (upstream: Upstream): string => new URL(upstream.url).origin;

/** Whether secret headers would go somewhere that their writer did not send them. */
export function addsOrChangesOrigin(before: Upstream[], after: Upstream[]): boolean {
  return after.some((upstream) => {
    const old = before.find(({ environment }) => environment === upstream.environment);
    return !(old ? [old] : before).map(originOf).includes(originOf(upstream));
  });
}
