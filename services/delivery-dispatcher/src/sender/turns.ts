/**
 * Shares the event loop. In each of its rounds an account's items are worked on, oldest first, until they have cost
 * `costPerRound`; the rest wait for the next round. `work` gives an item's cost, which is at least 1.
 */
export function createTurns<Item>(
  costPerRound: number,
  work: (item: Item) => number,
): (accountId: string, item: Item) => void {
  const waiting = new Map<string, Set<Item>>();

  function round(): void {
    for (const [accountId, items] of waiting) {
      let cost = 0;
      for (const item of items) {
        items.delete(item);
        cost += work(item);
        if (cost >= costPerRound) break;
      }
      if (items.size === 0) waiting.delete(accountId);
    }
    if (waiting.size > 0) setImmediate(round);
  }

  return (accountId, item) => {
    if (waiting.size === 0) setImmediate(round);
    waiting.set(accountId, (waiting.get(accountId) ?? new Set<Item>()).add(item));
  };
}
