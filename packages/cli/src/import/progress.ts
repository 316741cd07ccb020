const logEveryMs = 5000;

/** Shows progress on standard error: as one line that a terminal rewrites, or now and then in a log. */
export async function withProgress<Result>(
  work: (show: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  let loggedMs = performance.now();

  function rewrite(text: string): void {
    stderr.cursorTo(0);
    stderr.write(text);
    stderr.clearLine(1);
  }

  function log(text: string): void {
    if (performance.now() - loggedMs < logEveryMs) return;
    loggedMs = performance.now();
    stderr.write(`${text}\n`);
  }

  try {
    return await work(stderr.isTTY ? rewrite : log);
  } finally {
    if (stderr.isTTY) rewrite('');
  }
}
