/** GitHub gave no usable answer. The message is safe to show; no request, and so no token, is attached. */
export class GitHubError extends Error {
  override name = 'GitHubError';
  /** Set when a rate limit forbids asking before then. */
  readonly limitedUntilMs: number | undefined;

  constructor(message: string, limitedUntilMs?: number) {
    super(message);
    this.limitedUntilMs = limitedUntilMs;
  }
}
