import { gatherMsAfter, pacedGatherMsAfter } from './gather.ts';

const endpoints = Array.from({ length: 100 }, () => ({ hasMore: false }));

test.each([
  ['a quick pass', { tookMs: 1, results: 1, endpoints: endpoints.slice(0, 1) }, 5],
  ['a small pass on a busy machine', { tookMs: 30, results: 1, endpoints: endpoints.slice(0, 1) }, 5],
  ['a result for each of many endpoints', { tookMs: 20, results: 100, endpoints }, 80],
  ['the same, slowly', { tookMs: 900, results: 100, endpoints }, 100],
  ['many results for each endpoint', { tookMs: 20, results: 2000, endpoints }, 20],
  [
    'an endpoint with unread backlog',
    { tookMs: 20, results: 100, endpoints: [...endpoints, { hasMore: true }] },
    20,
  ],
])('the wait after %s', (_name, pass, expected) => {
  expect(gatherMsAfter(pass)).toBe(expected);
});

test('passes for busy accounts beside others take a quarter of the time, unless one was held up', () => {
  expect([1, 20, 5000].map(pacedGatherMsAfter)).toEqual([5, 60, 250]);
});
