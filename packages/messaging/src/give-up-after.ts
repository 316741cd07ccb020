/** Waits for the work, but no longer than this. The work itself goes on. */
export function giveUpAfter(waitMs: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, waitMs);
    void work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
