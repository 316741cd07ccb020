export interface BatcherOptions<Item, Result> {
  maxItems: number;
  /** How many batches may be under way at once. Items that come meanwhile form the next one. */
  maxConcurrent: number;
  /** One result an item, in order. An `Error` fails its own item; a throw fails them all. */
  run(items: Item[]): Promise<(Result | Error)[]>;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Gathers concurrent calls into batches, so that many requests share one commit or one round trip. */
export function createBatcher<Item, Result>(
  options: BatcherOptions<Item, Result>,
): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let running = 0;
  let scheduled = false;

  async function runBatch(batch: Waiting<Item, Result>[]): Promise<void> {
    running += 1;
    try {
      const results = await options.run(batch.map((waiting) => waiting.item));
      if (results.length !== batch.length) throw new Error('A batch must give one result for each item');
      results.forEach((result, index) => {
        if (result instanceof Error) batch[index]?.reject(result);
        else batch[index]?.resolve(result);
      });
    } catch (error) {
      for (const waiting of batch) waiting.reject(error);
    }
    running -= 1;
    schedule();
  }

  function schedule(): void {
    if (scheduled || queue.length === 0 || running >= options.maxConcurrent) return;
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      while (queue.length > 0 && running < options.maxConcurrent)
        void runBatch(queue.splice(0, options.maxItems));
    });
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      schedule();
    });
}
