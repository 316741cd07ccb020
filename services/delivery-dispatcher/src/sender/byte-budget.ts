/** Runs work in the order it came, as many at once as fit. One larger than the whole budget runs alone. */
export type ByteBudget = <Result>(bytes: number, work: () => Promise<Result>) => Promise<Result>;

export function createByteBudget(maxBytes: number): ByteBudget {
  const waiting: { bytes: number; start(): void }[] = [];
  let usedBytes = 0;

  function admit(): void {
    for (let next = waiting[0]; next; next = waiting[0]) {
      if (usedBytes > 0 && usedBytes + next.bytes > maxBytes) return;
      usedBytes += next.bytes;
      waiting.shift();
      next.start();
    }
  }

  return async (bytes, work) => {
    await new Promise<void>((start) => {
      waiting.push({ bytes, start });
      admit();
    });
    try {
      return await work();
    } finally {
      usedBytes -= bytes;
      admit();
    }
  };
}
