// One Ctrl-C arrives several times when npx and pnpm pass it on, so only a later signal means impatience.
const sameKeystrokeMs = 2000;

/** Resolves when the process is asked to stop. Asking again later ends it without draining. */
export function whenAskedToStop(): Promise<void> {
  let firstAtMs: number | undefined;
  return new Promise((resolve) => {
    process.on('SIGHUP', () => resolve());
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.on(signal, () => {
        firstAtMs ??= performance.now();
        if (performance.now() - firstAtMs > sameKeystrokeMs) process.exit(1);
        resolve();
      });
    }
  });
}
