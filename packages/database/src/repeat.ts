/**
 * Runs a check now and after each pause, until the returned function is called. Unlike a worker it keeps the real
 * time, as PostgreSQL's timeouts do, and does not back off. The check must not reject.
 */
export function repeat(pauseMs: number, check: () => Promise<void> | void): () => void {
  let stopped = false;
  async function run(): Promise<void> {
    if (stopped) return;
    await check();
    setTimeout(() => void run(), pauseMs).unref();
  }
  void run();
  return () => void (stopped = true);
}
