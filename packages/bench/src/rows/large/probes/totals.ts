import assert from 'node:assert/strict';
import { timed, type RouteProbes } from '../probe.ts';

/** Exact figures that take every matching row. The README says why none of them is kept as a running count. */
export const totals: RouteProbes = {
  getAccessTotals: timed(async ({ admin, divisor }) =>
    assert.equal((await admin.getAccessTotals()).managedActiveSubscriptions, 90_000 / divisor + 200),
  ),
  'getAccessTotals: a large team': timed(async ({ member, divisor }) =>
    assert.equal((await member.getAccessTotals()).managedApis, 2000 / divisor),
  ),
  getPushOverview: timed(async ({ admin, divisor }) =>
    assert.equal((await admin.getPushOverview()).backlog, 1_000_000 / divisor),
  ),
  'listRepos: a word in every name': timed(async ({ holder, divisor }) =>
    assert.equal((await holder.listRepos({ query: { q: '/' } })).total, 50_000 / divisor),
  ),
};
